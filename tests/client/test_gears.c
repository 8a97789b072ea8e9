// Gears as players build, inspect and see them, as the host and from afar.
#include "client/outing.h"
#include "client/rig.h"
#include "game/garage.h"
#include "game/garage/shop.h"
#include "game/wiring.h"
#include "tools/gear_fitting.h"
#include "world/survey.h"

#include <string.h>

enum { SECOND = TICKS_PER_SECOND, GREEN = 0x4ade6a };

static void pick(Rig *rig, const char *words)
{
    rig_press(rig, SDL_SCANCODE_B, SDL_KMOD_NONE);
    rig_type(rig, words);
    rig_press(rig, SDL_SCANCODE_RETURN, SDL_KMOD_NONE);
}

static BrickId place(Rig *rig, const char *words, Vec3 point)
{
    const BrickId id = world_next_brick_id(server_world(rig->server));
    pick(rig, words);
    rig_use_at(rig, point, SDL_KMOD_NONE);
    if (!world_brick_state(server_world(rig->server), id, NULL).exists)
        fail_msg("no %s was placed: %s", words, rig->play.toasts.items[0].text);
    return id;
}

static Gear gear_in(const World *world, BrickId id)
{
    TrainPart part;
    assert_true(train_part_of(world, id, &part));
    part.gear.pose = pose_mul(world_grid_pose(world, part.grid), part.gear.pose);
    return part.gear;
}

static float spin_of(const World *world, BrickId id)
{
    GridId grid;
    assert_true(world_brick_state(world, id, &grid).exists);
    return world_entity(world, grid)->angular_velocity.z * 30 / PI;
}

static const Label *label_of(Rig *rig, const char *words)
{
    shot_compose(&rig->shot, &rig->play);
    for (size_t i = 0; i < rig->shot.prospect.labels.count; i++)
        if (strstr(rig->shot.prospect.labels.items[i].text, words))
            return &rig->shot.prospect.labels.items[i];
    return NULL;
}

static bool has_decals_in(Rig *rig, uint32_t color)
{
    shot_compose(&rig->shot, &rig->play);
    for (size_t i = 0; i < rig->shot.decals.count; i++)
        if (memcmp(&rig->shot.decals.items[i].color, (Rgb[]){rgb_hex(color)}, sizeof(Rgb)) == 0)
            return true;
    return false;
}

static World *two_joints(int32_t apart)
{
    Shop shop = shop_open(world_create());
    shop_put(&shop, "B_Joint_Motor", int3(305, 5, 1), ORIENTATION_UPRIGHT);
    shop_put(&shop, "B_Joint_Bearing", int3(305, 5 + apart, 1), ORIENTATION_UPRIGHT);
    return shop.world;
}

TEST(gears_snap_to_joints_show_their_mate_turn_and_are_undone)
{
    Rig *rig = rig_start_as(state, two_joints(30));
    const uint64_t before = rig_hash(rig);
    rig_fly_to(rig, vec3(260, 20, 10));
    const BrickId first = place(rig, "gear, 16", vec3(308, 2, 2));
    pick(rig, "gear, 24");
    rig_look_at(rig, vec3(303, 37, 2));
    rig_run(rig, 2);
    assert_false(has_decals_in(rig, GREEN)); // it would fall short
    pick(rig, "gear, 32");
    rig_run(rig, 2);
    assert_true(has_decals_in(rig, GREEN));
    assert_string_equal(label_of(rig, "2 : 1")->note, "meshes");
    const BrickId second = place(rig, "gear, 32", vec3(303, 37, 2));
    rig_run(rig, 3 * SECOND);
    const World *seen = rig->play.replica.world;
    assert_float_equal(fabsf(spin_of(seen, first)), 60, 0.1);
    assert_float_equal(spin_of(seen, second), -spin_of(seen, first) / 2, 0.01);
    for (int step = 0; step < 2; step++)
        rig_press(rig, SDL_SCANCODE_Z, SDL_KMOD_LCTRL);
    assert_int_equal(rig_hash(rig), before);
    assert_int_equal(rig->play.replica.refusals, 0);
    rig_stop(rig);
}

