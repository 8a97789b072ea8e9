// Gear trains against answers that are known in closed form.
#include "cogs.h"
#include "physics/mass.h"
#include "physics/trains/train.h"
#include "world/storage.h"
#include <stdio.h>

static BodyFacts facts_of(const Game *game, uint32_t entity)
{
    BodyFacts facts;
    assert_true(machines_facts(game->machines, entity, &facts));
    return facts;
}

static BrickId spur(Shop *shop, int teeth, int32_t x, int32_t y, int32_t z)
{
    char kind[16];
    snprintf(kind, sizeof kind, "Spur_%d", teeth);
    return cog_gear(shop, kind, x, y, z);
}

static double weight_on(const Game *game, BrickId slider) // newtons
{
    return facts_of(game, held_by(game, slider)).mass.kilograms * GRAVITY / 100;
}

// Newton metres, for a pinion of that many teeth that bears a rack's weight.
static double torque_for(double newtons, int teeth)
{
    return newtons * teeth * RACK_PITCH / FULL_TURN / 100;
}

TEST(every_pair_of_gears_has_the_ratio_of_its_teeth_in_speed_and_in_torque)
{
    for (int pair = 0; pair < 25; pair++) {
        const int driver = 8 + pair % 5 * 8, driven = 8 + pair / 5 * 8, x = (driver + driven) * 5 / 8;
        Shop shop = shop_open(world_create());
        const BrickId motor = cog_shaft(&shop, GRID_MAIN, MOTOR, x, 0), first = spur(&shop, driver, x, 6, 0),
                      bearing = cog_shaft(&shop, GRID_MAIN, BEARING, 0, 0),
                      second = spur(&shop, driven, 0, 6, 0);
        spur(&shop, 8, 0, 20, 0);
        const BrickId slider = cog_rack(&shop, GRID_MAIN, -5, 20, 300);
        shop_set(&shop, motor, "Power", 1000);
        shop_set(&shop, motor, "Speed", 20);
        shop.grid = GRID_MAIN;
        shop_wire(&shop, second, "Angle",
                  shop_put(&shop, "B_1x1_Gate_Expr_MathAdd", int3(0, 0, 2), ORIENTATION_UPRIGHT), "InputA");
        Game *game = proving_start(shop.world);
        course_hold(game, STILL, 10);
        Tally tallies[] = {tally_start(game, motor), tally_start(game, bearing)};
        const float height = travel_of(game, slider).slide;
        tally_run(game, tallies, 2, SECOND);
        assert_near(tallies[0].turns, 20 / 60.0, 1e-5);
        assert_near(tallies[1].turns, -tallies[0].turns * driver / driven, 1e-6);
        assert_near(travel_of(game, slider).slide - height, -tallies[1].turns * 8 * RACK_PITCH, 1e-3);
        assert_near(output_of(game, first, "Speed"), 20, 1e-3);
        assert_near(output_of(game, second, "Speed"), -20.0 * driver / driven, 1e-3);
        assert_near(output_of(game, second, "Angle"), -travel_of(game, bearing).spin / radians(1), 1e-3);
        const double torque = torque_for(weight_on(game, slider), 8);
        assert_near(output_of(game, second, "Torque"), torque, 1e-3 * torque);
        assert_near(output_of(game, first, "Torque"), torque * driver / driven, 1e-3 * torque);
        assert_near(output_of(game, find_component(game->world, "Rack", 0), "Force"), weight_on(game, slider),
                    1);
        assert_below(misfit_of(game->world, first, second), 0.005);
        game_destroy(game);
    }
}

TEST(weights_balance_through_gears_by_their_ratio_and_fall_by_the_whole_inertia)
{
    for (int extra = 0; extra <= 20; extra += 20) {
        Shop shop = shop_open(world_create());
        const BrickId fast = cog_shaft(&shop, GRID_MAIN, BEARING, 0, 0);
        spur(&shop, 16, 0, 6, 0);
        spur(&shop, 8, 0, 20, 0);
        const BrickId slow = cog_shaft(&shop, GRID_MAIN, BEARING, 25, 0);
        spur(&shop, 24, 25, 6, 0);
        spur(&shop, 8, 25, 40, 0);
        const BrickId light = cog_rack(&shop, GRID_MAIN, -5, 20, 100),
                      heavy = cog_rack(&shop, GRID_MAIN, 20, 40, 100);
        Game *game = proving_start(shop.world);
        const double small = facts_of(game, held_by(game, light)).mass.kilograms, large = 1.5 * small + extra,
                     radius = 8 * RACK_PITCH / FULL_TURN;
        set_field(game, find_component(game->world, "Weight", 1), "Mass", large - (small - 100));
        course_hold(game, STILL, SECOND);
        const double turning = facts_of(game, held_by(game, slow)).mass.inertia.columns[1].y +
                               2.25 * facts_of(game, held_by(game, fast)).mass.inertia.columns[1].y;
        assert_near(motion_of(game, held_by(game, heavy)).velocity.z,
                    -GRAVITY * extra / (large + 2.25 * small + turning / radius / radius), 0.01);
        game_destroy(game);
    }
}

