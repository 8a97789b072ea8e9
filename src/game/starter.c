// Lays out the village. The player starts at the origin and faces +X, so +Y is to their right. Places are in
// studs and heights in plates.
#include "game/starter.h"

#include "base/text.h"
#include "game/village/parts.h"

enum { FACING_SPAWN, FACING_LEFT, FACING_AWAY, FACING_RIGHT }; // turns of a part

enum { POND_X = 84, SQUARE_X = 132, RIDGE_X = 206, RIDGE_HEIGHT = 45 };

static void move_to(Kit *kit, int32_t x, int32_t y, int32_t z, int turns)
{
    kit->frame = (KitFrame){int3(x, y, z), turns};
}

// A low terrace to start on, and an empty baseplate before it.
static void build_yard(Kit *kit)
{
    move_to(kit, 0, 0, 0, 0);
    kit_stand(kit, int3(-2, -2, 5), "B_SpawnPoint", plastic(BLUE, 0));
    kit_fill_ring(kit, 0, 5.5F, 5, 6, COBBLES, plastic(WHITE, 3));
    for (int32_t step = 0; step < 3; step++)
        kit_fill_ring(kit, 0, 5.5F + 2 * (float)step, 0, 5 - step * 2 + (step > 0), SMALL_BRICKS,
                      plastic(STONE, 6));
    kit_put(kit, CELLS(10, -16, 0, 42, 16, 1), "PB_DefaultBrick", 0, plastic(0x9fb0bd, 0));
    kit_fill(kit, CELLS(8, -18, 0, 44, 18, 1), TILES, plastic(WHITE, 3));

    static const struct {
        Box cells;
        uint32_t color;
    } spares[] = {
        {{{{30, -15, 1}}, {{32, -11, 4}}}, RED},    {{{{33, -14, 1}}, {{37, -12, 4}}}, BLUE},
        {{{{31, -14, 4}}, {{35, -12, 7}}}, YELLOW}, {{{{26, -14, 1}}, {{28, -12, 4}}}, LIME},
        {{{{34, 10, 1}}, {{36, 14, 4}}}, ORANGE},   {{{{34, 11, 4}}, {{36, 13, 7}}}, TEAL},
    };
    for (size_t i = 0; i < COUNT_OF(spares); i++)
        kit_put(kit, spares[i].cells, "PB_DefaultBrick", 0, plastic(spares[i].color, 0));
    kit_keep_clear(kit, CELLS(-12, -20, 1, 46, 20, 40));

    move_to(kit, 42, -27, 0, 0);
    build_monument(kit, (Paint){0x35d8ff, 0, MATERIAL_HOLOGRAM, .intensity = 5}, 4);
    move_to(kit, 42, 27, 0, 0);
    build_monument(kit, (Paint){0xf2c14a, 0, MATERIAL_METALLIC, .intensity = 5}, 0);
}

static void build_houses(Kit *kit)
{
    static const struct {
        int32_t x, y;
        int turns;
        Cottage cottage;
    } houses[] = {
        {66, -58, FACING_RIGHT, {8, 13, 1, CREAM, RED, TEAL, false}},
        {102, -58, FACING_RIGHT, {8, 10, 1, 0xf0c860, SLATE, RED, false}},
        {66, 60, FACING_LEFT, {10, 10, 1, WHITE, BLUE, RED, true}},
        {102, 58, FACING_LEFT, {8, 13, 1, 0xd9816a, 0x5a4038, WHITE, false}},
        {160, -34, FACING_SPAWN, {8, 13, 1, 0xbcd8e8, 0xb5532c, BLUE, false}},
        {161, 0, FACING_SPAWN, {9, 10, 1, WHITE, TEAL, ORANGE, true}},
        {160, 34, FACING_SPAWN, {8, 13, 1, 0xf3c9c0, SLATE, GREEN, false}},
        {26, -74, FACING_RIGHT, {8, 10, 2, 0xc5dca8, 0x8c3b2a, WHITE, true}},
        {26, 74, FACING_LEFT, {8, 13, 2, CREAM, ORANGE, BLUE, false}},
    };
    for (size_t i = 0; i < COUNT_OF(houses); i++) {
        move_to(kit, houses[i].x, houses[i].y, 0, houses[i].turns);
        build_cottage(kit, &houses[i].cottage);
    }
    move_to(kit, 140, 90, 0, FACING_SPAWN);
    build_lighthouse(kit);
    move_to(kit, 142, -90, 0, FACING_SPAWN);
    build_windmill(kit);
    move_to(kit, 226, -72, 168, 0);
    build_balloon(kit);
}

