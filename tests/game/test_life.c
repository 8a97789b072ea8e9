// Harm, death and checkpoints.
#include "game/garage.h"
#include "game/life.h"
#include "game/pads.h"
#include "game/wiring.h"
#include "proving.h"
#include "world/survey.h"

static Member *ada(const Game *game)
{
    return game->members.items[0];
}

static void make_harmful(World *world, BrickId brick, double damage, double repeat_seconds)
{
    add_component(world, brick, "Component_Damage", "Damage", damage, "RepeatDelay", repeat_seconds, NULL);
}

// Once they can be hurt.
static Game *start_at(World *world, Vec3 feet)
{
    Game *game = course_start(world, feet);
    course_hold(game, STILL, SECOND);
    return game;
}

static Game *before_lava(double damage, double repeat_seconds)
{
    World *world = world_create();
    for (int32_t x = 50; x < 450; x += 20)
        make_harmful(world, place_block(world, int3(x, -50, 0), int3(x + 20, 50, 4)), damage, repeat_seconds);
    return start_at(world, vec3(0, 0, 0));
}

TEST(a_harmful_floor_stings_once_or_at_its_own_pace_and_wounds_heal)
{
    for (int repeats = 0; repeats < 2; repeats++) {
        Game *game = before_lava(15, repeats * 0.5);
        course_hold(game, AHEAD, 2 * SECOND);
        assert_int_equal(member_vitals(ada(game)).lost, repeats ? 60 : 15);
        assert_ok(game_teleport(game, ada(game), vec3(0, 500, 0), &error));
        course_hold(game, STILL, 4 * SECOND);
        assert_int_equal(member_vitals(ada(game)).lost, repeats ? 60 : 15);
        course_hold(game, STILL, 9 * SECOND);
        assert_int_equal(member_vitals(ada(game)).lost, 0);
        game_destroy(game);
    }
}

TEST(the_dead_lie_still_and_come_back_whole_and_whoever_flies_is_safe)
{
    Game *game = before_lava(100, 0);
    assert_true(course_hold(game, AHEAD_WITH(BUTTON_FLY), SECOND / 2).x > 40);
    assert_int_equal(member_vitals(ada(game)).lost, 0);
    assert_ok(game_teleport(game, ada(game), vec3(0, 0, 0), &error));
    course_hold(game, AHEAD, SECOND);
    assert_true(member_is_dead(ada(game)) && course_player(game)->position.x < 70);
    assert_refused(game_interact(game, ada(game), vec3(0, 0, 0), &error), ERR_DENIED, "back on your feet");
    const uint32_t teleports = ada(game)->teleports;
    course_hold(game, STILL, DEAD_TICKS - SECOND / 2);
    assert_true(!member_vitals(ada(game)).lost && ada(game)->teleports == teleports + 1);
    game_destroy(game);
}

TEST(a_brick_harms_by_its_shape_and_on_a_moving_grid)
{
    World *world = world_create();
    make_harmful(
        world,
        place_brick(world, GRID_MAIN, brick_of(world, "PB_DefaultPole", int3(50, 50, 20), int3(0, 0, 20))),
        10, 0);
    Entity cart = entity_of(world, 2, "Entity_DynamicBrickGrid", vec3(300, 0, 30));
    cart.pose.rotation = quat_about(vec3(0, 0, 1), 0.5F);
    cart.is_frozen = true;
    place_entity(world, cart);
    make_harmful(
        world,
        place_brick(world, 2, brick_of(world, "PB_DefaultMicroBrick", int3(10, 200, 30), int3(0, 0, 0))), 30,
        0);
    Game *game = start_at(world, vec3(48, 48, 0)); // within the pole's box
    course_hold(game, STILL, 5);
    assert_int_equal(member_vitals(ada(game)).lost, 0);
    course_hold(game, (PlayerInput){.forward = 1, .yaw = radians(-135)}, 15);
    assert_int_equal(member_vitals(ada(game)).lost, 10);
    course_hold(game, AHEAD, 2 * SECOND);
    assert_int_equal(member_vitals(ada(game)).lost, 40);
    game_destroy(game);
}

TEST(a_fall_hurts_by_its_speed_if_the_server_says_so)
{
    for (int round = 0; round < 12; round++) {
        const float height = 100 + 100 * (float)round;
        Game *game = start_at(world_create(), vec3(0, 0, 0));
        game->has_impact_damage = round != 5;
        assert_ok(game_teleport(game, ada(game), vec3(0, 0, height), &error));
        while (course_hold(game, STILL, 1).z > 0.1F)
            assert_int_equal(member_vitals(ada(game)).lost, 0);
        assert_near(member_vitals(ada(game)).lost,
                    round == 5 ? 0 : float_clamp((sqrtf(2 * GRAVITY * height) - 700) / 7, 0, 100), 3.5);
        game_destroy(game);
    }
}