TEST(bevels_crowns_worms_and_belts_have_their_ratios_and_their_teeth_interlock)
{
    static const struct {
        const char *driver, *driven;
        Int3 place; // of the driven one's centre, from the other's
        Side side;
        double ratio;
    } pairs[] = {
        {"Bevel_16", "Bevel_24", {{10, 15, 0}}, SIDE_X_NEG, -16 / 24.0},
        {"Bevel_32", "Bevel_32", {{0, 20, -20}}, SIDE_Z_POS, -1},
        {"Crown_40", "Spur_16", {{26, 11, 0}}, SIDE_X_NEG, -2.5},
        {"Spur_8", "Ring_48", {{25, 0, 0}}, SIDE_Y_POS, 8 / 48.0},
        {"Worm", "Spur_24", {{0, 1, 20}}, SIDE_X_POS, -1 / 24.0},
        {"Spur_24", "Spur_16", {{18, 0, 18}}, SIDE_Y_NEG, 1.5},
        {"Pulley_5", "Pulley_20", {{70, 0, 13}}, SIDE_Y_POS, 0.25},
        {"Pulley_20", "Pulley_10", {{70, 0, 0}}, SIDE_Y_POS, -2},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        Shop shop = shop_open(world_create());
        const BrickId motor = cog_shaft(&shop, GRID_MAIN, MOTOR, 0, 0),
                      first = cog_gear(&shop, pairs[i].driver, 0, 20, 0);
        const Int3 centre = int3_add(int3(0, 20, HIGH), pairs[i].place);
        char asset[32];
        snprintf(asset, sizeof asset, "B_Gear_%s", pairs[i].driven);
        shop.grid = GRID_MAIN;
        const BrickId bearing = shop_shaft(&shop, BEARING,
                                           int3_add(centre, int3_scale(side_direction(pairs[i].side), -10)),
                                           pairs[i].side),
                      second = shop_part(&shop, asset, centre, pairs[i].side);
        const bool is_a_belt = strstr(asset, "Pulley");
        shop_set(&shop, motor, "Power", 1000);
        if (is_a_belt) {
            shop_wire(&shop, first, "Belt", second, "Belt");
            shop_set(&shop, second, "bCrossedBelt", pairs[i].ratio < 0);
        }
        Game *game = proving_start(shop.world);
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            course_hold(game, STILL, 1);
            assert_below(is_a_belt ? 0 : misfit_of(game->world, first, second), 0.005);
        }
        assert_near(rpm_of(game, motor), 60, 1e-3);
        assert_near(rpm_of(game, bearing), 60 * pairs[i].ratio, 1e-3);
        game_destroy(game);
    }
}

