// Plants. Builds scatter them by the thousand, so leaves are single sheets.
#include "world/models/models.h"

#include "base/hash.h"

// A leaf that grows along +X from the origin.
typedef struct {
    float length, width;
    float pitch; // of its first half, in degrees upward
    float curl;  // how much more its second half rises
    uint8_t shade;
} Leaf;

static void draw_leaf(Modeller *m, Leaf leaf)
{
    const float knee = leaf.length * 0.6F, side = leaf.width / 2, rest = leaf.length - knee;
    m->pen.shade = leaf.shade;
    model_turn(m, SIDE_Y_NEG, leaf.pitch);
    if (model_is_far(m)) {
        model_sheet(m, POINTS({{0, 0, 0}}, {{knee, -side, 0}}, {{leaf.length, 0, 0}}, {{knee, side, 0}}));
        return;
    }
    const float x = knee + rest * cosf(radians(leaf.curl)), z = rest * sinf(radians(leaf.curl));
    model_sheet(m, POINTS({{0, -side / 5, 0}}, {{knee, -side, 0}}, {{knee, side, 0}}, {{0, side / 5, 0}}));
    model_sheet(m,
                POINTS({{knee, -side, 0}}, {{x, -side / 2.4F, z}}, {{x, side / 2.4F, z}}, {{knee, side, 0}}));
}

// Leaves or petals all around the Z axis, the first at `phase` of a step.
static void whorl(Modeller *m, int count, float phase, float z, Leaf leaf)
{
    const Pen pen = m->pen;
    for (int i = 0; i < count; i++) {
        model_move(m, 0, 0, z);
        model_turn(m, SIDE_Z_POS, 360 * ((float)i + phase) / (float)count);
        draw_leaf(m, leaf);
        m->pen = pen;
    }
}

static void stem(Modeller *m, float radius, float bottom, float top)
{
    const uint8_t shade = m->pen.shade;
    m->pen.shade = SHADE_MID;
    model_lathe(m, model_count(m, 5, 3), RINGS({radius, bottom}, {radius, top}));
    m->pen.shade = shade;
}

// An arrowhead along +X, tilted so that it runs from height `from` to height `to`.
static void leaflets(Modeller *m, float start, float end, float width, float from, float to)
{
    const float x = start + (end - start) * 0.22F, z = from + (to - from) * 0.22F;
    model_sheet(m, POINTS({{start, 0, from}}, {{x, -width, z}}, {{end, 0, to}}, {{x, width, z}}));
}

void make_fern(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    for (int frond = 0; frond < 6; frond++) {
        const float lift = frond % 2 ? z : z - 1.2F;
        m->pen.shade = frond % 2 ? SHADE_FULL : SHADE_SOFT;
        model_turn(m, SIDE_Z_POS, 60);
        if (model_is_far(m)) {
            leaflets(m, 0, 10, 3.2F, -z, lift);
            continue;
        }
        model_sheet(m, POINTS({{0, 0, -z}}, {{3, -1.9F, lift * 0.6F - z * 0.4F}}, {{5, 0, lift}},
                              {{3, 1.9F, lift * 0.6F - z * 0.4F}}));
        leaflets(m, 3.6F, 8, 2.4F, lift - 0.7F, lift - 0.2F);
        leaflets(m, 6, 10, 1.7F, lift - 0.5F, lift - 1.8F);
    }
    model_fit(m);
}

static void blossom(Modeller *m, int petals, float radius, float z)
{
    whorl(m, petals, 0, -z / 2, (Leaf){radius, radius * 3.3F / (float)petals, 18, -20, SHADE_FULL});
    m->pen.shade = SHADE_MID;
    model_lathe(m, model_count(m, 6, 3), RINGS({radius / 8, -z}, {radius / 3.8F, z / 2, CURVE}, {0, z}));
    model_fit(m);
}

void make_flower(Modeller *m, Int3 half)
{
    blossom(m, 8, (float)half.x, (float)half.z);
}

void make_small_flower(Modeller *m, Int3 half)
{
    blossom(m, 5, (float)half.x, (float)half.z);
}

void make_rose(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    stem(m, 0.6F, -z, -1);
    whorl(m, model_count(m, 5, 4), 0, -2, (Leaf){6.5F, 6, 40, -30, SHADE_FULL});
    if (!model_is_far(m)) {
        whorl(m, 5, 0.5F, -2, (Leaf){6, 4.6F, 55, 10, SHADE_SOFT + 25});
        whorl(m, 4, 0.2F, -2, (Leaf){6, 3.8F, 64, 34, SHADE_SOFT});
    }
    m->pen.shade = SHADE_MID + 25;
    model_lathe(m, model_count(m, 5, 4), RINGS({0, -2}, {1.6F, 2}, {0, 3.2F}));
    model_fit(m);
}

