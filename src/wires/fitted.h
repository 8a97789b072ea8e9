// wires/fitted.h: a walk over the bricks of a world that have fittings.
#pragma once

#include "world/world.h"

// for (FittedWalk walk = {.world = world}; fitted_next(&walk);) ...
typedef struct {
    const World *world;
    BrickId brick;
    BrickPlace place;
    Fittings *fittings; // borrowed
    size_t grid, chunk, cell, fitted;
} FittedWalk;

bool fitted_next(FittedWalk *walk);

Fittings *fittings_of(const World *world, BrickId brick); // borrowed; NULL if it has none, or is not there
