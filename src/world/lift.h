// world/lift.h: turns a player's edit that adds to a grid into one that makes a new, moving grid.
#pragma once

#include "world/edit.h"
#include "world/mechanisms.h"

// Past the names that pasting gives.
#define LIFTED_NAME (EDIT_FIRST_NAME + (1U << 30))

// The bricks that the edit adds to `grid` go to a new entity called LIFTED_NAME, and stay where they were in
// the world. Its origin is at their middle. `out` gets its pose. An edit that adds none is left as it is.
MUST_USE Err edit_lift(const World *world, Edit *edit, GridId grid, Pose *out, Error *error);
// Appends the step by which that joint holds an entity at that pose, with no spin, and slid to beneath it.
void edit_hold(const World *world, BrickId joint, uint32_t entity_index, Pose pose, Edit *edit);
// Appends the steps by which all joints let go of those entities, apart from joints on those entities.
void edit_let_go(const World *world, const EntityList *entities, Edit *edit);
// The same, and the entities go, with their bricks and the insides of their microchips.
void edit_remove_entities(const World *world, const EntityList *entities, Edit *edit);
