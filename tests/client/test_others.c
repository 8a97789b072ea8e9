// Other players and their ghosts: how they look, and what they cost.
#include "outing.h"

#include "client/crowd.h"

enum { SECOND = TICKS_PER_SECOND };

#define WALK_STEP ((float)PLAYER_WALK_SPEED / SECOND)

static GhostBrick ghost_at(Vec3 place, uint32_t color)
{
    return (GhostBrick){shape_find("PB_DefaultBrick"),
                        int3(20, 10, 6),
                        int3((int32_t)place.x, (int32_t)place.y, (int32_t)place.z),
                        GRID_MAIN,
                        ORIENTATION_UPRIGHT,
                        rgb_hex(color)};
}

static Vec3 true_place(const Outing *outing, const Walker *walker)
{
    return member_of(outing, walker)->player.state.position;
}

static float error_of(const Outing *outing, const Walker *viewer, const Walker *other)
{
    const OtherPlayer shown = shown_other(viewer, other);
    assert_int_equal(shown.id, other->id);
    return distance_between(shown.state.position, true_place(outing, other));
}

// A viewer, who is out of the way, and one extra.
static Outing *pair(const SimLink *link, uint64_t seed, float distance)
{
    Outing *outing = outing_start(world_create(), link, seed);
    outing_add(outing, false);
    outing_add(outing, true);
    outing_gather(outing);
    put_at(outing, &outing->walkers[0], vec3(0, -distance, 0));
    put_at(outing, &outing->walkers[1], vec3(0, 0, 0));
    outing_run(outing, 2 * SECOND);
    return outing;
}

static void check_steady_walk(const SimLink *link, float distance, int most_lag_ticks, int most_uneven_ticks)
{
    Outing *outing = pair(link, 1, distance);
    Walker *viewer = &outing->walkers[0], *other = &outing->walkers[1];
    other->input.forward = 1;
    outing_run(outing, 5 * SECOND);
    int uneven_ticks = 0;
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        const float before = shown_other(viewer, other).state.position.x;
        outing_run(outing, 1);
        const float step = shown_other(viewer, other).state.position.x - before;
        assert_true(step > -0.01F && step < 2 * WALK_STEP);
        uneven_ticks += fabsf(step - WALK_STEP) > 0.2F * WALK_STEP;
        assert_below(error_of(outing, viewer, other), (float)most_lag_ticks * WALK_STEP);
    }
    assert_in_range(uneven_ticks, 0, most_uneven_ticks);
    other->input.forward = 0;
    outing_run(outing, 3 * SECOND);
    assert_below(error_of(outing, viewer, other), 0.2);
    outing_end(outing);
}

TEST(a_steady_walk_looks_steady_near_or_far_and_ends_in_the_right_place)
{
    check_steady_walk(NULL, 200, 8, 0);
    check_steady_walk(SMOOTH_LINK, 200, 10, 0);
    check_steady_walk(SMOOTH_LINK, 50000, 40, 0);
    check_steady_walk(ROUGH_LINK, 200, 28, 30);
}

TEST(starts_stops_and_jumps_neither_pop_nor_sink_and_a_lost_last_word_is_repeated)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Outing *outing = pair(ROUGH_LINK, seed, 1000);
        Walker *viewer = &outing->walkers[0], *other = &outing->walkers[1];
        Random random = {seed};
        for (int tick = 0; tick < 12 * 300; tick++) {
            if (tick % 300 < 100)
                wander(&other->input, &random, tick);
            else
                other->input = (PlayerInput){.yaw = other->input.yaw};
            const Vec3 before = shown_other(viewer, other).state.position;
            outing_run(outing, 1);
            const PlayerState shown = shown_other(viewer, other).state;
            assert_below(hypotf(shown.position.x - before.x, shown.position.y - before.y), 2.5F * WALK_STEP);
            assert_below(-shown.position.z, 1);
            if (tick % 300 == 299) {
                assert_below(error_of(outing, viewer, other), 0.3);
                assert_below(fabsf(remainderf(shown.yaw - other->input.yaw, 2 * PI)), 0.02);
            }
        }
        outing_end(outing);
    }
}

TEST(what_happened_during_an_outage_is_shown_soon_after_it)
{
    Outing *outing = pair(SMOOTH_LINK, 1, 200);
    Walker *viewer = &outing->walkers[0], *other = &outing->walkers[1];
    simnet_cut(outing->net, viewer->socket, true);
    const GhostBrick ghost = ghost_at(vec3(50, 50, 6), 0x123456);
    input_sender_put_ghost(&other->sender, &ghost);
    other->input.forward = 1;
    outing_run(outing, SECOND / 2);
    other->input.forward = 0;
    outing_run(outing, 2 * SECOND);
    assert_true(error_of(outing, viewer, other) > 70);
    simnet_cut(outing->net, viewer->socket, false);
    outing_run(outing, 3 * SECOND / 2);
    assert_below(error_of(outing, viewer, other), 0.5);
    assert_int_equal(shown_other(viewer, other).ghost.color.b, 0x56);
    outing_end(outing);
}