TEST(a_gear_goes_where_it_is_aimed_along_an_axle_and_is_drawn_into_mesh)
{
    Rig *rig = rig_start_as(state, two_joints(30));
    rig_fly_to(rig, vec3(250, 20, 0));
    place(rig, "axle", vec3(305, 5, 2));
    place(rig, "axle", vec3(305, 35, 2));
    const BrickId first = place(rig, "gear, 16", vec3(303, 5, 9.2F)),
                  second = place(rig, "gear, 32", vec3(303, 35, 13.4F));
    const World *truth = server_world(rig->server);
    assert_below(distance_between(gear_in(truth, first).pose.position, vec3(305, 5, 9)), 1.01);
    assert_below(distance_between(gear_in(truth, second).pose.position,
                                  vec3_add(gear_in(truth, first).pose.position, vec3(0, 30, 0))),
                 0.01);
    rig_run(rig, SECOND);
    assert_float_equal(fabsf(spin_of(truth, second)), 30, 0.01);
    rig_stop(rig);
}

TEST(a_wire_between_two_pulleys_is_a_belt_that_is_drawn)
{
    Rig *rig = rig_start_as(state, two_joints(60));
    rig_fly_to(rig, vec3(250, 35, 10));
    place(rig, "small pulley", vec3(305, 5, 2));
    const BrickId large = place(rig, "large pulley", vec3(305, 65, 2));
    rig_take_tool(rig, TOOL_CONNECTOR);
    shot_compose(&rig->shot, &rig->play);
    const size_t props = rig->shot.props.count;
    rig_use_at(rig, vec3(301, 5, 6), SDL_KMOD_NONE);
    rig_use_at(rig, vec3(295, 65, 6), SDL_KMOD_NONE);
    rig_run(rig, 3 * SECOND);
    assert_float_equal(fabsf(spin_of(server_world(rig->server), large)), 15, 0.01);
    shot_compose(&rig->shot, &rig->play);
    assert_true(rig->shot.props.count >= props + 2);
    rig_stop(rig);
}

TEST(the_inspector_shows_ratios_speeds_and_torques_from_the_gear_aimed_at)
{
    Shop shop = shop_open(world_create());
    shop_shaft(&shop, "B_Joint_Motor", int3(305, 5, 1), SIDE_Z_POS);
    shop_part(&shop, "B_Gear_Spur_16", int3(305, 5, 4), SIDE_Z_POS);
    shop.grid = GRID_MAIN;
    shop_shaft(&shop, "B_Joint_Bearing", int3(305, 40, 1), SIDE_Z_POS);
    shop_part(&shop, "B_Gear_Spur_40", int3(305, 40, 4), SIDE_Z_POS);
    Rig *rig = rig_start_as(state, shop.world);
    rig_fly_to(rig, vec3(230, 20, 10));
    rig_press(rig, SDL_SCANCODE_0, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(300, 5, 6));
    rig_run(rig, 2 * SECOND);
    assert_null(label_of(rig, " : "));
    rig_press(rig, SDL_SCANCODE_F7, SDL_KMOD_NONE);
    rig_run(rig, SECOND);
    float rpm[2], torque[2];
    for (int i = 0; i < 2; i++) {
        const Label *label = label_of(rig, i ? "2.5 : 1" : "1 : 1");
        assert_non_null(label);
        char *end;
        rpm[i] = strtof(label->note, &end);
        torque[i] = strtof(strchr(end, ',') + 1, NULL);
    }
    assert_float_equal(rpm[0], 60, 0.01);
    assert_float_equal(rpm[1], 24, 0.01);
    assert_true(torque[0] > 0);
    assert_float_equal(torque[1] / torque[0], 2.5, 0.05);
    rig_look_at(rig, vec3(295, 40, 6));
    rig_run(rig, 2);
    assert_non_null(label_of(rig, "1 : 2.5"));
    rig_stop(rig);
}

