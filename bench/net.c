// A hundred players on a real server, over loopback: its journal, autosave and encryption are all on.
#include "base/text.h"
#include "bench/throng.h"
#include "formats/save.h"
#include "platform/clock.h"

enum { PLAY_SECONDS = 25, SETTLE_SECONDS = 4 };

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

static Err run_net(Bench *bench, Error *error)
{
    World *world;
    TRY(throng_world(bench, &world, error));
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(world));
    Buffer brz = {0}; // that joining is measured against
    const Err result = world_write_brz(world, &(WriteOptions){.jobs = bench->jobs}, &brz, error);
    double brz_bytes = (double)brz.count;
    array_free(&brz);
    if (result)
        world_destroy(world);
    return result ? result : throng_run(bench, world, PLAYERS, measure, &brz_bytes, error);
}

const Benchmark net_benchmark = {
    .name = "net",
    .summary =
        "A hundred players who walk and build in a million bricks, against an empty server and a .brz.",
    .world = BENCH_OPTIONAL_WORLD,
    .run = run_net,
};
