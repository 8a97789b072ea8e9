#include "course.h"
#include "support/test.h"

#define assert_near(value, expected, tolerance) assert_float_equal((value), (expected), (tolerance))

enum { SECOND = TICKS_PER_SECOND };

static bool is_on_ground(const Game *game)
{
    return course_player(game)->stance & STANCE_ON_GROUND;
}

// Its near face is at x = 50.
static Game *start_before_block(int32_t height)
{
    World *world = world_create();
    place_block(world, int3(50, -500, 0), int3(1050, 500, height));
    return course_start(world, vec3(0, 0, 0));
}

static float speed_with(PlayerInput input)
{
    Game *game = course_start(world_create(), vec3(0, 0, 0));
    const Vec3 from = course_hold(game, input, SECOND);
    const float speed = vec3_length(vec3_sub(course_hold(game, input, SECOND), from));
    game_destroy(game);
    return speed;
}

TEST(each_gait_has_its_speed_and_diagonals_are_no_faster)
{
    assert_near(speed_with(AHEAD), PLAYER_WALK_SPEED, 0.1);
    assert_near(speed_with((PlayerInput){.forward = 1, .right = -1, .yaw = 1}), PLAYER_WALK_SPEED, 0.1);
    assert_near(speed_with(AHEAD_WITH(BUTTON_SPRINT)), PLAYER_SPRINT_SPEED, 0.1);
    assert_near(speed_with(AHEAD_WITH(BUTTON_CROUCH)), PLAYER_CROUCH_SPEED, 0.1);
    assert_near(speed_with(AHEAD_WITH(BUTTON_FLY)), PLAYER_FLY_SPEED, 0.5);
    assert_near(speed_with(AHEAD_WITH(BUTTON_FLY | BUTTON_SPRINT)), PLAYER_FLY_SPRINT_SPEED, 0.5);
}

TEST(right_is_plus_y_and_letting_go_stops_within_a_stud)
{
    Game *game = course_start(world_create(), vec3(0, 0, 0));
    const Vec3 released = course_hold(game, (PlayerInput){.right = 1}, SECOND);
    assert_true(released.y > 140);
    const Vec3 stopped = course_hold(game, STILL, SECOND);
    assert_true(stopped.y - released.y < 10);
    assert_near(stopped.x, 0, 0.01);
    assert_near(stopped.z, 0, 0.01);
    game_destroy(game);
}

TEST(a_brick_is_a_step_and_anything_higher_is_a_wall)
{
    for (int32_t height = 2; height <= 16; height += 2) {
        Game *game = start_before_block(height);
        const Vec3 end = course_hold(game, AHEAD, SECOND);
        assert_near(end.z, height <= PLAYER_STEP_HEIGHT ? height : 0, 0.02);
        assert_near(end.x, height <= PLAYER_STEP_HEIGHT ? 145 : 50 - PLAYER_RADIUS,
                    height <= PLAYER_STEP_HEIGHT ? 1.5 : 0.05);
        game_destroy(game);
    }
}

TEST(a_step_is_climbed_slowly_and_at_a_glancing_angle_too)
{
    const PlayerInput inputs[] = {{.forward = 0.1F}, {.forward = 1, .yaw = radians(82)}};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Game *game = start_before_block(12);
        course_player(game)->position.x = 50 - PLAYER_RADIUS;
        assert_near(course_hold(game, inputs[i], SECOND).z, 12, 0.02);
        game_destroy(game);
    }
}

TEST(a_step_under_a_low_ceiling_is_not_climbed)
{
    World *world = world_create();
    place_block(world, int3(50, -50, 0), int3(150, 50, 12));
    place_block(world, int3(20, -50, 56), int3(150, 50, 60));
    Game *game = course_start(world, vec3(0, 0, 0));
    assert_near(course_hold(game, AHEAD, SECOND).x, 50 - PLAYER_RADIUS, 0.1);
    assert_near(course_hold(game, AHEAD_WITH(BUTTON_CROUCH), SECOND).z, 12, 0.02);
    game_destroy(game);
}

