// The own player: how soon they answer, and how well that agrees with the server.
#include "outing.h"

#include "server/requests.h"

enum { SECOND = TICKS_PER_SECOND };

#define WALK_STEP ((float)PLAYER_WALK_SPEED / SECOND)

static const PlayerInput walking = {.forward = 1}, standing = {0};

// Steps, ramps and round things, close together.
static World *rubble(uint64_t seed)
{
    static const char *const assets[] = {"PB_DefaultBrick", "PB_DefaultRamp", "PB_DefaultMicroWedge",
                                         "PB_DefaultPole"};
    World *world = world_create();
    Random random = {seed};
    for (int x = -15; x <= 15; x++) {
        for (int y = -15; y <= 15; y++) {
            const int32_t half_height = 2 * random_between(&random, 1, 5);
            const Int3 half = int3(10 + 5 * random_between(&random, 0, 2), 20, half_height);
            place_brick(world, GRID_MAIN,
                        brick_of(world, assets[random_between(&random, 0, 3)], half,
                                 int3(40 * x, 40 * y, half_height)));
        }
    }
    return world;
}

static PlayerState truth(const Outing *outing, const Walker *walker)
{
    return member_of(outing, walker)->player.state;
}

static uint64_t corrections(const Walker *walker)
{
    return movement_stats(walker->movement).corrections;
}

static void hold(Outing *outing, const Walker *walker, PlayerInput input, int ticks)
{
    movement_put_input(walker->movement, input);
    outing_run(outing, ticks);
}

static void check_ends_as_on_the_server(Outing *outing, const Walker *walker)
{
    hold(outing, walker, standing, 3 * SECOND);
    assert_true(distance_between(shown_self(walker), truth(outing, walker).position) == 0);
}

TEST(the_player_answers_on_the_next_tick_however_far_the_server_is)
{
    Outing *outing = outing_start(world_create(), ROUGH_LINK, 1);
    const Walker *ada = outing_join(outing);
    const Vec3 start = shown_self(ada);
    hold(outing, ada, walking, 1);
    assert_true(movement_self(ada->movement, ada->now + NS_PER_SECOND / 240).position.x > start.x);
    assert_true(truth(outing, ada).position.x == start.x);
    outing_end(outing);
}

TEST(in_single_player_the_server_is_one_tick_behind_even_after_idle_sleep)
{
    Outing *outing = outing_start(world_create(), NULL, 0);
    Walker *ada = outing_join(outing);
    for (int tick = 0; tick <= 60; tick++) {
        ada->is_stalled = tick % 6 != 0;
        outing_run(outing, 1);
    }
    const uint64_t before = corrections(ada);
    hold(outing, ada, walking, 1);
    for (int tick = 0; tick < SECOND; tick++) {
        outing_run(outing, 1);
        assert_float_equal(shown_self(ada).x, truth(outing, ada).position.x, 0.01); // shown is a tick old too
    }
    assert_true(truth(outing, ada).velocity.x == PLAYER_WALK_SPEED);
    assert_int_equal(corrections(ada), before);
    outing_end(outing);
}

static void check_exact_in_rubble(const SimLink *link, uint64_t seed)
{
    Outing *outing = outing_start(rubble(seed), link, seed);
    const Walker *ada = outing_join(outing);
    put_at(outing, ada, vec3(0, 0, 30));
    outing_run(outing, 2 * SECOND);
    const PredictionStats before = movement_stats(ada->movement);
    Random random = {seed};
    PlayerInput input = {0};
    int ticks_on_bricks = 0;
    for (int tick = 0; tick < 30 * SECOND; tick++) {
        static const uint8_t gaits[] = {0, BUTTON_SPRINT, BUTTON_CROUCH, 0, BUTTON_FLY};
        wander(&input, &random, tick);
        input.buttons |= gaits[tick / 100 % 5];
        const Vec3 at = shown_self(ada);
        if (hypotf(at.x, at.y) > 450)
            input.yaw = atan2f(-at.y, -at.x);
        hold(outing, ada, input, 1);
        const PlayerState state = truth(outing, ada);
        ticks_on_bricks += state.stance & STANCE_ON_GROUND && state.position.z > 1;
    }
    assert_true(ticks_on_bricks > 5 * SECOND);
    assert_true(movement_stats(ada->movement).checks > before.checks + 450);
    assert_int_equal(corrections(ada), before.corrections);
    check_ends_as_on_the_server(outing, ada);
    outing_end(outing);
}

