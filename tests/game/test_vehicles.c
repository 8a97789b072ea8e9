// The built-in machines, each operated from its seat.
#include "game/climate.h"
#include "game/garage.h"
#include "proving.h"

#define BRAKING STILL_WITH(BUTTON_JUMP)

static Game *start_in(StockMachine machine, uint32_t *vehicle)
{
    Game *game = proving_start(garage_build(machine));
    course_hold(game, STILL, SECOND);
    *vehicle = board(game);
    course_hold(game, STILL, SECOND);
    return game;
}

TEST(each_stands_still_and_falls_asleep)
{
    for (StockMachine machine = 0; machine < MACHINE_COUNT; machine++) {
        if (machine == MACHINE_GEARBOX || machine == MACHINE_CLOCK) // they run by themselves
            continue;
        Game *game = proving_start(garage_build(machine));
        course_hold(game, STILL, 15 * SECOND);
        assert_int_equal(machines_moved(game->machines)->count, 0);
        for (size_t i = 0; i < world_entity_count(game->world); i++) {
            const Entity *entity = world_entity_at(game->world, i);
            assert_below(vec3_length(vec3_sub(entity->pose.position, entity_home(entity).position)), 5);
        }
        game_destroy(game);
    }
}

TEST(the_car_drives_straight_brakes_and_reverses)
{
    uint32_t car;
    Game *game = start_in(MACHINE_CAR, &car);
    const Vec3 at = course_hold(game, AHEAD, 6 * SECOND);
    assert_near(speed_along(game, car, SIDE_X_POS), 500 * 2 * PI / 60 * 12,
                15); // its engine's rpm, on its wheels
    assert_above(at.x, 2500);
    assert_near(at.y, 0, 0.03 * at.x);
    assert_below(course_hold(game, BRAKING, 2 * SECOND).x - at.x, 400);
    assert_near(speed_along(game, car, SIDE_X_POS), 0, 1);
    course_hold(game, (PlayerInput){.forward = -1}, 2 * SECOND);
    assert_below(speed_along(game, car, SIDE_X_POS), -200);
    assert_below(worst_joint_gap(game->world), 0.1);
    game_destroy(game);
}

TEST(the_roadster_drives_with_its_mudguards_clear_of_the_wheels)
{
    uint32_t car;
    Game *game = start_in(MACHINE_ROADSTER, &car);
    assert_above(course_hold(game, AHEAD, 5 * SECOND).x, 1500);
    course_hold(game, (PlayerInput){.forward = 1, .right = 1}, 3 * SECOND);
    assert_above(motion_of(game, car).angular_velocity.z, 0.5);
    assert_above(axis_of(game, car, SIDE_Z_POS).z, 0.9);
    game_destroy(game);
}

TEST(the_car_turns_either_way_at_full_speed_and_stays_on_its_wheels)
{
    for (int way = -1; way <= 1; way += 2) {
        uint32_t car;
        Game *game = start_in(MACHINE_CAR, &car);
        course_hold(game, AHEAD, 4 * SECOND);
        for (int tick = 0; tick < 5 * SECOND; tick++) {
            course_hold(game, (PlayerInput){.forward = 1, .right = (float)way}, 1);
            assert_above(axis_of(game, car, SIDE_Z_POS).z, 0.9);
        }
        assert_near(motion_of(game, car).angular_velocity.z * (float)way, 1.4, 0.6);
        assert_above(speed_along(game, car, SIDE_X_POS), 400);
        game_destroy(game);
    }
}

TEST(the_steered_wheels_have_ackermanns_angles)
{
    uint32_t car;
    Game *game = start_in(MACHINE_CAR, &car);
    course_hold(game, (PlayerInput){.right = 1}, 2 * SECOND);
    const double wheelbase = 80, half_track = 30, radius = wheelbase / tan((double)radians(32));
    const double expected[] = {atan(wheelbase / (radius - half_track)),
                               atan(wheelbase / (radius + half_track)), 0, 0};
    for (int i = 0; i < 4; i++) {
        const Vec3 axle = vec3_scale(
            axis_of(game, held_by(game, find_component(game->world, "Joint_Wheel", i)), SIDE_Z_POS),
            i % 2 ? -1 : 1);
        assert_near(asinf(-vec3_dot(axle, axis_of(game, car, SIDE_X_POS))), expected[i], radians(0.3F));
    }
    // So it rolls round that circle.
    for (int tick = 0; tick < 3 * SECOND; tick++)
        course_hold(game, (PlayerInput){.forward = 0.15F, .right = 1}, 1);
    assert_near(speed_along(game, car, SIDE_X_POS) / motion_of(game, car).angular_velocity.z, radius,
                0.05 * radius);
    game_destroy(game);
}

TEST(a_car_on_its_roof_is_rolled_back_by_its_driver)
{
    uint32_t car;
    Game *game = start_in(MACHINE_CAR, &car);
    machines_place(game->machines, car, (Pose){vec3(0, 0, 50), quat_about(vec3(1, 0, 0), PI)});
    course_hold(game, STILL, 2 * SECOND);
    assert_below(axis_of(game, car, SIDE_Z_POS).z, -0.8);
    course_hold(game, AHEAD, 4 * SECOND);
    assert_above(axis_of(game, car, SIDE_Z_POS).z, 0.95);
    game_destroy(game);
}

