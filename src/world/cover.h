// world/cover.h: which sides of its bricks a cell's neighbours hide. It reads only cells, so any thread may
// call it.
#pragma once

#include "world/cell.h"

bool material_is_see_through(MaterialId material);

// Fills `hidden` with a byte for each row of `cell`. Bit s is set when nothing can be seen of the faces that
// lie in Side s of the brick's box, in the grid's frame: opaque bricks cover them, or see-through ones of the
// same material. `around` lists the grid's cells that touch this one, as grid_find_cells() gives them.
void cover_find(const Catalog *catalog, const Cell *cell, const CellList *around, uint8_t *hidden);

static inline bool cover_hides_face(uint8_t hidden, Orientation orientation, const Face *face)
{
    return face->side < SIDE_COUNT && hidden >> orient_side(orientation, (Side)face->side) & 1;
}
