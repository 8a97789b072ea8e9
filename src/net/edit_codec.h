// net/edit_codec.h: edits and patches as bytes that name all they use, so they need no shared catalog.
//
// A client's edit carries no owners and no ids for new bricks. An edit's `tolerated_below` and listeners
// never travel.
#pragma once

#include "net/row_codec.h"
#include "world/patch.h"

enum {
    CLIENT_MAX_STEPS = 1 << 20,
    PATCH_MAX_ITEMS = 1 << 16, // bricks, and entities, in one patch
};

void edit_encode(RowWriter *writer, const Edit *edit);
void patch_encode(RowWriter *writer, const Patch *patch);

// These append to `out`, also when they fail. Whether it fits a world is for that world to say.
void edit_decode(RowReader *reader, Edit *out);
void patch_decode(RowReader *reader, Patch *out);
