// The built-in machines that have gears, each operated as a player would.
#include "cogs.h"
#include "game/garage.h"

static Game *in_the_buggy(World *world, uint32_t *buggy)
{
    Game *game = proving_start(world);
    course_hold(game, STILL, SECOND);
    *buggy = board(game);
    course_hold(game, STILL, SECOND);
    return game;
}

static BrickId rack_slider(const Game *game)
{
    return find_component(game->world, "Slider", 0);
}

TEST(the_buggy_drives_all_four_wheels_through_its_differentials)
{
    uint32_t buggy;
    Game *game = in_the_buggy(garage_build(MACHINE_BUGGY), &buggy);
    assert_true(find_component(game->world, "Differential", 2));
    const Vec3 at = course_hold(game, AHEAD, 6 * SECOND);
    keep_scene(game, "buggy");
    assert_near(speed_along(game, buggy, SIDE_X_POS), 500 * FULL_TURN / 60 * 15, 20);
    assert_near(at.y, 0, 0.03 * at.x);
    course_hold(game, (PlayerInput){.forward = 1, .right = 1}, SECOND);
    double sum = 0, least = INFINITY, most = 0;
    for (int i = 0; i < 4; i++) {
        const double rpm = fabs(rpm_of(game, find_component(game->world, "Joint_Wheel", i)));
        sum += rpm;
        least = fmin(least, rpm);
        most = fmax(most, rpm);
    }
    assert_near(sum / 4, rpm_of(game, find_component(game->world, "BrickyardDrive", 0)), 0.01);
    assert_above(most - least, 20);
    course_hold(game, STILL_WITH(BUTTON_JUMP), 3 * SECOND);
    assert_near(speed_along(game, buggy, SIDE_X_POS), 0, 1);
    course_hold(game, (PlayerInput){.forward = -1}, 2 * SECOND);
    assert_below(speed_along(game, buggy, SIDE_X_POS), -200);
    game_destroy(game);
}

TEST(the_buggy_turns_left_and_right_alike_at_speed)
{
    double radii[2];
    for (int i = 0; i < 2; i++) {
        uint32_t buggy;
        Game *game = in_the_buggy(garage_build(MACHINE_BUGGY), &buggy);
        const PlayerInput turning = {.forward = 1, .right = i ? 1 : -1};
        course_hold(game, AHEAD, 5 * SECOND);
        course_hold(game, turning, 3 * SECOND);
        double way = 0, turn = 0;
        for (int tick = 0; tick < 10 * SECOND; tick++) {
            course_hold(game, turning, 1);
            assert_above(axis_of(game, buggy, SIDE_Z_POS).z, 0.9);
            assert_above(speed_along(game, buggy, SIDE_X_POS), 600);
            way += vec3_length(motion_of(game, buggy).velocity);
            turn += motion_of(game, buggy).angular_velocity.z * turning.right;
        }
        radii[i] = way / turn;
        assert_near(radii[i], 700, 300);
        game_destroy(game);
    }
    print_message("turning radii: %.1f and %.1f\n", radii[0], radii[1]);
    assert_near(radii[0] / radii[1], 1, 0.02);
}

