// Seats, engines, controls, speakers and joints.
#include "world/models/models.h"

// The sitter faces +Y. Builders set bricks into the last two units behind the backrest, so those stay clear.
void make_seat(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_SMOOTH);
    model_move(m, 0, 1, 0);
    model_scale(m, 1, 0.9F, 1);
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, 2 - h.z));
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    model_extrude(m, OUTLINE(-10, -9, -6, -9, -7.6F, 5, -10, 5), -h.x, h.x);
    m->pen.is_solid = false;
    m->pen.shade = SHADE_SOFT - 30;
    model_extrude(m, OUTLINE(-10, 5, -7, 5, -6.6F, 9.6F, -7.8F, 11, -10, 11), -5, 5);
    if (model_is_far(m))
        return;
    model_extrude(m, OUTLINE(-6, -9, 9.6F, -9, 9.6F, -7.6F, 8, -6.6F, -6, -7.4F), -7.5F, 7.5F);
    model_extrude(m, OUTLINE(-6.2F, -7.4F, -4.6F, -7.4F, -6.2F, 3, -7.5F, 4.2F), -7.5F, 7.5F);
    m->pen.shade = SHADE_FULL;
    for (int side = 0; side < 2; side++) {
        model_extrude(m, OUTLINE(-6, -9, 10, -9, 8, -5.6F, -3, -5.6F, -7.4F, 3.2F), 7.5F, h.x);
        model_scale(m, 1, 1, -1);
    }
}

// A V engine, with its pulley at the front, +X.
void make_engine(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    model_brick_style(m, SURFACE_SMOOTH);
    model_box(m, vec3(-h.x, -10, -h.z), vec3(h.x, 10, 2 - h.z));
    model_box_piece(m, vec3(-h.x, -h.y, 2 - h.z), vec3(h.x, h.y, h.z));
    m->pen.is_solid = false;
    const Pen upright = m->pen;
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    m->pen.shade = SHADE_MID;
    model_extrude(m, OUTLINE(-5, -8, 5, -8, 9, 0, 3, 5, -3, 5, -9, 0), -9, 8);
    for (int bank = 0; bank < 2; bank++) {
        m->pen.shade = SHADE_FULL;
        model_extrude(m, OUTLINE(9, 0, 10.4F, 2.6F, 5.6F, 6.6F, 3, 5), -8.5F, 7.5F);
        m->pen.shade = SHADE_DARK;
        for (int pipe = 0; pipe < 3 && !model_is_far(m); pipe++) {
            const float z = 5 * (float)pipe - 5.5F;
            model_tube(m, 1.1F, 5, POINTS({{7, -1.5F, z}}, {{9.6F, -3, z}}, {{8.6F, -8, z}}));
        }
        model_scale(m, -1, 1, 1);
    }
    m->pen.is_bevelled = false;
    if (!model_is_far(m))
        model_lathe(m, 12,
                    RINGS({4, 8, .y = -2}, {4, 10, 0, SHADE_DARK, .y = -2}, {3, 10, 0, SHADE_FULL, .y = -2},
                          {0, 9, 0, SHADE_SOFT, .y = -2}));
    m->pen = upright;
    model_lathe(
        m, model_count(m, 12, 4),
        RINGS({2, 5}, {5.5F, 7.4F, FINE, SHADE_DARK}, {5.5F, 9.2F, FINE, SHADE_DARK}, {4.5F, h.z}, {0, h.z}));
}

// The nozzle opens upward.
void make_thruster(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    model_lathe(m, model_count(m, 16, 6),
                RINGS({0, -z}, {10, -z}, {10, 3 - z, FINE}, {7, 5 - z, FINE}, {4.6F, 6 - z, 0, SHADE_MID},
                      {8, 2.5F, CURVE}, {10, z}, {9, z, FINE}, {3.5F, -1, FINE, SHADE_DARK},
                      {0, -1, 0, SHADE_BLACK}));
    model_loft_piece(m, outline_circle(12), RINGS({10, -z}, {10, z}));
}

// The muzzle is at the top.
void make_cannon(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    model_lathe(m, model_count(m, 16, 6),
                RINGS({0, -z}, {8, -z}, {10, 4 - z, FINE}, {9.4F, -12, FINE}, {8.4F, -10, FINE, SHADE_MID},
                      {7, 31, FINE}, {8.8F, 35, FINE, SHADE_SOFT}, {8, z}, {5.4F, z, FINE},
                      {5.4F, 20, FINE, SHADE_DARK}, {0, 20, 0, SHADE_BLACK}));
    model_loft_piece(m, outline_circle(12), RINGS({10, -z}, {8, z}));
}

// A plate up to `top`, on which a control sits. Physics sees the brick's whole box.
static void mounting_plate(Modeller *m, Int3 half, float top)
{
    const Vec3 h = vec3_of(half);
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    m->pen.is_bevelled = true;
    model_box(m, vec3_scale(h, -1), vec3(h.x, h.y, top));
    model_box_piece(m, vec3_scale(h, -1), h);
    m->pen.is_bevelled = false;
}

