// The API of people and bots. What is asked of one who has left does nothing.
#include "game/bots.h"
#include "game/fray.h"
#include "game/life.h"
#include "game/match.h"
#include "script/state.h"
#include "world/parts/props.h"

#include <strings.h>

void push_handle(lua_State *lua, const Handle *handle)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, "handles");
    if (lua_rawgeti(lua, -1, handle->id) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newuserdatauv(lua, sizeof *handle, 0);
        luaL_setmetatable(lua, "Player");
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, handle->id);
    }
    *(Handle *)lua_touserdata(lua, -1) = *handle;
    lua_remove(lua, -2);
}

void push_player(lua_State *lua, PlayerId id)
{
    const Member *member = game_find_character(script_of(lua)->game, id);
    if (!member) {
        lua_pushnil(lua);
        return;
    }
    Handle handle = {id, .uuid = member->uuid, .is_a_bot = member->bot};
    memcpy(handle.name, member->name, sizeof handle.name);
    push_handle(lua, &handle);
}

Handle *test_handle(lua_State *lua, int index)
{
    return luaL_testudata(lua, index, "Player");
}

Member *check_player(lua_State *lua, int index)
{
    const Handle *handle = test_handle(lua, index);
    if (!handle)
        script_fail(lua, "a player is needed here, not a %s%s", luaL_typename(lua, index),
                    index == 1 ? ". Is it player:f(), with a colon?" : "");
    return game_find_character(script_of(lua)->game, handle->id);
}

TeamId check_team(lua_State *lua, int index)
{
    TeamId team;
    Error error;
    script_require(lua,
                   mode_find_team(&script_of(lua)->game->mode, luaL_checkstring(lua, index), &team, &error),
                   &error);
    return team;
}

WeaponId check_weapon(lua_State *lua, int index)
{
    char name[64];
    check_words(lua, lua_absindex(lua, index), name, sizeof name);
    if (!weapon_nearest(name))
        script_fail(lua, "there is no weapon like \"%s\"", name);
    return weapon_nearest(name);
}

static void push_id(lua_State *lua, uint32_t id)
{
    if (id)
        lua_pushinteger(lua, id);
    else
        lua_pushnil(lua);
}

// Its body has `member`, who is here.
#define OF_A_MEMBER(name) \
    static int name##_of(lua_State *lua, Game *game, Member *member); \
    BINDING(name) \
    { \
        Member *member = check_player(lua, 1); \
        return member ? name##_of(lua, script->game, member) : 0; \
    } \
    static int name##_of(__attribute__((unused)) lua_State *lua, __attribute__((unused)) Game *game, \
                         Member *member)
#define FIELD(name, push, value) \
    OF_A_MEMBER(name) \
    { \
        push(lua, value); \
        return 1; \
    }
#define LASTING_FIELD(name, push, value) \
    BINDING(name) \
    { \
        const Handle *handle = test_handle(lua, 1); \
        push(lua, value); \
        return 1; \
    }

// clang-format off
LASTING_FIELD(get_name, lua_pushstring, handle->name)
LASTING_FIELD(get_id, lua_pushstring, uuid_text(handle->uuid).text)
LASTING_FIELD(is_bot, lua_pushboolean, handle->is_a_bot)
LASTING_FIELD(is_here, lua_pushboolean, game_find_character(script->game, handle->id) != NULL)
FIELD(is_alive, lua_pushboolean, !member_is_dead(member))
FIELD(is_playing, lua_pushboolean, member_is_playing(member))
FIELD(get_position, push_vector, member->player.state.position)
FIELD(get_eye, push_vector, player_eye(&member->player.state))
FIELD(get_aim, push_vector, direction_of(member->player.state.yaw, member->player.state.pitch))
FIELD(get_velocity, push_vector, member->player.state.velocity)
FIELD(get_health, lua_pushnumber, (FULL_HEALTH - member->life.damage) * member_toughness(member))
FIELD(get_team, lua_pushstring, member_team(game, member)->name)
FIELD(get_lives, lua_pushnumber, member->standing.lives || member->standing.is_out ? member->standing.lives : HUGE_VAL)
FIELD(get_weapon, lua_pushstring, arms_held(&member->arms) ? weapon_at(arms_held(&member->arms))->key : NULL)
FIELD(get_tool, lua_pushstring, held_tool_key(member->looks.tool))
FIELD(get_seat, push_id, member->player.state.seat)
// clang-format on

