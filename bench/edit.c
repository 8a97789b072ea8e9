// `bench edit`: pastes a prefab of 100,000 bricks into a running server, and undoes that.
#include "base/text.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "client/replica.h"
#include "formats/save.h"
#include "platform/clock.h"
#include "platform/folder.h"
#include "platform/pacer.h"
#include "server/large_edit.h"
#include "server/server.h"
#include "world/graft.h"
#include "world/survey.h"

enum { PREFAB_BRICKS = 100000, WORLD_BRICKS = 100000, ROUNDS = 9, MOST_TICKS = 100000 };

typedef struct {
    const char *prefab_path;
    Jobs *jobs;
    World *prefab;
    Server *server;
    Replica replica;
    Toasts toasts;
    Int3 offset;
    double longest_tick_ms;
} Site;

static double milliseconds_since(int64_t start)
{
    return clock_seconds_since(start) * 1000;
}

// With a pacer, ticks come as in a game. Without, they follow each other closely, which measures the work.
static void tick_server(Site *site, Pacer *pacer)
{
    if (pacer) {
        clock_sleep_until(pacer_deadline(pacer));
        pacer_take(pacer, clock_now());
    } else {
        clock_sleep_until(clock_now() + NS_PER_SECOND / 2000);
    }
    const int64_t start = clock_now();
    server_tick(site->server);
    if (pacer)
        site->longest_tick_ms = fmax(site->longest_tick_ms, milliseconds_since(start));
}

static void tick(Site *site, Pacer *pacer)
{
    tick_server(site, pacer);
    replica_receive(&site->replica, &site->toasts, clock_now());
    site->replica.changes.count = 0;
}

typedef struct {
    double committed_ms, shown_ms; // until the server has journalled it, and until the player has it all
} Wait;

static Err await(Site *site, Pacer *pacer, int64_t start, uint64_t bricks, Wait *out, Error *error)
{
    int ticks = 0;
    for (;
         world_brick_count(server_world(site->server)) != bricks && !site->toasts.count && ticks < MOST_TICKS;
         ticks++)
        (large_edit_author(site->server) ? tick_server : tick)(site, pacer);
    while (large_edit_author(site->server))
        tick_server(site, pacer);
    out->committed_ms = milliseconds_since(start);
    if (world_brick_count(server_world(site->server)) != bricks)
        return error_set(error, ERR_INVALID, "the server did not make the change: %s",
                         site->toasts.items[0].text);
    for (; !replica_is_answered(&site->replica) && ticks < MOST_TICKS; ticks++)
        tick(site, pacer);
    out->shown_ms = milliseconds_since(start);
    if (world_content_hash(site->replica.world, site->jobs) !=
        world_content_hash(server_world(site->server), site->jobs))
        return error_set(error, ERR_CORRUPT, "the player's world differs from the server's");
    return ERR_NONE;
}

static Err paste_and_undo(Site *site, bool is_paced, Wait *paste, Wait *undo, Error *error)
{
    int64_t start = clock_now();
    Pacer pacer = pacer_start(TICKS_PER_SECOND, start);
    Edit edit = {0};
    TRY(world_paste(site->replica.world, site->prefab, GRID_MAIN, shift_by(site->offset), &edit, error));
    replica_send_edit(&site->replica, edit, (EditManner){.is_copy = true});
    TRY(await(site, is_paced ? &pacer : NULL, start, WORLD_BRICKS + PREFAB_BRICKS, paste, error));
    start = clock_now();
    pacer = pacer_start(TICKS_PER_SECOND, start);
    replica_ask(&site->replica, MESSAGE_UNDO);
    return await(site, is_paced ? &pacer : NULL, start, WORLD_BRICKS, undo, error);
}

static Err load(Site *site, double *milliseconds, Error *error)
{
    world_destroy(site->prefab);
    site->prefab = NULL;
    const int64_t start = clock_now();
    TRY(world_load(site->prefab_path, &(LoadOptions){.jobs = site->jobs}, &site->prefab, NULL, error));
    *milliseconds = milliseconds_since(start);
    return ERR_NONE;
}

