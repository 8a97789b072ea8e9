-- A market of nine courts, cluttered with what hiders can look like, and a hut for the seekers to wait in.

local COURT, HALF = 340, 510
local PLASTER, TIMBER = "#ece0c8", "#7a5230"
local CLUTTER = {"barrel", "barrel", "crate", "crate", "chair", "potted_plant", "hay_bale", "sack"}
local PIECES = {"stall", "well", "cart", "tree", "table", "stall", "bench", "fir"}
local FLOORS = {"#b8a888", "#8ca868", "#a8a098"}

local function wall(from, to)
    assert(bricks.add{from = {from[1], from[2], 4}, to = {to[1], to[2], 88}, color = PLASTER})
    assert(bricks.add{from = {from[1], from[2], 88}, to = {to[1], to[2], 96}, color = TIMBER})
end

for side = -1, 1, 2 do
    wall({side * HALF, -HALF - 10}, {side * (HALF + 10), HALF + 10})
    wall({-HALF, side * HALF}, {HALF, side * (HALF + 10)})
    local line = side * COURT // 2
    for _, span in ipairs{{-HALF, -390}, {-290, -190}, {-150, -60}, {60, 150}, {190, 290}, {390, HALF}} do
        wall({line - 5, span[1]}, {line + 5, span[2]})
        wall({span[1], line - 5}, {span[2], line + 5})
    end
end

for court = 0, 8 do
    local x, y = (court % 3 - 1) * COURT, (court // 3 - 1) * COURT
    assert(bricks.add{at = {x, y, 2}, size = {COURT, COURT, 4}, color = FLOORS[court % 2 + (court == 4 and 3 or 1)]})
    if court ~= 4 then
        bricks.add{prop = table.remove(PIECES, math.random(#PIECES)), at = {x, y, 4}, turn = math.random(0, 3) * 90}
    end
    -- In the corners, which leaves the ways through clear. One that would overlap is left out.
    for _ = 1, 16 do
        local across, along = math.random(75, 145) * (math.random(0, 1) * 2 - 1), math.random(75, 145) * (math.random(0, 1) * 2 - 1)
        bricks.add{prop = CLUTTER[math.random(#CLUTTER)], at = {x + across, y + along, 4}, turn = math.random(0, 3) * 90}
    end
end
for i = 0, 3 do
    assert(bricks.add{shape = "B_SpawnPoint", at = {i % 2 * 60 - 30, i // 2 * 60 - 30, 6}, color = "#38a848", turn = i * 90})
end

local HUT = -HALF - 400
assert(bricks.add{at = {HUT, 0, 2}, size = {220, 220, 4}, color = TIMBER})
for side = -1, 1, 2 do
    wall({HUT + side * 100, -110}, {HUT + side * 110, 110})
    wall({HUT - 100, side * 100}, {HUT + 100, side * 110})
    assert(bricks.add{shape = "B_SpawnPoint", at = {HUT - 50, side * 40, 6}, color = "#f07820"})
end
components.set(assert(bricks.add{from = {HUT + 90, -70, 40}, to = {HUT + 100, 70, 76}, color = TIMBER}), "TextDisplay",
    {Text = "No peeking", Face = 1, LineHeight = 16})
