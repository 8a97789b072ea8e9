// Commands for what moves.
#include "game/machinery.h"
#include "server/commands/command.h"
#include "server/state.h"
#include "world/water.h"

static Err set_water(Call *call, Error *error)
{
    Game *game = call->server->game;
    const int64_t level = call->arguments[0].number;
    TRY(game_set_water(game, call->actor, level > INT32_MAX ? INT32_MAX : (int32_t)level, error));
    if (level)
        call_answer(call, "The water stands %d units above the ground.", (int)level);
    else
        call_answer(call, "There is no water.");
    return ERR_NONE;
}

// clang-format off
static const Command rows[] = {
    {"water", PERMISSION_WATER, COMMAND_LOGGED, set_water, "Floods the world to that height in units; 0 drains it.",
     {TAKES("LEVEL", ARGUMENT_NUMBER)}},
};
// clang-format on
const CommandGroup machine_commands = {"Machines", rows, COUNT_OF(rows)};
