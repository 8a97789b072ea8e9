// Ownership, trust, zones and quotas, and how undo obeys them.
#include "yard.h"

#include <stdio.h>

static void trust(const Yard *yard, const Member *owner, const Member *other, Trust level)
{
    assert_ok(rules_set_trust(yard->rules, owner->uuid, other->uuid, level, &error));
}

static Err add_to_grid(const Yard *yard, Member *member, GridId grid, Error *error)
{
    const Brick brick = brick_of(yard->game->world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 0));
    Edit edit = {0};
    edit_add(&edit, grid, &brick);
    return yard_edit(yard, member, edit, error);
}

TEST(trust_goes_one_way_and_by_degrees)
{
    Yard yard = yard_open();
    const BrickId adas = yard_build(&yard, yard.ada, 0), bobs = yard_build(&yard, yard.bob, 1);
    assert_ok(yard_light(&yard, yard.ada, adas, 0, &error));
    assert_ok(yard_add_grid(&yard, yard.ada, 5, &error));
    const GridId grid = world_entity_at(yard.game->world, 0)->index;
    assert_refused(yard_light(&yard, yard.bob, bobs, adas, &error), ERR_DENIED, "belongs to Ada");
    assert_refused(add_to_grid(&yard, yard.bob, grid, &error), ERR_DENIED, "build trust");

    trust(&yard, yard.ada, yard.bob, TRUST_BUILD);
    assert_ok(yard_light(&yard, yard.bob, bobs, adas, &error));
    assert_ok(add_to_grid(&yard, yard.bob, grid, &error));
    assert_refused(yard_paint(&yard, yard.bob, adas, 1, &error), ERR_DENIED, "full trust");
    assert_refused(yard_move(&yard, yard.bob, adas, 3, &error), ERR_DENIED, "full trust");
    assert_refused(yard_remove(&yard, yard.bob, adas, &error), ERR_DENIED, "full trust");

    trust(&yard, yard.ada, yard.bob, TRUST_FULL);
    assert_ok(yard_paint(&yard, yard.bob, adas, 1, &error));
    assert_refused(yard_paint(&yard, yard.ada, bobs, 1, &error), ERR_DENIED, "belongs to Bob");
    assert_refused(yard_remove(&yard, yard.bob, 1, &error), ERR_DENIED, "public");
    yard_close(&yard);
}

TEST(nobody_pins_anothers_work_down)
{
    Yard yard = yard_open();
    const BrickId adas = yard_build(&yard, yard.ada, 0), bobs = yard_build(&yard, yard.bob, 1);
    assert_ok(yard_light(&yard, yard.ada, adas, 0, &error));
    assert_ok(yard_add_grid(&yard, yard.ada, 5, &error));
    trust(&yard, yard.ada, yard.bob, TRUST_BUILD);
    assert_ok(yard_light(&yard, yard.bob, bobs, adas, &error));
    assert_ok(add_to_grid(&yard, yard.bob, world_entity_at(yard.game->world, 0)->index, &error));
    assert_ok(yard_remove(&yard, yard.ada, bobs + 1, &error));
    assert_ok(yard_remove(&yard, yard.ada, adas, &error));
    yard_close(&yard);
}

static void put_zone(const Yard *yard, const char *name, int first, int last, const Member *guest)
{
    Zone zone = {
        .box = {int3_sub(yard_place(first), int3(10, 10, 6)), int3_add(yard_place(last), int3(10, 10, 100))}};
    snprintf(zone.name, sizeof zone.name, "%s", name);
    if (guest)
        array_push(&zone.players, guest->uuid);
    assert_ok(game_put_zone(yard->game, NULL, &zone, &error));
    zone_free(&zone);
}

TEST(a_plot_is_open_inside_a_closed_town_and_nothing_is_moved_or_redone_across)
{
    Yard yard = yard_open();
    const BrickId outside = yard_build(&yard, yard.ada, 20);
    yard_build(&yard, yard.bob, 1);
    assert_ok(game_undo(yard.game, yard.bob, NULL, &error));
    put_zone(&yard, "Town", 0, 10, NULL);
    put_zone(&yard, "Plot", 4, 5, yard.ada);
    const BrickId inside = yard_build(&yard, yard.ada, 4);
    assert_refused(yard_add(&yard, yard.ada, 6, &error), ERR_DENIED, "zone Town");
    assert_refused(yard_add(&yard, yard.bob, 5, &error), ERR_DENIED, "zone");
    assert_refused(yard_move(&yard, yard.ada, outside, 7, &error), ERR_DENIED, "zone Town");
    assert_refused(game_redo(yard.game, yard.bob, NULL, &error), ERR_DENIED, "zone Town");
    assert_ok(game_set_zones_exclusive(yard.game, NULL, true, &error));
    assert_refused(yard_move(&yard, yard.ada, inside, 30, &error), ERR_DENIED, "only inside a zone");
    assert_ok(yard_remove(&yard, yard.ada, outside, &error));
    yard_close(&yard);
}