TEST(a_differential_keeps_the_mean_speed_and_gives_equal_torques)
{
    Shop shop = shop_open(world_create());
    const BrickId housing = shop_put(&shop, "B_Gear_Differential", int3(0, 0, HIGH), ORIENTATION_UPRIGHT),
                  motor = shop_shaft(&shop, MOTOR, int3(6, 0, HIGH), SIDE_X_POS),
                  input = shop_axle(&shop, int3(7, 0, HIGH), SIDE_X_POS, 10);
    shop_set(&shop, housing, "Ratio", 3.7);
    shop_set(&shop, motor, "Power", 1000);
    BrickId bearings[2], pinions[2], sliders[2];
    for (int i = 0; i < 2; i++) {
        const Side side = i ? SIDE_Y_NEG : SIDE_Y_POS;
        shop.grid = GRID_MAIN;
        bearings[i] = shop_shaft(&shop, BEARING, int3(0, i ? -6 : 6, HIGH), side);
        shop_set(&shop, bearings[i], "Damping", 0);
        pinions[i] = shop_part(&shop, "B_Gear_Spur_8", int3(0, i ? -20 : 20, HIGH), side);
        sliders[i] = cog_rack(&shop, GRID_MAIN, -5, i ? -20 : 20, i ? 100 : 110);
    }
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, SECOND);
    const double right = rpm_of(game, bearings[0]), left = -rpm_of(game, bearings[1]);
    assert_above(fabs(right - left), 100);
    assert_near((left + right) / 2, 60 / 3.7, 1e-3);
    // As in Atwood's machine.
    const double a = weight_on(game, sliders[0]), b = weight_on(game, sliders[1]),
                 torque = torque_for(2 * a * b / (a + b), 8);
    assert_near(output_of(game, pinions[0], "Torque"), torque, 1e-3 * torque);
    assert_near(output_of(game, pinions[1], "Torque"), torque, 1e-3 * torque);
    assert_near(output_of(game, input, "Torque"), 2 * torque / 3.7, 1e-3 * torque);
    set_field(game, housing, "bLocked", 1);
    course_hold(game, STILL, 5);
    assert_near(rpm_of(game, bearings[0]), 60 / 3.7, 1e-3);
    assert_near(-rpm_of(game, bearings[1]), 60 / 3.7, 1e-3);
    game_destroy(game);
}

typedef struct {
    BrickId sun, ring, carrier; // joints
    BrickId gears[3];           // sun, planet and ring
} Planetary;

// A sun of 16 teeth, three planets of 16, and a ring of 48.
static Planetary planetary(Shop *shop, GridId frame)
{
    Planetary set;
    const char *const joints[] = {MOTOR, MOTOR, BEARING};
    BrickId *const ids[] = {&set.sun, &set.ring, &set.carrier};
    for (int i = 0; i < 3; i++) {
        shop->grid = frame;
        *ids[i] = shop_shaft(shop, joints[i], int3(0, -4 * i, HIGH), SIDE_Y_POS);
        shop_set(shop, *ids[i], "Damping", 0);
        if (i < 2) {
            shop_set(shop, *ids[i], "Power", 300);
            set.gears[2 * i] = cog_gear(shop, i ? "Ring_48" : "Spur_16", 0, 20, 0);
        }
    }
    const GridId carrier = shop->grid;
    for (int i = 0; i < 3; i++) {
        const int32_t x = i == 2 ? 0 : i ? 20 : -20, z = i == 2 ? 20 : 0;
        shop->grid = carrier;
        shop_set(shop, shop_shaft(shop, BEARING, int3(x, 12, HIGH + z), SIDE_Y_POS), "Damping", 0);
        set.gears[1] = spur(shop, 16, x, 20, z);
    }
    return set;
}

TEST(a_planetary_set_keeps_to_willis_equation)
{
    static const double speeds[][2] = {{120, 0}, {0, 45}, {-300, 77}, {3000, -400}};
    Shop shop = shop_open(world_create());
    const Planetary set = planetary(&shop, GRID_MAIN);
    Game *game = proving_start(shop.world);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        set_field(game, set.sun, "Speed", speeds[i][0]);
        set_field(game, set.ring, "Speed", speeds[i][1]);
        course_hold(game, STILL, 3 * SECOND);
        assert_near(rpm_of(game, set.carrier), (16 * speeds[i][0] + 48 * speeds[i][1]) / 64, 0.01);
        assert_below(misfit_of(game->world, set.gears[0], set.gears[1]), 0.005);
        assert_below(misfit_of(game->world, set.gears[2], set.gears[1]), 0.005);
    }
    game_destroy(game);
}

typedef struct {
    Vec3 linear, angular; // about the centre of mass
    double energy, most;  // the largest angular momentum of one body
} Momenta;

static Momenta momenta_of(const Game *game)
{
    Momenta sum = {0};
    Mass whole = {0};
    for (size_t i = 0; i < 2 * world_entity_count(game->world); i++) {
        const BodyFacts facts =
            facts_of(game, world_entity_at(game->world, i % world_entity_count(game->world))->index);
        const Mass mass = mass_moved(facts.mass, facts.motion.pose);
        if (i < world_entity_count(game->world)) {
            whole = mass_joined(whole, mass);
            continue;
        }
        const Vec3 velocity = motion_velocity_at(facts.motion, mass.centre),
                   spin = mat3_apply(mass.inertia, facts.motion.angular_velocity);
        sum.linear = vec3_add_scaled(sum.linear, velocity, mass.kilograms);
        sum.angular =
            vec3_add_scaled(vec3_add(sum.angular, spin),
                            vec3_cross(vec3_sub(mass.centre, whole.centre), velocity), mass.kilograms);
        sum.energy +=
            (mass.kilograms * vec3_dot(velocity, velocity) + vec3_dot(spin, facts.motion.angular_velocity)) /
            2;
        sum.most = fmax(sum.most, vec3_length(spin));
    }
    return sum;
}

