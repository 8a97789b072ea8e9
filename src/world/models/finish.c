#include "world/models/finish.h"

#include "base/precise.h"
#include "world/models/hull.h"

#include <assert.h>

enum { SIMPLE_FACE_COUNT = 16 }; // a model with no more needs no far version

Face face_of_side(Vec3 half, Side side)
{
    const int axis = (int)side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
    const float sign = side & 1 ? -1.0F : 1.0F;
    Face face = {.side = (uint8_t)side, .bevels = 0xf, .shade = SHADE_FULL};
    for (int i = 0; i < 4; i++) {
        face.corners[i].axis[axis] = sign * half.axis[axis];
        face.corners[i].axis[u] = i == 1 || i == 2 ? half.axis[u] : -half.axis[u];
        face.corners[i].axis[v] = sign * (i >= 2 ? half.axis[v] : -half.axis[v]);
        face.normals[i].axis[axis] = sign;
    }
    return face;
}

static Vec3 flat_normal(const Face *face)
{
    return vec3_normalize(polygon_area_vector(face->corners, 4));
}

static void classify_face(const Modeller *m, Face *face)
{
    const Side facing = side_nearest(flat_normal(face));
    const int axis = (int)facing / 2;
    const float level = face->corners[0].axis[axis];
    const bool is_level = face->corners[1].axis[axis] == level && face->corners[2].axis[axis] == level &&
                          face->corners[3].axis[axis] == level;
    if (is_level && level == (facing & 1 ? -m->half.axis[axis] : m->half.axis[axis]))
        face->side = (uint8_t)facing;
    if (face->surface != SURFACE_SMOOTH)
        return;
    if (face->side != SIDE_COUNT)
        face->surface = m->surfaces[facing];
    else if (!is_level)
        face->surface = m->slope_surface;
}

// Tells whether the faces fill a side. If they do and all look alike, one quad replaces them.
static bool merge_full_side(Modeller *m, Side side)
{
    Face *faces = m->geometry->faces[m->detail].items, whole = face_of_side(m->half, side);
    const size_t count = model_mark(m);
    double area = 0;
    size_t parts = 0;
    bool are_alike = true;
    for (size_t i = 0; i < count; i++) {
        if (faces[i].side != side)
            continue;
        area += (double)vec3_length(polygon_area_vector(faces[i].corners, 4));
        are_alike &= parts++ == 0 || (faces[i].surface == whole.surface && faces[i].shade == whole.shade);
        whole.surface = faces[i].surface;
        whole.shade = faces[i].shade;
    }
    if (area < (double)vec3_length(polygon_area_vector(whole.corners, 4)) * (1 - 1e-6))
        return false;
    if (are_alike) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++)
            if (faces[i].side != side)
                faces[kept++] = faces[i];
        faces[kept++] = whole;
        m->geometry->faces[m->detail].count = kept;
    }
    return true;
}

// An edge of a bevelled face.
typedef struct {
    Face *face;
    int corner;
    Precise from, along, normal; // the last two have length 1; the normal is the flat one
    double length;
} Edge;

static bool is_on_box_edge(Vec3 half, Vec3 point)
{
    return (fabsf(point.x) == half.x) + (fabsf(point.y) == half.y) + (fabsf(point.z) == half.z) >= 2;
}

// An edge is outer when the face across it falls away, and the two are not shaded as one surface.
static bool is_outer_edge(const Modeller *m, const Edge *edge, const Edge *edges, size_t count)
{
    const Vec3 *corners = edge->face->corners;
    const Vec3 middle = vec3_lerp(corners[edge->corner], corners[(edge->corner + 1) % 4], 0.5F);
    const double slack = 1e-4 + (double)vec3_length(middle) * 2e-7;
    for (const Edge *other = edges; other < edges + count; other++) {
        if (precise_dot(edge->along, other->along) > -0.99999)
            continue;
        const Precise offset = precise_sub(precise_of(middle), other->from);
        const double along = precise_dot(offset, other->along);
        if (along < 0 || along > other->length || precise_length(precise_cross(offset, other->along)) > slack)
            continue;
        const Vec3 here = edge->face->normals[edge->corner],
                   there = other->face->normals[(other->corner + 1) % 4];
        return precise_dot(precise_cross(edge->normal, other->normal), edge->along) > 1e-3 &&
               vec3_dot(here, there) < 0.9999F;
    }
    return is_on_box_edge(m->half, middle);
}

