#include "world/models/modeller.h"

#include "base/precise.h"
#include "world/models/hull.h"

#include <assert.h>

ModelFrame frame_identity(void)
{
    return (ModelFrame){.axes = {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}};
}

ModelFrame frame_of_pose(Pose pose)
{
    return (ModelFrame){pose.position,
                        {quat_rotate(pose.rotation, vec3(1, 0, 0)), quat_rotate(pose.rotation, vec3(0, 1, 0)),
                         quat_rotate(pose.rotation, vec3(0, 0, 1))}};
}

Vec3 frame_direction(const ModelFrame *frame, Vec3 a)
{
    const Vec3 level = vec3_add_scaled(vec3_scale(frame->axes[0], a.x), frame->axes[1], a.y);
    return vec3_add_scaled(level, frame->axes[2], a.z);
}

Vec3 frame_point(const ModelFrame *frame, Vec3 a)
{
    return vec3_add(frame->origin, frame_direction(frame, a));
}

static void set_axes(Modeller *m, Vec3 x, Vec3 y, Vec3 z)
{
    const ModelFrame *old = &m->pen.frame;
    const ModelFrame frame = {old->origin,
                              {frame_direction(old, x), frame_direction(old, y), frame_direction(old, z)}};
    m->pen.frame = frame;
}

Modeller modeller_unboxed(Geometry *geometry, Detail detail)
{
    return (Modeller){.pen = {.frame = frame_identity(), .shade = SHADE_FULL},
                      .detail = detail,
                      .geometry = geometry,
                      .is_unboxed = true};
}

void model_within(Modeller *m, ModelFrame frame)
{
    m->pen.frame.origin = frame_point(&m->pen.frame, frame.origin);
    set_axes(m, frame.axes[0], frame.axes[1], frame.axes[2]);
}

void model_move(Modeller *m, float x, float y, float z)
{
    m->pen.frame.origin = frame_point(&m->pen.frame, vec3(x, y, z));
}

void model_scale(Modeller *m, float x, float y, float z)
{
    set_axes(m, vec3(x, 0, 0), vec3(0, y, 0), vec3(0, 0, z));
}

void model_turn(Modeller *m, Side axis, float degrees)
{
    const Quat turn = quat_about(vec3_of(side_direction(axis)), radians(degrees));
    set_axes(m, quat_rotate(turn, vec3(1, 0, 0)), quat_rotate(turn, vec3(0, 1, 0)),
             quat_rotate(turn, vec3(0, 0, 1)));
}

void model_axes(Modeller *m, Side x, Side y, Side z)
{
    set_axes(m, vec3_of(side_direction(x)), vec3_of(side_direction(y)), vec3_of(side_direction(z)));
}

Vec3 model_at_least(Modeller *m, Int3 half, Int3 least)
{
    const Vec3 drawn = vec3_of(int3_max(half, least));
    model_scale(m, (float)half.x / drawn.x, (float)half.y / drawn.y, (float)half.z / drawn.z);
    return drawn;
}

void model_brick_style(Modeller *m, Surface top)
{
    m->pen.is_bevelled = m->pen.is_solid = true;
    m->surfaces[SIDE_Z_POS] = (uint8_t)top;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
}

void model_centre_stud(Modeller *m)
{
    m->geometry->pattern_origin.x = m->geometry->pattern_origin.y = -5;
}

// Rounding can leave a point a hair to either side of the box's surface, where it must be exact.
static Vec3 snap_to_box(const Modeller *m, Vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        const float half = m->half.axis[axis];
        if (fabsf(fabsf(point.axis[axis]) - half) <= half * 2e-6F)
            point.axis[axis] = copysignf(half, point.axis[axis]);
    }
    return point;
}

static Vec3 place(const Modeller *m, Vec3 point)
{
    point = frame_point(&m->pen.frame, point);
    return m->is_unboxed ? point : snap_to_box(m, point);
}