static int list_those(lua_State *lua, const Game *game, bool with_bots)
{
    const int team = lua_isnoneornil(lua, 1) ? -1 : check_team(lua, 1);
    sandbox_charge(lua, 20 * (double)game->characters.count);
    lua_newtable(lua);
    for (size_t i = 0, count = 0; i < game->characters.count; i++) {
        const Member *member = game->characters.items[i];
        if ((member->bot && !with_bots) ||
            (team >= 0 ? member->standing.team != team : with_bots && !member_is_playing(member)))
            continue;
        push_player(lua, member->id);
        lua_rawseti(lua, -2, (lua_Integer)++count);
    }
    return 1;
}

BINDING(list_all)
{
    return list_those(lua, script->game, true);
}

BINDING(list_people)
{
    return list_those(lua, script->game, false);
}

BINDING(find)
{
    const char *name = luaL_checkstring(lua, 1);
    const Game *game = script->game;
    size_t at = 0;
    while (at < game->characters.count && strcasecmp(game->characters.items[at]->name, name) != 0)
        at++;
    sandbox_charge(lua, 4 * (double)at);
    push_player(lua, at < game->characters.count ? game->characters.items[at]->id : 0);
    return 1;
}

BINDING(me)
{
    const Member *author = game_find_member(script->game, script->author);
    push_player(lua, author ? author->id : 0);
    return 1;
}

OF_A_MEMBER(teleport)
{
    const Vec3 feet = check_vector(lua, 2);
    const float yaw = lua_isnoneornil(lua, 3)
                          ? member->player.state.yaw
                          : radians((float)remainder(check_number(lua, 3, -1e6, 1e6), 360));
    member->input.latest.yaw = member->player.state.yaw = yaw;
    lua_pushboolean(lua, game_teleport(game, member, feet, NULL) == ERR_NONE);
    return 1;
}

OF_A_MEMBER(launch)
{
    PlayerState *state = &member->player.state;
    state->velocity =
        state->seat ? state->velocity : vec3_no_longer_than(check_vector(lua, 2), PLAYER_FALL_SPEED);
    state->stance &= (uint8_t) ~(state->velocity.z > 0 ? STANCE_ON_GROUND : 0);
    return 0;
}

OF_A_MEMBER(hurt)
{
    const float amount = (float)check_number(lua, 2, 0, 1e9);
    const Member *attacker = lua_isnoneornil(lua, 3) ? NULL : check_player(lua, 3);
    game_hurt_by(game, member, attacker ? HARM_WEAPON : HARM_WIRES,
                 (Happening){.by = attacker ? attacker->id : 0,
                             .at = member->player.state.position,
                             .amount = amount});
    return 0;
}

OF_A_MEMBER(heal)
{
    game_hurt(game, member, lua_isnoneornil(lua, 2) ? -1e9F : -(float)check_number(lua, 2, 0, 1e9),
              HARM_NONE);
    return 0;
}

OF_A_MEMBER(defeat)
{
    game_defeat(game, member);
    return 0;
}

OF_A_MEMBER(respawn)
{
    member->standing.is_out = false;
    game->standings_revision++;
    game_respawn(game, member);
    return 0;
}

static void arm_bot(Game *game, Member *member, WeaponId weapon)
{
    BotTraits traits = bot_traits(member);
    traits.weapon = weapon;
    bot_set_traits(game, member, &traits);
}

OF_A_MEMBER(give)
{
    const Armament armament = armament_of(check_weapon(lua, 2));
    const Ammo ammo = weapon_at(armament.weapon)->ammo;
    const int64_t rounds = lua_isnoneornil(lua, 3) ? 0 : (int64_t)check_number(lua, 3, 0, 1e6);
    if (member->bot) {
        arm_bot(game, member, armament.weapon);
        return 0;
    }
    game_give(game, member, &armament);
    if (ammo && arms_take_ammo(&member->arms, ammo, rounds))
        game_note_arms(game, member);
    return 0;
}

OF_A_MEMBER(disarm)
{
    if (member->bot)
        arm_bot(game, member, 0);
    member->arms = (Arms){.taken = member->arms.taken, .is_drawn = member->arms.is_drawn};
    game_note_arms(game, member);
    return 0;
}

OF_A_MEMBER(set_team)
{
    match_set_team(game, member, check_team(lua, 2));
    member->is_pinned = lua_toboolean(lua, 3);
    return 0;
}

OF_A_MEMBER(set_lives)
{
    match_set_lives(game, member, (int)check_number(lua, 2, 0, UINT16_MAX));
    return 0;
}

