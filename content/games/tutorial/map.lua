-- A road with the stations along it. rules.lua knows the same places.

local function block(from, to, color, more)
    local brick = more or {}
    brick.from, brick.to, brick.color = from, to, color
    return assert(bricks.add(brick))
end

---@param name string
local function prop(name, x, y, z, turn)
    assert(bricks.add{prop = name, at = {x, y, z}, turn = turn})
end

-- It faces those who come along the road.
---@param number integer
---@param color string
local function signpost(number, x, color)
    block({x, -70, 0}, {x + 10, -60, 24}, "#6a4a30")
    block({x, -80, 24}, {x + 10, -50, 56}, color, {components = {TextDisplay = {Text = tostring(number), Face = 1, LineHeight = 26}}})
end

local ROAD, LINE = "#8a909c", "#f0ead8"
local COLORS = {"#3f7fe0", "#e0503f", "#f09a28", "#b058d0", "#38a858", "#28a8b8", "#d8508c", "#50586c"}

local function road(from, to)
    for x = from, to - 40, 40 do
        block({x, -40, 0}, {x + 40, -2, 4}, ROAD, {shape = "PB_DefaultSmoothTile"})
        block({x, -2, 0}, {x + 40, 2, 4}, x // 40 % 2 == 0 and LINE or ROAD, {shape = "PB_DefaultSmoothTile"})
        block({x, 2, 0}, {x + 40, 40, 4}, ROAD, {shape = "PB_DefaultSmoothTile"})
    end
end

game.set_sky("sun_angle=105")

-- 1: a step to jump onto, and a tower to fly onto.
assert(bricks.add{shape = "B_SpawnPoint", at = {-20, 0, 2}, color = COLORS[1]})
road(0, 240)
signpost(1, 120, COLORS[1])
block({240, -40, 0}, {360, 40, 24}, "#8fb4f0")
for level = 0, 7 do
    block({360, -40, level * 12}, {440, 40, level * 12 + 12}, level % 2 == 0 and COLORS[1] or "#f0f0ec")
end
road(440, 1880)

-- 2 to 6: a plot each, at the right of the road.
for number = 2, 6 do
    local x = 140 + number * 260
    block({x - 60, 40, 0}, {x + 140, 60, 4}, COLORS[number])
    block({x - 60, 60, 0}, {x + 140, 200, 4}, "#e8e4d8")
    signpost(number, x + 60, COLORS[number])
    prop(number % 2 == 0 and "tree" or "fir", x - 60, -150, 0, number * 50)
    prop("street_lamp", x + 170, 70, 0)
    prop("bush", x + 170, 170, 0, number * 70)
end

block({940, 90, 4}, {980, 130, 16}, COLORS[3]) -- to stretch

for i = 0, 4 do -- to paint
    block({1150 + i * 30, 110, 4}, {1170 + i * 30, 120, 52}, "#f4f4f0")
end

prop("potted_plant", 1450, 100, 4) -- to copy

assert(prefabs.place({schematic = 1, items = {{part = "wall", position = {0, 0, 0}, to_x = 120, height = 76, surface = "brick", color = "#b8684c",
    openings = {{filling = "door", corners = {{40, 0}, {80, 60}}}}}}}, {1700, 130, 4}))
block({1680, 80, 4}, {1700, 100, 20}, "#4c525c")
assert(bricks.add{shape = "B_Switch_Test", at = {1690, 90, 24}, color = COLORS[6], components = {Switch = {}}})

-- 7 and 8: open ground, and an arch to drive through.
signpost(7, 1860, COLORS[7])
for x = 2200, 2700, 100 do
    for side = -1, 1, 2 do
        assert(bricks.add{shape = "B_2x2_Cone", at = {x, 240 * side, 12}, color = "#ff7a20"})
    end
end
for side = -1, 1, 2 do
    for level = 0, 7 do
        block({2800, 240 * side - 20, level * 20}, {2840, 240 * side + 20, level * 20 + 20}, level % 2 == 0 and "#30343c" or "#f4f4f0")
    end
end
block({2800, -260, 160}, {2840, 260, 220}, COLORS[8], {components = {TextDisplay = {Text = "8", Face = 1, LineHeight = 50}}})