static Game *start_weightless(World *world)
{
    for (size_t i = 0; i < world_entity_count(world); i++) {
        Entity entity = *world_entity_at(world, i);
        entity.data =
            entity_data_with(world_catalog(world), &entity, "bEnableGravity", value_integer(VALUE_BOOL, 0));
        world_put_entity(world, &entity);
        blob_release(entity.data);
    }
    return proving_start(world);
}

TEST(a_gearbox_that_floats_free_keeps_its_momenta)
{
    for (int tumbles = 0; tumbles < 2; tumbles++) {
        Shop shop = shop_open(world_create());
        const GridId frame = shop_begin_grid(&shop, int3(0, 0, HIGH));
        shop_block(&shop, SPAN(-30, -14, HIGH - 20, 80, -10, HIGH + 30));
        const Planetary set = planetary(&shop, frame);
        shop.grid = frame;
        const BrickId across = shop_shaft(&shop, MOTOR, int3(70, 20, HIGH), SIDE_Z_POS);
        shop_part(&shop, "B_Gear_Bevel_16", int3(70, 20, HIGH + 5), SIDE_Z_POS);
        cog_shaft(&shop, frame, BEARING, 70, 20);
        cog_gear(&shop, "Bevel_24", 70, 10, 20);
        shop_set(&shop, across, "Damping", 0);
        shop_set(&shop, set.sun, "Speed", 600);
        Game *game = start_weightless(shop.world);
        machines_set_velocity(game->machines, frame, vec3(9 * (float)tumbles, 0, 0),
                              vec3_scale(vec3(0.5F, -1, 2), (float)tumbles));
        course_hold(game, STILL, 1);
        const Momenta before = momenta_of(game);
        course_hold(game, STILL, 5 * SECOND);
        assert_near(rpm_of(game, set.sun), 600, 1);
        assert_above(vec3_length(motion_of(game, frame).angular_velocity),
                     0.1); // the frame takes the reaction
        const double energy = momenta_of(game).energy;
        for (int i = 0; i < 3; i++)
            set_field(game, (BrickId[]){set.sun, set.ring, across}[i], "bEnabled", 0);
        for (int second = 0; second < 30; second++) {
            course_hold(game, STILL, SECOND);
            const Momenta now = momenta_of(game);
            assert_below(vec3_length(vec3_sub(now.angular, before.angular)), 2e-4 * now.most);
            assert_below(vec3_length(vec3_sub(now.linear, before.linear)), 0.05);
            assert_below(now.energy, 1.001 * energy);
            assert_above(now.energy, 0.6 * energy); // only its wobble dies down
        }
        game_destroy(game);
    }
}

TEST(no_load_drives_a_worm_backwards_and_a_hand_can_turn_it)
{
    Shop shop = shop_open(world_create());
    const BrickId bearing = shop_shaft(&shop, BEARING, int3(-12, 6, HIGH + 15), SIDE_X_POS);
    shop_part(&shop, "B_Gear_Worm", int3(0, 6, HIGH + 15), SIDE_X_POS);
    shop_part(&shop, "B_Gear_Pulley_10", int3(30, 6, HIGH + 15), SIDE_X_POS);
    shop_set(&shop, bearing, "Damping", 0);
    cog_shaft(&shop, GRID_MAIN, BEARING, 0, 0);
    const BrickId wheel = spur(&shop, 16, 0, 6, 0);
    spur(&shop, 8, 0, 20, 0);
    const BrickId slider = cog_rack(&shop, GRID_MAIN, -5, 20, 50000);
    Game *game = proving_start(shop.world);
    course_hold(game, STILL, 1);
    const float height = travel_of(game, slider).slide;
    for (int tick = 0; tick < 10 * SECOND; tick++) {
        body_wake(physics_space(game->physics), physics_body(game->physics, held_by(game, slider)));
        course_hold(game, STILL, 1);
    }
    assert_near(travel_of(game, slider).slide, height, 0.01);
    const double torque = torque_for(weight_on(game, slider), 8);
    assert_near(output_of(game, wheel, "Torque"), torque, 1e-3 * torque);
    set_field(game, find_component(game->world, "Weight", 0), "Mass", 1);
    for (int way = -1; way <= 1; way += 2) {
        const float before = travel_of(game, slider).slide;
        for (int tick = 0; tick < SECOND; tick++) {
            const BodyId crank = physics_body(game->physics, held_by(game, bearing));
            body_wake(physics_space(game->physics), crank);
            body_twist(physics_space(game->physics), crank, vec3(120 * (float)way, 0, 0));
            course_hold(game, STILL, 1);
        }
        course_hold(game, STILL, 10 * SECOND);
        assert_above(fabsf(travel_of(game, slider).slide - before), 1);
        assert_near(rpm_of(game, bearing), 0, 1e-3);
    }
    game_destroy(game);
}

