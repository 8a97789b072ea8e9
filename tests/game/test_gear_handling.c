// Gear trains that are built wrongly, changed while they turn, saved, or mixed with other joints.
#include "base/text.h"
#include "cogs.h"
#include "formats/save.h"
#include "game/garage.h"
#include "game/wiring.h"
#include "world/drivetrain.h"
#include "world/survey.h"

#include <stdlib.h>

static void remove_brick(Game *game, BrickId id)
{
    Edit edit = {0};
    edit_remove(&edit, id);
    assert_ok(game_edit(game, game->members.items[0], &edit, &error));
    edit_free(&edit);
}

static void undo(Game *game)
{
    assert_ok(game_undo(game, game->members.items[0], NULL, &error));
}

static BrickId motor_at(Shop *shop, int32_t x, double rpm)
{
    const BrickId motor = cog_shaft(shop, GRID_MAIN, MOTOR, x, 0);
    shop_set(shop, motor, "Power", 1000);
    shop_set(shop, motor, "Speed", rpm);
    return motor;
}

static void assert_nothing_is_flung(const Game *game, double most_rpm)
{
    for (size_t i = 0; i < world_entity_count(game->world); i++)
        assert_below(vec3_length(world_entity_at(game->world, i)->angular_velocity) * 30 / PI, most_rpm);
    assert_below(worst_joint_gap(game->world), 0.01);
}

TEST(a_loop_whose_ratios_disagree_locks_and_one_whose_ratios_agree_turns)
{
    for (int agrees = 0; agrees < 2; agrees++) {
        Shop shop = shop_open(world_create());
        const BrickId motor = motor_at(&shop, 0, 300), first = cog_gear(&shop, "Spur_16", 0, 6, 0);
        cog_gear(&shop, agrees ? "Spur_16" : "Spur_8", 0, 14, 0);
        const BrickId bearing = cog_shaft(&shop, GRID_MAIN, BEARING, 25, 0),
                      second = cog_gear(&shop, "Spur_24", 25, 6, 0),
                      culprit = cog_gear(&shop, agrees ? "Spur_24" : "Spur_32", 25, 14, 0);
        Game *game = proving_start(shop.world);
        for (int tick = 0; tick < 3 * SECOND; tick++) {
            course_hold(game, STILL, 1);
            assert_nothing_is_flung(game, agrees ? 301 : 1e-3);
        }
        assert_near(rpm_of(game, motor), agrees * 300, 0.01);
        remove_brick(game, culprit);
        course_hold(game, STILL, SECOND);
        assert_near(rpm_of(game, bearing), -200, 0.01);
        assert_below(misfit_of(game->world, first, second), 0.005);
        undo(game);
        course_hold(game, STILL, 2);
        assert_near(rpm_of(game, bearing), agrees * -200, 0.01);
        assert_nothing_is_flung(game, 301);
        game_destroy(game);
    }
}

TEST(three_gears_that_all_touch_lock)
{
    Shop shop = shop_open(world_create());
    motor_at(&shop, 0, 300);
    cog_gear(&shop, "Spur_8", 0, 6, 0);
    cog_shaft(&shop, GRID_MAIN, BEARING, 15, 0);
    cog_gear(&shop, "Spur_16", 15, 6, 0);
    cog_shaft(&shop, GRID_MAIN, BEARING, 0, 20);
    cog_gear(&shop, "Spur_24", 0, 6, 20);
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, 2 * SECOND);
    assert_nothing_is_flung(game, 1e-3);
    game_destroy(game);
}

TEST(removing_any_part_of_a_spinning_train_and_undoing_that_is_calm)
{
    for (int round = 0; round < 12; round++) {
        Shop shop = shop_open(world_create());
        const BrickId motor = motor_at(&shop, 0, 900), first = cog_gear(&shop, "Spur_16", 0, 6, 0),
                      idler = cog_shaft(&shop, GRID_MAIN, BEARING, 25, 0),
                      second = cog_gear(&shop, "Spur_24", 25, 6, 0),
                      output = cog_shaft(&shop, GRID_MAIN, BEARING, 45, 0),
                      third = cog_gear(&shop, "Spur_8", 45, 6, 0),
                      parts[] = {first, second, third, motor, idler, output};
        Game *game = proving_start(shop.world);
        const uint64_t built = world_content_hash(game->world, NULL);
        course_hold(game, STILL, SECOND + round);
        remove_brick(game, parts[round / 2]);
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            if (tick == (round % 2 ? 17 : 1))
                undo(game);
            course_hold(game, STILL, 1);
            assert_nothing_is_flung(game, 1810);
            assert_below(fastest_speed(game->world), 300); // a shaft with no joint falls
        }
        assert_int_equal(world_content_hash(game->world, NULL), built);
        assert_near(rpm_of(game, output), 1800, 0.01);
        assert_below(misfit_of(game->world, first, second), 0.005);
        assert_below(misfit_of(game->world, second, third), 0.005);
        game_destroy(game);
    }
}

