// world/numbering.h: gives a world's bricks other ids. Wires and references in data follow.
//
// Row order here is by grid, then by chunk index, then by row, which a save and a load both keep. No revision
// changes, so renumber a world before anything is built from it. Copies of it keep their ids.
#pragma once

#include "world/world.h"

typedef struct {
    BrickId first;
    uint32_t count;
} IdRun;

// The ids of a world's bricks, in row order. array_free() the runs.
typedef struct {
    ARRAY(IdRun) runs;
    uint64_t layout; // a hash of which chunks there are, and how many bricks each has
    BrickId next_id, first_edited_id;
} Numbering;

// It reads the rows only of chunks that have changed since world_number_in_order().
Numbering world_numbering(const World *world);

// Refuses a numbering that is not sound or is of another layout, and then changes nothing. A reference to a
// brick that is not there becomes zero. It needs four bytes a brick meanwhile.
MUST_USE Err world_renumber(World *world, const Numbering *numbering, Error *error);

// Makes the ids of each chunk one run, unless they are.
void world_number_in_order(World *world);
