// Comparing worlds, and finding what one lacks.
#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/diff.h"
#include "world/references.h"

enum { PLACES = 6000 };
typedef enum { ABSENT, GREY, RED, STATE_COUNT } State;

// The catalog's rows and the ids differ with `is_backward`.
static World *world_of(const State *states, bool is_backward)
{
    Builder *builder = builder_create(NULL);
    Catalog *catalog = builder_catalog(builder);
    for (int step = 0; step < PLACES; step++) {
        const int i = is_backward ? PLACES - 1 - step : step;
        Brick brick = {.position = int3(i % 300 * 20, i / 300 * 20, 6),
                       .orientation = ORIENTATION_UPRIGHT,
                       .traits.color.r = states[i] == RED};
        assert_ok(catalog_add_kind(catalog, "PB_DefaultBrick", (Int3[]){int3(5, 5, 2 + 2 * (i % 3))},
                                   &brick.kind, &error));
        assert_ok(catalog_add_owner(catalog, (Uuid){{1 + (uint32_t)i % 2}}, i % 2 ? "Bob" : "Ada", "",
                                    &brick.traits.owner, &error));
        if (states[i])
            assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    return builder_finish(builder);
}

TEST(the_counts_are_those_of_any_set_of_changes)
{
    Random random = {14};
    for (int changes = 0; changes < 3000; changes = 4 * changes + 1) {
        State before[PLACES], after[PLACES];
        uint64_t expected[2][DIFFERENCE_COUNT] = {{0}}, found[2][DIFFERENCE_COUNT] = {{0}};
        for (int i = 0; i < PLACES; i++)
            before[i] = after[i] = (State)random_between(&random, 0, STATE_COUNT - 1);
        for (int i = 0; i < changes; i++)
            after[random_between(&random, 0, PLACES - 1)] =
                (State)random_between(&random, 0, STATE_COUNT - 1);
        for (int i = 0; i < PLACES; i++)
            expected[i % 2][!before[i]  ? DIFFERENCE_ADDED
                            : !after[i] ? DIFFERENCE_REMOVED
                                        : DIFFERENCE_CHANGED] += before[i] != after[i];
        World *first = world_of(before, false), *second = world_of(after, true);
        WorldDiff diff = world_diff(first, second);
        for (size_t i = 0; i < diff.count; i++)
            memcpy(found[*diff.items[i].owner->name == 'B'], diff.items[i].bricks, sizeof found[0]);
        assert_memory_equal(found, expected, sizeof found);
        assert_true(changes || !diff.count);
        array_free(&diff);
        world_destroy(first);
        world_destroy(second);
    }
}

static World *cart(uint32_t index, float x, bool is_wired)
{
    World *world = world_create();
    place_entity(world, entity_of(world, index, "Entity_DynamicBrickGrid", vec3(x, 0, 50)));
    const BrickId first = place_brick(world, index,
                                      brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(5, 5, 6))),
                  second = place_brick(world, index,
                                       brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(25, 5, 6)));
    if (is_wired)
        wire_bricks(world, first, second);
    return world;
}

// It takes both.
static void check_changed(World *before, World *after, uint64_t bricks, uint64_t entities)
{
    WorldDiff diff = world_diff(before, after);
    const OwnerDiff expected = {diff.count ? diff.items[0].owner : NULL,
                                {[DIFFERENCE_CHANGED] = bricks},
                                {[DIFFERENCE_CHANGED] = entities}};
    assert_int_equal(diff.count, bricks || entities);
    if (diff.count)
        assert_memory_equal(&diff.items[0], &expected, sizeof expected);
    array_free(&diff);
    world_destroy(before);
    world_destroy(after);
}

TEST(an_entitys_index_does_not_count_and_its_move_changes_none_of_its_bricks)
{
    check_changed(cart(2, 0, true), cart(7, 0, true), 0, 0);
    check_changed(cart(2, 0, true), cart(2, 100, true), 0, 1);
    check_changed(cart(2, 0, false), cart(2, 0, true), 2, 0);
}

TEST(loose_ends_and_microchips_inside_themselves_are_counted)
{
    static const GridId links[][2] = {{GRID_MAIN, 2}, {2, 3}, {4, 5},
                                      {5, 4},         {6, 6}, {3, 99}}; // a grid, and its chip's
    Builder *builder = builder_create(NULL);
    Brick brick = {.orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(builder_catalog(builder), "PB_DefaultBrick", (Int3[]){int3(5, 5, 6)},
                               &brick.kind, &error));
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        BrickId id = 0;
        assert_ok(builder_add_brick(builder, links[i][0], &brick, &id, &error));
        assert_ok(builder_set_chip_grid(builder, id, links[i][1], &error));
    }
    assert_ok(builder_add_joint(builder, 1, (Joint){98, pose_identity()}, &error));
    World *world = builder_finish(builder), *sound = cart(2, 0, true);
    const LooseEnds ends = world_loose_ends(world), none = world_loose_ends(sound), expected = {1, 1, 5, 2};
    assert_memory_equal(&ends, &expected, sizeof ends);
    assert_memory_equal(&none, (LooseEnds[]){{0}}, sizeof none);
    world_destroy(world);
    world_destroy(sound);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_counts_are_those_of_any_set_of_changes),
        cmocka_unit_test(an_entitys_index_does_not_count_and_its_move_changes_none_of_its_bricks),
        cmocka_unit_test(loose_ends_and_microchips_inside_themselves_are_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
