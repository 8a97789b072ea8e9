// game/spawn.h: where a player enters a world.
#pragma once

#include "game/player.h"

// On the free spawn-point brick with the best view, facing its +X unless a wall is there. Without one, on a
// spot with a good view of the bulk of the build, facing it. Never inside bricks, nor inside the players
// whose feet are at `others`.
PlayerState spawn_choose(const World *world, const Player *player, const Vec3 *others, size_t other_count);
