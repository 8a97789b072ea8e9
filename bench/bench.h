// bench/bench.h: a benchmark runs the product's real code and its baseline, and yields named figures.
#pragma once

#include "base/error.h"
#include "base/progress.h"
#include "platform/jobs.h"

#include <jansson.h>

typedef struct {
    const char *world_path; // NULL when none was given
    Jobs *jobs;
    Progress progress;
    json_t *figures; // add to it with the functions below
} Bench;

// Figures print in the order of adding. A key is lower case, and ends in its unit if it has one.
void bench_put_count(Bench *bench, const char *key, int64_t value);
void bench_put_number(Bench *bench, const char *key, double value);
void bench_put_text(Bench *bench, const char *key, const char *value);

// Sorts `values`, of which there is at least one.
double bench_median(double *values, size_t count);

typedef enum { BENCH_NO_WORLD, BENCH_OPTIONAL_WORLD, BENCH_NEEDS_WORLD } BenchWorld;

typedef struct {
    const char *name, *summary;
    BenchWorld world;
    Err (*run)(Bench *bench, Error *error);
} Benchmark;

// One to a file. bench.c lists them.
extern const Benchmark bots_benchmark;
extern const Benchmark car_benchmark;
extern const Benchmark city_benchmark;
extern const Benchmark draw_benchmark;
extern const Benchmark edit_benchmark;
extern const Benchmark gallery_benchmark;
extern const Benchmark gears_benchmark;
extern const Benchmark growth_benchmark;
extern const Benchmark lights_benchmark;
extern const Benchmark load_benchmark;
extern const Benchmark net_benchmark;
extern const Benchmark net_physics_benchmark;
extern const Benchmark rush_benchmark;
extern const Benchmark scale_benchmark;
extern const Benchmark script_benchmark;
extern const Benchmark ships_benchmark;
extern const Benchmark spinners_benchmark;
extern const Benchmark town_benchmark;
extern const Benchmark voice_benchmark;
extern const Benchmark walk_benchmark;
extern const Benchmark wires_benchmark;

const Benchmark *benchmark_at(size_t index); // NULL past the last

// Runs it, and adds the figures that name the machine.
MUST_USE Err benchmark_run(const Benchmark *benchmark, Bench *bench, Error *error);
