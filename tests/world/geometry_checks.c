#include "world/geometry_checks.h"

#include "support/test.h"

Geometry *geometry_of_asset(const char *asset, Int3 half)
{
    const Shape *shape = shape_find(asset);
    if (!shape)
        fail_msg("%s has no shape", asset);
    return shape_geometry(shape, half);
}

Precise face_area_vector(const Face *face)
{
    const Precise twice =
        precise_cross(precise_sub(precise_of(face->corners[2]), precise_of(face->corners[0])),
                      precise_sub(precise_of(face->corners[3]), precise_of(face->corners[1])));
    return (Precise){{twice.x / 2, twice.y / 2, twice.z / 2}};
}

double volume_of_faces(const Geometry *geometry)
{
    double volume = 0;
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++) {
        const Face *face = &geometry->faces[DETAIL_FULL].items[i];
        volume += precise_dot(face_area_vector(face), precise_of(face->corners[0])) / 3;
    }
    return volume;
}

static double solid_angle(Precise a, Precise b, Precise c)
{
    return 2 * atan2(precise_dot(a, precise_cross(b, c)),
                     1 + precise_dot(a, b) + precise_dot(b, c) + precise_dot(c, a));
}

double faces_wind_around(const Geometry *geometry, Precise point)
{
    double angle = 0;
    for (size_t i = 0; i < geometry->faces[DETAIL_FULL].count; i++) {
        Precise rays[4];
        for (int corner = 0; corner < 4; corner++)
            rays[corner] = precise_normalize(
                precise_sub(precise_of(geometry->faces[DETAIL_FULL].items[i].corners[corner]), point));
        angle += solid_angle(rays[0], rays[1], rays[2]) + solid_angle(rays[0], rays[2], rays[3]);
    }
    return angle / (4 * M_PI);
}

double depth_in_pieces(const Geometry *geometry, Precise point)
{
    double deepest = -INFINITY;
    for (size_t i = 0; i < geometry->pieces.count; i++) {
        const ConvexPiece *piece = &geometry->pieces.items[i];
        double depth = INFINITY;
        for (uint32_t j = 0; j < piece->plane_count; j++) {
            const Plane *plane = &geometry->planes.items[piece->first_plane + j];
            depth = fmin(depth, (double)plane->offset - precise_dot(precise_of(plane->normal), point));
        }
        deepest = fmax(deepest, depth);
    }
    return deepest;
}

Precise random_point_in(Random *random, Int3 half)
{
    Precise point;
    for (int axis = 0; axis < 3; axis++)
        point.axis[axis] = (2 * (double)random_unit(random) - 1) * half.axis[axis];
    return point;
}
