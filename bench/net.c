// A hundred players on a real server, over loopback: its journal, autosave and encryption are all on.
#include "base/text.h"
#include "bench/throng.h"
#include "bench/town.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "platform/folder.h"

#include <sys/stat.h>

enum { TOWN_BRICKS = 1000 * 1000, PLAY_SECONDS = 25, SETTLE_SECONDS = 4 };

typedef struct {
    uint64_t down, up, applied, refused;
} Tally;

static Tally tally_of(const ScriptedPlayer *player)
{
    const Traffic traffic = pipe_traffic(link_pipe(player->link));
    return (Tally){traffic.bytes_received, traffic.bytes_sent, player->edits_applied, player->edits_refused};
}

static void play(Throng *run, Bench *bench)
{
    Tally before[PLAYERS], sum = {0};
    for (int i = 0; i < PLAYERS; i++)
        before[i] = tally_of(&run->players[i]);
    const int64_t start = clock_now();
    run->phase = PHASE_PLAYING;
    for (int second = 1; second <= PLAY_SECONDS; second++) {
        throng_tick(run, TICKS_PER_SECOND);
        progress_report(bench->progress, PLAY_SECONDS + second, 2 * PLAY_SECONDS);
    }
    run->phase = PHASE_SETTLING;
    const double seconds = clock_seconds_since(start), to_kbit = 8 / seconds / 1000;
    double most = 0;
    for (int i = 0; i < PLAYERS; i++) {
        const Tally after = tally_of(&run->players[i]);
        sum.down += after.down - before[i].down;
        sum.up += after.up - before[i].up;
        sum.applied += after.applied - before[i].applied;
        sum.refused += after.refused - before[i].refused;
        most = fmax(most, (double)(after.down - before[i].down + after.up - before[i].up));
    }
    bench_put_number(bench, "kbit_per_client", (double)(sum.down + sum.up) / PLAYERS * to_kbit);
    bench_put_number(bench, "kbit_down", (double)sum.down / PLAYERS * to_kbit);
    bench_put_number(bench, "kbit_up", (double)sum.up / PLAYERS * to_kbit);
    bench_put_number(bench, "kbit_busiest_client", most * to_kbit);
    bench_put_number(bench, "edits_per_second", (double)sum.applied / seconds);
    bench_put_number(bench, "refusals_per_second", (double)sum.refused / seconds);
    bench_put_number(bench, "play_seconds", seconds);
}

static void report(Throng *run, Bench *bench, double brz_bytes)
{
    const uint64_t hash = world_content_hash(server_world(service_server(run->service)), bench->jobs);
    int present = 0, replicas = 0, diverged = 0;
    double join_bytes = 0;
    for (int i = 0; i < PLAYERS; i++) {
        const ScriptedPlayer *player = &run->players[i];
        const World *replica = player->mirror ? mirror_world(player->mirror) : NULL;
        present += player->has_world && player->failure.code == ERR_NONE;
        replicas += player->mirror != NULL;
        diverged += player->mirror && (!replica || world_content_hash(replica, bench->jobs) != hash);
        join_bytes = fmax(join_bytes, (double)player->join_bytes);
    }
    bench_put_count(bench, "players", present);
    bench_put_count(bench, "replicas", replicas);
    bench_put_count(bench, "diverged", diverged);
    TimeList *ticks = &run->tick_ms[PHASE_PLAYING];
    bench_put_count(bench, "ticks", (int64_t)ticks->count);
    bench_put_number(bench, "tick_median_ms", percentile(ticks, 50));
    bench_put_number(bench, "tick_p99_ms", percentile(ticks, 99));
    bench_put_number(bench, "tick_worst_ms", percentile(ticks, 100));
    bench_put_number(bench, "port_median_ms", percentile(&run->port_ms[PHASE_PLAYING], 50));
    bench_put_number(bench, "tick_and_port_p99_ms", percentile(&run->both_ms[PHASE_PLAYING], 99));
    bench_put_number(bench, "joining_tick_p99_ms", percentile(&run->tick_ms[PHASE_JOINING], 99));
    bench_put_number(bench, "empty_tick_median_ms", percentile(&run->tick_ms[PHASE_EMPTY], 50));
    bench_put_count(bench, "join_bytes", (int64_t)join_bytes);
    bench_put_count(bench, "brz_bytes", (int64_t)brz_bytes);
    bench_put_number(bench, "join_vs_brz", join_bytes / brz_bytes);
}

static void measure(Throng *run, Bench *bench, void *brz_bytes)
{
    play(run, bench);
    throng_tick(run, SETTLE_SECONDS * TICKS_PER_SECOND);
    throng_halt(run);
    report(run, bench, *(const double *)brz_bytes);
}

// Writes the world as the server will open it, and as the .brz that joining is measured against.
static Err write_world(Bench *bench, const char *path, const char *brz_path, double *brz_bytes, Error *error)
{
    World *world;
    TRY(bench->world_path
            ? world_load(bench->world_path, &(LoadOptions){.jobs = bench->jobs}, &world, NULL, error)
            : town_build(TOWN_BRICKS, bench->jobs, (Progress){0}, &world, error));
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(world));
    const WriteOptions options = {.jobs = bench->jobs};
    Err result = world_settle(world, error);
    result = result ? result : world_write(world, path, FORMAT_BRDB, &options, error);
    result = result ? result : world_write(world, brz_path, FORMAT_BRZ, &options, error);
    world_destroy(world);
    struct stat status = {0};
    if (!result && stat(brz_path, &status) != 0)
        return error_set(error, ERR_IO, "%s has gone", brz_path);
    *brz_bytes = (double)status.st_size;
    return result;
}

static Err run_net(Bench *bench, Error *error)
{
    char *folder;
    TRY(folder_make_temporary(&folder, error));
    char *path = text_format("%s/town.brdb", folder), *brz_path = text_format("%s/town.brz", folder);
    double brz_bytes = 0;
    Err result = write_world(bench, path, brz_path, &brz_bytes, error);
    result = result ? result : throng_run(bench, folder, path, PLAYERS, measure, &brz_bytes, error);
    free(brz_path);
    free(path);
    folder_remove(folder);
    free(folder);
    return result;
}

const Benchmark net_benchmark = {
    .name = "net",
    .summary =
        "A hundred players who walk and build in a million bricks, against an empty server and a .brz.",
    .world = BENCH_OPTIONAL_WORLD,
    .run = run_net,
};