TEST(nobody_slides_across_a_teleport)
{
    Outing *outing = pair(ROUGH_LINK, 2, 300);
    const Walker *viewer = &outing->walkers[0], *other = &outing->walkers[1];
    for (int jump = 1; jump <= 10; jump++) {
        const float to = 100 * (float)jump;
        put_at(outing, other, vec3(to, 0, 0));
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            outing_run(outing, 1);
            const float x = shown_other(viewer, other).state.position.x;
            assert_true(x == to || x == to - 100);
        }
        assert_below(error_of(outing, viewer, other), 0.2);
    }
    outing_end(outing);
}

static void check_ghost_arrives_as(Outing *outing, const GhostBrick *sent, const GhostBrick *expected)
{
    input_sender_put_ghost(&outing->walkers[1].sender, sent);
    outing_run(outing, 3 * SECOND);
    const GhostBrick shown = shown_other(&outing->walkers[0], &outing->walkers[1]).ghost;
    assert_true(ghost_looks_equal(&shown, expected) && ghost_places_equal(&shown, expected));
}

TEST(ghosts_reach_those_who_are_near_through_loss_and_wild_ones_do_not)
{
    Outing *outing = pair(ROUGH_LINK, 3, 300);
    const GhostBrick none = {0};
    GhostBrick ghost = none;
    for (uint32_t i = 0; i < 30; i++) {
        ghost = ghost_at(vec3(10 * (float)i, -40, 6), i / 2);
        check_ghost_arrives_as(outing, i % 5 == 4 ? NULL : &ghost, i % 5 == 4 ? &none : &ghost);
    }
    GhostBrick wild[] = {ghost, ghost, ghost, ghost};
    wild[0].position.x = GHOST_MAX_DISTANCE + 10;
    wild[1].half.x = GHOST_MAX_HALF + 5;
    wild[2].grid = 77;
    wild[3].orientation = ORIENTATION_COUNT;
    for (size_t i = 0; i < COUNT_OF(wild); i++) {
        check_ghost_arrives_as(outing, &wild[i], &none);
        check_ghost_arrives_as(outing, &ghost, &ghost);
    }
    put_at(outing, &outing->walkers[0], vec3(0, 5000, 0));
    check_ghost_arrives_as(outing, &ghost, &none);
    put_at(outing, &outing->walkers[0], vec3(0, 500, 0));
    check_ghost_arrives_as(outing, &ghost, &ghost);
    assert_ok(rules_set_permission(outing->server->rules, CONSOLE, "Default", PERMISSION_PLACE,
                                   ROLE_FORBIDDEN, &error));
    check_ghost_arrives_as(outing, &ghost, &none);
    outing_end(outing);
}

typedef struct {
    double down, up;   // kbit/s on the wire, of the client that has most
    float worst_error; // units between where the first shows another and where they are
} Costs;

static void bustle(Outing *outing, Random *random)
{
    for (int i = 1; i < outing->count; i++) {
        Walker *walker = &outing->walkers[i];
        wander(&walker->input, random, outing->ticks + INT64_C(17) * i);
        const Vec3 aim = vec3_add_scaled(true_place(outing, walker), direction_of(walker->input.yaw, 0), 120);
        const GhostBrick ghost = ghost_at(aim, (uint32_t)(outing->ticks + i) / 300);
        input_sender_put_ghost(&walker->sender, &ghost);
    }
}

static Costs measure(Outing *outing, Random *random, int seconds)
{
    SimTraffic before[OUTING_MOST_WALKERS] = {0};
    for (int i = 0; i < outing->count; i++)
        before[i] = simnet_traffic(outing->net, outing->walkers[i].socket);
    for (int tick = 0; tick < seconds * SECOND; tick++) {
        if (random)
            bustle(outing, random);
        outing_run(outing, 1);
    }
    Costs costs = {0};
    for (int i = 0; i < outing->count; i++) {
        const SimTraffic now = simnet_traffic(outing->net, outing->walkers[i].socket);
        costs.down =
            fmax(costs.down, (double)(now.bytes_received - before[i].bytes_received) / 125 / seconds);
        costs.up = fmax(costs.up, (double)(now.bytes_sent - before[i].bytes_sent) / 125 / seconds);
        if (i)
            costs.worst_error =
                float_max(costs.worst_error, error_of(outing, outing->walkers, &outing->walkers[i]));
    }
    print_message("%s: %.1f kbit/s down, %.1f up; at most %.1f units behind\n", random ? "busy" : "still",
                  costs.down, costs.up, (double)costs.worst_error);
    return costs;
}

