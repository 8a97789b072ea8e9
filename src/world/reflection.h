// world/reflection.h: which shape, turned which way, is the mirror image of another.
//
// It is found from the geometry, so a new shape needs no entry. docs/shapes.md names those with no exact
// image.
#pragma once

#include "world/shape.h"

// The shape with its own X negated is `shape`, turned by `turn`. Doing that twice gives the first again.
typedef struct {
    const Shape *shape; // itself, or its other-handed twin
    Orientation turn;
    bool is_exact; // else it is the nearest
} Reflection;

Reflection shape_reflection(const Shape *shape); // slow: remember it. NULL, a stand-in, is its own
Int3 reflection_half(Reflection reflection, Int3 half);
// Where a point of the shape lies in the frame of its image.
Vec3 reflection_point(Reflection reflection, Vec3 point);
