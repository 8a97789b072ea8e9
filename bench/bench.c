#include "bench/bench.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/thread.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const Benchmark *const benchmarks[] = {
    &load_benchmark,        &scale_benchmark,
    &voice_benchmark,       &gallery_benchmark,
    &walk_benchmark,        &wires_benchmark,
    &draw_benchmark,        &net_benchmark,
    &edit_benchmark,        &car_benchmark,
    &ships_benchmark,       &gears_benchmark,
    &net_physics_benchmark, &city_benchmark,
    &lights_benchmark,      &town_benchmark,
    &spinners_benchmark,    &bots_benchmark,
    &script_benchmark,      &growth_benchmark,
    &rush_benchmark,        NULL,
};

const Benchmark *benchmark_at(size_t index)
{
    return index < COUNT_OF(benchmarks) ? benchmarks[index] : NULL;
}

void bench_put_count(Bench *bench, const char *key, int64_t value)
{
    json_object_set_new(bench->figures, key, json_integer(value));
}

void bench_put_number(Bench *bench, const char *key, double value)
{
    json_object_set_new(bench->figures, key, isfinite(value) ? json_real(value) : json_null());
}

void bench_put_text(Bench *bench, const char *key, const char *value)
{
    char *printable = text_copy(value);
    text_make_printable(printable);
    json_object_set_new(bench->figures, key, json_string(printable));
    free(printable);
}

static int compare_numbers(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

double bench_median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void put_processor(Bench *bench)
{
    char line[256], model[256] = "unknown";
    FILE *stream = fopen("/proc/cpuinfo", "r");
    while (stream && fgets(line, sizeof line, stream))
        if (sscanf(line, "model name : %255[^\n]", model) == 1)
            break;
    if (stream)
        fclose(stream);
    bench_put_text(bench, "processor", model);
    bench_put_count(bench, "processor_count", processor_count());
}

Err benchmark_run(const Benchmark *benchmark, Bench *bench, Error *error)
{
    TRY(benchmark->run(bench, error));
    put_processor(bench);
    return ERR_NONE;
}
