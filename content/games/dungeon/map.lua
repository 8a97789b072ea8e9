-- A camp in a wood of firs. The rules raise the dungeon in the clearing beside it.

local SIDE = 1200
game.set_sky("time=19.6")
assert(bricks.add{from = {-300, 100, 0}, to = {-60, 340, 4}, color = "#8a7a5a"})
assert(bricks.add{prop = "campfire", at = {-180, 220, 4}})
assert(bricks.add{shape = "B_SpawnPoint", at = {-260, 160, 6}, color = "#2c62d8"})
for _ = 1, 400 do
    local x, y = math.random(-500, SIDE + 500), math.random(-500, SIDE + 500)
    local is_outside = math.max(math.abs(x - SIDE / 2), math.abs(y - SIDE / 2)) > SIDE / 2 + 110
    if is_outside and vec(x, y):distance(vec(-180, 220)) > 240 and math.random() < 0.4 then
        bricks.add{prop = "fir", at = {x, y, 0}, turn = math.random(360)}
    end
end
