// Tells a script what has happened in the last tick.
#include "script/state.h"

#include <ctype.h>

// clang-format off
const EventRow event_rows[] = {
    {"tick", "", "Sixty times a second."},
    {"join", "player: Player", "A person has joined."},
    {"leave", "player: Player", "A person has left."},
    {"team", "player: Player, team: string", "Somebody has changed teams."},
    {"spawn", "player: Player", "A person or a bot has spawned."},
    {"shot", "player: Player, weapon: string, from: Vector, way: Vector", "They have fired, or swung."},
    {"hurt", "victim: Player, attacker: Player?, damage: number, weapon: string?", "They have been hurt."},
    {"defeat", "victim: Player, attacker: Player?, weapon: string?", "They have been defeated."},
    {"strike", "brick: integer, attacker: Player?, damage: number, weapon: string?", "A weapon has hit a brick that moves or has components."},
    {"interact", "player: Player, brick: integer, tag: string", "They have used a button, a switch, a seat or an Interact component, whose tag it gives."},
    {"edit", "player: Player, kind: string, count: integer, brick: integer?", "They have built: `place`, `paste`, `remove`, `move`, `resize`, `paint`, `fit`, `undo` or `redo`, of so many bricks and entities, of which that is one."},
    {"goal", "player: Player, brick: integer", "They have touched a goal pad."},
    {"chat", "player: Player, text: string", "They have said something to all."},
    {"press", "player: Player, id: string, choice: integer", "They have pressed a button on their screen, or chosen in a dialog: 0 if they closed it."},
    {"round", "number: integer", "A round has begun."},
    {"round_end", "number: integer, winner: Player|string|nil", "It has ended: the winner is a player, a team's name, or nobody."},
    {0},
};
// clang-format on

