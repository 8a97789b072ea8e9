// tools/placement.h: what a drag makes of a piece. One row of placement.c defines each way.
#pragma once

#include "base/memory.h"
#include "tools/placer.h"

typedef enum {
    PLACEMENT_RESIZE,
    PLACEMENT_ROWS,
    PLACEMENT_FRAME,
    PLACEMENT_CIRCLE,
    PLACEMENT_COUNT
} PlacementMode;

enum { PLACEMENT_MAX_BRICKS = 4096, PLACEMENT_MAX_IN_A_ROW = 64 };

// All in the grid's frame.
typedef struct {
    Piece piece;
    Int3 position; // of the first
    Lattice lattice;
    Vec3 handle; // where the drag began
    Vec3 pull;   // how far it has gone along each axis
    int axes[3]; // in the order of being dragged
    int axis_count;
    Int3 spacing; // between copies, in units. It may be negative
} Stretch;

// Bricks of one size. All zero is empty.
typedef struct {
    Piece piece;
    ARRAY(Int3) positions;
    Box bounds;
    Int3 counts;       // of places along each axis
    bool is_too_large; // it has only the first PLACEMENT_MAX_BRICKS
} Layout;

const char *placement_title(PlacementMode mode);
// Whether it makes copies of that piece. One that comes in one size is copied where it would be resized.
bool placement_copies(PlacementMode mode, const Piece *piece);
// The axes that may be dragged next, a bit for each.
unsigned placement_free_axes(PlacementMode mode, const Stretch *stretch);

// Replaces what `out` holds. array_free() its positions.
void placement_lay_out(PlacementMode mode, const Stretch *stretch, Layout *out);
