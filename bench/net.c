// A hundred players on a real server, over loopback: its journal, autosave and encryption are all on.
#include "base/text.h"
#include "bench/bench.h"
#include "bench/scratch.h"
#include "bench/scripted_player.h"
#include "bench/town.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "platform/thread.h"
#include "server/service.h"

#include <sys/stat.h>

enum {
    TOWN_BRICKS = 1000 * 1000,
    PLAYERS = 100,
    PLAYERS_PER_REPLICA = 10,
    JOINING_AT_ONCE = 4,
    EMPTY_SECONDS = 1,
    LONGEST_JOINS_SECONDS = 300,
    PLAY_SECONDS = 25,
    SETTLE_SECONDS = 4,
    AUTOSAVE_SECONDS = 20, // so that one falls within the play
};

typedef enum { PHASE_EMPTY, PHASE_JOINING, PHASE_PLAYING, PHASE_SETTLING, PHASE_OVER } Phase;

typedef ARRAY(double) TimeList;

typedef struct {
    Service *service; // its thread's, until that ends
    uint16_t port;
    _Atomic Phase phase;
    TimeList tick_ms[PHASE_OVER];
    TimeList port_ms, both_ms; // of the play: the port's thread between two ticks, and that plus the second
    ScriptedPlayer players[PLAYERS];
    int count;
    Pacer pacer;
} Run;

static void serve(void *context)
{
    Run *run = context;
    int64_t port_before = 0;
    for (Phase phase; (phase = run->phase) != PHASE_OVER;) {
        for (int due = service_take_due(run->service); due > 0; due--) {
            const int64_t port_now = service_port_cpu(run->service), start = clock_thread_cpu();
            service_step(run->service);
            const double tick_ms = (double)(clock_thread_cpu() - start) / 1e6,
                         port_ms = (double)(port_now - port_before) / 1e6;
            port_before = port_now;
            array_push(&run->tick_ms[phase], tick_ms);
            if (phase == PHASE_PLAYING) {
                array_push(&run->port_ms, port_ms);
                array_push(&run->both_ms, tick_ms + port_ms);
            }
        }
        clock_sleep_until(service_deadline(run->service));
    }
}

static void tick_players(Run *run, int ticks)
{
    for (int done = 0; done < ticks;) {
        clock_sleep_until(pacer_deadline(&run->pacer));
        for (int due = pacer_take(&run->pacer, clock_now()); due > 0; due--, done++)
            for (int i = 0; i < run->count; i++)
                scripted_player_tick(&run->players[i], run->phase < PHASE_SETTLING, clock_now());
    }
}

static Err join_all(Run *run, Bench *bench, Error *error)
{
    for (const int64_t start = clock_now(); clock_seconds_since(start) < LONGEST_JOINS_SECONDS;) {
        int joining = 0;
        for (int i = 0; i < run->count; i++)
            joining += !run->players[i].has_world && run->players[i].failure.code == ERR_NONE;
        if (run->count == PLAYERS && !joining)
            return ERR_NONE;
        if (run->count < PLAYERS && joining < JOINING_AT_ONCE) {
            TRY(scripted_player_start(&run->players[run->count], run->count + 1, run->port,
                                      run->count % PLAYERS_PER_REPLICA == 0, error));
            run->count++;
        }
        progress_report(bench->progress, run->count, 2 * PLAYERS);
        tick_players(run, 1);
    }
    return error_set(error, ERR_IO, "the players did not all join within %d s", LONGEST_JOINS_SECONDS);
}

typedef struct {
    uint64_t down, up, applied, refused;
} Tally;

static Tally tally_of(const ScriptedPlayer *player)
{
    const Traffic traffic = pipe_traffic(link_pipe(player->link));
    return (Tally){traffic.bytes_received, traffic.bytes_sent, player->edits_applied, player->edits_refused};
}