// If the script listens, this leaves the dispatcher and its handlers on the stack, for finish().
static bool begin(lua_State *lua, const char *lead, const char *name, size_t length)
{
    char key[128];
    snprintf(key, sizeof key, "%s%.*s", lead, (int)(length < 100 ? length : 100), name);
    for (char *letter = key; *lead == '/' && *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    lua_settop(lua, 2);
    lua_pushvalue(lua, 1);
    return push_field(lua, 2, key);
}

static bool begin_event(lua_State *lua, const char *name)
{
    return begin(lua, name, "", 0);
}

static void finish(lua_State *lua)
{
    lua_call(lua, lua_gettop(lua) - 3, 0);
}

static void push_weapon(lua_State *lua, WeaponId weapon)
{
    lua_pushstring(lua, weapon ? weapon_at(weapon)->key : NULL);
}

static void tell_happening(lua_State *lua, const Game *game, const Happening *what)
{
    static const char *const names[] = {[HAPPENED_HURT] = "hurt",
                                        [HAPPENED_DEFEAT] = "defeat",
                                        [HAPPENED_SHOT] = "shot",
                                        [HAPPENED_SPAWN] = "spawn",
                                        [HAPPENED_STRIKE] = "strike"};
    const PlayerId subject = what->kind == HAPPENED_SHOT ? what->by : what->number;
    if (!names[what->kind] || (what->kind != HAPPENED_STRIKE && !game_find_character(game, subject)) ||
        !begin_event(lua, names[what->kind]))
        return;
    if (what->kind == HAPPENED_STRIKE)
        lua_pushinteger(lua, what->number);
    else
        push_player(lua, subject);
    if (what->kind != HAPPENED_SHOT)
        push_player(lua, what->by);
    if (what->kind == HAPPENED_HURT || what->kind == HAPPENED_STRIKE)
        lua_pushnumber(lua, what->amount);
    push_weapon(lua, what->weapon);
    if (what->kind == HAPPENED_SHOT) {
        push_vector(lua, what->at);
        push_vector(lua, what->way);
    }
    finish(lua);
}

static void tell_of_round(lua_State *lua, const Game *game, const News *news)
{
    if (!begin_event(lua, news->kind == NEWS_ROUND ? "round" : "round_end"))
        return;
    lua_pushinteger(lua, news->number);
    if (game->round.winner.team)
        lua_pushstring(lua, game->mode.teams[game->round.winner.team].name);
    else
        push_player(lua, game->round.winner.player);
    finish(lua);
}

static void tell_of_gate(lua_State *lua, const News *news)
{
    if (!begin(lua, "gate ", news->text, strlen(news->text)))
        return;
    lua_pushinteger(lua, news->gate.brick);
    for (int i = 0; i < SCRIPT_GATE_VALUES; i++)
        push_signal(lua, &news->values[i]);
    finish(lua);
}

static void tell_of_command(lua_State *lua, const News *news)
{
    const size_t length = strcspn(news->text, " ");
    if (!begin(lua, "/", news->text, length))
        return;
    push_player(lua, news->who);
    lua_pushstring(lua, news->text + length + strspn(news->text + length, " "));
    finish(lua);
}

// A dialog of ask()'s has an id that starts with a question mark, and a handler of its own.
static void tell_of_press(lua_State *lua, const News *news)
{
    char *id;
    if (strtoul(news->text, &id, 10) != script_of(lua)->number || *id++ != ':' ||
        !begin_event(lua, *id == '?' ? id : "press"))
        return;
    push_player(lua, news->who);
    lua_pushstring(lua, id);
    lua_pushinteger(lua, news->number);
    finish(lua);
}

static void tell_of_edit(lua_State *lua, const News *news)
{
    if (!begin_event(lua, "edit"))
        return;
    push_player(lua, news->who);
    lua_pushstring(lua, news->text);
    lua_pushinteger(lua, news->count);
    if (news->number)
        lua_pushinteger(lua, news->number);
    finish(lua);
}

static void tell_of_player(lua_State *lua, const Game *game, const News *news)
{
    static const char *const names[] = {
        [NEWS_JOIN] = "join",         [NEWS_LEAVE] = "leave", [NEWS_TEAM] = "team",
        [NEWS_INTERACT] = "interact", [NEWS_GOAL] = "goal",   [NEWS_CHAT] = "chat"};
    Handle leaver = {news->who, .uuid = news->id};
    snprintf(leaver.name, sizeof leaver.name, "%s", news->text);
    if (!begin_event(lua, names[news->kind]))
        return;
    if (news->kind == NEWS_LEAVE)
        push_handle(lua, &leaver);
    else
        push_player(lua, news->who);
    if (news->kind == NEWS_INTERACT || news->kind == NEWS_GOAL)
        lua_pushinteger(lua, news->number);
    lua_pushstring(lua, news->kind == NEWS_TEAM ? game->mode.teams[news->number].name : news->text);
    finish(lua);
}

static void tell_news(lua_State *lua, const Game *game, const News *news)
{
    if (news->kind != NEWS_LEAVE && news->who && !game_find_character(game, news->who))
        return;
    if (news->kind == NEWS_ROUND || news->kind == NEWS_ROUND_END)
        tell_of_round(lua, game, news);
    else if (news->kind == NEWS_GATE)
        tell_of_gate(lua, news);
    else if (news->kind == NEWS_COMMAND)
        tell_of_command(lua, news);
    else if (news->kind == NEWS_EDIT)
        tell_of_edit(lua, news);
    else if (news->kind == NEWS_PRESS)
        tell_of_press(lua, news);
    else
        tell_of_player(lua, game, news);
}

int events_dispatch(lua_State *lua)
{
    const Game *game = script_of(lua)->game;
    lua_settop(lua, 0);
    push_from_prelude(lua, "dispatch");
    push_from_prelude(lua, "handlers");
    for (size_t i = 0; i < game->happenings.count; i++)
        tell_happening(lua, game, &game->happenings.items[i]);
    for (size_t i = 0; i < game->news.count; i++)
        tell_news(lua, game, &game->news.items[i]);
    push_from_prelude(lua, "wake");
    lua_call(lua, 0, 0);
    if (begin_event(lua, "tick"))
        finish(lua);
    return 0;
}