static void build_green(Kit *kit)
{
    static const Int3 lamps[] = {{{47, 6, 0}},   {{20, 33, 0}},  {{76, 34, 0}},
                                 {{112, 33, 0}}, {{140, 16, 0}}, {{120, 70, 0}}};
    static const Box paths[] = {
        {{{44, 0, 0}}, {{60, 4, 1}}},     {{{22, 35, 0}}, {{144, 41, 1}}}, {{{81, 28, 0}}, {{87, 35, 1}}},
        {{{22, 18, 0}}, {{28, 57, 1}}},   {{{138, 0, 0}}, {{144, 35, 1}}}, {{{108, 0, 0}}, {{124, 4, 1}}},
        {{{121, 41, 0}}, {{127, 93, 1}}},
    };
    move_to(kit, POND_X, 0, 0, 0);
    build_bridge(kit);
    for (int side = -1; side <= 1; side += 2) {
        for (size_t i = 0; i < COUNT_OF(lamps); i++) {
            move_to(kit, lamps[i].x, side * lamps[i].y - (side < 0), 0, 0);
            build_lamp(kit);
        }
        move_to(kit, 100, side * 30, 0, side < 0 ? FACING_RIGHT : FACING_LEFT);
        build_bench(kit);
        move_to(kit, 128, side * 24, 0, FACING_SPAWN);
        build_stall(kit, side < 0 ? RED : BLUE);
    }
    move_to(kit, POND_X, 0, 0, 0);
    build_pond(kit, int3(24, 19, 0));
    move_to(kit, SQUARE_X, 0, 0, 0);
    kit_fill_ring(kit, 0, 4, 0, 1, COBBLES, plastic(RED, 8));
    kit_fill_ring(kit, 0, 12, 0, 1, COBBLES, plastic(STONE, 8));
    move_to(kit, 0, 0, 0, 0);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        const Box path = paths[i];
        kit_fill(kit, path, COBBLES, plastic(SAND, 6));
        kit_fill(kit, CELLS(path.min.x, -path.max.y, 0, path.max.x, -path.min.y, 1), COBBLES,
                 plastic(SAND, 6));
    }
    plant_flower_bed(kit, CELLS(46, 8, 0, 50, 22, 1));
    plant_flower_bed(kit, CELLS(46, -22, 0, 50, -8, 1));
}

enum { HILL_PITCH = 4 }; // studs from one column to the next

// A ridge behind the village with a knoll at each end, in terraces of one brick that can be walked up.
static int32_t hill_height(int32_t x, int32_t y)
{
    static const struct {
        float x, y, reach_x, reach_y, height;
    } mounds[] = {
        {RIDGE_X + 4, 0, 42, 150, RIDGE_HEIGHT},
        {200, -125, 45, 55, 30},
        {196, 128, 45, 55, 27},
        {120, -150, 55, 32, 15},
        {100, 150, 60, 34, 15},
    };
    float height = 0;
    for (size_t i = 0; i < COUNT_OF(mounds); i++) {
        const float u =
            ((float)(int_floor_div(x, HILL_PITCH) * HILL_PITCH) - mounds[i].x) / mounds[i].reach_x;
        const float v =
            ((float)(int_floor_div(y, HILL_PITCH) * HILL_PITCH) - mounds[i].y) / mounds[i].reach_y;
        const float inside = float_max(1 - u * u - v * v, 0);
        height += mounds[i].height * inside * inside;
    }
    return (int32_t)(height / 3 + 0.5F) * 3;
}

