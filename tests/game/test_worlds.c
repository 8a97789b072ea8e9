// Spawning, and walking in the starter world and in real builds.
#include "course.h"
#include "formats/save.h"
#include "game/starter.h"
#include "game/village/parts.h"
#include "support/test.h"
#include "world/builder.h"
#include "world/query.h"

static Brick spawn_point(const World *world, Int3 position, int turns)
{
    Brick pad = {position, 0, traits_of(rgb_hex(BLUE)), (Orientation)(ORIENTATION_UPRIGHT + turns)};
    assert_ok(catalog_add_kind(world_catalog(world), "B_SpawnPoint", NULL, &pad.kind, &error));
    return pad;
}

static void check_is_free_and_at_rest(Game *game)
{
    const Vec3 spawn = course_player(game)->position;
    assert_false(is_inside_bricks(game->world, course_player(game)));
    assert_true(vec3_length(vec3_sub(course_hold(game, STILL, 30), spawn)) < 0.5F);
}

TEST(players_spawn_on_a_free_spawn_point_and_not_in_each_other)
{
    World *world = world_create();
    place_brick(world, GRID_MAIN, spawn_point(world, int3(500, 0, 2), 0));
    place_block(world, int3(450, -50, 20), int3(550, 50, 200));
    place_brick(world, GRID_MAIN, spawn_point(world, int3(-700, 300, 102), 1));
    Game *game = course_enter(world);
    assert_true(vec3_length(vec3_sub(course_player(game)->position, vec3(-700, 300, 104))) < 0.1F);
    assert_float_equal(course_player(game)->yaw, PI / 2, 0.001);
    const Vec3 second = course_join(game, "Grace")->player.state.position;
    assert_float_equal(vec3_length(vec3_sub(second, course_player(game)->position)), 20, 0.1);
    check_is_free_and_at_rest(game);
    game_destroy(game);
}

// The only spawn point is that far from a small build, and faces a wall.
static PlayerState spawn_with_walled_pad_at(int32_t x)
{
    World *world = world_create();
    for (int32_t z = 0; z < 200; z += 20)
        place_block(world, int3(0, 0, z), int3(20, 20, z + 20));
    place_brick(world, GRID_MAIN, spawn_point(world, int3(x, 0, 2), 0));
    place_block(world, int3(x + 20, -100, 0), int3(x + 30, 100, 200));
    Game *game = course_enter(world);
    const PlayerState spawn = *course_player(game);
    game_destroy(game);
    return spawn;
}

TEST(a_spawn_point_facing_a_wall_is_turned_or_if_remote_passed_over)
{
    const PlayerState near = spawn_with_walled_pad_at(600);
    assert_float_equal(near.position.x, 600, 0.1);
    assert_float_equal(near.yaw, PI, 0.001);
    assert_true(vec3_length(spawn_with_walled_pad_at(30000).position) < 500);
}

static Vec3 respawn_after_placing(Game *game, Brick brick)
{
    Edit edit = {0};
    edit_add(&edit, GRID_MAIN, &brick);
    course_player(game)->position = vec3(5000, 0, 0);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
    game_respawn(game, game->members.items[0]);
    check_is_free_and_at_rest(game);
    return course_player(game)->position;
}

TEST(the_spawn_moves_only_for_a_new_spawn_point_or_when_it_is_built_over)
{
    Game *game = course_enter(world_create());
    const Vec3 first = course_player(game)->position;
    const Brick far_block = block_of(game->world, int3(900, 900, 0), int3(1000, 1000, 100));
    assert_true(vec3_length(vec3_sub(respawn_after_placing(game, far_block), first)) < 0.1F);
    assert_float_equal(respawn_after_placing(game, spawn_point(game->world, int3(-700, 0, 2), 0)).x, -700,
                       0.1);
    const Brick lid = block_of(game->world, int3(-720, -20, 4), int3(-680, 20, 204));
    assert_true(vec3_length(vec3_sub(respawn_after_placing(game, lid), vec3(-700, 0, 4))) > 40);
    game_destroy(game);
}

