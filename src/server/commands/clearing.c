// Commands that remove work, or take it back.
#include "game/moderation.h"
#include "server/chat.h"
#include "server/commands/command.h"
#include "server/people.h"

enum { DEFAULT_FAR_STUDS = 10000 };

typedef Err Clear(Game *game, const Member *actor, const Clearing *clearing, Outcome *outcome, Error *error);

static Err check_target(const Call *call, const Argument *owner, Error *error)
{
    return uuid_is_nobody(owner->id) ? ERR_NONE : call_check_self_or_outranks(call, owner, error);
}

// `owner` is NULL for everyone's. Others hear of it unless it is quiet, or only the caller's own.
static Err clear(const Call *call, Clear *how, const Argument *owner, Clearing clearing, bool is_quiet,
                 Error *error)
{
    Game *game = call->server->game;
    if (owner) {
        TRY(check_target(call, owner, error));
        clearing.owner = &owner->id;
    }
    Outcome outcome = {0};
    TRY(how(game, call->actor, &clearing, &outcome, error));
    call_answer(call, "%s", outcome.text);
    if (outcome.removed && !is_quiet && !(owner && uuid_equal(owner->id, call->caller)))
        chat_announce(call->server, "%s cleared %s of %s.", people_name(call->server, call->caller).name,
                      how == game_clear_bricks ? "bricks" : "entities", owner ? owner->text : "everyone");
    return ERR_NONE;
}

static Err clear_own(const Call *call, Clear *how, Clearing clearing, Error *error)
{
    return clear(call, how, &(Argument){.text = call->actor->name, .id = call->caller}, clearing, true,
                 error);
}

static Err own_bricks(Call *call, Error *error)
{
    return clear_own(call, game_clear_bricks, (Clearing){0}, error);
}

static Err their_bricks(Call *call, Error *error)
{
    return clear(call, game_clear_bricks, &call->arguments[0], (Clearing){0}, call->arguments[1].number,
                 error);
}

static Err all_bricks(Call *call, Error *error)
{
    return clear(call, game_clear_bricks, NULL, (Clearing){0}, call->arguments[0].number, error);
}

static Err region_bricks(Call *call, Error *error)
{
    const Int3 half = call->arguments[1].position;
    if (half.x <= 0 || half.y <= 0 || half.z <= 0)
        return error_set(error, ERR_INVALID, "a region is a centre and three half sizes, each above zero");
    const Box region = box_around(call->arguments[0].position, half);
    const Argument *owner = call->arguments[2].text ? &call->arguments[2] : NULL;
    return clear(call, game_clear_bricks, owner, (Clearing){.region = &region}, true, error);
}

static Err own_entities(Call *call, Error *error)
{
    return clear_own(call, game_clear_entities, (Clearing){0}, error);
}

static Err their_entities(Call *call, Error *error)
{
    return clear(call, game_clear_entities, &call->arguments[0], (Clearing){0}, false, error);
}

static Err all_entities(Call *call, Error *error)
{
    return clear(call, game_clear_entities, NULL, (Clearing){0}, false, error);
}

static Err own_loose(Call *call, Error *error)
{
    return clear_own(call, game_clear_entities, (Clearing){.only_loose = true}, error);
}

static Err their_loose(Call *call, Error *error)
{
    return clear(call, game_clear_entities, &call->arguments[0], (Clearing){.only_loose = true}, false,
                 error);
}

static Err all_loose(Call *call, Error *error)
{
    return clear(call, game_clear_entities, NULL, (Clearing){.only_loose = true}, false, error);
}

static Clearing beyond(const Argument *studs)
{
    return (Clearing){.farther_than =
                          (float)(studs->text ? studs->number : DEFAULT_FAR_STUDS) * UNITS_PER_STUD};
}

static Err own_far(Call *call, Error *error)
{
    return clear_own(call, game_clear_entities, beyond(&call->arguments[0]), error);
}

