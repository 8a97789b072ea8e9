#include "world/parts/polygon.h"

#include <math.h>

#define SLACK 1e-7

static Point next_corner(const Polygon *polygon, int i)
{
    return polygon->at[(i + 1) % polygon->count];
}

// Above zero if `c` is to the +Y side of a line from `a` to `b` that runs along +X.
static double side_of(Point a, Point b, Point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

Polygon polygon_rectangle(Point a, Point b)
{
    return (Polygon){4, {a, {b.x, a.y}, b, {a.x, b.y}}};
}

double polygon_area(const Polygon *polygon)
{
    double twice = 0;
    for (int i = 2; i < polygon->count; i++)
        twice += side_of(polygon->at[0], polygon->at[i - 1], polygon->at[i]);
    return twice / 2;
}

void polygon_bounds(const Polygon *polygon, Point *least, Point *most)
{
    *least = *most = polygon->at[0];
    for (int i = 1; i < polygon->count; i++) {
        *least = (Point){fmin(least->x, polygon->at[i].x), fmin(least->y, polygon->at[i].y)};
        *most = (Point){fmax(most->x, polygon->at[i].x), fmax(most->y, polygon->at[i].y)};
    }
}

bool polygon_holds(const Polygon *polygon, Point point)
{
    bool is_inside = false;
    for (int i = 0; i < polygon->count; i++) {
        const Point a = polygon->at[i], b = next_corner(polygon, i);
        is_inside ^= (a.y > point.y) != (b.y > point.y) && (side_of(a, b, point) > 0) == (b.y > a.y);
    }
    return is_inside;
}

static double distance_to_edge(Point a, Point b, Point point)
{
    const double x = b.x - a.x, y = b.y - a.y, squared = x * x + y * y,
                 share = squared > 0 ? fmin(fmax(((point.x - a.x) * x + (point.y - a.y) * y) / squared, 0), 1)
                                     : 0;
    return hypot(a.x + share * x - point.x, a.y + share * y - point.y);
}

double polygon_distance(const Polygon *polygon, Point point)
{
    double least = INFINITY;
    for (int i = 0; i < polygon->count; i++)
        least = fmin(least, distance_to_edge(polygon->at[i], next_corner(polygon, i), point));
    return least;
}

static bool edges_cross(Point a, Point b, Point c, Point d)
{
    return side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
}

int polygons_crossings(const Polygon *a, const Polygon *b)
{
    int count = 0;
    for (int i = 0; i < a->count; i++)
        for (int j = 0; j < b->count; j++)
            count += edges_cross(a->at[i], next_corner(a, i), b->at[j], next_corner(b, j));
    return count;
}

bool polygon_crosses_itself(const Polygon *polygon)
{
    for (int edge = 0; edge < polygon->count; edge++)
        for (int corner = 2; corner < polygon->count; corner++)
            if (distance_to_edge(polygon->at[edge], next_corner(polygon, edge),
                                 polygon->at[(edge + corner) % polygon->count]) < SLACK)
                return true;
    return polygons_crossings(polygon, polygon) > 0;
}

static Point outward_of(Point from, Point to, double winding)
{
    const double length = fmax(hypot(to.x - from.x, to.y - from.y), SLACK) * winding;
    return (Point){(to.y - from.y) / length, (from.x - to.x) / length};
}

Polygon polygon_grown(const Polygon *polygon, double by)
{
    Polygon grown = *polygon;
    const double winding = polygon_area(polygon) < 0 ? -1 : 1;
    for (int i = 0; i < polygon->count; i++) {
        const Point at = polygon->at[i],
                    a = outward_of(polygon->at[(i + polygon->count - 1) % polygon->count], at, winding),
                    b = outward_of(at, next_corner(polygon, i), winding);
        const double reach = by / fmax(1 + a.x * b.x + a.y * b.y, 0.15); // or a needle would grow without end
        grown.at[i] = (Point){at.x + (a.x + b.x) * reach, at.y + (a.y + b.y) * reach};
    }
    return grown;
}

Polygon polygon_hull(const Polygon *polygon)
{
    const Point *at = polygon->at;
    int first = 0;
    for (int i = 1; i < polygon->count; i++)
        first = at[i].x < at[first].x || (at[i].x == at[first].x && at[i].y < at[first].y) ? i : first;
    Polygon hull = {0};
    for (int from = first; hull.count < polygon->count && (from != first || !hull.count);) {
        hull.at[hull.count++] = at[from];
        int best = (from + 1) % polygon->count;
        for (int i = 0; i < polygon->count; i++) {
            const double side = side_of(at[from], at[best], at[i]);
            if (side < -1e-4 || (side < 1e-4 && hypot(at[i].x - at[from].x, at[i].y - at[from].y) >
                                                    hypot(at[best].x - at[from].x, at[best].y - at[from].y)))
                best = i;
        }
        from = best;
    }
    return hull;
}

Polygon polygon_clipped(const Polygon *polygon, double a, double b, double c)
{
    Polygon left = {0};
    for (int i = 0; i < polygon->count && left.count < POLYGON_MOST - 1; i++) {
        const Point from = polygon->at[i], to = next_corner(polygon, i);
        const double here = a * from.x + b * from.y + c, there = a * to.x + b * to.y + c;
        if (here <= SLACK)
            left.at[left.count++] = from;
        if (fmin(here, there) < -SLACK && fmax(here, there) > SLACK)
            left.at[left.count++] = (Point){from.x + (to.x - from.x) * here / (here - there),
                                            from.y + (to.y - from.y) * here / (here - there)};
    }
    return left;
}