static Game *saved_and_opened(Game *game)
{
    char *folder = scratch_create(), *path = text_format("%s/a.brdb", folder);
    World *snapshot = game_snapshot(game), *loaded;
    assert_ok(world_write(snapshot, path, FORMAT_BRDB, NULL, &error));
    assert_ok(world_load(path, NULL, &loaded, NULL, &error));
    assert_ok(world_settle(loaded, &error));
    world_destroy(snapshot);
    free(path);
    scratch_remove(folder);
    return proving_start(loaded);
}

TEST(a_gear_slides_into_mesh_keeps_its_offset_across_a_save_and_slides_out)
{
    for (int delay = 0; delay < 40; delay += 13) {
        Shop shop = shop_open(world_create());
        const BrickId motor = motor_at(&shop, 0, 70), first = cog_gear(&shop, "Spur_16", 0, 6, 0);
        shop.grid = GRID_MAIN;
        const BrickId fork =
            shop_fill(&shop, "PB_ServoSliderJoint", SPAN(20, -40, HIGH - 30, 30, 40, HIGH - 28),
                      orientation_pointing(SIDE_Z_POS, SIDE_Y_POS));
        shop_set(&shop, fork, "TargetPosition", 3.5);
        const BrickId bearing = cog_shaft(&shop, shop_begin_held(&shop, fork), BEARING, 25, 0),
                      second = cog_gear(&shop, "Spur_24", 25, 21, 0);
        Game *game = proving_start(shop.world);
        course_hold(game, STILL, SECOND + delay);
        assert_near(rpm_of(game, bearing), 0, 1e-3);
        set_field(game, fork, "TargetPosition", 5);
        course_hold(game, STILL, 2 * SECOND);
        assert_near(rpm_of(game, bearing), -70.0 * 16 / 24, 0.01);
        assert_below(misfit_of(game->world, first, second), 0.005);

        Game *opened = saved_and_opened(game);
        course_hold(game, STILL, 5 * SECOND);
        course_hold(opened, STILL, 5 * SECOND);
        for (int i = 0; i < 2; i++) {
            const char *type = i ? "Internal_Motor" : "Internal_Bearing";
            assert_near(remainderf(travel_of(opened, find_component(opened->world, type, 0)).spin -
                                       travel_of(game, i ? motor : bearing).spin,
                                   2 * PI),
                        0, 1e-3);
        }
        game_destroy(opened);

        set_field(game, fork, "TargetPosition", 3.5);
        course_hold(game, STILL, 2 * SECOND);
        set_field(game, motor, "Speed", 0);
        course_hold(game, STILL, SECOND);
        assert_near(rpm_of(game, motor), 0, 0.01);
        assert_near(rpm_of(game, bearing), -70.0 * 16 / 24, 0.5); // it runs on
        game_destroy(game);
    }
}

