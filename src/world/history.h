// world/history.h: one player's undo and redo.
#pragma once

#include "world/edit.h"

enum { HISTORY_DEPTH = 1000 }; // edits; older ones are forgotten

typedef ARRAY(Edit) EditStack;

// All zero is empty.
typedef struct {
    EditStack undo, redo;
} History;

// Like world_apply, and remembers the inverse. `options->inverse` must be NULL.
MUST_USE Err history_apply(History *history, World *world, Edit *edit, const EditOptions *options,
                           Error *error);

// `applied` receives the edit that was made, for replication; edit_free() it. With nothing to undo or redo
// these fail with ERR_MISSING. An entry that is refused stays, to be tried again.
MUST_USE Err history_undo(History *history, World *world, const EditOptions *options, Edit *applied,
                          Error *error);
MUST_USE Err history_redo(History *history, World *world, const EditOptions *options, Edit *applied,
                          Error *error);

void history_free(History *history);
