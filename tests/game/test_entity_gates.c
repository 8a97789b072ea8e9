// Gates that read, move, sweep and spawn entities, and wires into machines.
#include "game/garage.h"
#include "proving.h"
#include "wires/gate.h"
#include "wires/gate_names.h"
#include "world/survey.h"

typedef struct {
    Shop shop;
    GridId crate;
    BrickId self, button;
    int32_t gates;
} Bench;

static BrickId gate(Bench *bench, const char *key)
{
    return shop_put(&bench->shop, gate_asset(gate_with_key(key)).text, int3(-500, 20 * bench->gates++, 2),
                    ORIENTATION_UPRIGHT);
}

// A crate at the origin that carries a gate which names it, and a switch.
static Bench bench_open(void)
{
    Bench bench = {.shop = shop_open(world_create())};
    bench.crate = shop_begin_grid(&bench.shop, int3(0, 0, 10));
    shop_block(&bench.shop, SPAN(-20, -20, 0, 20, 20, 20));
    bench.self = shop_put(&bench.shop, gate_asset(gate_with_key("Internal_ReadBrickGrid")).text,
                          int3(0, 0, 22), ORIENTATION_UPRIGHT);
    bench.shop.grid = GRID_MAIN;
    bench.button = shop_put(&bench.shop, "B_Button", int3(-600, 0, 2), ORIENTATION_UPRIGHT);
    return bench;
}

static BrickId on_press(Bench *bench, const char *key, const char *entity_port)
{
    const BrickId id = gate(bench, key);
    shop_wire(&bench->shop, bench->button, "bHeld", id, "Exec");
    if (entity_port)
        shop_wire(&bench->shop, bench->self, "BrickGrid", id, entity_port);
    return id;
}

static void press(Game *game, const Bench *bench, int ticks)
{
    Member *member = game->members.items[0];
    member->player.state = player_state_at(vec3(-640, 0, 0), 0, 0);
    course_hold(game, STILL, 3);
    assert_ok(game_interact(game, member, brick_centre(game, bench->button), &error));
    course_hold(game, STILL, 2);
    game_let_go(member);
    course_hold(game, STILL, ticks);
}

static Signal output_of(Game *game, BrickId brick, const char *port)
{
    const Name component = world_brick_state(game->world, brick, NULL).fittings->components.items[0].type;
    return circuit_read(game->circuit,
                        circuit_tap(game->circuit, game->world, (Outlet){brick, component, port}));
}

TEST(gates_place_an_entity_and_read_it_back)
{
    Bench bench = bench_open();
    const BrickId set = on_press(&bench, "Exec_Entity_SetLocation", "Entity"),
                  get = gate(&bench, "Exec_Entity_GetLocation");
    shop_set(&bench.shop, set, "Vector.X", 300);
    shop_set(&bench.shop, set, "Vector.Z", 500);
    shop_wire(&bench.shop, set, "ExecOut", get, "Exec");
    shop_wire(&bench.shop, bench.self, "BrickGrid", get, "Entity");
    Game *game = proving_start(bench.shop.world);
    press(game, &bench, 3 * SECOND);
    assert_near(output_of(game, get, "Vector").parts[2], 500, 0.01);
    assert_near(motion_of(game, bench.crate).pose.position.x, 300, 3);
    assert_near(motion_of(game, bench.crate).pose.position.z, 10, 0.3);
    game_destroy(game);
}

TEST(a_velocity_from_a_wire_is_kept_within_the_limit)
{
    static const double asked[] = {400, 1e300, NAN};
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        Bench bench = bench_open();
        shop_set(&bench.shop, on_press(&bench, "Exec_Entity_AddVelocity", "Entity"), "Vector.Z", asked[i]);
        Game *game = proving_start(bench.shop.world);
        press(game, &bench, 0);
        assert_near(motion_of(game, bench.crate).velocity.z, i == 0 ? 400 : i == 1 ? MOST_BODY_SPEED : 0, 35);
        game_destroy(game);
    }
}

TEST(a_gate_freezes_an_entity)
{
    Bench bench = bench_open();
    shop_set(&bench.shop, on_press(&bench, "Exec_Entity_SetFrozen", "Entity"), "bFrozen", 1);
    Game *game = proving_start(bench.shop.world);
    press(game, &bench, 1);
    assert_true(world_entity(game->world, bench.crate)->is_frozen);
    game_destroy(game);
}

TEST(a_sweep_meets_the_nearest_thing_that_it_does_not_ignore)
{
    for (int round = 0; round < 4; round++) {
        const int radius = round % 2 * 5, ignores = round / 2;
        Bench bench = bench_open();
        shop_block(&bench.shop, SPAN(100, -50, 0, 120, 50, 40));
        const BrickId sweep = on_press(&bench, "Exec_Sweep", ignores ? "IgnoreEntity" : NULL);
        shop_set(&bench.shop, sweep, "Origin.X", -100);
        shop_set(&bench.shop, sweep, "Origin.Z", 10);
        shop_set(&bench.shop, sweep, "Distance", 1000);
        shop_set(&bench.shop, sweep, "Radius", radius);
        Game *game = proving_start(bench.shop.world);
        press(game, &bench, 1);
        assert_near(output_of(game, sweep, "HitDistance").parts[0], (ignores ? 200 : 80) - radius, 0.1);
        assert_near(output_of(game, sweep, "HitNormal").parts[0], -1, 0.01);
        const Signal hit = output_of(game, sweep, "HitEntity");
        assert_int_equal(signal_entity(&hit), ignores ? 0 : bench.crate);
        game_destroy(game);
    }
}

