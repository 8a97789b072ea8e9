// world/renumber.h: gives bricks and entities other numbers, wherever an edit or a brick names them.
#pragma once

#include "base/map.h"
#include "world/edit.h"

typedef struct {
    Map bricks, entities; // from the old id or index to the new
    // What names anything else stays as it is. With this, such wires and joints go and references become
    // zero.
    bool drops_the_rest;
} Renumbering;

void renumbering_free(Renumbering *numbers);

Blob *renumber_data(const Renumbering *numbers, Blob *data);                       // a new reference
Fittings *renumber_fittings(const Renumbering *numbers, const Fittings *fittings); // a private copy
void renumber_edit(const Renumbering *numbers, Edit *edit);
