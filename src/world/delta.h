// world/delta.h: what an edit really changes: each brick and entity before it and after it, side effects
// included. Permissions judge it, and undo and rollback remember it.
#pragma once

#include "world/world.h"

typedef struct {
    bool exists;
    Brick brick;
    Fittings *fittings; // one reference
} BrickState;

typedef struct {
    BrickId id;
    GridId grid;
    BrickState before, after;
} BrickDelta;

typedef struct {
    uint32_t index;
    Entity *before, *after; // owned, with a reference to their data. NULL: it is not there
} EntityDelta;

// How many bricks and entities fared each way. Each counts once, under the first of these that fits.
typedef enum { TALLY_ADDED, TALLY_REMOVED, TALLY_MOVED, TALLY_PAINTED, TALLY_FITTED, TALLY_COUNT } TallyKind;
typedef struct {
    uint32_t of[TALLY_COUNT];
} DeltaTally;

// What an owner gained by a run of a delta's bricks, which may be nothing, or less.
typedef struct {
    OwnerId owner;
    int64_t bricks, components, data_bytes;
} DeltaHolder;

// Once shared, it never changes. One thread at a time holds it.
typedef struct {
    uint32_t references;
    bool is_folded;
    size_t bytes; // about what it keeps alive
    // Summed up as it is made, so that the tick need not go through a large one again and again.
    DeltaTally tally;
    ARRAY(DeltaHolder) holders;
    // An edit's has each thing once, with bricks by ascending id. A folded one may have several, oldest
    // first.
    ARRAY(BrickDelta) bricks;
    ARRAY(EntityDelta) entities;
} Delta;

Delta *delta_create(void);
Delta *delta_retain(Delta *delta);
void delta_release(Delta *delta); // NULL is fine

// These copy what they are given, unless nothing differs.
void delta_add_brick(Delta *delta, const BrickDelta *brick);
void delta_add_entity(Delta *delta, uint32_t index, const Entity *before, const Entity *after);

void delta_trim(Delta *delta); // gives back spare memory, once all is added

static inline bool delta_is_empty(const Delta *delta)
{
    return !delta->bricks.count && !delta->entities.count;
}

const BrickDelta *delta_find(const Delta *delta, BrickId id); // in an edit's; NULL when absent

// One that stands for the rest: if it can, one that came or went. NULL if it has none.
const BrickDelta *delta_telling_brick(const Delta *delta);
// The net effect of several, oldest first. Two changes of a thing stay apart if another came between them.
Delta *delta_fold(Delta *const *deltas, size_t count);

// The ways in which a brick can differ.
enum {
    ASPECT_EXISTENCE = 1 << 0,
    ASPECT_PLACE = 1 << 1, // position, orientation, asset and size
    ASPECT_PAINT = 1 << 2, // its traits
    ASPECT_COMPONENTS = 1 << 3,
    ASPECT_ATTACHMENTS = 1 << 4, // joints, and a microchip's grid
    ASPECT_WIRES = 1 << 5,       // those that end at it
};

// A brick that is not there has no fittings, and neither place nor paint to differ in.
unsigned brick_differences(const BrickState *a, const BrickState *b);
bool brick_takes_new_space(const BrickState *before, const BrickState *after);
bool component_equal(const Component *a, const Component *b); // either may be NULL
bool entity_equal(const Entity *a, const Entity *b);          // either may be NULL

// Appends the wires that end in `fittings` and not in `other`, in their order. Either may be NULL.
typedef ARRAY(Wire) WireList;
void wires_missing_from(const Fittings *fittings, const Fittings *other, WireList *out);

size_t fittings_bytes(const Fittings *fittings); // of its components, wires and joints