static void add_face(Modeller *m, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    Face face = {.corners = {a, b, c, d},
                 .surface = m->pen.surface,
                 .side = SIDE_COUNT,
                 .shade = m->pen.shade,
                 .dress = m->pen.dress};
    const Vec3 area = polygon_area_vector(face.corners, 4);
    if (vec3_length(area) < 1e-7F)
        return;
    // The first three corners tell the facing, so they must not be in line.
    if (vec3_length(polygon_area_vector(face.corners, 3)) < vec3_length(area) * 1e-3F) {
        const Vec3 turned[4] = {b, c, d, a};
        for (int i = 0; i < 4; i++)
            face.corners[i] = turned[i];
    }
    for (int i = 0; i < 4; i++)
        face.normals[i] = vec3_normalize(area);
    face.bevels = m->pen.is_bevelled ? 0xf : 0;
    array_push(&m->geometry->faces[m->detail], face);
}

static void add_quad(Modeller *m, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    const Vec3 normal = vec3_normalize(polygon_area_vector(POINTS(a, b, c, d)));
    const float warp = fabsf(vec3_dot(normal, vec3_sub(b, a)));
    if (warp < 1e-3F + (vec3_length(a) + vec3_length(b)) * 1e-6F) {
        add_face(m, a, b, c, d);
    } else {
        add_face(m, a, b, c, c);
        add_face(m, a, c, d, d);
    }
}

static bool is_mirrored(const ModelFrame *frame)
{
    return vec3_dot(vec3_cross(frame->axes[0], frame->axes[1]), frame->axes[2]) < 0;
}

static void add_polygon(Modeller *m, const Vec3 *corners, int count, bool is_reversed)
{
    assert(count <= HULL_MAX_POINTS);
    is_reversed ^= is_mirrored(&m->pen.frame);
    Vec3 placed[HULL_MAX_POINTS];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Vec3 point = place(m, corners[is_reversed ? count - 1 - i : i]);
        if (kept == 0 || (!vec3_equal(point, placed[kept - 1]) && !vec3_equal(point, placed[0])))
            placed[kept++] = point;
    }
    // A strip of quads, each with two of the polygon's edges, has fewer slivers than a fan.
    for (int low = 0, high = kept - 1; high - low >= 2; low++, high--)
        add_quad(m, placed[low], placed[low + 1], placed[int_max(high - 1, low + 2)], placed[high]);
}

void model_polygon(Modeller *m, const Vec3 *corners, int count)
{
    add_polygon(m, corners, count, false);
}

void model_polygon_facing(Modeller *m, Vec3 outward, const Vec3 *corners, int count)
{
    add_polygon(m, corners, count, vec3_dot(polygon_area_vector(corners, count), outward) < 0);
}

void model_sheet(Modeller *m, const Vec3 *corners, int count)
{
    add_polygon(m, corners, count, false);
    add_polygon(m, corners, count, true);
}

static Vec3 box_corner(Vec3 min, Vec3 max, int bits)
{
    return vec3(bits & 1 ? max.x : min.x, bits & 2 ? max.y : min.y, bits & 4 ? max.z : min.z);
}

void model_open_box(Modeller *m, Vec3 min, Vec3 max, unsigned open_sides)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int axis = side / 2, at = side & 1 ? 0 : 1 << axis, u = 1 << (axis + 1) % 3,
                  v = 1 << (axis + 2) % 3;
        const Vec3 corners[4] = {box_corner(min, max, at), box_corner(min, max, at | u),
                                 box_corner(min, max, at | u | v), box_corner(min, max, at | v)};
        if (!(open_sides >> side & 1))
            add_polygon(m, corners, 4, side & 1);
    }
    if (m->pen.is_solid)
        model_box_piece(m, min, max);
}

void model_box(Modeller *m, Vec3 min, Vec3 max)
{
    model_open_box(m, min, max, 0);
}

static void facet_corners(const Facet *facet, const Vec3 *points, Vec3 *corners)
{
    for (int i = 0; i < facet->count; i++)
        corners[i] = points[facet->corners[i]];
}

static void draw_hull(Modeller *m, const Vec3 *points, int count, bool has_roof)
{
    Hull hull = hull_of(points, count);
    for (size_t i = 0; i < hull.count; i++) {
        Vec3 corners[HULL_MAX_POINTS] = {0};
        facet_corners(&hull.items[i], points, corners);
        if (has_roof || polygon_area_vector(corners, hull.items[i].count).z <= 0)
            model_polygon(m, corners, hull.items[i].count);
    }
    array_free(&hull);
}

