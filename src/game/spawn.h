// game/spawn.h: where players enter a world.
#pragma once

#include "game/player.h"

// Choosing takes a search, so it is remembered for as long as one can stand there. Zero it to choose anew.
typedef struct {
    bool is_chosen;
    PlayerState state;
    bool knows_pads; // a game mode's list of them is up to date
} Spawn;

// The spawn is the free spawn-point brick with the best view, facing its +X unless a wall is there. Without
// one it is a spot with a good view of the bulk of the build, or indoors if there is none. The player is put
// there, or beside the players whose feet are at `others`, and never inside bricks.
PlayerState spawn_enter(Spawn *spawn, const World *world, const Player *player, const Vec3 *others,
                        size_t other_count);
