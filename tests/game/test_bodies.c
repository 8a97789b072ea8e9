// Bodies and joints against answers that are known in closed form.
#include "formats/save.h"
#include "game/climate.h"
#include "game/garage.h"
#include "physics/mass.h"
#include "proving.h"

static GridId crate(Shop *shop, Box box)
{
    const Int3 sum = int3_add(box.min, box.max);
    shop_begin_grid(shop, int3(sum.x / 2, sum.y / 2, sum.z / 2));
    shop_block(shop, box);
    return shop->grid;
}

static BodyFacts facts_of(const Game *game, uint32_t entity)
{
    BodyFacts facts;
    assert_true(machines_facts(game->machines, entity, &facts));
    return facts;
}

// High on a wall that faces +Y.
static BrickId wall_joint(Shop *shop, const char *asset)
{
    return shop_put(shop, asset, int3(0, 1, 500), orientation_pointing(SIDE_Y_POS, SIDE_X_POS));
}

TEST(a_grid_has_the_mass_and_inertia_of_its_bricks_and_weights)
{
    Shop shop = shop_open(world_create());
    const GridId grid = shop_begin_grid(&shop, int3(0, 0, 100));
    for (int32_t i = 0; i < 40; i++)
        shop_block(&shop, SPAN(i % 10 * 10, i / 10 * 10, 100, i % 10 * 10 + 10, i / 10 * 10 + 10, 112));
    const GridId weighted = crate(&shop, SPAN(-300, -10, 0, -280, 10, 12));
    shop_set(&shop, shop_put(&shop, "B_1x1_Gate_WeightBrick", int3(-290, 0, 14), ORIENTATION_UPRIGHT), "Mass",
             500);
    Game *game = proving_start(shop.world);
    const BodyFacts facts = facts_of(game, grid);
    assert_int_equal(facts.parts, 1);
    assert_near(facts.mass.kilograms, 48, 0.001);
    assert_near(facts.mass.centre.x, 50, 0.001);
    assert_near(facts.mass.inertia.columns[2].z, 48 * (100 * 100 + 40 * 40) / 12.0, 1);
    assert_near(facts_of(game, weighted).mass.kilograms, 505, 0.3);
    course_hold(game, STILL, 20);
    assert_near(motion_of(game, grid).velocity.z, -GRAVITY / 3, 0.1);
    game_destroy(game);
}

TEST(a_pendulum_has_its_period)
{
    for (int32_t length = 60; length <= 300; length += 120) {
        Shop shop = shop_open(world_create());
        const BrickId bearing = wall_joint(&shop, "B_Joint_Bearing");
        shop_set(&shop, bearing, "Damping", 0);
        const GridId rod = shop_begin_held(&shop, bearing);
        shop_block(&shop, SPAN(-4, 2, 500 - length, 4, 6, 500));
        Game *game = proving_start(shop.world);
        machines_set_velocity(game->machines, rod, vec3(0, 0, 0), vec3(0, 0.5F, 0));
        double crossings[11], before = 0;
        for (int tick = 1, count = 0; count < 11; tick++) {
            assert_true(tick < 60 * SECOND);
            course_hold(game, STILL, 1);
            const double angle = travel_of(game, bearing).spin;
            if (angle * before < 0)
                crossings[count++] = tick - angle / (angle - before);
            before = angle;
        }
        const double inertia = length * length / 3.0 + 8 * 8 / 12.0,
                     period = 2 * PI * sqrt(inertia / (GRAVITY * length / 2.0));
        assert_near((crossings[10] - crossings[0]) / 5 / SECOND, period, 0.005 * period);
        game_destroy(game);
    }
}

TEST(a_floating_box_has_the_draught_of_its_weight)
{
    for (int load = 0; load <= 2; load++) {
        Shop shop = shop_open(world_create());
        const GridId box = crate(&shop, SPAN(-60, -50, 210, 60, 50, 234));
        shop_set(&shop, shop_put(&shop, "B_1x1_Gate_WeightBrick", int3(0, 0, 236), ORIENTATION_UPRIGHT),
                 "Mass", 250 * load);
        Game *game = proving_start(shop.world);
        assert_ok(game_set_water(game, NULL, 200, &error));
        course_hold(game, STILL, 15 * SECOND);
        assert_near(200 - (motion_of(game, box).pose.position.z - 12),
                    (120 * 100 * 24 * BRICK_DENSITY + 250 * (float)load) / (WATER_DENSITY * 120 * 100), 0.15);
        assert_true(motion_of(game, box).is_asleep);
        assert_ok(game_set_water(game, NULL, 0, &error));
        course_hold(game, STILL, 3 * SECOND);
        assert_near(motion_of(game, box).pose.position.z, 12, 0.2);
        game_destroy(game);
    }
}