static Err their_far(Call *call, Error *error)
{
    return clear(call, game_clear_entities, &call->arguments[0], beyond(&call->arguments[1]), false, error);
}

static Err all_far(Call *call, Error *error)
{
    return clear(call, game_clear_entities, NULL, beyond(&call->arguments[0]), false, error);
}

static Err roll_back(Call *call, Error *error)
{
    Game *game = call->server->game;
    const Argument *player = &call->arguments[0];
    TRY(check_target(call, player, error));
    const int64_t seconds = call->arguments[1].number;
    Outcome outcome = {0};
    TRY(game_rollback(game, call->actor, player->id,
                      seconds == DURATION_FOR_EVER ? INT64_MIN : game->now - seconds, &outcome, error));
    call_answer(call, "%s", outcome.text);
    if (outcome.removed || outcome.restored || outcome.changed)
        chat_announce(call->server, "%s rolled back the work of %s.",
                      people_name(call->server, call->caller).name, player->text);
    return ERR_NONE;
}

#define OWNER TAKES("PLAYER", ARGUMENT_OWNER)
#define QUIET MAY_TAKE("QUIET", ARGUMENT_FLAG)
#define STUDS MAY_TAKE("STUDS", ARGUMENT_NUMBER)
#define SWEEPS (COMMAND_LOGGED | COMMAND_EDITS | COMMAND_COSTLY)
#define OWN PERMISSION_CLEAR_OWN, SWEEPS | COMMAND_IN_GAME
#define THEIRS PERMISSION_CLEAR_OTHERS, SWEEPS
#define ALL PERMISSION_CLEAR_ALL, SWEEPS

// clang-format off
static const Command rows[] = {
    {"rollback", PERMISSION_ROLLBACK, SWEEPS, roll_back,
     "Takes back all that a player did in the last so many minutes, and keeps everyone else's work.",
     {TAKES("PLAYER", ARGUMENT_PLAYER), TAKES("MINUTES", ARGUMENT_DURATION)}},
    {"ClearBricks", OWN, own_bricks, "Removes your bricks.", {{0}}},
    {"ClearBricks|Bricks.Clear", THEIRS, their_bricks, "Removes a player's bricks, or the public ones.", {OWNER, QUIET}},
    {"ClearAllBricks|Bricks.ClearAll|ClearAll", ALL, all_bricks, "Removes every brick.", {QUIET}},
    {"ClearRegion|Bricks.ClearRegion", ALL, region_bricks,
     "Removes the bricks, or one player's, that lie wholly in a box with this centre and these half sizes.",
     {TAKES("CX CY CZ", ARGUMENT_POSITION), TAKES("EX EY EZ", ARGUMENT_POSITION), MAY_TAKE("PLAYER", ARGUMENT_OWNER)}},
    {"ClearEntities", OWN, own_entities, "Removes your entities.", {{0}}},
    {"ClearEntities", THEIRS, their_entities, "Removes a player's entities.", {OWNER}},
    {"ClearAllEntities", ALL, all_entities, "Removes every entity.", {{0}}},
    {"ClearLooseEntities", OWN, own_loose, "Removes your entities that are attached to nothing.", {{0}}},
    {"ClearLooseEntities", THEIRS, their_loose, "Removes a player's entities that are attached to nothing.", {OWNER}},
    {"ClearAllLooseEntities", ALL, all_loose, "Removes every entity that is attached to nothing.", {{0}}},
    {"ClearFarEntities", OWN, own_far, "Removes your entities that are farther from the origin than this, or 10000.", {STUDS}},
    {"ClearFarEntities", THEIRS, their_far, "Removes a player's entities that are that far away.", {OWNER, STUDS}},
    {"ClearAllFarEntities", ALL, all_far, "Removes every entity that is farther from the origin than this, or 10000.", {STUDS}},
};
// clang-format on

const CommandGroup clearing_commands = {"Clearing", rows, COUNT_OF(rows)};
