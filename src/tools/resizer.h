// tools/resizer.h: dragging a face of a standing brick, and dragging a selection to another place.
#pragma once

#include "tools/placer.h"

// All zero: none is under way.
typedef struct {
    BrickId id;
    GridId grid;
    Side side;   // the face that is dragged
    Vec3 handle; // where
    Piece first, piece;
    Int3 first_position, position;
    int32_t stride;       // units
    int dragged, stepped; // strides: by the view, and by the wheel
    Error obstacle;
} Resizing;

MUST_USE Err resizing_start(Resizing *resizing, const World *world, const Aim *aim, Alignment alignment,
                            Error *error);
// These bring the piece and the obstacle up to date. The view is in the world's frame.
void resizing_follow(Resizing *resizing, const World *world, Ray view);
void resizing_step(Resizing *resizing, const World *world, int steps);
// Appends nothing if it has its first size. The brick keeps its id, and so its wires.
MUST_USE Err resizing_to_edit(const Resizing *resizing, const World *world, Edit *edit, Error *error);

// All zero: none is under way.
typedef struct {
    GridId grid;
    Vec3 handle;
    Int3 cell;
    Int3 locked, offset; // on the axes that are settled, and with the one that is being dragged
} Sliding;

void sliding_follow(Sliding *sliding, const World *world, Ray view);
unsigned sliding_free_sides(const Sliding *sliding);
