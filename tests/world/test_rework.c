// Changing a whole world at once.
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/fuse.h"
#include "world/rework.h"
#include "world/survey.h"

enum { SIDE = 12 };                       // of a block of cubes, each of 10 units
typedef uint8_t Voxels[SIDE][SIDE][SIDE]; // zero, or a shade

static World *world_of_voxels(Voxels voxels, Random *random)
{
    Builder *builder = builder_create(NULL);
    Brick brick = {0};
    assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultMicroBrick", (Int3[]){int3(5, 5, 5)},
                               &brick.kind, &error));
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        const Int3 at = int3(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        brick.position = int3_add(int3_scale(at, 10), int3(5, 5, 5));
        brick.orientation =
            (Orientation)((at.z < 6 ? SIDE_Z_POS : SIDE_X_NEG) * 4 + random_between(random, 0, 3));
        brick.traits = traits_of((Rgb){voxels[at.x][at.y][at.z], 0, 0});
        if (brick.traits.color.r)
            assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    return builder_finish(builder);
}

static void paint_voxels(const World *world, Voxels voxels)
{
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++) {
        for (uint32_t row = 0; row < cells.items[i]->count; row++) {
            const Box box = cell_brick_box(cells.items[i], world_catalog(world), row);
            for (int x = box.min.x; x < box.max.x; x += 10)
                for (int y = box.min.y; y < box.max.y; y += 10)
                    for (int z = box.min.z; z < box.max.z; z += 10)
                        voxels[x / 10][y / 10][z / 10] += cells.items[i]->traits[row].color.r;
        }
    }
    array_free(&cells);
}

TEST(fused_bricks_fill_the_same_space_in_the_same_colours)
{
    Random random = {3};
    for (int flaws = 0; flaws < 2000; flaws = 5 * flaws + 1) {
        Voxels voxels, found = {{{0}}};
        memset(voxels, 1, sizeof voxels);
        for (int i = 0; i < flaws; i++)
            ((uint8_t *)voxels)[random_between(&random, 0, sizeof voxels - 1)] = (uint8_t)(i % 3 * 7);
        World *world = world_of_voxels(voxels, &random);
        const uint64_t before = world_brick_count(world);
        uint64_t saved;
        assert_ok(world_fuse(world, &saved, &error));
        paint_voxels(world, found);
        assert_memory_equal(found, voxels, sizeof voxels);
        assert_int_equal(world_brick_count(world), flaws ? before - saved : 2); // one for each top
        assert_true(saved > before / 3);
        assert_ok(world_fuse(world, &saved, &error));
        assert_int_equal(saved, 0);
        world_destroy(world);
    }
}

TEST(a_shift_that_fails_changes_nothing)
{
    Voxels voxels;
    memset(voxels, 1, sizeof voxels);
    World *world = world_of_voxels(voxels, &(Random){1});
    const uint64_t hash = world_content_hash(world, NULL);
    assert_refused(world_shift(world, shift_by(int3(LIMIT_COORDINATE - 50, 0, 0)), &error), ERR_LIMIT, "");
    assert_int_equal(world_content_hash(world, NULL), hash);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fused_bricks_fill_the_same_space_in_the_same_colours),
        cmocka_unit_test(a_shift_that_fails_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