TEST(a_loop_that_locks_is_highlighted_until_it_is_broken)
{
    Shop shop = shop_open(world_create());
    for (int32_t i = 0; i < 2; i++) {
        shop.grid = GRID_MAIN;
        shop_shaft(&shop, i ? "B_Joint_Bearing" : "B_Joint_Motor", int3(305, 5 + 25 * i, 1), SIDE_Z_POS);
        shop_part(&shop, i ? "B_Gear_Spur_32" : "B_Gear_Spur_8", int3(305, 5 + 25 * i, 4), SIDE_Z_POS);
        shop_part(&shop, i ? "B_Gear_Spur_24" : "B_Gear_Spur_16", int3(305, 5 + 25 * i, 8), SIDE_Z_POS);
    }
    Rig *rig = rig_start_as(state, shop.world);
    rig_fly_to(rig, vec3(230, 20, 10));
    rig_press(rig, SDL_SCANCODE_0, SDL_KMOD_NONE);
    rig_look_at(rig, vec3(299, 5, 10));
    rig_run(rig, SECOND);
    assert_non_null(label_of(rig, "Locked: the ratios round this loop disagree"));
    assert_int_equal(rig->play.gear_view.stuck.count, 4);
    assert_true(has_decals_in(rig, COLOR_BLOCKED));
    rig_use_at(rig, vec3(299, 5, 10), SDL_KMOD_NONE);
    rig_run(rig, SECOND);
    assert_null(label_of(rig, "Locked"));
    assert_false(has_decals_in(rig, COLOR_BLOCKED));
    rig_stop(rig);
}

static float misfit_seen(const Walker *walker, BrickId a, BrickId b)
{
    const Gear first = gear_in(mirror_world(walker->mirror), a),
               second = gear_in(mirror_world(walker->mirror), b);
    Bite bites[2];
    assert_true(gears_mesh(&first, &second, bites));
    return fabsf(remainderf(bites[0].phase - bites[1].phase - 0.5F, 1));
}

enum { ROW = 12 };

// A row of gears on a loose frame. With a gap between them, each has a motor of its own.
static World *row_of_gears(int32_t gap, BrickId gears[ROW])
{
    Shop shop = shop_open(world_create());
    const GridId frame = shop_begin_grid(&shop, int3(400, 0, 0));
    shop_block(&shop, SPAN(380, -40, 0, 760, 40, 20));
    for (int32_t i = 0; i < ROW; i++) {
        const int32_t x = 400 + (25 + gap) * i;
        shop.grid = frame;
        const BrickId joint =
            shop_shaft(&shop, gap || !i ? "B_Joint_Motor" : "B_Joint_Bearing", int3(x, 0, 21), SIDE_Z_POS);
        if (gap || !i) {
            shop_set(&shop, joint, "Speed", 2500); // more than half a turn between two snapshots
            shop_set(&shop, joint, "Power", 300);
        }
        gears[i] = shop_part(&shop, i % 2 ? "B_Gear_Spur_24" : "B_Gear_Spur_16", int3(x, 0, 24), SIDE_Z_POS);
    }
    return shop.world;
}

TEST(teeth_stay_in_mesh_for_all_over_a_bad_link_and_cost_less_than_their_bodies)
{
    uint64_t bytes[2];
    for (int32_t apart = 0; apart < 2; apart++) {
        BrickId gears[ROW];
        Outing *outing = outing_start(row_of_gears(4 * apart, gears), ROUGH_LINK, 3);
        const Walker *early = outing_join(outing);
        outing_run(outing, SECOND);
        const Walker *late = outing_join(outing);
        outing_run(outing, 2 * SECOND);
        bytes[apart] = simnet_traffic(outing->net, early->socket).bytes_received;
        const uint32_t frame = world_entity_at(server_world(outing->server), 0)->index;
        for (int tick = 0; tick < 6 * SECOND; tick++) {
            if (tick % 90 == 0)
                machines_set_velocity(outing->server->game->machines, frame, vec3(50, 0, 300), vec3(0, 0, 1));
            outing_run(outing, 1);
            for (int i = 0; i < 2 * (ROW - 1) && !apart; i++)
                assert_below(misfit_seen(i % 2 ? early : late, gears[i / 2], gears[i / 2 + 1]), 0.01);
        }
        assert_below(2000, fabsf(spin_of(mirror_world(late->mirror), gears[0])));
        bytes[apart] = simnet_traffic(outing->net, early->socket).bytes_received - bytes[apart];
        outing_end(outing);
    }
    print_message("%d gears for 6 s: %d bytes as a train, %d as bodies\n", ROW, (int)bytes[0], (int)bytes[1]);
    assert_below(2 * bytes[0], bytes[1]);
}