static void play(Run *run, Bench *bench)
{
    Tally before[PLAYERS], sum = {0};
    for (int i = 0; i < PLAYERS; i++)
        before[i] = tally_of(&run->players[i]);
    const int64_t start = clock_now();
    run->phase = PHASE_PLAYING;
    for (int second = 1; second <= PLAY_SECONDS; second++) {
        tick_players(run, TICKS_PER_SECOND);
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

static double percentile(TimeList *times, size_t percent)
{
    bench_median(times->items, times->count);
    return times->items[(times->count - 1) * percent / 100];
}

static void report(Run *run, Bench *bench, double brz_bytes)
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
    bench_put_number(bench, "port_median_ms", percentile(&run->port_ms, 50));
    bench_put_number(bench, "tick_and_port_p99_ms", percentile(&run->both_ms, 99));
    bench_put_number(bench, "joining_tick_p99_ms", percentile(&run->tick_ms[PHASE_JOINING], 99));
    bench_put_number(bench, "empty_tick_median_ms", percentile(&run->tick_ms[PHASE_EMPTY], 50));
    bench_put_count(bench, "join_bytes", (int64_t)join_bytes);
    bench_put_count(bench, "brz_bytes", (int64_t)brz_bytes);
    bench_put_number(bench, "join_vs_brz", join_bytes / brz_bytes);
}

static Err measure(Run *run, Bench *bench, double brz_bytes, Error *error)
{
    Thread *thread = thread_start(serve, run);
    tick_players(run, EMPTY_SECONDS * TICKS_PER_SECOND);
    run->phase = PHASE_JOINING;
    const int64_t start = clock_now();
    const Err result = join_all(run, bench, error);
    if (result == ERR_NONE) {
        bench_put_number(bench, "all_joined_seconds", clock_seconds_since(start));
        play(run, bench);
        tick_players(run, SETTLE_SECONDS * TICKS_PER_SECOND);
    }
    run->phase = PHASE_OVER;
    thread_join(thread);
    if (result == ERR_NONE)
        report(run, bench, brz_bytes);
    return result;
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

typedef struct {
    Service *service;
    Err result;
    Error error;
    atomic_bool is_done;
} Closing;

static void close_service(void *context)
{
    Closing *closing = context;
    closing->result = service_close(closing->service, NULL, &closing->error);
    closing->is_done = true;
}

static Err host_and_measure(Bench *bench, const char *folder, const char *path, double brz_bytes,
                            Error *error)
{
    Settings settings = settings_default();
    settings.max_players = PLAYERS;
    settings.autosave_seconds = AUTOSAVE_SECONDS;
    const KeyPair keys = key_pair_from_seed(0);
    Run *run = NEW(Run);
    run->service = service_create(&(ServerOptions){
        .jobs = bench->jobs, .settings = &settings, .data_folder = folder, .is_dedicated = true});
    Err result = service_listen(run->service, "127.0.0.1", 0, &keys, error);
    result = result ? result : service_load(run->service, path, error);
    run->port = service_port(run->service);
    run->pacer = pacer_start(TICKS_PER_SECOND, clock_now());
    result = result ? result : measure(run, bench, brz_bytes, error);

    // The players answer meanwhile, so that neither side waits for a goodbye.
    Closing closing = {.service = run->service};
    Thread *thread = thread_start(close_service, &closing);
    while (!closing.is_done)
        tick_players(run, 1);
    thread_join(thread);
    for (int i = 0; i < run->count; i++)
        scripted_player_end(&run->players[i]);
    for (Phase phase = 0; phase < PHASE_OVER; phase++)
        array_free(&run->tick_ms[phase]);
    array_free(&run->port_ms);
    array_free(&run->both_ms);
    free(run);
    return result || !closing.result ? result : error_set(error, closing.result, "%s", closing.error.message);
}

static Err run_net(Bench *bench, Error *error)
{
    char *folder;
    TRY(scratch_folder_make(&folder, error));
    char *path = text_format("%s/town.brdb", folder), *brz_path = text_format("%s/town.brz", folder);
    double brz_bytes = 0;
    Err result = write_world(bench, path, brz_path, &brz_bytes, error);
    result = result ? result : host_and_measure(bench, folder, path, brz_bytes, error);
    free(brz_path);
    free(path);
    scratch_folder_remove(folder);
    return result;
}

const Benchmark net_benchmark = {
    .name = "net",
    .summary =
        "A hundred players who walk and build in a million bricks, against an empty server and a .brz.",
    .world = BENCH_OPTIONAL_WORLD,
    .run = run_net,
};
