#include "support/bricks.h"
#include "support/test.h"
#include "world/cover.h"
#include "world/query.h"

static unsigned hidden_sides(const World *world, BrickId id)
{
    BrickPlace place;
    assert_true(world_find(world, id, &place));
    CellList around = {0};
    grid_find_cells(world_grid(world, place.grid), place.cell->bounds, &around);
    uint8_t hidden[CELL_CAPACITY];
    cover_find(world_catalog(world), place.cell, &around, hidden);
    array_free(&around);
    return hidden[place.row];
}

static BrickId place(World *world, const char *asset, Int3 half, Int3 position)
{
    return place_brick(world, GRID_MAIN, brick_of(world, asset, half, position));
}

TEST(a_side_is_hidden_only_once_its_neighbours_cover_all_of_it)
{
    World *world = world_create();
    const BrickId base = place(world, "PB_DefaultBrick", int3(10, 5, 6), int3(0, 5, 6));
    const BrickId left = place(world, "PB_DefaultBrick", int3(5, 5, 6), int3(-5, 5, 18)); // in the next chunk
    assert_int_equal(hidden_sides(world, base), 0);
    assert_int_equal(hidden_sides(world, left), 1 << SIDE_Z_NEG);
    place(world, "PB_DefaultBrick", int3(5, 5, 6), int3(5, 5, 18));
    assert_int_equal(hidden_sides(world, base), 1 << SIDE_Z_POS);
    world_destroy(world);
}

TEST(glass_hides_only_glass_and_an_invisible_brick_hides_nothing)
{
    World *world = world_create();
    BrickId row[4];
    for (int i = 0; i < 4; i++) {
        Brick brick = brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(i * 10, 0, 6));
        brick.traits.material = i == 1 || i == 2 ? MATERIAL_GLASS : MATERIAL_PLASTIC;
        if (i == 3)
            brick.traits.flags &= (uint16_t)~BRICK_VISIBLE;
        row[i] = place_brick(world, GRID_MAIN, brick);
    }
    assert_int_equal(hidden_sides(world, row[0]), 0);
    assert_int_equal(hidden_sides(world, row[1]), 1 << SIDE_X_POS | 1 << SIDE_X_NEG);
    assert_int_equal(hidden_sides(world, row[2]), 1 << SIDE_X_NEG);
    world_destroy(world);
}

TEST(stacked_wedges_hide_each_other_only_when_they_are_turned_alike)
{
    for (Orientation turn = 0; turn < 4; turn++) {
        World *world = world_create();
        const BrickId lower = place(world, "PB_DefaultMicroWedge", int3(4, 4, 2), int3(100, 100, 2));
        Brick upper = brick_of(world, "PB_DefaultMicroWedge", int3(4, 4, 3), int3(100, 100, 7));
        upper.orientation += turn;
        place_brick(world, GRID_MAIN, upper);
        assert_int_equal(hidden_sides(world, lower), turn == 0 ? 1 << SIDE_Z_POS : 0);
        world_destroy(world);
    }
}

TEST(a_wedge_hides_with_its_full_side_and_not_with_its_slope)
{
    World *world = world_create();
    place(world, "PB_DefaultMicroWedge", int3(4, 4, 2), int3(0, 0, 2));
    const BrickId behind = place(world, "PB_DefaultMicroBrick", int3(1, 4, 2), int3(-5, 0, 2));
    const BrickId before = place(world, "PB_DefaultMicroBrick", int3(1, 4, 2), int3(5, 0, 2));
    assert_int_equal(hidden_sides(world, behind), 1 << SIDE_X_POS);
    assert_int_equal(hidden_sides(world, before), 0);
    world_destroy(world);
}

enum { EDGE = 12 };

static bool is_filled(bool filled[EDGE][EDGE][EDGE], Box box)
{
    for (int x = box.min.x; x < box.max.x; x++)
        for (int y = box.min.y; y < box.max.y; y++)
            for (int z = box.min.z; z < box.max.z; z++)
                if (x < 0 || y < 0 || z < 0 || x >= EDGE || y >= EDGE || z >= EDGE || !filled[x][y][z])
                    return false;
    return true;
}

TEST(hidden_sides_of_random_boxes_agree_with_a_voxel_model)
{
    World *world = world_create();
    bool filled[EDGE][EDGE][EDGE] = {0};
    ARRAY(Box) boxes = {0}; // in voxels of two units
    Random random = {1};
    for (int attempt = 0; attempt < 2500; attempt++) {
        Box box;
        for (int axis = 0; axis < 3; axis++) {
            box.min.axis[axis] = random_between(&random, 0, EDGE - 1);
            box.max.axis[axis] = int_min(EDGE, box.min.axis[axis] + random_between(&random, 1, 4));
        }
        const Brick brick =
            brick_of(world, "PB_DefaultMicroBrick", int3_sub(box.max, box.min), int3_add(box.min, box.max));
        if (world_find_overlap(world, GRID_MAIN, &brick, NULL, NULL))
            continue;
        place_brick(world, GRID_MAIN, brick);
        array_push(&boxes, box);
        for (int x = box.min.x; x < box.max.x; x++)
            for (int y = box.min.y; y < box.max.y; y++)
                for (int z = box.min.z; z < box.max.z; z++)
                    filled[x][y][z] = true;
    }
    int hidden_count = 0;
    for (size_t i = 0; i < boxes.count; i++) {
        const unsigned hidden = hidden_sides(world, (BrickId)i + 1);
        for (Side side = 0; side < SIDE_COUNT; side++) {
            Box beyond = boxes.items[i];
            beyond.min.axis[side / 2] = side & 1 ? beyond.min.axis[side / 2] - 1 : beyond.max.axis[side / 2];
            beyond.max.axis[side / 2] = beyond.min.axis[side / 2] + 1;
            assert_int_equal(hidden >> side & 1, is_filled(filled, beyond));
            hidden_count += (int)(hidden >> side & 1);
        }
    }
    assert_true(hidden_count > 100);
    array_free(&boxes);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_is_hidden_only_once_its_neighbours_cover_all_of_it),
        cmocka_unit_test(glass_hides_only_glass_and_an_invisible_brick_hides_nothing),
        cmocka_unit_test(stacked_wedges_hide_each_other_only_when_they_are_turned_alike),
        cmocka_unit_test(a_wedge_hides_with_its_full_side_and_not_with_its_slope),
        cmocka_unit_test(hidden_sides_of_random_boxes_agree_with_a_voxel_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