static void find_bevels(Modeller *m)
{
    ARRAY(Edge) edges = {0};
    for (size_t i = 0; i < model_mark(m); i++) {
        Face *face = &m->geometry->faces[m->detail].items[i];
        for (int corner = 0; corner < 4 && face->bevels; corner++) {
            const Precise from = precise_of(face->corners[corner]);
            const Precise span = precise_sub(precise_of(face->corners[(corner + 1) % 4]), from);
            if (precise_length(span) > 0)
                array_push(&edges, (Edge){face, corner, from, precise_normalize(span),
                                          precise_of(flat_normal(face)), precise_length(span)});
        }
        face->bevels = 0;
    }
    for (size_t i = 0; i < edges.count; i++)
        if (is_outer_edge(m, &edges.items[i], edges.items, edges.count))
            edges.items[i].face->bevels |= (uint8_t)(1 << edges.items[i].corner);
    array_free(&edges);
}

// The hull of the corners that reach farthest toward the box's sides, edges and corners.
static void add_enclosing_piece(Modeller *m)
{
    const Face *faces = m->geometry->faces[DETAIL_FULL].items;
    Vec3 extremes[27] = {0};
    for (int way = 0; way < 27; way++) {
        const Vec3 signs = vec3_of(int3(way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1));
        const Vec3 direction = vec3(signs.x / m->half.x, signs.y / m->half.y, signs.z / m->half.z);
        float reach = -INFINITY;
        for (size_t i = 0; i < model_mark(m) * 4; i++)
            if (vec3_dot(direction, faces[i / 4].corners[i % 4]) > reach) {
                extremes[way] = faces[i / 4].corners[i % 4];
                reach = vec3_dot(direction, extremes[way]);
            }
        // On a coarse lattice, points are either exactly in a plane or clearly not, which keeps the hull
        // sound.
        for (int axis = 0; axis < 3; axis++)
            extremes[way].axis[axis] = roundf(extremes[way].axis[axis] / m->half.axis[axis] * 16) / 16;
    }
    m->pen.frame = frame_identity();
    model_scale(m, m->half.x, m->half.y, m->half.z);
    model_piece(m, extremes, 27);
}

static void run_model(Geometry *geometry, void (*model)(Modeller *, Int3), Int3 drawn, Int3 half,
                      Detail detail)
{
    Modeller m = {.pen = {.frame = frame_identity(), .shade = SHADE_FULL},
                  .detail = detail,
                  .half = vec3_of(half),
                  .geometry = geometry};
    model_scale(&m, m.half.x / (float)drawn.x, m.half.y / (float)drawn.y, m.half.z / (float)drawn.z);
    model(&m, drawn);
    assert(model_mark(&m) <= GEOMETRY_MAX_FACES);

    for (size_t i = 0; i < model_mark(&m); i++)
        classify_face(&m, &geometry->faces[detail].items[i]);
    for (int side = 0; side < SIDE_COUNT; side++)
        if (merge_full_side(&m, (Side)side) && detail == DETAIL_FULL)
            geometry->full_sides |= (uint8_t)(1 << side);
    find_bevels(&m);
    if (detail == DETAIL_FULL && geometry->pieces.count == 0)
        add_enclosing_piece(&m);
}

Geometry *geometry_from_model(void (*model)(Modeller *, Int3), Int3 drawn, Int3 half)
{
    Geometry *geometry = NEW(Geometry);
    geometry->pattern_origin = vec3_of(int3(-half.x, -half.y, half.z));
    run_model(geometry, model, drawn, half, DETAIL_FULL);
    if (geometry->faces[DETAIL_FULL].count > SIMPLE_FACE_COUNT)
        run_model(geometry, model, drawn, half, DETAIL_FAR);
    if (geometry->faces[DETAIL_FAR].count >= geometry->faces[DETAIL_FULL].count)
        array_free(&geometry->faces[DETAIL_FAR]);
    geometry_find_stud_grids(geometry);
    return geometry;
}