TEST(prediction_is_exact_over_rubble_even_with_delay_and_loss)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        check_exact_in_rubble(NULL, seed);
        check_exact_in_rubble(ROUGH_LINK, seed);
    }
}

TEST(every_tap_arrives_through_loss)
{
    enum { TAPS = 40 };
    Outing *outing = outing_start(world_create(), ROUGH_LINK, 2);
    const Walker *ada = outing_join(outing);
    int jumps = 0;
    for (int tick = 0; tick < TAPS * 50; tick++) {
        if (tick % 50 == 0) {
            movement_put_input(ada->movement, (PlayerInput){.buttons = BUTTON_JUMP});
            movement_put_input(ada->movement, standing);
        }
        const bool was_low = truth(outing, ada).position.z < 20;
        outing_run(outing, 1);
        jumps += was_low && truth(outing, ada).position.z >= 20;
    }
    assert_int_equal(jumps, TAPS);
    outing_end(outing);
}

TEST(a_clock_that_drifts_costs_only_small_corrections_and_no_lag)
{
    static const double drifts[] = {-0.01, 0.01};
    for (size_t i = 0; i < COUNT_OF(drifts); i++) {
        Outing *outing = outing_start(world_create(), ROUGH_LINK, 3);
        Walker *ada = outing_join(outing);
        ada->clock_drift = drifts[i];
        ada->worst_correction = 0;
        hold(outing, ada, walking, 90 * SECOND);
        assert_below(ada->worst_correction, 4.1F * WALK_STEP);
        assert_below(shown_self(ada).x - truth(outing, ada).position.x, 26 * WALK_STEP); // 15 are the link's
        check_ends_as_on_the_server(outing, ada);
        outing_end(outing);
    }
}

TEST(a_stalled_window_stops_the_player_and_then_plays_on)
{
    for (int stall = 5; stall < 200; stall *= 3) {
        Outing *outing = outing_start(world_create(), NULL, 0);
        Walker *ada = outing_join(outing);
        hold(outing, ada, walking, SECOND);
        const float x = truth(outing, ada).position.x;
        ada->is_stalled = true;
        outing_run(outing, stall);
        assert_below(truth(outing, ada).position.x - x, 4 * WALK_STEP);
        ada->is_stalled = false;
        outing_run(outing, 20);
        assert_below(shown_self(ada).x - truth(outing, ada).position.x, 3.1F * WALK_STEP);
        assert_below(ada->worst_correction, 4 * WALK_STEP);
        check_ends_as_on_the_server(outing, ada);
        outing_end(outing);
    }
}

TEST(an_outage_is_made_good_with_a_bounded_replay)
{
    Outing *outing = outing_start(world_create(), SMOOTH_LINK, 4);
    const Walker *ada = outing_join(outing);
    hold(outing, ada, walking, SECOND);
    simnet_cut(outing->net, ada->socket, true);
    outing_run(outing, 5 * SECOND);
    assert_true(movement_silence(ada->movement, ada->now) > 4.9F);
    assert_true(truth(outing, ada).velocity.x == 0);
    simnet_cut(outing->net, ada->socket, false);
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        const uint64_t replayed = movement_stats(ada->movement).replayed_ticks;
        outing_run(outing, 1);
        assert_in_range(movement_stats(ada->movement).replayed_ticks - replayed, 0, 90);
    }
    assert_below(fabsf(shown_self(ada).x - truth(outing, ada).position.x), 16 * WALK_STEP);
    check_ends_as_on_the_server(outing, ada);
    outing_end(outing);
}