OF_A_MEMBER(disguise)
{
    const char *name = luaL_optstring(lua, 2, NULL);
    if (name && stock_prop_find(name) < 0)
        script_fail(lua, "there is no prop \"%.40s\"", name);
    member->standing.disguise = (uint8_t)(name ? stock_prop_find(name) + 1 : 0);
    game->standings_revision++;
    return 0;
}

OF_A_MEMBER(may)
{
    Permission permission;
    if (!permission_find(luaL_checkstring(lua, 2), &permission))
        script_fail(lua, "there is no permission \"%.40s\"", lua_tostring(lua, 2));
    lua_pushboolean(lua, !member->bot && member_may(game, member, permission));
    return 1;
}

// clang-format off
const Binding player_bindings[] = {
    {"players.all", "team?: string", "Player[]", "That team's members, or else all who play: people who are not builders, and the mode's bots.", list_all, .cost = 0},
    {"players.people", "team?: string", "Player[]", "The people alone, builders too.", list_people, .cost = 0},
    {"players.find", "name: string", "Player?", "By their whole name, in any letter case.", find, .cost = 20},
    {"players.me", "", "Player?", "Whoever typed this line, or loaded this script.", me, .cost = 20},
    {"Player.name", "", "string", "This and the next three last after they have left. The others are then nil.", get_name, .cost = 0},
    {"Player.id", "", "string", "A person's is the same whenever they come, so it suits `store`.", get_id, .cost = 0},
    {"Player.is_bot", "", "boolean", "Whether the game plays them.", is_bot, .cost = 0},
    {"Player.is_here", "", "boolean", "False once they have left.", is_here, .cost = 0},
    {"Player.is_alive", "", "boolean", "False from a defeat until they respawn.", is_alive, .cost = 0},
    {"Player.is_playing", "", "boolean", "Whether `players.all()` has them.", is_playing, .cost = 0},
    {"Player.position", "", "Vector", "Of their feet.", get_position, .cost = 0},
    {"Player.eye", "", "Vector", "Where they look from.", get_eye, .cost = 0},
    {"Player.aim", "", "Vector", "The way that they look.", get_aim, .cost = 0},
    {"Player.velocity", "", "Vector", "In units a second.", get_velocity, .cost = 0},
    {"Player.health", "", "number", "100 when unhurt, unless their team has more or less.", get_health, .cost = 0},
    {"Player.team", "", "string", "Its name.", get_team, .cost = 0},
    {"Player.lives", "", "number", "With this one. `math.huge`: endless.", get_lives, .cost = 0},
    {"Player.weapon", "", "string?", "The key of the one in hand.", get_weapon, .cost = 0},
    {"Player.tool", "", "string?", "The one in hand: `placer`, `painter`, `hammer`, `resizer`, `selector`, `applicator`, `connector`, `manipulator` or `drafter`.", get_tool, .cost = 0},
    {"Player.seat", "", "integer?", "The brick that they sit on.", get_seat, .cost = 0},
    {"Player:teleport", "feet: Vector, turn?: number", "boolean", "Puts them there, or in the nearest room, facing so many degrees from +X.", teleport, .cost = 3000},
    {"Player:launch", "velocity: Vector", "", "Throws them.", launch, .cost = 10},
    {"Player:hurt", "damage: number, attacker?: Player", "", "Not in the second after they spawn.", hurt, .cost = 100},
    {"Player:heal", "health?: number", "", "Without a number, fully.", heal, .cost = 10},
    {"Player:defeat", "", "", "At once.", defeat, .cost = 100},
    {"Player:respawn", "", "", "Even if they were out of the round.", respawn, .cost = 5000},
    {"Player:give", "weapon: string, rounds?: integer", "", "A weapon with a box of its ammunition, and so many rounds more. A bot holds only one.", give, .cost = 300},
    {"Player:disarm", "", "", "Takes their weapons.", disarm, .cost = 50},
    {"Player:set_team", "team: string, pinned?: boolean", "", "They respawn in it. One who is pinned cannot leave it.", set_team, .cost = 5000},
    {"Player:set_lives", "lives: integer", "", "0 puts them out of the round.", set_lives, .cost = 100},
    {"Player:disguise", "prop?: string", "", "They look like that prop until the round ends, or with nil like themselves. Bots are fooled while they are unhurt.", disguise, .cost = 100},
    {"Player:may", "permission: string", "boolean", "By its [key](permissions.md).", may, .cost = 100},
    {0},
};
// clang-format on