// As the first player sees the others, for whom there is not room in every snapshot.
static void check_crowd_is_smooth_and_nearer_is_fresher(Outing *outing, Random *random)
{
    const Walker *viewer = outing->walkers;
    OtherPlayerList before = {0}, now = {0};
    double errors[2] = {0}, samples[2] = {0}, jerks = 0; // of the near, and of the rest
    for (int tick = 0; tick < 2 * SECOND; tick++) {
        movement_others(viewer->movement, viewer->now, &before);
        bustle(outing, random);
        outing_run(outing, 1);
        movement_others(viewer->movement, viewer->now, &now);
        assert_int_equal(now.count, outing->count - 1);
        for (size_t i = 0; i < now.count; i++) {
            const Vec3 place = now.items[i].state.position,
                       step = vec3_sub(place, before.items[i].state.position);
            jerks += hypotf(step.x, step.y) > 1.5F * WALK_STEP;
            const bool is_far = distance_between(place, shown_self(viewer)) > 400;
            errors[is_far] += distance_between(place, true_place(outing, &(Walker){.id = now.items[i].id}));
            samples[is_far]++;
        }
    }
    print_message("%.0f units behind when near, %.0f when far; %.0f jerks\n", errors[0] / samples[0],
                  errors[1] / samples[1], jerks);
    assert_below(jerks, (samples[0] + samples[1]) / 100);
    assert_below(errors[0] / samples[0], 0.7 * errors[1] / samples[1]);
    array_free(&before);
    array_free(&now);
}

TEST(a_hundred_busy_players_fit_the_budget_and_still_ones_cost_next_to_nothing)
{
    Outing *outing = outing_start(world_create(), SMOOTH_LINK, 4);
    outing->server->settings.max_players = OUTING_MOST_WALKERS;
    for (int i = 0; i < OUTING_MOST_WALKERS; i++)
        outing_add(outing, i > 0);
    outing_gather(outing);
    for (int i = 0; i < OUTING_MOST_WALKERS; i++)
        put_at(outing, &outing->walkers[i], vec3_of(int3(i % 10 * 100, i / 10 * 100, 0)));
    Random random = {4};
    measure(outing, &random, 1);
    const Costs busy = measure(outing, &random, 4);
    assert_below(busy.down, 65);
    assert_below(busy.up, 22);
    assert_below(busy.worst_error, PLAYER_WALK_SPEED); // nobody is a second behind
    check_crowd_is_smooth_and_nearer_is_fresher(outing, &random);

    for (int i = 0; i < OUTING_MOST_WALKERS; i++)
        outing->walkers[i].input = (PlayerInput){0};
    outing_run(outing, 3 * SECOND);
    const uint32_t glimpses = outing->walkers[0].glimpses;
    const Costs still = measure(outing, NULL, 2);
    assert_below(still.worst_error, 0.3);
    assert_below(still.up, 6);
    assert_int_equal(outing->walkers[0].glimpses, glimpses);
    outing_end(outing);
}

TEST(a_long_round_trip_does_not_swell_the_inputs)
{
    Outing *outing = pair(ROUGH_LINK, 5, 300);
    assert_below(measure(outing, &(Random){5}, 20).up, 25);
    outing_end(outing);
}

TEST(a_server_that_invents_players_and_times_fills_no_memory)
{
    World *world = world_create();
    Crowd crowd = {0};
    Players players = {0};
    OtherPlayerList shown = {0};
    Random random = {6};
    for (int64_t round = 1; round <= 300; round++) {
        players.tick += (uint64_t)random_between(&random, 1, round % 100 ? 5 : 1 << 30);
        players.others.count = 0;
        for (uint32_t i = 0; i < GLIMPSES_MAX; i++) {
            const PlayerState body = {.position = vec3(1e6F * random_unit(&random), 0, 0),
                                      .velocity = vec3(1e4F * random_unit(&random), 0, 0)};
            array_push(&players.others, glimpse_of(i < 8 ? i + 1 : (PlayerId)random_next(&random), 0, &body));
        }
        crowd_take(&crowd, &players, 1);
        crowd_advance(&crowd, round * NS_PER_SECOND / 20);
        crowd_sample(&crowd, world, round * NS_PER_SECOND / 20, &shown);
        assert_in_range(shown.count, GLIMPSES_MAX - 1, CROWD_MAX_PLAYERS);
        for (size_t i = 0; i < shown.count; i++)
            assert_true(vec3_is_finite(shown.items[i].state.position) && shown.items[i].id != 1);
    }
    array_free(&shown);
    players_free(&players);
    crowd_free(&crowd);
    world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_walk_looks_steady_near_or_far_and_ends_in_the_right_place),
        cmocka_unit_test(starts_stops_and_jumps_neither_pop_nor_sink_and_a_lost_last_word_is_repeated),
        cmocka_unit_test(what_happened_during_an_outage_is_shown_soon_after_it),
        cmocka_unit_test(nobody_slides_across_a_teleport),
        cmocka_unit_test(ghosts_reach_those_who_are_near_through_loss_and_wild_ones_do_not),
        cmocka_unit_test(a_hundred_busy_players_fit_the_budget_and_still_ones_cost_next_to_nothing),
        cmocka_unit_test(a_long_round_trip_does_not_swell_the_inputs),
        cmocka_unit_test(a_server_that_invents_players_and_times_fills_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
