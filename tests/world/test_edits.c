#include "support/bricks.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/history.h"
#include "world/query.h"
#include "world/revert.h"

static Brick cube_at(const World *world, int32_t x)
{
    return brick_of(world, "PB_DefaultBrick", int3(5, 5, 6), int3(x, 5, 6));
}

// One player's steps, in a world that nobody else changes unnoticed.
typedef struct {
    History steps;
    Lineage lineage;
} Past;

static Past past_of(const World *world)
{
    return (Past){.lineage = lineage_of(world)};
}

static void past_free(Past *past)
{
    history_free(&past->steps);
    lineage_free(&past->lineage);
}

static Err record(World *world, Past *past, Edit *edit, Error *error)
{
    Delta *delta;
    TRY(world_apply(world, edit, &(EditOptions){.delta = &delta}, error));
    lineage_note(&past->lineage, delta, false);
    history_record(&past->steps, delta, 0);
    delta_release(delta);
    return ERR_NONE;
}

// Takes the edit.
static Err apply(World *world, Past *past, Edit *edit, Error *error)
{
    const Err result = record(world, past, edit, error);
    edit_free(edit);
    return result;
}

static RevertReport take_back(World *world, Past *past, HistoryWay way)
{
    Revert *revert = revert_begin(world, &past->lineage);
    revert_take(revert, history_next(&past->steps, way)->delta);
    Edit edit;
    const RevertReport report = revert_finish(revert, &edit);
    Delta *delta;
    assert_ok(world_apply(world, &edit, &(EditOptions){.allow_overlaps = true, .delta = &delta}, &error));
    lineage_note(&past->lineage, delta, false);
    history_advance(&past->steps, way, delta);
    delta_release(delta);
    edit_free(&edit);
    return report;
}

static void undo(World *world, Past *past)
{
    assert_int_equal(take_back(world, past, HISTORY_UNDO).left, 0);
}

static void edit_wire(Edit *edit, BrickId source, BrickId target)
{
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){.type = 1});
    few_push(&fittings->wires, (Wire){.source = source, .source_component = 1, .target_component = 1});
    edit_fit(edit, target, fittings);
    fittings_release(fittings);
}

static const Fittings *fittings_of(const World *world, BrickId id)
{
    BrickPlace place;
    assert_true(world_find(world, id, &place));
    return cell_fittings(place.cell, place.row);
}

TEST(a_stale_id_cannot_remove_the_next_brick)
{
    World *world = world_create();
    const BrickId first = place_brick(world, GRID_MAIN, cube_at(world, 5));
    Edit edit = {0};
    edit_remove(&edit, first);
    assert_ok(world_apply(world, &edit, NULL, &error));
    assert_int_equal(grid_chunk_count(world_grid(world, GRID_MAIN)), 0);
    place_brick(world, GRID_MAIN, cube_at(world, 5));
    assert_refused(world_apply(world, &edit, NULL, &error), ERR_MISSING, "no longer there");
    assert_int_equal(world_brick_count(world), 1);
    edit_free(&edit);
    world_destroy(world);
}

TEST(an_edit_with_one_bad_step_changes_nothing)
{
    World *world = world_create();
    const BrickId standing = place_brick(world, GRID_MAIN, cube_at(world, 5));
    const uint64_t hash = world_content_hash(world, NULL), revision = world_revision(world);
    const Brick touching = cube_at(world, 15), cutting = cube_at(world, -4), crowding = cube_at(world, 24);
    Past history = past_of(world);
    Edit edit = {0};

    edit_add(&edit, GRID_MAIN, &touching);
    edit_add(&edit, GRID_MAIN, &cutting);
    assert_refused(apply(world, &history, &edit, &error), ERR_OVERLAP, "in the way");
    edit_add(&edit, GRID_MAIN, &touching);
    edit_add(&edit, GRID_MAIN, &crowding);
    assert_refused(apply(world, &history, &edit, &error), ERR_OVERLAP, "two of the placed");
    edit_remove(&edit, standing);
    edit_add(&edit, 9, &touching);
    assert_refused(apply(world, &history, &edit, &error), ERR_MISSING, "grid 9");
    edit_wire(&edit, 77, standing);
    assert_refused(apply(world, &history, &edit, &error), ERR_MISSING, "wire");
    assert_int_equal(world_content_hash(world, NULL), hash);
    assert_int_equal(world_revision(world), revision);

    edit_add(&edit, GRID_MAIN, &cutting);
    edit_remove(&edit, standing); // the result is judged as a whole
    assert_ok(apply(world, &history, &edit, &error));
    past_free(&history);
    world_destroy(world);
}

