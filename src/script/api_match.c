// The API of rounds, teams and scores.
#include "game/climate.h"
#include "game/match.h"
#include "script/state.h"

BINDING(get_round)
{
    lua_pushinteger(lua, script->game->round.round);
    return 1;
}

BINDING(is_on)
{
    lua_pushboolean(lua, script->game->round.phase == ROUND_PLAYING);
    return 1;
}

BINDING(time_left)
{
    const uint32_t ticks = match_ticks_left(script->game);
    lua_pushnumber(lua, ticks ? (double)ticks / TICKS_PER_SECOND : HUGE_VAL);
    return 1;
}

BINDING(win)
{
    char verdict[MODE_TEXT_BYTES] = "";
    const Member *member = test_handle(lua, 1) ? check_player(lua, 1) : NULL;
    const TeamId team = lua_isnoneornil(lua, 1) || test_handle(lua, 1) ? TEAM_NONE : check_team(lua, 1);
    if (!lua_isnoneornil(lua, 2))
        check_words(lua, 2, verdict, sizeof verdict);
    match_end_round(script->game, (Winner){team, member ? member->id : 0}, verdict);
    return 0;
}

BINDING(reset)
{
    match_reset_world(script->game);
    return 0;
}

BINDING(set_sky)
{
    char settings[512];
    Environment environment = script->game->climate.environment;
    Error error;
    check_words(lua, 1, settings, sizeof settings);
    script_require(lua, environment_apply(&environment, settings, &error), &error);
    script_require(lua, game_set_environment(script->game, NULL, &environment, &error), &error);
    return 0;
}

BINDING(list_teams)
{
    lua_newtable(lua);
    for (int team = 1; team <= script->game->mode.team_count; team++) {
        lua_pushstring(lua, script->game->mode.teams[team].name);
        lua_rawseti(lua, -2, team);
    }
    return 1;
}

BINDING(get_setting)
{
    const Mode *mode = &script->game->mode;
    const bool is_teams = !lua_isnoneornil(lua, 2);
    const void *holder = is_teams ? (const void *)&mode->teams[check_team(lua, 2)] : mode;
    Error error;
    const ModeField *field =
        mode_field_find(is_teams ? team_fields() : mode_fields(), luaL_checkstring(lua, 1), &error);
    if (!field)
        script_fail(lua, "%s", error.message);
    if (field->kind == MODE_FLAG)
        lua_pushboolean(lua, mode_field_number(holder, field));
    else if (field->kind == MODE_NUMBER)
        lua_pushinteger(lua, mode_field_number(holder, field));
    else
        lua_pushstring(lua, mode_field_text(holder, field).text);
    return 1;
}

// NULL for a player who has left.
static Scores *check_scorer(lua_State *lua, Game *game)
{
    if (!test_handle(lua, 1))
        return &game->round.team_scores[check_team(lua, 1)];
    return check_player(lua, 1) ? &check_player(lua, 1)->standing.scores : NULL;
}

static int check_column(lua_State *lua, Game *game, int index)
{
    const int column = match_column(game, luaL_optstring(lua, index, "Score"), true);
    if (column < 0)
        script_fail(lua, "the leaderboard has at most %d columns, and each needs a name", MOST_COLUMNS);
    return column;
}

BINDING(get_score)
{
    const Scores *scores = check_scorer(lua, script->game);
    const int column = match_column(script->game, luaL_optstring(lua, 2, "Score"), false);
    lua_pushinteger(lua, scores && column >= 0 ? scores->of[column] : 0);
    return 1;
}

BINDING(set_score)
{
    Scores *scores = check_scorer(lua, script->game);
    const int64_t value = (int64_t)check_number(lua, 2, -1e18, 1e18);
    if (scores)
        match_set_score(script->game, scores, check_column(lua, script->game, 3), value);
    return 0;
}

BINDING(add_score)
{
    Game *game = script->game;
    Scores *scores = check_scorer(lua, game);
    const int64_t amount = (int64_t)check_number(lua, 2, -1e18, 1e18);
    const int column = check_column(lua, game, 3);
    if (scores && test_handle(lua, 1))
        match_add_score(game, check_player(lua, 1), column, amount);
    else if (scores)
        match_set_score(game, scores, column, scores->of[column] + amount);
    return 0;
}

// clang-format off
const Binding match_bindings[] = {
    {"game.round", "", "integer", "Its number, from 1.", get_round, .cost = 0},
    {"game.is_on", "", "boolean", "Whether a round is being played.", is_on, .cost = 0},
    {"game.time_left", "", "number", "Seconds of the round, or of the pause after it.", time_left, .cost = 0},
    {"game.win", "winner?: Player|string, verdict?: string", "", "Ends the round for a player or a team, or with nil for nobody. The verdict replaces \"... won\".", win, .cost = 1000},
    {"game.reset", "", "", "In the next tick, entities go home, spawned ones go, and pickups come back.", reset, .cost = 50000},
    {"game.set_sky", "settings: string", "", "Changes the [environment](environment.md), as in `\"time=22 rain=1\"`.", set_sky, .cost = 50000},
    {"game.teams", "", "string[]", "Their names.", list_teams, .cost = 20},
    {"game.setting", "key: string, team?: string", "any", "A [setting](modes.md#settings) of the mode, or of that team.", get_setting, .cost = 200},
    {"game.score", "whose: Player|string, column?: string", "integer", "A player's or a team's figure on the leaderboard. Without a column: `Score`.", get_score, .cost = 30},
    {"game.set_score", "whose: Player|string, value: integer, column?: string", "", "Sets it. A new name adds a column.", set_score, .cost = 30},
    {"game.add_score", "whose: Player|string, amount: integer, column?: string", "", "Adds to it: a player's counts for their team too.", add_score, .cost = 30},
    {0},
};
// clang-format on