// A crank on a geared shaft, a rod, and a piston, whose last bearing closes the loop.
TEST(a_train_works_a_linkage_that_is_no_part_of_it)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = motor_at(&shop, -25, 0);
    cog_gear(&shop, "Spur_16", -25, 6, 0);
    const BrickId shaft = cog_shaft(&shop, GRID_MAIN, BEARING, 0, 0);
    cog_gear(&shop, "Spur_24", 0, 6, 0);
    shop_shaft(&shop, BEARING, int3(10, 9, HIGH), SIDE_Y_POS);
    shop_block(&shop, SPAN(6, 10, HIGH - 2, 64, 14, HIGH + 2));
    const BrickId pin = shop_part(&shop, BEARING, int3(60, 15, HIGH), SIDE_Y_POS);
    shop.grid = GRID_MAIN;
    const BrickId rail =
        shop_fill(&shop, "PB_SliderJoint", SPAN(20, 16, HIGH - 8, 100, 26, HIGH - 6), ORIENTATION_UPRIGHT);
    const GridId piston = shop_begin_held(&shop, rail);
    shop_block(&shop, SPAN(54, 16, HIGH - 6, 66, 26, HIGH + 6));
    Game *game = course_start(shop.world, vec3(0, 200, 0));
    assert_ok(
        game_handle(game, game->members.items[0], &(Handling){HANDLE_ATTACH, piston, .joint = pin}, &error));
    set_field(game, motor, "Speed", 90);
    course_hold(game, STILL, SECOND);
    for (int tick = 0; tick < 5 * SECOND; tick++) {
        course_hold(game, STILL, 1);
        const double angle = travel_of(game, shaft).spin;
        assert_near(motion_of(game, piston).pose.position.x,
                    10 * cos(angle) + sqrt(50 * 50 - pow(10 * sin(angle), 2)), 0.5);
    }
    assert_near(rpm_of(game, shaft), -60, 1);
    game_destroy(game);
}

TEST(two_worms_in_a_row_multiply_their_ratios_however_slow_that_is)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = shop_shaft(&shop, MOTOR, int3(-12, 6, HIGH + 15), SIDE_X_POS);
    shop_part(&shop, "B_Gear_Worm", int3(0, 6, HIGH + 15), SIDE_X_POS);
    shop_set(&shop, motor, "Speed", 64);
    cog_shaft(&shop, GRID_MAIN, BEARING, 0, 0);
    cog_gear(&shop, "Spur_16", 0, 6, 0);
    cog_gear(&shop, "Worm", 0, 50, 0);
    shop.grid = GRID_MAIN;
    const BrickId last = shop_shaft(&shop, BEARING, int3(-5, 50, HIGH - 30), SIDE_X_POS);
    shop_part(&shop, "B_Gear_Spur_40", int3(0, 50, HIGH - 30), SIDE_X_POS);
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, SECOND);
    Tally tally = tally_start(game, last);
    tally_run(game, &tally, 1, 60 * SECOND);
    assert_near(fabs(tally.turns), 64.0 / 16 / 40, 1e-5);
    game_destroy(game);
}

TEST(a_train_past_the_limit_is_left_uncoupled_and_one_at_it_turns)
{
    for (int32_t count = TRAIN_MOST_LINKS; count <= TRAIN_MOST_LINKS + 1; count++) {
        Shop shop = shop_open(world_create());
        BrickId last = 0;
        for (int32_t i = 0; i < count; i++) {
            last = i ? cog_shaft(&shop, GRID_MAIN, BEARING, 20 * i, 0) : motor_at(&shop, 0, 60);
            cog_gear(&shop, "Spur_16", 20 * i, 6, 0);
        }
        Game *game = proving_start(shop.world);
        course_hold(game, STILL, SECOND);
        assert_near(rpm_of(game, last), count == TRAIN_MOST_LINKS ? -60 : 0, 0.01);
        assert_nothing_is_flung(game, 61);
        game_destroy(game);
    }
}

TEST(a_gear_weighs_what_a_disc_of_brick_does)
{
    for (int teeth = 8; teeth <= 40; teeth += 8) {
        Shop shop = shop_open(world_create());
        const GridId grid = shop_begin_grid(&shop, int3(0, 0, HIGH));
        char *kind = text_format("Spur_%d", teeth);
        cog_gear(&shop, kind, 0, 0, 0);
        free(kind);
        Game *game = proving_start(shop.world);
        BodyFacts facts;
        assert_true(machines_facts(game->machines, grid, &facts));
        const double radius = teeth / TEETH_PER_RADIUS,
                     kilograms = 0.001 * 4 * (PI * radius * radius - 4 * 4);
        assert_near(facts.mass.kilograms, kilograms, 0.15 * kilograms);
        assert_near(facts.mass.inertia.columns[1].y, 0.001 * 4 * (PI * pow(radius, 4) / 2 - 256 / 6.0),
                    0.25 * kilograms * radius * radius / 2);
        game_destroy(game);
    }
}