TEST(being_pushed_is_eased_into_the_view)
{
    Outing *outing = outing_start(world_create(), ROUGH_LINK, 5);
    const Walker *ada = outing_add(outing, false), *grace = outing_join(outing);
    put_at(outing, ada, vec3(0, 0, 0));
    put_at(outing, grace, vec3(-60, 0, 0));
    outing_run(outing, SECOND);
    movement_put_input(grace->movement, walking);
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        const Vec3 before = shown_self(ada);
        outing_run(outing, 1);
        assert_below(distance_between(shown_self(ada), before), 2 * WALK_STEP);
    }
    assert_true(shown_self(ada).x > 20);
    check_ends_as_on_the_server(outing, grace);
    check_ends_as_on_the_server(outing, ada);
    outing_end(outing);
}

TEST(a_teleport_snaps_once_and_inputs_from_before_it_are_void)
{
    Outing *outing = outing_start(world_create(), ROUGH_LINK, 6);
    const Walker *ada = outing_join(outing);
    PlayerState placed;
    assert_true(movement_take_teleport(ada->movement, &placed));
    hold(outing, ada, (PlayerInput){.forward = 1, .yaw = 2}, SECOND);
    put_at(outing, ada, vec3(100, 0, 0));
    hold(outing, ada, (PlayerInput){.yaw = 2}, 0);
    int teleports = 0;
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        outing_run(outing, 1);
        teleports += movement_take_teleport(ada->movement, &placed);
        assert_below(distance_between(truth(outing, ada).position, vec3(100, 0, 0)), 0.01);
        assert_true(truth(outing, ada).yaw == 0);
        assert_int_equal(distance_between(shown_self(ada), vec3(100, 0, 0)) < 0.01F, teleports);
    }
    assert_int_equal(teleports, 1);
    outing_end(outing);
}

static void place(const Walker *walker, Int3 position)
{
    const Brick brick = brick_of(mirror_world(walker->mirror), "PB_DefaultBrick", int3(40, 40, 6), position);
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    mirror_edit(walker->mirror, &edit);
    edit_free(&edit);
}

TEST(a_tower_can_be_built_under_ones_own_jumps)
{
    enum { STOREYS = 10 };
    Outing *outing = outing_start(world_create(), &(SimLink){.delay_ms = 100}, 9);
    const Walker *ada = outing_join(outing);
    put_at(outing, ada, vec3(0, 0, 0));
    outing_run(outing, 2 * SECOND);
    for (int storey = 0; storey < STOREYS; storey++) {
        hold(outing, ada, (PlayerInput){.buttons = BUTTON_JUMP}, 1);
        while (shown_self(ada).z < 12 * (float)(storey + 1))
            hold(outing, ada, standing, 1);
        place(ada, int3(0, 0, 12 * storey + 6));
        outing_run(outing, 2 * SECOND + storey);
        assert_float_equal(truth(outing, ada).position.z, 12 * (storey + 1), 0.02);
    }
    outing_end(outing);
}

TEST(a_brick_can_be_walked_on_before_it_is_confirmed)
{
    Outing *outing = outing_start(world_create(), &(SimLink){.delay_ms = 200}, 7);
    const Walker *ada = outing_join(outing);
    put_at(outing, ada, vec3(0, 0, 0));
    outing_run(outing, 2 * SECOND);
    const uint64_t before = corrections(ada);
    place(ada, int3(55, 0, 6));
    hold(outing, ada, walking, 15);
    assert_int_equal(mirror_unanswered(ada->mirror), 1);
    assert_float_equal(shown_self(ada).z, 12, 0.02);
    check_ends_as_on_the_server(outing, ada);
    assert_float_equal(shown_self(ada).z, 12, 0.02);
    assert_int_equal(corrections(ada), before);
    outing_end(outing);
}

