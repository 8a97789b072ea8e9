#include "world/models/curves.h"

#include "world/models/hull.h"

#include <assert.h>

void outline_add(Outline *outline, float x, float y)
{
    assert(outline->count < OUTLINE_MAX);
    outline->corners[outline->count++] = (Corner){x, y, false};
}

Outline outline_of(const float *coordinates, int count)
{
    Outline outline = {0};
    for (int i = 0; i + 1 < count; i += 2)
        outline_add(&outline, coordinates[i], coordinates[i + 1]);
    return outline;
}

void outline_add_arc(Outline *outline, Corner centre, Corner radii, float from, float to, int facets)
{
    for (int i = 0; i <= facets; i++) {
        const double angle = ((double)from + (double)(to - from) * i / facets) * M_PI / 180;
        // Rounding makes the quarter turns exact.
        const double x = round(cos(angle) * 1e12) / 1e12, y = round(sin(angle) * 1e12) / 1e12;
        outline_add(outline, (float)((double)centre.x + (double)radii.x * x),
                    (float)((double)centre.y + (double)radii.y * y));
        outline->corners[outline->count - 1].is_soft = i > 0 && i < facets;
    }
}

Outline outline_circle(int facets)
{
    Outline outline = {0};
    outline_add_arc(&outline, (Corner){0, 0}, (Corner){1, 1}, 0, 360, facets);
    outline.count--;
    outline.corners[0].is_soft = true;
    return outline;
}

Outline outline_square(void)
{
    return OUTLINE(1, -1, 1, 1, -1, 1, -1, -1);
}

static Vec3 at_height(Corner corner, float z)
{
    return vec3(corner.x, corner.y, z);
}

