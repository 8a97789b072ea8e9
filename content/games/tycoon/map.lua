-- A street with trees and lamps. The rules lay the plots along its side.

local LENGTH = 2560
assert(bricks.add{from = {-200, -100, 0}, to = {-10, LENGTH, 4}, color = "#6a707a"})
assert(bricks.add{from = {-260, -100, 0}, to = {-200, LENGTH, 8}, color = "#c8bca4"})
for y = -60, LENGTH - 60, 100 do
    assert(bricks.add{shape = "PB_DefaultSmoothTile", at = {-105, y, 6}, size = {10, 40, 4}, color = "#f0f0f0"})
end
for y = 0, LENGTH - 200, 320 do
    assert(bricks.add{shape = "B_SpawnPoint", at = {-50, y + 60, 6}, color = "#f0f0f0"})
    assert(bricks.add{prop = "street_lamp", at = {-215, y, 8}})
    assert(bricks.add{prop = "bench", at = {-235, y + 150, 8}})
    for _, x in ipairs{-360, 680} do
        local kind = math.random() < 0.5 and "tree" or "fir"
        bricks.add{prop = kind, at = {x + math.random(-30, 30), y + math.random(0, 200), 0}, turn = math.random(360)}
    end
end
