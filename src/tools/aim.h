// tools/aim.h: what a player points at: a brick of any grid, an open microchip's board, or the ground.
#pragma once

#include "world/query.h"

enum { TOOL_REACH = 2000 }; // units

// All zero: nothing within reach.
typedef struct {
    bool is_on_something;
    BrickId id;  // zero: the ground, or a board
    Brick brick; // if there is one
    GridId grid;
    float distance;
    Vec3 point, normal; // in the grid's frame
    Int3 anchor;        // with no brick: a corner of the lattice, on the surface. The ground's is the origin
    Side up;            // likewise: the top of that lattice
} Aim;

// The ray in a grid's frame.
Ray ray_in_grid(const World *world, GridId grid, Ray ray);

// Only bricks with all of `flags` count. The ground stops rays from above.
Aim aim_along(const World *world, Ray ray, float reach, uint16_t flags);
Aim aim_at_solids(const World *world, Ray ray, float reach, uint16_t flags); // and not at microchips' boards
// The nearest brick that has components, whatever is in front of it.
Aim aim_through(const World *world, Ray ray, float reach);
