#include "client/figure_props.h"

#include "tools/toolbox.h"

enum {
    DARK = 0x30343f,
    STEEL = 0xc4cad4,
    WOOD = 0xb07840,
    YELLOW = 0xffc82e,
    RED = 0xd8342c,
    BLUE = 0x38a8f0,
    VIOLET = 0xd070ff
};

#define LEAST_RADIANS 0.002F // that a bit takes up, to be drawn

// Z goes up out of the fist, and X ahead when the arm is raised.
// clang-format off
#define B UPRIGHT_BIT
#define T TIPPED_BIT
#define GRIP(color, length) B(HAND, color, BIT_ROUND, 0, 0, (length) - 12, 3, 3, length)
#define PISTOL(color) GRIP(DARK, 12), B(HAND, color, 0, 8, 0, 16, 16, 6, 7)
static const FigureBit *const tools[TOOL_COUNT] = {
    [TOOL_PLACER] = FIGURE_BITS(B(HAND, RED, 0, 6, 0, 13, 14, 7, 6), B(HAND, RED, BIT_ROUND, -1, 0, 21, 4, 4, 2), B(HAND, RED, BIT_ROUND, 13, 0, 21, 4, 4, 2)),
    [TOOL_PAINTER] = FIGURE_BITS(GRIP(WOOD, 16), B(HAND, STEEL, BIT_METAL, 0, 0, 26, 1, 1, 7), T(HAND, YELLOW, BIT_ROUND, 0, 0, 37, 6, 6, 16, 0, 90)),
    [TOOL_HAMMER] = FIGURE_BITS(GRIP(WOOD, 24), B(HAND, STEEL, BIT_METAL, 2, 0, 36, 14, 7, 7)),
    [TOOL_RESIZER] = FIGURE_BITS(B(HAND, 0xffa030, 0, 6, 0, 13, 10, 5, 10), B(HAND, YELLOW, 0, 32, 0, 6, 17, 3, 1), B(HAND, STEEL, BIT_METAL, 49, 0, 4, 1, 3, 3)),
    [TOOL_SELECTOR] = FIGURE_BITS(GRIP(DARK, 14), B(HAND, BLUE, BIT_GLOWS, 0, 0, 18, 2, 12, 2), B(HAND, BLUE, BIT_GLOWS, 0, 0, 38, 2, 12, 2),
                                  B(HAND, BLUE, BIT_GLOWS | BIT_PAIRED, 0, 10, 28, 2, 2, 8)),
    [TOOL_APPLICATOR] = FIGURE_BITS(PISTOL(VIOLET), T(HAND, 0xffffff, BIT_ROUND | BIT_GLOWS, 28, 0, 16, 4, 4, 4, 90, 0)),
    [TOOL_CONNECTOR] = FIGURE_BITS(PISTOL(RED), T(HAND, STEEL, BIT_ROUND | BIT_METAL, 33, 0, 16, 2, 2, 10, 90, 0), T(HAND, YELLOW, BIT_ROUND, 0, 0, 27, 7, 7, 4, 0, 90)),
    [TOOL_MANIPULATOR] = FIGURE_BITS(PISTOL(YELLOW), B(HAND, STEEL, BIT_METAL | BIT_PAIRED, 32, 8, 16, 10, 2, 3), B(HAND, BLUE, BIT_GLOWS, 26, 0, 16, 2, 4, 4)),
    [TOOL_DRAFTER] = FIGURE_BITS(GRIP(YELLOW, 22), B(HAND, WOOD, BIT_ROUND, 0, 0, 35, 2, 2, 3), B(HAND, DARK, BIT_ROUND, 0, 0, 40, 1, 1, 2)),
};
// clang-format on

typedef struct {
    Skeleton skeleton;
    const Outfit *outfit;
    const Shape *block, *rod;
    unsigned hidden; // bits with any of these flags
    float least;     // half extent, as modelled
    PropList *out;
    float scale;
} Dressing;

static Pose bit_pose(const FigureBit *bit, float side, float scale)
{
    return (Pose){
        vec3_scale(vec3((float)bit->centre.x, (float)bit->centre.y * side, (float)bit->centre.z), scale),
        quat_mul(quat_about(vec3(1, 0, 0), radians((float)bit->roll) * side),
                 quat_about(vec3(0, 1, 0), radians((float)bit->pitch)))};
}