TEST(stairs_are_followed_up_and_down_with_a_smooth_eye)
{
    for (int start = 0; start < 20; start++) {
        World *world = world_create();
        for (int32_t step = 0; step < 10; step++)
            place_block(world, int3(50 + 20 * step, -50, 12 * step),
                        int3(470 - 20 * step, 50, 12 * step + 12));
        Game *game = course_start(world, vec3(0.13F * (float)start, 0, 0));
        float highest = 0;
        while (course_player(game)->position.x < 500) {
            const float eye = player_eye(course_player(game)).z, x = course_player(game)->position.x;
            const Vec3 at = course_hold(game, AHEAD_WITH(start % 2 ? BUTTON_SPRINT : 0), 1);
            highest = float_max(highest, at.z);
            assert_true(is_on_ground(game));
            assert_true(at.x > x);
            assert_true(fabsf(player_eye(course_player(game)).z - eye) < PLAYER_STEP_HEIGHT / 2.0F);
        }
        assert_near(highest, 120, 0.02);
        game_destroy(game);
    }
}

// It rises by `rise` from x = 50 to x = 150, and falls again from there.
static World *world_with_ridge(int32_t rise)
{
    World *world = world_create();
    for (int side = 0; side < 2; side++) {
        Brick ramp = brick_of(world, "PB_DefaultMicroRamp", int3(50, 200, rise / 2),
                              int3(100 + 100 * side, 0, rise / 2));
        ramp.orientation = side ? ORIENTATION_UPRIGHT : ORIENTATION_UPRIGHT + 2;
        place_brick(world, GRID_MAIN, ramp);
    }
    return world;
}

TEST(a_ramp_is_followed_up_and_down_at_full_speed)
{
    Game *game = course_start(world_with_ridge(120), vec3(0, 0, 0));
    float highest = 0;
    for (int tick = 0; tick < 70; tick++) {
        highest = float_max(highest, course_hold(game, AHEAD_WITH(BUTTON_SPRINT), 1).z);
        assert_true(is_on_ground(game));
    }
    assert_near(highest, 120, 0.1);
    assert_near(course_player(game)->position.x, 307, 3);
    game_destroy(game);
}

TEST(a_steep_slope_cannot_be_climbed_even_by_jumping)
{
    Game *game = course_start(world_with_ridge(200), vec3(0, 0, 0));
    for (int tick = 0; tick < 5 * SECOND; tick++)
        assert_true(course_hold(game, AHEAD_WITH(BUTTON_JUMP | BUTTON_SPRINT), 1).z < PLAYER_JUMP_HEIGHT + 1);
    *course_player(game) = player_state_at(vec3(100, 0, 130), 0, 0);
    assert_near(course_hold(game, STILL, 2 * SECOND).z, 0, 0.02);
    game_destroy(game);
}

static void check_stands_still(World *world, Vec3 above)
{
    Game *game = course_start(world, above);
    const Vec3 landed = course_hold(game, STILL, SECOND);
    assert_near(landed.x, above.x, 0.2);
    assert_true(is_on_ground(game) && landed.z > 30);
    assert_true(vec3_length(vec3_sub(course_hold(game, STILL, 10 * SECOND), landed)) < 0.01F);
    game_destroy(game);
}

TEST(a_player_stands_still_on_a_slope_and_on_an_edge)
{
    check_stands_still(world_with_ridge(100), vec3(100, 0, 90));
    World *world = world_create();
    place_block(world, int3(0, -50, 0), int3(100, 50, 60));
    check_stands_still(world, vec3(-1, 0, 70));
}

TEST(a_jump_clears_three_bricks_but_not_four)
{
    for (int32_t bricks = 3; bricks <= 4; bricks++) {
        Game *game = start_before_block(12 * bricks);
        course_hold(game, AHEAD, SECOND);
        course_hold(game, AHEAD_WITH(BUTTON_JUMP), 1);
        float highest = 0;
        for (int tick = 0; tick < SECOND; tick++)
            highest = float_max(highest, course_hold(game, AHEAD, 1).z);
        assert_near(highest, PLAYER_JUMP_HEIGHT, 0.1);
        assert_near(course_player(game)->position.z, bricks == 3 ? 36 : 0, 0.02);
        game_destroy(game);
    }
}

static bool jumps_after_leaving_an_edge(int ticks_late)
{
    World *world = world_create();
    place_block(world, int3(-50, -50, 0), int3(50, 50, 400));
    Game *game = course_start(world, vec3(0, 0, 400));
    while (is_on_ground(game))
        course_hold(game, AHEAD, 1);
    course_hold(game, AHEAD, ticks_late);
    course_hold(game, AHEAD_WITH(BUTTON_JUMP), 1);
    const bool jumped = course_player(game)->velocity.z > 0;
    game_destroy(game);
    return jumped;
}

