// bench lights: how many others each of a town's lamps overlaps, against testing every pair.
#include "base/hash.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "platform/clock.h"
#include "render/lamp_tree.h"
#include "world/query.h"

#include <string.h>

enum { LAMPS = 15000, TOWN_BRICKS = 9000000, ROUNDS = 5, TREES_IN_A_ROUND = 21 };

static int compare_bricks(const void *a, const void *b)
{
    return COMPARE(((const Lamp *)a)->brick, ((const Lamp *)b)->brick);
}

// Those of the middle of the town, with the radii of candles, lamps and street lamps.
static Err find_lamps(Bench *bench, Emitters *out, Error *error)
{
    static const float radii[] = {60, 60, 150, 150, 150, 250, 250, 400};
    World *world;
    TRY(town_build(TOWN_BRICKS, bench->jobs, bench->progress, &world, error));
    CellList cells = {0};
    grid_find_cells(world_grid(world, GRID_MAIN), grid_bounds(world_grid(world, GRID_MAIN)), &cells);
    emitters_find(world_catalog(world), &cells, out);
    array_free(&cells);
    world_destroy(world);
    array_sort(&out->lamps, compare_bricks);
    out->lamps.count = out->lamps.count < LAMPS ? out->lamps.count : LAMPS;
    for (size_t i = 0; i < out->lamps.count; i++)
        out->lamps.items[i].radius = radii[hash_u64(i) % COUNT_OF(radii)];
    return ERR_NONE;
}

static double time_all_pairs(const LampList *lamps, uint32_t *counts)
{
    const int64_t start = clock_thread_cpu();
    memset(counts, 0, lamps->count * sizeof *counts);
    for (size_t i = 0; i < lamps->count; i++)
        for (size_t other = 0; other < i; other++)
            if (lamps_overlap(&lamps->items[i], &lamps->items[other])) {
                counts[i]++;
                counts[other]++;
            }
    return (double)(clock_thread_cpu() - start) / 1e6;
}

static double time_tree(const LampList *lamps, uint32_t *counts)
{
    double times[TREES_IN_A_ROUND];
    for (int i = 0; i < TREES_IN_A_ROUND; i++) {
        const int64_t start = clock_thread_cpu();
        LampTree *tree = lamp_tree_create(lamps);
        lamp_tree_count_overlaps(tree, counts);
        lamp_tree_destroy(tree);
        times[i] = (double)(clock_thread_cpu() - start) / 1e6;
    }
    return bench_median(times, TREES_IN_A_ROUND);
}

static Err run_lights(Bench *bench, Error *error)
{
    Emitters emitters = {0};
    TRY(find_lamps(bench, &emitters, error));
    const LampList *lamps = &emitters.lamps;
    uint32_t *ours = NEW_ARRAY(uint32_t, lamps->count), *plain = NEW_ARRAY(uint32_t, lamps->count);
    double ours_ms[ROUNDS], plain_ms[ROUNDS], ratios[ROUNDS], sum = 0;
    for (int round = 0; round < ROUNDS; round++) {
        plain_ms[round] = time_all_pairs(lamps, plain);
        ours_ms[round] = time_tree(lamps, ours);
        ratios[round] = plain_ms[round] / ours_ms[round];
    }
    int64_t differing = 0;
    for (size_t i = 0; i < lamps->count; i++) {
        differing += ours[i] != plain[i];
        sum += plain[i];
    }
    bench_put_count(bench, "lights", (int64_t)lamps->count);
    bench_put_number(bench, "mean_overlaps", sum / (double)lamps->count);
    bench_put_count(bench, "differing_counts", differing);
    bench_put_number(bench, "ms", bench_median(ours_ms, ROUNDS));
    bench_put_number(bench, "all_pairs_ms", bench_median(plain_ms, ROUNDS));
    bench_put_number(bench, "vs_all_pairs", bench_median(ratios, ROUNDS));
    free(ours);
    free(plain);
    emitters_free(&emitters);
    return differing
               ? error_set(error, ERR_CORRUPT, "%d counts differ from those of all pairs", (int)differing)
               : ERR_NONE;
}

const Benchmark lights_benchmark = {"lights",
                                    "Counts the overlaps of 15,000 lights, against testing every pair.",
                                    BENCH_NO_WORLD, run_lights};
