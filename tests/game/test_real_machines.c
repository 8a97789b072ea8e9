// The corpus's machines, as their files have them.
#include "proving.h"

static BrickId device_at(const Game *game, const char *type, GridId grid)
{
    BrickId id;
    for (int i = 0; (id = find_component(game->world, type, i)) && grid_of(game, id) != grid;)
        i++;
    assert_true(id);
    return id;
}

static BrickId holder_of(const Game *game, uint32_t entity)
{
    BrickId id = 1;
    while (held_by(game, id) != entity)
        assert_true(++id < world_next_brick_id(game->world));
    return id;
}

static BrickId drivers_seat(const Game *game)
{
    BrickId id;
    for (int i = 0;
         (id = find_component(game->world, "Internal_Seat", i)) && !machines_engine_of(game->machines, id);)
        i++;
    assert_true(id);
    return id;
}

TEST(the_car_is_driven_steered_and_braked)
{
    Game *game = proving_start(corpus_world("prefab-car.brz"));
    course_hold(game, STILL, 3 * SECOND);
    work(game, drivers_seat(game));
    const uint32_t car = course_player(game)->carrier;
    course_hold(game, STILL, SECOND);
    const Vec3 at = course_hold(game, AHEAD, 5 * SECOND); // its nose is its Y
    assert_above(speed_along(game, car, SIDE_Y_POS), 400);
    assert_above(at.y, 1200);
    assert_near(at.x, 0, 150);
    course_hold(game, (PlayerInput){.forward = 1, .right = 1}, 2 * SECOND);
    keep_scene(game, "car-turning");
    assert_above(motion_of(game, car).angular_velocity.z, 0.5);
    assert_above(axis_of(game, car, SIDE_Z_POS).z, 0.95);
    course_hold(game, STILL_WITH(BUTTON_JUMP), 3 * SECOND);
    assert_below(vec3_length(motion_of(game, car).velocity), 1);
    assert_below(worst_joint_gap(game->world), 0.2);
    game_destroy(game);
}

TEST(the_cars_doors_open_and_close)
{
    Game *game = proving_start(corpus_world("prefab-car.brz"));
    course_hold(game, STILL, 2 * SECOND);
    for (int opens = 1; opens >= 0; opens--) {
        for (uint32_t door = 12; door <= 15; door++)
            work(game, device_at(game, "Switch", door));
        course_hold(game, STILL, 3 * SECOND);
        keep_scene(game, opens ? "car-doors-open" : "car-doors-closed");
        for (uint32_t door = 12; door <= 15; door++)
            assert_near(fabsf(travel_of(game, holder_of(game, door)).spin), radians(opens ? 70 : 0),
                        radians(2));
    }
    game_destroy(game);
}

TEST(the_switch_opens_the_jail_door)
{
    enum { DOOR = 270 };
    Game *game = proving_start(corpus_world("prefab-jail-door.brz"));
    course_hold(game, STILL, SECOND);
    assert_near(travel_of(game, holder_of(game, DOOR)).spin, 0, 0.001);
    keep_scene(game, "jail-closed");
    for (int opens = 1; opens >= 0; opens--) {
        work(game, device_at(game, "Switch", DOOR));
        course_hold(game, STILL, SECOND);
        if (opens)
            keep_scene(game, "jail-open");
        assert_near(fabsf(travel_of(game, holder_of(game, DOOR)).spin), opens ? PI / 2 : 0, 0.001);
    }
    game_destroy(game);
}

// Returns the farthest that they get from where they started.
static float ride(Game *game, uint32_t platform, Vec3 spot, int ticks)
{
    const Pose pose = world_grid_pose(game->world, platform);
    Vec3 feet = pose_apply(pose, spot);
    feet.z = bounds_moved(bounds_of(grid_bounds(world_grid(game->world, platform))), pose).max.z + 1;
    *course_player(game) = player_state_at(feet, 0, 0);
    feet = course_hold(game, STILL, SECOND / 6);
    assert_int_equal(course_player(game)->carrier, platform);
    const Vec3 on_it = pose_unapply(world_grid_pose(game->world, platform), feet);
    float farthest = 0;
    for (int tick = 0; tick < ticks; tick++)
        farthest = float_max(farthest, vec3_length(vec3_sub(course_hold(game, STILL, 1), feet)));
    assert_int_equal(course_player(game)->carrier, platform);
    assert_below(
        vec3_length(vec3_sub(
            pose_unapply(world_grid_pose(game->world, platform), course_player(game)->position), on_it)),
        15);
    return farthest;
}

TEST(the_parkours_platforms_move_and_carry_a_player)
{
    Game *game = proving_start(corpus_world("world-parkour.brdb"));
    Map movers = {0};
    for (int tick = 0; tick < 20 * SECOND; tick++) {
        course_hold(game, STILL, 1);
        for (size_t i = 0; i < world_entity_count(game->world); i++) {
            const Entity *entity = world_entity_at(game->world, i);
            if (vec3_length(turn_between(entity_home(entity).rotation, entity_pose(entity).rotation)) > 1 ||
                vec3_length(vec3_sub(entity_home(entity).position, entity->pose.position)) > 100)
                map_put(&movers, entity->index, 0);
        }
    }
    assert_above(movers.count, 30);
    assert_below(worst_joint_gap(game->world), 1);
    map_free(&movers);
    // The file's latest revision lacks the wires that turned its sliding platforms round, so this is one that
    // turns.
    assert_above(ride(game, 6, vec3(435, 0, 0), 4 * SECOND), 400);
    keep_scene(game, "parkour");
    game_destroy(game);
}

#ifdef __SANITIZE_ADDRESS__
enum { MINUTES = 1 }; // the sanitizers make it slow
#else
enum { MINUTES = 10 };
#endif

TEST(the_elevator_stands_for_ten_minutes_awake)
{
    World *world = corpus_world("prefab-elevator.brz");
    Edit thawing = {0};
    for (size_t i = 0; i < world_entity_count(world); i++) {
        Entity entity = *world_entity_at(world, i);
        entity.is_frozen = entity.is_asleep = false;
        edit_put_entity(&thawing, &entity);
    }
    assert_ok(world_apply(world, &thawing, NULL, &error));
    edit_free(&thawing);
    Game *game = proving_start(world);
    for (int tick = 0; tick < MINUTES * 60 * SECOND; tick++) {
        space_wake(physics_space(game->physics), world_bounds(world));
        course_hold(game, STILL, 1);
        assert_int_equal(machines_moved(game->machines)->count, world_entity_count(world));
        if (tick % SECOND == SECOND - 1)
            assert_below(worst_joint_gap(world), 0.5);
    }
    keep_scene(game, "elevator");
    for (size_t i = 0; i < world_entity_count(world); i++) {
        const Entity *entity = world_entity_at(world, i);
        assert_below(vec3_length(vec3_sub(entity->pose.position, entity_home(entity).position)), 5);
    }
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_car_is_driven_steered_and_braked),
        cmocka_unit_test(the_cars_doors_open_and_close),
        cmocka_unit_test(the_switch_opens_the_jail_door),
        cmocka_unit_test(the_parkours_platforms_move_and_carry_a_player),
        cmocka_unit_test(the_elevator_stands_for_ten_minutes_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
