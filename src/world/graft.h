// world/graft.h: moves content between worlds, whatever their catalogs, ids and entity indices.
#pragma once

#include "world/edit.h"
#include "world/shift.h"

// A new world, where they stand, of the main grid's bricks that lie wholly inside `region`, the entities
// whose positions are in it, and whatever their joints and microchips hold. Wires from outside are left out.
MUST_USE Err world_extract(const World *world, Box region, World **out, Error *error);

// Some bricks of one grid, and some entities with all their bricks.
typedef struct {
    GridId grid;
    ARRAY(BrickId) bricks;
    ARRAY(uint32_t) entities;
} Part;

// The same for those and what they hold. The part's grid becomes the main one, and is shifted.
MUST_USE Err world_extract_part(const World *world, const Part *part, Shift shift, World **out, Error *error);
MUST_USE Err world_extract_all(const World *world, Shift shift, World **out, Error *error);

// Appends a copy of `source`, on that grid, to a player's edit that only adds. Only the catalog changes.
MUST_USE Err world_paste(const World *world, const World *source, GridId grid, Shift shift, Edit *edit,
                         Error *error);

typedef struct {
    Int3 offset;
    const OwnerId *owner; // of everything; NULL keeps the owners
} Graft;

// Makes the edit that adds `source` to `world`, for world_apply() with `allow_overlaps`, before any other
// edit. Bricks that would overlap the world's are left out, and counted in `left_out`. Only the catalog
// changes. On failure the edit is empty.
MUST_USE Err world_graft(const World *world, const World *source, const Graft *graft, Edit *out,
                         uint64_t *left_out, Error *error);
