-- The tutorial: each player goes through the stations at their own pace, and the world remembers how far they are.
-- The stations judge what was done, and not where or with which brick, so that no slip can block one.

---@class Deeds What a player has done during their present step
---@field counts table<string, integer> Of bricks, by the kind of edit
---@field colors table<string, boolean>
---@field has_opened boolean

---@class Step
---@field lines string[][] Each a text, and the keys that go with it
---@field is_done fun(player: Player, deeds: Deeds): boolean?
---@field ring? {at: Vector, radius: number}
---@field marker? {at: Vector, text: string}

local GREEN, YELLOW = "#5cd684", "#ffc82e"
local CAR, DOOR = vec(2020, 0, 0), vec(1760, 130, 40)

-- It marks a text for translators. Each player's game translates it.
---@param text string
---@return string
local function _(text)
    return text
end

---@return Step
local function go(lines, at, radius, also)
    return {lines = lines, ring = {at = at, radius = radius}, is_done = function(player)
        local way = player.position - at
        return math.sqrt(way.x * way.x + way.y * way.y) < radius and way.z > -5 and (not also or also(player))
    end}
end

---@return Step
local function arrive(x)
    return go({{_"Follow the road to the next ring", "walk"}}, vec(x, 0, 4), 60)
end

---@return Step
local function take(tool, lines)
    return {lines = lines, is_done = function(player) return player.tool == tool end}
end

---@return Step
local function edit(kind, count, lines, marker)
    return {lines = lines, marker = marker, is_done = function(_, deeds) return (deeds.counts[kind] or 0) >= count end}
end

-- The bricks that each player has placed. Those that have gone are passed over.
---@type table<string, integer[]>
local placed = {}

---@return Step
local function fit(shape, count, lines)
    return {lines = lines, is_done = function(player)
        local found = 0
        for _, id in ipairs(placed[player.id] or {}) do
            local brick = bricks.get(id)
            found = found + (brick and brick.entity and brick.shape:find(shape) and 1 or 0)
        end
        return found >= count
    end}
end

---@param player Player
---@return integer
local function bodies_near(player)
    local count = 0
    for _, id in ipairs(entities.list()) do
        count = count + (entities.get(id).at:distance(player.position) < 400 and 1 or 0)
    end
    return count
end

---@type {title: string, steps: Step[]}[]
local stations = {
    {title = _"Moving", steps = {
        go({{_"Look around with the mouse"}, {_"Walk into the ring", "walk"}}, vec(170, 0, 4), 45),
        go({{_"Jump onto the blue step", "jump"}}, vec(300, 0, 24), 55),
        go({{_"Start flying", "fly"}, {_"Rise, and fly to the top of the tower", "jump"}}, vec(400, 0, 96), 45),
        go({{_"Fly on to the next ring", "walk"}, {_"Land in it", "fly"}}, vec(660, 0, 4), 70, function(player) return player.position.z < 20 end),
    }},
    {title = _"Placing", steps = {
        edit("place", 3, {{_"Take a brick from the quickbar", "slot.1"}, {_"Place three, anywhere you like", "use"}},
            {at = vec(700, 120, 10), text = _"Build here"}),
        edit("remove", 1, {{_"Aim at one, and remove it", "delete"}}),
        edit("undo", 1, {{_"Undo that. Nothing that you do here is final", "undo"}}),
    }},
    {title = _"Resizing", steps = {
        arrive(920),
        take("resizer", {{_"Open the tools, and take the resizer", "tools"}}),
        edit("resize", 1, {{_"Hold the button on a face of the orange brick", "use"}, {_"Look away to stretch it, and let go"}},
            {at = vec(960, 110, 24), text = _"Stretch this"}),
    }},
    {title = _"Painting", steps = {
        arrive(1180),
        take("painter", {{_"Take the painter", "slot.9"}}),
        edit("paint", 1, {{_"Paint a white post", "use"}}, {at = vec(1220, 115, 58), text = _"Paint these"}),
        {lines = {{_"Choose another colour", "colors"}, {_"Paint a second post with it", "use"}}, is_done = function(_, deeds)
            return next(deeds.colors) ~= nil
        end},
    }},
    {title = _"Copying", steps = {
        arrive(1440),
        take("selector", {{_"Open the tools, and take the selector", "tools"}}),
        edit("paste", 1, {{_"Click the plant, to select it", "use"}, {_"Copy it", "copy"}, {_"Take the copy in hand", "paste"},
            {_"Place it beside the first", "use"}}, {at = vec(1450, 100, 44), text = _"Copy this"}),
    }},
    {title = _"Wiring", steps = {
        arrive(1700),
        take("connector", {{_"Open the tools, and take the connector", "tools"}}),
        {lines = {{_"Click the switch, to start a wire", "use"}, {_"Click the door, to end it there", "use"},
            {_"Go up to the switch, and flip it", "interact"}},
            marker = {at = vec(1690, 90, 34), text = _"The switch"}, is_done = function(_, deeds) return deeds.has_opened end},
    }},
    {title = _"Building a car", steps = {
        arrive(1900),
        fit("", 1, {{_"Take the chassis", "slot.2"}, {_"Place it on the grass ahead. It floats while you build", "use"}}),
        fit("Joint_Wheel", 4, {{_"Take the wheel joint", "slot.5"}, {_"Put two on each long side, near the ends", "use"}}),
        {lines = {{_"Take the wheel", "slot.6"}, {_"Put one on each joint", "use"}}, is_done = function(player) return bodies_near(player) >= 5 end},
        fit("Engine", 1, {{_"Take the engine", "slot.8"}, {_"Put it on top, at one end", "use"}}),
        fit("Seat", 1, {{_"Take the seat", "slot.7"}, {_"Turn it to face the arch", "rotate"}, {_"Put it on top", "use"}}),
    }},
    {title = _"Driving", steps = {
        {lines = {{_"Aim at the seat, and sit down", "interact"}}, is_done = function(player) return player.seat ~= nil end},
        go({{_"Drive through the arch", "walk"}, {_"Brake", "jump"}}, vec(2820, 0, 0), 220, function(player) return player.seat ~= nil end),
    }},
}
stations[7].steps[2].marker = {at = CAR, text = _"Build here"}

