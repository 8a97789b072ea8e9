#include "game/village/parts.h"

#include <string.h>

enum { BRIDGE_HALF_LENGTH = 30, BRIDGE_HALF_WIDTH = 4 };

// The top of the deck over that stud, in plates.
static int32_t deck_height(int32_t y)
{
    const int32_t out = y < 0 ? -y : y + 1;
    return 18 - 16 * out * out / (BRIDGE_HALF_LENGTH * BRIDGE_HALF_LENGTH);
}

void build_bridge(Kit *kit)
{
    static const struct {
        int32_t from, to, top;
    } arches[] = {{-8, 8, 15}, {-19, -8, 10}, {8, 19, 10}};
    const int32_t half = BRIDGE_HALF_WIDTH;
    for (size_t i = 0; i < COUNT_OF(arches); i++) {
        const int32_t from = arches[i].from, to = arches[i].to;
        kit_put(kit, CELLS(-half, from, 2, half, to, arches[i].top), "PB_DefaultArch", 0,
                plastic(0xb9b4a8, 0));
    }
    for (int32_t y = -BRIDGE_HALF_LENGTH; y < BRIDGE_HALF_LENGTH; y++) {
        const int32_t deck = deck_height(y);
        kit_put(kit, CELLS(1 - half, y, deck - 1, half - 1, y + 1, deck), "PB_DefaultTile", 0,
                plastic(WOOD, 8));
        for (int32_t x = -half; x < half; x += 2 * half - 1) {
            if (y % 3 == 0 || y == BRIDGE_HALF_LENGTH - 1)
                kit_stand(kit, int3(x, y, deck), "B_1x1_Round", plastic(WHITE, 0));
            kit_put(kit, CELLS(x, y, deck + 3, x + 1, y + 1, deck + 5), "PB_DefaultSmoothTile", 0,
                    plastic(RED, 0));
        }
        const bool is_over_water = y >= -19 && y < 19;
        kit_fill(kit, CELLS(-half, y, is_over_water ? 2 : 0, half, y + 1, deck), BRICKS, plastic(STONE, 9));
    }
}

void build_lamp(Kit *kit)
{
    const Paint iron = plastic(IRON, 0);
    kit_put(kit, CELLS(0, 0, 0, 1, 1, 1), "PB_DefaultBrick", 0, iron);
    kit_stand(kit, int3(0, 0, 1), "B_1x1_Cone", iron);
    kit_keep_clear(kit, CELLS(0, 0, 4, 1, 1, 18));
    kit_detail(kit, (Box){int3(3, 3, 16), int3(7, 7, 72)}, "PB_DefaultPole", iron);
    kit_stand(kit, int3(0, 0, 18), "B_1x1F_Round", iron);
    kit_stand(kit, int3(0, 0, 19), "B_1x1_Round", lamplight(260));
    kit_keep_clear(kit, CELLS(-1, -1, 22, 2, 2, 24));
    kit_detail(kit, (Box){int3(-3, -3, 88), int3(13, 13, 90)}, "PB_DefaultPole", iron);
    kit_detail(kit, (Box){int3(1, 1, 90), int3(9, 9, 94)}, "PB_DefaultPole", iron);
}

void build_bench(Kit *kit)
{
    for (int32_t y = -3; y < 3; y += 5)
        kit_put(kit, CELLS(-1, y, 0, 2, y + 1, 3), "PB_DefaultBrick", 0, plastic(IRON, 0));
    kit_put(kit, CELLS(-1, -3, 3, 1, 3, 4), "PB_DefaultSmoothTile", 0, plastic(WOOD, 0));
    kit_put(kit, CELLS(1, -3, 3, 2, 3, 8), "PB_DefaultSmoothTile", 0, plastic(WOOD, 0));
}

