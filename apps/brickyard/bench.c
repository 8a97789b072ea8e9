#include "bench/bench.h"
#include "apps/brickyard/commands.h"

#include <stdio.h>
#include <string.h>

static void print_benchmarks(void)
{
    printf("Benchmarks:\n");
    for (size_t i = 0; benchmark_at(i); i++)
        printf("  %-8s %s\n", benchmark_at(i)->name, benchmark_at(i)->summary);
}

static void print_figures(json_t *figures)
{
    for (void *at = json_object_iter(figures); at; at = json_object_iter_next(figures, at)) {
        const json_t *value = json_object_iter_value(at);
        printf("%-28s ", json_object_iter_key(at));
        if (json_is_integer(value))
            printf("%lld\n", json_integer_value(value));
        else if (json_is_real(value))
            printf("%.5g\n", json_real_value(value));
        else
            printf("%s\n", json_is_string(value) ? json_string_value(value) : "-");
    }
}

static int run_bench(const Call *call)
{
    const char *name = call->operands[0], *world_path = call_option(call, "world");
    const Benchmark *benchmark = NULL;
    for (size_t i = 0; benchmark_at(i); i++)
        if (strcmp(benchmark_at(i)->name, name) == 0)
            benchmark = benchmark_at(i);
    if (!benchmark)
        return call_refuse(call, "there is no benchmark '%s'", name);
    if (benchmark->world == BENCH_NEEDS_WORLD && !world_path)
        return call_refuse(call, "'%s' needs --world FILE", name);
    if (benchmark->world == BENCH_NO_WORLD && world_path)
        return call_refuse(call, "'%s' makes its own world, and takes no --world", name);

    Meter meter;
    Error error;
    Bench bench = {world_path, jobs_create(0), meter_start(&meter, "Measuring"), json_object()};
    const Err result = benchmark_run(benchmark, &bench, &error);
    meter_stop(&meter);
    if (result == ERR_NONE && call_option(call, "json"))
        console_print_json(json_incref(bench.figures));
    else if (result == ERR_NONE)
        print_figures(bench.figures);
    json_decref(bench.figures);
    jobs_destroy(bench.jobs);
    return result == ERR_NONE ? STATUS_OK : console_fail(&error);
}

const Command bench_command = {
    .name = "bench",
    .operands = {"NAME"},
    .summary = "Measures the game against a baseline from the same run.",
    .print_choices = print_benchmarks,
    .options = {{"world", "FILE", "The save to measure.", 0}, {"json", NULL, "Prints one JSON object.", 0}},
    .run = run_bench,
};
