// Halloween things, creatures and treasure.
#include "world/models/models.h"

static void pumpkin(Modeller *m, float radius, float z)
{
    Outline lobes = outline_circle(model_count(m, 20, 6));
    for (int i = 0; i < lobes.count && !model_is_far(m); i += 2) {
        lobes.corners[i].x *= 0.86F;
        lobes.corners[i].y *= 0.86F;
    }
    model_loft(m, lobes,
               RINGS({0, 0.5F - z}, {radius * 0.6F, -z, SOFT}, {radius * 0.93F, -4.2F, CURVE},
                     {radius, -1, SOFT}, {radius * 0.9F, 2.4F, CURVE}, {radius * 0.55F, 4.6F, SOFT},
                     {0, 3.8F}));
    m->pen.shade = SHADE_DARK;
    model_lathe(m, model_count(m, 5, 3), RINGS({1.5F, 3.8F}, {0.9F, z, .x = 0.8F}, {0, z, .x = 0.8F}));
}

void make_pumpkin(Modeller *m, Int3 half)
{
    pumpkin(m, (float)half.x, (float)half.z);
}

// A dark cut, as pairs of x and z, which is wrapped onto the pumpkin's +Y side.
static void carve(Modeller *m, Outline cut)
{
    Vec3 points[4];
    for (int i = 0; i < cut.count; i++) {
        const float x = cut.corners[i].x, z = cut.corners[i].y, drop = (z + 1) / 8.6F;
        points[i] = vec3(x, sqrtf(99 * (1 - drop * drop) - x * x), z);
    }
    model_polygon_facing(m, vec3(0, 1, 0), points, cut.count);
}

void make_carved_pumpkin(Modeller *m, Int3 half)
{
    pumpkin(m, (float)half.x - 0.35F, (float)half.z);
    m->pen.shade = SHADE_BLACK;
    for (int side = 0; side < 2; side++) {
        carve(m, OUTLINE(1.4F, 0, 5, 0, 3.2F, 2.6F));
        carve(m, OUTLINE(0, -2.2F, 1.5F, -3, 1.5F, -4.6F, 0, -4.8F));
        carve(m, OUTLINE(1.5F, -3, 3, -2, 3.4F, -4, 1.5F, -4.6F));
        carve(m, OUTLINE(3, -2, 5.8F, -1.4F, 3.4F, -4));
        model_scale(m, -1, 1, 1);
    }
}

void make_cauldron(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_lathe(m, model_count(m, 12, 6),
                RINGS({0, -8.5F}, {6.5F, -7, CURVE}, {9.6F, -2.5F, SOFT}, {10, 2, CURVE}, {8, 7.4F, FINE},
                      {9.4F, 8.4F, CURVE}, {9, z}, {7.4F, z, FINE}, {7, 4, FINE, SHADE_MID},
                      {0, 4, 0, SHADE_DARK}));
    for (int leg = 0; leg < 4 && !model_is_far(m); leg++) {
        model_lathe(
            m, 4, RINGS({0, -z, .x = 5, .y = 5}, {1, -z, .x = 5, .y = 5}, {2.2F, -5, .x = 4.2F, .y = 4.2F}));
        model_axes(m, SIDE_Y_POS, SIDE_X_NEG, SIDE_Z_POS);
    }
}

void make_flame(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_lathe(m, model_count(m, 6, 4),
                RINGS({1.6F, -z}, {4, -6, SOFT}, {3, -1.5F, CURVE, .x = 0.6F}, {1.4F, 4, CURVE, .x = -0.7F},
                      {0, z, .x = 0.6F}));
    model_lathe(m, model_count(m, 6, 4), RINGS({0, -z}, {1.6F, -z}));
    for (int tongue = 0; tongue < 3 && !model_is_far(m); tongue++) {
        model_turn(m, SIDE_Z_POS, 120);
        model_lathe(
            m, 3, RINGS({0, -9, .y = 1}, {2, -4.5F, SOFT, .y = 3.1F}, {0, 2.2F * (float)tongue, .y = 4.3F}));
    }
}

