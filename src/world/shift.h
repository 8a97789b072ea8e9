// world/shift.h: moves, turns and mirrors bricks on their lattice, with what is fitted to them.
#pragma once

#include "base/map.h"
#include "world/entity.h"
#include "world/fittings.h"
#include "world/reflection.h"

// In this order: X is negated, the turn is made about the origin, and the offset is added.
typedef struct {
    bool mirrors;
    Orientation turn;
    Int3 offset;
} Shift;

static inline Shift shift_by(Int3 offset)
{
    return (Shift){false, ORIENTATION_UPRIGHT, offset};
}
Shift shift_mirroring(int axis);              // in the plane through the origin
Orientation quarter_turn(Side from, Side to); // which must lie on different axes
Int3 shift_point(Shift shift, Int3 point);
Box shift_box(Shift shift, Box box);
// Of a grid, whose own bricks a mirror then takes by shift_mirroring(0).
Pose shift_pose(Shift shift, Pose pose);

// Remembers the reflections of one catalog's shapes. Set the catalog, and leave the rest zero.
typedef struct {
    Catalog *catalog;
    Map by_shape, image_of_kind;
    ARRAY(Reflection) reflections;
} Shifter;
void shifter_free(Shifter *shifter);

// A mirror may add a kind to the catalog, and fails only if that is full.
MUST_USE Err shift_brick(Shifter *shifter, Shift shift, Brick *brick, Error *error);
// Turns the joints and the beams of a brick of that kind into those of its mirror image.
void mirror_fittings(Shifter *shifter, KindId kind, Fittings *fittings);
