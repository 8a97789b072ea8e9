// Building bricks with curved or eight-sided outlines: poles, arches, rounds, cones and octos.
#include "world/models/models.h"

// In a full turn. Always a multiple of four, so that an ellipse touches its box.
static int facets_for(const Modeller *m, int32_t radius)
{
    return model_count(m, int_min(36, 8 + 8 * ((radius + 1) / 2)), radius <= 10 ? 8 : 16);
}

static void extrude_exactly(Modeller *m, Outline outline, int32_t half_length)
{
    m->pen.is_bevelled = m->pen.is_solid = true;
    model_extrude(m, outline, (float)-half_length, (float)half_length);
}

void make_pole(Modeller *m, Int3 half)
{
    model_scale(m, (float)half.x, (float)half.y, 1);
    extrude_exactly(m, outline_circle(facets_for(m, int_max(half.x, half.y))), half.z);
}

void make_round_half(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    Outline outline = {0};
    outline_add_arc(&outline, (Corner){-h.x, 0}, (Corner){2 * h.x, h.y}, -90, 90,
                    facets_for(m, int_max(2 * half.x, half.y)) / 2);
    extrude_exactly(m, outline, half.z);
}

// A quarter ellipse about (x-, y-), closed through that corner or through the opposite one.
static void extrude_quarter(Modeller *m, Int3 half, float closing_sign)
{
    const Vec3 h = vec3_of(half);
    Outline outline = OUTLINE(closing_sign * h.x, closing_sign * h.y);
    outline_add_arc(&outline, (Corner){-h.x, -h.y}, (Corner){2 * h.x, 2 * h.y}, 0, 90,
                    int_max(3, facets_for(m, 2 * int_max(half.x, half.y)) / 4));
    extrude_exactly(m, outline, half.z);
}

void make_round_corner(Modeller *m, Int3 half)
{
    extrude_quarter(m, half, -1);
}

void make_corner_tile(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_SMOOTH);
    extrude_quarter(m, half, -1);
}

void make_inverse_corner_tile(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_SMOOTH);
    extrude_quarter(m, half, 1);
}

void make_rounded_cap(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    Outline outline = OUTLINE(-h.y, -h.z, h.y, -h.z);
    outline_add_arc(&outline, (Corner){0, -0.25F * h.z}, (Corner){h.y, 1.25F * h.z}, 0, 180,
                    facets_for(m, int_max(half.y, half.z)) / 2);
    outline.corners[2].is_soft = outline.corners[outline.count - 1].is_soft = true;
    model_brick_style(m, SURFACE_SMOOTH);
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    extrude_exactly(m, outline, half.x);
}

// The curve of an opening from (-reach, foot) to (reach, foot), `rise` high and at most a semicircle.
static void add_arch_curve(Outline *outline, double reach, double foot, double rise, int facets)
{
    const double radius = (reach * reach + rise * rise) / (2 * rise), sweep = 2 * atan2(rise, reach);
    outline_add(outline, (float)-reach, (float)foot);
    for (int i = 1; i < facets; i++) {
        const double angle = sweep * (2 * i - facets) / facets, drop = 2 * radius * pow(sin(angle / 2), 2);
        outline_add(outline, (float)(radius * sin(angle)), (float)(foot + rise - drop));
        outline->corners[outline->count - 1].is_soft = true;
    }
    outline_add(outline, (float)reach, (float)foot);
}

void make_arch(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    const float reach = h.y - 10, height = 2 * h.z - 4, rise = float_min(height, reach);
    if (rise <= 0) {
        make_brick(m, half);
        return;
    }
    Outline outline = OUTLINE(h.y, -h.z, h.y, h.z, -h.y, h.z, -h.y, -h.z);
    if (height > rise)
        outline_add(&outline, -reach, -h.z);
    add_arch_curve(&outline, reach, height - rise - h.z, rise, model_count(m, reach <= 20 ? 16 : 20, 6));
    if (height > rise)
        outline_add(&outline, reach, -h.z);
    model_brick_style(m, SURFACE_STUDS);
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    extrude_exactly(m, outline, half.x);
}

void make_arch_inverted(Modeller *m, Int3 half)
{
    model_scale(m, 1, 1, -1);
    make_arch(m, half);
}

void make_round(Modeller *m, Int3 half)
{
    const float radius = (float)half.x, z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_lathe(m, model_count(m, 32, half.x > 10 ? 16 : 12),
                RINGS({0, -z}, {radius, -z}, {radius, z}, {0, z}));
}

// A one-stud round on a narrow foot. From afar it has no foot.
static void footed_round(Modeller *m, float z, float foot_height, float top_radius)
{
    const float shoulder = foot_height - z;
    model_brick_style(m, SURFACE_STUDS);
    if (model_is_far(m)) {
        model_lathe(m, 8, RINGS({0, -z}, {4.8F, -z}, {top_radius, z}, {0, z}));
        return;
    }
    m->pen.is_solid = false;
    // The foot passes into one disc under the body, which takes fewer faces than a ring around it.
    model_lathe(m, 12, RINGS({0, -z}, {4, -z}, {4, shoulder}));
    model_lathe(m, 16, RINGS({0, shoulder}, {5, shoulder}, {top_radius, z}, {0, z}));
    model_loft_piece(m, outline_circle(16), RINGS({4, -z}, {5, shoulder}, {top_radius, z}));
}

