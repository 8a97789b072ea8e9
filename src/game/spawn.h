// game/spawn.h: where a player enters a world.
#pragma once

#include "game/player.h"

typedef struct {
    const Vec3 *others; // the feet of the players who are there already
    size_t other_count;
    uint32_t turn; // successive values take successive spawn points
} SpawnOptions;

// On a spawn-point brick, facing its +X, if one is free. Otherwise on a spot with a good view of the bulk of
// the build, facing it. Never inside bricks or another player.
PlayerState spawn_choose(const World *world, const Player *player, const SpawnOptions *options);