TEST(with_no_spawn_point_a_player_faces_the_build_and_not_its_outliers)
{
    const Int3 site = int3(20000, -9000, 0);
    World *world = world_create();
    place_block(world, int3_add(site, int3(-3000, -3000, 0)),
                int3_add(site, int3(3000, 3000, 200))); // terrain
    for (int32_t i = 0; i < 100; i++) {
        const Int3 corner = int3_add(site, int3(i % 5 * 40 - 100, i / 5 % 5 * 40 - 100, 200 + i / 25 * 40));
        place_block(world, corner, int3_add(corner, int3(40, 40, 40)));
    }
    place_block(world, int3(-400000, 0, 0), int3(-399990, 10, 10));
    place_block(world, int3(0, 3000000, 900000), int3(10, 3000010, 900010));
    Game *game = course_enter(world);
    const PlayerState *player = course_player(game);
    assert_float_equal(player->position.z, 200, 0.1);
    RayHit hit;
    const Ray look = {player_eye(player), direction_of(player->yaw, player->pitch)};
    assert_true(world_cast_ray(world, look, 500, BRICK_VISIBLE, &hit));
    assert_true(hit.distance > 60 && hit.point.z > 201);
    check_is_free_and_at_rest(game);
    game_destroy(game);
}

static bool is_same_brick(const void *context, BrickId id)
{
    return id == *(const BrickId *)context;
}

TEST(the_starter_world_is_always_the_same_and_is_built_by_the_rules)
{
    World *world = starter_world_create(NULL), *again = starter_world_create(NULL);
    assert_int_equal(world_content_hash(world, NULL), world_content_hash(again, NULL));
    assert_in_range(world_brick_count(world), 10000, 40000);
    unsigned materials = 0;
    for (BrickId id = 1; id <= world_brick_count(world); id++) {
        Brick brick;
        assert_true(world_get(world, id, &brick));
        const Kind *kind = catalog_kind(world_catalog(world), brick.kind);
        if (!shape_allows_size(kind->shape, kind->half) ||
            world_find_overlap(world, GRID_MAIN, &brick, is_same_brick, &id))
            fail_msg("the %s at %d, %d, %d", kind->shape->title, brick.position.x, brick.position.y,
                     brick.position.z);
        materials |= 1U << brick.traits.material;
    }
    assert_int_equal(materials, (1U << MATERIAL_BUILT_IN_COUNT) - 1);
    world_destroy(again);
    world_destroy(world);
}

TEST(one_can_walk_over_the_bridge_into_a_cottage_and_up_the_lighthouse)
{
    Game *game = course_enter(starter_world_create(NULL));
    const PlayerState *player = course_player(game);
    assert_true(vec3_length(vec3_sub(player->position, vec3(0, 0, 24))) < 0.1F);
    assert_true(course_walk_to(game, 260, 0) && course_walk_to(game, 260, -380) &&
                course_walk_to(game, 660, -380));
    assert_true(course_walk_to(game, 660, -580)); // indoors
    assert_true(course_walk_to(game, 660, -380) && course_walk_to(game, 840, -380) &&
                course_walk_to(game, 840, 0));
    assert_true(player->position.z > 60);
    assert_true(course_walk_to(game, 840, 380) && course_walk_to(game, 1240, 380) &&
                course_walk_to(game, 1240, 900));
    for (int sixteenth = 0; sixteenth < 16 * 4 + 5; sixteenth++) {
        const Vec3 way = direction_of(PI + PI / 8 * (float)sixteenth, 0);
        assert_true(course_walk_to(game, 1400 + 55 * way.x, 900 + 55 * way.y));
    }
    assert_true(course_walk_to(game, 1400, 780)); // out on the gallery
    assert_float_equal(player->position.z, 4 * LIGHTHOUSE_GALLERY, 0.1);
    game_destroy(game);
}