static Err measure(Bench *bench, Site *site, Error *error)
{
    double loads[ROUNDS], pastes[ROUNDS], undos[ROUNDS], pastes_shown[ROUNDS], undos_shown[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        Wait paste, undo;
        TRY(load(site, &loads[round], error));
        TRY(paste_and_undo(site, true, &paste, &undo, error));
        pastes_shown[round] = paste.shown_ms;
        undos_shown[round] = undo.shown_ms;
        TRY(paste_and_undo(site, false, &paste, &undo, error));
        pastes[round] = paste.committed_ms;
        undos[round] = undo.committed_ms;
        progress_report(bench->progress, round + 1, ROUNDS);
    }
    const double load_ms = bench_median(loads, ROUNDS), paste_ms = bench_median(pastes, ROUNDS),
                 undo_ms = bench_median(undos, ROUNDS);
    bench_put_count(bench, "bricks", PREFAB_BRICKS);
    bench_put_number(bench, "load_ms", load_ms);
    bench_put_number(bench, "paste_ms", paste_ms);
    bench_put_number(bench, "undo_ms", undo_ms);
    bench_put_number(bench, "paste_vs_load", paste_ms / load_ms);
    bench_put_number(bench, "undo_vs_paste", undo_ms / paste_ms);
    bench_put_number(bench, "longest_tick_ms", site->longest_tick_ms);
    bench_put_number(bench, "paste_shown_ms", bench_median(pastes_shown, ROUNDS));
    bench_put_number(bench, "undo_shown_ms", bench_median(undos_shown, ROUNDS));
    return ERR_NONE;
}

static Err write_prefab(const Site *site, Error *error)
{
    World *town;
    TRY(town_build(PREFAB_BRICKS, site->jobs, (Progress){0}, &town, error));
    world_edit_about(town)->is_prefab = true;
    const Err result =
        world_write(town, site->prefab_path, FORMAT_BRZ, &(WriteOptions){.jobs = site->jobs}, error);
    world_destroy(town);
    return result;
}

static Err open_site(Site *site, const char *world_path, Error *error)
{
    TRY(write_prefab(site, error));
    World *town;
    TRY(town_build(WORLD_BRICKS, site->jobs, (Progress){0}, &town, error));
    const Box extent = world_extent(town);
    site->offset.x = (extent.max.x - extent.min.x) / 10 * 10 + 1000; // beside it, and past the spawn
    Settings settings = settings_default();
    settings.autosave_seconds = 0;
    TRY(server_create(town, world_path, &(ServerOptions){.jobs = site->jobs, .settings = &settings},
                      &site->server, error));
    site->replica =
        replica_start(server_connect(site->server, (Uuid){{1, 2, 3, 4}}), (Hello){.name = "Builder"}, NULL);
    for (int i = 0; i < TICKS_PER_SECOND; i++)
        tick(site, NULL);
    return ERR_NONE;
}

static Err run(Bench *bench, Error *error)
{
    char *folder;
    TRY(folder_make_temporary(&folder, error));
    char *prefab_path = text_format("%s/prefab.brz", folder),
         *world_path = text_format("%s/world.brdb", folder);
    Site site = {.prefab_path = prefab_path, .jobs = bench->jobs};
    Err result = open_site(&site, world_path, error);
    result = result ? result : measure(bench, &site, error);
    replica_end(&site.replica);
    if (site.server)
        (void)!server_close(site.server, NULL, NULL); // its file is about to be deleted
    world_destroy(site.prefab);
    free(world_path);
    free(prefab_path);
    folder_remove(folder);
    free(folder);
    return result;
}

const Benchmark edit_benchmark = {
    "edit", "Pastes a prefab of 100,000 bricks into a running server, and undoes that.", BENCH_NO_WORLD, run};