void model_hull(Modeller *m, const Vec3 *points, int count)
{
    draw_hull(m, points, count, true);
    if (m->pen.is_solid)
        model_piece(m, points, count);
}

void model_hull_walls(Modeller *m, const Vec3 *points, int count)
{
    draw_hull(m, points, count, false);
}

static void add_edge(Geometry *geometry, ConvexPiece *piece, Vec3 from, Vec3 to)
{
    const Vec3 direction = precise_round(precise_normalize(precise_sub(precise_of(to), precise_of(from))));
    for (size_t i = piece->first_edge; i < geometry->edges.count; i++)
        if (vec3_length(vec3_cross(geometry->edges.items[i], direction)) < 2e-7F)
            return;
    array_push(&geometry->edges, direction);
    piece->edge_count++;
}

static void add_plane(Geometry *geometry, const Vec3 *corners, int count)
{
    const Vec3 normal = vec3_normalize(polygon_area_vector(corners, count));
    double offset = -INFINITY;
    for (int i = 0; i < count; i++)
        offset = fmax(offset, precise_dot(precise_of(normal), precise_of(corners[i])));
    array_push(&geometry->planes, (Plane){normal, (float)offset});
}

static void add_piece(Geometry *geometry, const Hull *hull, const Vec3 *points, int8_t leaf)
{
    ConvexPiece piece = {.first_point = (uint32_t)geometry->points.count,
                         .first_plane = (uint32_t)geometry->planes.count,
                         .plane_count = (uint32_t)hull->count,
                         .first_edge = (uint32_t)geometry->edges.count,
                         .bounds = bounds_empty(),
                         .leaf = leaf};
    bool is_added[HULL_MAX_POINTS] = {0};
    for (const Facet *facet = hull->items; facet < hull->items + hull->count; facet++) {
        Vec3 corners[HULL_MAX_POINTS] = {0};
        facet_corners(facet, points, corners);
        add_plane(geometry, corners, facet->count);
        for (int i = 0; i < facet->count; i++) {
            add_edge(geometry, &piece, corners[i], corners[(i + 1) % facet->count]);
            if (is_added[facet->corners[i]])
                continue;
            is_added[facet->corners[i]] = true;
            array_push(&geometry->points, corners[i]);
            piece.point_count++;
            piece.bounds = bounds_union(piece.bounds, (Bounds){corners[i], corners[i]});
        }
    }
    array_push(&geometry->pieces, piece);
}

void model_piece(Modeller *m, const Vec3 *points, int count)
{
    assert(count <= HULL_MAX_POINTS);
    if (model_is_far(m) || m->skips_pieces)
        return;
    Vec3 placed[HULL_MAX_POINTS] = {0};
    for (int i = 0; i < count; i++)
        placed[i] = place(m, points[i]);
    Hull hull = hull_of(placed, count);
    if (hull.count > 0)
        add_piece(m->geometry, &hull, placed, m->pen.dress.leaf);
    array_free(&hull);
}

// Leaves out repeated corners, and winds it to face away from `inside`.
static void add_facet(Hull *hull, const Vec3 *points, Facet facet, Vec3 inside)
{
    Facet kept = {0};
    for (int i = 0; i < facet.count; i++)
        if (vec3_length(vec3_sub(points[facet.corners[i]], points[facet.corners[(i + 1) % facet.count]])) >
            1e-3F)
            kept.corners[kept.count++] = facet.corners[i];
    Vec3 corners[HULL_MAX_POINTS] = {0};
    facet_corners(&kept, points, corners);
    const Vec3 area = polygon_area_vector(corners, kept.count);
    facet = kept;
    for (int i = 0; vec3_dot(area, vec3_sub(inside, corners[0])) > 0 && i < kept.count; i++)
        facet.corners[i] = kept.corners[kept.count - 1 - i];
    if (vec3_length(area) > 1e-5F)
        array_push(hull, facet);
}

