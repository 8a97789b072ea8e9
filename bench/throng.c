#include "bench/throng.h"

#include "base/text.h"
#include "bench/town.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "platform/folder.h"

enum {
    TOWN_BRICKS = 1000 * 1000,
    PLAYERS_PER_REPLICA = 10,
    JOINING_AT_ONCE = 4,
    EMPTY_SECONDS = 1,
    LONGEST_JOINS_SECONDS = 300,
    AUTOSAVE_SECONDS = 20, // so that one falls within the play
};

static void serve(void *context)
{
    Throng *run = context;
    int64_t port_before = 0;
    for (Phase phase; (phase = run->phase) != PHASE_OVER;) {
        for (int due = service_take_due(run->service); due > 0; due--) {
            if (phase == PHASE_PLAYING && run->direct)
                run->direct(service_server(run->service), run->context);
            const int64_t port_now = service_port_cpu(run->service), start = clock_thread_cpu();
            service_step(run->service);
            const double tick_ms = (double)(clock_thread_cpu() - start) / 1e6,
                         port_ms = (double)(port_now - port_before) / 1e6;
            port_before = port_now;
            array_push(&run->tick_ms[phase], tick_ms);
            array_push(&run->port_ms[phase], port_ms);
            array_push(&run->both_ms[phase], tick_ms + port_ms);
        }
        clock_sleep_until(service_deadline(run->service));
    }
}

void throng_tick(Throng *run, int ticks)
{
    for (int done = 0; done < ticks;) {
        clock_sleep_until(pacer_deadline(&run->pacer));
        for (int due = pacer_take(&run->pacer, clock_now()); due > 0; due--, done++)
            for (int i = 0; i < run->count; i++)
                scripted_player_tick(&run->players[i], run->phase < PHASE_SETTLING, clock_now());
    }
}

static Err join_all(Throng *run, Bench *bench, Error *error)
{
    for (const int64_t start = clock_now(); clock_seconds_since(start) < LONGEST_JOINS_SECONDS;) {
        int joining = 0;
        for (int i = 0; i < run->count; i++)
            joining += !run->players[i].has_world && run->players[i].failure.code == ERR_NONE;
        if (run->count == run->wanted && !joining)
            return ERR_NONE;
        if (run->count < run->wanted && joining < JOINING_AT_ONCE) {
            TRY(scripted_player_start(&run->players[run->count], run->count + 1, run->port,
                                      run->count % PLAYERS_PER_REPLICA == 0, error));
            run->count++;
        }
        progress_report(bench->progress, run->count, 2 * run->wanted);
        throng_tick(run, 1);
    }
    return error_set(error, ERR_IO, "the players did not all join within %d s", LONGEST_JOINS_SECONDS);
}

double percentile(TimeList *times, size_t percent)
{
    bench_median(times->items, times->count);
    return times->items[(times->count - 1) * percent / 100];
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

void throng_halt(Throng *run)
{
    run->phase = PHASE_OVER;
    if (run->thread)
        thread_join(run->thread);
    run->thread = NULL;
}

static Err gather(Throng *run, Bench *bench, Error *error)
{
    run->thread = thread_start(serve, run);
    throng_tick(run, EMPTY_SECONDS * TICKS_PER_SECOND);
    run->phase = PHASE_JOINING;
    const int64_t start = clock_now();
    TRY(join_all(run, bench, error));
    bench_put_number(bench, "all_joined_seconds", clock_seconds_since(start));
    return ERR_NONE;
}

static Err host(Bench *bench, const char *folder, const char *path, int players,
                void (*measure)(Throng *run, Bench *bench, void *context), void *context, Error *error)
{
    Settings settings = settings_default();
    settings.max_players = PLAYERS;
    settings.voice_range = VOICE_MOST_RANGE; // so that each hears as many as anybody can
    settings.autosave_seconds = AUTOSAVE_SECONDS;
    const KeyPair keys = key_pair_from_seed(0);
    Throng *run = NEW(Throng);
    run->wanted = players;
    run->context = context;
    run->service = service_create(&(ServerOptions){
        .jobs = bench->jobs, .settings = &settings, .data_folder = folder, .is_dedicated = true});
    Err result = service_listen(run->service, "127.0.0.1", 0, &keys, error);
    result = result ? result : service_load(run->service, path, error);
    run->port = service_port(run->service);
    run->pacer = pacer_start(TICKS_PER_SECOND, clock_now());
    result = result ? result : gather(run, bench, error);
    if (result == ERR_NONE)
        measure(run, bench, context);
    throng_halt(run);

    // The players answer meanwhile, so that neither side waits for a goodbye.
    Closing closing = {.service = run->service};
    Thread *thread = thread_start(close_service, &closing);
    while (!closing.is_done)
        throng_tick(run, 1);
    thread_join(thread);
    for (int i = 0; i < run->count; i++)
        scripted_player_end(&run->players[i]);
    for (Phase phase = 0; phase < PHASE_OVER; phase++) {
        array_free(&run->tick_ms[phase]);
        array_free(&run->port_ms[phase]);
        array_free(&run->both_ms[phase]);
    }
    free(run);
    return result || !closing.result ? result : error_set(error, closing.result, "%s", closing.error.message);
}

Err throng_world(const Bench *bench, World **out, Error *error)
{
    TRY(bench->world_path
            ? world_load(bench->world_path, &(LoadOptions){.jobs = bench->jobs}, out, NULL, error)
            : town_build(TOWN_BRICKS, bench->jobs, (Progress){0}, out, error));
    const Err result = world_settle(*out, error);
    if (result)
        world_destroy(*out);
    return result;
}

Err throng_run(Bench *bench, World *world, int players,
               void (*measure)(Throng *run, Bench *bench, void *context), void *context, Error *error)
{
    char *folder = NULL;
    Err result = folder_make_temporary(&folder, error);
    char *path = result ? NULL : text_format("%s/town.brdb", folder);
    result =
        result ? result : world_write(world, path, FORMAT_BRDB, &(WriteOptions){.jobs = bench->jobs}, error);
    world_destroy(world);
    result = result ? result : host(bench, folder, path, players, measure, context, error);
    if (folder)
        folder_remove(folder);
    free(folder);
    free(path);
    return result;
}

double mean_of(const TimeList *times)
{
    double sum = 0;
    for (size_t i = 0; i < times->count; i++)
        sum += times->items[i];
    return sum / (double)times->count;
}