TEST(a_car_at_speed_hurts_whom_it_hits_but_not_its_driver_and_a_sprint_into_it_nobody)
{
    Game *game = proving_start(garage_build(MACHINE_CAR));
    game->has_impact_damage = true;
    Member *bob = course_join(game, "Bob");
    assert_ok(game_teleport(game, bob, vec3(-300, 0, 0), &error));
    for (int tick = 0; tick < 3 * SECOND; tick++) {
        input_latch_put(&bob->input, &(PlayerInput){.forward = tick < 2 * SECOND, .buttons = BUTTON_SPRINT});
        course_hold(game, STILL, 1);
    }
    assert_int_equal(member_vitals(bob).lost, 0);
    assert_ok(game_teleport(game, bob, vec3(0, 900, 0), &error));
    const uint32_t car = board(game);
    const Vec3 at = course_hold(game, AHEAD, 5 * SECOND);
    assert_ok(game_teleport(
        game, bob, vec3_add_scaled(vec3(at.x, at.y, 0), axis_of(game, car, SIDE_X_POS), 250), &error));
    course_hold(game, AHEAD, SECOND);
    assert_true(member_vitals(bob).lost > 20 && member_vitals(bob).harm == HARM_CRASH);
    assert_int_equal(member_vitals(ada(game)).lost, 0);
    game_destroy(game);
}

TEST(a_checkpoint_is_taken_by_foot_and_lasts_until_it_goes_or_is_given_up)
{
    World *world = world_create();
    const BrickId pad =
        place_brick(world, GRID_MAIN, brick_of(world, "B_CheckPoint", int3(20, 20, 2), int3(100, 0, 2)));
    place_brick(world, GRID_MAIN, brick_of(world, "B_SpawnPoint", int3(20, 20, 2), int3(-400, 0, 2)));
    Game *game = start_at(world, vec3(0, 0, 0));
    assert_true(course_hold(game, AHEAD, 3 * SECOND).x > 300);
    checkpoint_forget_if_near(game, ada(game));
    game_respawn(game, ada(game));
    assert_near(course_hold(game, STILL, 10).x, 100, 0.1);
    checkpoint_forget_if_near(game, ada(game));
    game_respawn(game, ada(game));
    assert_near(course_hold(game, STILL, 10).x, -400, 0.1);
    checkpoint_take(ada(game), pad);
    Edit edit = {0};
    edit_remove(&edit, pad);
    assert_ok(game_edit(game, ada(game), &edit, &error));
    edit_free(&edit);
    game_respawn(game, ada(game));
    assert_near(course_hold(game, STILL, 10).x, -400, 0.1);
    game_destroy(game);
}

TEST(the_parkours_checkpoints_bring_back_whom_its_spikes_kill)
{
    Game *game = proving_start(corpus_world("world-parkour.brdb"));
    int checkpoints = 0;
    for (BrickId pad; (pad = find_component(game->world, "Component_CheckPoint", checkpoints));
         checkpoints++) {
        checkpoint_take(ada(game), pad);
        game_respawn(game, ada(game));
        const Vec3 place = course_hold(game, STILL, 3 * SECOND / 2);
        assert_below(vec3_length(vec3_sub(place, brick_centre(game, pad))), 80);
        assert_int_equal(member_vitals(ada(game)).lost, 0);
    }
    assert_int_equal(checkpoints, 29);
    const BrickId last = find_component(game->world, "Component_CheckPoint", 28);
    ada(game)->life.checkpoint = 0;
    assert_ok(game_interact(game, ada(game), brick_centre(game, last), &error));
    assert_ok(game_teleport(game, ada(game), vec3(-110, -8675, 190), &error)); // over spikes
    course_hold(game, STILL, SECOND);
    assert_true(member_is_dead(ada(game)));
    assert_below(vec3_length(vec3_sub(course_hold(game, STILL, DEAD_TICKS), brick_centre(game, last))), 80);
    game_destroy(game);
}

TEST(the_parkours_teleport_takes_whoever_presses_its_button)
{
    Game *game = proving_start(corpus_world("world-parkour.brdb"));
    const Vec3 destination = brick_centre(game, find_component(game->world, "TeleportDestination", 0));
    for (int press = 0; press < 4; press++) {
        assert_ok(game_teleport(game, ada(game), vec3(-330, 700, 180), &error));
        work(game, find_component(game->world, "AnimatedButton", press / 2));
        game_let_go(ada(game));
        assert_below(vec3_length(vec3_sub(course_hold(game, STILL, SECOND / 2), destination)), 80);
    }
    game_destroy(game);
}

TEST(a_moving_grid_harms_at_the_height_of_the_head)
{
    World *world = world_create();
    Entity beam = entity_of(world, 2, "Entity_DynamicBrickGrid", vec3(40, 0, 42));
    beam.is_frozen = true;
    place_entity(world, beam);
    make_harmful(
        world, place_brick(world, 2, brick_of(world, "PB_DefaultMicroBrick", int3(4, 50, 4), int3(0, 0, 0))),
        30, 0);
    Game *game = start_at(world, vec3(0, 0, 0));
    course_hold(game, AHEAD, SECOND / 2);
    assert_int_equal(member_vitals(ada(game)).lost, 30);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_harmful_floor_stings_once_or_at_its_own_pace_and_wounds_heal),
        cmocka_unit_test(the_dead_lie_still_and_come_back_whole_and_whoever_flies_is_safe),
        cmocka_unit_test(a_brick_harms_by_its_shape_and_on_a_moving_grid),
        cmocka_unit_test(a_fall_hurts_by_its_speed_if_the_server_says_so),
        cmocka_unit_test(a_car_at_speed_hurts_whom_it_hits_but_not_its_driver_and_a_sprint_into_it_nobody),
        cmocka_unit_test(a_checkpoint_is_taken_by_foot_and_lasts_until_it_goes_or_is_given_up),
        cmocka_unit_test(the_parkours_checkpoints_bring_back_whom_its_spikes_kill),
        cmocka_unit_test(the_parkours_teleport_takes_whoever_presses_its_button),
        cmocka_unit_test(a_moving_grid_harms_at_the_height_of_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