// Along X, `reach` each way.
static void long_bone(Modeller *m, float reach)
{
    if (model_is_far(m)) {
        model_extrude(m, OUTLINE(-reach, -3.8F, 0, -0.8F, reach, -3.8F, reach, 3.8F, 0, 0.8F, -reach, 3.8F),
                      -1.5F, 1.5F);
        return;
    }
    model_tube(m, 1.4F, 6, POINTS({{2 - reach, 0, 0}}, {{reach - 2, 0, 0}}));
    for (int knob = 0; knob < 4; knob++)
        model_ball(m, vec3(knob & 1 ? reach - 2.4F : 2.4F - reach, knob & 2 ? 1.9F : -1.9F, 0),
                   vec3(2.4F, 2.6F, 2), 7);
}

void make_bone(Modeller *m, Int3 half)
{
    long_bone(m, (float)half.x);
}

void make_diagonal_bone(Modeller *m, Int3 half)
{
    model_turn(m, SIDE_Z_POS, 45);
    long_bone(m, (float)half.x);
    model_fit(m);
}

// Coffins and gravestones stand up and face +X. Outlines are then across Y and up Z.
static void stand_facing_x(Modeller *m)
{
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
}

static Outline coffin_outline(void)
{
    return OUTLINE(-11, -30, 11, -30, 20, 12, 11, 30, -11, 30, -20, 12);
}

static void cross(Modeller *m, float size, float y, float z)
{
    const float arm = size * 0.6F, w = size * 0.16F, bar = y + size * 0.35F;
    model_patch(m, OUTLINE(-w, y - size, w, y - size, w, y + size, -w, y + size), z);
    model_patch(m, OUTLINE(w, bar - w, arm, bar - w, arm, bar + w, w, bar + w), z);
    model_patch(m, OUTLINE(-w, bar - w, -arm, bar - w, -arm, bar + w, -w, bar + w), z);
}

void make_coffin(Modeller *m, Int3 half)
{
    const float x = (float)half.x;
    stand_facing_x(m);
    m->pen.is_bevelled = true;
    model_loft(m, coffin_outline(),
               RINGS({0, -x}, {1, -x}, {1, x}, {0.88F, x, FINE}, {0.88F, 2 - x, 0, SHADE_SOFT},
                     {0, 2 - x, 0, SHADE_MID}));
    model_loft_piece(m, coffin_outline(), RINGS({1, -x}, {1, x}));
}

void make_coffin_lid(Modeller *m, Int3 half)
{
    const float x = (float)half.x, face = x - 0.2F;
    stand_facing_x(m);
    m->pen.is_bevelled = m->pen.is_solid = true;
    model_loft(m, coffin_outline(), RINGS({0, -x}, {1, -x}, {1, 2, FINE}, {0.75F, face}, {0, face}));
    m->pen.is_bevelled = false;
    m->pen.shade = SHADE_MID;
    cross(m, 13, 3, x);
}

void make_gravestone(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_SMOOTH);
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, 4 - h.z));
    stand_facing_x(m);
    Outline slab = OUTLINE(-15, 4 - h.z, 15, 4 - h.z);
    outline_add_arc(&slab, (Corner){0, h.z - 12}, (Corner){15, 12}, 0, 180, model_count(m, 10, 4));
    model_extrude(m, slab, -4, 4);
    m->pen.is_bevelled = false;
    m->pen.shade = SHADE_DARK + 20;
    cross(m, 7, 7, 4.1F);
    model_stroke(m, OUTLINE(-9, -5, 9, -5), 1.4F, 4.1F);
    model_stroke(m, OUTLINE(-6, -9, 6, -9), 1.4F, 4.1F);
}

