// `bench wires`: what gates cost to compile, to hold and to run.
#include "bench/bench.h"
#include "bench/gate_field.h"
#include "formats/save.h"
#include "game/game.h"
#include "platform/clock.h"
#include "platform/process.h"
#include "wires/pin_board.h"

#include <inttypes.h>
#include <stdio.h>

enum { LOGIC_ROWS = 1000, NUMBER_ROWS = 100, ROUNDS = 5, CHECKED_TICKS = 1000 };
#define ROUND_SECONDS 0.3

// A game whose pins are driven. bench/verilator.cpp draws the same numbers, and folds its outputs alike.
typedef struct {
    Game *game;
    PinBoard board;
    uint8_t *inputs, *outputs;
    uint64_t random;
} Rig;

static Rig rig_of(World *world)
{
    Rig rig = {.game = game_create(world, NULL, 0), .random = 1};
    rig.game->wire_clock.budget = UINT32_MAX;
    rig.board = pin_board_of(rig.game->circuit, world);
    rig.inputs = mem_alloc(rig.board.input_count + 64, 1);
    rig.outputs = mem_alloc(pin_board_output_count(&rig.board), 1);
    return rig;
}

static void rig_free(Rig *rig)
{
    pin_board_free(&rig->board);
    game_destroy(rig->game);
    free(rig->inputs);
    free(rig->outputs);
}

static void draw_inputs(Rig *rig)
{
    for (size_t first = 0; first < rig->board.input_count; first += 64) {
        rig->random ^= rig->random << 13;
        rig->random ^= rig->random >> 7;
        rig->random ^= rig->random << 17;
        for (size_t i = 0; i < 64; i++)
            rig->inputs[first + i] = rig->random >> i & 1;
    }
}

static void tick(Rig *rig, bool is_busy)
{
    if (is_busy) {
        draw_inputs(rig);
        pin_board_drive(&rig->board, rig->inputs);
    }
    game_tick(rig->game);
    if (is_busy)
        pin_board_read(&rig->board, rig->outputs);
}

static double seconds_a_tick(Rig *rig, bool is_busy)
{
    double rounds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t start = clock_now();
        uint64_t ticks = 0;
        while (clock_seconds_since(start) < ROUND_SECONDS)
            for (const uint64_t end = ticks + 1 + ticks / 8; ticks < end; ticks++)
                tick(rig, is_busy);
        rounds[round] = clock_seconds_since(start) / (double)ticks;
    }
    return bench_median(rounds, ROUNDS);
}

static double compile_ms(const World *world)
{
    double rounds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const int64_t start = clock_now();
        Circuit *circuit = circuit_create(world, CIRCUIT_SERVER_BUDGET);
        rounds[round] = clock_seconds_since(start) * 1e3;
        circuit_destroy(circuit);
    }
    return bench_median(rounds, ROUNDS);
}

static Err run_file(Bench *bench, Error *error)
{
    World *world;
    TRY(world_load(bench->world_path, &(LoadOptions){.jobs = bench->jobs}, &world, NULL, error));
    Rig rig = rig_of(world);
    uint64_t fold = 0;
    for (int i = 0; i < CHECKED_TICKS; i++) {
        tick(&rig, true);
        for (size_t pin = 0; pin < pin_board_output_count(&rig.board); pin++)
            fold = fold * 1000003 + rig.outputs[pin];
    }
    char text[17];
    snprintf(text, sizeof text, "%016" PRIx64, fold);
    bench_put_count(bench, "gates", (int64_t)circuit_counts(rig.game->circuit).gates);
    bench_put_number(bench, "compile_ms", compile_ms(world));
    bench_put_number(bench, "ticks_per_second", 1 / seconds_a_tick(&rig, true));
    bench_put_text(bench, "outputs_hash", text);
    rig_free(&rig);
    return ERR_NONE;
}

typedef struct {
    double gates, bytes_per_gate, compile_ms_per_100k, busy_seconds, idle_seconds;
} Figures;

static Err measure(Bench *bench, GateField field, Figures *out, Error *error)
{
    const uint64_t before = process_resident_bytes();
    World *world;
    TRY(gate_field_build(field, bench->jobs, &world, error));
    Rig rig = rig_of(world);
    tick(&rig, true);
    out->gates = (double)circuit_counts(rig.game->circuit).gates;
    out->bytes_per_gate = (double)(process_resident_bytes() - before) / out->gates;
    out->compile_ms_per_100k = compile_ms(world) * 1e5 / out->gates;
    out->busy_seconds = seconds_a_tick(&rig, true);
    out->idle_seconds = seconds_a_tick(&rig, false);
    rig_free(&rig);
    return ERR_NONE;
}

static Err run_wires(Bench *bench, Error *error)
{
    if (bench->world_path)
        return run_file(bench, error);
    Figures logic, numbers;
    TRY(measure(bench, (GateField){LOGIC_ROWS, false}, &logic, error));
    TRY(measure(bench, (GateField){NUMBER_ROWS, true}, &numbers, error));
    bench_put_count(bench, "gates", (int64_t)logic.gates);
    bench_put_number(bench, "compile_ms_per_100k_gates", logic.compile_ms_per_100k);
    bench_put_number(bench, "bytes_per_gate", logic.bytes_per_gate);
    bench_put_number(bench, "busy_tick_ms", logic.busy_seconds * 1e3);
    bench_put_number(bench, "idle_tick_us", logic.idle_seconds * 1e6);
    bench_put_number(bench, "idle_vs_busy", logic.idle_seconds / logic.busy_seconds);
    bench_put_count(bench, "number_gates", (int64_t)numbers.gates);
    bench_put_number(bench, "compile_ms_per_100k_number_gates", numbers.compile_ms_per_100k);
    bench_put_number(bench, "bytes_per_number_gate", numbers.bytes_per_gate);
    bench_put_number(bench, "ns_per_number_gate", numbers.busy_seconds * 1e9 / numbers.gates);
    return ERR_NONE;
}

const Benchmark wires_benchmark = {
    .name = "wires",
    .summary = "A million gates: compiling, memory, and ticks at rest against busy ones. With a save: its "
               "ticks a second.",
    .world = BENCH_OPTIONAL_WORLD,
    .run = run_wires,
};
