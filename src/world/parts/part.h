// world/parts/part.h: parts as bricks of a world.
#pragma once

#include "world/edit.h"
#include "world/parts/form.h"

#define DOORS_COMPONENT "Component_BrickyardDoors" // bOpen1 and so on, for the leaves of a part's openings

// A form in a grid: its frame is the grid's, turned so. A part that stands upright has no turn.
typedef struct {
    Form form;
    Orientation turn;
} Placed;

static inline bool brick_is_part(const Catalog *catalog, const Brick *brick)
{
    return shape_is_part(catalog_kind(catalog, brick->kind)->shape);
}

Placed placed_of(const Catalog *catalog, const Brick *brick); // which is a part
// Gives the brick its kind, its position and its orientation. It adds to the catalog.
MUST_USE Err placed_brick(const Placed *placed, Catalog *catalog, Brick *brick, Error *error);
// Gives it the kind of its image, with its own X negated, and the position that a mirror takes to the
// image's.
MUST_USE Err part_mirror(Catalog *catalog, Brick *brick, Error *error);
MUST_USE Err part_kind_surfaced(Catalog *catalog, const char *surface, KindId *kind, Error *error);
// Refuses one that does not fill its box, or leaves it, as only a forged one can.
MUST_USE Err part_kind_check(const Catalog *catalog, KindId kind, Error *error);

uint8_t leaves_open(const Catalog *catalog, const Fittings *fittings); // as leaf_shows() takes it
typedef struct {
    char text[8];
} LeafPort;
LeafPort leaf_port(int leaf);
// The number of the door or shutters at that point of the brick's grid, open or shut; else zero.
int leaf_at(const Catalog *catalog, const Brick *brick, const Fittings *fittings, Vec3 point);
// Fittings in which the part has DOORS_COMPONENT; NULL if they need no change. Release them.
Fittings *fittings_with_doors(Catalog *catalog, const Form *form, const Fittings *fittings);
