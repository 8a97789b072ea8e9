// What players do to machines, and what is done to them in mid-motion.
#include "base/text.h"
#include "formats/save.h"
#include "game/garage.h"
#include "game/moderation.h"
#include "proving.h"
#include "support/bricks.h"
#include "world/lift.h"
#include "world/survey.h"
#include "world/water.h"
#include "yard.h"

#include "game/climate.h"
#include <stdlib.h>

static Member *ada(const Game *game)
{
    return game->members.items[0];
}

static void handle(Game *game, Handling handling)
{
    assert_ok(game_handle(game, ada(game), &handling, &error));
}

static void apply(Game *game, Edit edit)
{
    assert_ok(game_edit(game, ada(game), &edit, &error));
    edit_free(&edit);
}

static void remove_brick(Game *game, BrickId id)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    apply(game, edit);
}

static Game *at_speed(uint32_t *car)
{
    Game *game = proving_start(garage_build(MACHINE_CAR));
    *car = board(game);
    course_hold(game, AHEAD, 3 * SECOND);
    assert_above(speed_along(game, *car, SIDE_X_POS), 550);
    return game;
}

// Nothing goes much faster than the car did, or leaves the ground by much.
static void run_calmly(Game *game, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        assert_below(course_hold(game, STILL, 1).z, 150);
        assert_below(fastest_speed(game->world), 900);
        for (size_t i = 0; i < world_entity_count(game->world); i++)
            assert_below(world_entity_at(game->world, i)->pose.position.z, 100);
    }
}

TEST(removing_any_part_of_a_moving_car_and_undoing_that_flings_nothing)
{
    static const char *const parts[] = {"Joint_Wheel", "Internal_Seat", "WheelEngine"};
    for (size_t i = 0; i < COUNT_OF(parts) + 2; i++) {
        for (int delay = 1; delay <= 40; delay += 39) {
            uint32_t car;
            Game *game = at_speed(&car);
            const uint64_t built = world_content_hash(game->world, NULL);
            if (i < COUNT_OF(parts))
                remove_brick(game, find_component(game->world, parts[i], 0));
            else
                handle(game, (Handling){HANDLE_DELETE, .entity = car + (uint32_t)(i - COUNT_OF(parts))});
            run_calmly(game, delay);
            assert_int_equal(course_player(game)->seat == 0, i == 1 || i == 3);
            if (!course_player(game)->seat)
                *course_player(game) = player_state_at(vec3(0, 900, 0), 0, 0);
            assert_ok(game_undo(game, ada(game), NULL, &error));
            assert_int_equal(world_content_hash(game->world, NULL), built);
            run_calmly(game, 3 * SECOND);
            assert_below(worst_joint_gap(game->world), 0.2);
            game_destroy(game);
        }
    }
}

TEST(a_car_is_built_on_as_it_drives)
{
    uint32_t car;
    Game *game = at_speed(&car);
    BodyFacts before, after;
    machines_facts(game->machines, car, &before);
    Edit edit = {0};
    const Brick brick = block_of(game->world, int3(-64, -10, 28), int3(-54, 10, 38));
    edit_add(&edit, car, &brick);
    apply(game, edit);
    machines_facts(game->machines, car, &after);
    assert_near(after.mass.kilograms - before.mass.kilograms, 2, 0.01);
    course_hold(game, AHEAD, 5);
    assert_near(speed_along(game, car, SIDE_X_POS), before.motion.velocity.x, 15);
    assert_below(worst_joint_gap(game->world), 0.1);
    game_destroy(game);
}

TEST(a_machine_is_frozen_thawed_and_sent_home_and_each_is_undone)
{
    uint32_t car;
    Game *game = at_speed(&car);
    handle(game, (Handling){HANDLE_FREEZE, .entity = car + 1});
    const Vec3 stopped = course_hold(game, AHEAD, 1);
    assert_true(vec3_equal(course_hold(game, AHEAD, SECOND), stopped));
    assert_ok(game_undo(game, ada(game), NULL, &error));
    const float far = course_hold(game, AHEAD, SECOND).x;
    assert_above(far, stopped.x + 50);
    handle(game, (Handling){HANDLE_HOME, .entity = car});
    assert_near(course_hold(game, STILL, SECOND).x, -10, 2);
    assert_ok(game_undo(game, ada(game), NULL, &error));
    assert_near(course_hold(game, STILL, SECOND).x, far, 2);
    assert_below(worst_joint_gap(game->world), 0.1);
    game_destroy(game);
}

