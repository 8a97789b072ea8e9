// Machines as players build, handle and drive them, as the host and from afar.
#include "client/rig.h"
#include "game/garage.h"
#include "game/garage/shop.h"
#include "server/state.h"
#include "support/bricks.h"
#include "support/test.h"
#include "world/mechanisms.h"
#include "world/survey.h"
#include "world/water.h"
#include <string.h>

static const World *truth(const Rig *rig)
{
    return server_world(rig->server);
}

static const Entity *first_entity(const Rig *rig)
{
    return world_entity_at(truth(rig), 0);
}

static Vec3 on_first(const Rig *rig, float x, float y, float z)
{
    return pose_apply(entity_pose(first_entity(rig)), vec3(x, y, z));
}

static void place(Rig *rig, SDL_Scancode slot, Vec3 point)
{
    rig_press(rig, slot, SDL_KMOD_NONE);
    const uint64_t before = rig_hash(rig);
    rig_use_at(rig, point, SDL_KMOD_NONE);
    if (rig_hash(rig) == before)
        fail_msg("nothing was placed: %s", rig->play.toasts.items[0].text);
}

static void press_at(Rig *rig, Vec3 point, SDL_Scancode key)
{
    rig_look_at(rig, point);
    rig_run(rig, 2);
    rig_press(rig, key, SDL_KMOD_NONE);
    rig_run(rig, 30);
}

static void click_right_at(Rig *rig, Vec3 point)
{
    rig_look_at(rig, point);
    rig_click(rig, SDL_BUTTON_RIGHT, 0, 0);
    rig_settle(rig);
    rig_run(rig, 30);
}

static void assert_seen_alike(const Rig *rig)
{
    for (size_t i = 0; i < world_entity_count(truth(rig)); i++) {
        const Entity *entity = world_entity_at(truth(rig), i);
        assert_true(vec3_length(vec3_sub(world_entity(rig->play.replica.world, entity->index)->pose.position,
                                         entity->pose.position)) < 0.3F);
    }
    assert_int_equal(world_content_hash(rig->play.replica.world, NULL), world_content_hash(truth(rig), NULL));
}

TEST(a_car_is_built_from_the_quickbar_driven_left_and_undone)
{
    Rig *rig = rig_start_as(state, world_create());
    const uint64_t empty = rig_hash(rig);
    rig_fly_to(rig, vec3(400, -100, 0));
    place(rig, SDL_SCANCODE_2, vec3(400, 0, 0));
    assert_true(first_entity(rig)->is_frozen);
    for (int side = -1; side < 2; side += 2) {
        rig_fly_to(rig, vec3(400, 100.0F * (float)side, 0));
        for (int end = -1; end < 2; end += 2) {
            place(rig, SDL_SCANCODE_5, on_first(rig, 35 * (float)end, 20 * (float)side, 2 * (float)end));
            place(rig, SDL_SCANCODE_6, on_first(rig, 35 * (float)end, 22 * (float)side, -1));
        }
    }
    assert_int_equal(count_joints(truth(rig)), 4);
    place(rig, SDL_SCANCODE_7, on_first(rig, 0, 0, 6));
    place(rig, SDL_SCANCODE_8, on_first(rig, -30, 0, 6));
    rig_look_at(rig, on_first(rig, 0, 0, 8));
    rig_run(rig, 2);
    assert_true(rig_shows_text(rig, "Sit"));
    press_at(rig, on_first(rig, 0, 0, 8), SDL_SCANCODE_E);
    rig_run(rig, 60);
    assert_true(rig->play.player.seat && !first_entity(rig)->is_frozen);

    const Vec3 start = rig->play.player.position, ahead = direction_of(rig->play.controls.yaw, 0);
    assert_true(fabsf(ahead.x) > 0.99F); // along the chassis
    rig_key(rig, SDL_SCANCODE_W, true);
    rig_run(rig, 7);
    assert_true(vec3_dot(vec3_sub(rig->play.player.position, start), ahead) >
                0.02F); // sooner than a round trip
    rig_run(rig, 180);
    assert_true(vec3_dot(vec3_sub(rig->play.player.position, start), ahead) > 1000);
    rig_key(rig, SDL_SCANCODE_D, true);
    for (int tick = 0; tick < 60; tick++) {
        const Vec3 before = rig->play.player.position;
        rig_run(rig, 1);
        assert_float_equal(vec3_length(vec3_sub(rig->play.player.position, before)), 9.5, 2); // with no jerk
    }
    assert_true(vec3_dot(direction_of(rig->play.controls.yaw, 0), ahead) <
                0.7F); // the view has turned with it
    rig_key(rig, SDL_SCANCODE_D, false);
    rig_key(rig, SDL_SCANCODE_W, false);
    rig_key(rig, SDL_SCANCODE_SPACE, true);
    rig_run(rig, 180);
    rig_key(rig, SDL_SCANCODE_SPACE, false);
    rig_press(rig, SDL_SCANCODE_F, SDL_KMOD_NONE);
    rig_run(rig, 180);
    assert_false(rig->play.player.seat || rig->play.view.is_third_person);
    assert_seen_alike(rig);

    rig_fly_to(rig, vec3(0, 900, 0));
    for (int step = 0; step < 12; step++)
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_hash(rig), empty);
    assert_int_equal(rig->play.replica.refusals, 0);
    rig_stop(rig);
}

