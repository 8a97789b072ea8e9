// world/draft.h: what an edit would make of the bricks and entities that it touches, worked out beside the
// world so that a refusal changes nothing. Private to this layer.
#pragma once

#include "base/dense_map.h"
#include "world/delta.h"
#include "world/edit.h"
#include "world/storage.h"

typedef struct {
    BrickId id;
    GridId grid;
    BrickState before, after;
    bool is_refitted;   // its components, wires or joints differ, not just its listeners
    bool owns_fittings; // after.fittings is a private copy, which may still change
    // So that a brick with many wires has each of its lists gone through once.
    bool has_new_listeners, has_cut_wires;
} BrickDraft;

typedef struct {
    uint32_t index;
    const Entity *after; // borrowed from the edit; NULL: it is removed
} EntityDraft;

typedef struct {
    const World *world;
    BrickId next_id;
    ARRAY(BrickDraft) bricks;
    // These spare a large draft passes over all its bricks.
    ARRAY(uint32_t) refitted,
        resourced; // indices: of those that steps refitted, and of those with new listeners
    int64_t bricks_gained;
    bool is_out_of_order;
    DenseMap brick_by_id;
    BrickPlace latest; // that was found in the world
    ARRAY(EntityDraft) entities;
    Map entity_by_index;
    ARRAY(BrickId) added_ids; // one for each STEP_ADD, in order
} Draft;

// On success the bricks are in ascending order of id. Either way, draft_free() it.
MUST_USE Err draft_make(Draft *draft, const World *world, const Edit *edit, Error *error);
void draft_free(Draft *draft);

const BrickDraft *draft_find(const Draft *draft, BrickId id); // NULL when the edit leaves it alone

// Whether it appears, goes, moves, turns or changes shape.
bool draft_alters_space(const BrickDraft *brick);
// That, or a change of its traits.
bool draft_alters_brick(const BrickDraft *brick);
