// world/convex.h: exact tests against a geometry's convex pieces. Pure.
#pragma once

#include "world/shape.h"

// A geometry at a place in a grid.
typedef struct {
    const Geometry *geometry;
    Int3 position;
    Orientation orientation;
} Solid;

// True when they share volume. Touching is not overlapping, so two wedges may fill one box.
bool solids_overlap(Solid a, Solid b);

// The ray and the normal are in the grid's frame. A ray that starts inside a piece does not hit it.
// `open_leaves` is as leaf_shows() takes it.
bool solid_cast_ray(Solid solid, uint8_t open_leaves, Ray ray, float reach, float *distance, Vec3 *normal);
