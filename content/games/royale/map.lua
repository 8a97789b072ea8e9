-- Open country with huts, ruins and copses, and a ring of places to start from.

local RADIUS = 1500
local WALLS = {"#e8dcc0", "#c8785a", "#b8c4cc", "#d8c070"}
local ROOFS = {"#a83828", "#3c5078", "#4a4a50"}
local taken = {} ---@type Vector[]

---@param room number Units to keep from all else
local function free_place(room)
    local angle = math.random() * 2 * math.pi
    local place = vec(math.cos(angle), math.sin(angle)) * RADIUS * 1.1 * math.sqrt(math.random())
    for _, other in ipairs(taken) do
        if other:distance(place) < room then
            return nil
        end
    end
    return vec(place.x // 10 * 10, place.y // 10 * 10)
end

for i = 1, 16 do
    local angle = i * math.pi / 8
    local at = vec(math.cos(angle) * RADIUS // 10 * 10, math.sin(angle) * RADIUS // 10 * 10, 2)
    assert(bricks.add{shape = "B_SpawnPoint", at = at, color = "#f0f0f0", turn = (i + 10) // 4 % 4 * 90})
    taken[#taken + 1] = at
end

---@param at Vector
---@param has_roof boolean Else it is a ruin
local function hut(at, has_roof)
    local color, roof = has_roof and WALLS[math.random(#WALLS)] or "#9a968e", ROOFS[math.random(#ROOFS)]
    local function wall(x1, y1, x2, y2, low)
        local high = has_roof and 84 or 12 * math.random(2, 7)
        bricks.add{from = at + vec(x1, y1, low or 0), to = at + vec(x2, y2, high), color = color}
    end
    for side = -1, 1, 2 do
        wall(side * 100, -80, side * 90, -30)
        wall(side * 100, 30, side * 90, 80)
        wall(-90, side * 80, -20, side * 70)
        wall(20, side * 80, 90, side * 70)
        if has_roof then
            wall(side * 100, -30, side * 90, 30, 64)
            wall(-20, side * 80, 20, side * 70, 56)
            bricks.add{from = at + vec(-20, side * 80, 0), to = at + vec(20, side * 70, 24), color = color}
        end
    end
    for row = 0, has_roof and 4 or -1 do
        bricks.add{from = at + vec(-110, row * 20 - 90, 84 + row * 12), to = at + vec(110, 90 - row * 20, 96 + row * 12), color = roof}
    end
    bricks.add{prop = has_roof and "table" or "barrel", at = at + vec(50, 45)}
end

for i = 1, 90 do
    local at = free_place(380)
    if at then
        taken[#taken + 1] = at
        hut(at, i % 3 > 0)
    end
end
for _ = 1, 330 do
    local at, kind = free_place(200), math.random(6)
    if at and kind <= 4 then
        bricks.add{prop = ({"tree", "fir", "bush", "hay_bale"})[kind], at = at, turn = math.random(360)}
    elseif at then
        local size = math.random(2, 4) * 20
        bricks.add{at = at + vec(0, 0, 18), size = {size, 60, 36}, color = "#8c8c88"}
        bricks.add{at = at + vec(0, 10, 48), size = {size - 20, 40, 24}, color = "#a0a09a"}
    end
end