static uint64_t hash_of_a_pile_up(int threads)
{
    Shop shop = shop_open(garage_build(MACHINE_BUGGY));
    for (int32_t i = 0; i < 24; i++) {
        const int32_t x = 300 + i % 6 * 70, z = 30 + i / 6 * 60 - HIGH;
        const GridId frame = shop_begin_grid(&shop, int3(x, 0, HIGH + z));
        shop_block(&shop, SPAN(x - 10, -10, HIGH + z - 6, x + 34, 0, HIGH + z + 6));
        cog_shaft(&shop, frame, MOTOR, x, z);
        cog_gear(&shop, "Spur_16", x, 6, z);
        cog_shaft(&shop, frame, BEARING, x + 25, z);
        cog_gear(&shop, "Spur_24", x + 25, 6, z);
    }
    Game *game = proving_start(shop.world);
    game_set_threads(game, threads);
    board(game);
    assert_above(course_hold(game, AHEAD, 4 * SECOND).x, 200);
    assert_below(worst_joint_gap(game->world), 0.01);
    const uint64_t hash = game_state_hash(game, NULL);
    game_destroy(game);
    return hash;
}

TEST(trains_that_collide_do_the_same_on_one_thread_and_two)
{
    assert_int_equal(hash_of_a_pile_up(1), hash_of_a_pile_up(2));
}

// Half of them are on a frame that falls, and lands on its gears.
TEST(any_compound_train_has_the_product_of_its_ratios_and_stays_in_mesh)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = {seed};
        Shop shop = shop_open(world_create());
        const int32_t stages = random_between(&random, 1, 6);
        const GridId frame = seed % 2 ? shop_begin_grid(&shop, int3(0, 0, HIGH)) : GRID_MAIN;
        shop_block(&shop, SPAN(-10, -10, HIGH - 6, 50 * stages, 0, HIGH + 6));
        BrickId joints[7] = {cog_shaft(&shop, frame, MOTOR, 0, 0)}, gears[6][2];
        double ratios[7] = {1};
        shop_set(&shop, joints[0], "Speed", random_between(&random, -200, 200));
        shop_set(&shop, joints[0], "Power", 1000);
        for (int32_t i = 0, x = 0; i < stages; i++) {
            const int32_t teeth[] = {8 * random_between(&random, 1, 5), 8 * random_between(&random, 1, 5)};
            for (int end = 0; end < 2; end++) {
                if (end)
                    joints[i + 1] = cog_shaft(&shop, frame, BEARING, x += (teeth[0] + teeth[1]) * 5 / 8, 0);
                char *kind = text_format("Spur_%d", teeth[end]);
                gears[i][end] = cog_gear(&shop, kind, x, 6 + 6 * i, 0);
                free(kind);
            }
            ratios[i + 1] = -ratios[i] * teeth[0] / teeth[1];
        }
        Game *game = proving_start(shop.world);
        for (int tick = 0; tick < 3 * SECOND; tick += 5) {
            course_hold(game, STILL, 5);
            for (int32_t i = 0; i < stages; i++) {
                assert_near(rpm_of(game, joints[i + 1]), ratios[i + 1] * rpm_of(game, joints[0]), 0.05);
                assert_below(misfit_of(game->world, gears[i][0], gears[i][1]), 0.005);
            }
            assert_below(fastest_speed(game->world), 3000);
        }
        game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_whose_ratios_disagree_locks_and_one_whose_ratios_agree_turns),
        cmocka_unit_test(three_gears_that_all_touch_lock),
        cmocka_unit_test(removing_any_part_of_a_spinning_train_and_undoing_that_is_calm),
        cmocka_unit_test(a_gear_slides_into_mesh_keeps_its_offset_across_a_save_and_slides_out),
        cmocka_unit_test(a_train_works_a_linkage_that_is_no_part_of_it),
        cmocka_unit_test(two_worms_in_a_row_multiply_their_ratios_however_slow_that_is),
        cmocka_unit_test(a_train_past_the_limit_is_left_uncoupled_and_one_at_it_turns),
        cmocka_unit_test(a_gear_weighs_what_a_disc_of_brick_does),
        cmocka_unit_test(trains_that_collide_do_the_same_on_one_thread_and_two),
        cmocka_unit_test(any_compound_train_has_the_product_of_its_ratios_and_stays_in_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
