// Edits that are applied beside the tick.
#include "game/garage.h"
#include "server/state.h"
#include "site.h"
#include "support/bricks.h"
#include "world/graft.h"

enum { MANY = 2 * EDIT_LARGE_STEPS };

// A slab whose first brick is at (1005, 5, 6).
static Edit slab(const Guest *guest)
{
    Edit edit = {0};
    Brick brick = brick_of(guest->world, "PB_DefaultBrick", int3(5, 5, 6), int3(0, 0, 6));
    for (int i = 0; i < MANY; i++) {
        brick.position = int3(1005 + i % 64 * 10, 5 + i / 64 * 10, 6);
        edit_add(&edit, GRID_MAIN, &brick);
    }
    return edit;
}

static void start_slab(Site *site, Guest *guest)
{
    guest_send(guest, (Message){.kind = MESSAGE_EDIT, .edit = slab(guest)});
    guest_wait(guest, 1);
    assert_non_null(site->server->large_edit);
}

static void assert_agrees(Site *site, Guest *guest)
{
    guest_wait(guest, 120);
    assert_int_equal(world_content_hash(guest->world, NULL), site_hash(site));
}

static Site *empty_site(void)
{
    write_bricks("Town.brdb", FORMAT_BRDB, 0);
    return site_open("Town.brdb", true);
}

TEST(it_is_one_step_reaches_everyone_and_survives_a_crash_with_its_undo)
{
    Site *site = empty_site();
    Guest *eve = site_visit(site, "Eve", NULL), *bob = site_visit(site, "Bob", NULL);
    const uint64_t empty = site_hash(site);
    assert_ok(guest_edit(eve, slab(eve), &error));
    assert_int_equal(site_bricks(site), MANY);
    const uint64_t built = site_hash(site);
    assert_agrees(site, bob);
    assert_ok(guest_ask(eve, MESSAGE_UNDO, &error));
    assert_int_equal(site_hash(site), empty);
    assert_agrees(site, bob);
    guest_wait(eve, 600);
    assert_ok(guest_ask(eve, MESSAGE_REDO, &error));
    assert_agrees(site, eve);
    guest_leave(eve);
    guest_leave(bob);
    site_crash(site);
    site = site_open("Town.brdb", true);
    assert_int_equal(site_hash(site), built);
    site_close(site);
}

TEST(one_overlap_or_a_quota_refuses_all_of_it)
{
    Site *site = empty_site();
    Guest *eve = site_visit(site, "Eve", NULL);
    assert_ok(guest_place(eve, int3(1300, 300, 6), &error));
    const uint64_t before = site_hash(site);
    assert_refused(guest_edit(eve, slab(eve), &error), ERR_OVERLAP, "in the way");
    assert_int_equal(site_hash(site), before);
    assert_ok(guest_ask(eve, MESSAGE_UNDO, &error));
    site_run(site, NULL, "role quota Default bricks 5000");
    guest_wait(eve, 600);
    assert_refused(guest_edit(eve, slab(eve), &error), ERR_LIMIT, "at most 5000");
    assert_int_equal(site_bricks(site), 0);
    guest_leave(eve);
    site_close(site);
}

TEST(what_others_ask_meanwhile_waits_and_is_judged_by_the_new_world)
{
    Site *site = empty_site();
    Guest *eve = site_visit(site, "Eve", NULL), *bob = site_visit(site, "Bob", NULL);
    Message inside = {.kind = MESSAGE_EDIT};
    const Brick brick = brick_of(bob->world, "PB_DefaultBrick", int3(5, 5, 6), int3(1005, 5, 6));
    edit_add(&inside.edit, GRID_MAIN, &brick);
    start_slab(site, eve);
    guest_send(bob, inside);
    guest_wait(bob, 10);
    assert_int_equal(bob->refusal.code, ERR_OVERLAP);
    assert_int_equal(site_bricks(site), MANY);
    guest_leave(eve);
    guest_leave(bob);
    site_close(site);
}

TEST(what_is_put_down_meanwhile_stays_there_unless_its_bearer_has_left)
{
    Site *site = empty_site();
    World *car = garage_build(MACHINE_CAR);
    Edit edit = {0};
    assert_ok(world_paste(site->host->world, car, GRID_MAIN, shift_by(int3(300, 0, 0)), &edit, &error));
    assert_ok(guest_edit(site->host, edit, &error));
    const World *world = server_world(site->server);
    for (int leaves = 0; leaves < 2; leaves++) {
        Guest *bob = site_visit(site, "Bob", leaves ? NULL : "Admin");
        guest_send(bob, (Message){.kind = MESSAGE_HANDLE, .handling = {HANDLE_GRAB, .entity = 2}});
        const Pose home = entity_home(world_entity(world, 2));
        guest_hold(bob, (PlayerInput){.yaw = leaves ? PI : PI / 2, .pitch = 0.3F});
        guest_wait(bob, TICKS_PER_SECOND);
        start_slab(site, site->host);
        if (leaves)
            guest_leave(bob);
        else
            guest_send(bob, (Message){.kind = MESSAGE_HANDLE, .handling.kind = HANDLE_DROP});
        guest_wait(site->host, 10);
        assert_int_equal(poses_equal(entity_home(world_entity(world, 2)), home), leaves);
        if (!leaves)
            guest_leave(bob);
        assert_ok(guest_ask(site->host, MESSAGE_UNDO, &error));
    }
    site_close(site);
    world_destroy(car);
}

TEST(it_is_whole_or_absent_whatever_happens_in_the_midst)
{
    static const char *const commands[] = {"kick Eve",          "save", "clearall", "ban Eve",
                                           "tp Bob 1100 100 0", NULL};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(enter_scratch(state), 0);
        Site *site = empty_site();
        Guest *eve = site_visit(site, "Eve", NULL), *bob = site_visit(site, "Bob", NULL);
        start_slab(site, eve);
        if (commands[i]) {
            site_run(site, NULL, commands[i]);
            assert_agrees(site, bob);
        }
        guest_leave(eve);
        guest_leave(bob);
        site_close(site);
        site = site_open("Town.brdb", true);
        assert_int_equal(site_bricks(site) % MANY, 0);
        assert_true(!commands[i] || strcmp(commands[i], "save") != 0 || site_bricks(site) == MANY);
        site_close(site);
        assert_int_equal(leave_scratch(state), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(what_is_put_down_meanwhile_stays_there_unless_its_bearer_has_left),
        IN_SCRATCH(it_is_one_step_reaches_everyone_and_survives_a_crash_with_its_undo),
        IN_SCRATCH(one_overlap_or_a_quota_refuses_all_of_it),
        IN_SCRATCH(what_others_ask_meanwhile_waits_and_is_judged_by_the_new_world),
        cmocka_unit_test(it_is_whole_or_absent_whatever_happens_in_the_midst),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
