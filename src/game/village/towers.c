#include "game/village/parts.h"

// Sector `index` of `count`, counted from -X, of a ring around the Z axis.
typedef struct {
    float inner, outer;
    int32_t index, count;
} Sector;

static bool is_in_sector(const void *context, Vec3 cell)
{
    const Sector *sector = context;
    const float squared = cell.x * cell.x + cell.y * cell.y;
    if (squared < sector->inner * sector->inner || squared >= sector->outer * sector->outer)
        return false;
    // The offset keeps every cell off the lines between sectors, where rounding would decide.
    const float turn = (atan2f(cell.y, cell.x) + PI) / (2 * PI) + 0.001F;
    return (int32_t)(turn * (float)sector->count) % sector->count == sector->index % sector->count;
}

static void fill_sector(Kit *kit, Sector sector, int32_t bottom, int32_t top, Paint paint)
{
    const int32_t reach = (int32_t)ceilf(sector.outer);
    kit_fill_where(kit, CELLS(-reach, -reach, bottom, reach, reach, top), BRICKS, paint, is_in_sector,
                   &sector);
}

// Narrows by `taper` studs with each brick, and returns the height of its tip.
static int32_t build_cone(Kit *kit, float radius, float taper, int32_t z, Paint paint)
{
    for (; radius > 1; z += 3) {
        kit_fill_ring(kit, radius - taper - 1.5F, radius, z, z + 3, BRICKS, paint);
        radius -= taper;
    }
    return z;
}

#define STAIRWELL 9.0F // its radius, in studs

static void build_spiral_stairs(Kit *kit)
{
    enum { STEPS_PER_TURN = 16, RISE = 2, STEPS = LIGHTHOUSE_GALLERY / RISE };
    kit_fill_ring(kit, 0, 2.2F, 0, LIGHTHOUSE_GALLERY + 15, BRICKS, plastic(STONE, 6));
    // The last few steps are level: a landing.
    for (int32_t step = 1; step < STEPS + 6; step++) {
        const int32_t top = int_min(step, STEPS) * RISE;
        fill_sector(kit, (Sector){0, STAIRWELL, step + 1, STEPS_PER_TURN}, top - RISE, top, plastic(WOOD, 6));
    }
    kit_fill_ring(kit, 0, STAIRWELL, 0, 1, COBBLES, plastic(STONE, 8));
}

static void build_lantern(Kit *kit)
{
    const int32_t floor = LIGHTHOUSE_GALLERY, eaves = floor + 26;
    const Paint iron = plastic(IRON, 0);
    for (int32_t course = 0; course < 3; course++)
        kit_fill_ring(kit, STAIRWELL, 14.5F - 1.2F * (float)course, floor - 2 * course - 2,
                      floor - 2 * course, BRICKS, plastic(SLATE, 4));
    for (int32_t post = 0; post < 64; post += 4)
        fill_sector(kit, (Sector){13.4F, 14.5F, post, 64}, floor, floor + 5, iron);
    kit_fill_ring(kit, 13.4F, 14.5F, floor + 5, floor + 6, PLATES, iron);
    for (int32_t post = 2; post < 48; post += 6)
        fill_sector(kit, (Sector){STAIRWELL, 10.2F, post, 48}, floor, eaves, iron);
    kit_fill_ring(kit, STAIRWELL, 10.2F, floor + 14, eaves, BRICKS, glass());
    kit_fill_ring(kit, 0, 4, floor + 15, eaves - 2, BRICKS, lamplight(0));
    const int32_t tip = build_cone(kit, 12, 1.5F, eaves, plastic(RED, 5));
    kit_stand(kit, int3(-1, -1, tip), "B_2x2_Cone",
              (Paint){YELLOW, 0, MATERIAL_METALLIC, .intensity = INTENSITY_DEFAULT});
}

void build_lighthouse(Kit *kit)
{
    kit_keep_clear(kit, CELLS(-16, -2, 1, -8, 2, 16));
    for (int32_t z = 30, turns = 0; z < LIGHTHOUSE_GALLERY - 15; z += 12, turns++) {
        const KitFrame whole = kit_enter(kit, int3(0, 0, 0), turns);
        kit_put(kit, CELLS(-10, -1, z, -9, 1, z + 6), "PB_DefaultBrick", 0, glass());
        kit_keep_clear(kit, CELLS(-14, -1, z, -9, 1, z + 6));
        kit->frame = whole;
    }
    build_spiral_stairs(kit);
    build_lantern(kit);
    kit_fill_ring(kit, STAIRWELL, 14.5F, 0, 3, SMALL_BRICKS, plastic(STONE, 10));
    for (int32_t band = 0, z = 3; z < LIGHTHOUSE_GALLERY; band++, z += 21) {
        const Paint paint = plastic(band % 2 ? RED : WHITE, 3);
        kit_fill_ring(kit, STAIRWELL, 13 - 0.45F * (float)band, z, int_min(z + 21, LIGHTHOUSE_GALLERY),
                      BRICKS, paint);
    }
    kit_keep_clear(kit, CELLS(-9, -9, 0, 9, 9, LIGHTHOUSE_GALLERY));
}