void make_small_round(Modeller *m, Int3 half)
{
    footed_round(m, (float)half.z, half.z > 2 ? 2 : 2.5F, 5);
}

void make_small_cone(Modeller *m, Int3 half)
{
    footed_round(m, (float)half.z, 2, 3);
}

void make_cone(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_centre_stud(m);
    model_lathe(m, model_count(m, 24, 12), RINGS({0, -z}, {10, -z}, {10, 2 - z, FINE}, {5, z}, {0, z}));
}

void make_inverted_cone(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_lathe(m, model_count(m, 16, 8), RINGS({0, -z}, {3, -z}, {5, z - 2, FINE}, {5, z}, {0, z}));
}

// Corners are cut back by 0.6 of the half width.
static Outline octagon(void)
{
    return OUTLINE(1, -0.4F, 1, 0.4F, 0.4F, 1, -0.4F, 1, -1, 0.4F, -1, -0.4F, -0.4F, -1, 0.4F, -1);
}

void make_octo(Modeller *m, Int3 half)
{
    const float width = (float)half.x, z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_loft(m, octagon(), RINGS({0, -z}, {width, -z}, {width, z}, {0, z}));
}

// Narrows to half its width, where one stud is in the middle.
void make_octo_cone(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_centre_stud(m);
    model_loft(m, octagon(), RINGS({0, -z}, {10, -z}, {5, z}, {0, z}));
}

void make_octo_cone_inverted(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_brick_style(m, SURFACE_STUDS);
    model_loft(m, octagon(), RINGS({0, -z}, {5, -z}, {10, z}, {0, z}));
}

// Octo pipes are drawn in a box from -1 to 1.
static void begin_pipe(Modeller *m, Int3 half, Surface top, Surface branch)
{
    model_brick_style(m, top);
    m->pen.is_solid = false;
    m->surfaces[SIDE_Y_POS] = (uint8_t)branch;
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
}

// The octagon at z = -1, and its image where a pipe up from there meets the plane z = -y.
static void mitred_pipe(Vec3 points[16])
{
    const Outline section = octagon();
    for (int i = 0; i < 8; i++) {
        points[i] = vec3(section.corners[i].x, section.corners[i].y, -1);
        points[8 + i] = vec3(points[i].x, points[i].y, -points[i].y);
    }
}

static void elbow(Modeller *m, Int3 half, Surface branch)
{
    Vec3 points[16];
    mitred_pipe(points);
    begin_pipe(m, half, SURFACE_SMOOTH, branch);
    for (int arm = 0; arm < 2; arm++) {
        for (int i = 0; i < 8; i++)
            model_polygon(m, POINTS(points[i], points[(i + 1) % 8], points[8 + (i + 1) % 8], points[8 + i]));
        model_polygon_facing(m, vec3(0, 0, -1), points, 8);
        model_piece(m, points, 16);
        model_axes(m, SIDE_X_POS, SIDE_Z_NEG, SIDE_Y_NEG); // mirrors in the mitre
    }
}

void make_octo_elbow(Modeller *m, Int3 half)
{
    elbow(m, half, SURFACE_STUDS);
}

void make_octo_elbow_inverted(Modeller *m, Int3 half)
{
    elbow(m, half, SURFACE_UNDERSIDE);
}

static void tee(Modeller *m, Int3 half, Surface branch)
{
    const float c = 0.4F;
    begin_pipe(m, half, SURFACE_STUDS, branch);
    model_loft_piece(m, octagon(), RINGS({1, -1}, {1, 1}));
    model_polygon(m, POINTS({{-c, -1, -1}}, {{c, -1, -1}}, {{c, -1, 1}}, {{-c, -1, 1}}));
    model_loft(m, octagon(), RINGS({0, -1}, {1, -1}));
    model_loft(m, octagon(), RINGS({1, 1}, {0, 1}));
    for (int side = 0; side < 2; side++) {
        model_polygon(m, POINTS({{c, -1, -1}}, {{1, -c, -1}}, {{1, -c, 1}}, {{c, -1, 1}}));
        model_polygon(m, POINTS({{1, -c, -1}}, {{1, c, -1}}, {{1, c, 1}}, {{1, -c, 1}}));
        model_polygon(m, POINTS({{1, c, -c}}, {{1, 1, -c}}, {{1, 1, c}}, {{1, c, c}}));
        for (int end = 0; end < 2; end++) { // the two slopes that meet in each armpit
            model_polygon(m, POINTS({{1, c, c}}, {{c, 1, 1}}, {{1, c, 1}}));
            model_polygon(m, POINTS({{1, c, c}}, {{1, 1, c}}, {{c, 1, 1}}));
            model_scale(m, 1, 1, -1);
        }
        model_scale(m, -1, 1, 1);
    }
    model_axes(m, SIDE_Z_POS, SIDE_X_POS, SIDE_Y_POS);
    model_loft(m, octagon(), RINGS({1, 1}, {0, 1}));
    model_loft_piece(m, octagon(), RINGS({1, 0}, {1, 1}));
}

void make_octo_tee(Modeller *m, Int3 half)
{
    tee(m, half, SURFACE_STUDS);
}

void make_octo_tee_inverted(Modeller *m, Int3 half)
{
    tee(m, half, SURFACE_UNDERSIDE);
}