TEST(a_player_who_walks_on_a_free_raft_leaves_the_momentum_at_zero)
{
    Shop shop = shop_open(world_create());
    const GridId raft = crate(&shop, SPAN(-200, -60, 196, 200, 60, 208));
    Game *game = proving_start(shop.world);
    assert_ok(game_set_water(game, NULL, 200, &error));
    course_hold(game, STILL, 3 * SECOND);
    *course_player(game) = player_state_at(vec3(0, 0, 210), 0, 0);
    course_hold(game, STILL, 5 * SECOND);
    const float mass = facts_of(game, raft).mass.kilograms;
    assert_near(200 - (motion_of(game, raft).pose.position.z - 6),
                (mass + PLAYER_MASS) / (WATER_DENSITY * 400 * 120), 0.1);
    const float before = course_hold(game, AHEAD, 15).x,
                speed = (course_hold(game, AHEAD, 1).x - before) * SECOND;
    assert_above(speed, 100);
    assert_near(mass * motion_of(game, raft).velocity.x, -PLAYER_MASS * speed, 0.05 * PLAYER_MASS * speed);
    course_hold(game, STILL, 15);
    assert_near(mass * motion_of(game, raft).velocity.x, 0, 0.08 * PLAYER_MASS * speed);
    game_destroy(game);
}

static uint64_t hash_of_a_crash(int threads)
{
    Shop shop = shop_open(garage_build(MACHINE_CAR));
    for (int32_t i = 0; i < 200; i++) {
        const Int3 at = int3(300 + i % 5 * 22 + i / 25, i / 5 % 5 * 22 - 50, i / 25 * 30 + 2);
        crate(&shop, (Box){at, int3_add(at, int3(20, 20, 12))});
    }
    Game *game = proving_start(shop.world);
    game_set_threads(game, threads);
    board(game);
    const uint64_t start = game_state_hash(game, NULL);
    assert_above(course_hold(game, AHEAD, 4 * SECOND).x, 250);
    const uint64_t hash = game_state_hash(game, NULL);
    assert_true(hash != start);
    game_destroy(game);
    return hash;
}

TEST(the_state_hash_is_the_same_on_one_thread_and_two)
{
    assert_int_equal(hash_of_a_crash(1), hash_of_a_crash(2));
}

static Game *with_arm(Shop *shop, BrickId joint)
{
    shop_begin_held(shop, joint);
    shop_block(shop, SPAN(-4, 2, 496, 60, 6, 504));
    return proving_start(shop->world);
}

TEST(a_motor_turns_at_its_speed_and_a_servo_holds_its_angle)
{
    static const char *const assets[] = {"B_Joint_Motor", "B_Joint_Motor_Micro", "B_Joint_Servo",
                                         "B_Joint_Servo_Micro", "B_Joint_RigidBearing"};
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        Shop shop = shop_open(world_create());
        const BrickId joint = wall_joint(&shop, assets[i]);
        shop_set(&shop, joint, i < 2 ? "Speed" : "TargetAngle", 30);
        Game *game = with_arm(&shop, joint);
        course_hold(game, STILL, 3 * SECOND);
        if (i < 2)
            assert_near(vec3_length(motion_of(game, shop.grid).angular_velocity), PI, 0.01);
        else
            assert_near(travel_of(game, joint).spin, radians(-30), radians(0.5F));
        assert_below(worst_joint_gap(game->world), 0.02);
        game_destroy(game);
    }
}

TEST(a_weak_motor_does_not_lift_its_arm_and_a_limit_stops_it)
{
    Shop shop = shop_open(world_create());
    const BrickId joint = wall_joint(&shop, "B_Joint_Motor");
    shop_set(&shop, joint, "Power", 0.1);
    shop_set(&shop, joint, "bLimitAngle", 1);
    shop_set(&shop, joint, "LimitAngle", 40);
    Game *game = with_arm(&shop, joint);
    course_hold(game, STILL, 3 * SECOND);
    assert_near(axis_of(game, shop.grid, SIDE_X_POS).z, -sinf(radians(40)), 0.01);
    game_destroy(game);
}

// Its X points down, and its middle is 500 up.
static BrickId upright_rail(Shop *shop, const char *asset, int32_t bottom)
{
    return shop_fill(shop, asset, SPAN(-5, 0, bottom, 5, 2, bottom + 100),
                     orientation_pointing(SIDE_Y_POS, SIDE_Z_NEG));
}

