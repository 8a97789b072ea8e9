// net/edit_codec.h: edits and patches as bytes that name all they use, so they need no shared catalog.
//
// A client's edit carries no owners and no ids for new bricks, which arrive with their names. An edit's
// `tolerated_below` and listeners never travel.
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

// A client's large edit, still as bytes, since reading them would take too much of a tick. All zero: none.
typedef struct {
    Buffer bytes;
    uint32_t steps;
} PackedEdit;

// If the rest of the decoder's bytes claim to be such an edit, this takes them.
bool edit_keep_packed(Decoder *decoder, PackedEdit *out);
// Any thread may call it. `allowance` is as in a RowReader. On failure `out` is empty.
MUST_USE Err edit_unpack(const PackedEdit *packed, Catalog *catalog, uint32_t *allowance, Edit *out,
                         Error *error);
