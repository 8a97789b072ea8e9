// world/rework.h: changes to a whole world, for a shell. Ids stay, and on failure so does all else.
#pragma once

#include "world/shift.h"
#include "world/world.h"

// The fixed bricks and the entities. A mirror also takes the bricks on moving grids.
MUST_USE Err world_shift(World *world, Shift shift, Error *error);

// These count the bricks and entities that they change.
// `former` is NULL for everybody's. Who first built a thing stays on record.
MUST_USE Err world_reassign(World *world, const Uuid *former, OwnerId owner, uint64_t *count, Error *error);

MUST_USE Err world_freeze(World *world, uint64_t *count, Error *error);
