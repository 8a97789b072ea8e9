// How long a tick takes while a player sprints, and then flies at top speed, through a big world.
#include "base/hash.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "formats/save.h"
#include "game/game.h"
#include "platform/clock.h"

enum { TOWN_BRICKS = 1000 * 1000, TICKS = 60 * TICKS_PER_SECOND, TICKS_PER_LEG = 40 };

// Of this thread, so that other programs do not count as hitches.
static double processor_ms(void)
{
    return (double)clock_thread_cpu() / 1e6;
}

// Puts the player on top of a brick picked at random, so that dense places come up most.
static void move_somewhere_new(const World *world, PlayerState *state, Random *random)
{
    BrickPlace place;
    if (!world_find(world, (BrickId)random_between(random, 1, (int32_t)world_next_brick_id(world)), &place))
        return;
    const Box box = cell_brick_box(place.cell, world_catalog(world), place.row);
    const Bounds bounds = bounds_moved(bounds_of(box), world_grid_pose(world, place.grid));
    state->position =
        vec3((bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2, bounds.max.z);
}

typedef struct {
    double median, p99, worst; // milliseconds
} TickTimes;

static double time_tick(Game *game)
{
    const double start = processor_ms();
    game_tick(game);
    return processor_ms() - start;
}

// The tick of each arrival is timed apart. It has no collider yet, and often has to find a way out of bricks.
static TickTimes time_ticks(Game *game, Member *member, uint8_t buttons, double *worst_arrival)
{
    double *times = NEW_ARRAY(double, TICKS);
    Random random = {1};
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % TICKS_PER_LEG == 0) {
            move_somewhere_new(game->world, &member->player.state, &random);
            const PlayerInput input = {
                .forward = 1, .yaw = 2 * PI * random_unit(&random), .buttons = buttons};
            input_latch_put(&member->input, &input);
            *worst_arrival = fmax(*worst_arrival, time_tick(game));
        }
        times[tick] = time_tick(game);
    }
    const double median = bench_median(times, TICKS);
    const TickTimes result = {median, times[TICKS * 99 / 100], times[TICKS - 1]};
    free(times);
    return result;
}

typedef struct {
    double spawn_ms, worst_arrival_ms;
    TickTimes sprint, flight;
} Tour;

// Takes the world.
static Err tour(World *world, Tour *out, Error *error)
{
    Game *game = game_create(world, NULL, 0);
    Member *member;
    const double start = processor_ms();
    const Err result = game_join(game, (Uuid){{1}}, "Runner", &member, error);
    out->spawn_ms = processor_ms() - start;
    if (result == ERR_NONE) {
        out->sprint = time_ticks(game, member, BUTTON_SPRINT, &out->worst_arrival_ms);
        out->flight = time_ticks(game, member, BUTTON_SPRINT | BUTTON_FLY, &out->worst_arrival_ms);
    }
    game_destroy(game);
    return result;
}

static Err run_walk(Bench *bench, Error *error)
{
    Tour empty = {0}, built = {0};
    TRY(tour(world_create(), &empty, error));
    World *world;
    const LoadOptions options = {.jobs = bench->jobs, .progress = bench->progress};
    TRY(bench->world_path ? world_load(bench->world_path, &options, &world, NULL, error)
                          : town_build(TOWN_BRICKS, bench->jobs, bench->progress, &world, error));
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(world));
    TRY(tour(world, &built, error));
    bench_put_number(bench, "spawn_ms", built.spawn_ms);
    bench_put_number(bench, "teleport_tick_worst_ms", built.worst_arrival_ms);
    bench_put_number(bench, "sprint_tick_median_ms", built.sprint.median);
    bench_put_number(bench, "sprint_tick_p99_ms", built.sprint.p99);
    bench_put_number(bench, "sprint_tick_worst_ms", built.sprint.worst);
    bench_put_number(bench, "flight_tick_median_ms", built.flight.median);
    bench_put_number(bench, "flight_tick_p99_ms", built.flight.p99);
    bench_put_number(bench, "flight_tick_worst_ms", built.flight.worst);
    bench_put_number(bench, "empty_world_tick_median_ms", empty.sprint.median);
    return ERR_NONE;
}

const Benchmark walk_benchmark = {
    .name = "walk",
    .summary = "Ticks while sprinting and flying through a million bricks, against an empty world.",
    .world = BENCH_OPTIONAL_WORLD,
    .run = run_walk,
};