void make_tulip(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    stem(m, 0.45F, -z, 0.5F);
    whorl(m, model_count(m, 4, 2), 0.5F, -z, (Leaf){8, 2.2F, 55, -25, SHADE_MID});
    if (model_is_far(m)) {
        model_lathe(m, 4, RINGS({0, 0}, {2.6F, 2}, {2, z}, {0, z}));
        return;
    }
    model_lathe(m, 10,
                RINGS({0, 0}, {1.8F, 0.7F, SOFT}, {2.6F, 2.4F, SOFT}, {2.4F, 4.4F}, {0, 3, 0, SHADE_DARK}));
    for (int petal = 0; petal < 5; petal++) {
        model_sheet(m, POINTS({{1.94F, -1.41F, 4.4F}}, {{2.4F, 0, 4.4F}}, {{1.9F, 0, z}}));
        model_sheet(m, POINTS({{2.4F, 0, 4.4F}}, {{1.94F, 1.41F, 4.4F}}, {{1.9F, 0, z}}));
        model_turn(m, SIDE_Z_POS, 72);
    }
}

void make_lotus(Modeller *m, Int3 half)
{
    const float r = (float)half.x;
    whorl(m, model_count(m, 8, 6), 0, 0, (Leaf){r, r * 0.55F, 6, 22, SHADE_SOFT});
    if (!model_is_far(m))
        whorl(m, 8, 0.5F, 0, (Leaf){r, r * 0.5F, 30, 25, SHADE_SOFT + 30});
    whorl(m, model_count(m, 6, 4), 0.2F, 0, (Leaf){r, r * 0.45F, 55, 25, SHADE_FULL});
    model_fit(m);
}

void make_bush(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    whorl(m, model_count(m, 9, 5), 0, -z, (Leaf){20, 5, 50, -30, SHADE_MID + 25});
    whorl(m, model_count(m, 8, 4), 0.5F, -z, (Leaf){27, 5, 66, -28, SHADE_SOFT});
    whorl(m, model_count(m, 6, 3), 0.2F, -z, (Leaf){33, 5, 80, -18, SHADE_FULL});
    model_fit(m);
}

void make_leaf_bush(Modeller *m, Int3 half)
{
    Random random = {7};
    const float z = (float)half.z;
    m->pen.is_faceted = true;
    if (model_is_far(m))
        model_lathe(m, 6, RINGS({14, -z}, {26, -6}, {15, 13}, {0, z}));
    for (int clump = 0; clump < 7 && !model_is_far(m); clump++) {
        const Pen pen = m->pen;
        const float radius = clump ? 11 + 3 * random_unit(&random) : 17;
        model_turn(m, SIDE_Z_POS, 60 * (float)clump + 20 * random_unit(&random));
        model_move(m, clump ? 15 : 0, 0, clump ? radius - z + 4 * (float)(clump % 2) : 3);
        model_turn(m, SIDE_X_POS, 40 * random_unit(&random));
        const size_t mark = model_mark(m);
        model_ball(m, vec3(0, 0, 0), vec3(radius, radius, radius), 7);
        for (size_t i = mark; i < model_mark(m); i++)
            m->geometry->faces[m->detail].items[i].shade = (uint8_t)random_between(&random, 190, 255);
        m->pen = pen;
    }
    model_fit(m);
}

void make_pine_tree(Modeller *m, Int3 half)
{
    const float z = (float)half.z;
    const int tiers = model_count(m, 5, 3);
    m->pen.shade = SHADE_DARK + 20;
    model_lathe(m, model_count(m, 8, 4), RINGS({0, -z}, {4.5F, -z}, {3.5F, 12 - z}));
    m->pen.shade = SHADE_FULL;
    m->pen.is_faceted = true;
    for (int tier = 0; tier < tiers; tier++) {
        const float t = (float)tier / (float)tiers, next = (float)(tier + 1) / (float)tiers;
        const float radius = 20 - 16 * t, bottom = 10 - z + 62 * t,
                    top = tier + 1 < tiers ? 11 - z + 62 * next : z;
        const float neck = tier + 1 < tiers ? (20 - 16 * next) * 0.55F : 0;
        model_lathe(m, model_count(m, 10, 6),
                    RINGS({0, bottom}, {radius, bottom, 0, SHADE_MID}, {neck, top}));
        model_turn(m, SIDE_Z_POS, 18);
    }
    model_loft_piece(m, outline_circle(8), RINGS({4.5F, -z}, {4.5F, 10 - z}));
    model_loft_piece(m, outline_circle(8), RINGS({20, 10 - z}, {1, z}));
}