static bool jumps_when_pressed_before_landing(float height)
{
    Game *game = course_start(world_create(), vec3(0, 0, 200));
    while (course_player(game)->position.z > height)
        course_hold(game, STILL, 1);
    course_hold(game, STILL_WITH(BUTTON_JUMP), 1);
    while (!is_on_ground(game))
        course_hold(game, STILL, 1);
    const bool jumped = course_hold(game, STILL, 2).z > 1;
    game_destroy(game);
    return jumped;
}

TEST(a_jump_a_little_late_or_early_still_counts)
{
    assert_true(jumps_after_leaving_an_edge(4));
    assert_false(jumps_after_leaving_an_edge(8));
    assert_true(jumps_when_pressed_before_landing(40));
    assert_false(jumps_when_pressed_before_landing(120));
}

TEST(a_door_of_two_studs_by_four_bricks_lets_a_player_through)
{
    World *world = world_create();
    place_block(world, int3(50, -100, 0), int3(60, -10, 100));
    place_block(world, int3(50, 10, 0), int3(60, 100, 100));
    place_block(world, int3(50, -10, 48), int3(60, 10, 100));
    Game *game = course_start(world, vec3(0, 5, 0)); // off its middle
    assert_true(course_hold(game, AHEAD, SECOND).x > 100);
    game_destroy(game);
}

TEST(a_crouching_player_stays_down_until_there_is_room)
{
    World *world = world_create();
    place_block(world, int3(50, -50, PLAYER_CROUCH_HEIGHT), int3(150, 50, 100));
    Game *game = course_start(world, vec3(0, 0, 0));
    assert_true(course_hold(game, AHEAD, SECOND).x < 50);
    assert_true(course_hold(game, AHEAD_WITH(BUTTON_CROUCH), SECOND).x > 100);
    course_hold(game, STILL_WITH(BUTTON_JUMP), SECOND);
    assert_true(course_player(game)->stance & STANCE_CROUCHING);
    assert_near(player_eye(course_player(game)).z, PLAYER_CROUCH_EYE_HEIGHT, 0.2);
    course_hold(game, AHEAD, 2 * SECOND);
    assert_false(course_player(game)->stance & STANCE_CROUCHING);
    assert_near(course_player(game)->eye_height, PLAYER_EYE_HEIGHT, 0.01);
    game_destroy(game);
}

// A floor and a wall of wedges, which cannot be merged, so every seam is there.
static void check_seams_at(Int3 origin)
{
    World *world = world_create();
    for (int32_t x = 5; x < 700; x += 10) {
        for (int32_t i = 0; i < 2 * 9; i++) {
            const Int3 centre = i < 6 ? int3(x, 10 * (i / 2) - 15, 2) : int3(x, 15, 10 * (i / 2) - 25);
            Brick wedge =
                brick_of(world, "PB_DefaultMicroWedge", int3(5, 5, i < 6 ? 2 : 5), int3_add(origin, centre));
            wedge.orientation = (Orientation)(ORIENTATION_UPRIGHT + 2 * (i % 2));
            place_brick(world, GRID_MAIN, wedge);
        }
    }
    const Vec3 corner = vec3_of(origin);
    Game *game = course_start(world, vec3_add(corner, vec3(20, 0, 4)));
    const PlayerInput along_wall = {.forward = 1, .yaw = radians(5), .buttons = BUTTON_SPRINT};
    Vec3 last = course_hold(game, along_wall, 20);
    for (int tick = 0; tick < 110; tick++) {
        const Vec3 at = course_hold(game, along_wall, 1);
        assert_near(at.x - last.x, 4.65, 0.1);
        assert_near(at.z - corner.z, 4, 0.07);
        last = at;
    }
    game_destroy(game);
}

TEST(seams_do_not_catch_a_player_even_at_the_boundary)
{
    check_seams_at(int3(0, 0, 0));
    check_seams_at(int3(LIMIT_BOUNDARY - 1000, 100 - LIMIT_BOUNDARY, LIMIT_BOUNDARY - 1000));
}

TEST(a_fall_or_flight_at_top_speed_stops_at_a_microbrick)
{
    World *world = world_create();
    place_block(world, int3(-50, -50, 100), int3(50, 50, 102));
    place_block(world, int3(3000, -50, 0), int3(3002, 50, 400));
    Game *game = course_start(world, vec3(0, 0, 9000));
    course_hold(game, STILL, 4 * SECOND);
    assert_near(course_player(game)->velocity.z, -PLAYER_FALL_SPEED, 10);
    assert_near(course_hold(game, STILL, 2 * SECOND).z, 102, 0.02);
    const Vec3 end = course_hold(game, AHEAD_WITH(BUTTON_FLY | BUTTON_SPRINT), 3 * SECOND);
    assert_near(end.x, 3000 - PLAYER_RADIUS, 0.05);
    game_destroy(game);
}

