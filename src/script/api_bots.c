// The API that makes and steers bots.
#include "game/bots.h"
#include "game/match.h"
#include "script/state.h"

#define TRAIT_KEYS " name goal weapon skill aggression health speed damage sight roam fights seeks respawns "

static void read_traits(lua_State *lua, int spec, BotTraits *traits)
{
    if (push_field(lua, spec, "goal")) {
        traits->has_goal = lua_toboolean(lua, -1);
        traits->goal = traits->has_goal ? check_vector(lua, -1) : traits->goal;
    }
    if (push_field(lua, spec, "weapon"))
        traits->weapon = lua_toboolean(lua, -1) ? check_weapon(lua, -1) : 0;
    traits->skill = (float)number_at(lua, spec, "skill", traits->skill, 0, 1);
    traits->aggression = (float)number_at(lua, spec, "aggression", traits->aggression, 0, 1);
    traits->toughness = (float)number_at(lua, spec, "health", 100 * traits->toughness, 1, 100000) / 100;
    traits->speed = (float)number_at(lua, spec, "speed", traits->speed, 0, 2);
    traits->power = (float)number_at(lua, spec, "damage", traits->power, 0, MOST_POWER);
    traits->sight = (float)number_at(lua, spec, "sight", traits->sight, 0, 20000);
    const float roaming = (float)number_at(lua, spec, "roam", -1, 0, 20000);
    traits->roaming = roaming >= 0 ? roaming : traits->roaming;
    traits->restlessness = roaming > 0 ? 0.6F : roaming == 0 ? 0 : traits->restlessness;
    traits->hunts_players = traits->hunts_bots = flag_at(lua, spec, "fights", traits->hunts_players);
    traits->seeks = flag_at(lua, spec, "seeks", traits->seeks);
    traits->restlessness = traits->seeks ? 1 : traits->restlessness;
    traits->can_respawn = flag_at(lua, spec, "respawns", traits->can_respawn);
}

BINDING(add)
{
    Game *game = script->game;
    BotTraits traits = bot_traits_of(value_of(NULL));
    char name[BOT_NAME_BYTES] = "Bot";
    Error error;
    Member *member;
    const Vec3 feet = check_vector(lua, 1);
    traits.can_respawn = false;
    if (!lua_isnoneornil(lua, 2)) {
        allow_keys(lua, 2, " team" TRAIT_KEYS);
        read_traits(lua, 2, &traits);
        words_at(lua, 2, "name", name, sizeof name);
    }
    const TeamId team = lua_istable(lua, 2) && push_field(lua, 2, "team") ? check_team(lua, -1) : TEAM_NONE;
    traits.hunts_bots &= game->mode.is_on;
    script_require(lua, game_add_bot(game, CONSOLE, &traits, (Pose){feet, quat_identity()}, &member, &error),
                   &error);
    snprintf(member->name, sizeof member->name, "%s", name);
    match_set_team(game, member, team);
    for (size_t i = script->bots.count; i--;)
        if (!game_find_character(game, script->bots.items[i]))
            array_remove_unordered(&script->bots, i);
    array_push(&script->bots, member->id);
    push_player(lua, member->id);
    return 1;
}

// NULL if it has gone.
static Member *check_bot(lua_State *lua)
{
    Member *member = check_player(lua, 1);
    if (member && !member->bot)
        script_fail(lua, "%s is no bot", member->name);
    return member;
}

BINDING(steer)
{
    Member *member = check_bot(lua);
    allow_keys(lua, 2, TRAIT_KEYS);
    if (!member)
        return 0;
    BotTraits traits = bot_traits(member);
    read_traits(lua, 2, &traits);
    script->game->looks_revision += words_at(lua, 2, "name", member->name, BOT_NAME_BYTES);
    bot_set_traits(script->game, member, &traits);
    return 0;
}

BINDING(fire)
{
    Member *member = check_bot(lua);
    const Vec3 point = check_vector(lua, 2);
    if (member)
        bot_fire_at(script->game, member, point);
    return 0;
}

BINDING(remove_one)
{
    Member *member = check_bot(lua);
    if (member)
        game_remove_bot(script->game, member);
    return 0;
}

// clang-format off
#define TRAIT(key, type, help) {"Bot." key, "", type "?", help, .call = NULL}
const Binding bot_bindings[] = {
    {"bots.add", "feet: Vector, bot?: Bot", "Player", "A bot that lasts as long as the script. It takes no part in winning a round.", add, .cost = 5000},
    {"Player:steer", "changes: Bot", "", "Changes a bot. One of the mode's is as its team says again when it respawns.", steer, .cost = 200},
    {"Player:fire", "at: Vector", "", "Has a bot use its weapon once, if that is ready.", fire, .cost = 2000},
    {"Player:remove", "", "", "Takes a bot out of the game.", remove_one, .cost = 500},
    TRAIT("name", "string", "Above its head."),
    TRAIT("team", "string", "Only when it is added."),
    TRAIT("goal", "Vector|false", "It finds its way there, and fights as it goes."),
    TRAIT("weapon", "string|false", "It never runs out."),
    TRAIT("skill", "number", "From 0 to 1."),
    TRAIT("aggression", "number", "From 0 to 1: how readily it attacks, and how near it comes."),
    TRAIT("health", "number", "100 is a person's."),
    TRAIT("speed", "number", "1 is a walk, and 2 a sprint."),
    TRAIT("damage", "number", "Multiplies its weapon's."),
    TRAIT("sight", "number", "In units."),
    TRAIT("roam", "number", "How far it wanders from where it spawned. 0: it stands."),
    TRAIT("fights", "boolean", "Whether it attacks foes."),
    TRAIT("seeks", "boolean", "Whether it goes looking for them."),
    TRAIT("respawns", "boolean", "One that was added does not, unless this says so."),
    {0},
};
// clang-format on