static void fail_at_warning(void *context, OwnerId owner, const char *text)
{
    (void)context;
    fail_msg("owner %u: %s", owner, text);
}

TEST(a_spawner_keeps_to_its_limit_and_its_copies_expire)
{
    Bench bench = bench_open();
    const BrickId spawner = on_press(&bench, "Exec_PrefabSpawner", "Template");
    shop_set(&bench.shop, spawner, "Limit", 3);
    shop_set(&bench.shop, spawner, "Lifetime", 4);
    shop_set(&bench.shop, spawner, "SpawnOffset.Z", 300);
    shop_set(&bench.shop, spawner, "SpawnVelocity.Y", -300);
    Game *game = proving_start(bench.shop.world);
    game->wire_listener.warn = fail_at_warning;
    const uint64_t built = world_content_hash(game->world, NULL);
    for (size_t i = 1; i <= 5; i++) {
        press(game, &bench, 20);
        assert_int_equal(world_entity_count(game->world), 1 + (i < 3 ? i : 3));
        const Signal made = output_of(game, spawner, "Entity");
        assert_near(motion_of(game, signal_entity(&made)).velocity.y, -300, 1);
    }
    course_hold(game, STILL, 4 * SECOND);
    assert_int_equal(world_entity_count(game->world), 1);
    assert_int_equal(world_content_hash(game->world, NULL), built);
    game_destroy(game);
}

TEST(wires_drive_a_car_that_has_no_driver_and_read_its_speed)
{
    Bench bench = {.shop = shop_open(garage_build(MACHINE_CAR))};
    const BrickId engine = find_component(bench.shop.world, "WheelEngine", 0),
                  lever = shop_put(&bench.shop, "B_Switch_Test", int3(-600, 0, 3), ORIENTATION_UPRIGHT);
    shop_set(&bench.shop, engine, "bEnableManualControl", 1);
    shop_wire(&bench.shop, lever, "bEnabled", engine, "ManualInput_Drive");
    Game *game = proving_start(bench.shop.world);
    course_hold(game, STILL, 5 * SECOND);
    assert_near(output_of(game, engine, "Speed").parts[0], 0, 1);
    work(game, lever);
    course_hold(game, STILL, 4 * SECOND);
    assert_near(output_of(game, engine, "Speed").parts[0], 628, 15);
    game_destroy(game);
}

TEST(a_gate_turns_an_entitys_gravity)
{
    Bench bench = bench_open();
    shop_set(&bench.shop, on_press(&bench, "Exec_Entity_SetGravityDirection", "Entity"), "Rotation.Roll",
             180);
    Game *game = proving_start(bench.shop.world);
    press(game, &bench, SECOND);
    assert_near(motion_of(game, bench.crate).velocity.z, GRAVITY, 35);
    game_destroy(game);
}

TEST(a_servo_tells_its_angle_and_when_it_is_at_its_target)
{
    Bench bench = bench_open();
    const BrickId servo = shop_put(&bench.shop, "B_Joint_Servo", int3(300, 0, 1), ORIENTATION_UPRIGHT);
    shop_set(&bench.shop, servo, "TargetAngle", 120);
    shop_begin_held(&bench.shop, servo);
    shop_block(&bench.shop, SPAN(290, -10, 2, 330, 10, 14));
    Game *game = proving_start(bench.shop.world);
    course_hold(game, STILL, 5);
    assert_false(output_of(game, servo, "bStopped").integer);
    course_hold(game, STILL, 3 * SECOND);
    assert_true(output_of(game, servo, "bStopped").integer);
    assert_near(output_of(game, servo, "CurrentAngle").parts[0], 120, 0.5);
    game_destroy(game);
}

static void count_warning(void *context, OwnerId owner, const char *text)
{
    (void)owner;
    (void)text;
    ++*(int *)context;
}

TEST(an_owner_hears_once_of_a_limit_that_stops_many_spawners)
{
    Bench bench = bench_open();
    for (int i = 0; i < 3; i++)
        on_press(&bench, "Exec_PrefabSpawner", "Template");
    Game *game = proving_start(bench.shop.world);
    int warnings = 0;
    game->wire_listener = (WireListener){.warn = count_warning, .context = &warnings};
    game->brick_limit = world_brick_count(game->world);
    press(game, &bench, 1);
    assert_int_equal(warnings, 1);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_place_an_entity_and_read_it_back),
        cmocka_unit_test(a_velocity_from_a_wire_is_kept_within_the_limit),
        cmocka_unit_test(a_gate_freezes_an_entity),
        cmocka_unit_test(a_sweep_meets_the_nearest_thing_that_it_does_not_ignore),
        cmocka_unit_test(a_spawner_keeps_to_its_limit_and_its_copies_expire),
        cmocka_unit_test(wires_drive_a_car_that_has_no_driver_and_read_its_speed),
        cmocka_unit_test(a_gate_turns_an_entitys_gravity),
        cmocka_unit_test(a_servo_tells_its_angle_and_when_it_is_at_its_target),
        cmocka_unit_test(an_owner_hears_once_of_a_limit_that_stops_many_spawners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
