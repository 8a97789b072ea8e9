// game/machinery.h: what players do with a game's entities, seats and water.
#pragma once

#include "game/game.h"
#include "world/handling.h"

// Each but the steering of what is held is an edit of the member's, and can be undone.
MUST_USE Err game_handle(Game *game, Member *member, const Handling *handling, Error *error);
void game_leave_seat(Game *game, Member *member); // if they are in one
// Zero drains it. It takes PERMISSION_WATER.
MUST_USE Err game_set_water(Game *game, const Member *actor, int32_t level, Error *error);
size_t game_awake_bodies(const Game *game, Uuid owner);
