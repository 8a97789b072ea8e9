// game/machinery.h: what players do with a game's entities and seats.
#pragma once

#include "game/game.h"
#include "world/handling.h"

// Each but the steering of what is held is an edit of the member's, and can be undone.
MUST_USE Err game_handle(Game *game, Member *member, const Handling *handling, Error *error);
void game_leave_seat(Game *game, Member *member); // if they are in one
size_t game_awake_bodies(const Game *game, Uuid owner);
