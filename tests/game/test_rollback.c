#include "game/records.h"
#include "world/query.h"
#include "world/survey.h"
#include "yard.h"

enum { PLACES = 24 };

static Yard open_to_all(void)
{
    Yard yard = yard_open();
    assert_ok(
        rules_set_permission(yard.rules, CONSOLE, "Default", PERMISSION_IGNORE_TRUST, ROLE_ALLOWED, &error));
    return yard;
}

static Outcome roll_back(const Yard *yard, const Member *player, int64_t since)
{
    Outcome outcome;
    assert_ok(game_rollback(yard->game, NULL, player->uuid, since, &outcome, &error));
    return outcome;
}

// Zero if there is none in those places.
static BrickId any_brick(const Yard *yard, Random *random, int first_place)
{
    for (int attempt = 0; attempt < 50; attempt++) {
        const BrickId id =
            (BrickId)random_between(random, 1, (int32_t)world_next_brick_id(yard->game->world));
        if (!yard_has(yard, id))
            continue;
        const int32_t x = yard_brick(yard, id).position.x;
        if (x >= yard_place(first_place).x && x < yard_place(first_place + PLACES).x)
            return id;
    }
    return 0;
}

// Many are refused. Returns the brick that it changed, if that is known.
static BrickId meddle(const Yard *yard, Member *member, Random *random, int first_place)
{
    const BrickId id = any_brick(yard, random, first_place), next = world_next_brick_id(yard->game->world);
    const int place = first_place + random_between(random, 0, PLACES - 1);
    switch (id ? random_next(random) % 9 : 0) {
    case 0:
    case 1:
        return yard_add(yard, member, place, NULL) ? 0 : next;
    case 2:
        return yard_remove(yard, member, id, NULL) ? 0 : id;
    case 3:
        return yard_paint(yard, member, id, (uint8_t)(yard_brick(yard, id).traits.color.r + 1), NULL) ? 0
                                                                                                      : id;
    case 4:
        return int3_equal(yard_brick(yard, id).position, yard_place(place)) ||
                       yard_move(yard, member, id, place, NULL)
                   ? 0
                   : id;
    case 5:
    case 6:
        (void)!yard_light(yard, member, id, any_brick(yard, random, first_place), NULL);
        return 0;
    default:
        if (member == yard->bob)
            (void)!(random_next(random) % 2 ? game_undo : game_redo)(yard->game, member, NULL, NULL);
        return 0;
    }
}

TEST(a_rollback_reaches_as_far_back_as_asked_and_can_be_undone)
{
    Yard yard = open_to_all();
    assert_ok(rules_grant(yard.rules, CONSOLE, "Moderator", yard.cy->uuid, &error));
    const BrickId old = yard_build(&yard, yard.bob, 0), adas = yard_build(&yard, yard.ada, 1);
    const uint64_t before = yard_hash(&yard);
    yard.game->now += 600;
    assert_ok(yard_remove(&yard, yard.bob, adas, &error));
    assert_ok(yard_paint(&yard, yard.bob, old, 1, &error));
    yard_build(&yard, yard.bob, 1);
    const uint64_t wrecked = yard_hash(&yard);
    Outcome outcome;
    assert_ok(game_rollback(yard.game, yard.cy, yard.bob->uuid, yard.game->now - 60, &outcome, &error));
    assert_int_equal(yard_hash(&yard), before);
    assert_true(outcome.restored == 1 && outcome.removed == 1 && outcome.changed == 1 && outcome.left == 0);
    assert_ok(game_undo(yard.game, yard.cy, NULL, &error));
    assert_int_equal(yard_hash(&yard), wrecked);
    yard_close(&yard);
}

TEST(a_griefer_cannot_undo_a_rollback_of_others_work_once_their_trust_is_gone)
{
    Yard yard = yard_open();
    const BrickId adas = yard_build(&yard, yard.ada, 0);
    assert_ok(rules_set_trust(yard.rules, yard.ada->uuid, yard.bob->uuid, TRUST_FULL, &error));
    assert_ok(yard_remove(&yard, yard.bob, adas, &error));
    assert_ok(rules_set_trust(yard.rules, yard.ada->uuid, yard.bob->uuid, TRUST_NONE, &error));
    roll_back(&yard, yard.bob, 0);
    for (int i = 0; i < 4; i++) {
        (void)!(i < 2 ? game_undo : game_redo)(yard.game, yard.bob, NULL, NULL);
        assert_true(yard_has(&yard, adas));
    }
    yard_close(&yard);
}