TEST(the_tracked_vehicle_turns_on_the_spot_and_climbs_a_step)
{
    uint32_t vehicle;
    Game *game = start_in(MACHINE_TRACKED, &vehicle);
    course_hold(game, (PlayerInput){.right = 1}, 3 * SECOND);
    assert_above(motion_of(game, vehicle).angular_velocity.z, 0.5);
    assert_below(hypotf(motion_of(game, vehicle).pose.position.x, motion_of(game, vehicle).pose.position.y),
                 30);
    game_destroy(game);

    World *world = garage_build(MACHINE_TRACKED);
    place_block(world, int3(-2000, -500, 0), int3(-200, 500, 8));
    game = proving_start(world);
    vehicle = board(game);
    course_hold(game, (PlayerInput){.forward = -1}, 4 * SECOND);
    assert_below(motion_of(game, vehicle).pose.position.x, -500);
    assert_near(motion_of(game, vehicle).pose.position.z, 25, 3);
    game_destroy(game);
}

TEST(the_plane_takes_off_holds_its_height_banks_and_sinks_without_thrust)
{
    uint32_t plane;
    Game *game = start_in(MACHINE_PLANE, &plane);
    course_hold(game, AHEAD, 2 * SECOND);
    assert_above(course_hold(game, AHEAD_WITH(BUTTON_JUMP), 5 * SECOND).z, 1000);
    const float height = course_hold(game, AHEAD, 3 * SECOND).z;
    assert_near(course_hold(game, AHEAD, 3 * SECOND).z, height, 400);
    course_hold(game, (PlayerInput){.forward = 1, .right = 1}, 3 * SECOND);
    keep_scene(game, "plane");
    assert_above(axis_of(game, plane, SIDE_X_POS).y, 0.5);
    assert_below(axis_of(game, plane, SIDE_Y_POS).z, -0.5);
    const float before = course_hold(game, AHEAD, 2 * SECOND).z;
    assert_below(course_hold(game, (PlayerInput){.forward = -1}, 8 * SECOND).z, before - 300);
    game_destroy(game);
}

TEST(the_boat_floats_drives_and_turns)
{
    uint32_t boat;
    Game *game = start_in(MACHINE_BOAT, &boat);
    assert_below(course_hold(game, AHEAD, SECOND).x, 20); // it is aground
    assert_ok(game_set_water(game, NULL, 100, &error));
    course_hold(game, STILL, 6 * SECOND);
    assert_near(motion_of(game, boat).pose.position.z, 100, 5);
    assert_above(course_hold(game, AHEAD, 5 * SECOND).x, 1000);
    course_hold(game, (PlayerInput){.forward = 1, .right = -1}, 3 * SECOND);
    assert_below(motion_of(game, boat).angular_velocity.z, -0.4);
    assert_above(axis_of(game, boat, SIDE_Z_POS).z, 0.9);
    assert_below(fabsf(speed_along(game, boat, SIDE_Y_POS)), speed_along(game, boat, SIDE_X_POS));
    game_destroy(game);
}

TEST(the_crane_lifts_a_load_reaches_out_and_slews)
{
    Shop shop = shop_open(garage_build(MACHINE_CRANE));
    const GridId load = shop_begin_grid(&shop, int3(198, 0, 14));
    shop_block(&shop, SPAN(184, -14, 6, 212, 14, 22));
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, SECOND);
    board(game);
    course_hold(game, STILL_WITH(BUTTON_JUMP), 2 * SECOND);
    course_hold(game, STILL, 2 * SECOND);
    const Vec3 lifted = motion_of(game, load).pose.position;
    assert_above(lifted.z, 100);
    course_hold(game, AHEAD, SECOND);
    course_hold(game, STILL, 2 * SECOND);
    assert_above(motion_of(game, load).pose.position.x, lifted.x + 20);
    course_hold(game, (PlayerInput){.right = 1}, 3 * SECOND);
    course_hold(game, STILL, 3 * SECOND);
    keep_scene(game, "crane");
    assert_above(motion_of(game, load).pose.position.y, 150);
    assert_above(motion_of(game, load).pose.position.z, 100);
    assert_below(worst_joint_gap(game->world), 0.2);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_stands_still_and_falls_asleep),
        cmocka_unit_test(the_car_drives_straight_brakes_and_reverses),
        cmocka_unit_test(the_roadster_drives_with_its_mudguards_clear_of_the_wheels),
        cmocka_unit_test(the_car_turns_either_way_at_full_speed_and_stays_on_its_wheels),
        cmocka_unit_test(the_steered_wheels_have_ackermanns_angles),
        cmocka_unit_test(a_car_on_its_roof_is_rolled_back_by_its_driver),
        cmocka_unit_test(the_tracked_vehicle_turns_on_the_spot_and_climbs_a_step),
        cmocka_unit_test(the_plane_takes_off_holds_its_height_banks_and_sinks_without_thrust),
        cmocka_unit_test(the_boat_floats_drives_and_turns),
        cmocka_unit_test(the_crane_lifts_a_load_reaches_out_and_slews),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
