-- Hiders get a while to pass for props. Seekers then shoot at what looks wrong.

local HIDING, WRONG_SHOT, GROUNDS = 20, 5, 1200 -- seconds; health; units around the hiders' start
local DISGUISES = {"barrel", "crate", "chair", "potted_plant", "hay_bale"}

local start, is_hiding = vec(), false
local spots = {} ---@type Vector[] Of the world's own props
local waiting = {} ---@type table<Player, Vector> Where each seeker must stay
local worn = {} ---@type table<Player, string>
local misses = {} ---@type table<Player, boolean>
local tasks = {} ---@type Task[]

local function pick(list)
    return list[math.random(#list)]
end

---@param player Player
---@param prop string
local function wear(player, prop)
    worn[player] = prop
    player:disguise(prop)
    player:show("change", {text = "Change disguise", button = true})
end

---@param bot Player
local function hide_bot(bot)
    local angle = math.random() * 2 * math.pi
    local near = #spots > 0 and pick(spots) or start + vec(math.random(-300, 300), math.random(-300, 300))
    bot:steer{goal = near + vec(math.cos(angle), math.sin(angle)) * 34, fights = false, speed = 1.6}
end

-- What a seeker would suspect next: a hider who moves, or else anything nearby, whether it is one or not.
---@param bot Player
---@param tried table<Vector|Player, number>
local function suspect(bot, tried)
    local best, least = nil, math.huge
    local function consider(thing, at, doubt)
        local cost = at:distance(bot.position) * doubt * (0.5 + math.random())
        if cost < least and now() > (tried[thing] or 0) then
            best, least = thing, cost
        end
    end
    for _, hider in ipairs(players.all("Hiders")) do
        if hider.is_alive then
            consider(hider, hider.position, hider.velocity:length() > 20 and 0.1 or 1.3)
        end
    end
    for _ = 1, math.min(#spots, 12) do
        local spot = pick(spots)
        consider(spot, spot, 1)
    end
    return best
end

---@param bot Player
local function search(bot)
    local tried = {}
    while bot.is_here do
        local thing = bot.is_alive and suspect(bot, tried)
        local deadline = now() + 10
        while thing and bot.is_alive and now() < deadline do
            local at = type(thing) == "table" and thing or thing.position or start
            local hit = ray(bot.eye, at + vec(0, 0, 14), bot)
            bot:steer{goal = at}
            if bot.position:distance(at) < 130 and (not hit or hit.position:distance(at) < 45) then
                bot:fire(at + vec(0, 0, 14))
                break
            end
            wait(0.3)
        end
        tried[thing or bot] = now() + 30
        wait(0.7)
    end
end

---@param player Player
local function release(player)
    waiting[player] = nil
    player:teleport(start)
    for weapon in game.setting("loadout", "Seekers"):gmatch("[^, ]+") do
        player:give(weapon, 200)
    end
end

---@param player Player
local function enter(player)
    player:show("change", nil)
    if player.team == "Hiders" then
        wear(player, worn[player] or pick(DISGUISES))
        if player.is_bot then
            hide_bot(player)
        end
    elseif player.team == "Seekers" and is_hiding then
        player:disarm()
        waiting[player] = player.position
    elseif player.team == "Seekers" then
        release(player)
    end
end

local function survey()
    local hider = players.all("Hiders")[1]
    start, spots = hider and hider.position or start, {}
    local ids = bricks.find(start - vec(GROUNDS, GROUNDS, 40), start + vec(GROUNDS, GROUNDS, 40))
    for i = 1, #ids, #ids // 2000 + 1 do
        local brick = bricks.get(ids[i])
        if brick and brick.prop and brick.size.z < 60 then
            spots[#spots + 1] = brick.at - vec(0, 0, brick.size.z / 2)
        end
    end
end

local function play_round()
    local searching = {}
    for left = HIDING * 2, 1, -1 do
        show("hiding", {text = "Seekers come in " .. (left + 1) // 2, icon = "clock", bar = left / HIDING / 2, color = "#f07820"})
        for seeker, place in pairs(waiting) do
            if seeker.team == "Seekers" and seeker.position:distance(place) > 150 then
                seeker:teleport(place)
            end
        end
        wait(0.5)
    end
    is_hiding = false
    show("hiding", nil)
    say("Here come the seekers!")
    for _, seeker in ipairs(players.all("Seekers")) do
        release(seeker)
    end
    while true do
        for _, seeker in ipairs(players.all("Seekers")) do
            if seeker.is_bot and not searching[seeker] then
                searching[seeker] = true
                tasks[#tasks + 1] = task(search, seeker)
            end
        end
        wait(5)
        for _, hider in ipairs(players.all("Hiders")) do
            game.add_score(hider, hider.is_alive and 1 or 0)
        end
    end
end

local function stop_tasks()
    for _, each in ipairs(tasks) do
        cancel(each)
    end
    tasks = {}
    show("hiding", nil)
end

on("round", function()
    stop_tasks()
    is_hiding, waiting, worn = true, {}, {}
    survey()
    for _, player in ipairs(players.all()) do
        enter(player)
    end
    tasks[1] = task(play_round)
end)

on("round_end", function()
    stop_tasks()
    for _, hider in ipairs(players.all("Hiders")) do
        hider:disguise(nil)
        hider:show("change", nil)
    end
end)

on("spawn", function(player)
    wait() -- a round's first spawns come before its news
    if game.is_on() and player.is_alive then
        enter(player)
    end
end)

on("press", function(player, id)
    local choices = {}
    for i, prop in ipairs(DISGUISES) do
        choices[i] = prop:gsub("_", " "):gsub("^.", string.upper)
    end
    local choice = id == "change" and player:ask("Choose what is common around you.", choices, "Disguise")
    if choice and player.team == "Hiders" then
        wear(player, (choice:lower():gsub(" ", "_")))
    end
end)

on("shot", function(seeker)
    misses[seeker] = true
    wait()
    if misses[seeker] then
        misses[seeker] = nil
        seeker:hurt(WRONG_SHOT)
    end
end)

on("hurt", function(victim, attacker)
    if attacker and victim.team == "Hiders" then
        misses[attacker] = nil
        attacker:heal(2 * WRONG_SHOT)
        if victim.is_bot and victim.is_alive then
            hide_bot(victim)
        end
    end
end)