TEST(two_wedges_may_share_a_box)
{
    World *world = world_create();
    Brick wedge = brick_of(world, "PB_DefaultMicroWedge", int3(4, 4, 2), int3(0, 0, 2));
    const BrickId first = place_brick(world, GRID_MAIN, wedge);
    wedge.orientation = ORIENTATION_UPRIGHT + 1;
    assert_int_equal(world_find_overlap(world, GRID_MAIN, &wedge, NULL, NULL), first);
    wedge.orientation = ORIENTATION_UPRIGHT + 2;
    place_brick(world, GRID_MAIN, wedge);
    assert_int_equal(world_brick_count(world), 2);
    world_destroy(world);
}

TEST(removing_a_source_cuts_its_wires_and_undo_mends_them)
{
    World *world = world_create();
    const BrickId source = place_brick(world, GRID_MAIN, cube_at(world, 5));
    const BrickId target = place_brick(world, GRID_MAIN, cube_at(world, 5005));
    Past history = past_of(world);
    Edit edit = {0};
    edit_wire(&edit, source, target);
    assert_ok(apply(world, &history, &edit, &error));
    const uint64_t wired = world_content_hash(world, NULL);

    edit_remove(&edit, source);
    assert_ok(apply(world, &history, &edit, &error));
    assert_int_equal(fittings_of(world, target)->wires.count, 0);
    assert_int_equal(fittings_of(world, target)->components.count, 1);

    undo(world, &history);
    assert_int_equal(world_content_hash(world, NULL), wired);
    assert_int_equal(fittings_of(world, source)->listeners.items[0], target);
    undo(world, &history);
    assert_null(fittings_of(world, source));
    assert_null(history_next(&history.steps, HISTORY_UNDO));
    past_free(&history);
    world_destroy(world);
}

TEST(undo_restores_an_overlap_that_a_file_held_but_never_buries_later_work)
{
    Builder *builder = builder_create(NULL);
    Random random = {1};
    const Brick twin = brick_at_random(builder_catalog(builder), &random, 0);
    for (int i = 0; i < 2; i++)
        assert_ok(builder_add_brick(builder, GRID_MAIN, &twin, NULL, &error));
    Brick far = twin;
    far.position.x = 500;
    assert_ok(builder_add_brick(builder, GRID_MAIN, &far, NULL, &error));
    World *world = builder_finish(builder);
    Past history = past_of(world);
    Edit edit = {0};
    edit_remove(&edit, 1);
    assert_ok(apply(world, &history, &edit, &error));
    undo(world, &history);
    assert_int_equal(world_brick_count(world), 3);

    edit_remove(&edit, 1);
    edit_remove(&edit, 2);
    assert_ok(apply(world, &history, &edit, &error));
    // A brick of the same file is no less in the way, once it has been moved there.
    edit_change(&edit, 3, &twin);
    Past others = past_of(world);
    assert_ok(apply(world, &others, &edit, &error));
    lineage_note(&history.lineage, history_next(&others.steps, HISTORY_UNDO)->delta, false);
    assert_int_equal(take_back(world, &history, HISTORY_UNDO).blocked, 2);
    assert_int_equal(world_brick_count(world), 1);
    past_free(&others);
    past_free(&history);
    world_destroy(world);
}

static Err forbid_removal(void *context, const Delta *delta, Error *error)
{
    (void)context;
    return delta->bricks.items[0].after.exists ? ERR_NONE : error_set(error, ERR_DENIED, "not yours");
}

TEST(permissions_quotas_and_carried_bricks_refuse_an_edit)
{
    World *world = world_create();
    Edit edit = {0};
    const Brick brick = cube_at(world, 5), next = cube_at(world, 15);
    edit_put_entity(&edit, &(Entity){.index = 2, .pose = pose_identity()});
    edit_add(&edit, 2, &brick);
    assert_ok(world_apply(world, &edit, NULL, &error));
    edit_free(&edit);

    edit_remove(&edit, 1);
    assert_refused(world_apply(world, &edit, &(EditOptions){.judge = forbid_removal}, &error), ERR_DENIED,
                   "not yours");
    edit_free(&edit);
    edit_add(&edit, GRID_MAIN, &next);
    assert_refused(world_apply(world, &edit, &(EditOptions){.brick_limit = 1}, &error), ERR_LIMIT,
                   "at most 1 ");
    edit_free(&edit);
    edit_remove_entity(&edit, 2);
    assert_refused(world_apply(world, &edit, NULL, &error), ERR_INVALID, "still carries");
    edit_remove(&edit, 1);
    assert_ok(world_apply(world, &edit, NULL, &error));
    assert_int_equal(world_grid_count(world), 1);
    edit_free(&edit);
    world_destroy(world);
}

