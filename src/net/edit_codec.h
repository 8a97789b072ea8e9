// net/edit_codec.h: an edit as bytes that name all they use, so they need no shared catalog.
//
// A client's edit carries no owners and no ids for new bricks. `tolerated_below` and a brick's listeners
// never travel.
#pragma once

#include "net/row_codec.h"

enum { CLIENT_MAX_STEPS = 1 << 20 };

void edit_encode(RowWriter *writer, const Edit *edit);
// Appends to `out`, also when it fails. Whether the edit fits a world is for world_apply() to say.
void edit_decode(RowReader *reader, Edit *out);
