-- A walled yard with a keep in the middle. Each half is the other, turned about.

local LENGTH, WIDTH = 900, 560 -- from the middle
local SAND, STONE, DARK = "#d8c49a", "#a8adb4", "#5c636e"

bricks.add{from = {-LENGTH, -WIDTH, 0}, to = {LENGTH, WIDTH, 4}, color = SAND}
bricks.add{from = {-120, -120, 4}, to = {120, 120, 52}, color = STONE}

for _, half in ipairs{{side = -1, color = "#d83a30"}, {side = 1, color = "#2c62d8"}} do
    local side = half.side
    ---@param box integer[] Two corners
    ---@param color string
    local function block(box, color)
        return bricks.add{from = {side * box[1], side * box[2], box[3]}, to = {side * box[4], side * box[5], box[6]}, color = color}
    end
    local function pickup(x, y, z, weapon)
        bricks.add{at = {side * x, side * y, z + 2}, size = {20, 20, 4}, color = "#ffc82e", material = "glow", glow = 2,
            components = {ItemSpawn = {PickupClass = weapon, PickupRespawnTime = 20}}}
    end

    assert(block({LENGTH, -WIDTH - 20, 0, LENGTH + 20, WIDTH + 20, 108}, half.color))
    assert(block({-LENGTH, WIDTH, 0, LENGTH, WIDTH + 20, 108}, STONE))
    for x = -LENGTH, LENGTH - 40, 80 do
        block({x, WIDTH, 108, x + 40, WIDTH + 20, 120}, DARK)
    end

    -- The base, with a screen to fall back behind.
    assert(block({660, -200, 4, 680, 200, 88}, half.color))
    assert(block({650, -210, 88, 690, 210, 92}, "#f0f0f0"))
    for _, y in ipairs{-340, -270, 270, 340} do
        assert(bricks.add{shape = "B_SpawnPoint", at = {side * 810, y, 6}, color = half.color, turn = 90 + side * 90})
    end

    -- The keep's stairs and parapets.
    for step = 1, 5 do
        assert(block({100 + 20 * step, -40, 4, 120 + 20 * step, 40, 52 - 8 * step}, DARK))
    end
    assert(block({-120, 100, 52, 120, 120, 80}, half.color))

    for _, cover in ipairs{{480, -420, 500, -260, 76}, {480, 260, 500, 420, 76}, {380, -70, 420, 70, 36}, {200, 240, 340, 260, 76},
        {220, -330, 240, -190, 36}, {40, 380, 60, 560, 76}, {560, 80, 600, 120, 108}, {560, -120, 600, -80, 108}} do
        assert(block({cover[1], cover[2], 4, cover[3], cover[4], cover[5]}, STONE))
        assert(block({cover[1], cover[2], cover[5], cover[3], cover[4], cover[5] + 4}, half.color))
    end
    pickup(-40, 470, 4, "HuntingShotgun")
    pickup(270, 300, 4, "Syringe")
    pickup(760, 470, 4, "SniperRifle")
    pickup(60, 0, 52, side > 0 and "RocketLauncher" or "Grenade")

    for _, thing in ipairs{{"crate", 330, -450}, {"crate", 362, -440}, {"barrel", 520, 450}, {"barrel", 545, 470}, {"cart", 120, -400},
        {"tree", 820, -480}, {"hay_bale", 440, 180}, {"street_lamp", 640, 240}, {"street_lamp", 640, -240}} do
        assert(bricks.add{prop = thing[1], at = {side * thing[2], side * thing[3], 4}, turn = math.random(0, 3) * 90})
    end
end
