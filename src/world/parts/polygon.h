// world/parts/polygon.h: flat figures, and what is left of some after others are cut out.
#pragma once

#include "base/memory.h"

#include <stdbool.h>

enum { POLYGON_MOST = 40 };

typedef struct {
    double x, y;
} Point;

// Wound either way.
typedef struct {
    int count;
    Point at[POLYGON_MOST];
} Polygon;

Polygon polygon_rectangle(Point a, Point b);
double polygon_area(const Polygon *polygon); // above zero if it winds from +X toward +Y
void polygon_bounds(const Polygon *polygon, Point *least, Point *most);
bool polygon_holds(const Polygon *polygon, Point point);
double polygon_distance(const Polygon *polygon, Point point); // to its edges
bool polygon_crosses_itself(const Polygon *polygon);          // or touches itself
int polygons_crossings(const Polygon *a, const Polygon *b);
Polygon polygon_grown(const Polygon *polygon, double by); // with sharp corners
Polygon polygon_hull(const Polygon *polygon);             // from +X toward +Y
// What of a convex polygon has a x + b y + c <= 0.
Polygon polygon_clipped(const Polygon *polygon, double a, double b, double c);

// With upright sides. Index 0 is its left, and 1 its right.
typedef struct {
    double x[2], low[2], high[2];
} Trapezoid;
typedef ARRAY(Trapezoid) Trapezoids;

// What lies in all of the first `kept` polygons and in none of the others. There are 40 at most in all.
// Trapezoids, and not triangles, since around the usual openings they are boxes, which make the best
// colliders.
Trapezoids polygons_cut(const Polygon *polygons, int kept, int count);
double trapezoids_area(const Trapezoids *trapezoids);