TEST(zones_that_cannot_be_read_close_the_world_and_are_kept)
{
    Yard yard = yard_open();
    World *world = world_create();
    const Bytes nonsense = {(const uint8_t *)"\x7f?", 2};
    about_put_file(world_edit_about(world), ZONES_PATH, nonsense);
    game_replace_world(yard.game, world);
    assert_refused(yard_add(&yard, yard.ada, 0, &error), ERR_DENIED, "zones cannot be read");
    assert_true(game_set_zones_exclusive(yard.game, NULL, false, NULL) != ERR_NONE);
    assert_true(bytes_equal(blob_bytes(about_find_file(world_about(world), ZONES_PATH)->content), nonsense));
    assert_ok(game_reset_zones(yard.game, NULL, (Bytes){0}, &error));
    yard_build(&yard, yard.ada, 0);
    yard_close(&yard);
}

TEST(each_quota_holds_by_edit_by_undo_and_through_a_trusted_friend)
{
    Yard yard = yard_open();
    rules_set_default_quota(yard.rules, QUOTA_BRICKS, 2);
    rules_set_default_quota(yard.rules, QUOTA_ENTITIES, 1);
    rules_set_default_quota(yard.rules, QUOTA_COMPONENTS, 1);
    const BrickId first = yard_build(&yard, yard.ada, 0), second = yard_build(&yard, yard.ada, 1);
    assert_refused(yard_add(&yard, yard.ada, 2, &error), ERR_LIMIT, "at most 2 bricks");
    assert_ok(yard_add_grid(&yard, yard.ada, 0, &error));
    assert_refused(yard_add_grid(&yard, yard.ada, 9, &error), ERR_LIMIT, "at most 1 entities");
    assert_ok(yard_light(&yard, yard.ada, first, 0, &error));
    assert_refused(yard_light(&yard, yard.ada, second, 0, &error), ERR_LIMIT, "at most 1 components");
    trust(&yard, yard.ada, yard.bob, TRUST_FULL);
    assert_refused(yard_light(&yard, yard.bob, second, 0, &error), ERR_LIMIT, "Ada may have at most");

    rules_set_default_quota(yard.rules, QUOTA_BRICKS, 0);
    assert_ok(yard_remove(&yard, yard.ada, second, &error));
    assert_refused(game_undo(yard.game, yard.ada, NULL, &error), ERR_LIMIT, "at most 0 bricks");
    assert_ok(rules_add_role(yard.rules, CONSOLE, "Builder", 10, &error));
    assert_ok(rules_set_quota(yard.rules, CONSOLE, "Builder", QUOTA_BRICKS, 3, &error));
    assert_ok(rules_grant(yard.rules, CONSOLE, "builder", yard.ada->uuid, &error));
    yard_build(&yard, yard.ada, 2);
    yard_close(&yard);
}

TEST(a_stranger_builds_nothing_huge_and_nothing_on_the_spawn)
{
    Yard yard = yard_open();
    Edit edit = {0};
    Brick brick = brick_of(yard.game->world, "PB_DefaultBrick", int3(1005, 5, 6), int3(9000, 0, 6));
    edit_add(&edit, GRID_MAIN, &brick);
    assert_refused(yard_edit(&yard, yard.ada, edit, &error), ERR_LIMIT, "too large");
    edit = (Edit){0};
    const Vec3 spawn = yard.game->spawn.state.position;
    brick = brick_of(yard.game->world, "PB_DefaultBrick", int3(10, 10, 6),
                     int3((int)spawn.x, (int)spawn.y, (int)spawn.z + 70));
    edit_add(&edit, GRID_MAIN, &brick);
    assert_refused(yard_edit(&yard, yard.ada, edit, &error), ERR_DENIED, "spawn");
    yard_close(&yard);
}

TEST(undo_obeys_the_trust_of_today)
{
    Yard yard = yard_open();
    const BrickId adas = yard_build(&yard, yard.ada, 0);
    trust(&yard, yard.ada, yard.bob, TRUST_FULL);
    assert_ok(yard_paint(&yard, yard.bob, adas, 1, &error));
    trust(&yard, yard.ada, yard.bob, TRUST_NONE);
    assert_refused(game_undo(yard.game, yard.bob, NULL, &error), ERR_DENIED, "belongs to Ada");
    assert_int_equal(yard_brick(&yard, adas).traits.color.r, 1);
    yard_close(&yard);
}

