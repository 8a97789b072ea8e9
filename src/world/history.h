// world/history.h: one player's undo and redo.
#pragma once

#include "world/edit.h"

enum { HISTORY_DEPTH = 1000 }; // edits; older ones are forgotten

typedef ARRAY(Edit) EditStack;

// All zero is empty.
typedef struct {
    EditStack undo, redo;
    enum { STUCK_NOWHERE, STUCK_UNDO, STUCK_REDO } stuck; // which of the two the last call found impossible
} History;

// Like world_apply, and remembers the inverse. `options->inverse` must be NULL.
MUST_USE Err history_apply(History *history, World *world, Edit *edit, const EditOptions *options,
                           Error *error);

// `applied` receives the edit that was made, for replication; edit_free() it. With nothing to undo or redo
// these fail with ERR_MISSING. An entry that is refused stays, to be tried again. If others' edits have made
// it impossible, and still do at the next call, it is forgotten and the one before it is tried. What `permit`
// refuses is never forgotten, since a player may merely be standing in the way.
MUST_USE Err history_undo(History *history, World *world, const EditOptions *options, Edit *applied,
                          Error *error);
MUST_USE Err history_redo(History *history, World *world, const EditOptions *options, Edit *applied,
                          Error *error);

void history_free(History *history);
