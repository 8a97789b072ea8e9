#include "guest.h"
#include "support/test.h"

#include <string.h>

static Guest *start_alone(const ServerOptions *options)
{
    return guest_join(server_of(world_create(), NULL, options), "Ada");
}

static Int3 beside(const Guest *guest, int32_t x, int32_t z)
{
    const Vec3 feet = guest->self.state.position;
    return int3((int32_t)lroundf(feet.x) + x, (int32_t)lroundf(feet.y), z);
}

TEST(input_holds_until_the_next_and_respawning_is_a_teleport)
{
    Guest *ada = start_alone(NULL);
    const Vec3 spawn = ada->welcome.state.position;
    guest_hold(ada, (PlayerInput){.forward = 1});
    guest_wait(ada, 60);
    assert_float_equal(ada->self.state.position.x - spawn.x, 145, 1);
    guest_hold(ada, (PlayerInput){0});
    assert_ok(guest_ask(ada, MESSAGE_RESPAWN, &error));
    assert_float_equal(ada->self.state.position.x, spawn.x, 0.01);
    assert_int_equal(ada->self.teleports, 1);
    guest_close_server(ada);
}

TEST(a_tap_between_two_ticks_is_not_lost)
{
    Guest *ada = start_alone(NULL);
    guest_hold(ada, (PlayerInput){.right = 1, .buttons = BUTTON_JUMP});
    guest_hold(ada, (PlayerInput){0});
    guest_wait(ada, 15);
    assert_true(ada->self.state.position.z > 35);
    assert_true(ada->self.state.position.y > ada->welcome.state.position.y + 0.2F);
    guest_wait(ada, 60);
    assert_float_equal(ada->self.state.position.z, 0, 0.01);
    guest_close_server(ada);
}

TEST(a_new_brick_is_its_builders_and_painting_does_not_take_it)
{
    Guest *ada = start_alone(NULL), *grace = guest_join(ada->server, "Grace");
    assert_ok(guest_place(ada, int3(500, 0, 6), &error));
    guest_listen(grace);
    Brick brick;
    assert_true(world_get(grace->world, 1, &brick));
    brick.traits.color = rgb_hex(0xff0000);
    brick.traits.owner = brick.traits.original_owner = OWNER_PUBLIC;
    Edit edit = {0};
    edit_change(&edit, 1, &brick);
    assert_ok(guest_edit(grace, edit, &error));
    assert_true(world_get(server_world(ada->server), 1, &brick));
    assert_int_equal(brick.traits.color.r, 0xff);
    assert_string_equal(catalog_owner(world_catalog(ada->world), brick.traits.owner)->name, "Ada");
    assert_int_equal(brick.traits.original_owner, brick.traits.owner);
    guest_leave(grace);
    guest_close_server(ada);
}

TEST(undo_and_redo_are_each_players_own)
{
    Guest *ada = start_alone(NULL), *grace = guest_join(ada->server, "Grace");
    assert_ok(guest_place(ada, int3(500, 0, 6), &error));
    assert_refused(guest_ask(grace, MESSAGE_UNDO, &error), ERR_MISSING, "nothing to undo");
    assert_ok(guest_place(grace, int3(600, 0, 6), &error));
    assert_ok(guest_ask(ada, MESSAGE_UNDO, &error));
    Brick brick;
    assert_true(!world_get(ada->world, 1, &brick) && world_get(ada->world, 2, &brick));
    assert_ok(guest_ask(ada, MESSAGE_REDO, &error));
    assert_true(world_get(ada->world, 1, &brick));
    guest_leave(grace);
    guest_wait(ada, 1);
    assert_int_equal(server_player_count(ada->server), 1);
    guest_close_server(ada);
}

TEST(no_brick_goes_inside_a_player_by_placing_or_by_redo)
{
    Guest *ada = start_alone(NULL), *grace = guest_join(ada->server, "Grace");
    assert_refused(guest_place(ada, beside(ada, 17, 6), &error), ERR_OVERLAP, "you are in the way");
    assert_refused(guest_place(grace, beside(ada, 0, 50), &error), ERR_OVERLAP, "another player");
    assert_ok(guest_place(ada, beside(ada, 0, PLAYER_HEIGHT + 6), &error));
    assert_ok(guest_place(ada, beside(ada, 20, 30), &error));
    assert_ok(guest_ask(ada, MESSAGE_UNDO, &error));
    guest_hold(ada, (PlayerInput){.forward = 1});
    guest_wait(ada, 8);
    assert_refused(guest_ask(ada, MESSAGE_REDO, &error), ERR_OVERLAP, "you are in the way");
    guest_wait(ada, 30);
    assert_ok(guest_ask(ada, MESSAGE_REDO, &error));
    guest_leave(grace);
    guest_close_server(ada);
}

