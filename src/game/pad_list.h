// game/pad_list.h: where the bricks of game/pads.h are, while they are few. Nobody else need then look for
// them.
#pragma once

#include "world/delta.h"

enum { MOST_LISTED_PADS = 64 };

typedef struct {
    BrickId bricks[MOST_LISTED_PADS]; // some may have gone
    Bounds reaches[MOST_LISTED_PADS]; // of feet that could touch them
    int count;
    bool has_overflowed;
    uint64_t placed_at; // one more than the tick of `reaches`
} PadList;

bool is_checkpoint(const Catalog *catalog, const BrickState *state);

PadList pad_list_of(const World *world);
void pad_list_note(PadList *pads, const Catalog *catalog, const Delta *delta);
// False only if somebody who stands there touches none. Bodies must have made their move for that tick.
bool pad_list_is_near(PadList *pads, const World *world, uint64_t tick, Vec3 feet);
