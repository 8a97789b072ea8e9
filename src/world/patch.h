// world/patch.h: the state of some bricks and entities, as it is, for a replica to take over.
//
// Unlike an edit, a patch does not depend on what came before it, and nothing follows from it. So patches
// may be gathered, delayed and sent in any order, and a replica may for a while hold a wire with no source.
#pragma once

#include "world/edit.h"

typedef struct {
    BrickId id;
    GridId grid; // zero: there is no such brick
    Brick brick;
    Fittings *fittings; // one reference; with its listeners
} PatchedBrick;

// All zero is empty.
typedef struct {
    ARRAY(PatchedBrick) bricks; // no id twice
    ARRAY(Entity) entities;     // with one reference to their data
    ARRAY(uint32_t) removed_entities;
} Patch;

// These add what the world has under that number, or that it has nothing.
void patch_take_brick(Patch *patch, const World *world, BrickId id);
void patch_take_entity(Patch *patch, const World *world, uint32_t entity_index);
void patch_free(Patch *patch); // leaves it empty

// A removed entity takes the bricks of its grid with it. On failure nothing has changed. It reorders the
// patch's bricks. `changes` may be NULL.
MUST_USE Err world_patch(World *world, Patch *patch, ChangeList *changes, Error *error);
// The same, and the chunk's other bricks go.
MUST_USE Err world_patch_chunk(World *world, GridId grid, Int3 chunk, Patch *patch, ChangeList *changes,
                               Error *error);
