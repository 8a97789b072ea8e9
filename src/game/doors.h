// game/doors.h: the doors and shutters of parts, worked by hand. Wires set the same fields.
#pragma once

#include "game/game.h"

typedef struct {
    BrickId brick; // zero: none
    int leaf;
    bool is_open;
} Door;

// The one that somebody at `eye` can work by aiming at `point`.
Door door_within(const World *world, Vec3 eye, Vec3 point, float reach);
void door_swing(Game *game, Door door); // it shows at the end of the tick
// Those fittings, with the doors as the brick now has them, which a save keeps. Release them.
Fittings *doors_as_left(const World *world, BrickId brick, Fittings *built);
