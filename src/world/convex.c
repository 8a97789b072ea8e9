#include "world/convex.h"

#include "base/precise.h"

static Precise turn(Orientation orientation, Precise a)
{
    Precise turned = {0};
    for (int axis = 0; axis < 3; axis++) {
        const int side = orientation_axes[orientation][axis];
        turned.axis[side / 2] = side & 1 ? -a.axis[axis] : a.axis[axis];
    }
    return turned;
}

static Precise turn_back(Orientation orientation, Precise a)
{
    Precise local;
    for (int axis = 0; axis < 3; axis++) {
        const int side = orientation_axes[orientation][axis];
        local.axis[axis] = side & 1 ? -a.axis[side / 2] : a.axis[side / 2];
    }
    return local;
}

static Precise position_of(Solid solid)
{
    return (Precise){{solid.position.x, solid.position.y, solid.position.z}};
}

// One piece of a solid. Directions are the grid's, and `centre` is measured from the first solid's.
typedef struct {
    const Geometry *geometry;
    const ConvexPiece *piece;
    Orientation orientation;
    Precise centre;
} Part;

typedef struct {
    double least, most;
} Span;

static Span shadow_on(const Part *part, Precise axis)
{
    const Precise local = turn_back(part->orientation, axis);
    const Vec3 *points = part->geometry->points.items + part->piece->first_point;
    Span span = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < part->piece->point_count; i++) {
        const double along = precise_dot(local, precise_of(points[i]));
        span.least = along < span.least ? along : span.least;
        span.most = along > span.most ? along : span.most;
    }
    const double shift = precise_dot(axis, part->centre);
    return (Span){span.least + shift, span.most + shift};
}

static bool axis_separates(const Part *a, const Part *b, Precise axis, double slack)
{
    const Span first = shadow_on(a, axis), second = shadow_on(b, axis);
    return first.most <= second.least + slack || second.most <= first.least + slack;
}

static bool bounds_separate(const Part *a, const Part *b)
{
    const Bounds *first = &a->piece->bounds, *second = &b->piece->bounds;
    const Precise a_from = turn(a->orientation, precise_of(first->min));
    const Precise a_to = turn(a->orientation, precise_of(first->max));
    const Precise b_from = precise_add(b->centre, turn(b->orientation, precise_of(second->min)));
    const Precise b_to = precise_add(b->centre, turn(b->orientation, precise_of(second->max)));
    for (int i = 0; i < 3; i++)
        if (fmax(a_from.axis[i], a_to.axis[i]) <= fmin(b_from.axis[i], b_to.axis[i]) ||
            fmax(b_from.axis[i], b_to.axis[i]) <= fmin(a_from.axis[i], a_to.axis[i]))
            return true;
    return false;
}

// Normals are floats, so a shared slope is off by some parts in ten million of its length along that normal.
static double slack_along(const Part *a, const Part *b, Precise axis)
{
    double reach = 0;
    for (const Part *const *part = (const Part *[]){a, b, NULL}; *part; part++) {
        const Precise local = turn_back((*part)->orientation, axis);
        const Bounds *bounds = &(*part)->piece->bounds;
        for (int i = 0; i < 3; i++)
            reach += fabs(local.axis[i]) * (double)float_max(-bounds->min.axis[i], bounds->max.axis[i]);
    }
    return 1e-5 + reach * 3e-7;
}

static bool a_plane_separates(const Part *owner, const Part *other)
{
    const Plane *planes = owner->geometry->planes.items + owner->piece->first_plane;
    for (uint32_t i = 0; i < owner->piece->plane_count; i++) {
        const Precise axis = turn(owner->orientation, precise_of(planes[i].normal));
        if (axis_separates(owner, other, axis, slack_along(owner, other, axis)))
            return true;
    }
    return false;
}

static bool two_edges_separate(const Part *a, const Part *b)
{
    const Vec3 *a_edges = a->geometry->edges.items + a->piece->first_edge;
    const Vec3 *b_edges = b->geometry->edges.items + b->piece->first_edge;
    for (uint32_t i = 0; i < a->piece->edge_count; i++)
        for (uint32_t j = 0; j < b->piece->edge_count; j++) {
            const Precise across = precise_cross(turn(a->orientation, precise_of(a_edges[i])),
                                                 turn(b->orientation, precise_of(b_edges[j])));
            if (precise_dot(across, across) < 1e-14)
                continue;
            const Precise axis = precise_normalize(across);
            if (axis_separates(a, b, axis, slack_along(a, b, axis)))
                return true;
        }
    return false;
}

// Two convex pieces are apart exactly when their shadows are, on a plane's normal or across two edges.
bool solids_overlap(Solid a, Solid b)
{
    Part first = {.geometry = a.geometry, .orientation = a.orientation};
    Part second = {b.geometry, NULL, b.orientation, precise_sub(position_of(b), position_of(a))};
    for (size_t i = 0; i < a.geometry->pieces.count; i++)
        for (size_t j = 0; j < b.geometry->pieces.count; j++) {
            first.piece = &a.geometry->pieces.items[i];
            second.piece = &b.geometry->pieces.items[j];
            if (!bounds_separate(&first, &second) && !a_plane_separates(&first, &second) &&
                !a_plane_separates(&second, &first) && !two_edges_separate(&first, &second))
                return true;
        }
    return false;
}

// The plane through which the ray enters the piece within `*reach`, which is cut to that distance; or NULL.
static const Plane *enter_piece(const Geometry *geometry, const ConvexPiece *piece, Precise origin,
                                Precise direction, double *reach)
{
    const Plane *planes = geometry->planes.items + piece->first_plane, *entry = NULL;
    double enters = -INFINITY, leaves = *reach;
    for (uint32_t i = 0; i < piece->plane_count; i++) {
        const Precise normal = precise_of(planes[i].normal);
        const double height = precise_dot(normal, origin) - (double)planes[i].offset;
        const double climb = precise_dot(normal, direction);
        if (fabs(climb) < 1e-6) {
            // Planes are rounded, which must not open a crack for a ray along the seam of two bricks.
            if (height > 1e-3)
                return NULL;
        } else if (climb > 0) {
            leaves = fmin(leaves, -height / climb);
        } else if (-height / climb > enters) {
            enters = -height / climb;
            entry = &planes[i];
        }
    }
    if (enters < 0 || enters > leaves)
        return NULL;
    *reach = enters;
    return entry;
}

bool solid_cast_ray(Solid solid, uint8_t open_leaves, Ray ray, float reach, float *distance, Vec3 *normal)
{
    const Precise origin =
        turn_back(solid.orientation, precise_sub(precise_of(ray.origin), position_of(solid)));
    const Precise direction = turn_back(solid.orientation, precise_of(ray.direction));
    const Plane *nearest = NULL;
    double limit = reach;
    const bool has_target = solid.geometry->target.plane_count;
    const ConvexPiece *pieces = has_target ? &solid.geometry->target : solid.geometry->pieces.items;
    for (size_t i = 0; i < (has_target ? 1 : solid.geometry->pieces.count); i++) {
        const Plane *entry = !leaf_shows(pieces[i].leaf, open_leaves)
                                 ? NULL
                                 : enter_piece(solid.geometry, &pieces[i], origin, direction, &limit);
        nearest = entry ? entry : nearest;
    }
    if (!nearest)
        return false;
    *distance = (float)limit;
    *normal = orient_vec3(solid.orientation, nearest->normal);
    return true;
}
