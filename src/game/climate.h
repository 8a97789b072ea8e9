// game/climate.h: a game's environment and water: who may change them, undoing that, and the passing of time.
#pragma once

#include "game/game.h"

void climate_start(Game *game); // before its machines
void climate_tick(Game *game);

// These take PERMISSION_ENVIRONMENT.
MUST_USE Err game_set_environment(Game *game, const Member *actor, const Environment *environment,
                                  Error *error);
MUST_USE Err game_set_water(Game *game, const Member *actor, int32_t level, Error *error); // zero drains it
MUST_USE Err game_undo_climate(Game *game, const Member *actor, Error *error);
