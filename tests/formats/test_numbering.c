#include "formats/save.h"
#include "random_world.h"
#include "support/test.h"
#include "world/numbering.h"

#include "base/text.h"

static void check_ids_find_their_rows(const World *world, bool are_in_order)
{
    for (size_t grid = 0; grid < world_grid_count(world); grid++) {
        for (size_t i = 0; i < grid_chunk_count(world_grid_at(world, grid)); i++) {
            const CellList *cells = &grid_chunk_at(world_grid_at(world, grid), i)->cells;
            BrickId next = cells->items[0]->ids[0];
            for (size_t at = 0; at < cells->count; at++) {
                for (uint32_t row = 0; row < cells->items[at]->count; row++) {
                    BrickPlace place;
                    assert_true(world_find(world, cells->items[at]->ids[row], &place));
                    assert_true(place.cell == cells->items[at] && place.row == row);
                    assert_true(!are_in_order || cells->items[at]->ids[row] == next++);
                }
            }
        }
    }
}

TEST(ids_in_order_keep_the_content_and_leave_copies_alone)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        World *world = random_world(seed, 400), *copy = seed % 2 ? world_copy(world) : NULL;
        const uint64_t hash = world_content_hash(world, NULL);
        world_number_in_order(world);
        check_ids_find_their_rows(world, true);
        assert_int_equal(world_content_hash(world, NULL), hash);
        assert_int_equal(world_next_brick_id(world), world_brick_count(world) + 1);
        for (BrickId id = 1, end = world_next_brick_id(world); id < end; id++)
            remove_brick(world, id); // which follows the listeners
        if (copy) {
            check_ids_find_their_rows(copy, false);
            assert_int_equal(world_content_hash(copy, NULL), hash);
        }
        world_destroy(copy);
        world_destroy(world);
    }
}

static World *saved_and_loaded(const World *world)
{
    char *folder = scratch_create(), *path = text_format("%s/world.brz", folder);
    World *loaded = NULL;
    assert_ok(world_write(world, path, FORMAT_BRZ, NULL, &error));
    assert_ok(world_load(path, NULL, &loaded, NULL, &error));
    free(path);
    scratch_remove(folder);
    return loaded;
}

TEST(a_numbering_gives_a_loaded_world_its_ids_back)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        World *world = random_world(seed, 300);
        world_number_in_order(world);
        edit_at_random(world, &(Random){seed + 100}, (int)seed * 5);
        Numbering numbering = world_numbering(world);
        World *loaded = saved_and_loaded(world);
        assert_ok(world_renumber(loaded, &numbering, &error));
        check_ids_find_their_rows(loaded, false);
        assert_int_equal(world_content_hash(loaded, NULL), world_content_hash(world, NULL));
        assert_int_equal(world_next_brick_id(loaded), world_next_brick_id(world));
        for (BrickId id = 1; id < world_next_brick_id(world); id++) {
            Brick before = {0}, after = {0};
            assert_int_equal(world_get(world, id, &before), world_get(loaded, id, &after));
            assert_true(int3_equal(before.position, after.position));
        }
        array_free(&numbering.runs);
        world_destroy(loaded);
        world_destroy(world);
    }
}

TEST(an_unsound_numbering_is_refused)
{
    World *world = world_create();
    place_plain(world, GRID_MAIN, int3(105, 5, 6));
    place_plain(world, GRID_MAIN, int3(5, 5, 6));
    Numbering numbering = world_numbering(world);
    assert_int_equal(numbering.runs.count, 2);
    const IdRun wrong[] = {{2, 1}, {0, 1}, {3, 1}, {1, 0}, {1, 2}, {UINT32_MAX, 2}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        numbering.runs.items[1] = wrong[i];
        assert_refused(world_renumber(world, &numbering, &error), ERR_CORRUPT, "one of its own");
    }
    numbering.runs.items[1] = (IdRun){1, 1};
    place_plain(world, GRID_MAIN, int3(205, 5, 6));
    assert_refused(world_renumber(world, &numbering, &error), ERR_INVALID, "other bricks");
    array_free(&numbering.runs);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_in_order_keep_the_content_and_leave_copies_alone),
        cmocka_unit_test(a_numbering_gives_a_loaded_world_its_ids_back),
        cmocka_unit_test(an_unsound_numbering_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