TEST(homes_and_water_last_through_a_save_and_driving_changes_no_content)
{
    World *built = garage_build(MACHINE_CAR);
    uint32_t car;
    Game *game = at_speed(&car);
    assert_ok(game_set_water(game, NULL, 3, &error));
    assert_int_equal(world_content_hash(game->world, NULL), world_content_hash(built, NULL));
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    World *snapshot = game_snapshot(game), *loaded;
    assert_ok(world_write(snapshot, path, FORMAT_BRDB, NULL, &error));
    assert_ok(world_load(path, NULL, &loaded, NULL, &error));
    assert_int_equal(world_content_hash(loaded, NULL), world_content_hash(built, NULL));
    assert_true(poses_equal(world_entity(loaded, car)->pose, motion_of(game, car).pose));
    assert_near(world_water_level(loaded), 3, 0);
    game_replace_world(game, loaded);
    course_hold(game, STILL, 1);
    assert_above(speed_along(game, car, SIDE_X_POS), 500);
    handle(game, (Handling){HANDLE_HOME, .entity = car});
    assert_near(motion_of(game, car).pose.position.x, 0, 0);
    world_destroy(snapshot);
    world_destroy(built);
    free(path);
    scratch_remove(folder);
    game_destroy(game);
}

TEST(what_is_held_follows_the_hand_and_goes_back_by_undo)
{
    for (int is_frozen = 0; is_frozen < 2; is_frozen++) {
        Game *game = course_start(garage_build(MACHINE_CAR), vec3(-300, 0, 0));
        const uint32_t car = world_entity_at(game->world, 0)->index;
        course_hold(game, STILL, SECOND);
        if (is_frozen)
            handle(game, (Handling){HANDLE_FREEZE, .entity = car});
        handle(game, (Handling){HANDLE_GRAB, .entity = car});
        handle(game, (Handling){HANDLE_REACH, .vector = vec3(100, 0, 0)});
        handle(game, (Handling){HANDLE_TURN, .vector = vec3(0, 0, PI / 2)});
        const PlayerInput looking = {.yaw = PI / 2, .pitch = 0.3F};
        course_hold(game, looking, 2 * SECOND);
        assert_below(vec3_length(vec3_sub(motion_of(game, car).pose.position,
                                          vec3_add_scaled(player_eye(course_player(game)),
                                                          direction_of(PI / 2, 0.3F), 401.5F))),
                     3);
        assert_near(axis_of(game, car, SIDE_X_POS).x, -1, 0.01);
        assert_below(worst_joint_gap(game->world), 0.1);
        handle(game, (Handling){.kind = HANDLE_DROP});
        course_hold(game, looking, 3 * SECOND);
        assert_near(motion_of(game, car).pose.position.z, is_frozen ? 160 : 11, 4);
        assert_ok(game_undo(game, ada(game), NULL, &error));
        assert_near(motion_of(game, car).pose.position.y, 0, 1);
        game_destroy(game);
    }
}

TEST(a_grid_is_attached_by_its_socket_and_detached)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = shop_put(&shop, "B_Joint_Motor", int3(0, 0, 101), ORIENTATION_UPRIGHT);
    const GridId rotor = shop_begin_grid(&shop, int3(200, 0, 6));
    shop_block(&shop, SPAN(150, -10, 0, 250, 10, 12));
    const BrickId socket = shop_put(&shop, "B_Joint_Socket", int3(160, 0, 14), ORIENTATION_UPRIGHT);
    Game *game = course_start(shop.world, vec3(0, -300, 0));
    assert_refused(game_handle(game, ada(game), &(Handling){HANDLE_DETACH, .entity = rotor}, &error),
                   ERR_MISSING, "no joint holds");
    assert_refused(game_handle(game, ada(game), &(Handling){HANDLE_ATTACH, rotor, .joint = socket}, &error),
                   ERR_INVALID, "only to a joint");
    handle(game, (Handling){HANDLE_ATTACH, rotor, .joint = motor});
    course_hold(game, STILL, 2 * SECOND);
    assert_below(vec3_length(vec3_sub(brick_centre(game, socket), vec3(0, 0, 104))), 0.05);
    assert_near(fabsf(motion_of(game, rotor).angular_velocity.z), 2 * PI, 0.01);
    assert_refused(game_handle(game, ada(game), &(Handling){HANDLE_ATTACH, rotor, .joint = motor}, &error),
                   ERR_INVALID, "already holds");
    handle(game, (Handling){HANDLE_DETACH, .entity = rotor});
    course_hold(game, STILL, 3 * SECOND);
    assert_below(motion_of(game, rotor).pose.position.z, 60);
    game_destroy(game);
}