void make_gyroscope(Modeller *m, Int3 half)
{
    mounting_plate(m, half, -0.6F);
    model_lathe(m, model_count(m, 16, 6),
                RINGS({4.6F, -0.6F}, {4.4F, 1.2F}, {3.5F, 1.2F, FINE}, {3.3F, -0.4F, FINE, SHADE_MID},
                      {0, -0.4F, 0, SHADE_DARK}));
    if (model_is_far(m))
        return;
    model_ball(m, vec3(0, 0, 0.4F), vec3(2, 2, 1.6F), 8);
    model_tube(m, 0.45F, 4, POINTS({{-3.6F, 0, 0.5F}}, {{3.6F, 0, 0.5F}}));
    model_tube(m, 0.45F, 4, POINTS({{0, -3.6F, 0.5F}}, {{0, 3.6F, 0.5F}}));
}

static void button(Modeller *m, Int3 half, Outline section, float top)
{
    m->pen.shade = SHADE_MID;
    mounting_plate(m, half, -0.4F);
    m->pen.shade = SHADE_FULL;
    model_loft(m, section, RINGS({3.9F, -0.4F}, {3.9F, top - 0.5F, FINE}, {3.3F, top}, {0, top}));
}

void make_button(Modeller *m, Int3 half)
{
    button(m, half, outline_circle(model_count(m, 16, 6)), 2);
}

void make_pressed_button(Modeller *m, Int3 half)
{
    button(m, half, outline_circle(model_count(m, 16, 6)), 0.5F);
}

void make_square_button(Modeller *m, Int3 half)
{
    button(m, half, outline_square(), 2);
}

void make_pressed_square_button(Modeller *m, Int3 half)
{
    button(m, half, outline_square(), 0.5F);
}

// A rocker whose raised end is toward +Y.
void make_switch(Modeller *m, Int3 half)
{
    m->pen.shade = SHADE_MID;
    mounting_plate(m, half, -0.6F);
    m->pen.shade = SHADE_FULL;
    m->pen.is_bevelled = true;
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
    model_extrude(m, OUTLINE(-4, -0.6F, 4, -0.6F, 3.2F, 3, 0, 0.7F, -4, 0.2F), -2.8F, 2.8F);
}

void make_flipped_switch(Modeller *m, Int3 half)
{
    model_scale(m, 1, -1, 1);
    make_switch(m, half);
}

void make_speaker(Modeller *m, Int3 half)
{
    mounting_plate(m, half, 0.4F);
    model_scale(m, (float)half.x, (float)half.y, 1);
    model_lathe(m, model_count(m, 16, 6),
                RINGS({0.94F, 0.4F}, {0.88F, 2}, {0.76F, 2, FINE}, {0.3F, 0.6F, 0, SHADE_DARK},
                      {0.2F, 1.3F, CURVE, SHADE_MID}, {0, 1.5F, 0, SHADE_MID}));
}

void make_target(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    m->surfaces[SIDE_Z_NEG] = SURFACE_UNDERSIDE;
    model_lathe(m, model_count(m, 24, 8),
                RINGS({0, -z}, {10, -z}, {10, z}, {8, z, FINE}, {6, z, FINE, SHADE_DARK}, {4, z},
                      {2, z, FINE, SHADE_DARK}, {0, z}));
    model_loft_piece(m, outline_circle(12), RINGS({10, -z}, {10, z}));
}

// Joints are drawn in a box from -1 to 1. Each is a disc with a dark well, and its kind is the hub in that
// well.
static void joint(Modeller *m, Int3 half, Outline hub)
{
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_loft_piece(m, outline_circle(12), RINGS({1, -1}, {1, 1}));
    if (model_is_far(m)) {
        model_lathe(m, 8, RINGS({0, -1}, {1, -1}, {1, 1}, {0, 1, 0, SHADE_SOFT}));
        return;
    }
    model_lathe(
        m, 16,
        RINGS({0, -1}, {1, -1}, {1, 1}, {0.8F, 1}, {0.75F, 0.5F, 0, SHADE_MID}, {0, 0.5F, 0, SHADE_DARK}));
    if (hub.count > 0)
        model_extrude(m, hub, 0.5F, 1);
}

// Corners that alternate between two radii, `run` at a time.
static Outline cog(int corners, int run, float outer, float inner)
{
    Outline outline = outline_circle(corners);
    for (int i = 0; i < corners; i++) {
        const float radius = i / run % 2 ? inner : outer;
        outline.corners[i] = (Corner){outline.corners[i].x * radius, outline.corners[i].y * radius};
    }
    return outline;
}

void make_bearing(Modeller *m, Int3 half)
{
    joint(m, half, cog(12, 1, 0.45F, 0.45F));
}

void make_motor(Modeller *m, Int3 half)
{
    joint(m, half, cog(24, 2, 0.66F, 0.42F));
}

void make_servo(Modeller *m, Int3 half)
{
    joint(m, half, OUTLINE(0.72F, 0, -0.15F, 0.36F, -0.42F, 0.18F, -0.42F, -0.18F, -0.15F, -0.36F));
}

void make_wheel_joint(Modeller *m, Int3 half)
{
    joint(m, half, cog(10, 1, 0.7F, 0.3F));
}

void make_coupler(Modeller *m, Int3 half)
{
    joint(m, half, cog(4, 1, 0.62F, 0.62F));
}

void make_socket(Modeller *m, Int3 half)
{
    joint(m, half, (Outline){0});
}