TEST(a_brick_placed_under_a_jump_is_stood_on_until_it_is_undone)
{
    Guest *ada = start_alone(NULL);
    guest_hold(ada, (PlayerInput){.buttons = BUTTON_JUMP});
    guest_hold(ada, (PlayerInput){0});
    guest_wait(ada, 15);
    assert_ok(guest_place(ada, beside(ada, 0, 26), &error));
    guest_wait(ada, 60);
    assert_float_equal(ada->self.state.position.z, 32, 0.02);
    assert_ok(guest_ask(ada, MESSAGE_UNDO, &error));
    guest_wait(ada, 60);
    assert_float_equal(ada->self.state.position.z, 0, 0.02);
    guest_close_server(ada);
}

TEST(an_edit_that_breaks_a_rule_is_refused_with_the_reason)
{
    Settings settings = settings_default();
    settings.brick_limit = 2;
    Guest *ada = start_alone(&(ServerOptions){.settings = &settings});
    assert_ok(guest_place(ada, int3(500, 0, 6), &error));
    assert_refused(guest_place(ada, int3(505, 0, 6), &error), ERR_OVERLAP, "another brick");
    assert_refused(guest_edit(ada, (Edit){0}, &error), ERR_INVALID, "empty");
    Edit edit = {0};
    const Brick odd = brick_of(ada->world, "PB_DefaultBrick", int3(7, 5, 6), int3(900, 0, 6));
    edit_add(&edit, GRID_MAIN, &odd);
    assert_refused(guest_edit(ada, edit, &error), ERR_INVALID, "that size");
    assert_ok(guest_place(ada, int3(600, 0, 6), &error));
    assert_refused(guest_place(ada, int3(700, 0, 6), &error), ERR_LIMIT, "bricks");
    guest_close_server(ada);
}

static void act_at_random(Guest *guest, Random *random)
{
    const int32_t action = random_between(random, 0, 11);
    if (action == 3 || action == 4) {
        guest_hold(guest, (PlayerInput){.forward = 1,
                                        .yaw = 7 * random_unit(random),
                                        .buttons = action == 3 ? BUTTON_JUMP : 0});
        return;
    }
    Message message = {.kind = action < 2 ? MESSAGE_UNDO : action < 3 ? MESSAGE_REDO : MESSAGE_EDIT};
    for (int32_t steps = random_between(random, 1, 3); steps > 0; steps--) {
        const Brick brick = brick_at_random(world_catalog(guest->world), random, 150);
        const BrickId id = (BrickId)random_between(random, 1, (int32_t)world_next_brick_id(guest->world));
        if (action == 5)
            edit_remove(&message.edit, id);
        else if (action == 6)
            edit_change(&message.edit, id, &brick);
        else
            edit_add(&message.edit, GRID_MAIN, &brick);
    }
    guest_send(guest, message);
}

// Returns a hash of the world and of where everyone ends up.
static uint64_t play_together(uint64_t seed)
{
    enum { GUESTS = 4, TICKS = 400 };
    Server *server = server_of(world_create(), NULL, NULL);
    Guest *guests[GUESTS] = {0};
    Random random = {seed};
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < GUESTS && i * 50 <= tick; i++) {
            if (!guests[i])
                guests[i] = guest_join(server, (const char[]){(char)('A' + i), 0});
            if (tick % (1 + 7 * i) == 0) // the later ones lag, and edit what is no longer there
                guest_listen(guests[i]);
            act_at_random(guests[i], &random);
        }
        server_tick(server);
    }
    const uint64_t content = world_content_hash(server_world(server), NULL);
    uint64_t hash = content;
    for (int i = 0; i < GUESTS; i++) {
        guest_listen(guests[i]);
        assert_true(guests[i]->applied_count > 20);
        assert_int_equal(world_content_hash(guests[i]->world, NULL), content);
        hash = hash_join(hash, hash_bytes(&guests[i]->self.state.position, sizeof(Vec3)));
        guest_leave(guests[i]);
    }
    assert_ok(server_close(server, NULL, &error));
    return hash;
}

TEST(replicas_converge_under_random_play_and_a_replay_ends_the_same)
{
    const uint64_t first = play_together(1);
    assert_int_equal(play_together(1), first);
    assert_int_not_equal(play_together(2), first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(input_holds_until_the_next_and_respawning_is_a_teleport),
        cmocka_unit_test(a_tap_between_two_ticks_is_not_lost),
        cmocka_unit_test(a_new_brick_is_its_builders_and_painting_does_not_take_it),
        cmocka_unit_test(undo_and_redo_are_each_players_own),
        cmocka_unit_test(no_brick_goes_inside_a_player_by_placing_or_by_redo),
        cmocka_unit_test(a_brick_placed_under_a_jump_is_stood_on_until_it_is_undone),
        cmocka_unit_test(an_edit_that_breaks_a_rule_is_refused_with_the_reason),
        cmocka_unit_test(replicas_converge_under_random_play_and_a_replay_ends_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
