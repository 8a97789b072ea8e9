#include "ship.h"

#include "base/hash.h"
#include "world/orientation.h"
#include <assert.h>

// In cells of a stud by a stud by a brick.
enum { LENGTH = SHIP_LENGTH / 10, WIDTH = SHIP_MOST_WIDTH / 10, HEIGHT = 40 };

typedef struct {
    bool cells[HEIGHT][WIDTH][LENGTH];
    int32_t half_width, deck, bow;
} Plan;

static bool is_in_hull(const Plan *plan, int32_t x, int32_t y, int32_t z)
{
    const int32_t from_middle = y < WIDTH / 2 ? WIDTH / 2 - y : y - WIDTH / 2 + 1, rise = int_max(3 - z, 0);
    return z >= 0 && z <= plan->deck && x >= rise &&
           from_middle <=
               int_min(plan->half_width - rise, (LENGTH - x - 2 * rise) * plan->half_width / plan->bow);
}

static void plan_hull(Plan *plan)
{
    for (int32_t i = 0; i < LENGTH * WIDTH * (plan->deck + 1); i++) {
        const Int3 at = int3(i % LENGTH, i / LENGTH % WIDTH, i / LENGTH / WIDTH);
        bool is_skin = false;
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const Int3 next = int3_add(at, side_direction(side));
            is_skin |= !is_in_hull(plan, next.x, next.y, next.z);
        }
        plan->cells[at.z][at.y][at.x] = is_skin && is_in_hull(plan, at.x, at.y, at.z);
    }
}

// With windows, if it is hollow.
static void plan_box(Plan *plan, Box box, bool is_hollow)
{
    for (int32_t z = box.min.z; z < box.max.z; z++)
        for (int32_t y = box.min.y; y < box.max.y; y++)
            for (int32_t x = box.min.x; x < box.max.x; x++) {
                const bool is_wall =
                               x == box.min.x || x == box.max.x - 1 || y == box.min.y || y == box.max.y - 1,
                           is_window = z == box.min.z + 2 && (x - box.min.x) % 4 == 2;
                plan->cells[z][y][x] |= !is_hollow || z == box.max.z - 1 || (is_wall && !is_window);
            }
}

// Runs of one to `longest` cells, across and along by turns.
static BoxList lay(Plan plan, int32_t longest, Random *random)
{
    BoxList bricks = {0};
    for (int32_t i = 0; i < LENGTH * WIDTH * HEIGHT; i++) {
        const Int3 at = int3(i % LENGTH, i / LENGTH % WIDTH, i / LENGTH / WIDTH),
                   way = at.z % 2 ? int3(0, 1, 0) : int3(1, 0, 0);
        Int3 next = at;
        for (int32_t left = random_between(random, 1, longest);
             left && next.x < LENGTH && next.y < WIDTH && plan.cells[at.z][next.y][next.x]; left--) {
            plan.cells[at.z][next.y][next.x] = false;
            next = int3_add(next, way);
        }
        if (!int3_equal(next, at))
            array_push(&bricks,
                       (Box){int3(10 * at.x - SHIP_LENGTH / 2, 10 * at.y - SHIP_MOST_WIDTH / 2, 12 * at.z),
                             int3(10 * (next.x + way.y) - SHIP_LENGTH / 2,
                                  10 * (next.y + way.x) - SHIP_MOST_WIDTH / 2, 12 * at.z + 12)});
    }
    return bricks;
}

static void split_some(BoxList *bricks, Random *random)
{
    Box *brick = &bricks->items[random_next(random) % bricks->count];
    const int axis = brick->max.x - brick->min.x > 10 ? 0 : 1;
    if (brick->max.axis[axis] - brick->min.axis[axis] <= 10)
        return;
    Box rest = *brick;
    rest.min.axis[axis] = brick->max.axis[axis] = brick->min.axis[axis] + 10;
    array_push(bricks, rest);
}

BoxList ship_design(uint64_t seed)
{
    Random random = {seed};
    Plan plan = {.half_width = random_between(&random, 8, WIDTH / 2)};
    plan.deck = random_between(&random, 6, 8);
    plan.bow = random_between(&random, 12, 20);
    plan_hull(&plan);
    const int32_t top = plan.deck + 1, cabin = random_between(&random, 14, 20),
                  mast = random_between(&random, 34, 42);
    plan_box(&plan, (Box){int3(4, 4, top), int3(4 + cabin, WIDTH - 4, top + 5)}, true);
    plan_box(&plan, (Box){int3(7, 6, top + 5), int3(cabin, WIDTH - 6, top + 10)}, true);
    plan_box(&plan, (Box){int3(mast, 9, top), int3(mast + 2, 11, HEIGHT)}, false);
    for (int crates = 0; crates < 5; crates++) {
        Int3 corner = int3(random_between(&random, 26, 42), 0, top);
        corner.y = random_between(&random, 3, 13);
        plan_box(&plan, (Box){corner, int3_add(corner, int3(3, 3, random_between(&random, 1, 3)))}, false);
    }
    BoxList bricks = lay(plan, 4, &random);
    assert(bricks.count <= SHIP_BRICKS);
    while (bricks.count < SHIP_BRICKS)
        split_some(&bricks, &random);
    return bricks;
}

Err add_plain_brick(Builder *builder, GridId grid, Box box, uint64_t livery, Error *error)
{
    const Int3 size = int3_sub(box.max, box.min), half = int3(size.x / 2, size.y / 2, size.z / 2);
    Brick brick = {.position = int3_add(box.min, half),
                   .traits = traits_of(rgb_hex((uint32_t)hash_join(livery, (uint64_t)box.min.z))),
                   .orientation = ORIENTATION_UPRIGHT};
    TRY(catalog_add_kind(builder_catalog(builder), "PB_DefaultBrick", &half, &brick.kind, error));
    return builder_add_brick(builder, grid, &brick, NULL, error);
}

Err ship_add(Builder *builder, GridId grid, Pose pose, const BoxList *design, uint64_t livery, Error *error)
{
    Entity entity;
    TRY(entity_make(builder_catalog(builder), GRID_ENTITY, grid, pose, &entity, error));
    const Err result = builder_add_entity(builder, &entity, error);
    blob_release(entity.data);
    TRY(result);
    for (size_t i = 0; i < SHIP_BRICKS; i++)
        TRY(add_plain_brick(builder, grid, design->items[i], livery, error));
    return ERR_NONE;
}
