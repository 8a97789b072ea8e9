-- Each player has a plot with a conveyor. Droppers put goods on it, other machines raise their worth, and its end pays.

local PLOTS, PLOT = 8, vec(520, 300, 0)
local BELT_Y, BELT_TOP, BELT_END, BELT_SPEED = 220, 16, 440, 70
local COLORS = {"#d83a30", "#2c62d8", "#38a848", "#9848c8", "#f07820", "#28c0c8", "#f078b0", "#707888"}
local UPGRADES = {
    {name = "Clay dropper", price = 0, x = 80, worth = 2, color = "#c07850"},
    {name = "Iron dropper", price = 12, x = 130, worth = 4, color = "#9aa4b0"},
    {name = "Polisher", price = 45, x = 270, times = 2, color = "#48b8e8"},
    {name = "Gem dropper", price = 120, x = 180, worth = 10, color = "#40e0a0"},
    {name = "Kiln", price = 300, x = 350, times = 3, color = "#f06020"},
    {name = "Golden tower", price = 1500, x = 440, color = "#f0c020"},
}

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

---@class Plot
---@field origin Vector
---@field color string
---@field owner Player?
---@field cash integer
---@field level integer How many upgrades it has
---@field built integer[] Its machines' bricks
---@field goods table<integer, {worth: integer, stage: integer}> By entity
---@field pad integer?
---@field ready_at number? When its bot sets out to buy

local plots = {} ---@type Plot[]
local site, running