static Prop prop_of(const FigureBit *bit, float side, const Mounting *mounting, const Shape *block,
                    const Shape *rod)
{
    return (Prop){bit->flags & BIT_ROUND ? rod : block,
                  bit->half,
                  pose_mul(mounting->pose, bit_pose(bit, side, mounting->scale)),
                  mounting->scale,
                  bit->color < DYE_COUNT && mounting->outfit ? mounting->outfit->dyes[bit->color]
                                                             : rgb_hex(bit->color),
                  bit->flags & BIT_GLOWS   ? MATERIAL_GLOW
                  : bit->flags & BIT_METAL ? MATERIAL_METALLIC
                                           : MATERIAL_PLASTIC,
                  mounting->is_ghost};
}

void bits_add_props(const FigureBit *bits, const Mounting *mounting, PropList *out)
{
    const Shape *block = shape_find("PB_DefaultMicroBrick"), *rod = shape_find("PB_DefaultPole");
    for (const FigureBit *bit = bits; bit->half.x; bit++) {
        array_push(out, prop_of(bit, 1, mounting, block, rod));
        if (bit->flags & BIT_PAIRED)
            array_push(out, prop_of(bit, -1, mounting, block, rod));
    }
}

static Bounds bit_bounds(const FigureBit *bit)
{
    return bounds_moved(bounds_of(box_around(int3(0, 0, 0), bit->half)), bit_pose(bit, 1, 1));
}

Bounds bits_bounds(const FigureBit *bits)
{
    Bounds bounds = bounds_empty();
    for (const FigureBit *bit = bits; bit->half.x; bit++)
        bounds = bounds_union(bounds, bit_bounds(bit));
    return bounds;
}

Vec3 bits_tip(const FigureBit *bits)
{
    Vec3 tip = vec3(0, 0, 0);
    for (const FigureBit *bit = bits; bit->half.x; bit++)
        if (bit_bounds(bit).max.x > tip.x)
            tip = vec3(bit_bounds(bit).max.x, bit->flags & BIT_PAIRED ? 0 : (float)bit->centre.y,
                       (float)bit->centre.z);
    return tip;
}

static void add_bit(const Dressing *dressing, const FigureBit *bit, float side)
{
    const Mounting mounting = {dressing->skeleton.bones[bit->bone][side > 0], dressing->scale,
                               dressing->outfit, false};
    array_push(dressing->out, prop_of(bit, side, &mounting, dressing->block, dressing->rod));
}

static void add_bits(const Dressing *dressing, const FigureBit *bits)
{
    for (const FigureBit *bit = bits; bit->half.x; bit++) {
        if (bit->flags & dressing->hidden ||
            (float)int_max(bit->half.x, int_max(bit->half.y, bit->half.z)) < dressing->least)
            continue;
        add_bit(dressing, bit, 1);
        if (bit->flags & BIT_PAIRED || bit->bone == BONE_ARM || bit->bone == BONE_LEG)
            add_bit(dressing, bit, -1);
    }
}

void figure_add_props(const Figure *figure, const PlayerState *state, const Looks *looks, float distance,
                      PropList *out)
{
    const Outfit *outfit = &looks->outfit;
    Dressing dressing = {figure_pose(figure, state),
                         outfit,
                         shape_find("PB_DefaultMicroBrick"),
                         shape_find("PB_DefaultPole"),
                         outfit_has_hat(outfit) ? BIT_TALL : 0,
                         float_min(distance * LEAST_RADIANS * FIGURE_MODEL_SCALE / 2, 16),
                         out,
                         1 / FIGURE_MODEL_SCALE};
    add_bits(&dressing, figure_bare());
    for (Worn worn = 0; worn < WORN_COUNT; worn++)
        add_bits(&dressing, garment_at(worn, outfit->garments[worn])->bits);
    const Weapon *weapon = weapon_at(weapon_of_tool(looks->tool));
    dressing.scale = weapon ? WEAPON_SCALE : dressing.scale;
    if (weapon && !figure->is_seated)
        add_bits(&dressing, weapon->bits);
    else if (looks->tool < TOOL_COUNT && !figure->is_seated && figure->swimming < 0.5F)
        add_bits(&dressing, tools[looks->tool]);
}