TEST(a_flying_player_hovers_rises_and_follows_the_look)
{
    Game *game = course_start(world_create(), vec3(0, 0, 0));
    assert_true(course_hold(game, STILL_WITH(BUTTON_FLY | BUTTON_JUMP), SECOND).z > 300);
    const Vec3 hover = course_hold(game, STILL_WITH(BUTTON_FLY), SECOND);
    assert_near(course_hold(game, STILL_WITH(BUTTON_FLY), SECOND).z, hover.z, 0.001);
    const Vec3 way =
        vec3_sub(course_hold(game, (PlayerInput){1, 0, 0, radians(45), BUTTON_FLY}, SECOND), hover);
    assert_near(way.x, way.z, 0.1);
    assert_near(course_hold(game, STILL_WITH(BUTTON_FLY | BUTTON_CROUCH), 3 * SECOND).z, 0, 0.02);
    game_destroy(game);
}

TEST(the_boundary_keeps_a_player_in)
{
    Game *game = course_start(world_create(), vec3(LIMIT_BOUNDARY - 500, 0, LIMIT_BOUNDARY - 700));
    const Vec3 end = course_hold(game, AHEAD_WITH(BUTTON_FLY | BUTTON_SPRINT | BUTTON_JUMP), 2 * SECOND);
    assert_near(end.x - LIMIT_BOUNDARY, -PLAYER_RADIUS, 0.2);
    assert_near(end.z - LIMIT_BOUNDARY, -PLAYER_HEIGHT, 0.5);
    game_destroy(game);
}

TEST(a_player_inside_bricks_gets_out)
{
    Game *game = start_before_block(600);
    course_player(game)->position = vec3(500, 0, 100);
    course_hold(game, STILL, 1);
    assert_false(is_inside_bricks(game->world, course_player(game)));
    game_destroy(game);
}

TEST(a_player_wedged_between_steep_slopes_can_jump)
{
    World *world = world_with_ridge(200);
    place_block(world, int3(20, -200, 0), int3(50, 200, 200));
    Game *game = course_start(world, vec3(62, 0, 100));
    const float wedged = course_hold(game, STILL, 2 * SECOND).z;
    assert_true(wedged > 30);
    assert_true(course_hold(game, STILL_WITH(BUTTON_JUMP), 15).z > wedged + 30);
    game_destroy(game);
}

TEST(a_player_pushes_another_but_not_through_a_wall)
{
    World *world = world_create();
    place_block(world, int3(100, -200, 0), int3(102, 200, 200));
    Game *game = course_start(world, vec3(0, 0, 0));
    PlayerState *other = &course_join(game, "Grace")->player.state;
    *other = player_state_at(vec3(40, 0, 0), 0, 0);
    for (int tick = 0; tick < SECOND; tick++) {
        course_hold(game, AHEAD_WITH(BUTTON_FLY | BUTTON_SPRINT), 1);
        assert_true(other->position.x < 100 - PLAYER_RADIUS + 0.1F);
    }
    assert_true(other->position.x > 80);
    game_destroy(game);
}

static World *rubble(uint64_t seed)
{
    World *world = world_create();
    Random random = {seed};
    for (int i = 0; i < 1500; i++) {
        Edit edit = {0};
        Brick brick = brick_at_random(world_catalog(world), &random, 400);
        brick.position.z = abs(brick.position.z) / 6;
        edit_add(&edit, GRID_MAIN, &brick);
        assert_ok(world_apply(world, &edit, &(EditOptions){.allow_overlaps = true}, &error));
        edit_free(&edit);
    }
    return world;
}

// Returns a hash of the whole way.
static uint64_t roam(Game *game, uint64_t seed)
{
    Random random = {seed};
    uint64_t hash = 0;
    for (int turn = 0; turn < 60; turn++) {
        PlayerInput input = random_input(&random, BUTTON_ALL);
        Vec3 at = course_player(game)->position;
        if (hypotf(at.x, at.y) > 300)
            input = (PlayerInput){.forward = 1, .yaw = atan2f(-at.y, -at.x), .buttons = BUTTON_JUMP};
        for (int tick = 0; tick < 20; tick++) {
            const Vec3 before = at;
            at = course_hold(game, input, 1);
            assert_false(is_inside_bricks(game->world, course_player(game)));
            // No jolt: it moves no further than its speed and a step explain.
            assert_true(vec3_length(vec3_sub(at, before)) < 55);
            hash = hash_join(hash, hash_bytes(&at, sizeof at));
        }
    }
    return hash;
}

