#include "game/climate.h"

#include "formats/environment_file.h"
#include "game/records.h"
#include "world/water.h"

#include <string.h>

enum { NEWS_SECONDS = 10 }; // between two corrections of the clients' clocks, and of the file's

void climate_start(Game *game)
{
    Climate *climate = &game->climate;
    *climate = (Climate){.revision = climate->revision + 1, .changes = climate->changes};
    Error error;
    if (environment_read(game->world, &climate->environment, &error) != ERR_NONE)
        climate->problem = error;
    environment_flood(game->world);
}

void climate_tick(Game *game)
{
    Climate *climate = &game->climate;
    if (climate->environment.runs == 0 || (game->tick + 1) % TICKS_PER_SECOND)
        return;
    environment_advance(&climate->environment, 1);
    if ((game->tick + 1) % (NEWS_SECONDS * TICKS_PER_SECOND) == 0) {
        environment_write(game->world, &climate->environment);
        climate->revision++;
    }
}

static void bring_about(Game *game, const Conditions *conditions)
{
    game->climate.environment = conditions->environment;
    environment_clamp(&game->climate.environment);
    if ((float)conditions->water_level != world_water_level(game->world)) {
        world_set_water_level(game->world, conditions->water_level);
        machines_world_changed(game->machines, &(ChangeList){0}, false);
    }
    environment_write(game->world, &game->climate.environment);
    game->climate.revision++;
    game->climate.changes++;
}

static Err change(Game *game, const Member *actor, Conditions conditions, Error *error)
{
    Climate *climate = &game->climate;
    TRY(member_check(game, actor, PERMISSION_ENVIRONMENT, error));
    if (conditions.water_level < 0 || conditions.water_level > LIMIT_BOUNDARY)
        return error_set(error, ERR_LIMIT, "the water's level is from 0 to %d", LIMIT_BOUNDARY);
    if (climate->earlier_count == CLIMATE_MOST_UNDONE)
        memmove(climate->earlier, climate->earlier + 1, --climate->earlier_count * sizeof(Conditions));
    climate->earlier[climate->earlier_count++] =
        (Conditions){climate->environment, (int32_t)world_water_level(game->world)};
    bring_about(game, &conditions);
    return ERR_NONE;
}

Err game_set_environment(Game *game, const Member *actor, const Environment *environment, Error *error)
{
    return change(game, actor, (Conditions){*environment, (int32_t)world_water_level(game->world)}, error);
}

Err game_set_water(Game *game, const Member *actor, int32_t level, Error *error)
{
    return change(game, actor, (Conditions){game->climate.environment, level}, error);
}

Err game_undo_climate(Game *game, const Member *actor, Error *error)
{
    TRY(member_check(game, actor, PERMISSION_ENVIRONMENT, error));
    if (!game->climate.earlier_count)
        return error_set(error, ERR_MISSING, "no change of the environment is left to undo");
    bring_about(game, &game->climate.earlier[--game->climate.earlier_count]);
    return ERR_NONE;
}