TEST(the_rack_is_still_centred_after_a_crash_at_top_speed)
{
    for (int32_t edge = -200; edge <= 28; edge += 228) { // head on, and with one wheel
        World *world = garage_build(MACHINE_BUGGY);
        place_block(world, int3(4000, edge, 0), int3(4100, 200, 200));
        uint32_t buggy;
        Game *game = in_the_buggy(world, &buggy);
        const float centred = travel_of(game, rack_slider(game)).slide;
        assert_near(centred, 0, 0.01);
        float fastest = 0, speed = 0;
        for (int tick = 0; tick < 10 * SECOND && speed >= 0.8F * fastest; tick++) {
            course_hold(game,
                        (PlayerInput){.forward = 1,
                                      .right = tick < 5 * SECOND
                                                   ? float_clamp(-0.002F * course_player(game)->position.y -
                                                                     3 * axis_of(game, buggy, SIDE_X_POS).y,
                                                                 -1, 1)
                                                   : 0},
                        1);
            speed = float_max(speed_along(game, buggy, SIDE_X_POS), 0);
            fastest = float_max(fastest, speed > 100 ? speed : 0);
        }
        assert_above(fastest, 760);
        assert_near(motion_of(game, buggy).pose.position.x, 3950, 60);
        course_hold(game, (PlayerInput){.forward = -1}, SECOND); // or a wheel may be wedged
        course_hold(game, STILL_WITH(BUTTON_JUMP), 4 * SECOND);
        assert_near(travel_of(game, rack_slider(game)).slide, centred, 0.01);
        for (int i = 0; i < 2; i++) // the kingpins are its last bearings but the steering wheel's
            assert_near(travel_of(game, find_component(game->world, "Bearing", 8 + i)).spin, 0, 0.001);
        assert_below(worst_joint_gap(game->world), 0.01);
        game_destroy(game);
    }
}

TEST(the_gearbox_changes_through_its_three_speeds)
{
    static const double ratios[] = {5, 2, 1, 2, 5};
    Game *game = proving_start(garage_build(MACHINE_GEARBOX));
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        course_hold(game, STILL, SECOND);
        assert_near(rpm_of(game, find_component(game->world, "Motor", 0)), 60, 0.001);
        assert_near(rpm_of(game, find_component(game->world, "Bearing", 0)), -60 / ratios[i], 0.001);
        work(game, find_component(game->world, "Switch", (int)i % 2));
    }
    game_destroy(game);
}

TEST(the_winch_lifts_holds_with_its_motor_off_and_lowers)
{
    Game *game = proving_start(garage_build(MACHINE_WINCH));
    const uint32_t platform = held_by(game, find_component(game->world, "Slider", 0));
    for (int way = 0; way < 2; way++) {
        work(game, find_component(game->world, "Switch", way));
        course_hold(game, STILL, SECOND);
        assert_near(motion_of(game, platform).velocity.z, (way ? -10 : 10) / 24.0 * 16 * 4, 0.01);
        work(game, find_component(game->world, "Switch", way));
        course_hold(game, STILL, 3 * SECOND);
        const float height = motion_of(game, platform).pose.position.z;
        course_hold(game, STILL, 20 * SECOND);
        assert_near(motion_of(game, platform).pose.position.z, height, 0.001);
        assert_near(height, 64, 45); // short of either end
        assert_true(motion_of(game, platform).is_asleep);
    }
    game_destroy(game);
}

// In turns from twelve, clockwise as seen from the front.
static double hand_of(const Game *game, BrickId joint)
{
    const Vec3 way = axis_of(game, held_by(game, joint), SIDE_Z_POS);
    return atan2((double)-way.y, (double)way.z) / FULL_TURN;
}

TEST(the_clock_keeps_time_for_an_hour)
{
    Game *game = proving_start(garage_build(MACHINE_CLOCK));
    const BrickId hands[] = {find_component(game->world, "Motor", 0),
                             find_component(game->world, "Bearing", 5),
                             find_component(game->world, "Clutch", 0)};
    const double periods[] = {60, 3600, 12 * 3600};
    for (int seconds = 25; seconds <= 3600; seconds += 25) {
        course_hold(game, STILL, 25 * SECOND);
        for (int i = 0; i < 3; i++)
            assert_near(remainder(hand_of(game, hands[i]) * periods[i] - seconds, periods[i]), 0,
                        i < 2 ? 0.02 : 0.1);
    }
    keep_scene(game, "clock");
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_buggy_drives_all_four_wheels_through_its_differentials),
        cmocka_unit_test(the_buggy_turns_left_and_right_alike_at_speed),
        cmocka_unit_test(the_rack_is_still_centred_after_a_crash_at_top_speed),
        cmocka_unit_test(the_gearbox_changes_through_its_three_speeds),
        cmocka_unit_test(the_winch_lifts_holds_with_its_motor_off_and_lowers),
        cmocka_unit_test(the_clock_keeps_time_for_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
