// world/models/hull.h: convex hulls of a few points, with coplanar facets merged into polygons.
#pragma once

#include "world/shape.h"

enum { HULL_MAX_POINTS = 96 };

// Its corners index the input points, wind as a Face's do, and no three are in line.
typedef struct {
    uint8_t corners[HULL_MAX_POINTS];
    int count;
} Facet;

typedef ARRAY(Facet) Hull;

// Empty when the points enclose no volume. Repeated points are fine. array_free() the result.
Hull hull_of(const Vec3 *points, int count);

// Worked out in doubles, so it holds for slivers. Its length is the area.
Vec3 polygon_area_vector(const Vec3 *corners, int count);