---@type table<string, {station: integer, step: integer, deeds: Deeds, color: string?}>
local pupils = {}

---@param player Player
local function show_step(player)
    local pupil = pupils[player.id]
    local station = stations[pupil.station]
    local step = station and station.steps[pupil.step] or {lines = {
        {_"You have finished the tutorial!"}, {_"Get up from the seat", "get_up"}, {_"For a world of your own, choose Your worlds", "menu"},
        {_"Every key is in the help", "help"}}}
    pupil.deeds = {counts = {}, colors = {}, has_opened = false}
    for _, id in ipairs{"title", "1", "2", "3", "4", "skip"} do -- so that they come back in this order
        player:show(id, nil)
    end
    player:show("title", station and {text = (_"Station %d of %d: %s"):format(pupil.station, #stations, station.title), size = 20,
        bar = (pupil.step - 1) / #station.steps, color = GREEN})
    for i, line in ipairs(step.lines) do
        player:show(tostring(i), {text = line[1], keys = line[2], color = (station or i == 1) and YELLOW or nil,
            icon = not station and i == 1 and "star" or nil})
    end
    player:show("skip", station and {text = _"Skip this station", button = true, size = 12})
    player:show("ring", step.ring and {at = step.ring.at, radius = step.ring.radius, color = YELLOW})
    local marker = step.marker or step.ring and {at = step.ring.at + vec(0, 0, 60), text = _"Here"}
    player:show("marker", marker and {at = marker.at, text = marker.text, color = YELLOW})
end

---@param player Player
---@param station integer
local function begin(player, station)
    pupils[player.id] = {station = station, step = 1}
    store.set(player.id, station)
    show_step(player)
end

---@param player Player
local function advance(player)
    local pupil = pupils[player.id]
    local station = stations[pupil.station]
    if pupil.step < #station.steps then
        pupil.step = pupil.step + 1
        player:play("Chime", {volume = 0.7})
        show_step(player)
    else
        player:play("Fanfare")
        player:tell((_"Well done! Station complete: %s"):format(station.title))
        game.set_score(player, pupil.station)
        begin(player, pupil.station + 1)
    end
end

on("edit", function(player, kind, count, id)
    local pupil, brick = pupils[player.id], id and bricks.get(id)
    if not pupil then
        return
    end
    -- What is pasted is placed too, and what is moved with the resizer will do as resized.
    for _, counted in ipairs{kind, kind == "paste" and "place" or kind == "move" and "resize" or nil} do
        pupil.deeds.counts[counted] = (pupil.deeds.counts[counted] or 0) + count
    end
    if brick and brick.entity then
        placed[player.id] = placed[player.id] or {}
        table.insert(placed[player.id], kind == "place" and id or nil)
    elseif brick and kind == "paint" then
        pupil.color = pupil.color or brick.color
        pupil.deeds.colors[brick.color] = brick.color ~= pupil.color or nil
    end
end)

---@return string
local function doors_now()
    local states = ""
    for _, id in ipairs(bricks.find(DOOR - vec(20, 20, 20), DOOR + vec(20, 20, 20))) do
        states = states .. tostring((components.get(id, "BrickyardDoors") or {}).bOpen1)
    end
    return states
end

-- A door that a hand opens is no interaction, so one that moves with a switch is wired to it.
local doors_before = doors_now()
on("interact", function(player)
    local before = doors_before
    wait(0.3)
    if pupils[player.id] and doors_now() ~= before then
        pupils[player.id].deeds.has_opened = true
    end
end)

on("press", function(player, id)
    local pupil = pupils[player.id]
    if id == "skip" and pupil and stations[pupil.station] then
        begin(player, pupil.station + 1)
    end
end)

on("leave", function(player)
    pupils[player.id] = nil
end)

on("tick", function()
    doors_before = doors_now()
    for _, player in ipairs(players.people()) do
        local pupil = pupils[player.id]
        if not pupil then
            begin(player, store.get(player.id, 1))
        elseif stations[pupil.station] and stations[pupil.station].steps[pupil.step].is_done(player, pupil.deeds) then
            advance(player)
        end
    end
end)
