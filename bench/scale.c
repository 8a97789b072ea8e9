// What ten million bricks cost: in memory, for each edit, and for each save.
#include "base/hash.h"
#include "base/text.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "formats/world_file.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "world/edit.h"
#include "world/query.h"

#include <stdio.h>
#include <string.h>

enum {
    LARGE_BRICKS = 10 * 1000 * 1000,
    SMALL_BRICKS = 100 * 1000,
    EDITS = 2000,
    EDITS_PER_TURN = 100,
    RESAVES = 9
};

typedef struct {
    World *world;
    Brick plates[EDITS + RESAVES]; // to be placed
    double edit_seconds[EDITS];
} Site;

// Finds free places on top of bricks that are drawn evenly from the whole town.
static Err choose_plates(Site *site, Error *error)
{
    const Catalog *catalog = world_catalog(site->world);
    const Int3 half = int3(5, 5, 2);
    Brick plate = {.traits = traits_of(rgb_hex(0xd03020)), .orientation = ORIENTATION_UPRIGHT};
    TRY(catalog_add_kind(world_catalog(site->world), "PB_DefaultBrick", &half, &plate.kind, error));
    Random random = {1};
    for (size_t count = 0; count < COUNT_OF(site->plates);) {
        Brick under;
        if (!world_get(site->world,
                       (BrickId)random_between(&random, 1, (int32_t)world_brick_count(site->world)), &under))
            return error_set(error, ERR_MISSING, "the town lacks a brick");
        plate.position = int3(under.position.x, under.position.y, brick_box(catalog, &under).max.z + half.z);
        bool is_free = !world_find_overlap(site->world, GRID_MAIN, &plate, NULL, NULL);
        for (size_t i = 0; i < count && is_free; i++)
            is_free =
                !box_overlaps(box_around(plate.position, half), box_around(site->plates[i].position, half));
        if (is_free)
            site->plates[count++] = plate;
    }
    return ERR_NONE;
}

// As the server does it: checked for overlaps, and yielding its inverse and what changed.
static Err place_plate(Site *site, size_t index, Error *error)
{
    Edit edit = {0}, inverse = {0};
    ChangeList changes = {0};
    edit_add(&edit, GRID_MAIN, &site->plates[index]);
    const Err result =
        world_apply(site->world, &edit, &(EditOptions){.inverse = &inverse, .changes = &changes}, error);
    edit_free(&edit);
    edit_free(&inverse);
    array_free(&changes);
    return result;
}

static Err time_edits(Site *site, size_t first, Error *error)
{
    for (size_t i = first; i < first + EDITS_PER_TURN; i++) {
        const int64_t start = clock_now();
        TRY(place_plate(site, i, error));
        site->edit_seconds[i] = clock_seconds_since(start);
    }
    return ERR_NONE;
}

static Err measure_edits(Bench *bench, Site *large, Site *small, Error *error)
{
    TRY(choose_plates(large, error));
    TRY(choose_plates(small, error));
    // They take turns, so that a busy moment does not fall on one alone.
    for (size_t first = 0; first < EDITS; first += EDITS_PER_TURN) {
        TRY(time_edits(small, first, error));
        TRY(time_edits(large, first, error));
    }
    const double seconds = bench_median(large->edit_seconds, EDITS),
                 baseline = bench_median(small->edit_seconds, EDITS);
    bench_put_number(bench, "edit_us", seconds * 1e6);
    bench_put_number(bench, "small_world_edit_us", baseline * 1e6);
    bench_put_number(bench, "edit_cost_ratio", seconds / baseline);
    return ERR_NONE;
}

// As the server does it: from a copy of the world.
static Err time_save(Bench *bench, WorldFile *file, const World *world, double *seconds, SaveStats *stats,
                     Error *error)
{
    const int64_t start = clock_now();
    World *copy = world_copy(world);
    const Err result = world_file_save(file, copy, "Benchmark", bench->jobs, stats, error);
    world_destroy(copy);
    *seconds = clock_seconds_since(start);
    return result;
}

static Err time_saves(Bench *bench, WorldFile *file, Site *site, Error *error)
{
    double whole_seconds, change_seconds[RESAVES];
    SaveStats whole, change;
    TRY(time_save(bench, file, site->world, &whole_seconds, &whole, error));
    for (size_t i = 0; i < RESAVES; i++) {
        TRY(place_plate(site, EDITS + i, error));
        TRY(time_save(bench, file, site->world, &change_seconds[i], &change, error));
    }
    const double seconds = bench_median(change_seconds, RESAVES);
    bench_put_count(bench, "save_bytes", (int64_t)whole.bytes_written);
    bench_put_number(bench, "save_seconds", whole_seconds);
    bench_put_number(bench, "resave_seconds", seconds);
    bench_put_number(bench, "resave_ratio", seconds / whole_seconds);
    return ERR_NONE;
}

static Err measure_saves(Bench *bench, Site *site, Error *error)
{
    char *folder;
    TRY(folder_make_temporary(&folder, error));
    char *path = text_format("%s/town.brdb", folder);
    WorldFile *file = world_file_create(path);
    const Err result = time_saves(bench, file, site, error);
    world_file_close(file);
    free(path);
    folder_remove(folder);
    free(folder);
    return result;
}

static Err measure(Bench *bench, Site *large, Site *small, Error *error)
{
    const int64_t start = clock_now();
    TRY(town_build(LARGE_BRICKS, bench->jobs, bench->progress, &large->world, error));
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(large->world));
    bench_put_count(bench, "chunks", (int64_t)grid_chunk_count(world_grid(large->world, GRID_MAIN)));
    bench_put_count(bench, "kinds", catalog_kind_count(world_catalog(large->world)));
    bench_put_number(bench, "build_seconds", clock_seconds_since(start));
    TRY(town_build(SMALL_BRICKS, bench->jobs, (Progress){0}, &small->world, error));
    TRY(measure_edits(bench, large, small, error));
    TRY(measure_saves(bench, large, error));
    // All that the process ever held: the program, both towns with their indices, and the work of saving.
    bench_put_number(bench, "bytes_per_brick", (double)process_peak_bytes() / LARGE_BRICKS);
    return ERR_NONE;
}

static Err run_scale(Bench *bench, Error *error)
{
    Site *large = NEW(Site), *small = NEW(Site);
    const Err result = measure(bench, large, small, error);
    world_destroy(large->world);
    world_destroy(small->world);
    free(large);
    free(small);
    return result;
}

const Benchmark scale_benchmark = {
    .name = "scale",
    .summary = "Memory, editing and saving in a town of ten million bricks.",
    .world = BENCH_NO_WORLD,
    .run = run_scale,
};
