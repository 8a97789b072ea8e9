// `brickyard new`: an empty world, or a built-in game on its map.
#include "apps/brickyard/commands.h"
#include "apps/common/console.h"
#include "formats/save.h"
#include "platform/file.h"
#include "script/games.h"

static int run_new(const Call *call)
{
    const char *path = call->operands[0], *key = call_option(call, "game");
    int64_t seed = 0;
    Format format;
    Error error;
    if (!call_integer(call, "seed", 0, INT64_MAX / 2, &seed))
        return STATUS_WRONG_CALL;
    if (!format_of_path(path, &format) || (format != FORMAT_BRDB && format != FORMAT_BRZ))
        return call_refuse(call, "'%s' must end in .brdb or .brz", path);
    const StockGame *game = key ? stock_game_find(key, &error) : NULL;
    if (key && !game)
        return call_refuse(call, "%s", error.message);
    World *world = game ? NULL : world_create();
    Err result = file_exists(path) ? error_set(&error, ERR_INVALID, "%s is there already", path) : ERR_NONE;
    result = result || !game ? result : stock_game_world(game, (uint64_t)seed, &world, &error);
    result = result ? result : world_write(world, path, format, &(WriteOptions){0}, &error);
    world_destroy(world);
    return result ? console_fail(&error) : STATUS_OK;
}

const Command new_command = {
    .name = "new",
    .operands = {"OUT"},
    .summary = "Makes an empty world, or one of the built-in games on its map.",
    .options = {{"game", "NAME", "deathmatch, deathrun, prop-hunt, tycoon, dungeon or royale.", 0},
                {"seed", "N", "Varies the map. Without it: 0.", 0}},
    .run = run_new,
};
