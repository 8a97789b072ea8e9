// tools/pivot.h: the part of a piece that is held to the crosshair. Each is a box in the piece's own frame.
#pragma once

#include "world/shape.h"

typedef enum {
    PIVOT_BOUNDS,
    PIVOT_BOTTOM_STUDS,   // for setting it on studs
    PIVOT_TOP_STUDS,      // for pushing it into sockets
    PIVOT_EXPANDED_STUDS, // the column under its top studs: beside a brick, and on the ground
    PIVOT_COUNT,
} Pivot;

typedef struct {
    Box of[PIVOT_COUNT];
} Pivots;

Box stud_grid_box(const StudGrid *studs); // flat
// The first studs of the geometry that face that way, if it has any.
bool find_studs(const Geometry *geometry, Side side, Surface surface, Box *out);
// `bottom` and `top` may be empty. A pivot that it lacks is its bounds.
Pivots pivots_make(Box bounds, Box bottom, Box top);
Pivots pivots_of(const Geometry *geometry, Int3 half);