TEST(rails_that_are_laid_end_to_end_act_as_one)
{
    for (int32_t rails = 1; rails <= 3; rails++) {
        Shop shop = shop_open(world_create());
        const BrickId rail = upright_rail(&shop, "PB_SliderJoint", 450);
        for (int32_t i = 1; i < rails; i++)
            upright_rail(&shop, "PB_SliderJoint", 450 - 100 * i);
        upright_rail(&shop, "PB_SliderJoint", 448 - 100 * rails); // past a gap
        Game *game = with_arm(&shop, rail);
        course_hold(game, STILL, 3 * SECOND);
        assert_near(travel_of(game, rail).slide, 100 * rails - 55, 0.2);
        game_destroy(game);
    }
}

TEST(sliders_go_at_their_speed_or_to_their_position)
{
    static const char *const assets[] = {"PB_MotorSliderJoint", "PB_ServoSliderJoint", "PB_RigidSliderJoint"};
    for (size_t i = 0; i < COUNT_OF(assets); i++) {
        Shop shop = shop_open(world_create());
        const BrickId rail = upright_rail(&shop, assets[i], 450);
        shop_set(&shop, rail, i ? "TargetPosition" : "Speed", 2);
        Game *game = with_arm(&shop, rail);
        course_hold(game, STILL, SECOND);
        assert_near(travel_of(game, rail).slide, i ? 45 - 20 : -20, 0.5);
        game_destroy(game);
    }
}

TEST(a_spring_sags_by_its_frequency)
{
    Shop shop = shop_open(world_create());
    const BrickId rail = upright_rail(&shop, "PB_SpringSliderJoint", 450);
    shop_set(&shop, rail, "Frequency", 1);
    Game *game = with_arm(&shop, rail);
    course_hold(game, STILL, 10 * SECOND);
    assert_near(travel_of(game, rail).slide, GRAVITY / (4 * PI * PI), 0.5);
    game_destroy(game);
}

TEST(a_thruster_gives_its_force_and_a_gyroscope_keeps_it_upright)
{
    Shop shop = shop_open(world_create());
    const GridId rocket = crate(&shop, SPAN(-20, -20, 1016, 20, 20, 1076));
    const BrickId thruster =
        shop_put(&shop, "B_2x2_Thruster", int3(0, 0, 1008), orientation_pointing(SIDE_Z_NEG, SIDE_X_POS));
    shop_set(&shop, thruster, "Throttle", 1);
    shop_set(&shop, thruster, "Force", 20000);
    shop_put(&shop, "B_Gyroscope", int3(0, 0, 1078), ORIENTATION_UPRIGHT);
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, SECOND);
    assert_near(motion_of(game, rocket).velocity.z, 200000 / facts_of(game, rocket).mass.kilograms - GRAVITY,
                1);
    machines_set_velocity(game->machines, rocket, vec3(0, 0, 0), vec3(8, 0, 0));
    course_hold(game, STILL, 3 * SECOND);
    assert_above(axis_of(game, rocket, SIDE_Z_POS).z, 0.999);
    game_destroy(game);
}

static float lift_at(float degrees)
{
    Shop shop = shop_open(world_create());
    const GridId glider = crate(&shop, SPAN(-20, -20, 1000, 20, 20, 1100));
    shop_fill(&shop, "PB_AerodynamicSurface", SPAN(-20, -50, 1100, 20, 50, 1104), ORIENTATION_UPRIGHT);
    Game *game = proving_start(shop.world);
    const Vec3 heading = direction_of(0, -radians(degrees));
    machines_set_velocity(game->machines, glider, vec3_scale(heading, 1000), vec3(0, 0, 0));
    course_hold(game, STILL, 1);
    const Vec3 change = vec3_add(vec3_sub(motion_of(game, glider).velocity, vec3_scale(heading, 1000)),
                                 vec3(0, 0, GRAVITY / SECOND));
    game_destroy(game);
    return vec3_dot(change, direction_of(0, PI / 2 - radians(degrees)));
}

TEST(a_wings_lift_grows_with_its_angle_until_it_stalls)
{
    assert_near(lift_at(0), 0, 0.01);
    assert_above(lift_at(5), 1);
    assert_near(lift_at(15), 3 * lift_at(5), 0.05);
    assert_below(lift_at(30), 0.5 * lift_at(15));
}