TEST(the_buggy_is_driven_smoothly_from_afar_with_its_steering_in_mesh)
{
    World *world = garage_build(MACHINE_BUGGY);
    BrickId rack = 0, kingpin = 0;
    TrainPart part;
    for (BrickId id = 1; id < world_next_brick_id(world) && !rack; id++) {
        const GearForm form = train_part_of(world, id, &part) ? part.gear.form : GEAR_NONE;
        kingpin = form == GEAR_SPUR ? id : kingpin;
        rack = form == GEAR_RACK ? id : 0;
    }
    Outing *outing = outing_start(world, ROUGH_LINK, 2);
    Walker *driver = outing_join(outing);
    const Walker *onlooker = outing_join(outing);
    put_at(outing, driver, vec3(10, 0, 90));
    assert_ok(game_interact(outing->server->game, member_of(outing, driver), vec3(4, 0, 32), &error));
    put_at(outing, onlooker, vec3(0, 900, 0));
    outing_run(outing, 2 * SECOND);
    Vec3 before = shown_self(driver), way = vec3(0, 0, 0);
    for (int tick = 0; tick < 6 * SECOND; tick++) {
        const int lock = tick / 50 % 3 - 1;
        movement_put_input(driver->movement, (PlayerInput){.forward = 1, .right = (float)lock});
        outing_run(outing, 1);
        const Vec3 step = vec3_sub(shown_self(driver), before);
        assert_below(distance_between(step, way), 2);
        assert_below(misfit_seen(driver, rack, kingpin), 0.02);
        assert_below(misfit_seen(onlooker, rack, kingpin), 0.02);
        before = shown_self(driver);
        way = step;
    }
    assert_below(500, vec3_length(before));
    outing_end(outing);
}

TEST(the_smallest_gear_can_be_aimed_at_all_over)
{
    Shop shop = shop_open(world_create());
    const BrickId gear = shop_part(&shop, "B_Gear_Spur_8", int3(0, 0, 100), SIDE_Z_POS);
    for (int step = 0; step < 15; step++) {
        const Vec3 from =
            vec3_add_scaled(vec3(0, 0, 200), direction_of((float)step, 0), (float)step / 2 - 0.3F);
        assert_int_equal(aim_along(shop.world, (Ray){from, vec3(0, 0, -1)}, TOOL_REACH, 0).id,
                         step <= 12 ? gear : 0);
    }
    world_destroy(shop.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HERE_AND_AFAR(gears_snap_to_joints_show_their_mate_turn_and_are_undone),
        HERE_AND_AFAR(a_gear_goes_where_it_is_aimed_along_an_axle_and_is_drawn_into_mesh),
        HERE_AND_AFAR(a_wire_between_two_pulleys_is_a_belt_that_is_drawn),
        HERE_AND_AFAR(the_inspector_shows_ratios_speeds_and_torques_from_the_gear_aimed_at),
        HERE_AND_AFAR(a_loop_that_locks_is_highlighted_until_it_is_broken),
        cmocka_unit_test(teeth_stay_in_mesh_for_all_over_a_bad_link_and_cost_less_than_their_bodies),
        cmocka_unit_test(the_buggy_is_driven_smoothly_from_afar_with_its_steering_in_mesh),
        cmocka_unit_test(the_smallest_gear_can_be_aimed_at_all_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
