-- Builds a maze of rooms from a seed, and fills it. `/seed N` plays that one.

local SIDE, ROOM, HEIGHT, DOOR, KEYS = 3, 400, 120, 40, 3 -- rooms along a side; units; half a door's width
local FLOORS = {"#6e6a66", "#62686e", "#746c5c", "#5c6a5e"}
local CLUTTER = {"barrel", "crate", "chest", "sack", "anvil", "woodpile", "bookcase"}
local MONSTERS = {
    {name = "Guard", weapon = "Sword", health = 70, damage = 0.3},
    {name = "Archer", weapon = "Bow", health = 45, damage = 0.3, skill = 0.25},
    {name = "Brute", weapon = "Mallet", health = 130, damage = 0.35, speed = 0.7},
}
local WARDEN = {name = "The warden", weapon = "Mallet", health = 700, damage = 0.5, speed = 0.85, sight = 300}

-- What this script builds has a glow of its own, by which it is known and cleared. Plastic does not show it.
local MARK = 3

-- The first place of that size along +X with nobody else's bricks in it. What an earlier round left there is cleared.
---@param size Vector
---@return Vector
local function clear_site(size)
    for x = 0, 400000, size.x + 200 do
        local ids = bricks.find({x + 1, 1, 1}, vec(x, 0, 0) + size)
        local is_ours = #ids < 4000
        for i = 1, is_ours and #ids or 0 do
            is_ours = is_ours and bricks.get(ids[i]).glow == MARK
        end
        if is_ours then
            bricks.remove(ids)
            return vec(x, 0, 0)
        end
        wait()
    end
    error("this world has no free ground")
end

---@class Room
---@field middle Vector
---@field joins table<integer, boolean> The rooms that its doors lead to
---@field depth integer Doors from the first

local rooms = {} ---@type Room[]
local keys = {} ---@type table<integer, {at: Vector, brick: integer}>
local monsters = {} ---@type Player[]
local last_room, red_door, warden, running, wished_seed

local function block(from, to, color, material)
    return bricks.add{from = from, to = to, color = color, material = material, glow = MARK}
end