// Twice the area of the triangle; positive when it winds from +X toward +Y.
static double turn_of(Corner a, Corner b, Corner c)
{
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

static Corner corner_at(const Outline *outline, int index)
{
    return outline->corners[index % outline->count];
}

// Twice the area of the polygon on `length` corners in a row.
static double run_area(const Outline *outline, int first, int length)
{
    double area = 0;
    for (int i = 2; i < length; i++)
        area += turn_of(corner_at(outline, first), corner_at(outline, first + i - 1),
                        corner_at(outline, first + i));
    return area;
}

static Outline wound_forward(Outline outline)
{
    Outline forward = outline;
    if (run_area(&outline, 0, outline.count) < 0)
        for (int i = 1; i < outline.count; i++)
            forward.corners[i] = outline.corners[outline.count - i];
    return forward;
}

// True when those corners make a convex polygon with no other corner in it or on it.
static bool can_cut_off(const Outline *outline, int first, int length)
{
    for (int i = 0; i < length; i++)
        if (turn_of(corner_at(outline, first + i), corner_at(outline, first + (i + 1) % length),
                    corner_at(outline, first + (i + 2) % length)) < 0)
            return false;
    for (int other = length; other < outline->count; other++) {
        int edge = 0;
        while (edge < length &&
               turn_of(corner_at(outline, first + edge), corner_at(outline, first + (edge + 1) % length),
                       corner_at(outline, first + other)) >= 0)
            edge++;
        if (edge == length)
            return false;
    }
    return true;
}

// Takes the largest convex part that one cut can free. False when nothing is left.
static bool cut_convex_part(Outline *rest, Outline *part)
{
    int best_first = 0, best_length = rest->count;
    double best_area = can_cut_off(rest, 0, rest->count) ? (double)INFINITY : 0;
    for (int first = 0; first < rest->count && !isinf(best_area); first++)
        for (int length = 3; length < rest->count && can_cut_off(rest, first, length); length++)
            if (run_area(rest, first, length) > best_area) {
                best_area = run_area(rest, first, length);
                best_first = first;
                best_length = length;
            }
    if (rest->count < 3 || best_area <= 0)
        return false;
    const Outline whole = *rest;
    part->count = best_length;
    for (int i = 0; i < part->count; i++)
        part->corners[i] = corner_at(&whole, best_first + i);
    rest->count = whole.count - best_length + 2;
    for (int i = 0; i < rest->count; i++)
        rest->corners[i] = corner_at(&whole, best_first + best_length - 1 + i);
    return true;
}

static void lift(const Outline *outline, float z, Vec3 *points)
{
    for (int i = 0; i < outline->count; i++)
        points[i] = at_height(outline->corners[i], z);
}

void model_extrude(Modeller *m, Outline outline, float bottom, float top)
{
    outline = wound_forward(outline);
    size_t mark = model_mark(m);
    for (int i = 0; i < outline.count; i++) {
        const Corner from = outline.corners[i], to = corner_at(&outline, i + 1);
        model_polygon(m, POINTS(at_height(from, bottom), at_height(to, bottom), at_height(to, top),
                                at_height(from, top)));
        if (!to.is_soft || i == outline.count - 1) {
            model_smooth(m, mark);
            mark = model_mark(m);
        }
    }
    for (Outline part; cut_convex_part(&outline, &part);) {
        Vec3 points[2 * OUTLINE_MAX] = {0};
        lift(&part, bottom, points);
        lift(&part, top, points + part.count);
        model_polygon_facing(m, vec3(0, 0, -1), points, part.count);
        model_polygon(m, points + part.count, part.count);
        if (m->pen.is_solid)
            model_piece(m, points, 2 * part.count);
    }
}

void model_patch(Modeller *m, Outline outline, float z)
{
    outline = wound_forward(outline);
    for (Outline part; cut_convex_part(&outline, &part);) {
        Vec3 points[OUTLINE_MAX];
        lift(&part, z, points);
        model_polygon(m, points, part.count);
    }
}

void model_stroke(Modeller *m, Outline path, float width, float z)
{
    for (int i = 0; i + 1 < path.count; i++) {
        Vec3 from = at_height(path.corners[i], z), to = at_height(path.corners[i + 1], z);
        const Vec3 along = vec3_scale(vec3_normalize(vec3_sub(to, from)), width / 2),
                   across = vec3(-along.y, along.x, 0);
        from = vec3_add_scaled(from, along, -0.7F); // so that the joints close
        to = vec3_add_scaled(to, along, 0.7F);
        model_polygon(m, POINTS(vec3_sub(from, across), vec3_sub(to, across), vec3_add(to, across),
                                vec3_add(from, across)));
    }
}

static void ring_points(const Outline *section, const Ring *ring, Vec3 *points)
{
    for (int i = 0; i < section->count; i++)
        points[i] = vec3(ring->x + section->corners[i].x * ring->radius,
                         ring->y + section->corners[i].y * ring->radius, ring->z);
}

static void join_loops(Modeller *m, const Vec3 *from, const Vec3 *to, int count)
{
    for (int i = 0; i < count; i++)
        model_polygon(m, POINTS(from[i], from[(i + 1) % count], to[(i + 1) % count], to[i]));
}

static void draw_band(Modeller *m, const Outline *section, const Ring *from, const Ring *to)
{
    Vec3 first[OUTLINE_MAX] = {0}, second[OUTLINE_MAX] = {0};
    ring_points(section, from, first);
    ring_points(section, to, second);
    const uint8_t shade = m->pen.shade;
    m->pen.shade = to->shade ? to->shade : shade;
    if (from->z == to->z && from->radius == 0)
        model_polygon_facing(m, vec3(0, 0, -1), second, section->count);
    else if (from->z == to->z && to->radius == 0)
        model_polygon(m, first, section->count);
    else
        join_loops(m, first, second, section->count);
    m->pen.shade = shade;
}

void model_loft_piece(Modeller *m, Outline section, const Ring *rings, int count)
{
    Vec3 points[HULL_MAX_POINTS];
    int used = 0;
    for (const Ring *ring = rings; ring < rings + count; ring++)
        if (ring->radius > 0) {
            assert(used + section.count <= HULL_MAX_POINTS);
            ring_points(&section, ring, points + used);
            used += section.count;
        }
    model_piece(m, points, used);
}

void model_loft(Modeller *m, Outline section, const Ring *rings, int count)
{
    const bool is_curved = section.corners[0].is_soft && !m->pen.is_faceted;
    size_t mark = model_mark(m);
    const Ring *from = rings;
    for (const Ring *to = rings + 1; to < rings + count; to++) {
        if (to->flags & FINE && model_is_far(m))
            continue;
        draw_band(m, &section, from, to);
        from = to;
        if (is_curved && (!(to->flags & SOFT) || to == rings + count - 1)) {
            model_smooth(m, mark);
            mark = model_mark(m);
        }
    }
    if (m->pen.is_solid)
        model_loft_piece(m, section, rings, count);
}

void model_lathe(Modeller *m, int facets, const Ring *rings, int count)
{
    model_loft(m, outline_circle(facets), rings, count);
}

void model_ball(Modeller *m, Vec3 centre, Vec3 radii, int facets)
{
    const int bands = (facets + 1) / 2;
    Ring rings[OUTLINE_MAX] = {0};
    for (int i = 0; i <= bands; i++) {
        const float angle = PI * (float)i / (float)bands;
        rings[i] = (Ring){i % bands == 0 ? 0 : sinf(angle), -cosf(angle), SOFT};
    }
    const Pen pen = m->pen;
    model_move(m, centre.x, centre.y, centre.z);
    model_scale(m, radii.x, radii.y, radii.z);
    model_lathe(m, facets, rings, bands + 1);
    m->pen = pen;
}

// Axes whose Z is `along`, a unit vector.
static void axes_along(Vec3 along, Vec3 axes[3])
{
    axes[0] = vec3_normalize(vec3_cross(fabsf(along.z) < 0.9F ? vec3(0, 0, 1) : vec3(0, 1, 0), along));
    axes[1] = vec3_cross(along, axes[0]);
    axes[2] = along;
}

static void loop_around(Vec3 centre, Vec3 along, float radius, int facets, Vec3 *loop)
{
    Vec3 axes[3];
    axes_along(along, axes);
    for (int i = 0; i < facets; i++) {
        const float angle = 2 * PI * (float)i / (float)facets;
        loop[i] = vec3_add_scaled(vec3_add_scaled(centre, axes[0], radius * cosf(angle)), axes[1],
                                  radius * sinf(angle));
    }
}

static Vec3 heading(Vec3 from, Vec3 to)
{
    return vec3_normalize(vec3_sub(to, from));
}

void model_tube(Modeller *m, float radius, int facets, const Vec3 *path, int count)
{
    const size_t mark = model_mark(m);
    Vec3 loops[2][OUTLINE_MAX] = {0};
    loop_around(path[0], heading(path[0], path[1]), radius, facets, loops[0]);
    for (int i = 1; i < count; i++) {
        const Vec3 along = heading(path[i - 1], path[i]), *from = loops[(i - 1) % 2];
        const Vec3 mitre = i + 1 < count ? vec3_add(along, heading(path[i], path[i + 1])) : along;
        for (int j = 0; j < facets; j++)
            loops[i % 2][j] = vec3_add_scaled(
                from[j], along, vec3_dot(vec3_sub(path[i], from[j]), mitre) / vec3_dot(along, mitre));
        join_loops(m, from, loops[i % 2], facets);
    }
    if (!m->pen.is_faceted)
        model_smooth(m, mark);
}

void model_rod(Modeller *m, Vec3 from, Vec3 to, float from_radius, float to_radius, int facets)
{
    const Vec3 along = heading(from, to);
    Vec3 first[OUTLINE_MAX] = {0}, second[OUTLINE_MAX] = {0};
    loop_around(from, along, from_radius, facets, first);
    loop_around(to, along, to_radius, facets, second);
    const size_t mark = model_mark(m);
    join_loops(m, first, second, facets);
    if (!m->pen.is_faceted)
        model_smooth(m, mark);
    model_polygon_facing(m, vec3_scale(along, -1), first, facets);
    model_polygon_facing(m, along, second, facets);
}

void model_rod_piece(Modeller *m, Vec3 from, Vec3 to, float from_radius, float to_radius)
{
    enum { FACETS = 8 };
    Vec3 points[2 * FACETS] = {0};
    loop_around(from, heading(from, to), from_radius, FACETS, points);
    loop_around(to, heading(from, to), to_radius, FACETS, points + FACETS);
    model_prism_piece(m, points, 2 * FACETS);
}