static void build_hills(Kit *kit)
{
    enum { NAME_BOTTOM = RIDGE_HEIGHT + 30 };
    move_to(kit, RIDGE_X, 0, NAME_BOTTOM, 0);
    build_name(kit);
    move_to(kit, 0, 0, 0, 0);
    for (int32_t y = -72; y <= 72; y += 36)
        kit_fill(kit, CELLS(RIDGE_X + 2, y, hill_height(RIDGE_X + 2, y), RIDGE_X + 4, y + 2, NAME_BOTTOM - 9),
                 BRICKS, plastic(TIMBER, 5));
    for (int32_t x = 40; x < 252; x += HILL_PITCH) {
        for (int32_t y = -188; y < 188; y += HILL_PITCH) {
            const int32_t top = hill_height(x, y), turf = int_max(top - 6, 0);
            const uint32_t grass = top > 24 ? 0x6cae3e : top > 9 ? 0x5aa23a : 0x4c9838;
            if (turf > 0)
                kit_put(kit, CELLS(x, y, 0, x + HILL_PITCH, y + HILL_PITCH, turf), "PB_DefaultBrick", 0,
                        plastic(TIMBER, 6));
            if (top > 0)
                kit_put(kit, CELLS(x, y, turf, x + HILL_PITCH, y + HILL_PITCH, top), "PB_DefaultBrick", 0,
                        plastic(grass, 4));
        }
    }
}

// Whether a tree of that reach could grow at the middle of a column of the hills, or on the plain.
static bool move_to_clearing(Kit *kit, int32_t x, int32_t y, int32_t reach)
{
    move_to(kit, x, y, hill_height(x, y), 0);
    return kit_is_free(kit, CELLS(-2, -2, 0, 2, 2, 6)) &&
           kit_is_free(kit, CELLS(-reach, -reach, 9, reach, reach, 45));
}

static void plant_woods(Kit *kit)
{
    static const struct {
        int32_t x, y;
        float radius;
        uint32_t color;
    } favourites[] = {{56, -32, 5, PINK},    {44, 58, 7, ORANGE}, {42, -58, 7, GREEN}, {116, 22, 5, PINK},
                      {130, -56, 8, ORANGE}, {140, 56, 7, LIME},  {4, 44, 8, GREEN},   {2, -46, 7, LIME}};
    for (size_t i = 0; i < COUNT_OF(favourites); i++) {
        move_to(kit, favourites[i].x, favourites[i].y, 0, 0);
        build_leafy_tree(kit, favourites[i].radius, favourites[i].color);
    }
    for (int attempt = 0; attempt < 300; attempt++) {
        const int32_t x = random_between(&kit->random, -10, 58) * HILL_PITCH + HILL_PITCH / 2;
        const int32_t y = random_between(&kit->random, -42, 41) * HILL_PITCH + HILL_PITCH / 2;
        const bool is_in_village = abs(y) < 88 && x > -30 && x < 172,
                   hides_name = abs(y) < 84 && x > 180 && x < RIDGE_X;
        const int32_t size = random_between(&kit->random, 0, 2);
        if (is_in_village || hides_name || (x - 100) * (x - 100) + y * y * 2 / 3 > 150 * 150)
            continue;
        if (hill_height(x, y) > 0 || attempt % 4 == 0) {
            if (move_to_clearing(kit, x, y, 5 + size))
                build_conifer(kit, 3 + size);
        } else if (move_to_clearing(kit, x, y, 9 + size)) {
            const uint32_t leaves =
                (const uint32_t[]){GREEN, LIME, GREEN, 0x2f7d32, ORANGE, GREEN, YELLOW}[attempt % 7];
            build_leafy_tree(kit, 6 + (float)size, leaves);
        }
    }
}

static void sow_meadows(Kit *kit)
{
    move_to(kit, 0, 0, 0, 0);
    for (int patch = 0; patch < 260; patch++) {
        const int32_t x = random_between(&kit->random, -20, 200), y = random_between(&kit->random, -130, 130);
        if (patch % 4 == 0)
            kit_stand(kit, int3(x, y, hill_height(x, y)), "B_Bush", plastic(GREEN, 12));
        for (int flower = 0; flower < 4; flower++) {
            Int3 cell = {.x = x + random_between(&kit->random, -3, 3)};
            cell.y = y + random_between(&kit->random, -3, 3);
            cell.z = hill_height(cell.x, cell.y);
            plant_flower(kit, cell);
        }
    }
}

World *starter_world_create(Jobs *jobs)
{
    Kit kit = kit_begin(jobs);
    builder_about(kit.builder)->name = text_copy("Brickyard Village");
    build_yard(&kit);
    build_houses(&kit);
    build_green(&kit);
    build_hills(&kit);
    plant_woods(&kit);
    sow_meadows(&kit);
    return kit_finish(&kit);
}
