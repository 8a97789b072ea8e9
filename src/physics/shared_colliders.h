// physics/shared_colliders.h: one collider for all bodies that are alike, which keeps a crowd of them in the
// processor's cache. Those that nobody else holds are let go now and then.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "physics/colliders.h"

typedef struct {
    uint64_t key;
    Collider *collider;
} SharedCollider;

// All zero is empty.
typedef struct {
    ARRAY(SharedCollider) list;
    Map places;
    size_t kept; // by the last sweep
} SharedColliders;

void shared_colliders_free(SharedColliders *shared);

// Each is as its namesake in colliders.h, and gives the caller a reference.
Collider *shared_compound(SharedColliders *shared, const ColliderPart *parts, size_t count);
Collider *shared_with_centre(SharedColliders *shared, const Collider *collider, Vec3 centre);
