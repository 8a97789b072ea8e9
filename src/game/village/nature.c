#include "game/village/parts.h"

static void build_trunk(Kit *kit, int32_t height)
{
    for (int32_t z = 0; z < height; z += 3)
        kit_stand(kit, int3(-1, -1, z), "B_2x2_Round", plastic(TIMBER, 8));
}

// A hollow ball of leaves around the frame's origin.
static void build_clump(Kit *kit, float radius, Paint leaves)
{
    const int32_t courses = (int32_t)(radius / 1.3F);
    for (int32_t course = -courses; course <= courses; course++) {
        const float height = 1.25F * (float)course, ring = sqrtf(radius * radius - height * height);
        const float inner = abs(course) >= courses - 1 ? 0 : ring - 2.5F;
        kit_fill_ring(kit, inner, ring, 3 * course, 3 * course + 3, BRICKS, leaves);
    }
}

void build_leafy_tree(Kit *kit, float radius, uint32_t color)
{
    const int32_t middle = 3 * (int32_t)(radius * 0.8F + 5), spread = (int32_t)(radius * 0.7F);
    const int first_turn = random_between(&kit->random, 0, 3);
    build_trunk(kit, middle - 6);
    const KitFrame whole = kit_enter(kit, int3(0, 0, middle), 0);
    build_clump(kit, radius, plastic(color, 9));
    for (int bough = 0; bough < 3; bough++) {
        const KitFrame crown =
            kit_enter(kit, int3(0, 0, -3 * random_between(&kit->random, 0, 2)), first_turn + bough);
        kit_enter(kit, int3(spread, random_between(&kit->random, -2, 2), 0), 0);
        build_clump(kit, radius * 0.62F, plastic(color, 9));
        kit->frame = crown;
    }
    kit->frame = whole;
}

// Each tier is a square skirt of ramps, with a course of bricks on it that the next one overhangs.
void build_conifer(Kit *kit, int32_t tiers)
{
    enum { TRUNK = 6, TIER = 8 };
    const Paint needles = plastic(PINE, 10);
    build_trunk(kit, TRUNK);
    int32_t z = TRUNK;
    for (int32_t half = tiers + 1; half >= 2; half--, z += TIER) {
        const int32_t slope = int_min(half, 3);
        for (int turns = 0; turns < 4; turns++) {
            const KitFrame whole = kit_enter(kit, int3(0, 0, z), turns);
            const int32_t in = half - slope;
            kit_put(kit, CELLS(in, in, 0, half, half, TIER), "PB_DefaultRampCorner", 0, needles);
            if (in > 0)
                kit_put(kit, CELLS(in, -in, 0, half, in, TIER), "PB_DefaultRamp", 0, needles);
            kit->frame = whole;
        }
        if (half > slope)
            kit_put(kit, CELLS(slope - half, slope - half, z, half - slope, half - slope, z + TIER),
                    "PB_DefaultBrick", 0, needles);
    }
    kit_stand(kit, int3(-1, -1, z), "B_2x2_Cone", needles);
}

void plant_flower(Kit *kit, Int3 cell)
{
    static const uint32_t blooms[] = {RED, YELLOW, WHITE, PINK, PURPLE, ORANGE};
    const uint32_t bloom = blooms[random_between(&kit->random, 0, COUNT_OF(blooms) - 1)];
    if (!kit_is_free(kit, (Box){cell, int3_add(cell, int3(1, 1, 2))}))
        return;
    kit_stand(kit, cell, "B_1x1F_Round", plastic(GREEN, 10));
    kit_stand(kit, int3_add(cell, int3(0, 0, 1)), "B_Small_Flower", plastic(bloom, 0));
}

void plant_flower_bed(Kit *kit, Box cells)
{
    for (int32_t x = cells.min.x; x < cells.max.x; x++)
        for (int32_t y = cells.min.y; y < cells.max.y; y++)
            if (random_between(&kit->random, 0, 2) == 0)
                plant_flower(kit, int3(x, y, cells.min.z));
}

// A wavy ellipse, widened by `margin` studs.
typedef struct {
    Int3 radii;
    float margin;
} Shore;

static bool is_within_shore(const void *context, Vec3 cell)
{
    const Shore *shore = context;
    const float x = cell.x / ((float)shore->radii.x + shore->margin),
                y = cell.y / ((float)shore->radii.y + shore->margin);
    return x * x + y * y < 1 + 0.5F * float_clamp(x * y * (x * x - 0.4F), -0.3F, 0.3F);
}

static void fill_within_shore(Kit *kit, Shore shore, int32_t bottom, int32_t top, Bond bond, Paint paint)
{
    const Int3 reach = int3_add(shore.radii, int3(12, 12, 0));
    kit_fill_where(kit, CELLS(-reach.x, -reach.y, bottom, reach.x, reach.y, top), bond, paint,
                   is_within_shore, &shore);
}

void build_pond(Kit *kit, Int3 radii)
{
    const Bond sheets = {"PB_DefaultSmoothTile", 8, 8, 1};
    fill_within_shore(kit, (Shore){radii, -8}, 0, 1, PLATES, plastic(0x1c5fa8, 5));
    fill_within_shore(kit, (Shore){radii, -3}, 0, 1, PLATES, plastic(0x2f8fd0, 5));
    fill_within_shore(kit, (Shore){radii, 0}, 0, 1, PLATES, plastic(0x8fd0d8, 5));
    fill_within_shore(kit, (Shore){radii, 0}, 1, 2, sheets,
                      (Paint){0x3aa6e8, 0, MATERIAL_TRANSLUCENT, .intensity = 5});
    fill_within_shore(kit, (Shore){radii, 1.6F}, 0, 2, SMALL_BRICKS, plastic(STONE, 12));
    fill_within_shore(kit, (Shore){radii, 7}, 0, 1, COBBLES, plastic(SAND, 6));
    for (int pad = 0; pad < 26; pad++) {
        Int3 cell = {.x = random_between(&kit->random, -radii.x, radii.x), .z = 2};
        cell.y = random_between(&kit->random, -radii.y, radii.y);
        if (is_within_shore(&(Shore){radii, -3}, vec3_of(cell)) &&
            kit_stand(kit, cell, "B_2x2F_Round", plastic(LIME, 12)) && pad % 2)
            kit_stand(kit, int3(cell.x, cell.y, 3), "B_Lotus_2x2", plastic(PINK, 0));
    }
}
