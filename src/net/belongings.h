// net/belongings.h: a player's inventory and the outline of their undo history, as bytes.
#pragma once

#include "net/decoder.h"
#include "world/delta.h"
#include "world/inventory.h"

// server/lockers.h stores these bytes, so a change needs a new version there.
void encode_inventory(Buffer *out, const Inventory *inventory);
// Refuses a brick of a size that its shape does not come in.
void decode_inventory(Decoder *decoder, Inventory *out);
bool inventories_equal(const Inventory *a, const Inventory *b);

// What each step did when it was first made. array_free() the steps.
typedef struct {
    ARRAY(DeltaTally) steps; // oldest first
    uint32_t done;           // the rest have been undone
} Timeline;

void encode_timeline(Buffer *out, const Timeline *timeline);
void decode_timeline(Decoder *decoder, Timeline *out);