TEST(an_edit_marks_only_its_own_chunk_and_reports_where_it_was)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, cube_at(world, 5));
    const BrickId far = place_brick(world, GRID_MAIN, cube_at(world, 5005));
    World *before = world_copy(world);
    Edit edit = {0};
    ChangeList changes = {0};
    edit_remove(&edit, far);
    const Brick added = cube_at(world, 5015);
    edit_add(&edit, GRID_MAIN, &added);
    assert_ok(world_apply(world, &edit, &(EditOptions){.changes = &changes}, &error));

    const Grid *old = world_grid(before, GRID_MAIN), *now = world_grid(world, GRID_MAIN);
    assert_int_equal(grid_chunk(now, int3(0, 0, 0))->revision, grid_chunk(old, int3(0, 0, 0))->revision);
    assert_ptr_equal(grid_chunk(now, int3(0, 0, 0))->cells.items[0],
                     grid_chunk(old, int3(0, 0, 0))->cells.items[0]);
    assert_true(grid_chunk(now, int3(2, 0, 0))->revision > grid_chunk(old, int3(2, 0, 0))->revision);
    assert_int_equal(changes.count, 1);
    assert_true(box_equal(changes.items[0].box, (Box){int3(5000, 0, 0), int3(5020, 10, 12)}));
    array_free(&changes);
    edit_free(&edit);
    world_destroy(before);
    world_destroy(world);
}

static void add_random_step(Edit *edit, const World *world, Random *random)
{
    const int32_t last = (int32_t)world_next_brick_id(world);
    const BrickId id = (BrickId)random_between(random, 1, last),
                  other = (BrickId)random_between(random, 1, last);
    const Brick brick = brick_at_random(world_catalog(world), random, 1100);
    const uint32_t entity = (uint32_t)random_between(random, 2, 4);
    switch (random_between(random, 0, 9)) {
    case 0:
    case 1:
        edit_remove(edit, id);
        break;
    case 2:
        edit_change(edit, id, &brick);
        break;
    case 3:
    case 4:
        edit_wire(edit, other, id % 40 + 1);
        edit_wire(edit, other % 40 + 1, id);
        break;
    case 5:
        edit_put_entity(edit, &(Entity){.index = entity, .pose = {vec3_of(brick.position), quat_identity()}});
        break;
    case 6:
        edit_remove_entity(edit, entity);
        break;
    default:
        edit_add(edit, id % 8 ? GRID_MAIN : entity, &brick);
    }
}

// Every wire is on its source's list of listeners, and every listener has such a wire.
static void assert_listeners_agree(const World *world)
{
    uint64_t by_wires = 0, by_lists = 0;
    for (BrickId id = 1; id < world_next_brick_id(world); id++) {
        BrickPlace place;
        const Fittings *fittings =
            world_find(world, id, &place) ? cell_fittings(place.cell, place.row) : NULL;
        for (size_t i = 0; fittings && i < fittings->wires.count; i++)
            by_wires += hash_join(fittings->wires.items[i].source, id);
        for (size_t i = 0; fittings && i < fittings->listeners.count; i++)
            by_lists += hash_join(id, fittings->listeners.items[i]);
    }
    assert_int_not_equal(by_wires, 0);
    assert_int_equal(by_wires, by_lists);
}