TEST(whatever_a_griefer_did_the_world_is_as_if_they_had_never_come)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Yard yards[] = {open_to_all(), open_to_all()}, *visited = &yards[0];
        if (seed % 2) // so small that their deeds are folded
            visited->game->records->ledger.share = 24 << 10;
        for (size_t i = 0; i < COUNT_OF(yards); i++)
            for (Random random = {seed}; world_next_brick_id(yards[i].game->world) < 25;)
                meddle(&yards[i], yards[i].ada, &random, 0);
        Random random = {seed + 1000};
        for (int step = 0; step < 200; step++) {
            visited->game->now += random_between(&random, 0, 5);
            meddle(visited, visited->bob, &random, 0);
            for (size_t i = 0; i < COUNT_OF(yards) && step % 10 == 0; i++)
                yard_build(&yards[i], yards[i].cy, PLACES + step);
        }
        assert_true(yard_hash(visited) != yard_hash(&yards[1]));
        assert_int_equal(roll_back(visited, visited->bob, 0).left, 0);
        assert_int_equal(yard_hash(visited), yard_hash(&yards[1]));
        yard_close(&yards[0]);
        yard_close(&yards[1]);
    }
}

static bool is_itself(const void *context, BrickId id)
{
    return *(const BrickId *)context == id;
}

TEST(in_a_tangle_the_last_word_of_others_stands_and_nothing_overlaps)
{
    enum { STEPS = 250 };
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Yard yard = open_to_all();
        Random random = {seed};
        BrickState adas[STEPS + 2] = {0};
        bool is_hers[STEPS + 2] = {0};
        for (int step = 0; step < STEPS; step++) {
            const bool is_ada = random_next(&random) % 2;
            BrickState before[STEPS + 2];
            const BrickId ids =
                (BrickId)int_min((int)world_next_brick_id(yard.game->world) + 1, COUNT_OF(before));
            for (BrickId id = 0; id < ids; id++) {
                before[id] = world_brick_state(yard.game->world, id, NULL);
                fittings_retain(before[id].fittings);
            }
            const BrickId changed = meddle(&yard, is_ada ? yard.ada : yard.bob, &random, 0);
            for (BrickId id = 0; id < ids; id++) {
                const BrickState after = world_brick_state(yard.game->world, id, NULL);
                is_hers[id] &= is_ada || !brick_differences(&before[id], &after);
                fittings_release(before[id].fittings);
            }
            if (is_ada && changed) {
                adas[changed] = world_brick_state(yard.game->world, changed, NULL);
                adas[changed].fittings = NULL;
                is_hers[changed] = true;
            }
        }
        roll_back(&yard, yard.bob, 0);
        for (BrickId id = 1; id < COUNT_OF(adas); id++) {
            const BrickState now = world_brick_state(yard.game->world, id, NULL);
            if (is_hers[id])
                assert_int_equal(
                    brick_differences(&adas[id], &now) & (ASPECT_EXISTENCE | ASPECT_PLACE | ASPECT_PAINT), 0);
            if (now.exists)
                assert_int_equal(world_find_overlap(yard.game->world, GRID_MAIN, &now.brick, is_itself, &id),
                                 0);
        }
        yard_close(&yard);
    }
}

TEST(the_census_follows_every_edit_and_rollback)
{
    Yard yard = open_to_all();
    Random random = {5};
    for (int step = 0; step < 1500; step++) {
        meddle(&yard, step % 2 ? yard.ada : yard.bob, &random, 0);
        if (step % 400 == 399)
            roll_back(&yard, yard.bob, 0);
    }
    Census *fresh = census_create(yard.game->world);
    for (size_t i = 0; i < yard.game->members.count; i++) {
        const Uuid id = yard.game->members.items[i]->uuid;
        const Holdings kept = census_of(yard.game->census, yard.rules, id),
                       counted = census_of(fresh, yard.rules, id);
        assert_memory_equal(&kept, &counted, sizeof kept);
    }
    assert_true(census_total(fresh).of[QUOTA_COMPONENTS] > 0);
    census_destroy(fresh);
    yard_close(&yard);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rollback_reaches_as_far_back_as_asked_and_can_be_undone),
        cmocka_unit_test(a_griefer_cannot_undo_a_rollback_of_others_work_once_their_trust_is_gone),
        cmocka_unit_test(whatever_a_griefer_did_the_world_is_as_if_they_had_never_come),
        cmocka_unit_test(in_a_tangle_the_last_word_of_others_stands_and_nothing_overlaps),
        cmocka_unit_test(the_census_follows_every_edit_and_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