TEST(a_clutch_slips_at_its_torque_and_holds_below_it)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = cog_shaft(&shop, GRID_MAIN, MOTOR, 0, 0),
                  clutch = shop_shaft(&shop, "B_Joint_Clutch", int3(0, 5, HIGH), SIDE_Y_POS);
    spur(&shop, 8, 0, 20, 0);
    const BrickId slider = cog_rack(&shop, GRID_MAIN, -5, 20, 1000);
    shop_set(&shop, motor, "Power", 1000);
    shop_set(&shop, motor, "Speed", -60);
    Game *game = proving_start(shop.world);
    const double needed = torque_for(weight_on(game, slider), 8);
    set_field(game, clutch, "MaxTorque", 2 * needed);
    course_hold(game, STILL, 10);
    assert_near(motion_of(game, held_by(game, slider)).velocity.z, 32, 0.01);
    assert_near(rpm_of(game, clutch), 0, 0.01);
    set_field(game, clutch, "Engagement", 0.45);
    course_hold(game, STILL, SECOND);
    assert_near(motion_of(game, held_by(game, slider)).velocity.z, 32 - 0.1 * GRAVITY, 0.1);
    assert_near(rpm_of(game, motor), -60, 0.01);
    game_destroy(game);
}

TEST(gearing_up_meets_the_stated_limit)
{
    Shop shop = shop_open(world_create());
    const BrickId motor = cog_shaft(&shop, GRID_MAIN, MOTOR, 0, 0);
    BrickId last = 0, gears[2] = {0};
    for (int stage = 0; stage < 4; stage++) {
        gears[0] = spur(&shop, 40, 30 * stage, 6 + 6 * stage, 0);
        last = cog_shaft(&shop, GRID_MAIN, BEARING, 30 * stage + 30, 0);
        gears[1] = spur(&shop, 8, 30 * stage + 30, 6 + 6 * stage, 0);
    }
    shop_set(&shop, motor, "Power", 1e7);
    shop_set(&shop, motor, "Speed", 3000);
    Game *game = proving_start(shop.world);
    for (int tick = 0; tick < 60 * SECOND; tick++) {
        course_hold(game, STILL, 1);
        assert_below(rpm_of(game, last), 3600.1);
    }
    assert_near(rpm_of(game, last), 3600, 0.1);
    assert_near(rpm_of(game, motor), 3600 / 625.0, 0.001);
    assert_below(misfit_of(game->world, gears[0], gears[1]), 0.005);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_gears_has_the_ratio_of_its_teeth_in_speed_and_in_torque),
        cmocka_unit_test(weights_balance_through_gears_by_their_ratio_and_fall_by_the_whole_inertia),
        cmocka_unit_test(bevels_crowns_worms_and_belts_have_their_ratios_and_their_teeth_interlock),
        cmocka_unit_test(a_differential_keeps_the_mean_speed_and_gives_equal_torques),
        cmocka_unit_test(a_planetary_set_keeps_to_willis_equation),
        cmocka_unit_test(a_gearbox_that_floats_free_keeps_its_momenta),
        cmocka_unit_test(no_load_drives_a_worm_backwards_and_a_hand_can_turn_it),
        cmocka_unit_test(a_clutch_slips_at_its_torque_and_holds_below_it),
        cmocka_unit_test(gearing_up_meets_the_stated_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
