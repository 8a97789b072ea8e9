// tools/selection.h: sets of bricks and entities, and ways to find them. Cost follows bricks, never volume.
#pragma once

#include "base/dense_map.h"
#include "world/graft.h"
#include "world/query.h"

enum { SELECTION_MAX_BRICKS = 400000 };

// All zero is empty. Its bricks lie in one grid; of any other grid it has all or nothing.
typedef struct {
    Part part;
    DenseMap brick_at, entity_at; // indices in the part
} Selection;

void selection_free(Selection *selection); // leaves it empty
static inline bool selection_is_empty(const Selection *selection)
{
    return !selection->part.bricks.count && !selection->part.entities.count;
}
bool selection_has(const Selection *selection, GridId grid, BrickId id);
// False, and nothing changes, when it is full or has bricks of a moving grid that this one is not on.
bool selection_add(Selection *selection, GridId grid, BrickId id);
bool selection_merge(Selection *selection, const Selection *more); // false if not all was taken
void selection_subtract(Selection *selection, const Selection *less);
void selection_rename(Selection *selection, BrickId (*true_id)(const void *context, BrickId id),
                      const void *context);

// These add to it, and return false if it got full.
// What lies wholly inside the box; in the main grid, also the entities whose middles do.
bool select_box(const World *world, GridId grid, Box box, Selection *out);
// All that can be reached from a brick through faces that touch, by bricks that `accepts`, which may be NULL.
typedef bool Accepts(const Catalog *catalog, const Brick *start, const Brick *other);
bool select_connected(const World *world, BrickId start, Accepts *accepts, Selection *out);
// That, or the whole of a moving grid, and all that is jointed to it either way.
bool select_contraption(const World *world, BrickId start, Selection *out);
// Adds what its joints and microchips hold, and what that holds.
void selection_close(Selection *selection, const World *world);

// These pass over what is no longer there. The list is of the part's bricks and those of its entities.
PlaceList part_places(const World *world, const Part *part);
Box part_bounds(const World *world, const Part *part); // in its grid's frame