// A twig along X with leaves to both sides.
void make_branch(Modeller *m, Int3 half)
{
    const float x = (float)half.x;
    const int pairs = model_count(m, 5, 3);
    m->pen.shade = SHADE_MID;
    model_rod(m, vec3(-x, 0, 0), vec3(x - 9, 0, 0), 1.4F, 0.5F, model_count(m, 5, 3));
    const Pen pen = m->pen;
    for (int i = 0; i <= 2 * pairs; i++) {
        const float t = (float)i / (float)(2 * pairs), side = i == 2 * pairs ? 0 : i % 2 ? 1.0F : -1.0F;
        model_move(m, 4 - x + 26 * t, 0, 0);
        model_turn(m, SIDE_Z_POS, side * (62 - 18 * t));
        draw_leaf(m, (Leaf){13 - 3 * t, 5.5F, 12, -32, i % 3 ? SHADE_FULL : SHADE_SOFT});
        m->pen = pen;
    }
    model_fit(m);
}

// Covers the rectangle from -size to size in the XY plane with leaves that stick out up to 1 along +Z.
static void scatter_leaves(Modeller *m, Random *random, float size_x, float size_y)
{
    const Pen pen = m->pen;
    const int columns = int_max(1, (int)(size_x / 2.2F)), rows = int_max(1, (int)(size_y / 1.8F));
    for (int i = 0; i < columns * rows; i++) {
        const int column = i % columns, row = i / columns;
        const float across = ((float)column + 0.25F + 0.5F * (float)(row % 2)) / (float)columns;
        const float up = ((float)row + 0.5F) / (float)rows;
        model_move(m, (2 * across - 1) * (size_x - 1.2F), (2 * up - 1) * (size_y - 0.6F), 0);
        model_turn(m, SIDE_Z_POS, 360 * random_unit(random));
        m->pen.shade = (uint8_t)random_between(random, 190, 255);
        const float tip = 0.6F + 0.4F * random_unit(random);
        model_sheet(m,
                    POINTS({{-2.7F, 0, 0}}, {{0, -1.9F, tip / 2}}, {{2.7F, 0, tip}}, {{0, 1.9F, tip / 2}}));
        m->pen = pen;
    }
}

// A dark, clipped block on a convex footprint, with paler leaves all over it.
static void hedge_on(Modeller *m, Outline footprint, Vec3 h)
{
    Random random = {3};
    model_loft_piece(m, footprint, RINGS({1, -h.z}, {1, h.z}));
    m->pen.shade = model_is_far(m) ? SHADE_SOFT : SHADE_MID + 10;
    if (model_is_far(m)) {
        model_extrude(m, footprint, -h.z, h.z);
        return;
    }
    for (int i = 0; i < footprint.count; i++) {
        footprint.corners[i].x *= 1 - 1 / h.x;
        footprint.corners[i].y *= 1 - 1 / h.y;
    }
    model_extrude(m, footprint, -h.z, h.z - 1);
    const Pen pen = m->pen;
    for (int i = 0; i < footprint.count; i++) {
        const Corner from = footprint.corners[i], to = footprint.corners[(i + 1) % footprint.count];
        model_move(m, (from.x + to.x) / 2, (from.y + to.y) / 2, 0);
        model_turn(m, SIDE_Z_POS, atan2f(to.y - from.y, to.x - from.x) * 180 / PI);
        model_axes(m, SIDE_X_POS, SIDE_Z_POS, SIDE_Y_NEG);
        scatter_leaves(m, &random, hypotf(to.x - from.x, to.y - from.y) / 2 + 0.5F, h.z - 0.5F);
        m->pen = pen;
    }
    const float cut = footprint.count > 4 ? 0.7F : 0; // keeps off a corner's missing part
    model_move(m, -cut, -cut, h.z - 1);
    model_axes(m, SIDE_Y_POS, SIDE_X_NEG, SIDE_Z_POS);
    scatter_leaves(m, &random, h.y - 0.5F, h.x - 0.5F - cut);
    model_fit(m);
}

void make_hedge(Modeller *m, Int3 half)
{
    const Vec3 h = vec3_of(half);
    hedge_on(m, OUTLINE(-h.x, -h.y, h.x, -h.y, h.x, h.y, -h.x, h.y), h);
}

void make_hedge_corner(Modeller *m, Int3 half)
{
    hedge_on(m, OUTLINE(-5, -5, 5, -5, 5, 0, 0, 5, -5, 5), vec3_of(half));
}
