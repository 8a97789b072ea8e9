// Gift wrapping. A hull survives stretching, so it is found with the points' bounds scaled to a unit cube,
// where one tolerance suits a brick of any proportions.
#include "world/models/hull.h"

#include "base/precise.h"

#include <assert.h>

#define TOLERANCE 1e-6

typedef struct {
    Precise points[HULL_MAX_POINTS];
    int count;
    bool has_edge[HULL_MAX_POINTS][HULL_MAX_POINTS];
} Wrap;

static bool scale_to_unit_cube(Wrap *wrap, const Vec3 *points)
{
    Bounds bounds = bounds_empty();
    for (int i = 0; i < wrap->count; i++)
        bounds = bounds_union(bounds, (Bounds){points[i], points[i]});
    for (int axis = 0; axis < 3; axis++) {
        const double least = bounds.min.axis[axis], width = (double)bounds.max.axis[axis] - least;
        if (width <= 0)
            return false;
        for (int i = 0; i < wrap->count; i++)
            wrap->points[i].axis[axis] = ((double)points[i].axis[axis] - least) / width;
    }
    return true;
}

// Swings a plane about a line on the hull until no point is in front of it, and returns its normal.
static Precise swing_plane(const Wrap *wrap, Precise from, Precise to)
{
    const Precise along = precise_normalize(precise_sub(to, from));
    Precise normal = {0};
    bool has_plane = false;
    for (int i = 0; i < wrap->count; i++) {
        const Precise offset = precise_sub(wrap->points[i], from), across = precise_cross(along, offset);
        if (has_plane ? precise_dot(normal, offset) > TOLERANCE / 8 : precise_length(across) > TOLERANCE) {
            normal = precise_normalize(across);
            has_plane = true;
        }
    }
    return normal;
}

// The corner that follows `from` around the points in a plane; `from` itself if it is alone there.
static int next_corner(const Wrap *wrap, int from, Precise normal)
{
    int best = from;
    double best_length = 0;
    Precise outward = {0};
    for (int i = 0; i < wrap->count; i++) {
        const Precise offset = precise_sub(wrap->points[i], wrap->points[from]);
        if (fabs(precise_dot(normal, offset)) > TOLERANCE)
            continue;
        const double length = precise_length(offset), beyond = precise_dot(outward, offset);
        const bool is_farther_in_line = beyond > -TOLERANCE && length > best_length + TOLERANCE;
        if (length > TOLERANCE && (beyond > TOLERANCE || is_farther_in_line)) {
            best = i;
            best_length = length;
            outward = precise_normalize(precise_cross(offset, normal));
        }
    }
    return best;
}

static void add_facet(Wrap *wrap, Hull *hull, int from, int to)
{
    const Precise normal = swing_plane(wrap, wrap->points[from], wrap->points[to]);
    Facet facet = {.corners = {(uint8_t)from}, .count = 1};
    wrap->has_edge[from][to] = true;
    for (int at = to; at != from && facet.count < wrap->count;) {
        const int next = next_corner(wrap, at, normal);
        facet.corners[facet.count++] = (uint8_t)at;
        wrap->has_edge[at][next] = true;
        at = next;
    }
    if (facet.count >= 3)
        array_push(hull, facet);
}

static int least_point(const Vec3 *points, int count)
{
    int least = 0;
    for (int i = 1; i < count; i++) {
        const Vec3 a = points[i], b = points[least];
        if (a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z)
            least = i;
    }
    return least;
}

Hull hull_of(const Vec3 *points, int count)
{
    assert(count <= HULL_MAX_POINTS);
    Hull hull = {0};
    Wrap wrap = {.count = count};
    if (count < 4 || !scale_to_unit_cube(&wrap, points))
        return hull;

    const int first = least_point(points, count);
    Precise above = wrap.points[first];
    above.z += 1;
    add_facet(&wrap, &hull, first, next_corner(&wrap, first, swing_plane(&wrap, wrap.points[first], above)));
    for (size_t i = 0; i < hull.count; i++) {
        const Facet facet = hull.items[i];
        for (int corner = 0; corner < facet.count; corner++) {
            const int from = facet.corners[corner], to = facet.corners[(corner + 1) % facet.count];
            if (!wrap.has_edge[to][from])
                add_facet(&wrap, &hull, to, from);
        }
    }
    if (hull.count < 4)
        array_free(&hull);
    return hull;
}

Vec3 polygon_area_vector(const Vec3 *corners, int count)
{
    const Precise first = precise_of(corners[0]);
    Precise sum = {0};
    for (int i = 2; i < count; i++)
        sum = precise_add(sum, precise_cross(precise_sub(precise_of(corners[i - 1]), first),
                                             precise_sub(precise_of(corners[i]), first)));
    return vec3_scale(precise_round(sum), 0.5F);
}
