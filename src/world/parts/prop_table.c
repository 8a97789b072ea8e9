#include "world/parts/prop_table.h"

#include "base/words.h"
#include "world/parts/props.h"

// clang-format off
#define LUMPS(...) (const Lump[]){__VA_ARGS__, {0}}
#define LUMP(...) LUMP_OF(__VA_ARGS__)
#define LUMP_OF(kind, stuff, flags, ax, ay, az, bx, by, bz, first, second) \
    {kind, STUFF_##stuff, flags, {{ax, ay, az}}, {{bx, by, bz}}, {first, second}}
#define BOX(stuff, flags, ...) LUMP(LUMP_BOX, stuff, flags, __VA_ARGS__, 0, 0)
#define BALL(stuff, flags, ...) LUMP(LUMP_BALL, stuff, flags, __VA_ARGS__, 0, 0)
#define ROD(stuff, flags, ...) LUMP(LUMP_ROD, stuff, flags, __VA_ARGS__)
#define POST(stuff, flags, x, y, bottom, top, ...) ROD(stuff, flags, x, y, bottom, x, y, top, __VA_ARGS__)

// A player is 48 units tall.
static const StockProp props[] = {
    {"chair", N_("Chair"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -6, -6, 11, 6, 6, 13), BOX(PAINT, BOTH_Y, 4, 4, 0, 5.5F, 5.5F, 11),
        BOX(PAINT, BOTH_Y, -6, 4.5F, 0, -4.5F, 6, 27), BOX(PAINT, 0, -5.8F, -4.5F, 22, -4.7F, 4.5F, 26),
        BOX(PAINT, DETAIL, -5.8F, -4.5F, 16, -4.7F, 4.5F, 19))},
    {"stool", N_("Stool"), "grain", 0xb08050, LUMPS(
        POST(PAINT, 0, 0, 0, 11, 13, 6, 6), ROD(PAINT, BOTH, 4.5F, 4.5F, 0.3F, 3, 3, 11, 0.9F, 0.9F))},
    {"bench", N_("Bench"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -6, -22, 11, 6, 22, 13), BOX(PAINT, 0, -7, -22, 17, -5.5F, 22, 25),
        BOX(IRON, BOTH_Y, -8, 17, 0, -6.5F, 19, 25), BOX(IRON, BOTH_Y, 4, 17, 0, 5.5F, 19, 11),
        BOX(IRON, DETAIL | BOTH_Y, -6.5F, 17, 9.5F, 4, 19, 11))},
    {"armchair", N_("Armchair"), "canvas", 0xa8443c, LUMPS(
        BOX(PAINT, 0, -10, -8, 2, 9, 8, 9), BOX(PAINT, 0, -7, -7.5F, 9, 10, 7.5F, 13),
        BOX(PAINT, 0, -11, -8, 9, -7, 8, 28), BOX(PAINT, BOTH_Y, -11, 8, 2, 9, 12, 18),
        ROD(PAINT, DETAIL | BOTH_Y, -11.2F, 10, 18, 9.2F, 10, 18, 2.6F, 2.6F),
        BOX(DARK_WOOD, DETAIL | BOTH, 6, 8.5F, 0, 8, 10.5F, 2))},
    {"sofa", N_("Sofa"), "canvas", 0x4c7090, LUMPS(
        BOX(PAINT, 0, -10, -22, 2, 9, 22, 9), BOX(PAINT, BOTH_Y, -7, 0.3F, 9, 10, 21.7F, 13),
        BOX(PAINT, 0, -11, -22, 9, -7, 22, 26), BOX(PAINT, BOTH_Y, -11, 22, 2, 9, 26, 17),
        ROD(PAINT, DETAIL | BOTH_Y, -11.2F, 24, 17, 9.2F, 24, 17, 2.6F, 2.6F),
        BALL(LINEN, DETAIL | BOTH_Y, -5, 16, 17, 2, 5, 5), BOX(DARK_WOOD, DETAIL | BOTH, 6, 22.5F, 0, 8, 24.5F, 2))},
    {"table", N_("Table"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -14, -24, 19, 14, 24, 21), BOX(PAINT, BOTH, 10, 20, 0, 12.5F, 22.5F, 19),
        BOX(PAINT, DETAIL, -11.5F, -21.5F, 16, 11.5F, 21.5F, 19))},
    {"round_table", N_("Round table"), "grain", 0xb08050, LUMPS(
        POST(PAINT, 0, 0, 0, 19, 21, 15, 15), POST(PAINT, 0, 0, 0, 2, 19, 2.5F, 1.8F),
        POST(PAINT, 0, 0, 0, 0, 2, 8, 6))},
    {"desk", N_("Desk"), "grain", 0x8a5632, LUMPS(
        BOX(PAINT, 0, -9, -20, 19, 9, 20, 21), BOX(PAINT, BOTH_Y, -8, 9, 0, 8, 19, 19),
        BOX(WOOD, DETAIL | BOTH_Y, 8, 10, 11, 8.5F, 18, 17.5F), BOX(WOOD, DETAIL | BOTH_Y, 8, 10, 2, 8.5F, 18, 9.5F),
        BALL(BRASS, DETAIL | BOTH_Y, 9, 14, 14, 0.8F, 0.8F, 0.8F),
        BALL(BRASS, DETAIL | BOTH_Y, 9, 14, 6, 0.8F, 0.8F, 0.8F))},
    {"bed", N_("Bed"), "canvas", 0x5878b0, LUMPS(
        BOX(WOOD, 0, -28, -16, 4, 28, 16, 8), BOX(WOOD, 0, -30, -17, 0, -28, 17, 24),
        BOX(WOOD, 0, 28, -17, 0, 30, 17, 15), BOX(LINEN, 0, -28, -15, 8, 27.5F, 15, 13),
        BOX(PAINT, 0, -13, -15.6F, 8.2F, 27.8F, 15.6F, 13.8F),
        BALL(LINEN, DETAIL | BOTH_Y, -21, 7, 14, 5, 6.5F, 2.2F))},
    {"wardrobe", N_("Wardrobe"), "grain", 0x8a5632, LUMPS(
        BOX(PAINT, 0, -8, -16, 2, 8, 16, 52), BOX(PAINT, 0, -8.5F, -17, 52, 9.5F, 17, 55),
        BOX(PAINT, 0, -8.5F, -17, 0, 9, 17, 2), BOX(WOOD, DETAIL | BOTH_Y, 8, 0.5F, 5, 8.7F, 14.5F, 49),
        BALL(BRASS, DETAIL | BOTH_Y, 9.3F, 2.5F, 27, 0.9F, 0.9F, 0.9F))},
    {"dresser", N_("Chest of drawers"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -7, -14, 0, 7, 14, 24), BOX(PAINT, 0, -7.5F, -15, 24, 8, 15, 25.5F),
        BOX(DARK_WOOD, DETAIL, 7, -12, 2, 7.6F, 12, 8), BOX(DARK_WOOD, DETAIL, 7, -12, 9, 7.6F, 12, 15),
        BOX(DARK_WOOD, DETAIL, 7, -12, 16, 7.6F, 12, 22), BALL(BRASS, DETAIL | BOTH_Y, 8.2F, 6, 5, 0.8F, 0.8F, 0.8F),
        BALL(BRASS, DETAIL | BOTH_Y, 8.2F, 6, 12, 0.8F, 0.8F, 0.8F),
        BALL(BRASS, DETAIL | BOTH_Y, 8.2F, 6, 19, 0.8F, 0.8F, 0.8F))},
    {"bookcase", N_("Bookcase"), "grain", 0x8a5632, LUMPS(
        BOX(PAINT, 0, -5, -14, 0, -4, 14, 48), BOX(PAINT, BOTH_Y, -5, 14, 0, 5, 15.5F, 48),
        BOX(PAINT, 0, -4, -14, 0, 5, 14, 1.5F), BOX(PAINT, 0, -4, -14, 15, 5, 14, 16.5F),
        BOX(PAINT, 0, -4, -14, 31, 5, 14, 32.5F), BOX(PAINT, 0, -4, -14, 46.5F, 5, 14, 48.0F),
        BOX(RED, DETAIL, -4, -13, 1.5F, 3, -6, 12), BOX(BLUE, DETAIL, -4, -5.5F, 1.5F, 3.5F, 2, 13),
        BOX(YELLOW, DETAIL, -4, 4, 1.5F, 3, 9, 11), BOX(LEAVES, DETAIL, -4, -13, 16.5F, 3, -8, 27),
        BOX(LINEN, DETAIL, -4, -7.5F, 16.5F, 2.5F, -3, 26), BOX(RED, DETAIL, -4, 5, 16.5F, 3.5F, 13, 28),
        BOX(BLUE, DETAIL, -4, -9, 32.5F, 3, 0, 42), POST(CLAY, DETAIL, 0, 8, 32.5F, 39, 2, 3))},
    {"shelf", N_("Wall shelf"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -4, -14, 5, 4, 14, 6.5F), BOX(IRON, BOTH_Y, -4, 9, 0, -3, 10, 5),
        ROD(IRON, DETAIL | BOTH_Y, -3.5F, 9.5F, 0.6F, 2.5F, 9.5F, 5, 0.4F, 0.4F))},
    {"counter", N_("Kitchen counter"), "grain", 0xe0d8c4, LUMPS(
        BOX(PAINT, 0, -9, -16, 0, 8, 16, 22), BOX(STONE, 0, -9, -16.5F, 22, 9.5F, 16.5F, 24),
        BOX(PAINT, DETAIL | BOTH_Y, 8, 0.5F, 3, 8.7F, 15, 20), BOX(STEEL, DETAIL | BOTH_Y, 8.7F, 2, 13, 9.5F, 3, 18))},
    {"stove", N_("Stove"), "cast_iron", 0x50525a, LUMPS(
        BOX(PAINT, 0, -8, -9, 4, 8, 9, 22), BOX(PAINT, BOTH, 5, 6, 0, 7, 8, 4),
        BOX(IRON, 0, -9, -10, 22, 9, 10, 23.5F), POST(IRON, 0, -4, 0, 23.5F, 54, 2.5F, 2.5F),
        BOX(EMBERS, DETAIL, 8, -5, 8, 8.4F, 5, 15), BOX(IRON, DETAIL | BOTH_Y, 8, 1.2F, 7, 8.8F, 2, 16))},
    {"bathtub", N_("Bathtub"), "", 0xf2f2ee, LUMPS(
        BOX(PAINT, 0, -10, -22, 3, 10, 22, 5), BOX(PAINT, BOTH_X, 10, -22, 3, 12, 22, 16),
        BOX(PAINT, BOTH_Y, -12, 22, 3, 12, 24, 16), BOX(WATER, DETAIL, -10, -22, 5, 10, 22, 12),
        BALL(BRASS, DETAIL | BOTH, 9, 19, 1.8F, 1.8F, 1.8F, 1.8F), POST(BRASS, DETAIL, 0, 23, 16, 21, 0.7F, 0.7F),
        ROD(BRASS, DETAIL, 0, 23, 20.5F, 0, 18, 20.5F, 0.7F, 0.7F))},
    {"washstand", N_("Washstand"), "", 0xf2f2ee, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 17, 4, 2.5F), POST(PAINT, 0, 0, 0, 17, 23, 4, 8),
        POST(WATER, DETAIL, 0, 0, 23, 23.2F, 6.5F, 6.5F), POST(STEEL, DETAIL, -7, 0, 23, 27, 0.6F, 0.6F),
        ROD(STEEL, DETAIL, -7, 0, 26.6F, -3, 0, 26.6F, 0.6F, 0.6F))},
    {"fireplace", N_("Fireplace"), "brick", 0xa85840, LUMPS(
        BOX(PAINT, 0, -8, -18, 0, -4, 18, 26), BOX(PAINT, BOTH_Y, -4, 11, 0, 6, 18, 26),
        BOX(PAINT, 0, -4, -11, 19, 6, 11, 26), BOX(DARK_WOOD, 0, -8, -20, 26, 8, 20, 29),
        BOX(SOOT, DETAIL, -4, -11, 0, -3.6F, 11, 19), BOX(STONE, 0, -3.6F, -11, 0, 9, 11, 1),
        ROD(BARK, DETAIL, 0, -7, 2.8F, 1, 7, 2.8F, 1.8F, 1.8F), BALL(EMBERS, DETAIL, 3, 0, 1.5F, 2.5F, 6, 1.4F))},
    {"piano", N_("Piano"), "", 0x24242a, LUMPS(
        BOX(PAINT, 0, -8, -20, 0, 2, 20, 36), BOX(PAINT, 0, 2, -20, 16, 9, 20, 19),
        BOX(PAINT, BOTH_Y, 6, 17, 0, 8.5F, 19.5F, 16), BOX(CHINA, DETAIL, 3, -18, 19, 8.6F, 18, 20),
        BOX(SOOT, DETAIL | BOTH_Y, 3, 1, 20, 6.5F, 2, 20.7F), BOX(SOOT, DETAIL | BOTH_Y, 3, 4, 20, 6.5F, 5, 20.7F),
        BOX(SOOT, DETAIL | BOTH_Y, 3, 9, 20, 6.5F, 10, 20.7F),
        BOX(SOOT, DETAIL | BOTH_Y, 3, 12, 20, 6.5F, 13, 20.7F),
        BOX(SOOT, DETAIL | BOTH_Y, 3, 15, 20, 6.5F, 16, 20.7F), BOX(BRASS, DETAIL | BOTH_Y, 2, 1, 1, 6, 2.5F, 1.8F))},
    {"clock", N_("Long-case clock"), "grain", 0x6a4028, LUMPS(
        BOX(PAINT, 0, -4, -6, 0, 4, 6, 12), BOX(PAINT, 0, -3, -4.5F, 12, 3, 4.5F, 40),
        BOX(PAINT, 0, -4, -6, 40, 4, 6, 53), ROD(CHINA, DETAIL, 4, 0, 46.5F, 4.4F, 0, 46.5F, 4.6F, 4.6F),
        BOX(SOOT, DETAIL, 4.4F, -0.3F, 46.5F, 4.6F, 0.3F, 50), BOX(SOOT, DETAIL, 4.4F, 0, 46.2F, 4.7F, 2.6F, 46.8F),
        ROD(BRASS, DETAIL, 3, 0, 20, 3.5F, 0, 20, 2.4F, 2.4F), BOX(BRASS, DETAIL, 3, -0.3F, 22, 3.3F, 0.3F, 38))},
    {"mirror", N_("Mirror"), "grain", 0x6a4028, LUMPS(
        BOX(PAINT, 0, -0.8F, -8, 5, 0.8F, 8, 44), BOX(STEEL, DETAIL, 0.8F, -6.5F, 6.5F, 1, 6.5F, 42.5F),
        BOX(PAINT, BOTH_Y, -1, 8, 0, 1, 9.5F, 28), BOX(PAINT, BOTH_Y, -6, 7.8F, 0, 6, 9.7F, 1.5F))},
    {"painting", N_("Painting"), "", 0xc8a040, LUMPS(
        BOX(PAINT, 0, -0.6F, -12, 0, 0.6F, 12, 18), BOX(BLUE, DETAIL, 0.6F, -10.5F, 7, 0.8F, 10.5F, 16.5F),
        BOX(LEAVES, DETAIL, 0.6F, -10.5F, 1.5F, 0.8F, 10.5F, 7),
        ROD(YELLOW, DETAIL, 0.8F, 5, 12.5F, 0.9F, 5, 12.5F, 2, 2))},
    {"rug", N_("Rug"), "canvas", 0x9c3838, LUMPS(
        BOX(PAINT, 0, -20, -30, 0, 20, 30, 0.4F), BOX(YELLOW, DETAIL, -16, -26, 0.4F, 16, 26, 0.5F),
        BOX(PAINT, DETAIL, -14.5F, -24.5F, 0.5F, 14.5F, 24.5F, 0.6F), POST(BLUE, DETAIL, 0, 0, 0.6F, 0.7F, 8, 8))},
    {"books", N_("Books"), "", 0xa03838, LUMPS(
        BOX(PAINT, 0, -3, -4, 0, 3, 4, 1.6F), BOX(BLUE, 0, -2.6F, -4.2F, 1.6F, 3.2F, 3.2F, 3),
        BOX(YELLOW, 0, -2.8F, -3, 3, 2.2F, 3.6F, 4.2F), BOX(LINEN, DETAIL, -2.8F, -3.8F, 0.3F, 3.1F, 4.1F, 1.3F))},
    {"vase", N_("Vase"), "", 0x4878b8, LUMPS(
        BALL(PAINT, 0, 0, 0, 5, 4, 4, 5), POST(PAINT, 0, 0, 0, 0, 1, 2.4F, 2.4F),
        POST(PAINT, 0, 0, 0, 9, 13, 1.4F, 2.4F))},
    {"bottle", N_("Bottle"), "", 0x3c7848, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 6, 1.6F, 1.6F), POST(PAINT, 0, 0, 0, 6, 7.5F, 1.6F, 0.6F),
        POST(PAINT, 0, 0, 0, 7.5F, 10, 0.6F, 0.6F), POST(LINEN, DETAIL, 0, 0, 1.5F, 4.5F, 1.7F, 1.7F))},
    {"fruit_bowl", N_("Fruit bowl"), "", 0xe8e0d0, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 3, 2.5F, 6), BALL(RED, DETAIL | BOTH_Y, 1.5F, 1.8F, 4, 1.7F, 1.7F, 1.6F),
        BALL(YELLOW, DETAIL, -2, 0, 4, 1.8F, 2.6F, 1.6F), BALL(LEAVES, DETAIL, 0, 0, 6, 1.6F, 1.6F, 1.6F))},
    {"teapot", N_("Teapot"), "", 0xe8eef4, LUMPS(
        BALL(PAINT, 0, 0, 0, 3, 3.4F, 3.4F, 3), ROD(PAINT, DETAIL, 2.5F, 0, 2.5F, 5.5F, 0, 5.5F, 0.9F, 0.5F),
        BALL(PAINT, DETAIL, 0, 0, 6.3F, 0.7F, 0.7F, 0.7F),
        ROD(PAINT, DETAIL, -2.8F, 0, 4.6F, -5.2F, 0, 4, 0.4F, 0.4F),
        ROD(PAINT, DETAIL, -5.2F, 0, 4.2F, -2.8F, 0, 1.6F, 0.4F, 0.4F))},
    {"potted_plant", N_("Potted plant"), "", 0xb8643c, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 8, 3.5F, 5), POST(BARK, DETAIL, 0, 0, 8, 16, 0.6F, 0.5F),
        BALL(LEAVES, 0, 0, 0, 20, 5.5F, 5.5F, 5), BALL(LEAVES, DETAIL | BOTH_Y, 1, 4, 15.5F, 3.5F, 3.5F, 3),
        BALL(LEAVES, DETAIL, -4, 0, 16, 3.5F, 3.5F, 3))},
    {"flower_box", N_("Flower box"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -4, -13, 0, 4, 13, 6), BALL(LEAVES, BOTH_Y, 0, 6, 7, 4, 6.5F, 3),
        BALL(RED, DETAIL | BOTH_Y, 1.5F, 9, 10, 1.5F, 1.5F, 1.3F),
        BALL(YELLOW, DETAIL | BOTH_Y, -1, 5.5F, 10.5F, 1.5F, 1.5F, 1.3F),
        BALL(CHINA, DETAIL | BOTH_Y, 2, 2, 9.5F, 1.4F, 1.4F, 1.2F))},
    {"tree", N_("Tree"), "foliage", 0x4c9440, LUMPS(
        POST(BARK, 0, 0, 0, 0, 56, 6, 3.5F), ROD(BARK, DETAIL | BOTH_Y, 0, 0, 38, 4, 18, 62, 2.5F, 1.5F),
        BALL(PAINT, 0, 0, 0, 88, 30, 30, 26), BALL(PAINT, BOTH_Y, 8, 22, 68, 22, 22, 18),
        BALL(PAINT, 0, -20, 0, 70, 22, 22, 18))},
    {"fir", N_("Fir"), "foliage", 0x2c6840, LUMPS(
        POST(BARK, 0, 0, 0, 0, 20, 4.5F, 4), POST(PAINT, 0, 0, 0, 18, 62, 30, 10),
        POST(PAINT, 0, 0, 0, 52, 92, 22, 6), POST(PAINT, 0, 0, 0, 84, 124, 14, 0))},
    {"bush", N_("Bush"), "foliage", 0x4c8c3c, LUMPS(
        BALL(PAINT, 0, 0, 0, 10, 12, 12, 10), BALL(PAINT, BOTH_Y, 2, 10, 7, 8, 8, 7))},
    {"barrel", N_("Barrel"), "boards", 0xa07040, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 8, 7, 9), POST(PAINT, 0, 0, 0, 8, 16, 9, 9), POST(PAINT, 0, 0, 0, 16, 24, 9, 7),
        POST(IRON, DETAIL, 0, 0, 6.5F, 8, 8.9F, 9.3F), POST(IRON, DETAIL, 0, 0, 16, 17.5F, 9.3F, 8.9F))},
    {"crate", N_("Crate"), "planks", 0xc09860, LUMPS(
        BOX(PAINT, 0, -8.5F, -8.5F, 0.5F, 8.5F, 8.5F, 17.5F), BOX(DARK_WOOD, DETAIL | BOTH, 7, 7, 0, 9, 9, 18),
        BOX(DARK_WOOD, DETAIL | BOTH_X, 7, -7, 16, 9, 7, 18), BOX(DARK_WOOD, DETAIL | BOTH_Y, -7, 7, 16, 7, 9, 18),
        BOX(DARK_WOOD, DETAIL | BOTH_X, 7, -7, 0, 9, 7, 2), BOX(DARK_WOOD, DETAIL | BOTH_Y, -7, 7, 0, 7, 9, 2))},
    {"chest", N_("Chest"), "planks", 0x8a5632, LUMPS(
        BOX(PAINT, 0, -7, -12, 0, 7, 12, 10), ROD(PAINT, 0, 0, -11.9F, 9, 0, 11.9F, 9, 6.9F, 6.9F),
        ROD(IRON, DETAIL | BOTH_Y, 0, 7, 9, 0, 9, 9, 7.3F, 7.3F),
        BOX(IRON, DETAIL | BOTH_Y, -7.3F, 7, 0, 7.3F, 9, 9), BOX(BRASS, DETAIL, 7, -1.5F, 7, 7.8F, 1.5F, 11))},
    {"sack", N_("Sack"), "canvas", 0xc8b088, LUMPS(
        BALL(PAINT, 0, 0, 0, 7, 6.5F, 7, 7), POST(PAINT, 0, 0, 0, 13, 17, 1.8F, 3.2F),
        POST(DARK_WOOD, DETAIL, 0, 0, 13.4F, 14.2F, 2.3F, 2.3F))},
    {"hay_bale", N_("Hay bale"), "thatch", 0xd8b860, LUMPS(
        BOX(PAINT, 0, -7, -13, 0, 7, 13, 12), BOX(DARK_WOOD, DETAIL | BOTH_Y, -7.2F, 5.5F, 0, 7.2F, 6.2F, 12.2F))},
    {"woodpile", N_("Woodpile"), "bark", 0x8a6848, LUMPS(
        ROD(PAINT, BOTH_Y, -9, 3.1F, 3, 9, 3.1F, 3, 3, 3), ROD(PAINT, BOTH_Y, -8, 9.3F, 3, 10, 9.3F, 3, 3, 3),
        ROD(PAINT, BOTH_Y, -10, 6.2F, 8.2F, 8, 6.2F, 8.2F, 3, 3), ROD(PAINT, 0, -9, 0, 8.2F, 9, 0, 8.2F, 3, 3),
        ROD(PAINT, BOTH_Y, -9, 3.1F, 13.4F, 9, 3.1F, 13.4F, 3, 3))},
    {"anvil", N_("Anvil"), "cast_iron", 0x585a62, LUMPS(
        POST(BARK, 0, 0, 0, 0, 10, 7, 6.5F), BOX(PAINT, 0, -3, -4.5F, 10, 3, 4.5F, 12),
        BOX(PAINT, 0, -1.6F, -2.5F, 12, 1.6F, 2.5F, 15), BOX(PAINT, 0, -2.5F, -7, 15, 2.5F, 5, 18),
        ROD(PAINT, DETAIL, 0, 5, 16.5F, 0, 11, 17.5F, 1.5F, 0.2F))},
    {"well", N_("Well"), "rubble", 0xa09888, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 16, 16, 16), POST(SOOT, DETAIL, 0, 0, 16, 16.2F, 12, 12),
        BOX(WOOD, BOTH_Y, -1.5F, 13, 16, 1.5F, 16, 50), ROD(WOOD, DETAIL, 0, -18, 36, 0, 18, 36, 1.5F, 1.5F),
        POST(LINEN, DETAIL, 0, 0, 27, 36, 0.3F, 0.3F), POST(DARK_WOOD, DETAIL, 0, 0, 22, 27, 2.4F, 3),
        POST(CLAY, 0, 0, 0, 48, 62, 23, 0))},
    {"fountain", N_("Fountain"), "limestone", 0xc8c0b0, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 9, 28, 30), POST(WATER, DETAIL, 0, 0, 9, 9.3F, 26, 26),
        POST(PAINT, 0, 0, 0, 9, 26, 5, 3), POST(PAINT, 0, 0, 0, 26, 30, 4, 13),
        POST(WATER, DETAIL, 0, 0, 30, 30.3F, 11, 11), BALL(PAINT, 0, 0, 0, 34, 3, 3, 4.5F))},
    {"fence", N_("Fence"), "grain", 0xe8e4d8, LUMPS(
        BOX(PAINT, BOTH_Y, -0.5F, 1, 0, 0.5F, 4, 22), BOX(PAINT, BOTH_Y, -0.5F, 6, 0, 0.5F, 9, 22),
        BOX(PAINT, BOTH_Y, -0.5F, 11, 0, 0.5F, 14, 22), BOX(PAINT, BOTH_Y, -0.5F, 16, 0, 0.5F, 19, 22),
        BOX(PAINT, 0, -1.5F, -20, 5, -0.5F, 20, 7), BOX(PAINT, 0, -1.5F, -20, 15, -0.5F, 20, 17))},
    {"signpost", N_("Signpost"), "grain", 0xb08050, LUMPS(
        BOX(PAINT, 0, -1.2F, -1.2F, 0, 1.2F, 1.2F, 50), BOX(LINEN, 0, 1.2F, -4, 41, 2, 16, 47),
        BOX(LINEN, 0, 1.2F, -15, 33, 2, 4, 39))},
    {"cart", N_("Handcart"), "planks", 0xb08050, LUMPS(
        BOX(PAINT, 0, -18, -11, 11, 14, 11, 13), BOX(PAINT, BOTH_Y, -18, 10, 13, 14, 11, 21),
        BOX(PAINT, 0, -18, -10, 13, -17, 10, 21), ROD(DARK_WOOD, BOTH_Y, -4, 11.5F, 10, -4, 13.5F, 10, 10, 10),
        ROD(IRON, DETAIL, -4, -14.5F, 10, -4, 14.5F, 10, 1.2F, 1.2F),
        ROD(PAINT, DETAIL | BOTH_Y, 14, 9, 12, 32, 9, 14, 0.9F, 0.9F), BOX(PAINT, BOTH_Y, 11, 8, 0, 12.5F, 9.5F, 11))},
    {"stall", N_("Market stall"), "stripes", 0xc84038, LUMPS(
        BOX(WOOD, 0, 0, -24, 0, 14, 24, 20), BOX(DARK_WOOD, BOTH, 13, 23, 0, 15, 25, 54),
        BOX(PAINT, 0, -18, -27, 54, 19, 27, 55.5F), BOX(PAINT, DETAIL, 18, -27, 49, 19, 27, 54),
        BALL(RED, DETAIL, 7, -14, 21, 4.5F, 6, 3), BALL(YELLOW, DETAIL, 7, 0, 21, 4.5F, 6, 3),
        BALL(LEAVES, DETAIL, 7, 14, 21, 4.5F, 6, 3))},
    {"chimney", N_("Chimney"), "brick", 0xa85840, LUMPS(
        BOX(PAINT, 0, -7, -7, 0, 7, 7, 46), BOX(STONE, 0, -8.5F, -8.5F, 46, 8.5F, 8.5F, 49),
        POST(CLAY, 0, 0, 0, 49, 57, 4, 3.3F), POST(SOOT, DETAIL, 0, 0, 57, 57.2F, 2.5F, 2.5F))},
    {"torch", N_("Torch"), "grain", 0x7a5230, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 26, 0.8F, 1.2F), POST(IRON, 0, 0, 0, 26, 30, 1.3F, 2.6F),
        BALL(EMBERS, DETAIL, 0, 0, 30, 2, 2, 1.5F))},
    {"candle", N_("Candlestick"), "", 0xf0e8d0, LUMPS(
        POST(BRASS, 0, 0, 0, 0, 1, 2.6F, 1.6F), POST(BRASS, 0, 0, 0, 1, 4, 0.6F, 1.1F),
        POST(PAINT, 0, 0, 0, 4, 10, 0.8F, 0.8F), BALL(GLOW, DETAIL, 0, 0, 11, 0.5F, 0.5F, 1.1F))},
    {"lantern", N_("Lantern"), "", 0x383a40, LUMPS(
        BOX(PAINT, 0, -3, -3, 0, 3, 3, 1), BOX(PAINT, DETAIL | BOTH, 2.2F, 2.2F, 1, 2.9F, 2.9F, 8),
        POST(PAINT, 0, 0, 0, 8, 11, 4.4F, 0.8F), BALL(GLOW, 0, 0, 0, 4.2F, 1.6F, 1.6F, 2.8F))},
    {"floor_lamp", N_("Floor lamp"), "", 0xc8a040, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 1.5F, 5.5F, 4.5F), POST(PAINT, 0, 0, 0, 1.5F, 36, 0.6F, 0.6F),
        POST(GLOW, 0, 0, 0, 36, 45, 7, 4))},
    {"street_lamp", N_("Street lamp"), "", 0x30343c, LUMPS(
        POST(PAINT, 0, 0, 0, 0, 12, 3.5F, 2), POST(PAINT, 0, 0, 0, 12, 72, 1.4F, 1.1F),
        POST(GLOW, 0, 0, 0, 72, 82, 2.6F, 4.4F), POST(PAINT, 0, 0, 0, 82, 87, 6, 0.5F))},
    {"campfire", N_("Campfire"), "bark", 0x6a4a30, LUMPS(
        BALL(STONE, BOTH, 7, 7, 2, 3.4F, 3.4F, 2), BALL(STONE, BOTH_X, 10, 0, 2, 3, 3.6F, 2),
        BALL(STONE, BOTH_Y, 0, 10, 2, 3.6F, 3, 2),
        ROD(PAINT, DETAIL | BOTH, 4.5F, 4.5F, 1, 0.5F, 0.5F, 8, 1.3F, 1.1F),
        BALL(EMBERS, DETAIL, 0, 0, 1.5F, 4.5F, 4.5F, 1.5F))},
};
// clang-format on

int stock_prop_count(void)
{
    return (int)COUNT_OF(props);
}

const StockProp *stock_prop_at(int index)
{
    return &props[index];
}