static void roam_in(const char *file)
{
    char *path = shared_path(file);
    World *world = NULL;
    assert_ok(world_load(path, NULL, &world, NULL, &error));
    assert_ok(world_settle(world, &error));
    Game *game = course_enter(world);
    check_is_free_and_at_rest(game);
    Random random = {1};
    float walked = 0;
    for (int turn = 0; turn < 20; turn++) {
        const PlayerInput input = random_input(&random, BUTTON_ALL);
        for (int tick = 0; tick < 30; tick++) {
            const Vec3 before = course_player(game)->position;
            walked += vec3_length(vec3_sub(course_hold(game, input, 1), before));
            if (is_inside_bricks(world, course_player(game)))
                fail_msg("%s: inside bricks at turn %d", file, turn);
        }
    }
    assert_true(walked > 600);
    game_destroy(game);
    free(path);
}

TEST(real_builds_can_be_entered_and_roamed)
{
    roam_in("corpus/v04-castle-144k.brs");
    roam_in("corpus/v08-lighthouse-lights.brs");
    roam_in("corpus/v04-terrain-1m.brs");
    roam_in("corpus/v08-big-build-520k.brs");
    roam_in("corpus/v10-mining-spawn.brs");
    roam_in("corpus/prefab-car.brz");
    roam_in("corpus/world-parkour.brdb");
}

TEST(a_build_that_hides_under_a_lid_is_entered_indoors)
{
    World *world = world_create();
    place_block(world, int3(-9000, -9000, 2000), int3(9000, 9000, 2020));
    for (int32_t i = 0; i < 400; i++) {
        const Int3 corner = int3(i % 20 * 120, i / 20 * 120, 0);
        place_block(world, corner, int3_add(corner, int3(20, 20, 20 + i % 7 * 20)));
    }
    Game *game = course_enter(world);
    assert_true(course_player(game)->position.z < 200);
    check_is_free_and_at_rest(game);
    game_destroy(game);
}

TEST(rays_into_a_heap_stop_when_their_effort_is_spent_and_players_cannot_make_one)
{
    Builder *builder = builder_create(NULL);
    Random random = {1};
    Brick brick = brick_at_random(builder_catalog(builder), &random, 0);
    for (int i = 0; i < 3 * CELL_CAPACITY; i++)
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, NULL, &error));
    Game *game = course_enter(builder_finish(builder));
    check_is_free_and_at_rest(game);
    int64_t effort = 100;
    RayHit hit;
    world_cast_ray_sparingly(game->world, (Ray){vec3(0, 0, 99), vec3(0, 0, -1)}, 200, 0, &effort, &hit);
    assert_true(effort <= 0 && effort > -2 * (int64_t)CELL_GROUP);

    Edit edit = {0};
    brick = brick_of(game->world, "PB_Unheard", int3(0, 0, 0), int3(5000, 0, 0));
    edit_add(&edit, GRID_MAIN, &brick);
    assert_refused(game_edit(game, game->members.items[0], &edit, &error), ERR_INVALID, "that size");
    edit_free(&edit);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_spawn_on_a_free_spawn_point_and_not_in_each_other),
        cmocka_unit_test(a_spawn_point_facing_a_wall_is_turned_or_if_remote_passed_over),
        cmocka_unit_test(the_spawn_moves_only_for_a_new_spawn_point_or_when_it_is_built_over),
        cmocka_unit_test(with_no_spawn_point_a_player_faces_the_build_and_not_its_outliers),
        cmocka_unit_test(the_starter_world_is_always_the_same_and_is_built_by_the_rules),
        cmocka_unit_test(one_can_walk_over_the_bridge_into_a_cottage_and_up_the_lighthouse),
        cmocka_unit_test(real_builds_can_be_entered_and_roamed),
        cmocka_unit_test(a_build_that_hides_under_a_lid_is_entered_indoors),
        cmocka_unit_test(rays_into_a_heap_stop_when_their_effort_is_spent_and_players_cannot_make_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
