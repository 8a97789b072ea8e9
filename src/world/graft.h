// world/graft.h: moves content between worlds, whatever their catalogs, ids and entity indices.
#pragma once

#include "world/edit.h"

// A new world, where they stand, of the main grid's bricks that lie wholly inside `region`, the entities
// whose positions are in it, and whatever their joints and microchips hold. Wires from outside are left out.
MUST_USE Err world_extract(const World *world, Box region, World **out, Error *error);

typedef struct {
    Int3 offset;
    const OwnerId *owner; // of everything; NULL keeps the owners
} Graft;

// Makes the edit that adds `source` to `world`, for world_apply() with `allow_overlaps`, before any other
// edit. Bricks that would overlap the world's are left out, and counted in `left_out`. Only the catalog
// changes. On failure the edit is empty.
MUST_USE Err world_graft(const World *world, const World *source, const Graft *graft, Edit *out,
                         uint64_t *left_out, Error *error);
