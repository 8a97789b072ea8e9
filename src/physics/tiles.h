// physics/tiles.h: the static bodies that loose ones meet: the ground, the boundary, and cubes of the main
// grid near what is awake. Private to physics.
#pragma once

#include "physics/brick_colliders.h"
#include "physics/space.h"

typedef struct {
    Int3 index;
    int32_t size;
    bool is_divided; // a large one with too many bricks: small ones stand for it
    BodyId body;     // zero where there is nothing solid
    uint64_t used_at;
} StaticTile;

// All zero is ready. Their bodies go with the space.
typedef struct {
    ARRAY(StaticTile) list;
    Map by_index;
    bool has_outside;
    uint64_t tick;
} StaticTiles;

void tiles_free(StaticTiles *tiles);
void tiles_provide(StaticTiles *tiles, Space *space, BrickColliders *maker,
                   const World *world);                     // before each step
void tiles_drop(StaticTiles *tiles, Space *space, Box box); // of the main grid, where it has changed