---@param plot Plot
local function block(plot, from, to, color, material)
    local id = bricks.add{from = plot.origin + vec(table.unpack(from)), to = plot.origin + vec(table.unpack(to)),
        color = color, material = material, glow = MARK}
    plot.built[#plot.built + 1] = id or nil
    return id
end

---@param plot Plot
local function pad_place(plot)
    return plot.origin + vec(UPGRADES[plot.level + 1].x, 120, 8)
end

---@param plot Plot
local function build(plot, upgrade)
    local x = upgrade.x
    if upgrade.worth then
        block(plot, {x - 10, BELT_Y + 30, 4}, {x + 10, BELT_Y + 50, 100}, "#4c525c")
        block(plot, {x - 20, BELT_Y - 20, 68}, {x + 20, BELT_Y + 30, 100}, upgrade.color, "metallic")
        block(plot, {x - 10, BELT_Y - 10, 56}, {x + 10, BELT_Y + 10, 68}, "#30343c")
    elseif upgrade.times then
        block(plot, {x - 20, BELT_Y - 50, 4}, {x + 20, BELT_Y - 30, 48}, "#4c525c")
        block(plot, {x - 20, BELT_Y + 30, 4}, {x + 20, BELT_Y + 50, 48}, "#4c525c")
        block(plot, {x - 20, BELT_Y - 50, 48}, {x + 20, BELT_Y + 50, 60}, upgrade.color, "glow")
    else
        for storey = 0, 4 do
            local half = 50 - storey * 10
            block(plot, {x - half, 60 - half, 8 + storey * 48}, {x + half, 60 + half, 56 + storey * 48}, upgrade.color, "metallic")
        end
    end
end

---@param plot Plot
local function show_state(plot)
    local owner, wanted = plot.owner, UPGRADES[plot.level + 1]
    game.set_score(owner, plot.level)
    game.set_score(owner, plot.cash, "Cash")
    owner:show("cash", {text = tostring(plot.cash), icon = "coin", size = 24, color = "#ffc82e"})
    owner:show("next", wanted and {text = wanted.name .. ": " .. wanted.price, bar = (plot.cash + 1) / (wanted.price + 1), color = "#5cd684"})
    owner:show("pad", wanted and {text = wanted.name .. ": " .. (wanted.price > 0 and wanted.price or "free"),
        at = pad_place(plot) + vec(0, 0, 16), color = plot.cash >= wanted.price and "#5cd684" or "#ff6860"})
    if not owner.is_bot then
        store.set(owner.id, wanted and {cash = plot.cash, level = plot.level} or nil)
    end
end

---@param plot Plot
local function move_pad(plot)
    bricks.remove(plot.pad or {})
    plot.pad = UPGRADES[plot.level + 1] and
        bricks.add{at = pad_place(plot) - vec(0, 0, 2), size = {40, 40, 4}, color = "#40d070", material = "glow", glow = MARK} or nil
end

---@param number integer
---@param owner Player
local function open_plot(number, owner)
    local saved = store.get(owner.id, {cash = 0, level = 0})
    local plot = {origin = site + vec(0, (number - 1) * (PLOT.y + 20)), color = COLORS[number], owner = owner,
        cash = saved.cash, level = saved.level, built = {}, goods = {}}
    plots[number] = plot
    block(plot, {0, 0, 0}, {PLOT.x, PLOT.y, 4}, "#c4c8d0")
    block(plot, {PLOT.x - 10, 0, 4}, {PLOT.x, PLOT.y, 64}, plot.color)
    block(plot, {50, BELT_Y - 20, 4}, {BELT_END, BELT_Y + 20, BELT_TOP}, "#24282e")
    block(plot, {50, BELT_Y - 30, 4}, {BELT_END, BELT_Y - 20, BELT_TOP + 4}, plot.color)
    block(plot, {50, BELT_Y + 20, 4}, {BELT_END, BELT_Y + 30, BELT_TOP + 4}, plot.color)
    block(plot, {BELT_END, BELT_Y - 30, 4}, {BELT_END + 50, BELT_Y + 30, 52}, "#f0c020", "metallic")
    local sign = block(plot, {PLOT.x - 10, 30, 64}, {PLOT.x, PLOT.y - 30, 104}, plot.color)
    if sign then
        components.set(sign, "TextDisplay", {Text = owner.name:gsub("<", "("), Face = 1, LineHeight = 24})
    end
    for level = 1, plot.level do
        build(plot, UPGRADES[level])
    end
    move_pad(plot)
    owner:teleport(plot.origin + vec(20, 60, 4), 35)
    show_state(plot)
end

---@param number integer
local function close_plot(number)
    local plot = plots[number]
    plots[number] = nil
    plot.built[#plot.built + 1] = plot.pad
    bricks.remove(plot.built)
    for id in pairs(plot.goods) do
        entities.remove(id)
    end
    for _, id in ipairs{"cash", "next", "pad"} do
        plot.owner:show(id, nil)
    end
end

local function deal_plots()
    local has_one = {}
    for number, plot in pairs(plots) do
        has_one[plot.owner] = true
        if not plot.owner.is_playing then
            close_plot(number)
        end
    end
    for _, player in ipairs(players.all()) do
        for number = 1, has_one[player] and 0 or PLOTS do
            if not plots[number] then
                open_plot(number, player)
                break
            end
        end
    end
end

---@param plot Plot
---@param step integer Tenths of a second
local function drop_goods(plot, step)
    for level = 1, plot.level do
        local dropper = UPGRADES[level]
        if dropper.worth and (step + level * 7) % 20 == 0 then
            local id = entities.add({at = plot.origin + vec(dropper.x, BELT_Y, 46), size = {10, 10, 12}, color = dropper.color}, {seconds = 15})
            plot.goods[id] = {worth = dropper.worth, stage = 0}
        end
    end
end

---@param plot Plot
local function carry_goods(plot)
    for id, good in pairs(plot.goods) do
        local body = entities.get(id)
        local at = body and body.at - plot.origin
        if not at then
            plot.goods[id] = nil
        elseif at.x > BELT_END - 14 and math.abs(at.y - BELT_Y) < 30 then
            plot.goods[id], plot.cash = nil, plot.cash + good.worth
            entities.remove(id)
            show_state(plot)
        elseif at.z < BELT_TOP + 10 and math.abs(at.y - BELT_Y) < 20 then
            entities.throw(id, {BELT_SPEED, BELT_Y - at.y, body.velocity.z})
            for level = good.stage + 1, plot.level do
                if UPGRADES[level].times and at.x > UPGRADES[level].x then
                    good.worth, good.stage = good.worth * UPGRADES[level].times, level
                end
            end
        end
    end
end

---@param plot Plot
local function shop(plot)
    local owner, wanted = plot.owner, UPGRADES[plot.level + 1]
    if not wanted or not owner.is_here or plot.cash < wanted.price then
        return
    elseif owner.position:distance(pad_place(plot)) < 26 then
        plot.cash, plot.level, plot.ready_at = plot.cash - wanted.price, plot.level + 1, nil
        move_pad(plot)
        build(plot, wanted)
        show_state(plot)
        if plot.level == #UPGRADES then
            game.win(owner, owner.name .. " has built the golden tower")
        end
    elseif owner.is_bot then
        -- It dithers, so that a person who keeps at it is ahead.
        plot.ready_at = plot.ready_at or now() + math.random(8, 20)
        owner:steer{goal = now() > plot.ready_at and pad_place(plot) or plot.origin + vec(30, 60, 4)}
    end
end

on("round", function()
    cancel(running or {})
    running = task(function()
        plots = {}
        site = clear_site(vec(PLOT.x, PLOTS * (PLOT.y + 20), 300))
        for step = 0, math.maxinteger do
            deal_plots()
            for _, plot in pairs(plots) do
                if game.is_on() then
                    drop_goods(plot, step)
                    shop(plot)
                end
            end
            wait(0.1)
        end
    end)
end)

every(1 / 30, function()
    for _, plot in pairs(game.is_on() and plots or {}) do
        carry_goods(plot)
    end
end)

-- Progress lasts through leaving and through restarts, until somebody wins.
on("round_end", function()
    for _, key in ipairs(store.keys()) do
        store.set(key, nil)
    end
end)

on("spawn", function(player)
    for _, plot in pairs(plots) do
        if plot.owner == player then
            player:teleport(plot.origin + vec(20, 60, 4), 35)
        end
    end
end)