TEST(a_brick_on_a_motor_becomes_a_grid_that_turns)
{
    Shop shop = shop_open(world_create());
    shop_put(&shop, "B_Joint_Motor", int3(305, 5, 1), ORIENTATION_UPRIGHT);
    Rig *rig = rig_start_as(state, shop.world);
    rig_fly_to(rig, vec3(240, 0, 0));
    place(rig, SDL_SCANCODE_3, vec3(305, 5, 2));
    rig_run(rig, 60);
    assert_int_equal(count_joints(truth(rig)), 1);
    assert_float_equal(
        fabsf(world_entity(rig->play.replica.world, first_entity(rig)->index)->angular_velocity.z), 2 * PI,
        0.1);
    place(rig, SDL_SCANCODE_3, vec3(305, 5, 14)); // as it turns
    assert_int_equal(grid_brick_count(world_grid(truth(rig), first_entity(rig)->index)), 2);
    click_right_at(rig, vec3(305, 5, 22));
    click_right_at(rig, vec3(305, 5, 9));
    assert_int_equal(world_entity_count(truth(rig)) + count_joints(truth(rig)), 0);
    rig_stop(rig);
}

TEST(a_wheel_is_painted_resized_and_hammered)
{
    Rig *rig = rig_start_as(state, world_create());
    rig_fly_to(rig, vec3(200, 0, 0));
    place(rig, SDL_SCANCODE_6, vec3(300, 0, 0));
    rig_run(rig, 120);
    rig->play.toolbox.paint.color = rgb_hex(0x102030);
    place(rig, SDL_SCANCODE_9, on_first(rig, 0, 0, 0));
    assert_int_equal(first_entity(rig)->colors[0][1], 0x20);
    rig_take_tool(rig, TOOL_RESIZER);
    for (int i = 0; i < 3; i++)
        rig_use_at(rig, on_first(rig, 0, 0, 0), SDL_KMOD_NONE);
    click_right_at(rig, on_first(rig, 0, 0, 0));
    rig_run(rig, 120);
    assert_float_equal(entity_scale(first_entity(rig)), 1.25, 0);
    assert_float_equal(first_entity(rig)->pose.position.z, 5, 0.2);
    assert_seen_alike(rig);
    place(rig, SDL_SCANCODE_0, on_first(rig, 0, 0, 0));
    assert_int_equal(world_entity_count(truth(rig)), 0);
    rig_stop(rig);
}

TEST(a_loose_brick_falls_and_the_manipulator_moves_freezes_and_attaches_it)
{
    Shop shop = shop_open(world_create());
    shop_put(&shop, "B_Joint_Bearing", int3(305, 105, 1), ORIENTATION_UPRIGHT);
    Rig *rig = rig_start_as(state, shop.world);
    rig_fly_to(rig, vec3(200, 0, 0));
    rig_press(rig, SDL_SCANCODE_L, SDL_KMOD_NONE);
    place(rig, SDL_SCANCODE_1, vec3(300, 0, 0));
    rig_take_tool(rig, TOOL_MANIPULATOR);
    rig_look_at(rig, on_first(rig, 0, 0, 0));
    rig_button(rig, true);
    rig_drag_to(rig, vec3(300, 0, 100));
    rig_run(rig, 60);
    assert_true(first_entity(rig)->pose.position.z > 70);
    rig_button(rig, false);
    rig_run(rig, 150);
    assert_float_equal(first_entity(rig)->pose.position.z, 6, 0.2);
    click_right_at(rig, on_first(rig, 0, 0, 0));
    assert_true(first_entity(rig)->is_frozen);
    press_at(rig, on_first(rig, 0, 0, 0), SDL_SCANCODE_T);
    rig_use_at(rig, vec3(305, 105, 2), SDL_KMOD_NONE);
    rig_run(rig, 120);
    assert_int_equal(count_joints(truth(rig)), 1);
    assert_true(vec3_length(vec3_sub(first_entity(rig)->pose.position, vec3(305, 105, 8))) < 0.1F);
    assert_seen_alike(rig);
    press_at(rig, on_first(rig, 0, 0, 0), SDL_SCANCODE_T);
    assert_int_equal(count_joints(truth(rig)), 0);
    press_at(rig, on_first(rig, 0, 0, 0), SDL_SCANCODE_DELETE);
    assert_int_equal(world_entity_count(truth(rig)), 0);
    assert_int_equal(rig->play.replica.refusals, 0);
    rig_stop(rig);
}