-- A tree of doors, by a walk that backs up at dead ends. Its deepest room is the last.
local function dig(number, depth)
    local x, y = (number - 1) % SIDE, (number - 1) // SIDE
    local ways = {}
    for _, way in ipairs{{x > 0, -1}, {x < SIDE - 1, 1}, {y > 0, -SIDE}, {y < SIDE - 1, SIDE}} do
        if way[1] then
            table.insert(ways, math.random(#ways + 1), number + way[2])
        end
    end
    rooms[number].depth = depth
    last_room = depth > rooms[last_room].depth and number or last_room
    for _, other in ipairs(ways) do
        if not rooms[other].depth then
            rooms[number].joins[other], rooms[other].joins[number] = true, true
            dig(other, depth + 1)
        end
    end
end

-- Each room has its own four walls, so they are twice as thick between two.
local function build_wall(number, way, other)
    local room, along = rooms[number], vec(math.abs(way.y), math.abs(way.x))
    local half = ROOM / 2 - (way.x == 0 and 10 or 0)
    local function piece(from, to, low, high, color, material)
        return block(room.middle + way * (ROOM / 2 - 10) + along * from + vec(0, 0, low),
            room.middle + way * (ROOM / 2) + along * to + vec(0, 0, high), color, material)
    end
    if not room.joins[other] then
        return piece(-half, half, 0, HEIGHT, "#8a8680")
    end
    piece(-half, -DOOR, 0, HEIGHT, "#8a8680")
    piece(DOOR, half, 0, HEIGHT, "#8a8680")
    piece(-DOOR, DOOR, 84, HEIGHT, "#4c4844")
    if other == last_room then
        red_door = {at = room.middle + way * (ROOM / 2 - 40), brick = piece(-DOOR, DOOR, 0, 84, "#d02820", "metallic")}
    end
end

local function build_room(number)
    local room = rooms[number]
    block(room.middle - vec(ROOM / 2, ROOM / 2, 4), room.middle + vec(ROOM / 2, ROOM / 2, 0),
        number == last_room and "#6a3430" or FLOORS[math.random(#FLOORS)])
    for _, way in ipairs{vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1)} do
        build_wall(number, way, math.tointeger(number + way.x + way.y * SIDE))
    end
    for corner = 0, 3 do
        local out = vec(corner % 2 * 2 - 1, corner // 2 * 2 - 1)
        if corner == number % 4 or math.random() < 0.5 then
            block(room.middle + out * 80, room.middle + out * 110 + vec(0, 0, 72), "#a09a90")
            bricks.add{at = room.middle + out * 95 + vec(0, 0, 78), size = {10, 10, 12}, color = "#ffb060", material = "glow", glow = MARK,
                components = {PointLight = {Radius = 330, Brightness = 120}}}
        end
        bricks.add{prop = CLUTTER[math.random(#CLUTTER)], at = room.middle + out * 160, turn = math.random(0, 3) * 90, glow = MARK}
    end
end

local function add_monster(at, kind)
    local traits = {sight = 260, roam = 60, aggression = 1}
    for key, value in pairs(kind) do
        traits[key] = value
    end
    monsters[#monsters + 1] = bots.add(at, traits)
    return monsters[#monsters]
end

local function fill_rooms()
    local free = {}
    for number = 2, #rooms do
        if number ~= last_room then
            table.insert(free, math.random(#free + 1), number)
            for i = 1, math.min(1 + rooms[number].depth // 3, 3) do
                add_monster(rooms[number].middle + vec(i * 30 - 60, 40), MONSTERS[math.random(#MONSTERS)])
            end
        end
    end
    for i = 1, KEYS do
        local at = rooms[free[i]].middle
        keys[i] = {at = at, brick = bricks.add{at = at + vec(0, 0, 22), size = {10, 10, 12}, color = "#ffc020", material = "glow",
            glow = MARK, solid = false}}
    end
    warden = add_monster(rooms[last_room].middle, WARDEN)
end

---@param at Vector
---@param reach number
local function hero_near(at, reach)
    for _, hero in ipairs(players.all("Heroes")) do
        if hero.is_alive and hero.position:distance(at) < reach then
            return hero
        end
    end
end

-- Returns where to go next.
local function follow_quest()
    local left, aim = 0, nil
    for i, key in pairs(keys) do
        local finder = hero_near(key.at, 36)
        show("key" .. i, not finder and {text = "Key", at = key.at + vec(0, 0, 40), color = "#ffc020"} or nil)
        if finder then
            keys[i] = nil
            bricks.remove(key.brick or {})
            game.add_score(finder, 5)
            finder:heal()
            say(finder.name .. " has found a key.")
        else
            left, aim = left + 1, aim or key.at
        end
    end
    if red_door and left == 0 and hero_near(red_door.at, 70) then
        bricks.remove(red_door.brick or {})
        red_door = nil
        say("The red door opens.")
    end
    show("keys", {text = ("Keys: %d of %d"):format(KEYS - left, KEYS), icon = "key"})
    show("door", red_door and left == 0 and {text = "The red door", at = red_door.at + vec(0, 0, 60), color = "#ff4030"})
    show("warden", not red_door and {text = warden.name, bar = (warden.health or 0) / WARDEN.health, color = "#ff4030", x = 0.5, y = 0.13})
    return aim or red_door and red_door.at or warden.position
end

-- Bots keep with a person, and lead the way when there is none. They stop to fight.
---@param aim Vector
local function lead_bots(aim)
    local people, leader = players.people("Heroes"), nil
    for _, person in ipairs(people) do
        leader = leader or person.lives > 0 and person
    end
    if #people > 0 and not leader then
        game.win(nil, "You have run out of lives")
    end
    for _, hero in ipairs(players.all("Heroes")) do
        local is_busy = false
        for _, monster in ipairs(hero.is_bot and monsters or {}) do
            is_busy = is_busy or monster.is_alive and monster.position:distance(hero.position) < 110 and
                not (ray(hero.eye, monster.eye, hero) or {}).brick
        end
        if hero.is_bot then
            local is_near = leader and leader.position:distance(hero.position) < 90
            hero:steer{goal = not (is_busy or is_near) and (leader and leader.position or aim), aggression = 1}
        end
    end
end

local function play(seed)
    for _, monster in ipairs(monsters) do
        monster:remove()
    end
    local site = clear_site(vec(SIDE * ROOM, SIDE * ROOM, 200))
    math.randomseed(seed)
    rooms, keys, monsters, last_room = {}, {}, {}, 1
    for i = 0, SIDE * SIDE - 1 do
        rooms[i + 1] = {middle = site + vec((i % SIDE + 0.5) * ROOM, (i // SIDE + 0.5) * ROOM, 4), joins = {}}
    end
    dig(1, 0)
    for number = 1, #rooms do
        build_room(number)
    end
    fill_rooms()
    show("seed", {text = "Seed " .. seed, size = 12})
    for _, hero in ipairs(players.all("Heroes")) do
        hero:teleport(rooms[1].middle, rooms[1].joins[2] and 0 or 90)
    end
    while game.is_on() do
        lead_bots(follow_quest())
        if not warden.is_alive then
            game.win("Heroes", "The warden is defeated")
        end
        wait(0.2)
    end
end

on("round", function()
    cancel(running or {})
    running, wished_seed = task(play, wished_seed or math.random(99999)), nil
end)

on("spawn", function(player)
    if player.team == "Heroes" and rooms[1] then
        player:teleport(rooms[1].middle, rooms[1].joins[2] and 0 or 90)
    end
end)

command("seed", function(player, words)
    local seed = math.tointeger(tonumber(words))
    if player and not player:may("mode") then
        player:tell("You may not change the game.")
    elseif seed then
        wished_seed = seed
        game.win(nil, "The next dungeon has the seed " .. seed)
    elseif player then
        player:tell("Give a whole number, as in /seed 42")
    end
end)
