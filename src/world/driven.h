// world/driven.h: the bricks that wires have changed, as their builders left them. Undo goes by that, so a
// lamp that has blinked is still the lamp that was placed.
#pragma once

#include "base/map.h"
#include "world/delta.h"

typedef struct {
    BrickId id;
    BrickState state;
} DrivenBrick;

// All zero is empty.
typedef struct {
    ARRAY(DrivenBrick) bricks;
    Map places;
} Driven;

void driven_free(Driven *driven);
void driven_note_wires(Driven *driven, const Delta *delta);      // what wires did
void driven_note_edit(Driven *driven, const Delta *delta);       // what anybody else did
const BrickState *driven_find(const Driven *driven, BrickId id); // NULL if wires have not changed it