void build_stall(Kit *kit, uint32_t color)
{
    for (int corner = 0; corner < 4; corner++) {
        const int32_t x = corner & 1 ? 2 : -3, y = corner & 2 ? 4 : -5;
        kit_put(kit, CELLS(x, y, 0, x + 1, y + 1, 17), "PB_DefaultPole", 0, plastic(TIMBER, 0));
    }
    kit_fill(kit, CELLS(-3, -4, 0, -1, 4, 5), BRICKS, plastic(WOOD, 8));
    for (int32_t y = -4; y < 4; y += 2)
        kit_stand(kit, int3(-3, y, 5), y % 4 ? "B_Pumpkin" : "B_2x2F_Round",
                  plastic(y % 4 ? ORANGE : color, 6));
    for (int32_t y = -5; y < 5; y++)
        kit_put(kit, CELLS(-4, y, 17, 4, y + 1, 22), "PB_DefaultRampCrest", 0,
                plastic(y & 1 ? WHITE : color, 0));
}

void build_monument(Kit *kit, Paint paint, int32_t lift)
{
    kit_fill_ring(kit, 0, 6, 0, 1, COBBLES, plastic(STONE, 8));
    kit_stand(kit, int3(-2, -2, 1), "B_4x4_Round", plastic(SLATE, 0));
    kit_stand(kit, int3(-2, -2, 4), "B_4x4_Round", plastic(WHITE, 0));
    if (lift)
        kit_stand(kit, int3(-1, -1, 7), "B_2x2F_Round",
                  (Paint){paint.color, 0, MATERIAL_GLOW, .intensity = 2});
    const int32_t bottom = 7 + lift, top = bottom + 9;
    kit_put(kit, CELLS(-3, -3, bottom, 3, 3, top), "PB_DefaultSmoothTile", 0, paint);
    kit_keep_clear(kit, CELLS(-3, -3, top, 3, 3, top + 2));
    for (int stud = 0; stud < 4; stud++) {
        const Int3 centre = int3(stud & 1 ? 15 : -15, stud & 2 ? 15 : -15, 4 * top + 3);
        kit_detail(kit, box_around(centre, int3(9, 9, 3)), "PB_DefaultPole", paint);
    }
}

enum { GLYPH_ROWS = 7, PIXEL_WIDTH = 3, PIXEL_HEIGHT = 6 };

void build_name(Kit *kit)
{
    static const char *const rows[GLYPH_ROWS] = {
        "####  ####  ###  ###  #   # #   #  ###  ####  #### ",
        "#   # #   #  #  #   # #  #  #   # #   # #   # #   #",
        "#   # #   #  #  #     # #    # #  #   # #   # #   #",
        "####  ####   #  #     ##      #   ##### ####  #   #",
        "#   # # #    #  #     # #     #   #   # # #   #   #",
        "#   # #  #   #  #   # #  #    #   #   # #  #  #   #",
        "####  #   # ###  ###  #   #   #   #   # #   # #### ",
    };
    static const uint32_t colors[] = {0xff4a3d, 0xff9a26, 0xffdd33, 0x7fdc3c, 0x38bdf8};
    const int32_t columns = (int32_t)strlen(rows[0]), left = -columns * PIXEL_WIDTH / 2;
    size_t letter = 0;
    for (int32_t column = 0; column < columns; column++) {
        const int32_t y = left + column * PIXEL_WIDTH;
        const Paint paint = {colors[letter % COUNT_OF(colors)], 3, MATERIAL_GLOW, .intensity = 0};
        bool is_gap = true;
        for (int32_t row = 0; row < GLYPH_ROWS; row++) {
            const int32_t z = (GLYPH_ROWS - 1 - row) * PIXEL_HEIGHT;
            if (rows[row][column] == '#') {
                kit_fill(kit, CELLS(0, y, z, 2, y + PIXEL_WIDTH, z + PIXEL_HEIGHT), BRICKS, paint);
                is_gap = false;
            }
        }
        letter += is_gap;
    }
    // A board behind the letters holds them up, and makes them stand out against any sky.
    const int32_t top = GLYPH_ROWS * PIXEL_HEIGHT + 6;
    kit_fill(kit, CELLS(2, left - 3, -6, 3, 4 - left, top), (Bond){"PB_DefaultBrick", 8, 1, 3},
             plastic(0x1b2f5e, 5));
    kit_keep_clear(kit, CELLS(0, left - 3, -6, 4, 4 - left, top));
    kit_fill(kit, CELLS(1, left - 4, -9, 4, 5 - left, top + 3), BRICKS, plastic(WHITE, 3));
}
