// Wheels and balls. Files hold neither radius nor width, so the wheels' sizes are fitted to real builds.
#include "world/models/curves.h"
#include "world/models/finish.h"

#include "base/text.h"

#include "world/models/models.h"
#include <string.h>

enum { BALL_RADIUS = 15, TYRE_SHADE = 14 };

// From the middle of the tread out to one face, with radius 1 and half width 1.
static void half_wheel(Modeller *m)
{
    const int facets = model_count(m, 20, 8);
    if (model_is_far(m)) {
        model_lathe(m, facets, RINGS({0.66F, 1}, {0, 1, 0, SHADE_MID}));
        return;
    }
    model_lathe(m, facets,
                RINGS({1, 0.6F}, {0.92F, 1, SOFT, TYRE_SHADE + 4}, {0.7F, 1, 0, TYRE_SHADE + 4},
                      {0.63F, 0.85F}, {0.6F, 0.2F, 0, SHADE_MID}, {0, 0.2F, 0, SHADE_BLACK}));
    model_lathe(m, 5, RINGS({0.24F, 0.2F}, {0.17F, 0.95F}, {0, 0.95F, 0, SHADE_SOFT}));
    for (int spoke = 0; spoke < 5; spoke++) {
        model_open_box(m, vec3(0.1F, -0.075F, 0.2F), vec3(0.63F, 0.075F, 0.8F),
                       1 << SIDE_X_POS | 1 << SIDE_X_NEG | 1 << SIDE_Z_NEG);
        model_turn(m, SIDE_Z_POS, 72);
    }
}

// The axle is Z, and both faces look alike.
void make_wheel(Modeller *m, Int3 half)
{
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_loft_piece(m, outline_circle(32), RINGS({1, -1}, {1, 1}));
    m->pen.shade = TYRE_SHADE;
    if (model_is_far(m))
        model_lathe(m, 8, RINGS({0.66F, -1}, {1, -1}, {1, 1}, {0.66F, 1}));
    else
        model_lathe(m, 20, RINGS({1, -0.6F}, {1, 0.6F}));
    m->pen.shade = SHADE_FULL;
    for (int face = 0; face < 2; face++) {
        half_wheel(m);
        model_scale(m, 1, 1, -1);
    }
}

// Striped, so that it is seen to roll.
void make_ball(Modeller *m, Int3 half)
{
    const int facets = model_count(m, 20, 8);
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_ball(m, vec3(0, 0, 0), vec3(1, 1, 1), facets);
    for (size_t i = 0; i < model_mark(m); i++)
        m->geometry->faces[m->detail].items[i].shade =
            (int)i % facets * 4 / facets % 2 ? SHADE_MID : SHADE_FULL;
    Vec3 points[2 + 12 * 5] = {{{0, 0, -1}}, {{0, 0, 1}}};
    for (int i = 0; i < 12 * 5; i++) {
        const int level = i / 12 - 2;
        points[2 + i] = direction_of(radians(30 * (float)i), radians(30 * (float)level));
    }
    model_piece(m, points, 2 + 12 * 5);
}

Int3 entity_half(const char *entity_type)
{
    if (text_starts_with(entity_type, "Entity_Wheel"))
        return int3(12, 12, strstr(entity_type, "Tracked") ? 7 : 4);
    return text_starts_with(entity_type, "Entity_Ball") ? int3(BALL_RADIUS, BALL_RADIUS, BALL_RADIUS)
                                                        : int3(0, 0, 0);
}

Geometry *entity_geometry(const char *entity_type)
{
    const Int3 half = entity_half(entity_type);
    return half.x ? geometry_from_model(half.x == half.z ? make_ball : make_wheel, half, half) : NULL;
}
