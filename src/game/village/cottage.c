#include "game/village/parts.h"

enum { STOREY = 21, PLINTH = 3, SILL = 8, LINTEL = 17 }; // plates

#define MICROBRICK "PB_DefaultMicroBrick"

// Windows and doors are built in a frame whose origin is on the outside of the wall, under their middle.

static void build_window(Kit *kit, uint32_t shutters, bool has_flowers)
{
    kit_keep_clear(kit, CELLS(0, -2, SILL, 1, 2, LINTEL));
    kit_keep_clear(kit, CELLS(-1, -4, SILL, 0, 4, LINTEL));
    const int32_t bottom = 4 * SILL, top = 4 * LINTEL, middle = (bottom + top) / 2;
    const Paint frame = plastic(WHITE, 0);
    kit_detail(kit, (Box){int3(4, -20, bottom), int3(6, 20, top)}, MICROBRICK, glass());
    for (int32_t y = -19; y <= 19; y += 19)
        kit_detail(kit, (Box){int3(0, y - 1, bottom), int3(4, y + 1, top)}, MICROBRICK, frame);
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t bar = side < 0 ? -18 : 1, shutter = side < 0 ? -32 : 20;
        for (int32_t z = bottom + 1; z < top; z += middle - bottom - 1)
            kit_detail(kit, (Box){int3(0, bar, z - 1), int3(4, bar + 16, z + 1)}, MICROBRICK, frame);
        kit_detail(kit, (Box){int3(-2, shutter, bottom), int3(0, shutter + 12, top)}, MICROBRICK,
                   plastic(shutters, 0));
    }
    if (has_flowers) {
        kit_put(kit, CELLS(-1, -2, SILL - 3, 0, 2, SILL - 1), "PB_DefaultBrick", 0, plastic(TIMBER, 0));
        const uint32_t bloom = (const uint32_t[]){RED, PINK, YELLOW}[random_between(&kit->random, 0, 2)];
        for (int32_t y = -2; y < 2; y++)
            kit_stand(kit, int3(-1, y, SILL - 1), "B_Small_Flower", plastic(bloom, 8));
    }
    kit_put(kit, CELLS(-1, -2, SILL - 1, 1, 2, SILL), "PB_DefaultSmoothTile", 0, frame);
}

static void build_door(Kit *kit, uint32_t color)
{
    kit_put(kit, CELLS(0, -3, 13, 1, 3, 18), "PB_DefaultArch", 0, plastic(WHITE, 0));
    kit_keep_clear(kit, CELLS(-1, -2, 1, 5, 2, 13));
    kit_fill(kit, CELLS(-2, -2, 0, 1, 2, 1), TILES, plastic(STONE, 0));
    kit_fill(kit, CELLS(0, -3, 0, 1, 3, 13), BRICKS, plastic(WHITE, 0));
    // The leaf stands open.
    kit_detail(kit, (Box){int3(10, 18, 4), int3(48, 20, 52)}, MICROBRICK, plastic(color, 0));
    kit_put(kit, CELLS(-2, -3, 18, 0, 3, 20), "PB_DefaultWedge", 2, plastic(color, 0));
    kit_stand(kit, int3(-1, 3, 12), "B_1x1_Round", lamplight(130));
    kit_stand(kit, int3(-1, 3, 15), "B_1x1F_Round", plastic(IRON, 0));
}

static void build_wall(Kit *kit, const Cottage *cottage, int32_t half, bool has_door)
{
    for (int32_t storey = 0; storey < cottage->storeys; storey++) {
        const int32_t floor = storey * STOREY, spacing = half >= 13 ? 8 : half >= 10 ? 5 : 0;
        for (int32_t y = -spacing; y <= spacing; y += spacing == 8 ? 8 : 10) {
            const KitFrame wall = kit_enter(kit, int3(0, y, floor), 0);
            if (has_door && storey == 0 && y == (spacing == 8 ? 0 : -spacing))
                build_door(kit, cottage->shutters);
            else
                build_window(kit, cottage->shutters, has_door || storey == 0);
            kit->frame = wall;
        }
        kit_fill(kit, CELLS(0, -half, floor + STOREY - 1, 1, half, floor + STOREY), PLATES,
                 plastic(TIMBER, 5));
    }
    const int32_t top = cottage->storeys * STOREY;
    kit_fill(kit, CELLS(0, -half, 0, 1, half, PLINTH), SMALL_BRICKS, plastic(STONE, 10));
    kit_fill(kit, CELLS(0, -half, PLINTH, 1, 1 - half, top), BRICKS, plastic(TIMBER, 5));
    kit_fill(kit, CELLS(0, 1 - half, PLINTH, 1, half - 1, top), BRICKS, plastic(cottage->wall, 3));
}