TEST(the_boundary_keeps_the_fastest_body_in)
{
    Shop shop = shop_open(world_create());
    const uint32_t ball = shop_round(&shop, BALL_ENTITY,
                                     (Pose){vec3(LIMIT_BOUNDARY - 900, 0, 500), quat_identity()}, 0.2),
                   box = crate(&shop, SPAN(-LIMIT_BOUNDARY + 900, 0, 500, -LIMIT_BOUNDARY + 1000, 100, 600));
    Game *game = proving_start(shop.world);
    machines_set_velocity(game->machines, ball, vec3(1e9F, 0, 0), vec3(0, 0, 0));
    machines_set_velocity(game->machines, box, vec3(-1e9F, 0, 0), vec3(0, 0, 0));
    course_hold(game, STILL, 2 * SECOND);
    assert_near(motion_of(game, ball).pose.position.x, LIMIT_BOUNDARY - 10000, 10000);
    assert_near(motion_of(game, box).pose.position.x, 10000 - LIMIT_BOUNDARY, 10000);
    game_destroy(game);
}

static void set_channel(Game *game, uint32_t index, int channel)
{
    Entity entity = *world_entity(game->world, index);
    entity.data = entity_data_with(world_catalog(game->world), &entity, "CollisionChannel",
                                   value_integer(VALUE_I32, channel));
    Edit edit = {0};
    edit_put_entity(&edit, &entity);
    blob_release(entity.data);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
}

TEST(bodies_on_different_channels_pass_through_each_other)
{
    for (int channel = 0; channel <= 2; channel++) {
        Shop shop = shop_open(world_create());
        const GridId lower = crate(&shop, SPAN(-20, -20, 0, 20, 20, 40)),
                     upper = crate(&shop, SPAN(-10, -10, 60, 10, 10, 80));
        Game *game = proving_start(shop.world);
        set_channel(game, lower, 1);
        set_channel(game, upper, channel);
        course_hold(game, STILL, 2 * SECOND);
        assert_near(motion_of(game, upper).pose.position.z, channel == 2 ? 10 : 50, 0.5);
        game_destroy(game);
    }
}

TEST(a_sleeper_falls_when_the_brick_under_it_goes)
{
    Shop shop = shop_open(world_create());
    const BrickId shelf = shop_block(&shop, SPAN(-20, -20, 0, 20, 20, 100));
    const GridId box = crate(&shop, SPAN(-10, -10, 100, 10, 10, 120));
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, 2 * SECOND);
    assert_true(motion_of(game, box).is_asleep);
    Edit edit = {0};
    edit_remove(&edit, shelf);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
    course_hold(game, STILL, 2 * SECOND);
    assert_near(motion_of(game, box).pose.position.z, 10, 0.2);
    game_destroy(game);
}

TEST(a_player_pushes_a_light_crate_and_not_a_heavy_one)
{
    for (int32_t half = 14; half <= 100; half += 86) {
        Shop shop = shop_open(world_create());
        const GridId box = crate(&shop, SPAN(50, -half, 0, 50 + 2 * half, half, 40));
        Game *game = course_start(shop.world, vec3(0, 0, 0));
        const float walked = course_hold(game, AHEAD, 2 * SECOND).x,
                    pushed = motion_of(game, box).pose.position.x - 50 - (float)half;
        if (half == 14)
            assert_above(pushed, 100);
        else
            assert_below(pushed, 3);
        assert_below(walked, 50 + pushed);
        game_destroy(game);
    }
}

TEST(a_player_is_shoved_aside_by_what_moves_and_tips_what_they_stand_on)
{
    Shop shop = shop_open(world_create());
    const BrickId rail =
        shop_fill(&shop, "PB_MotorSliderJoint", SPAN(-300, 60, 0, 100, 70, 2), ORIENTATION_UPRIGHT);
    shop_set(&shop, rail, "Speed", -10);
    shop_begin_held(&shop, rail);
    shop_block(&shop, SPAN(-110, -60, 2, -90, 70, 60));
    shop.grid = GRID_MAIN;
    const BrickId pivot =
        shop_put(&shop, "B_Joint_Bearing", int3(0, 501, 30), orientation_pointing(SIDE_Y_POS, SIDE_X_POS));
    const GridId seesaw = shop_begin_held(&shop, pivot);
    shop_block(&shop, SPAN(-150, 502, 26, 150, 562, 34));
    Game *game = course_start(shop.world, vec3(0, 0, 0));
    assert_near(course_hold(game, STILL, 3 * SECOND).x, 105 + PLAYER_RADIUS, 25);
    *course_player(game) = player_state_at(vec3(100, 530, 36), 0, 0);
    course_hold(game, STILL, 3 * SECOND);
    assert_int_equal(course_player(game)->carrier, seesaw);
    assert_near(axis_of(game, seesaw, SIDE_X_POS).z, -26.0 / 150, 0.01);
    game_destroy(game);
}

