-- Scatters chests, and closes a ring around a place that changes each round.

local CHESTS, REST, CLOSING, PEACE = 40, 18, 16, 8 -- the last three in seconds
local STAGES = {0.65, 0.4, 0.2, 0.08, 0} -- of the first radius
local LOOT = {"Pistol", "Pistol", "Revolver", "SubmachineGun", "PumpShotgun", "AssaultRifle", "Crossbow", "SniperRifle"}
local EXTRAS = {"Syringe", "Bandage", "Grenade"}

local chests = {} ---@type table<integer, Vector> By entity
local armed = {} ---@type table<Player, boolean>
local middle, radius, sting = vec(), 0, 0
local tasks = {} ---@type Task[]

---@param within number
local function some_place(within)
    local angle = math.random() * 2 * math.pi
    return middle + vec(math.cos(angle), math.sin(angle)) * within * math.sqrt(math.random())
end

---@param place Vector
local function from_middle(place)
    return vec(place.x - middle.x, place.y - middle.y):length()
end

-- Around where all have spawned.
local function lay_out()
    local all = players.all()
    middle, radius = vec(), 600
    for _, player in ipairs(all) do
        middle = middle + player.position / #all
    end
    for _, player in ipairs(all) do
        radius = math.max(radius, from_middle(player.position) + 300)
    end
    for i = 1, CHESTS + #all do
        -- Each has one ahead of them, so that nobody starts with nothing in reach.
        local place = all[i] and all[i].position + all[i].aim * 140 or some_place(radius * 0.85)
        local floor = ray(place + vec(0, 0, 50), place - vec(0, 0, 200))
        if floor and floor.distance > 20 and floor.normal.z > 0.9 and not floor.player then
            local at = vec(place.x, place.y, math.ceil(floor.position.z))
            chests[entities.add({prop = "chest", at = at, color = "#e8a820", solid = false}, {frozen = true, seconds = 0})] = at
        end
    end
end

local function close_ring()
    local first = radius
    for stage, share in ipairs(STAGES) do
        local from, was, to = middle, radius, some_place((radius - first * share) * 0.6)
        sting = 2 * stage
        for tick = -REST * 10, CLOSING * 10 do
            local part = math.max(tick, 0) / CLOSING / 10
            middle, radius = from + (to - from) * part, was + (first * share - was) * part
            show("ring", {at = middle, radius = radius, color = "#c040ff"})
            show("clock", {icon = "clock", text = tick < 0 and "The ring closes in " .. (9 - tick) // 10 or "The ring is closing"})
            wait(0.1)
        end
    end
end

---@param player Player
---@return Vector? nearest A chest in the ring
local function open_chests(player)
    local nearest, least, feet = nil, math.huge, player.position
    for id, at in next, chests do
        local distance = math.abs(at.x - feet.x) + math.abs(at.y - feet.y) + math.abs(at.z - feet.z)
        if distance < least and from_middle(at) < radius then
            nearest, least = id, distance
        end
    end
    if least > 44 then
        return chests[nearest]
    end
    chests[nearest], armed[player] = nil, true
    player:give(LOOT[math.random(#LOOT)], 40)
    if player.is_bot then
        player:heal(30)
    else
        player:give(EXTRAS[math.random(#EXTRAS)])
    end
    entities.remove(nearest)
end

local function follow_players()
    local began = now()
    for step = 1, math.maxinteger do
        for _, player in ipairs(players.all()) do
            local chest = player.is_alive and open_chests(player)
            local is_outside = player.is_alive and from_middle(player.position) > radius
            player:show("outside", is_outside and {text = "Get inside the ring!", color = "#ff6860", size = 24, x = 0.5, y = 0.36})
            if is_outside and step % 5 == 0 then
                player:hurt(sting)
            end
            if player.is_bot and player.is_alive then
                local is_near_edge = from_middle(player.position) > radius * 0.85
                player:steer{goal = not armed[player] and chest or is_near_edge and middle, fights = now() > began + PEACE,
                    sight = 450, damage = 0.6, seeks = radius < 500, roam = 250}
            end
        end
        wait(0.2)
    end
end

local function stop()
    for _, each in ipairs(tasks) do
        cancel(each)
    end
    show("clock", nil)
    for _, player in ipairs(players.people()) do
        player:show("outside", nil)
    end
end

on("round", function()
    stop()
    chests, armed = {}, {}
    tasks = {}
    tasks[1] = task(function()
        lay_out()
        tasks[2], tasks[3] = task(close_ring), task(follow_players)
    end)
end)

on("round_end", stop)