// It looks toward +X.
void make_frog(Modeller *m, Int3 half)
{
    const Pen pen = m->pen;
    (void)half; // fitted to the box at the end
    model_turn(m, SIDE_Y_NEG, 28);
    model_ball(m, vec3(-1, 0, 0), vec3(8, 5.5F, 4.5F), model_count(m, 8, 5));
    m->pen = pen;
    model_ball(m, vec3(5, 0, 3.2F), vec3(4.8F, 5, 2.8F), model_count(m, 8, 4));
    for (int side = 0; side < 2 && !model_is_far(m); side++) {
        m->pen.shade = SHADE_FULL;
        model_ball(m, vec3(4.6F, 2.8F, 6), vec3(1.8F, 1.8F, 1.8F), 6);
        m->pen.shade = SHADE_SOFT;
        model_ball(m, vec3(-3.8F, 6, -2.8F), vec3(4.8F, 2.8F, 3.2F), 6);
        model_tube(m, 1.1F, 4, POINTS({{3, 3.6F, 1}}, {{4.4F, 5.4F, -5.4F}}));
        model_hull(m, POINTS({{3, 5, -6}}, {{8.5F, 4, -6}}, {{7, 8, -6}}, {{4.4F, 5.4F, -4.4F}}));
        model_hull(m, POINTS({{-6, 6, -6}}, {{2, 6.8F, -6}}, {{0, 10, -6}}, {{-4, 7, -4}}));
        m->pen.shade = SHADE_BLACK;
        model_ball(m, vec3(5.6F, 3.2F, 6.3F), vec3(1.1F, 1.1F, 1.1F), 4);
        model_scale(m, 1, -1, 1);
    }
    model_fit(m);
}

// It looks toward +Y.
void make_rat(Modeller *m, Int3 half)
{
    const Pen pen = m->pen;
    (void)half; // fitted to the box at the end
    model_axes(m, SIDE_Z_POS, SIDE_X_POS, SIDE_Y_POS);
    model_lathe(m, model_count(m, 8, 4),
                RINGS({0, -6, .x = -1}, {3, -4.4F, CURVE, .x = -0.5F}, {4, -0.5F, SOFT},
                      {3.3F, 4.5F, CURVE, .x = -0.3F}, {2.3F, 7.6F, CURVE, .x = -0.3F},
                      {2.4F, 10, SOFT, .x = -0.2F}, {0.6F, 14.4F, FINE, .x = -1.2F},
                      {0, 15, 0, SHADE_DARK, .x = -1.2F}));
    m->pen = pen;
    m->pen.shade = SHADE_SOFT;
    model_tube(m, 0.55F, model_count(m, 4, 3),
               POINTS({{0, -5, -1.2F}}, {{1.8F, -9, -3}}, {{-1, -12.5F, -3.2F}}, {{0.6F, -15, -2.6F}}));
    for (int side = 0; side < 2 && !model_is_far(m); side++) {
        m->pen.shade = SHADE_SOFT;
        model_ball(m, vec3(2.3F, 8.8F, 2.4F), vec3(1.6F, 0.5F, 1.6F), 6);
        model_hull(m, POINTS({{2, -2.5F, -4}}, {{3.4F, 1.5F, -4}}, {{5, 0.5F, -4}}, {{2.8F, -1.5F, -1}}));
        model_hull(m, POINTS({{1.4F, 4.5F, -4}}, {{2, 8, -4}}, {{3.6F, 7.4F, -4}}, {{1.8F, 5, -1}}));
        m->pen.shade = SHADE_BLACK;
        model_ball(m, vec3(1.3F, 11.6F, 0.7F), vec3(0.6F, 0.6F, 0.6F), 4);
        model_scale(m, -1, 1, 1);
    }
    model_fit(m);
}

void make_coin(Modeller *m, Int3 half)
{
    const float z = (float)half.z, face = z - 0.4F;
    if (model_is_far(m)) {
        model_lathe(m, 8, RINGS({0, -z}, {5, -z}, {5, z}, {0, z}));
        return;
    }
    model_lathe(m, 16, RINGS({0, -z}, {5, -z}, {5, z}, {4.1F, z}, {3.8F, face}, {0, face, 0, SHADE_SOFT}));
    model_loft(m, OUTLINE(1, 0, 0, 1, -1, 0, 0, -1), RINGS({2.6F, face}, {1.8F, z}, {0, z}));
}

void make_diagonal_coin(Modeller *m, Int3 half)
{
    model_turn(m, SIDE_Z_POS, 45);
    make_coin(m, half);
}

void make_ingot(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    Vec3 points[8];
    for (int i = 0; i < 8; i++) {
        const float inset = i & 4 ? 1.5F : 0;
        points[i] =
            vec3(i & 1 ? h.x - inset : inset - h.x, i & 2 ? h.y - inset : inset - h.y, i & 4 ? h.z : -h.z);
    }
    model_brick_style(m, SURFACE_SMOOTH);
    model_hull(m, points, 8);
}
