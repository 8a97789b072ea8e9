// Food and tableware.
#include "world/models/models.h"

// Lathes then turn about the brick's X.
static void lie_along_x(Modeller *m)
{
    model_axes(m, SIDE_Y_POS, SIDE_Z_POS, SIDE_X_POS);
}

// It sags toward -Y. Builds chain these end to end as ropes and swags.
void make_sausage(Modeller *m, Int3 half)
{
    const float x = (float)half.x;
    model_move(m, 0, 1, 0);
    model_scale(m, 1, -1, 1);
    lie_along_x(m);
    model_lathe(m, model_count(m, 8, 4),
                RINGS({0, -x}, {1.5F, 0.7F - x, CURVE, .x = 0.2F}, {2, 2.6F - x, SOFT, .x = 1},
                      {2, -3, CURVE, .x = 2.4F}, {2, 3, CURVE, .x = 2.4F}, {2, x - 2.6F, SOFT, .x = 1},
                      {1.5F, x - 0.7F, CURVE, .x = 0.2F}, {0, x}));
}

// The legs are bricks of their own, which go at the +X end.
void make_turkey(Modeller *m, Int3 half)
{
    const Pen pen = m->pen;
    const float x = (float)half.x;
    model_scale(m, 1, 1, 0.8F);
    lie_along_x(m);
    model_lathe(m, model_count(m, 10, 5),
                RINGS({0, -x}, {5, 1.5F - x, CURVE}, {8.5F, -7, SOFT}, {8.5F, 0, CURVE},
                      {7.2F, 8, SOFT, .y = -0.8F}, {4.4F, 13.2F, CURVE, .y = -1.2F}, {0, x, .y = -1.2F}));
    m->pen = pen;
    for (int side = 0; side < 2 && !model_is_far(m); side++) {
        m->pen.shade = SHADE_SOFT - 20;
        model_rod(m, vec3(-8, 7.6F, 1.5F), vec3(-1, 9.4F, -2.5F), 2, 1.6F, 5);
        model_rod(m, vec3(-0.5F, 9.4F, -3), vec3(-9, 9, -4.2F), 1.6F, 0.6F, 5);
        model_ball(m, vec3(6.5F, 5.6F, -1), vec3(5.5F, 3.6F, 4.4F), 7);
        model_scale(m, 1, -1, 1);
    }
    model_fit(m);
}

void make_turkey_leg(Modeller *m, Int3 half)
{
    const float x = (float)half.x;
    for (int side = -1; side <= 1 && !model_is_far(m); side += 2)
        model_ball(m, vec3(x - 1.5F, 1.2F * (float)side, 0), vec3(1.5F, 1.6F, 1.3F), 6);
    model_scale(m, 1, 1, 0.6F);
    lie_along_x(m);
    model_lathe(m, model_count(m, 8, 4),
                RINGS({0, -x}, {3.6F, 1.4F - x, CURVE, SHADE_SOFT - 20}, {5, -5, SOFT, SHADE_SOFT - 20},
                      {3.9F, -1, CURVE, SHADE_SOFT - 20}, {1.7F, 3.5F, 0, SHADE_SOFT - 20},
                      {1.1F, 3.6F, FINE}, {1.1F, x - 1.5F}));
}

// Piped cream.
void make_swirl(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_lathe(m, model_count(m, 12, 6),
                RINGS({0, -z}, {4.4F, -z}, {5, -2.8F, CURVE}, {3.4F, -1.4F, FINE, .x = 0.3F},
                      {3.7F, -0.4F, CURVE, .y = 0.4F}, {2, 1, FINE, .x = -0.3F},
                      {2.2F, 1.8F, CURVE, .y = -0.3F}, {0.7F, 3, CURVE, .x = 0.2F}, {0, z, .x = 0.9F}));
}

void make_chalice(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_lathe(m, model_count(m, 12, 4),
                RINGS({0, -z}, {4.2F, -z}, {1, 2 - z, SOFT}, {0.9F, -1.5F, SOFT}, {3.9F, 1.5F, CURVE},
                      {5, 5.5F, CURVE}, {5, z}, {4.3F, z, FINE}, {3.4F, 3.5F, CURVE, SHADE_SOFT},
                      {0, 2.5F, 0, SHADE_MID}));
}

void make_jar(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    model_lathe(m, model_count(m, 12, 6),
                RINGS({0, -z}, {5, -z}, {8, -6.5F, CURVE}, {9, 0, SOFT}, {7.6F, 5, CURVE},
                      {4.4F, 8.6F, CURVE}, {5.8F, z}, {4.4F, z, FINE}, {0, 4, 0, SHADE_DARK}));
}

// Cutlery points toward +Y.
static void cutlery_handle(Modeller *m, float neck)
{
    model_hull(m, POINTS({{-1.3F, -10, -0.5F}}, {{1.3F, -10, -0.5F}}, {{-1.3F, -10, 0.5F}},
                         {{1.3F, -10, 0.5F}}, {{-0.6F, neck, -0.3F}}, {{0.6F, neck, -0.3F}},
                         {{-0.6F, neck, 0.7F}}, {{0.6F, neck, 0.7F}}));
}

void make_fork(Modeller *m, Int3 half)
{
    const float y = (float)half.y;
    cutlery_handle(m, 1);
    model_move(m, 0, 0.5F, 0.2F);
    model_turn(m, SIDE_X_POS, 6);
    if (model_is_far(m))
        model_extrude(m, OUTLINE(-0.6F, 0, 0.6F, 0, 3, y - 1, -3, y - 1), -0.4F, 0.4F);
    else
        model_extrude(m,
                      OUTLINE(-0.6F, 0, 0.6F, 0, 3, 2.6F, 2.6F, y - 0.6F, 1.6F, 4, 0.7F, 4, 0, y - 0.6F,
                              -0.7F, 4, -1.6F, 4, -2.6F, y - 0.6F, -3, 2.6F),
                      -0.4F, 0.4F);
}

void make_spoon(Modeller *m, Int3 half)
{
    cutlery_handle(m, 1);
    model_move(m, 0, (float)half.y - 4.8F, 0);
    model_scale(m, 3.6F, 4.8F, 1);
    model_lathe(m, model_count(m, 12, 4),
                RINGS({0, -2}, {0.7F, -1.2F, CURVE}, {1, 0.7F}, {0.65F, -0.6F, CURVE, SHADE_SOFT},
                      {0, -1.2F, 0, SHADE_SOFT}));
}