// One of four, a quarter turn apart about the hub. It returns whether the cell is in its spar, or its cloth.
static bool is_in_sail(const void *context, Vec3 cell)
{
    const bool wants_spar = *(const bool *)context;
    const float height = (floorf(cell.z / 2) * 2 + 1) * 0.4F; // studs, at the middle of two plates
    float along = 0.87F * cell.y + 0.5F * height, across = 0.87F * height - 0.5F * cell.y;
    for (int sail = 0; sail < 4; sail++) {
        if (wants_spar ? along > 0 && along < 24 && fabsf(across) < 0.75F
                       : along > 6 && along < 23.5F && across > 0 && across < 6)
            return true;
        const float next = across;
        across = -along;
        along = next;
    }
    return false;
}

void build_windmill(Kit *kit)
{
    enum { HEIGHT = 102, HUB = 104 };
    const KitFrame whole = kit_enter(kit, int3(-14, 0, HUB), 0);
    kit_fill(kit, CELLS(-1, -1, -3, 8, 1, 3), BRICKS, plastic(IRON, 0));
    const Bond laths = {"PB_DefaultBrick", 4, 1, 2};
    kit_fill_where(kit, CELLS(0, -26, -64, 1, 26, 64), laths, plastic(TIMBER, 5), is_in_sail, &(bool){true});
    kit_fill_where(kit, CELLS(0, -26, -64, 1, 26, 64), laths, plastic(WHITE, 3), is_in_sail, &(bool){false});
    kit->frame = whole;

    kit_keep_clear(kit, CELLS(-14, -2, 1, -8, 2, 16));
    kit_keep_clear(kit, CELLS(-13, -1, 42, -6, 1, 48));
    for (int32_t z = 0; z < HEIGHT; z += 3) {
        const float radius = 13 - 4.5F * (float)z / HEIGHT;
        const Paint paint = z < 21 ? plastic(STONE, 10) : z == 21 ? plastic(TIMBER, 4) : plastic(CREAM, 4);
        kit_fill_ring(kit, radius - 1.8F, z == 21 ? radius + 1 : radius, z, z + 3, BRICKS, paint);
    }
    kit_fill_ring(kit, 0, 12, 0, 1, TILES, plastic(WOOD, 8));
    build_cone(kit, 10.5F, 1, HEIGHT, plastic(0x8c3b2a, 7));
    kit_keep_clear(kit, CELLS(-9, -9, 0, 9, 9, HEIGHT));
}

void build_balloon(Kit *kit)
{
    enum { MOUTH = 15, COURSES = 24, GORES = 12 };
    const Paint wicker = plastic(WOOD, 8);
    kit_fill(kit, CELLS(-3, -3, 0, 3, 3, 1), PLATES, wicker);
    kit_keep_clear(kit, CELLS(-2, -2, 1, 2, 2, 6));
    kit_fill(kit, CELLS(-3, -3, 1, 3, 3, 6), SMALL_BRICKS, wicker);
    kit_put(kit, CELLS(-1, -1, MOUTH - 2, 1, 1, MOUTH + 1), "PB_DefaultPole", 0, lamplight(160));
    for (int corner = 0; corner < 4; corner++) {
        const int32_t x = corner & 1 ? 25 : -25, y = corner & 2 ? 25 : -25;
        kit_detail(kit, (Box){int3(x - 1, y - 1, 24), int3(x + 1, y + 1, 4 * MOUTH)}, "PB_DefaultPole",
                   plastic(IRON, 0));
    }
    for (int32_t course = 0; course < COURSES; course++) {
        // A ball of 12 studs' radius on a cone.
        const float height = 1.2F * ((float)course + 0.5F), above_middle = height - 17;
        const float ball = sqrtf(float_max(144 - above_middle * above_middle, 0));
        const float radius = height < 10 ? float_max(ball, 3.6F + 0.62F * height) : ball;
        const float inner = course >= COURSES - 2 ? 0 : radius - (course > 18 ? 3.5F : 2);
        for (int32_t gore = 0; gore < GORES; gore++) {
            const uint32_t color = (const uint32_t[]){RED, YELLOW, WHITE}[gore % 3];
            fill_sector(kit, (Sector){inner, radius, gore, GORES}, MOUTH + 3 * course, MOUTH + 3 * course + 3,
                        plastic(color, 2));
        }
    }
}
