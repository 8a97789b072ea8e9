// Boxes, ramps, crests, wedges and the micro shapes with flat faces.
#include "world/models/models.h"

#include <string.h>

void make_plain_box(Modeller *m, Int3 half)
{
    m->pen.is_bevelled = m->pen.is_solid = true;
    model_box(m, vec3_scale(vec3_of(half), -1), vec3_of(half));
}

void make_brick(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_STUDS);
    make_plain_box(m, half);
}

void make_tile(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_SMOOTH);
    make_plain_box(m, half);
}

void make_studded(Modeller *m, Int3 half)
{
    memset(m->surfaces, SURFACE_STUDS, sizeof m->surfaces);
    make_brick(m, half);
}

void make_side_stud_brick(Modeller *m, Int3 half)
{
    m->surfaces[SIDE_Y_POS] = SURFACE_STUDS;
    make_brick(m, half);
}

// Sloped shapes are spelled with a letter for each point. Seen from above, with +X up and +Y to the right:
//
//     B r C    A B C D   the bottom corners
//     s o n    a b c d   the top corners
//     A . D    1 2 3 4   the same corners at the top of the lip
//
// At the top, `o` is the centre and `s`, `r` and `n` are the middles of the -Y, +X and +Y edges. A ramp's
// flat ends one stud in: at `u` on the -Y edge and `U` on +Y, at `v` on the -X edge and `V` on +X, and at `w`
// in both.
static Vec3 named_point(char name, Int3 half)
{
    const float x = (float)half.x, y = (float)half.y, z = (float)half.z;
    const float lip = float_min(2 - z, z), u = float_min(10 - x, x), v = float_min(10 - y, y);
    static const char names[] = "ABCDabcd1234osrnuUvVw";
    const Vec3 points[] = {
        {{-x, -y, -z}}, {{x, -y, -z}}, {{x, y, -z}},    {{-x, y, -z}},  {{-x, -y, z}}, {{x, -y, z}},
        {{x, y, z}},    {{-x, y, z}},  {{-x, -y, lip}}, {{x, -y, lip}}, {{x, y, lip}}, {{-x, y, lip}},
        {{0, 0, z}},    {{0, -y, z}},  {{x, 0, z}},     {{0, y, z}},    {{u, -y, z}},  {{u, y, z}},
        {{-x, v, z}},   {{x, v, z}},   {{u, v, z}},
    };
    return points[strchr(names, name) - names];
}

typedef void DrawPoints(Modeller *m, const Vec3 *points, int count);

// Calls `draw` with the points of each word.
static void spell(Modeller *m, Int3 half, DrawPoints *draw, const char *words)
{
    while (*words) {
        Vec3 points[16];
        int count = 0;
        for (; *words && *words != ' '; words++)
            points[count++] = named_point(*words, half);
        draw(m, points, count);
        words += *words == ' ';
    }
}

static void draw_roof(Modeller *m, const Vec3 *points, int count)
{
    model_polygon_facing(m, vec3(0, 0, 1), points, count);
}

static void ramp_style(Modeller *m)
{
    model_brick_style(m, SURFACE_STUDS);
    m->slope_surface = SURFACE_GRAIN;
}

void make_ramp(Modeller *m, Int3 half)
{
    ramp_style(m);
    spell(m, half, model_hull, "ABCD23aduU");
}

void make_ramp_corner(Modeller *m, Int3 half)
{
    ramp_style(m);
    spell(m, half, model_hull, "ABCD234auvw");
}

void make_ramp_inner_corner(Modeller *m, Int3 half)
{
    ramp_style(m);
    if (half.x <= 5 || half.y <= 5 || half.z <= 1) { // one of its two ramps has no room to slope
        make_plain_box(m, half);
        return;
    }
    spell(m, half, model_hull_walls, "ABCD3abdUV");
    spell(m, half, draw_roof, "abVw awUd wV3 wU3");
    spell(m, half, model_piece, "ABCD23aduU ABCD34abvV");
}

void make_ramp_inverted(Modeller *m, Int3 half)
{
    model_scale(m, 1, 1, -1);
    make_ramp(m, half);
}

void make_ramp_corner_inverted(Modeller *m, Int3 half)
{
    model_scale(m, 1, 1, -1);
    make_ramp_corner(m, half);
}

void make_ramp_inner_corner_inverted(Modeller *m, Int3 half)
{
    model_scale(m, 1, 1, -1);
    make_ramp_inner_corner(m, half);
}

void make_crest(Modeller *m, Int3 half)
{
    ramp_style(m);
    spell(m, half, model_hull, "ABCD1234sn");
}

void make_crest_end(Modeller *m, Int3 half)
{
    ramp_style(m);
    spell(m, half, model_hull, "ABCD1234n");
}

void make_crest_corner(Modeller *m, Int3 half)
{
    ramp_style(m);
    spell(m, half, model_hull_walls, "ABCD1234sr");
    spell(m, half, draw_roof, "1so4 s2o 2ro 4or3");
    spell(m, half, model_piece, "ABD124so BCD234or");
}

void make_wedge(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_SMOOTH);
    spell(m, half, model_hull, "ABCD23ad");
}

static void bevelled_hull(Modeller *m, Int3 half, const char *corners)
{
    m->pen.is_bevelled = m->pen.is_solid = true;
    spell(m, half, model_hull, corners);
}

void make_micro_wedge(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABDabd");
}

void make_side_wedge(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_STUDS);
    make_micro_wedge(m, half);
}

void make_side_wedge_tile(Modeller *m, Int3 half)
{
    model_brick_style(m, SURFACE_SMOOTH);
    make_micro_wedge(m, half);
}

void make_micro_ramp(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABCDad");
}

void make_micro_corner(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABCDa");
}

void make_micro_inner_corner(Modeller *m, Int3 half)
{
    m->pen.is_bevelled = true;
    spell(m, half, model_hull_walls, "ABCDabd");
    spell(m, half, draw_roof, "adC abC");
    spell(m, half, model_piece, "ABCDad ABCDab");
}

void make_micro_outer_corner(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABCDabd");
}

void make_micro_triangle_corner(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABDa");
}

void make_micro_half_inner_corner(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABDd");
}

void make_micro_half_inner_corner_inverted(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABDb");
}

void make_micro_half_outer_corner(Modeller *m, Int3 half)
{
    bevelled_hull(m, half, "ABDbd");
}
