// The benchmark `growth`: whether ten times the bricks cost more than ten times as much.
#include "base/hash.h"
#include "base/text.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "formats/save.h"
#include "net/mirror.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/process.h"
#include "server/server.h"
#include "world/diff.h"

#include <math.h>

enum { USUAL_BRICKS = 1000 * 1000, FACTOR = 10, ROUNDS = 3, BRICKS_PER_CHANGE = 1000 };
typedef enum { JOB_SAVE, JOB_LOAD, JOB_DIFF, JOB_JOIN, JOB_COUNT } Job;

typedef struct {
    double seconds[JOB_COUNT][ROUNDS], bytes[JOB_COUNT][ROUNDS];
} Costs;

typedef struct {
    Jobs *jobs;
    const char *path;
    uint64_t empty_bytes; // resident, with no world
    uint32_t bricks;
    Costs *costs;
    int round;
    int64_t start;
} Trial;

static void begin(Trial *trial)
{
    process_resident_bytes(); // gives back what is free
    process_forget_peak();
    trial->start = clock_now();
}

static void end(const Trial *trial, Job job)
{
    trial->costs->seconds[job][trial->round] = clock_seconds_since(trial->start);
    trial->costs->bytes[job][trial->round] = (double)process_peak_bytes() - (double)trial->empty_bytes;
}

static Err time_save(Trial *trial, Error *error)
{
    World *world;
    TRY(town_build(trial->bricks, trial->jobs, (Progress){0}, &world, error));
    begin(trial);
    const Err result =
        world_write(world, trial->path, FORMAT_BRDB, &(WriteOptions){.jobs = trial->jobs}, error);
    end(trial, JOB_SAVE);
    world_destroy(world);
    return result;
}

// The changes lie all over the town, so nearly every cell has to be opened.
static Err time_diff(Trial *trial, const World *world, Error *error)
{
    World *later = world_copy(world);
    Edit edit = {0};
    Brick brick;
    for (BrickId id = 1; world_get(later, id, &brick); id += BRICKS_PER_CHANGE) {
        brick.traits.color.r ^= 1;
        edit_change(&edit, id, &brick);
    }
    Err result = world_apply(later, &edit, NULL, error);
    begin(trial);
    WorldDiff diff = world_diff(world, later);
    end(trial, JOB_DIFF);
    uint64_t changed = 0;
    for (size_t i = 0; i < diff.count; i++)
        changed += diff.items[i].bricks[DIFFERENCE_CHANGED];
    if (!result && changed != edit.steps.count)
        result = error_set(error, ERR_INVALID, "the diff has missed changes");
    array_free(&diff);
    edit_free(&edit);
    world_destroy(later);
    return result;
}

static Err receive_world(Server *server, Link *link, Mirror *mirror, Error *error)
{
    link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Ada"}, NULL);
    for (bool is_whole = false; !is_whole;) {
        Message message;
        const LinkResult received = link_receive(link, mirror_catalog(mirror), &message, error);
        if (received == LINK_EMPTY) {
            mirror_catch_up(mirror);
            mirror_changes(mirror)->count = 0;
            clock_sleep_until(clock_now() + NS_PER_SECOND / 10000); // the workers need the processors
            server_tick(server);
            continue;
        }
        if (received != LINK_MESSAGE)
            return error_set(error, ERR_IO, "the player was dropped while joining");
        const Err result = mirror_take(mirror, &message, error);
        is_whole = message.kind == MESSAGE_PROGRESS && !message.progress.bricks_left;
        message_free(&message);
        TRY(result);
    }
    mirror_catch_up(mirror);
    return ERR_NONE;
}

// Takes the world. The link has no limit, or that is all that would be measured.
static Err time_join(Trial *trial, World *world, Error *error)
{
    Settings settings = settings_default();
    settings.join_bytes_per_second = 1 << 30;
    Server *server;
    TRY(server_create(world, NULL, &(ServerOptions){.jobs = trial->jobs, .settings = &settings}, &server,
                      error));
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    server_accept(server, far, (Peer){{{1}}, "127.0.0.1"});
    Link *link = link_create(near, FROM_CLIENT, true);
    Mirror *mirror = mirror_create(link, NULL);
    begin(trial);
    Err result = receive_world(server, link, mirror, error);
    end(trial, JOB_JOIN);
    if (!result && world_brick_count(mirror_world(mirror)) != trial->bricks)
        result = error_set(error, ERR_INVALID, "the player lacks bricks");
    mirror_destroy(mirror);
    link_close(link, NULL);
    (void)!server_close(server, NULL, NULL); // it has no file
    return result;
}

static Err run_trial(Trial *trial, Error *error)
{
    TRY(time_save(trial, error));
    World *world;
    begin(trial);
    TRY(world_load(trial->path, &(LoadOptions){.jobs = trial->jobs}, &world, NULL, error));
    end(trial, JOB_LOAD);
    const Err result = time_diff(trial, world, error);
    if (result)
        world_destroy(world);
    return result ? result : time_join(trial, world, error);
}

static double put_growth(Bench *bench, const char *job, const char *unit, double *usual, double *large)
{
    const double scale = strcmp(unit, "mib") == 0 ? 1.0 / (1 << 20) : 1, before = bench_median(usual, ROUNDS),
                 after = bench_median(large, ROUNDS);
    char key[64];
    snprintf(key, sizeof key, "%s_1m_%s", job, unit);
    bench_put_number(bench, key, before * scale);
    snprintf(key, sizeof key, "%s_10m_%s", job, unit);
    bench_put_number(bench, key, after * scale);
    snprintf(key, sizeof key, "%s_%s_ratio", job, scale == 1 ? "time" : "memory");
    bench_put_number(bench, key, after / before);
    return after / before;
}

static Err run_growth(Bench *bench, Error *error)
{
    static const char *const names[JOB_COUNT] = {"save", "load", "diff", "join"};
    char *folder;
    TRY(folder_make_temporary(&folder, error));
    char *path = text_format("%s/town.brdb", folder);
    Costs costs[2];
    Err result = ERR_NONE;
    // They take turns, so that a busy moment does not fall on one alone.
    for (int turn = 0; turn < 2 * ROUNDS && !result; turn++) {
        progress_report(bench->progress, turn, 2 * ROUNDS);
        result =
            run_trial(&(Trial){bench->jobs, path, process_resident_bytes(),
                               USUAL_BRICKS * (turn % 2 ? FACTOR : 1U), &costs[turn % 2], .round = turn / 2},
                      error);
    }
    free(path);
    folder_remove(folder);
    free(folder);
    TRY(result);
    double worst = 0;
    for (Job job = 0; job < JOB_COUNT; job++) {
        worst = fmax(worst,
                     put_growth(bench, names[job], "seconds", costs[0].seconds[job], costs[1].seconds[job]));
        worst = fmax(worst, put_growth(bench, names[job], "mib", costs[0].bytes[job], costs[1].bytes[job]));
    }
    bench_put_number(bench, "worst_ratio", worst);
    return ERR_NONE;
}

const Benchmark growth_benchmark = {
    .name = "growth",
    .summary = "Saving, loading, comparing and joining ten million bricks, against one million.",
    .world = BENCH_NO_WORLD,
    .run = run_growth,
};