TEST(any_run_of_edits_repeats_on_a_copy_and_undoes_step_by_step)
{
    // Eight chunks, each near the size at which a cell splits.
    Builder *builder = builder_create(NULL);
    Random random = {11};
    for (int i = 0; i < 8 * CELL_CAPACITY - 100; i++) {
        const Brick brick = brick_at_random(builder_catalog(builder), &random, 1100);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    }
    World *world = builder_finish(builder), *replica = world_copy(world);
    Past history = past_of(world);
    ARRAY(uint64_t) hashes = {0};
    for (int round = 0; round < 500; round++) {
        const uint64_t hash = world_content_hash(world, NULL);
        const size_t depth = history.steps.steps[HISTORY_UNDO].count;
        Edit edit = {0};
        for (int steps = random_between(&random, 1, 5); steps > 0; steps--)
            add_random_step(&edit, world, &random);
        if (record(world, &history, &edit, NULL) == ERR_NONE)
            assert_ok(world_apply(replica, &edit, &(EditOptions){.allow_overlaps = true}, &error));
        if (history.steps.steps[HISTORY_UNDO].count > depth)
            array_push(&hashes, hash);
        edit_free(&edit);
    }
    const uint64_t final_hash = world_content_hash(world, NULL);
    assert_in_range(hashes.count, 150, 499);
    assert_int_equal(world_content_hash(replica, NULL), final_hash);
    assert_listeners_agree(world);

    for (size_t i = hashes.count; i-- > 0;) {
        undo(world, &history);
        assert_int_equal(world_content_hash(world, NULL), hashes.items[i]);
    }
    for (size_t i = 0; i < hashes.count; i++)
        take_back(world, &history, HISTORY_REDO);
    assert_int_equal(world_content_hash(world, NULL), final_hash);
    assert_listeners_agree(world);
    array_free(&hashes);
    past_free(&history);
    world_destroy(replica);
    world_destroy(world);
}

TEST(a_hub_with_thousands_of_wires_each_way_loses_and_regains_them)
{
    enum { SPOKES = 20000, HUB = 1 };
    Builder *builder = builder_create(NULL);
    Random random = {3};
    for (BrickId id = HUB; id <= HUB + SPOKES; id++) {
        const Brick brick = brick_at_random(builder_catalog(builder), &random, 10000);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
        assert_ok(builder_add_wire(builder, HUB, (Wire){.source = id}, &error));
        assert_ok(builder_add_wire(builder, id, (Wire){.source = HUB}, &error));
    }
    World *world = builder_finish(builder);
    const uint64_t hash = world_content_hash(world, NULL);
    Past history = past_of(world);
    Edit edit = {0};
    for (BrickId id = HUB + SPOKES; id > HUB; id -= 2)
        edit_remove(&edit, id);
    assert_ok(apply(world, &history, &edit, &error));
    assert_int_equal(fittings_of(world, HUB)->wires.count, 2 + SPOKES / 2); // two are from itself
    assert_int_equal(fittings_of(world, HUB)->listeners.count, 1 + SPOKES / 2);

    undo(world, &history);
    assert_int_equal(world_content_hash(world, NULL), hash);
    assert_int_equal(fittings_of(world, HUB)->listeners.count, 1 + SPOKES);
    for (BrickId id = HUB; id <= HUB + SPOKES; id++)
        assert_int_equal(fittings_of(world, HUB)->listeners.items[id - HUB], id);
    past_free(&history);
    world_destroy(world);
}

TEST(a_history_is_bounded_but_keeps_its_latest_step_whatever_its_size)
{
    Delta *small = delta_create(), *large = delta_create(), *empty = delta_create();
    delta_add_brick(small, &(BrickDelta){.id = 1, .after.exists = true});
    while (large->bytes <= HISTORY_BYTES)
        delta_add_brick(large, &(BrickDelta){.id = (BrickId)large->bytes, .after.exists = true});
    History history = {0};
    for (uint32_t i = 0; i < HISTORY_DEPTH + 5; i++)
        history_record(&history, small, i);
    assert_int_equal(history.steps[HISTORY_UNDO].count, HISTORY_DEPTH);
    assert_int_equal(history.steps[HISTORY_UNDO].items[0].tag, 5);
    history_advance(&history, HISTORY_UNDO, small);
    history_record(&history, empty, 0);
    assert_non_null(history_next(&history, HISTORY_REDO));
    history_record(&history, large, 0);
    assert_int_equal(history.bytes, large->bytes);
    history_free(&history);
    delta_release(small);
    delta_release(large);
    delta_release(empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_id_cannot_remove_the_next_brick),
        cmocka_unit_test(an_edit_with_one_bad_step_changes_nothing),
        cmocka_unit_test(two_wedges_may_share_a_box),
        cmocka_unit_test(removing_a_source_cuts_its_wires_and_undo_mends_them),
        cmocka_unit_test(undo_restores_an_overlap_that_a_file_held_but_never_buries_later_work),
        cmocka_unit_test(permissions_quotas_and_carried_bricks_refuse_an_edit),
        cmocka_unit_test(an_edit_marks_only_its_own_chunk_and_reports_where_it_was),
        cmocka_unit_test(any_run_of_edits_repeats_on_a_copy_and_undoes_step_by_step),
        cmocka_unit_test(a_hub_with_thousands_of_wires_each_way_loses_and_regains_them),
        cmocka_unit_test(a_history_is_bounded_but_keeps_its_latest_step_whatever_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