// The ridge runs along Y. Each course of ramps lies a stud further in than the one below.
static void build_roof(Kit *kit, const Cottage *cottage, int32_t half_span, int32_t half_length)
{
    const Paint roof = plastic(cottage->roof, 7);
    const int32_t ridge = 3 * half_span, chimney = half_length - 5;
    kit_fill(kit, CELLS(2, chimney, 0, 5, chimney + 2, ridge + 6), SMALL_BRICKS, plastic(0xa3543c, 10));
    kit_put(kit, CELLS(2, chimney, ridge + 6, 5, chimney + 2, ridge + 7), "PB_DefaultBrick", 0,
            plastic(STONE, 0));
    kit_stand(kit, int3(3, chimney, ridge + 7), "B_1x1_Round",
              (Paint){IRON, .intensity = INTENSITY_DEFAULT, .smokes = true});
    for (int32_t y = -half_length - 1; y <= half_length; y += 2)
        kit_put(kit, CELLS(-1, y, ridge, 1, y + 2, ridge + 2), "PB_DefaultRampCrest", 0, roof);
    for (int turns = 0; turns < 4; turns += 2) {
        const KitFrame whole = kit_enter(kit, int3(0, 0, 0), turns);
        for (int32_t z = 0, x = half_span - 1; x >= 0; z += 3, x--) {
            for (int32_t y = -half_length - 1; y <= half_length; y += 2)
                if (!kit_put(kit, CELLS(x, y, z, x + 2, y + 2, z + 3), "PB_DefaultRamp", 0, roof))
                    kit_fill(kit, CELLS(x, y, z, x + 2, y + 2, z + 3), BRICKS, roof);
        }
        kit_put(kit, CELLS(-1, half_length - 1, 6, 1, half_length, 12), "PB_DefaultBrick", 0, glass());
        for (int32_t z = 0, x = half_span - 1; x > 0; z += 3, x--)
            kit_fill(kit, CELLS(-x, half_length - 1, z, x, half_length, z + 3), BRICKS,
                     plastic(cottage->wall, 3));
        kit->frame = whole;
    }
}

static void furnish(Kit *kit, const Cottage *cottage)
{
    const int32_t back = cottage->half_depth - 1, side = cottage->half_width - 1;
    kit_fill(kit, CELLS(-back, -side, 0, back, side, 1), TILES, plastic(WOOD, 8));
    // A bed, and a table with a lamp.
    kit_put(kit, CELLS(back - 7, -side, 1, back, 4 - side, 3), "PB_DefaultBrick", 0, plastic(TIMBER, 0));
    kit_put(kit, CELLS(back - 7, -side, 3, back - 2, 4 - side, 4), "PB_DefaultSmoothTile", 0,
            plastic(cottage->shutters, 0));
    kit_put(kit, CELLS(back - 2, -side, 3, back, 4 - side, 5), "PB_DefaultSmoothTile", 0, plastic(WHITE, 0));
    kit_stand(kit, int3(back - 5, side - 5, 1), "B_2x2_Round", plastic(TIMBER, 0));
    kit_put(kit, CELLS(back - 6, side - 6, 4, back - 2, side - 2, 5), "PB_DefaultBrick", 0,
            plastic(CREAM, 0));
    kit_stand(kit, int3(back - 4, side - 4, 5), "B_1x1_Cone", lamplight(120));
}

// A picket fence along the front, with a gap before the door, and flowers behind it.
static void build_garden(Kit *kit, const Cottage *cottage)
{
    const int32_t front = -cottage->half_depth, half = cottage->half_width;
    const int32_t door = half >= 13 || half < 10 ? 0 : -5;
    kit_fill(kit, CELLS(front - 9, door - 2, 0, front, door + 2, 1), COBBLES, plastic(SAND, 7));
    kit_keep_clear(kit, CELLS(front - 9, door - 2, 1, front, door + 2, 13));
    kit_put(kit, CELLS(front - 7, -half, 0, front - 6, door - 2, 6), "PB_PicketFence", 1, plastic(WHITE, 0));
    kit_put(kit, CELLS(front - 7, door + 2, 0, front - 6, half, 6), "PB_PicketFence", 1, plastic(WHITE, 0));
    kit_stand(kit, int3(front - 4, half - 3, 0), "B_Bush", plastic(GREEN, 10));
    plant_flower_bed(kit, CELLS(front - 6, -half, 0, front - 2, half, 1));
}

void build_cottage(Kit *kit, const Cottage *cottage)
{
    const int32_t halves[] = {cottage->half_depth, cottage->half_width};
    for (int side = 0; side < 4; side++) {
        const KitFrame whole = kit_enter(kit, int3(0, 0, 0), side);
        kit_enter(kit, int3(-halves[side % 2], 0, 0), 0);
        build_wall(kit, cottage, halves[1 - side % 2], side == 0);
        kit->frame = whole;
    }
    furnish(kit, cottage);
    build_garden(kit, cottage);
    const int turns = cottage->has_front_gable;
    const KitFrame whole = kit_enter(kit, int3(0, 0, cottage->storeys * STOREY), turns);
    build_roof(kit, cottage, halves[turns], halves[1 - turns]);
    kit->frame = whole;
    // No tree may grow indoors.
    kit_keep_clear(kit, CELLS(-halves[0], -halves[1], 0, halves[0], halves[1], cottage->storeys * STOREY));
}
