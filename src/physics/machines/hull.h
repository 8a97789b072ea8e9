// physics/machines/hull.h: what an entity's bricks, or its round shape, make of its body.
#pragma once

#include "physics/brick_colliders.h"

// A part of a body that water lifts.
typedef struct {
    Vec3 centre, half;
    float volume;
} Buoy;

typedef ARRAY(Buoy) BuoyList;

typedef struct {
    Collider *collider; // NULL: it touches nothing
    uint32_t parts;
    Mass mass;
    Bounds bounds;
    bool is_round;
} Hull;

// `entity` is NULL for a grid that has none. Equal for all that gives the same hull; zero if there is no
// body.
uint64_t hull_signature(BrickColliders *maker, const World *world, uint32_t index, const Entity *entity);
Hull hull_make(BrickColliders *maker, const World *world, uint32_t index, const Entity *entity,
               bool is_inset); // release its collider
void hull_find_buoys(BrickColliders *maker, const World *world, uint32_t index, const Hull *hull,
                     BuoyList *out);
