// world/survey.h: going through a whole world, and where its parts lie.
#pragma once

#include "world/world.h"

// Borrowed until the next edit; array_free() the list.
CellList grid_cells(const Grid *grid); // NULL has none
CellList world_cells(const World *world);

// What a brick holds: the entity of each joint, and then its microchip's grid, if it has one.
size_t attachment_count(const Fittings *fittings);
uint32_t attachment_at(const Fittings *fittings, size_t index);

// Encloses, in the world, a box of the grid that `carrier` carries. NULL is a grid that does not move. The
// inside of a closed microchip takes no room, so it is at its entity's position.
Box carried_box(const Catalog *catalog, const Entity *carrier, Box box);

static inline bool box_holds(Box outer, Box inner)
{
    return box_equal(box_union(outer, inner), outer);
}