TEST(undo_spares_later_work_and_takes_back_the_rest)
{
    Yard yard = yard_open();
    trust(&yard, yard.ada, yard.bob, TRUST_FULL);
    const BrickId id = world_next_brick_id(yard.game->world);
    Edit edit = {0};
    for (int place = 0; place < 3; place++) {
        const Brick brick = brick_of(yard.game->world, "PB_DefaultBrick", int3(10, 10, 6), yard_place(place));
        edit_add(&edit, GRID_MAIN, &brick);
    }
    assert_ok(yard_edit(&yard, yard.ada, edit, &error));
    assert_ok(yard_paint(&yard, yard.bob, id + 1, 1, &error));
    Outcome outcome;
    assert_ok(game_undo(yard.game, yard.ada, &outcome, &error));
    assert_true(!yard_has(&yard, id) && yard_has(&yard, id + 1) && !yard_has(&yard, id + 2));
    assert_true(outcome.removed == 2 && outcome.left == 1);

    const BrickId cys = yard_build(&yard, yard.cy, 0);
    assert_ok(game_redo(yard.game, yard.ada, &outcome, &error));
    assert_true(yard_has(&yard, cys) && !yard_has(&yard, id) && yard_has(&yard, id + 2));

    assert_ok(yard_move(&yard, yard.ada, id + 2, 7, &error));
    assert_ok(yard_paint(&yard, yard.bob, id + 2, 9, &error));
    assert_ok(game_undo(yard.game, yard.ada, NULL, &error));
    assert_true(int3_equal(yard_brick(&yard, id + 2).position, yard_place(2)));
    assert_int_equal(yard_brick(&yard, id + 2).traits.color.r, 9);
    yard_close(&yard);
}

TEST(a_player_who_returns_can_still_undo)
{
    Yard yard = yard_open();
    const BrickId id = yard_build(&yard, yard.ada, 0);
    game_leave(yard.game, yard.ada);
    assert_ok(game_join(yard.game, (Uuid){{1}}, "Ada again", &yard.ada, &error));
    assert_ok(game_undo(yard.game, yard.ada, NULL, &error));
    assert_false(yard_has(&yard, id));
    yard_close(&yard);
}

TEST(nobody_hands_out_more_than_they_have)
{
    Yard yard = yard_open();
    Rules *rules = yard.rules;
    const Uuid ada = yard.ada->uuid;
    assert_ok(
        rules_set_permission(rules, CONSOLE, "Moderator", PERMISSION_MANAGE_ROLES, ROLE_ALLOWED, &error));
    assert_ok(rules_grant(rules, CONSOLE, "Moderator", ada, &error));
    assert_ok(rules_add_role(rules, CONSOLE, "Loader", 5, &error));
    assert_ok(rules_set_permission(rules, CONSOLE, "Loader", PERMISSION_LOAD_BRICKS, ROLE_ALLOWED, &error));
    const PermissionSet before = rules_permissions(rules, ada);
    assert_int_equal(rules_grant(rules, ada, "Admin", ada, NULL), ERR_DENIED);
    assert_int_equal(rules_grant(rules, ada, "Loader", ada, NULL), ERR_DENIED);
    assert_int_equal(rules_set_permission(rules, ada, "Default", PERMISSION_SETTINGS, ROLE_ALLOWED, NULL),
                     ERR_DENIED);
    assert_int_equal(rules_set_rank(rules, ada, "Loader", 500, NULL), ERR_DENIED);
    assert_int_equal(rules_permissions(rules, ada), before);
    assert_ok(rules_set_permission(rules, ada, "Loader", PERMISSION_KICK, ROLE_ALLOWED, &error));
    yard_close(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trust_goes_one_way_and_by_degrees),
        cmocka_unit_test(nobody_pins_anothers_work_down),
        cmocka_unit_test(a_plot_is_open_inside_a_closed_town_and_nothing_is_moved_or_redone_across),
        cmocka_unit_test(zones_that_cannot_be_read_close_the_world_and_are_kept),
        cmocka_unit_test(each_quota_holds_by_edit_by_undo_and_through_a_trusted_friend),
        cmocka_unit_test(a_stranger_builds_nothing_huge_and_nothing_on_the_spawn),
        cmocka_unit_test(undo_obeys_the_trust_of_today),
        cmocka_unit_test(undo_spares_later_work_and_takes_back_the_rest),
        cmocka_unit_test(a_player_who_returns_can_still_undo),
        cmocka_unit_test(nobody_hands_out_more_than_they_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
