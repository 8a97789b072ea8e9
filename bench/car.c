// How far the seams of a floor of plates throw a car's wheels up.
#include "base/hash.h"
#include "bench.h"
#include "game/game.h"
#include "game/garage.h"
#include "game/garage/shop.h"
#include "platform/clock.h"
#include "world/mechanisms.h"
#include "world/survey.h"

enum {
    FLOOR_START = -200,
    FLOOR_END = 30000,
    FLOOR_HALF_WIDTH = 1500,
    FLOOR_TOP = 4,
    WHEEL_RADIUS = 12,
    SETTLING_TICKS = 2 * TICKS_PER_SECOND
};
enum { USUAL_RPM = 500, RACING_RPM = 1500 };

// Rows of plates and tiles, of many sizes and colours.
static Err lay_floor(World *world, Error *error)
{
    Random random = {1};
    Edit edit = {0};
    Err result = ERR_NONE;
    for (int32_t y = -FLOOR_HALF_WIDTH, width; y < FLOOR_HALF_WIDTH; y += width) {
        width = 20 * random_between(&random, 1, 4);
        for (int32_t x = FLOOR_START, length; x < FLOOR_END && !result; x += length) {
            length = 10 * random_between(&random, 2, 8);
            const Int3 half = int3(length / 2, width / 2, FLOOR_TOP / 2);
            Brick brick = {.position = int3_add(int3(x, y, 0), half),
                           .traits = traits_of(rgb_hex((uint32_t)random_next(&random))),
                           .orientation = ORIENTATION_UPRIGHT};
            result = catalog_add_kind(world_catalog(world),
                                      random_next(&random) % 2 ? "PB_DefaultBrick" : "PB_DefaultTile", &half,
                                      &brick.kind, error);
            edit_add(&edit, GRID_MAIN, &brick);
        }
    }
    result = result ? result : world_apply(world, &edit, NULL, error);
    edit_free(&edit);
    return result;
}

static BrickId find_mechanism(const World *world, MechanismRole role)
{
    BrickId id = 1;
    while (!mechanism_in(world_catalog(world), world_brick_state(world, id, NULL).fittings, role, role, NULL))
        id++;
    return id;
}

typedef struct {
    double hop, speed, distance, tick_ms;
} Drive;

// The car weaves, so that it meets the seams both across and along.
static Err drive(int rpm, bool keeps_seams, Drive *out, Error *error)
{
    Shop shop = shop_open(garage_build(MACHINE_CAR));
    const BrickId seat = find_mechanism(shop.world, MECHANISM_SEAT);
    const uint32_t car = world_entity_at(shop.world, 0)->index;
    shop_set(&shop, find_mechanism(shop.world, MECHANISM_ENGINE), "DriveSpeed", rpm);
    const Err result = lay_floor(shop.world, error);
    Game *game = game_create(shop.world, NULL, 0);
    if (keeps_seams)
        space_keep_seams(physics_space(game->physics));
    machines_place(
        game->machines, car,
        (Pose){vec3_add(world_grid_pose(game->world, car).position, vec3(0, 0, FLOOR_TOP)), quat_identity()});
    *out = (Drive){0};
    const int64_t start = clock_thread_cpu();
    int tick = 0;
    for (; !result && tick < 120 * TICKS_PER_SECOND && out->distance < FLOOR_END - 500; tick++) {
        const Entity *body = world_entity(game->world, car);
        const float aside =
            300 * sinf(body->pose.position.x / 2500) - body->pose.position.y - 0.8F * body->velocity.y;
        machines_sit(
            game->machines, seat,
            (DriverInput){.drive = tick >= SETTLING_TICKS, .steer = float_clamp(aside / 1500, -0.3F, 0.3F)});
        game_tick(game);
        for (size_t i = 1; i < world_entity_count(game->world) && tick >= SETTLING_TICKS; i++)
            out->hop =
                fmax(out->hop, world_entity_at(game->world, i)->pose.position.z - WHEEL_RADIUS - FLOOR_TOP);
        out->speed = fmax(out->speed, vec3_length(body->velocity));
        out->distance = body->pose.position.x;
    }
    out->tick_ms = (double)(clock_thread_cpu() - start) / 1e6 / int_max(tick, 1);
    game_destroy(game);
    return result;
}

static Err run_car(Bench *bench, Error *error)
{
    Drive usual, racing, plain_usual, plain_racing;
    TRY(drive(USUAL_RPM, false, &usual, error));
    TRY(drive(RACING_RPM, false, &racing, error));
    TRY(drive(USUAL_RPM, true, &plain_usual, error));
    TRY(drive(RACING_RPM, true, &plain_racing, error));
    bench_put_number(bench, "seam_hop_units", fmax(usual.hop, racing.hop));
    bench_put_number(bench, "plain_jolt_hop_units", fmax(plain_usual.hop, plain_racing.hop));
    bench_put_number(bench, "top_speed", usual.speed);
    bench_put_number(bench, "racing_top_speed", racing.speed);
    bench_put_count(bench, "chunk_borders", (int64_t)(fmin(usual.distance, racing.distance) / CHUNK_SIZE));
    bench_put_number(bench, "tick_ms", racing.tick_ms);
    return ERR_NONE;
}

const Benchmark car_benchmark = {
    .name = "car",
    .summary = "A car at top speed over tiled plates, against Jolt's own contacts.",
    .world = BENCH_NO_WORLD,
    .run = run_car,
};
