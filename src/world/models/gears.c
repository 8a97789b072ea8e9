// Gears, and the other parts of a drivetrain. Their solids end at the roots of their teeth, and those that go
// on an axle have its square hole.
#include "world/gears.h"
#include "world/models/curves.h"
#include "world/models/models.h"

#define BORE 2.0F      // half its width
#define CLEARANCE 2.9F // of the solid, so that an axle can turn in it
#define HUB 3.4F
// A tooth's heights over its pitch line, and half its thickness at each.
#define ROOT (-1.2F)
#define TIP 0.9F
#define ROOT_HALF 1.1F
#define PITCH_HALF 0.9F
#define TIP_HALF 0.42F

enum { MOST_RACK_TEETH = 1024, THREAD_FACETS = 16 };

static Vec3 around(float radius, float turns, float z)
{
    return vec3(radius * cosf(2 * PI * turns), radius * sinf(2 * PI * turns), z);
}

// It points along X, from a pitch line along Y.
static void tooth(Modeller *m, float half_width)
{
    model_extrude(m,
                  OUTLINE(ROOT - 0.25F, -ROOT_HALF, 0, -PITCH_HALF, TIP, -TIP_HALF, TIP, TIP_HALF, 0,
                          PITCH_HALF, ROOT - 0.25F, ROOT_HALF),
                  -half_width, half_width);
}

// `lean` is in degrees, from pointing outward toward pointing up.
static void teeth_around(Modeller *m, float radius, float z, float lean, float half_width)
{
    const Pen pen = m->pen;
    const float count = roundf(radius * TEETH_PER_RADIUS);
    for (int i = 0; i < (int)count && !model_is_far(m); i++) {
        model_turn(m, SIDE_Z_POS, 360 * ((float)i + FIRST_TOOTH) / count);
        model_move(m, radius, 0, z);
        model_turn(m, SIDE_Y_POS, -lean);
        tooth(m, half_width);
        m->pen = pen;
    }
}

// From the bore out to a circle, whose wall is left to the caller.
static void hub(Modeller *m, float bottom, float top)
{
    for (int i = 0; i < 16 && !model_is_far(m); i++) {
        Vec3 outer[2], inner[2];
        for (int end = 0; end < 2; end++) {
            outer[end] = around(HUB + 0.1F, (float)(i + end) / 16, 0);
            inner[end] = vec3_scale(outer[end], BORE / float_max(fabsf(outer[end].x), fabsf(outer[end].y)));
        }
        for (int side = 0; side < 2; side++) {
            const Vec3 lift = vec3(0, 0, side ? top : bottom);
            model_polygon_facing(m, vec3(0, 0, side ? 1 : -1),
                                 POINTS(vec3_add(inner[0], lift), vec3_add(outer[0], lift),
                                        vec3_add(outer[1], lift), vec3_add(inner[1], lift)));
        }
        model_polygon_facing(m, vec3_scale(outer[0], -1),
                             POINTS(vec3(inner[0].x, inner[0].y, bottom),
                                    vec3(inner[1].x, inner[1].y, bottom), vec3(inner[1].x, inner[1].y, top),
                                    vec3(inner[0].x, inner[0].y, top)));
    }
}

// Four quarters round the bore.
static void bored_pieces(Modeller *m, float lower_radius, float bottom, float upper_radius, float top)
{
    const Pen pen = m->pen;
    for (int quarter = 0; quarter < 4; quarter++) {
        Vec3 points[14];
        for (int i = 0; i < 14; i++) {
            const int corner = i / 2;
            const float z = i % 2 ? top : bottom;
            points[i] = corner < 2 ? vec3(CLEARANCE, corner ? BORE : -BORE, z)
                                   : around(i % 2 ? upper_radius : lower_radius, (float)(corner - 4) / 16, z);
        }
        model_piece(m, points, 14);
        model_turn(m, SIDE_Z_POS, 90);
    }
    m->pen = pen;
}

// Dark spots on both faces of a web, which show it turning.
static void spots(Modeller *m, float rim, float bottom, float top)
{
    const Pen pen = m->pen;
    const float middle = (HUB + rim) / 2, size = float_min((rim - HUB) * 0.33F, middle * 0.42F);
    for (int i = 0; i < 8 && size > 1 && !model_is_far(m); i++) {
        const int place = i / 2;
        m->pen.shade = SHADE_DARK;
        model_turn(m, SIDE_Z_POS, 90 * (float)place);
        model_move(m, middle, 0, i % 2 ? top + 0.04F : bottom - 0.04F);
        model_scale(m, size, size, i % 2 ? 1 : -1);
        model_patch(m, outline_circle(12), 0);
        m->pen = pen;
    }
}

static int facets_for(const Modeller *m, float radius)
{
    return model_count(m, radius > 12 ? 32 : 16, radius > 12 ? 12 : 8);
}

