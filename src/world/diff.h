// world/diff.h: what differs between two worlds, whatever their ids, order and catalogs.
//
// A brick with the centre of one that has gone counts as changed, so one that has moved is removed and added.
// Entities go by their indices.
#pragma once

#include "world/world.h"

typedef enum { DIFFERENCE_ADDED, DIFFERENCE_REMOVED, DIFFERENCE_CHANGED, DIFFERENCE_COUNT } Difference;

typedef struct {
    const Owner *owner; // borrowed from one of the worlds. What has changed counts for its later owner
    uint64_t bricks[DIFFERENCE_COUNT], entities[DIFFERENCE_COUNT];
} OwnerDiff;
typedef ARRAY(OwnerDiff) WorldDiff;

WorldDiff world_diff(const World *before, const World *after); // the most first; array_free() it