TEST(each_built_in_machine_comes_from_the_catalog_and_arrives_frozen_on_the_ground)
{
    for (StockMachine machine = 0; machine < MACHINE_COUNT; machine++) {
        Rig *rig = rig_start_as(state, world_create());
        rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
        rig_choose(rig, "Ready-made");
        rig_choose(rig, garage_title(machine));
        rig_use_at(rig, vec3(500, 0, 0), SDL_KMOD_NONE);
        World *built = garage_build(machine);
        assert_int_equal(rig_bricks(rig), world_brick_count(built));
        rig_run(rig, 30);
        // What stands on fixed bricks cannot run away, and works at once.
        for (size_t i = 0; i < world_entity_count(built); i++)
            assert_int_equal(world_entity_at(truth(rig), i)->is_frozen, machine < MACHINE_GEARBOX);
        if (machine < MACHINE_GEARBOX)
            assert_in_range(world_extent(truth(rig)).min.z, 0, 8);
        else
            assert_int_equal(grid_bounds(world_grid(truth(rig), GRID_MAIN)).min.z, 0);
        world_destroy(built);
        rig_stop(rig);
    }
}

TEST(the_finder_lists_a_machine_as_a_tree_and_changes_it)
{
    Rig *rig = rig_start(garage_build(MACHINE_CRANE));
    rig_press(rig, SDL_SCANCODE_F, SDL_KMOD_LCTRL);
    assert_true(rig_shows_text(rig, "Grid of 4 bricks"));
    const EntityRows *rows = &rig->play.browsing.finding.rows;
    assert_int_equal(rows->count, 5);
    for (uint32_t i = 0; i < 5; i++)
        assert_int_equal(rows->items[i].depth, i);
    rig_choose(rig, "Freeze");
    rig_choose(rig, "Raise");
    rig_run(rig, 10);
    assert_true(first_entity(rig)->is_frozen && rig_shows_text(rig, "Thaw"));
    assert_float_equal(world_water_level(rig->play.replica.world), 20, 0);
    rig_choose(rig, "Settings");
    rig_choose(rig, "0");
    rig_tap(rig, SDL_SCANCODE_A, SDL_KMOD_LCTRL);
    rig_settle(rig);
    rig_type(rig, "7");
    rig_choose(rig, "Done");
    assert_float_equal(entity_number(first_entity(rig), "CollisionChannel", 0), 7, 0);
    rig_stop(rig);
}

static size_t outlines_in(Rig *rig, uint32_t color)
{
    shot_compose(&rig->shot, &rig->play);
    size_t count = 0;
    for (size_t i = 0; i < rig->shot.outlines.count; i++)
        count += memcmp(&rig->shot.outlines.items[i].color, (Rgb[]){rgb_hex(color)}, sizeof(Rgb)) == 0;
    return count;
}

TEST(the_debug_views_show_what_is_awake_and_what_it_weighs)
{
    Shop shop = shop_open(world_create());
    const GridId crate = shop_begin_grid(&shop, int3(300, 0, 6));
    shop_block(&shop, SPAN(280, -10, 0, 320, 10, 12));
    Rig *rig = rig_start(shop.world);
    rig_fly_to(rig, vec3(100, 0, 0));
    rig_press(rig, SDL_SCANCODE_0, SDL_KMOD_NONE);
    rig_press(rig, SDL_SCANCODE_F6, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(300, 0, 90));
    rig_run(rig, 90);
    assert_int_equal(outlines_in(rig, 0xff3b30), 0);
    machines_set_velocity(rig->server->game->machines, crate, vec3(0, 0, 100), vec3(0, 0, 0));
    rig_run(rig, 10);
    assert_int_equal(outlines_in(rig, 0xff3b30), 1);
    rig_press(rig, SDL_SCANCODE_F6, SDL_KMOD_NONE);
    assert_int_equal(outlines_in(rig, 0xff70e0), 1);
    assert_string_equal(rig->shot.prospect.labels.items[0].text, "9.6 kg, 1 part");
    rig_stop(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(a_car_is_built_from_the_quickbar_driven_left_and_undone),
        HERE_AND_AFAR(a_brick_on_a_motor_becomes_a_grid_that_turns),
        HERE_AND_AFAR(a_wheel_is_painted_resized_and_hammered),
        HERE_AND_AFAR(a_loose_brick_falls_and_the_manipulator_moves_freezes_and_attaches_it),
        HERE_AND_AFAR(each_built_in_machine_comes_from_the_catalog_and_arrives_frozen_on_the_ground),
        cmocka_unit_test(the_finder_lists_a_machine_as_a_tree_and_changes_it),
        cmocka_unit_test(the_debug_views_show_what_is_awake_and_what_it_weighs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