TEST(roaming_through_rubble_never_enters_it_and_replays_exactly)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        World *world = rubble(seed);
        Game *first = course_start(world_copy(world), vec3(0, 0, 150)),
             *second = course_start(world, vec3(0, 0, 150));
        assert_int_equal(roam(first, seed), roam(second, seed));
        game_destroy(first);
        game_destroy(second);
    }
}

TEST(a_prediction_from_a_state_alone_matches_the_game)
{
    Game *game = course_start(rubble(7), vec3(0, 0, 150));
    Random random = {7};
    for (int turn = 0; turn < 20; turn++) {
        const PlayerInput input = random_input(&random, BUTTON_JUMP | BUTTON_CROUCH | BUTTON_SPRINT);
        Physics *physics = physics_create(game->world, CONTACTS_OF_A_CLIENT);
        Player predicted;
        player_init(&predicted, physics, *course_player(game));
        for (int tick = 0; tick < 15; tick++) {
            player_steer(&predicted, &input);
            physics_step(physics);
            player_settle(&predicted);
        }
        assert_true(vec3_length(vec3_sub(course_hold(game, input, 15), predicted.state.position)) < 0.05F);
        player_free(&predicted);
        physics_destroy(physics);
    }
    game_destroy(game);
}

TEST(a_player_who_only_clings_to_a_ledge_slides_off)
{
    World *world = world_create();
    place_block(world, int3(0, -50, 0), int3(100, 50, 60));
    Game *game = course_start(world, vec3(-PLAYER_RADIUS + 1, 0, 70));
    assert_near(course_hold(game, STILL, 2 * SECOND).z, 0, 0.2);
    game_destroy(game);
}

TEST(a_threshold_is_stepped_over_though_the_lintel_leaves_no_room_for_a_full_step)
{
    for (int32_t height = 2; height <= 8; height += 2) {
        World *world = world_create();
        place_block(world, int3(50, -50, 0), int3(150, 50, height));
        place_block(world, int3(48, -50, height + 52), int3(60, 50, 90));
        Game *game = course_start(world, vec3(0, 0, 0));
        assert_true(course_hold(game, AHEAD, SECOND).x > 100);
        game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gait_has_its_speed_and_diagonals_are_no_faster),
        cmocka_unit_test(right_is_plus_y_and_letting_go_stops_within_a_stud),
        cmocka_unit_test(a_brick_is_a_step_and_anything_higher_is_a_wall),
        cmocka_unit_test(a_step_is_climbed_slowly_and_at_a_glancing_angle_too),
        cmocka_unit_test(a_step_under_a_low_ceiling_is_not_climbed),
        cmocka_unit_test(stairs_are_followed_up_and_down_with_a_smooth_eye),
        cmocka_unit_test(a_ramp_is_followed_up_and_down_at_full_speed),
        cmocka_unit_test(a_steep_slope_cannot_be_climbed_even_by_jumping),
        cmocka_unit_test(a_player_stands_still_on_a_slope_and_on_an_edge),
        cmocka_unit_test(a_jump_clears_three_bricks_but_not_four),
        cmocka_unit_test(a_jump_a_little_late_or_early_still_counts),
        cmocka_unit_test(a_door_of_two_studs_by_four_bricks_lets_a_player_through),
        cmocka_unit_test(a_crouching_player_stays_down_until_there_is_room),
        cmocka_unit_test(seams_do_not_catch_a_player_even_at_the_boundary),
        cmocka_unit_test(a_fall_or_flight_at_top_speed_stops_at_a_microbrick),
        cmocka_unit_test(a_flying_player_hovers_rises_and_follows_the_look),
        cmocka_unit_test(the_boundary_keeps_a_player_in),
        cmocka_unit_test(a_player_inside_bricks_gets_out),
        cmocka_unit_test(a_player_wedged_between_steep_slopes_can_jump),
        cmocka_unit_test(a_player_pushes_another_but_not_through_a_wall),
        cmocka_unit_test(roaming_through_rubble_never_enters_it_and_replays_exactly),
        cmocka_unit_test(a_prediction_from_a_state_alone_matches_the_game),
        cmocka_unit_test(a_player_who_only_clings_to_a_ledge_slides_off),
        cmocka_unit_test(a_threshold_is_stepped_over_though_the_lintel_leaves_no_room_for_a_full_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
