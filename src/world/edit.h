// world/edit.h: the one way in which a world changes: all of an edit applies, or none of it.
#pragma once

#include "world/delta.h"

typedef enum {
    STEP_ADD,           // grid, brick; id if it restores a brick, else zero
    STEP_REMOVE,        // id. Wires to and from the brick go with it
    STEP_CHANGE,        // id, brick: repaints, moves or resizes it in its grid; its fittings stay
    STEP_FIT,           // id, fittings: replaces its components, incoming wires, joints and chip
    STEP_PUT_ENTITY,    // entity: adds or replaces it
    STEP_REMOVE_ENTITY, // entity->index. Its grid must be empty
    STEP_KIND_COUNT,
} StepKind;

typedef struct {
    StepKind kind;
    GridId grid;
    BrickId id;
    Brick brick;
    Fittings *fittings; // one reference
    Entity *entity;     // owned, with one reference to its data
} Step;

// A player cannot know the ids that new bricks will get. In their edit, the other steps call the brick of the
// nth STEP_ADD by EDIT_FIRST_NAME + n, and new entities by any indices from EDIT_FIRST_NAME on.
#define EDIT_FIRST_NAME 0x80000000U
// An edit of more steps, or an undo of more bricks, is applied off the tick, and a client does not guess at
// it.
enum { EDIT_LARGE_STEPS = 4096 };

// Steps take effect in order, and the result is checked as a whole. All zero is empty.
typedef struct {
    ARRAY(Step) steps;
    // Set on inverses. Bricks with lower ids were loaded together, so an overlap of two is one that the file
    // held, and undo may restore it.
    BrickId tolerated_below;
} Edit;

// What a player says about their edit. All zero is usual.
typedef struct {
    uint32_t stroke;   // edits in a row that share one are a single step of undo. Zero: none
    bool keeps_motion; // the entities that it changes stay where they have got to, and go on as they were
    bool is_copy;      // its bricks stood together so before, perhaps overlapping as files may
} EditManner;

void edit_add(Edit *edit, GridId grid, const Brick *brick);
void edit_remove(Edit *edit, BrickId id);
void edit_change(Edit *edit, BrickId id, const Brick *brick);
void edit_fit(Edit *edit, BrickId id, Fittings *fittings); // retains them
void edit_put_entity(Edit *edit, const Entity *entity);    // copies it
void edit_remove_entity(Edit *edit, uint32_t entity_index);
Edit edit_copy(const Edit *edit);
void edit_free(Edit *edit); // leaves it empty

// Space in which bricks appeared, changed or went. Caches rebuild what touches it.
typedef struct {
    GridId grid;
    Box box;
} Change;
typedef ARRAY(Change) ChangeList;

// A brick that an edit altered in any way, and a chunk that it lay or lies in. One that moved to another
// chunk is listed with both.
typedef struct {
    BrickId id;
    GridId grid;
    Int3 chunk;
} Mark;
typedef ARRAY(Mark) MarkList;

// All optional.
typedef struct {
    // Sees all that would change, and may refuse it. It is asked before overlaps are looked for.
    Err (*judge)(void *context, const Delta *delta, Error *error);
    // Instead of that, for a large edit of a copy that can be thrown away. It is called on another thread,
    // which saves the time of making the delta, and may retain it.
    void (*watch)(void *context, Delta *delta);
    void *context;
    uint64_t brick_limit; // zero: LIMIT_BRICKS
    // For a replica that repeats what the server has decided. Ids and limits are still checked.
    bool allow_overlaps;
    bool allow_own_overlaps; // of the bricks that it places with each other, as in a copy of what a file held
    bool is_trial;           // only checks: nothing is changed or reported
    Delta **delta;           // receives what changed; delta_release() it
    Edit *inverse;           // receives the edit that undoes this one; must be empty
    ChangeList *changes;     // appended to
    MarkList *marks;         // appended to
} EditOptions;

// On success, the edit's STEP_ADDs hold the ids that they were given, so it applies alike to a copy.
// On failure nothing has changed. `options` may be NULL.
MUST_USE Err world_apply(World *world, Edit *edit, const EditOptions *options, Error *error);

// The id that the next new brick will get.
BrickId world_next_brick_id(const World *world);
// The first index from `least` on that a new entity can take. It is UINT32_MAX when none is left.
uint32_t world_next_entity_index(const World *world, uint32_t least);
