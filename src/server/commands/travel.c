// Commands that move players.
#include "server/commands/command.h"
#include "server/throttle.h"

enum { GHOST_REACH = 1000, GHOST_STRIDE = 5 }; // units

static Vec3 feet_of(const Argument *player)
{
    return player->client->member->player.state.position;
}

static Err move(const Call *call, Member *member, Vec3 feet, Error *error)
{
    TRY(game_teleport(call->server->game, member, feet, error));
    const Vec3 at = member->player.state.position;
    if (member != call->actor)
        caller_answer(call->server, member->uuid, LINE_NEWS, "You were teleported by %s.",
                      call->actor ? call->actor->name : "the console");
    call_answer(call, "Teleported %s to %ld %ld %ld.", member->name, lroundf(at.x), lroundf(at.y),
                lroundf(at.z));
    return ERR_NONE;
}

static Err move_other(const Call *call, Vec3 feet, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_self_or_outranks(call, player, error));
    return move(call, player->client->member, feet, error);
}

static Err go_to_player(Call *call, Error *error)
{
    if (call->arguments[0].client == call->client)
        return error_set(error, ERR_MISSING, "you are there already");
    return move(call, call->actor, feet_of(&call->arguments[0]), error);
}

static Err go_to_place(Call *call, Error *error)
{
    return move(call, call->actor, vec3_of(call->arguments[0].position), error);
}

static Err send_to_player(Call *call, Error *error)
{
    return move_other(call, feet_of(&call->arguments[1]), error);
}

static Err send_to_place(Call *call, Error *error)
{
    return move_other(call, vec3_of(call->arguments[1].position), error);
}

static Err bring(Call *call, Error *error)
{
    return move_other(call, call->actor->player.state.position, error);
}

static Err respawn(Call *call, Error *error)
{
    TRY(throttle_allow_respawn(call->client, error));
    return game_ask_respawn(call->server->game, call->actor, error);
}

static Err respawn_other(Call *call, Error *error)
{
    const Argument *player = &call->arguments[0];
    TRY(call_check_self_or_outranks(call, player, error));
    game_respawn(call->server->game, player->client->member);
    call_answer(call, "Sent %s to the spawn.", player->text);
    return ERR_NONE;
}

// A body always collides, so this takes it past the obstacle in one step.
static Err ghost(Call *call, Error *error)
{
    const Player *player = &call->actor->player;
    const Vec3 ahead = direction_of(player->state.yaw, player->state.pitch);
    bool has_met_something = false;
    for (int distance = 0; distance <= GHOST_REACH; distance += GHOST_STRIDE) {
        Vec3 feet = vec3_add_scaled(player->state.position, ahead, (float)distance);
        feet.z = float_max(feet.z, 0);
        if (!player_fits(player, feet))
            has_met_something = true;
        else if (has_met_something)
            return move(call, call->actor, feet, error);
    }
    return error_set(error, ERR_MISSING,
                     has_met_something ? "there is no room behind that"
                                       : "look at the wall that you want to pass through");
}

static Err where(Call *call, Error *error)
{
    (void)error;
    const Vec3 at = call->actor->player.state.position;
    call_answer(call, "You are at %ld %ld %ld.", lroundf(at.x), lroundf(at.y), lroundf(at.z));
    return ERR_NONE;
}

#define PLAYER TAKES("PLAYER", ARGUMENT_PRESENT)
#define PLACE TAKES("X Y Z", ARGUMENT_POSITION)
#define OWN_BODY (COMMAND_LOGGED | COMMAND_IN_GAME)

// clang-format off
static const Command rows[] = {
    {"tp|teleport", PERMISSION_TELEPORT_SELF, OWN_BODY, go_to_player, "Takes you to a player.", {PLAYER}},
    {"tp|teleport", PERMISSION_TELEPORT_SELF, OWN_BODY, go_to_place, "Takes you to a place.", {PLACE}},
    {"tp|teleport", PERMISSION_TELEPORT_OTHERS, COMMAND_LOGGED, send_to_player, "Sends a player to another.",
     {PLAYER, TAKES("OTHER", ARGUMENT_PRESENT)}},
    {"tp|teleport", PERMISSION_TELEPORT_OTHERS, COMMAND_LOGGED, send_to_place, "Sends a player to a place.",
     {PLAYER, PLACE}},
    {"bring|fetch", PERMISSION_TELEPORT_OTHERS, OWN_BODY, bring, "Brings a player to you.", {PLAYER}},
    {"respawn", FOR_ANYONE, COMMAND_IN_GAME, respawn, "Takes you to the spawn.", {{0}}},
    {"respawn", PERMISSION_TELEPORT_OTHERS, COMMAND_LOGGED, respawn_other, "Sends a player to the spawn.", {PLAYER}},
    {"ghost", PERMISSION_TELEPORT_SELF, OWN_BODY, ghost, "Takes you through the bricks that you are looking at.", {{0}}},
    {"where", FOR_ANYONE, COMMAND_IN_GAME, where, "Shows your position.", {{0}}},
};
// clang-format on

const CommandGroup travel_commands = {"Travel", rows, COUNT_OF(rows)};