void model_prism_piece(Modeller *m, const Vec3 *points, int count)
{
    assert(count <= HULL_MAX_POINTS);
    if (model_is_far(m) || m->skips_pieces)
        return;
    const int ring = count / 2;
    Vec3 placed[HULL_MAX_POINTS] = {0}, inside = {0};
    Facet ends[2] = {{.count = ring}, {.count = ring}};
    for (int i = 0; i < 2 * ring; i++) {
        placed[i] = place(m, points[i]);
        inside = vec3_add_scaled(inside, placed[i], 1 / (float)count);
        ends[i >= ring].corners[i >= ring ? i - ring : i] = (uint8_t)i;
    }
    Hull hull = {0};
    for (int i = 0; i < ring; i++)
        add_facet(&hull, placed,
                  (Facet){{(uint8_t)i, (uint8_t)((i + 1) % ring), (uint8_t)(ring + (i + 1) % ring),
                           (uint8_t)(ring + i)},
                          4},
                  inside);
    add_facet(&hull, placed, ends[0], inside);
    add_facet(&hull, placed, ends[1], inside);
    if (hull.count >= 4)
        add_piece(m->geometry, &hull, placed, m->pen.dress.leaf);
    array_free(&hull);
}

void model_box_piece(Modeller *m, Vec3 min, Vec3 max)
{
    Vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = box_corner(min, max, m->is_unboxed ? i ^ (i >> 1 & 1) : i);
    (m->is_unboxed ? model_prism_piece : model_piece)(m, corners, 8);
}

void model_take_target(Modeller *m)
{
    if (!model_is_far(m))
        m->geometry->target = m->geometry->pieces.items[--m->geometry->pieces.count];
}

size_t model_mark(const Modeller *m)
{
    return m->geometry->faces[m->detail].count;
}

static bool face_has_corner(const Face *face, Vec3 point)
{
    return vec3_equal(face->corners[0], point) || vec3_equal(face->corners[1], point) ||
           vec3_equal(face->corners[2], point) || vec3_equal(face->corners[3], point);
}

// A normal that strays too far from its face's is at a tip or a knife edge, which stays sharp.
static Vec3 shading_normal(Vec3 wanted, Vec3 flat)
{
    wanted = vec3_normalize(wanted);
    return vec3_dot(wanted, flat) > 0.3F ? wanted : flat;
}

void model_smooth(Modeller *m, size_t mark)
{
    const size_t count = model_mark(m) - mark;
    if (count == 0)
        return;
    Face *faces = m->geometry->faces[m->detail].items + mark;
    Vec3 *flat = NEW_ARRAY(Vec3, count);
    for (size_t i = 0; i < count; i++)
        flat[i] = faces[i].normals[0];
    for (size_t i = 0; i < count; i++)
        for (int corner = 0; corner < 4; corner++) {
            Vec3 sum = {0};
            for (size_t other = 0; other < count; other++)
                if (face_has_corner(&faces[other], faces[i].corners[corner]))
                    sum = vec3_add(sum, flat[other]);
            faces[i].normals[corner] = shading_normal(sum, flat[i]);
        }
    free(flat);
}

void model_fit(Modeller *m)
{
    Face *faces = m->geometry->faces[m->detail].items;
    const size_t corner_count = model_mark(m) * 4;
    for (int axis = 0; axis < 3; axis++) {
        float least = INFINITY, most = -INFINITY;
        for (size_t i = 0; i < corner_count; i++) {
            least = float_min(least, faces[i / 4].corners[i % 4].axis[axis]);
            most = float_max(most, faces[i / 4].corners[i % 4].axis[axis]);
        }
        const float half = m->half.axis[axis];
        for (size_t i = 0; i < corner_count && most > least; i++) {
            float *coordinate = &faces[i / 4].corners[i % 4].axis[axis];
            *coordinate = ((*coordinate - least) / (most - least) * 2 - 1) * half;
            faces[i / 4].normals[i % 4].axis[axis] *= (most - least) / (2 * half);
        }
    }
    for (size_t i = 0; i < corner_count; i++) {
        Face *face = &faces[i / 4];
        const Vec3 flat = vec3_normalize(polygon_area_vector(face->corners, 4));
        face->corners[i % 4] = snap_to_box(m, face->corners[i % 4]);
        face->normals[i % 4] = shading_normal(face->normals[i % 4], flat);
    }
}