// A disc with a hub, and a thin web if it is large. `edge` has its rim from the bottom up.
static void disc(Modeller *m, Int3 half, const Ring *edge, int count)
{
    const Ring lowest = edge[0], highest = edge[count - 1];
    const float rim = float_min(lowest.radius, highest.radius) - 1.6F, sunk = (highest.z - lowest.z) * 0.25F;
    const bool has_web = rim > HUB + 2 && !model_is_far(m);
    const float inner = model_is_far(m) ? 0 : HUB;
    Ring rings[20] = {{inner, lowest.z}};
    int total = 1;
    if (has_web) {
        rings[total++] = (Ring){HUB + 0.6F, lowest.z + sunk};
        rings[total++] = (Ring){rim, lowest.z + sunk, 0, SHADE_SOFT};
        rings[total++] = (Ring){rim + 0.4F, lowest.z};
    }
    for (int i = 0; i < count; i++)
        rings[total++] = edge[i];
    if (has_web) {
        rings[total++] = (Ring){rim + 0.4F, highest.z};
        rings[total++] = (Ring){rim, highest.z - sunk};
        rings[total++] = (Ring){HUB + 0.6F, highest.z - sunk, 0, SHADE_SOFT};
        spots(m, rim, lowest.z + sunk, highest.z - sunk);
    }
    rings[total++] = (Ring){inner, highest.z};
    model_lathe(m, facets_for(m, lowest.radius), rings, total);
    hub(m, lowest.z, highest.z);
    bored_pieces(m, lowest.radius, lowest.z, highest.radius, highest.z);
    model_loft_piece(m, outline_circle(16),
                     RINGS({(float)half.x, (float)-half.z}, {(float)half.x, (float)half.z}));
    model_take_target(m);
}

void make_spur_gear(Modeller *m, Int3 half)
{
    const float radius = gear_radius(GEAR_SPUR, (float)half.x), z = (float)half.z;
    disc(m, half, RINGS({radius + ROOT, -z}, {radius + ROOT, z, 0, SHADE_SOFT}));
    teeth_around(m, radius, 0, 0, z);
}

void make_bevel_gear(Modeller *m, Int3 half)
{
    const float radius = gear_radius(GEAR_BEVEL, (float)half.x), root = radius + ROOT * sqrtf(2);
    disc(m, half, RINGS({root + 2, -2}, {root - 2, 2, 0, SHADE_SOFT}));
    teeth_around(m, radius, 0, 45, 1.3F);
}

void make_crown_gear(Modeller *m, Int3 half)
{
    const float radius = gear_radius(GEAR_CROWN, (float)half.x), pitch = (float)half.z - 1;
    disc(m, half, RINGS({radius + 2, (float)-half.z}, {radius + 2, pitch + ROOT}));
    teeth_around(m, radius, pitch, 90, 1.7F);
}

void make_ring_gear(Modeller *m, Int3 half)
{
    const float radius = gear_radius(GEAR_RING, (float)half.x), inner = radius - ROOT, outer = (float)half.x,
                z = (float)half.z;
    model_lathe(m, model_count(m, 40, 11),
                RINGS({inner, -z}, {outer, -z}, {outer, z}, {inner, z}, {inner, -z, 0, SHADE_SOFT}));
    teeth_around(m, radius, 0, 180, z);
    for (int i = 0; i < 24; i++) {
        Vec3 points[8];
        for (int corner = 0; corner < 8; corner++)
            points[corner] = around(corner & 1 ? outer : inner + 0.4F, (float)(i + (corner >> 2)) / 24,
                                    corner & 2 ? z : -z);
        model_piece(m, points, 8);
    }
}

void make_rack(Modeller *m, Int3 half)
{
    const Vec3 size = model_at_least(m, half, int3(2, 1, 2));
    const int count = (int)(2 * size.x / RACK_PITCH);
    const bool has_teeth = !model_is_far(m) && count <= MOST_RACK_TEETH;
    const Pen pen = m->pen;
    model_box(m, vec3_scale(size, -1), vec3(size.x, size.y, size.z - 1 + (has_teeth ? ROOT : 0)));
    model_box_piece(m, vec3_scale(size, -1), vec3(size.x, size.y, size.z - 1 + ROOT));
    model_box_piece(m, vec3_scale(size, -1), size);
    model_take_target(m);
    for (int i = 0; i < count && has_teeth; i++) {
        model_move(m, ((float)i + 0.5F) * RACK_PITCH - size.x, 0, size.z - 1);
        model_axes(m, SIDE_Z_POS, SIDE_X_POS, SIDE_Y_POS);
        tooth(m, size.y);
        m->pen = pen;
    }
}