TEST(a_player_swims_dives_and_comes_up_again)
{
    Game *game = course_start(world_create(), vec3(0, 0, 0));
    assert_ok(game_set_water(game, NULL, 300, &error));
    const Vec3 afloat = course_hold(game, STILL, 10 * SECOND);
    assert_near(player_eye(course_player(game)).z, 308, 8);
    assert_near(course_hold(game, AHEAD, 2 * SECOND).x, 250, 130);
    assert_below(course_hold(game, STILL_WITH(BUTTON_CROUCH), 2 * SECOND).z, afloat.z - 100);
    assert_near(course_hold(game, STILL, 10 * SECOND).z, afloat.z, 2);
    game_destroy(game);
}

TEST(a_rigid_slider_lifts_a_player_and_a_crate)
{
    Shop shop = shop_open(world_create());
    const BrickId rail = shop_fill(&shop, "PB_RigidSliderJoint", SPAN(-5, 0, 0, 5, 2, 400),
                                   orientation_pointing(SIDE_Y_POS, SIDE_Z_NEG));
    shop_set(&shop, rail, "TargetPosition", 39);
    shop_set(&shop, rail, "InterpMode", 1);
    shop_set(&shop, rail, "TopSpeed", 10);
    shop_begin_held(&shop, rail);
    shop_block(&shop, SPAN(-60, 2, 196, 60, 102, 200));
    const GridId box = crate(&shop, SPAN(30, 40, 200, 50, 60, 212));
    Game *game = course_start(shop.world, vec3(-20, 50, 202));
    assert_near(course_hold(game, STILL, 4 * SECOND).z, 395, 0.3);
    assert_near(motion_of(game, box).pose.position.z, 401, 0.3);
    game_destroy(game);
}

TEST(a_prefabs_main_grid_moves_if_its_file_says_so)
{
    for (int says_so = 0; says_so < 2; says_so++) {
        Shop shop = shop_open(world_create());
        shop_block(&shop, SPAN(-10, -10, -6, 10, 10, 6));
        world_edit_about(shop.world)->is_prefab = true;
        world_edit_about(shop.world)->is_moving_prefab = says_so;
        Buffer file = {0};
        World *world = NULL;
        assert_ok(world_write_brz(shop.world, NULL, &file, &error));
        assert_ok(world_load_bytes(buffer_bytes(&file), NULL, &world, NULL, &error));
        assert_ok(world_settle(world, &error));
        assert_int_equal(world_entity_count(world), says_so);
        assert_int_equal(grid_brick_count(world_grid(world, GRID_MAIN)), !says_so);
        world_destroy(world);
        world_destroy(shop.world);
        array_free(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_has_the_mass_and_inertia_of_its_bricks_and_weights),
        cmocka_unit_test(a_pendulum_has_its_period),
        cmocka_unit_test(a_floating_box_has_the_draught_of_its_weight),
        cmocka_unit_test(a_player_who_walks_on_a_free_raft_leaves_the_momentum_at_zero),
        cmocka_unit_test(the_state_hash_is_the_same_on_one_thread_and_two),
        cmocka_unit_test(a_motor_turns_at_its_speed_and_a_servo_holds_its_angle),
        cmocka_unit_test(a_weak_motor_does_not_lift_its_arm_and_a_limit_stops_it),
        cmocka_unit_test(rails_that_are_laid_end_to_end_act_as_one),
        cmocka_unit_test(sliders_go_at_their_speed_or_to_their_position),
        cmocka_unit_test(a_spring_sags_by_its_frequency),
        cmocka_unit_test(a_thruster_gives_its_force_and_a_gyroscope_keeps_it_upright),
        cmocka_unit_test(a_wings_lift_grows_with_its_angle_until_it_stalls),
        cmocka_unit_test(the_boundary_keeps_the_fastest_body_in),
        cmocka_unit_test(bodies_on_different_channels_pass_through_each_other),
        cmocka_unit_test(a_sleeper_falls_when_the_brick_under_it_goes),
        cmocka_unit_test(a_player_pushes_a_light_crate_and_not_a_heavy_one),
        cmocka_unit_test(a_player_is_shoved_aside_by_what_moves_and_tips_what_they_stand_on),
        cmocka_unit_test(a_player_swims_dives_and_comes_up_again),
        cmocka_unit_test(a_rigid_slider_lifts_a_player_and_a_crate),
        cmocka_unit_test(a_prefabs_main_grid_moves_if_its_file_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