static Err add_crate(const Yard *yard, Member *member, int place, Error *error)
{
    Edit edit = {0};
    const Brick brick = brick_of(yard->game->world, "PB_DefaultBrick", int3(5, 5, 6), yard_place(place));
    edit_add(&edit, GRID_MAIN, &brick);
    assert_int_equal(
        edit_lift(yard->game->world, &edit, GRID_MAIN, &(Pose){.rotation = quat_identity()}, NULL), ERR_NONE);
    return yard_edit(yard, member, edit, error);
}

TEST(only_those_who_are_trusted_handle_anothers_machine)
{
    Yard yard = yard_open();
    Game *game = yard.game;
    assert_ok(add_crate(&yard, yard.ada, 1, &error));
    const uint32_t grid = world_entity_at(game->world, 0)->index;
    assert_ok(game_teleport(game, yard.bob, vec3_add(motion_of(game, grid).pose.position, vec3(0, 100, 0)),
                            &error));
    machines_place(game->machines, grid,
                   (Pose){vec3_add(motion_of(game, grid).pose.position, vec3(0, 0, 30)), quat_identity()});
    game_tick(game);
    const uint64_t before = yard_hash(&yard);
    static const HandlingKind kinds[] = {HANDLE_GRAB, HANDLE_FREEZE, HANDLE_HOME, HANDLE_DELETE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_refused(game_handle(game, yard.bob, &(Handling){kinds[i], .entity = grid}, &error), ERR_DENIED,
                       "Ada");
    assert_int_equal(yard_hash(&yard), before);
    assert_refused(game_set_water(game, yard.bob, 10, &error), ERR_DENIED, "water");
    assert_ok(game_handle(game, yard.ada, &(Handling){HANDLE_FREEZE, .entity = grid}, &error));
    yard_close(&yard);
}

TEST(a_seat_takes_one_player_and_lets_them_out_beside_it)
{
    Game *game = proving_start(garage_build(MACHINE_CAR));
    course_hold(game, STILL, SECOND);
    const uint32_t car = board(game);
    Member *bob;
    assert_ok(game_join(game, (Uuid){{5, 6, 7, 8}}, "Bob", &bob, &error));
    bob->player.state = player_state_at(vec3(20, 0, 50), 0, 0);
    assert_refused(game_interact(game, bob, brick_centre(game, course_player(game)->seat), &error),
                   ERR_DENIED, "taken");
    game_leave(game, bob);
    const float empty = motion_of(game, car).pose.position.z;
    course_hold(game, STILL, 2 * SECOND);
    assert_below(motion_of(game, car).pose.position.z, empty - 0.3); // their weight is on its springs
    game_leave_seat(game, ada(game));
    const Vec3 feet = course_hold(game, STILL, SECOND);
    assert_near(feet.y, -55, 3);
    assert_near(feet.z, 0, 0.2);
    game_destroy(game);
}

// Returns what is sat in, or else the first entity.
static uint32_t board_if_seated(Game *game)
{
    return find_component(game->world, "Internal_Seat", 0) ? board(game)
                                                           : world_entity_at(game->world, 0)->index;
}

// Every number of every component of every built-in machine, from a file or a wire.
TEST(absurd_numbers_leave_all_motion_finite_and_within_its_limits)
{
    static const double absurd[] = {NAN, INFINITY, -INFINITY, 1e30, -1e30, 1e-30, 0, -1};
    Random random = {6};
    for (int round = 0; round < 12 * MACHINE_COUNT; round++) {
        Shop shop = shop_open(garage_build((StockMachine)(round % MACHINE_COUNT)));
        for (BrickId id = 1; id < world_next_brick_id(shop.world); id++) {
            const Fittings *fittings = world_brick_state(shop.world, id, NULL).fittings;
            Blob *data = blob_retain(fittings ? fittings->components.items[0].data : NULL);
            Value field;
            for (ValueWalk walk = value_walk(value_of(data)); value_next(&walk, &field);)
                if (value_kind_is_real(field.kind) && random_next(&random) % 3 == 0)
                    shop_set(&shop, id, field.field, absurd[random_next(&random) % COUNT_OF(absurd)]);
            blob_release(data);
        }
        Game *game = proving_start(shop.world);
        assert_ok(game_set_water(game, NULL, round % 2 * 30, &error));
        const uint32_t vehicle = board_if_seated(game);
        machines_set_velocity(game->machines, vehicle, vec3(NAN, 0, INFINITY), vec3(0, NAN, 0));
        for (int second = 0; second < 3; second++)
            assert_true(vec3_is_finite(course_hold(game, random_input(&random, BUTTON_JUMP), SECOND)));
        for (size_t i = 0; i < world_entity_count(game->world); i++) {
            const Entity *entity = world_entity_at(game->world, i);
            assert_ok(entity_check(world_catalog(game->world), entity, &error));
            assert_below(vec3_length(entity->pose.position), LIMIT_BOUNDARY);
            assert_below(vec3_length(entity->angular_velocity), MOST_BODY_SPIN * 1.01);
        }
        game_destroy(game);
    }
}

TEST(a_pile_of_one_players_bodies_meets_their_quota_and_is_counted)
{
    Yard yard = yard_open();
    const int64_t most = rules_quota(yard.rules, yard.ada->uuid, QUOTA_ENTITIES);
    for (int64_t i = 0; i < most; i++)
        assert_ok(add_crate(&yard, yard.ada, (int)i + 1, &error));
    assert_refused(add_crate(&yard, yard.ada, (int)most + 1, &error), ERR_LIMIT, "entities");
    game_tick(yard.game);
    assert_int_equal(game_awake_bodies(yard.game, yard.ada->uuid), most);
    assert_int_equal(game_awake_bodies(yard.game, yard.bob->uuid), 0);
    yard_close(&yard);
}

TEST(a_frozen_entity_takes_no_velocity_and_comes_back_as_it_was_deleted)
{
    Game *game = proving_start(garage_build(MACHINE_CAR));
    const uint32_t car = world_entity_at(game->world, 0)->index;
    handle(game, (Handling){HANDLE_FREEZE, .entity = car});
    const Pose pose = motion_of(game, car).pose;
    machines_set_velocity(game->machines, car, vec3(500, 0, 0), vec3(0, 0, 9));
    course_hold(game, STILL, 10);
    const uint64_t frozen = world_content_hash(game->world, NULL);
    handle(game, (Handling){HANDLE_DELETE, .entity = car});
    assert_int_equal(world_entity_count(game->world), 0);
    assert_ok(game_undo(game, ada(game), NULL, &error));
    course_hold(game, STILL, SECOND);
    assert_int_equal(world_content_hash(game->world, NULL), frozen);
    assert_true(poses_equal(motion_of(game, car).pose, pose));
    game_destroy(game);
}

TEST(a_wheel_that_is_attached_again_is_driven_again)
{
    Game *game = course_start(garage_build(MACHINE_CAR), vec3(0, 200, 0));
    const BrickId joint = find_component(game->world, "Joint_Wheel", 0);
    const uint32_t wheel = held_by(game, joint);
    handle(game, (Handling){HANDLE_DETACH, .entity = wheel});
    machines_place(game->machines, wheel, (Pose){vec3(200, 200, 30), quat_about(vec3(0, 1, 0), 1)});
    course_hold(game, STILL, 2 * SECOND);
    handle(game, (Handling){HANDLE_ATTACH, wheel, .joint = joint});
    course_hold(game, STILL, SECOND);
    const uint32_t car = board(game);
    assert_near(course_hold(game, AHEAD, 3 * SECOND).y, 0, 60);
    assert_near(vec3_length(motion_of(game, wheel).angular_velocity) * 12, speed_along(game, car, SIDE_X_POS),
                15);
    assert_below(worst_joint_gap(game->world), 0.1);
    game_destroy(game);
}

TEST(what_is_attached_takes_all_that_hangs_from_it_along)
{
    Shop shop = shop_open(garage_build(MACHINE_CAR));
    const BrickId lift = shop_put(&shop, "B_Joint_Coupler", int3(500, 0, 101), ORIENTATION_UPRIGHT);
    Game *game = course_start(shop.world, vec3(0, 200, 0));
    const uint32_t car = world_entity_at(game->world, 0)->index;
    handle(game, (Handling){HANDLE_ATTACH, car, .joint = lift});
    assert_below(worst_joint_gap(game->world), 0.1);
    course_hold(game, STILL, SECOND);
    assert_near(motion_of(game, car).pose.position.z, 108, 0.1);
    assert_near(motion_of(game, car + 1).pose.position.x, 540, 1);
    game_destroy(game);
}

TEST(a_teleport_takes_a_player_out_of_their_seat)
{
    uint32_t car;
    Game *game = at_speed(&car);
    assert_ok(game_teleport(game, ada(game), vec3(0, 900, 0), &error));
    assert_near(course_hold(game, STILL, 3 * SECOND).x, 0, 0.1);
    assert_near(speed_along(game, car, SIDE_X_POS), 0, 1); // parked
    game_destroy(game);
}

TEST(any_run_of_handling_in_mid_motion_is_undone_to_what_was_built)
{
    for (uint64_t seed = 0; seed < 4 * MACHINE_COUNT; seed++) {
        Random random = {seed};
        Game *game = course_start(garage_build((StockMachine)(seed % MACHINE_COUNT)), vec3(0, 300, 0));
        const uint64_t built = world_content_hash(game->world, NULL);
        board_if_seated(game);
        for (int step = 0; step < 25; step++) {
            Handling handling = {(HandlingKind)(random_next(&random) % HANDLE_COUNT),
                                 .vector = vec3(1, 0, 0)};
            handling.entity = (uint32_t)random_between(&random, 2, 7);
            handling.joint = find_component(game->world, "Internal_", random_between(&random, 0, 8));
            if (handling.kind != HANDLE_DELETE || step % 3 == 0)
                (void)!game_handle(game, ada(game), &handling, NULL);
            course_hold(game, random_input(&random, BUTTON_JUMP), 8);
            assert_below(fastest_speed(game->world), 3000);
        }
        (void)!game_handle(game, ada(game), &(Handling){.kind = HANDLE_DROP}, NULL);
        assert_ok(game_teleport(game, ada(game), vec3(0, 90000, 0), &error));
        while (game_history(game, ada(game))->steps[HISTORY_UNDO].count) {
            Error error = {0};
            if (game_undo(game, ada(game), NULL, &error) != ERR_NONE)
                assert_string_equal(error.message, "that is already as it was; undo again to skip that step");
            course_hold(game, STILL, 2);
        }
        assert_int_equal(world_content_hash(game->world, NULL), built);
        course_hold(game, STILL, SECOND);
        assert_below(worst_joint_gap(game->world), 0.5);
        game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(removing_any_part_of_a_moving_car_and_undoing_that_flings_nothing),
        cmocka_unit_test(a_car_is_built_on_as_it_drives),
        cmocka_unit_test(a_machine_is_frozen_thawed_and_sent_home_and_each_is_undone),
        cmocka_unit_test(homes_and_water_last_through_a_save_and_driving_changes_no_content),
        cmocka_unit_test(what_is_held_follows_the_hand_and_goes_back_by_undo),
        cmocka_unit_test(a_grid_is_attached_by_its_socket_and_detached),
        cmocka_unit_test(only_those_who_are_trusted_handle_anothers_machine),
        cmocka_unit_test(a_seat_takes_one_player_and_lets_them_out_beside_it),
        cmocka_unit_test(absurd_numbers_leave_all_motion_finite_and_within_its_limits),
        cmocka_unit_test(a_pile_of_one_players_bodies_meets_their_quota_and_is_counted),
        cmocka_unit_test(a_frozen_entity_takes_no_velocity_and_comes_back_as_it_was_deleted),
        cmocka_unit_test(a_wheel_that_is_attached_again_is_driven_again),
        cmocka_unit_test(what_is_attached_takes_all_that_hangs_from_it_along),
        cmocka_unit_test(a_teleport_takes_a_player_out_of_their_seat),
        cmocka_unit_test(any_run_of_handling_in_mid_motion_is_undone_to_what_was_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
