// tools/aim.h: what a player points at: a brick of any grid, or the ground.
#pragma once

#include "world/query.h"

enum { TOOL_REACH = 2000 }; // units

// All zero: nothing within reach.
typedef struct {
    bool is_on_something;
    BrickId id;  // zero: the ground
    Brick brick; // if there is one
    GridId grid;
    float distance;
    Vec3 point, normal; // in the grid's frame
} Aim;

// Only bricks with all of `flags` count. The ground stops rays from above.
Aim aim_along(const World *world, Ray ray, float reach, uint16_t flags);