void make_worm(Modeller *m, Int3 half)
{
    const float radius = gear_radius(GEAR_WORM, (float)half.x), z = (float)half.z;
    const Corner section[] = {
        {ROOT - 0.1F, -ROOT_HALF}, {TIP, -TIP_HALF}, {TIP, TIP_HALF}, {ROOT - 0.1F, ROOT_HALF}};
    const int reach = (int)(z / RACK_PITCH * THREAD_FACETS);
    disc(m, half, RINGS({radius + ROOT, -z}, {radius + ROOT, z, 0, SHADE_SOFT}));
    for (int band = 0; band < 3 && !model_is_far(m); band++) {
        const size_t mark = model_mark(m);
        for (int i = -reach; i < reach; i++) {
            Vec3 corners[4];
            for (int corner = 0; corner < 4; corner++) {
                const Corner at = section[band + corner / 2];
                const float turns = (float)(i + (corner == 1 || corner == 2)) / THREAD_FACETS;
                // The thread sinks into the core at either end.
                const float rise = float_min((z - fabsf(turns) * RACK_PITCH) / 1.5F, 1);
                corners[corner] = around(radius + section[0].x + (at.x - section[0].x) * rise, turns,
                                         turns * RACK_PITCH + at.y * rise);
            }
            model_polygon(m, corners, 4);
        }
        model_smooth(m, mark);
    }
}

void make_pulley(Modeller *m, Int3 half)
{
    const float flange = (float)half.x, groove = gear_radius(GEAR_PULLEY, flange) - 0.5F;
    disc(m, half,
         RINGS({flange, -2}, {flange, -1.4F, FINE}, {groove, -0.8F, FINE, SHADE_SOFT},
               {groove, 0.8F, FINE, SHADE_MID}, {flange, 1.4F, FINE, SHADE_SOFT}, {flange, 2}));
}

void make_axle(Modeller *m, Int3 half)
{
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_box_piece(m, vec3(-1, -1, -1), vec3(1, 1, 1));
    model_extrude(m, OUTLINE(1, -0.7F, 1, 0.7F, 0.7F, 1, -0.7F, 1, -1, 0.7F, -1, -0.7F, -0.7F, -1, 0.7F, -1),
                  -1, 1);
}

void make_cv_joint(Modeller *m, Int3 half)
{
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_loft_piece(m, outline_circle(8), RINGS({1, -1}, {1, 0}, {0.5F, 1}));
    model_lathe(m, model_count(m, 16, 6),
                RINGS({0, -1}, {0.8F, -1}, {1, -0.7F}, {1, -0.1F}, {0.7F, 0, FINE, SHADE_DARK},
                      {0.85F, 0.25F, FINE, SHADE_DARK}, {0.55F, 0.45F, FINE, SHADE_BLACK},
                      {0.68F, 0.7F, FINE, SHADE_DARK}, {0.4F, 1, 0, SHADE_BLACK}, {0, 1, 0, SHADE_DARK}));
}

// Its two outputs show a ring, and its inputs a spot.
void make_differential(Modeller *m, Int3 half)
{
    model_scale(m, (float)half.x, (float)half.y, (float)half.z);
    model_box(m, vec3(-1, -1, -1), vec3(1, 1, 1));
    const Pen pen = m->pen;
    for (Side side = SIDE_X_POS; side <= SIDE_Y_NEG && !model_is_far(m); side++) {
        model_axes(m, SIDE_Z_POS, (Side)(side < SIDE_Y_POS ? SIDE_Y_POS : SIDE_X_POS), side);
        m->pen.shade = SHADE_DARK;
        model_lathe(m, 16,
                    RINGS({side < SIDE_Y_POS ? 0.35F : 0.8F, 1.01F}, {side < SIDE_Y_POS ? 0 : 0.55F, 1.01F}));
        m->pen = pen;
    }
    m->pen.shade = SHADE_DARK;
    if (!model_is_far(m)) {
        model_stroke(m, OUTLINE(0, -0.8F, 0, 0.8F), 0.2F, 1.01F);
        model_patch(m, OUTLINE(0.8F, 0, 0.2F, 0.35F, 0.2F, -0.35F), 1.01F);
    }
    model_fit(m);
}

void make_steering_wheel(Modeller *m, Int3 half)
{
    const float outer = (float)half.x, z = (float)half.z;
    model_lathe(m, model_count(m, 24, 5),
                RINGS({outer - 1, 0, SOFT}, {outer, z / 2, SOFT}, {outer - 1, z, SOFT},
                      {outer - 2, z / 2, SOFT}, {outer - 1, 0, SOFT}));
    disc(m, half, RINGS({HUB + 0.2F, -z}, {HUB + 0.2F, 0}));
    bored_pieces(m, outer, 0, outer, z);
    for (int i = 0; i < 3 && !model_is_far(m); i++)
        model_rod(m, around(HUB - 0.4F, (float)(i + 1) / 4, -z / 2),
                  around(outer - 1, (float)(i + 1) / 4, z / 2), 0.8F, 0.6F, 6);
}

void make_clutch(Modeller *m, Int3 half)
{
    const float radius = (float)half.x;
    disc(m, half,
         RINGS({radius, -1}, {radius, -0.3F, FINE}, {radius - 0.5F, -0.3F, FINE},
               {radius - 0.5F, 0.3F, FINE, SHADE_BLACK}, {radius, 0.3F, FINE}, {radius, 1}));
}
