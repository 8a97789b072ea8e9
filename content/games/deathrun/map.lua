-- A raised course, a gallery for the trapper, and the wires that are the whole game. The world that this builds has no script.

local FLOOR, HALF, STRETCH, TRAP = 60, 60, 480, 200 -- the floor's top, half its width, and the lengths of a section and of its trap
local SECTIONS, START = 5, 320
local FINISH = START + SECTIONS * STRETCH
local STONE, DARK, RED = "#b8bcc4", "#4c525c", "#d83a30"

local function block(from, to, color, more)
    local brick = more or {}
    brick.from, brick.to, brick.color = from, to, color
    return assert(bricks.add(brick))
end

-- The gates lie in rows on a board behind the gallery, where a builder can study them.
local gates = 0
block({0, 300, 0}, {600, 500, 4}, "#2a6a48")
---@param title string
---@param inputs? table<string, any> Each is a value, or a brick and its output
---@return integer
local function gate(title, inputs)
    local settings = {}
    for port, input in pairs(inputs or {}) do
        if type(input) ~= "table" then
            settings[port] = input
        end
    end
    local id = assert(bricks.add{gate = title, settings = settings, at = {15 + gates % 20 * 30, 315 + gates // 20 * 30, 6}})
    gates = gates + 1
    for port, input in pairs(inputs or {}) do
        if type(input) == "table" then
            wires.connect(input[1], input[2], id, port)
        end
    end
    return id
end

local function zone(from, to, color)
    return block(from, to, color, {components = {["Attached Zone"] = {}}})
end

local function entered(area)
    return gate("Character Zone Event Entered", {Zone = {area, "Zone Ref"}})
end

-- The shell: a wall, and a pane with the gallery behind it.
block({-20, -HALF - 20, 0}, {FINISH + 220, -HALF, FLOOR + 96}, STONE)
block({-20, HALF, 0}, {FINISH + 220, HALF + 10, FLOOR + 12}, DARK)
block({-20, HALF, FLOOR + 12}, {FINISH + 220, HALF + 10, FLOOR + 96}, "#c8e4f0", {material = "glass", glow = 1})
block({-20, 190, 0}, {FINISH + 220, 210, FLOOR + 96}, RED)
for _, x in ipairs{-20, FINISH + 200} do
    block({x, -HALF, 0}, {x + 20, HALF, FLOOR + 96}, x < 0 and STONE or "#f0c020")
    block({x, HALF + 10, 0}, {x + 20, 190, FLOOR + 96}, RED)
end
block({0, -HALF, 0}, {START, HALF, FLOOR}, "#8fb0e8")
for i = 0, 3 do
    assert(bricks.add{shape = "B_SpawnPoint", at = {40 + i // 2 * 60, i % 2 * 60 - 30, FLOOR + 2}, color = "#2c62d8"})
end
local gallery = zone({0, HALF + 10, 0}, {FINISH + 200, 190, FLOOR}, "#e0b0a8")
assert(bricks.add{shape = "B_SpawnPoint", at = {START + 120, 150, FLOOR + 2}, color = RED, turn = -90})

-- A bot has no id, and no hand for a button, so for one the traps spring by themselves.
local is_automatic = gate("Variable")
local comer = entered(gallery)
local id = gate("Get User Id", {Exec = {comer, "Exec"}, PlayerState = {comer, "Character"}})
local is_bot = gate("Compare Equal", {InputA = {id, "UserId"}, InputB = ""})
gate("Variable Set", {Exec = {id, "ExecOut"}, VarRef = {is_automatic, "VarRef"}, Value = {is_bot, "Output"}})

-- Each builds a trap from x on, which is deadly while `sprung` holds.
---@type {name: string, color: string, build: fun(x: integer, sprung: table, color: string)}[]
local traps = {
    {name = "Trapdoor", color = "#c88a48", build = function(x, sprung, color)
        block({x, -HALF, 0}, {x + TRAP, HALF, 4}, "#ff5010", {material = "glow", components = {Damage = {}}})
        local door = block({x, -HALF, FLOOR - 4}, {x + TRAP, HALF, FLOOR}, color)
        local is_shut = gate("NOT", {bInput = sprung})
        wires.connect(is_shut, "Output", door, "bVisibility")
        wires.connect(is_shut, "Output", door, "bCollisionEnabled_Player")
    end},
    {name = "Darts", color = "#68a858", build = function(x, sprung, color)
        block({x, -HALF, 0}, {x + TRAP, HALF, FLOOR}, color)
        for at = x + 10, x + TRAP - 10, 20 do
            local gun = block({at - 5, -HALF, FLOOR + 20}, {at + 5, -HALF + 10, FLOOR + 32}, DARK,
                {components = {ProjectileSpawner = {ProjectileClass = "Crossbow", Direction = 2, FireRate = 4, DamageMultiplier = 3}}})
            wires.connect(sprung[1], sprung[2], gun, "bEnabled")
        end
    end},
    {name = "Hot floor", color = "#9058b8", build = function(x, sprung, color)
        local floor = block({x, -HALF, 0}, {x + TRAP, HALF, FLOOR}, color, {components = {Damage = {Damage = 0}}})
        wires.connect(gate("Select", {InputA = 0, InputB = 100, bSelectB = sprung}), "Output", floor, "Damage")
        local flames = block({x, -HALF, FLOOR}, {x + TRAP, HALF, FLOOR + 16}, "#ff6a18", {material = "hologram", solid = false, visible = false})
        wires.connect(sprung[1], sprung[2], flames, "bVisibility")
    end},
    {name = "Mines", color = "#d8b038", build = function(x, sprung, color)
        block({x, -HALF, 0}, {x + TRAP, HALF, FLOOR}, color)
        local spark = gate("Edge Detector Exec", {Input = sprung})
        for i = 0, 3 do
            local mine = assert(bricks.add{at = {x + 50 + i // 2 * 100, i % 2 * 60 - 30, FLOOR + 2}, size = {20, 20, 4}, color = DARK,
                components = {["Explosion Spawner"] = {ScaleMultiplier = 0.7, DamageMultiplier = 2}}})
            wires.connect(spark, "On Rising Edge", mine, "Explode")
        end
    end},
    {name = "Lasers", color = "#48a8b8", build = function(x, sprung, color)
        block({x, -HALF, 0}, {x + TRAP, HALF, FLOOR}, color)
        local damage = gate("Select", {InputA = 0, InputB = 100, bSelectB = sprung})
        for i = 0, 9 do
            local z = FLOOR + 8 + i % 3 * 14
            local beam = block({x + 9 + i * 20, -HALF, z}, {x + 11 + i * 20, HALF, z + 2}, "#ff2020",
                {material = "glow", solid = false, visible = false, components = {Damage = {Damage = 0}}})
            wires.connect(sprung[1], sprung[2], beam, "bVisibility")
            wires.connect(damage, "Output", beam, "Damage")
        end
    end},
}

local DEADLY, RESTING = 1.2, 4 -- seconds from the springing
for number, trap in ipairs(traps) do
    local x = START + (number - 1) * STRETCH
    local approach = zone({x, -HALF, 0}, {x + 140, HALF, FLOOR}, STONE)
    local beyond = zone({x + 140 + TRAP, -HALF, 0}, {x + STRETCH, HALF, FLOOR}, STONE)
    block({x + 120, HALF + 10, FLOOR}, {x + 160, HALF + 30, FLOOR + 20}, DARK)
    local button = block({x + 130, HALF + 10, FLOOR + 20}, {x + 150, HALF + 30, FLOOR + 28}, trap.color,
        {components = {Button = {PromptCustomLabel = "Spring: " .. trap.name}}})
    block({x + 160, -HALF - 20, FLOOR + 96}, {x + 320, -HALF, FLOOR + 132}, trap.color,
        {components = {TextDisplay = {Text = trap.name, Face = 2, LineHeight = 24}}})

    local timer = gate("Timer", {Limit = RESTING})
    local function until_after(seconds)
        local has_begun = gate("Compare Greater", {InputA = {timer, "Time"}, InputB = 0})
        local lasts = gate("Compare Less", {InputA = {timer, "Time"}, InputB = seconds})
        return {gate("AND", {bInputA = {has_begun, "Output"}, bInputB = {lasts, "Output"}}), "Output"}
    end
    local is_busy = gate("Buffer Ticks", {Input = until_after(RESTING)})
    local press = gate("Edge Detector Exec", {Input = {button, "Held"}})
    local ask = gate("Branch", {Exec = {press, "On Rising Edge"}, bCond = {is_busy, "Output"}})
    wires.connect(ask, "Exec Out B", timer, "Restart")
    trap.build(x + 140, until_after(DEADLY), trap.color)

    local runner = entered(approach)
    local by_itself = gate("Branch", {Exec = {runner, "Exec"}, bCond = {is_automatic, "Value"}})
    local chance = gate("Random", {Exec = {by_itself, "Exec Out A"}, Min = 0.0, Max = 9.0})
    local delay = gate("Queue Seconds", {ExecIn = {chance, "ExecOut"}, SecondsToWait = {chance, "Output"}})
    wires.connect(delay, "Exec Out", ask, "Exec")

    local past = entered(beyond)
    local score = gate("Set Leaderboard Value", {Exec = {past, "Exec"}, PlayerState = {past, "Character"}, Value = number})
    gate("Show Status Message", {Exec = {score, "ExecOut"}, PlayerState = {past, "Character"},
        Message = ("Past trap %d of %d"):format(number, SECTIONS)})
end

local home = entered(zone({FINISH, -HALF, 0}, {FINISH + 200, HALF, FLOOR}, "#f4e4a0"))
assert(bricks.add{shape = "B_GoalPoint", at = {FINISH + 40, 0, FLOOR + 2}, color = "#f0c020", material = "glow", glow = 2})
gate("Player Wins", {Exec = {home, "Exec"}, Player = {home, "Character"}, bTeamWinsInstead = true})