TEST(nobody_moves_until_the_world_around_them_has_come)
{
    Outing *outing = outing_start(rubble(1), SMOOTH_LINK, 8);
    outing->server->settings.join_bytes_per_second = 1500;
    const Walker *ada = outing_add(outing, false);
    while (!ada->movement)
        outing_run(outing, 1);
    const Vec3 start = shown_self(ada);
    int held_ticks = 0;
    for (; !mirror_progress(ada->mirror).is_near_whole; held_ticks++) {
        assert_true(distance_between(shown_self(ada), start) == 0);
        assert_below(distance_between(truth(outing, ada).position, start), 0.01);
        hold(outing, ada, walking, 1);
    }
    assert_true(held_ticks > SECOND / 2);
    outing_run(outing, SECOND);
    assert_true(distance_between(truth(outing, ada).position, start) > 20);
    check_ends_as_on_the_server(outing, ada);
    outing_end(outing);
}

// What a new world means for the clients.
static void welcome_again(Server *server)
{
    server->world_number++;
    for (size_t i = 0; i < server->clients.count; i++) {
        game_respawn(server->game, server->clients.items[i]->member);
        requests_welcome(server, server->clients.items[i]);
    }
}

TEST(play_goes_on_after_a_second_welcome)
{
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Outing *outing = outing_start(world_create(), seed > 1 ? ROUGH_LINK : NULL, seed);
        const Walker *ada = outing_add(outing, false), *grace = outing_join(outing);
        hold(outing, ada, walking, 2 * SECOND);
        welcome_again(outing->server);
        const Vec3 spawn = truth(outing, ada).position;
        outing_run(outing, 8 * SECOND);
        assert_below(distance_between(truth(outing, ada).position, spawn), 0.01);
        assert_below(distance_between(shown_other(ada, grace).state.position, truth(outing, grace).position),
                     0.3);
        assert_int_equal(shown_other(ada, grace).id, grace->id);
        const uint64_t before = corrections(ada);
        hold(outing, ada, (PlayerInput){.forward = -1}, SECOND);
        check_ends_as_on_the_server(outing, ada);
        assert_float_equal(distance_between(shown_self(ada), spawn), PLAYER_WALK_SPEED, 1);
        assert_int_equal(corrections(ada), before);
        outing_end(outing);
    }
}

TEST(steady_motion_looks_steady_at_any_refresh_rate)
{
    static const int rates[] = {7, 30, 59, 60, 75, 144, 240};
    World *world = world_create();
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        Pipe *near, *far;
        pipe_create_pair(&near, &far);
        pipe_close(far, NULL);
        Link *link = link_create(near, FROM_CLIENT, false);
        Movement *movement =
            movement_create(world, link, &(Welcome){.state = player_state_at(vec3(0, 0, 0), 0, 0)});
        movement_put_input(movement, walking);
        float before = 0;
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            const int64_t now = 5 * NS_PER_SECOND + frame * NS_PER_SECOND / rates[i];
            movement_advance(movement, now, true, true);
            const float x = movement_self(movement, now).position.x;
            if (frame > rates[i])
                assert_float_equal(x - before, PLAYER_WALK_SPEED / (float)rates[i], 0.01);
            before = x;
        }
        movement_destroy(movement);
        link_close(link, NULL);
    }
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_answers_on_the_next_tick_however_far_the_server_is),
        cmocka_unit_test(in_single_player_the_server_is_one_tick_behind_even_after_idle_sleep),
        cmocka_unit_test(prediction_is_exact_over_rubble_even_with_delay_and_loss),
        cmocka_unit_test(every_tap_arrives_through_loss),
        cmocka_unit_test(a_clock_that_drifts_costs_only_small_corrections_and_no_lag),
        cmocka_unit_test(a_stalled_window_stops_the_player_and_then_plays_on),
        cmocka_unit_test(an_outage_is_made_good_with_a_bounded_replay),
        cmocka_unit_test(being_pushed_is_eased_into_the_view),
        cmocka_unit_test(a_teleport_snaps_once_and_inputs_from_before_it_are_void),
        cmocka_unit_test(a_tower_can_be_built_under_ones_own_jumps),
        cmocka_unit_test(a_brick_can_be_walked_on_before_it_is_confirmed),
        cmocka_unit_test(nobody_moves_until_the_world_around_them_has_come),
        cmocka_unit_test(play_goes_on_after_a_second_welcome),
        cmocka_unit_test(steady_motion_looks_steady_at_any_refresh_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
