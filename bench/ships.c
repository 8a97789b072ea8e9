// A fleet of large, hollow ships lands on baseplates, and falls asleep.
#include "base/hash.h"
#include "bench.h"
#include "game/game.h"
#include "physics/mass.h"
#include "platform/clock.h"
#include "ship.h"
#include "world/builder.h"

enum {
    SHIPS = 2000,
    DESIGNS = 50,
    ACROSS = 27,
    PITCH_X = SHIP_LENGTH + 100,
    PITCH_Y = SHIP_MOST_WIDTH + 60,
    PLATE_HALF = 480,
    PLATE_TOP = 40,
    PLATES_ACROSS = 22
};
enum { LANDING_TICKS = 60, LONGEST_TICKS = 30 * TICKS_PER_SECOND };

static Pose pose_of_ship(int32_t ship)
{
    Random random = {(uint64_t)ship};
    const float height = PLATE_TOP + 15 + 40 * random_unit(&random),
                roll = radians(6) * (random_unit(&random) - 0.5F),
                pitch = radians(3) * (random_unit(&random) - 0.5F);
    const int32_t row = ship / ACROSS;
    return (Pose){vec3((float)(ship % ACROSS * PITCH_X), (float)(row * PITCH_Y), height),
                  quat_of_turn(vec3(roll, pitch, 0))};
}

static Box box_of_plate(int32_t plate)
{
    return box_around(
        int3(plate % PLATES_ACROSS * 2 * PLATE_HALF, plate / PLATES_ACROSS * 2 * PLATE_HALF, PLATE_TOP / 2),
        int3(PLATE_HALF, PLATE_HALF, PLATE_TOP / 2));
}

static Err build_fleet(Builder *builder, const BoxList *designs, Error *error)
{
    for (int32_t plate = 0; plate < PLATES_ACROSS * PLATES_ACROSS; plate++)
        TRY(add_plain_brick(builder, GRID_MAIN, box_of_plate(plate), 0, error));
    for (int32_t ship = 0; ship < SHIPS; ship++)
        TRY(ship_add(builder, GRID_MAIN + 1 + (uint32_t)ship, pose_of_ship(ship), &designs[ship % DESIGNS],
                     (uint64_t)ship, error));
    return ERR_NONE;
}

typedef struct {
    double mean, worst;
} Times; // of a tick, in milliseconds

static Times time_ticks(void (*tick)(void *context), void *context)
{
    Times times = {0};
    for (int i = 0; i < LANDING_TICKS; i++) {
        const int64_t start = clock_thread_cpu();
        tick(context);
        const double ms = (double)(clock_thread_cpu() - start) / 1e6;
        times = (Times){times.mean + ms / LANDING_TICKS, fmax(times.worst, ms)};
    }
    return times;
}

static void tick_game(void *game)
{
    game_tick(game);
}

static void tick_space(void *space)
{
    space_step(space, MACHINE_TICK);
}

static ColliderPart part_of(Box box)
{
    const Bounds bounds = bounds_of(box);
    return (ColliderPart){NULL,
                          vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5F),
                          {vec3_lerp(bounds.min, bounds.max, 0.5F), quat_identity()}};
}

// Ships of one design share their collider, which favours this.
static Times time_plain_jolt(const BoxList *designs)
{
    Space *space = space_create(CONTACTS_OF_A_SERVER);
    space_keep_seams(space);
    for (int32_t plate = 0; plate < PLATES_ACROSS * PLATES_ACROSS; plate++) {
        const ColliderPart part = part_of(box_of_plate(plate));
        Collider *collider = collider_box(part.half);
        body_create(space, &(BodyDef){BODY_STATIC, collider, part.pose, .tag = GRID_MAIN});
        collider_release(collider);
    }
    ColliderPart *parts = NEW_ARRAY(ColliderPart, SHIP_BRICKS);
    for (int32_t design = 0; design < DESIGNS; design++) {
        Mass mass = {0};
        for (size_t i = 0; i < SHIP_BRICKS; i++) {
            const Vec3 half = (parts[i] = part_of(designs[design].items[i])).half;
            mass =
                mass_joined(mass, mass_moved(mass_of_box(8 * half.x * half.y * half.z * BRICK_DENSITY, half),
                                             parts[i].pose));
        }
        Collider *collider = collider_compound(parts, SHIP_BRICKS);
        for (int32_t ship = design; ship < SHIPS; ship += DESIGNS)
            body_create(space, &(BodyDef){BODY_LOOSE, collider, pose_of_ship(ship), mass,
                                          .tag = GRID_MAIN + 1 + (uint32_t)ship});
        collider_release(collider);
    }
    free(parts);
    const Times times = time_ticks(tick_space, space);
    space_destroy(space);
    return times;
}

// Takes the world. Returns the mean tick of the landing.
static double time_ours(Bench *bench, World *world)
{
    const int64_t start = clock_thread_cpu();
    Game *game = game_create(world, NULL, 0);
    bench_put_number(bench, "start_ms", (double)(clock_thread_cpu() - start) / 1e6);
    const Times landing = time_ticks(tick_game, game);
    while (machines_moved(game->machines)->count && game->tick < LONGEST_TICKS)
        game_tick(game);
    bench_put_number(bench, "asleep_after_seconds", (double)game->tick / TICKS_PER_SECOND);
    const Times asleep = time_ticks(tick_game, game);
    double parts = 0, landed = 0;
    BodyFacts facts;
    for (size_t i = 0; i < world_entity_count(world); i++) {
        if (!machines_facts(game->machines, world_entity_at(world, i)->index, &facts))
            continue;
        parts += facts.parts;
        landed += facts.motion.is_asleep && fabsf(facts.motion.pose.position.z - PLATE_TOP) < 1;
    }
    bench_put_count(bench, "landed", (int64_t)landed);
    bench_put_number(bench, "boxes_per_ship", parts / SHIPS);
    bench_put_number(bench, "landing_tick_ms", landing.mean);
    bench_put_number(bench, "landing_tick_worst_ms", landing.worst);
    bench_put_number(bench, "asleep_tick_ms", asleep.mean);
    bench_put_number(bench, "asleep_vs_awake", asleep.mean / landing.mean);
    game_destroy(game);
    return landing.mean;
}

static Err run_ships(Bench *bench, Error *error)
{
    BoxList designs[DESIGNS];
    for (uint64_t i = 0; i < DESIGNS; i++)
        designs[i] = ship_design(i);
    Builder *builder = builder_create(bench->jobs);
    const Err result = build_fleet(builder, designs, error);
    if (result == ERR_NONE) {
        bench_put_count(bench, "ships", SHIPS);
        bench_put_count(bench, "bricks_per_ship", SHIP_BRICKS);
        const double ours = time_ours(bench, builder_finish(builder));
        progress_report(bench->progress, 1, 2);
        const Times plain = time_plain_jolt(designs);
        bench_put_number(bench, "plain_jolt_tick_ms", plain.mean);
        bench_put_number(bench, "plain_jolt_tick_worst_ms", plain.worst);
        bench_put_number(bench, "vs_plain_jolt", plain.mean / ours);
    } else {
        builder_abandon(builder);
    }
    for (size_t i = 0; i < DESIGNS; i++)
        array_free(&designs[i]);
    return result;
}

const Benchmark ships_benchmark = {
    .name = "ships",
    .summary = "2,000 ships of 2,500 bricks land, against Jolt with one box for each brick.",
    .world = BENCH_NO_WORLD,
    .run = run_ships,
};
