-- The mode's settings play the game. This adds streaks, and says who leads.

---@type table<Player, integer>
local streaks = {}
local leader

---@param player Player
---@param count integer
local function set_streak(player, count)
    streaks[player] = count > 0 and count or nil
    player:show("streak", count > 1 and {text = "Streak of " .. count, icon = "star", color = "#ffc82e"} or nil)
    if count > 1 and not player.is_bot and count > store.get(player.id, 0) then
        store.set(player.id, count)
        player:tell("That is your longest streak here.")
    end
end

local function tell_of_lead()
    local best, most = nil, 0
    for _, team in ipairs(game.teams()) do
        if game.score(team) > most then
            best, most = team, game.score(team)
        elseif game.score(team) == most then
            best = nil
        end
    end
    if best and best ~= leader then
        leader = best
        say(best .. " takes the lead.")
    end
end

on("defeat", function(victim, attacker)
    set_streak(victim, 0)
    if attacker and attacker.team ~= victim.team then
        set_streak(attacker, (streaks[attacker] or 0) + 1)
        if streaks[attacker] % 3 == 0 then
            attacker:heal()
            say(attacker.name .. " has a streak of " .. streaks[attacker] .. ", and is healed.")
        end
    end
    tell_of_lead()
end)

on("round", function()
    leader = nil
    for player in pairs(streaks) do
        set_streak(player, 0)
    end
end)

on("leave", function(player)
    streaks[player] = nil
end)
