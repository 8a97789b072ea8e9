// What a client is sent of many tumbling bodies, from a real server over loopback, and where it shows them.
#include "bench.h"
#include "game/garage/shop.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "scripted_player.h"
#include "server/service.h"
#include "server/state.h"

enum {
    BODIES = 900,
    ACROSS = 30,
    PITCH = 50,
    NEAREST = 250,
    TUMBLE_TICKS = 12 * TICKS_PER_SECOND,
    KICK_TICKS = TICKS_PER_SECOND,
    PATH_TICKS = 3 * TICKS_PER_SECOND,
    LONGEST_WAIT_TICKS = 30 * TICKS_PER_SECOND,
    QUIET_TICKS = 3 * TICKS_PER_SECOND
};

typedef struct {
    Service *service;
    Game *game;
    ScriptedPlayer player;
    Pacer pacer;
    Vec3 paths[BODIES][PATH_TICKS]; // where each has lately been
} Run;

// A field of bricks of many sizes, ahead of the spawn.
static World *build_field(void)
{
    Shop shop = shop_open(world_create());
    Random random = {1};
    for (int32_t i = 0; i < BODIES; i++) {
        Int3 half;
        for (int axis = 0; axis < 3; axis++)
            half.axis[axis] = (axis < 2 ? 5 : 6) * random_between(&random, 1, axis < 2 ? 4 : 2);
        const Int3 centre = int3(NEAREST + i / ACROSS * PITCH, (i % ACROSS - ACROSS / 2) * PITCH, half.z);
        shop_begin_grid(&shop, centre);
        shop_block(&shop, box_around(centre, half));
    }
    return shop.world;
}

static void tick(Run *run)
{
    clock_sleep_until(pacer_deadline(&run->pacer));
    pacer_take(&run->pacer, clock_now());
    service_step(run->service);
    scripted_player_tick(&run->player, false, clock_now());
    for (size_t i = 0; i < BODIES; i++)
        run->paths[i][run->game->tick % PATH_TICKS] = world_entity_at(run->game->world, i)->pose.position;
}

static float either_way(Random *random, float most)
{
    return most * (2 * random_unit(random) - 1);
}

// Each is thrown up once a second, spinning.
static void kick_some(Run *run, Random *random)
{
    for (size_t i = run->game->tick % KICK_TICKS; i < BODIES; i += KICK_TICKS) {
        Vec3 velocity, spin;
        for (int axis = 0; axis < 3; axis++) {
            velocity.axis[axis] = either_way(random, 80) + (axis == 2 ? 330 : 0);
            spin.axis[axis] = either_way(random, 6);
        }
        machines_set_velocity(run->game->machines, world_entity_at(run->game->world, i)->index, velocity,
                              spin);
    }
}

static Vec3 shown_position(const Run *run, size_t body)
{
    return world_grid_pose(mirror_world(run->player.mirror), world_entity_at(run->game->world, body)->index)
        .position;
}

// A client shows the past, so this is how far a body is shown from anywhere that it has lately been.
static void report_path_error(const Run *run, Bench *bench)
{
    double errors[BODIES];
    for (size_t i = 0; i < BODIES; i++) {
        errors[i] = INFINITY;
        for (size_t at = 0; at < PATH_TICKS; at++)
            errors[i] = fmin(errors[i], vec3_length(vec3_sub(shown_position(run, i), run->paths[i][at])));
    }
    bench_put_number(bench, "path_error_median_units", bench_median(errors, BODIES));
    bench_put_number(bench, "path_error_p95_units", errors[BODIES * 95 / 100]);
}

// Returns kilobits a second, both ways.
static double run_for(Run *run, int ticks, Random *kicks)
{
    const Traffic before = pipe_traffic(link_pipe(run->player.link));
    for (int i = 0; i < ticks; i++) {
        if (kicks)
            kick_some(run, kicks);
        tick(run);
    }
    const Traffic after = pipe_traffic(link_pipe(run->player.link));
    return (double)(after.bytes_received - before.bytes_received + after.bytes_sent - before.bytes_sent) * 8 /
           1000 * TICKS_PER_SECOND / ticks;
}

// Of any corner of any body.
static double rest_error(const Run *run)
{
    double worst = 0;
    for (size_t i = 0; i < BODIES; i++) {
        const uint32_t index = world_entity_at(run->game->world, i)->index;
        const Bounds box = bounds_of(grid_bounds(world_grid(run->game->world, index)));
        for (int corner = 0; corner < 8; corner++) {
            const Vec3 at = vec3((corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                                 (corner & 4 ? box.max : box.min).z);
            worst =
                fmax(worst, vec3_length(vec3_sub(
                                pose_apply(world_grid_pose(run->game->world, index), at),
                                pose_apply(world_grid_pose(mirror_world(run->player.mirror), index), at))));
        }
    }
    return worst;
}

static Err measure(Run *run, Bench *bench, Error *error)
{
    for (int i = 0; i < LONGEST_WAIT_TICKS && !run->player.has_world && !run->player.failure.code; i++)
        tick(run);
    if (!run->player.has_world)
        return error_set(error, ERR_IO, "the player did not join: %s", run->player.failure.message);
    Random kicks = {2};
    run_for(run, KICK_TICKS, &kicks);
    const uint64_t updates = run->player.body_updates;
    bench_put_number(bench, "kbit_per_client", run_for(run, TUMBLE_TICKS, &kicks));
    // Each body's pose and velocities as floats, twenty times a second.
    bench_put_number(bench, "plain_kbit", BODIES * 13 * 32 * 20 / 1000.0);
    bench_put_count(bench, "bodies_awake", (int64_t)machines_moved(run->game->machines)->count);
    bench_put_number(bench, "updates_per_body_per_second",
                     (double)(run->player.body_updates - updates) / BODIES * TICKS_PER_SECOND / TUMBLE_TICKS);
    report_path_error(run, bench);
    progress_report(bench->progress, 1, 2);
    for (int i = 0; i < LONGEST_WAIT_TICKS && machines_moved(run->game->machines)->count; i++)
        tick(run);
    run_for(run, QUIET_TICKS, NULL);
    bench_put_number(bench, "rest_error_units", rest_error(run));
    bench_put_number(bench, "asleep_kbit", run_for(run, TICKS_PER_SECOND, NULL));
    return run->player.failure.code ? error_set(error, ERR_IO, "%s", run->player.failure.message) : ERR_NONE;
}

static Err run_net_physics(Bench *bench, Error *error)
{
    const KeyPair keys = key_pair_from_seed(0);
    Run *run = NEW(Run);
    run->service = service_create(&(ServerOptions){.jobs = bench->jobs});
    Err result = service_listen(run->service, "127.0.0.1", 0, &keys, error);
    result = result ? result : service_adopt(run->service, build_field(), NULL, error);
    result =
        result ? result : scripted_player_start(&run->player, 3, service_port(run->service), true, error);
    if (result == ERR_NONE) {
        run->game = service_server(run->service)->game;
        run->pacer = pacer_start(TICKS_PER_SECOND, clock_now());
        result = measure(run, bench, error);
        scripted_player_end(&run->player);
    }
    const Err closed = service_close(run->service, NULL, result ? NULL : error);
    free(run);
    return result ? result : closed;
}

const Benchmark net_physics_benchmark = {
    .name = "net-physics",
    .summary = "What a client is sent of 900 tumbling bodies, against their plain states.",
    .world = BENCH_NO_WORLD,
    .run = run_net_physics,
};
