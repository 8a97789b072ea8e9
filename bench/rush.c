// The benchmark `rush`: a server's ticks in its heaviest real use. Thirty players walk and build in a real
// build, and ten of them drive. Bots fight among them, a large circuit is always busy, and lamps blink.
#include "base/text.h"
#include "bench/gate_field.h"
#include "bench/throng.h"
#include "formats/save.h"
#include "game/bots.h"
#include "game/garage.h"
#include "game/moderation.h"
#include "game/records.h"
#include "server/state.h"
#include "wires/pin_board.h"
#include "world/query.h"
#include "world/survey.h"

enum { RUSH_PLAYERS = 30, CARS = 10, BOTS = 30, GATE_ROWS = 20, PLAY_SECONDS = 30 };
enum { CAR_SPACING = 300, CIRCUIT_HEIGHT = 20000 }; // units

// 200 bricks in the air above the spawn, each with a beat of its own.
#define BLINKERS \
    "lua for i = 0, 199 do local at = vec(%d + i %% 20 * 40, %d + i // 20 * 40, %d) " \
    "local no, lag = bricks.add{gate = 'NOT', at = at}, " \
    "bricks.add{gate = 'Buffer Ticks', at = at + vec(0, 0, 20), settings = {TicksToWait = 20 + i}} " \
    "wires.connect(no, 'Output', lag, 'Input') wires.connect(lag, 'Output', no, 'bInput') " \
    "wires.connect(lag, 'Output', bricks.add{at = at + vec(0, 0, 50), material = 'glow'}, 'bVisibility') " \
    "wait() end"

typedef struct {
    Jobs *jobs;
    Random random;
    bool has_begun;
    Error failure;
    PinBoard board;
    uint64_t updates; // of the circuit, when the board was made
    uint8_t bits[1000];
} Rush;

// Whatever is highest there.
static Int3 ground_at(const World *world, Vec3 spot)
{
    RayHit hit = {0};
    spot.z = CIRCUIT_HEIGHT - 100;
    world_cast_ray(world, (Ray){spot, vec3(0, 0, -1)}, spot.z, BRICK_STOPS_PHYSICS, &hit);
    return int3((int32_t)spot.x, (int32_t)spot.y, hit.brick ? (int32_t)(spot.z - hit.distance) : 0);
}

static BrickId newest_seat(const World *world)
{
    BrickId seat = world_next_brick_id(world) - 1;
    while (seat && !mechanism_in(world_catalog(world), world_brick_state(world, seat, NULL).fittings,
                                 MECHANISM_SEAT, MECHANISM_SEAT, NULL))
        seat--;
    return seat;
}

// Takes the world.
static Err add_world(Game *game, const Member *owner, World *world, Int3 offset, Error *error)
{
    const Err result = game_load(game, owner, world, &(Loading){offset, owner}, &(Outcome){0}, error);
    world_destroy(world);
    return result;
}

static Err set_scene(Server *server, Rush *rush, Error *error)
{
    Game *game = server->game;
    const Vec3 spawn = game->spawn.state.position;
    server_command(server, "role allow Default load");
    for (int i = 0; i < CARS; i++) {
        Member *driver = game->members.items[3 * i + 1];
        const Vec3 spot = vec3_add_scaled(spawn, direction_of(2 * PI * (float)i / CARS, 0), 2 * CAR_SPACING);
        TRY(add_world(game, driver, garage_build(i % 2 ? MACHINE_CAR : MACHINE_BUGGY),
                      int3_add(ground_at(game->world, spot), int3(0, 0, 40)), error));
        TRY(seat_take(game, driver, newest_seat(game->world), error));
    }
    for (int i = 0; i < BOTS; i++) {
        BotTraits traits = bot_traits_of(value_of(NULL));
        traits.weapon = weapon_nearest(i % 2 ? "Pistol" : "Rifle");
        traits.hunts_players = false;
        const Vec3 spot = vec3_add_scaled(spawn, direction_of((float)i, 0), 200 + 30 * (float)i);
        Member *bot;
        TRY(game_add_bot(game, CONSOLE, &traits,
                         (Pose){vec3_of(ground_at(game->world, spot)), quat_identity()}, &bot, error));
    }
    World *field;
    TRY(gate_field_build((GateField){GATE_ROWS, false}, rush->jobs, &field, error));
    TRY(add_world(game, NULL, field, int3(0, 0, CIRCUIT_HEIGHT), error));
    char *line = text_format(BLINKERS, (int)spawn.x, (int)spawn.y, (int)spawn.z + 600);
    server_command(server, line);
    free(line);
    return ERR_NONE;
}

static void direct(Server *server, void *context)
{
    Rush *rush = context;
    const Game *game = server->game;
    if (!rush->has_begun)
        (void)!set_scene(server, rush, &rush->failure);
    rush->has_begun = true;
    if (rush->updates != circuit_counts(game->circuit).updates) {
        pin_board_free(&rush->board);
        rush->board = pin_board_of(game->circuit, game->world);
        rush->updates = circuit_counts(game->circuit).updates;
    }
    for (size_t i = 0; i < COUNT_OF(rush->bits); i++)
        rush->bits[i] = random_next(&rush->random) & 1;
    if (rush->board.input_count <= COUNT_OF(rush->bits))
        pin_board_drive(&rush->board, rush->bits);
}

static void measure(Throng *run, Bench *bench, void *context)
{
    run->direct = direct;
    run->phase = PHASE_PLAYING;
    for (int second = 1; second <= PLAY_SECONDS; second++) {
        throng_tick(run, TICKS_PER_SECOND);
        progress_report(bench->progress, PLAY_SECONDS + second, 2 * PLAY_SECONDS);
    }
    throng_halt(run);
    const Game *game = service_server(run->service)->game;
    int drivers = 0;
    for (size_t i = 0; i < game->members.count; i++)
        drivers += game->members.items[i]->player.state.seat != 0;
    bench_put_count(bench, "players", (int64_t)game->members.count);
    bench_put_count(bench, "drivers", drivers);
    bench_put_count(bench, "bots", (int64_t)(game->characters.count - game->members.count));
    bench_put_count(bench, "gates", (int64_t)circuit_counts(game->circuit).gates);
    TimeList *ticks = &run->tick_ms[PHASE_PLAYING];
    bench_put_number(bench, "tick_mean_ms", mean_of(ticks));
    bench_put_number(bench, "tick_median_ms", percentile(ticks, 50));
    bench_put_number(bench, "tick_p99_ms", percentile(ticks, 99));
    bench_put_number(bench, "tick_worst_ms", percentile(ticks, 100));
    bench_put_number(bench, "empty_tick_median_ms", percentile(&run->tick_ms[PHASE_EMPTY], 50));
    pin_board_free(&((Rush *)context)->board);
}

static Err run_rush(Bench *bench, Error *error)
{
    World *world;
    TRY(throng_world(bench, &world, error));
    Rush rush = {bench->jobs, .random = {1}};
    const Err result = throng_run(bench, world, RUSH_PLAYERS, measure, &rush, error);
    return result || !rush.failure.code ? result
                                        : error_set(error, rush.failure.code, "%s", rush.failure.message);
}

const Benchmark rush_benchmark = {
    .name = "rush",
    .summary = "Thirty players in a real build, with cars, circuits and bots, against an empty server.",
    .world = BENCH_NEEDS_WORLD,
    .run = run_rush,
};
