// The benchmark `bots`: a real server's ticks while bots fight their way to goals in a town.
//
// Each bot has a spawn point on a pavement, one of every weapon in turn, and the usual settings, so all are
// enemies. It is sent, by edits of its spawn point, to one place after another on the pavements up to two
// lots away. Those all join up, so every goal can be reached. A goal outlasts the bot's deaths, and is missed
// after a minute. One player watches from the middle.
#include "game/bots.h"
#include "bench/bench.h"
#include "bench/town.h"
#include "game/garage/shop.h"
#include "game/life.h"
#include "platform/clock.h"
#include "server/state.h"
#include "world/survey.h"
#include "world/value_path.h"

enum { BRICKS = 1000000, BOTS = 200 };
enum {
    LOT = 560,
    LOTS_OUT = 7,
    GOAL_LOTS = 2,
    PAVEMENT_MIDDLE = 20,
    PAVEMENT_TOP = 4,
    REACHED = 20
}; // units, and lots
enum { EMPTY_TICKS = 120, SETTING_TICKS = 60 * TICKS_PER_SECOND, GOAL_TICKS = 60 * TICKS_PER_SECOND };

typedef struct {
    BrickId spawn;
    Int3 lot;
    Vec3 goal;
    uint64_t due_at; // zero: it has no goal
} Runner;

typedef struct {
    Server *server;
    Link *watcher;
    Random random;
    Runner runners[BOTS];
    ARRAY(double) tick_ms;
    int64_t reached, missed, shots, defeats;
} Run;

static Int3 pavement_of(Run *run, Int3 lot)
{
    return int3(lot.x * LOT + 10 * random_between(&run->random, 3, LOT / 10 - 3),
                lot.y * LOT + PAVEMENT_MIDDLE, PAVEMENT_TOP);
}

static void add_spawns(Run *run, World *world)
{
    enum { ACROSS = 2 * LOTS_OUT + 1 };
    Shop shop = shop_open(world);
    WeaponId weapon = 0;
    for (int i = 0; i < BOTS; i++) {
        Runner *runner = &run->runners[i];
        runner->lot = int3(i % ACROSS - LOTS_OUT, i / ACROSS - LOTS_OUT, 0);
        runner->spawn = shop_put(&shop, "B_Bot_Spawn_Point",
                                 int3_add(pavement_of(run, runner->lot), int3(0, 0, 2)), ORIENTATION_UPRIGHT);
        do
            weapon = (WeaponId)(weapon % (weapon_end() - 1) + 1);
        while (weapon_at(weapon)->strike == STRIKE_HEALING);
        shop_name(&shop, runner->spawn, "BotWeapon", goods_asset(ARMS_ITEM, (Goods){weapon, AMMO_NONE}).text);
    }
}

static Err set_goal(Run *run, Runner *runner, Error *error)
{
    Game *game = run->server->game;
    Int3 lot = runner->lot;
    for (int axis = 0; axis < 2; axis++)
        lot.axis[axis] = int_clamp(lot.axis[axis] + random_between(&run->random, -GOAL_LOTS, GOAL_LOTS),
                                   -LOTS_OUT, LOTS_OUT);
    runner->goal = vec3_of(pavement_of(run, lot));
    runner->due_at = game->tick + GOAL_TICKS;
    Fittings *fittings = fittings_copy(world_brick_state(game->world, runner->spawn, NULL).fittings);
    static const char *const paths[] = {"MoveTarget.X", "MoveTarget.Y", "MoveTarget.Z"};
    for (int axis = 0; axis < 3; axis++) {
        Blob *before = fittings->components.items[0].data;
        fittings->components.items[0].data =
            value_replace(before, paths[axis], value_real(VALUE_F64, runner->goal.axis[axis]));
        blob_release(before);
    }
    Edit edit = {0};
    edit_fit(&edit, runner->spawn, fittings);
    const Err result = game_edit(game, game->members.items[0], &edit, error);
    fittings_release(fittings);
    edit_free(&edit);
    return result;
}

// Counts in `*open` those that still have a goal.
static Err follow_goals(Run *run, bool sets_more, int *open, Error *error)
{
    const Game *game = run->server->game;
    *open = 0;
    for (Runner *runner = run->runners; runner < run->runners + BOTS; runner++) {
        const Member *bot = game_bot_of_spawn(game, runner->spawn);
        const bool has_arrived = bot && !member_is_dead(bot) &&
                                 vec3_length(vec3_sub(bot->player.state.position, runner->goal)) < REACHED;
        if (runner->due_at && (has_arrived || game->tick >= runner->due_at)) {
            ++*(has_arrived ? &run->reached : &run->missed);
            runner->due_at = 0;
        }
        if (bot && !runner->due_at && sets_more)
            TRY(set_goal(run, runner, error));
        *open += runner->due_at != 0;
    }
    return ERR_NONE;
}

static void listen(Run *run)
{
    Message message;
    while (link_receive(run->watcher, world_catalog(run->server->game->world), &message, NULL) ==
           LINK_MESSAGE) {
        if (message.kind == MESSAGE_WELCOME)
            link_send(run->watcher, &(Message){.kind = MESSAGE_READY, .request = message.request}, NULL);
        message_free(&message);
    }
    const HappeningList *happenings = &run->server->game->happenings;
    for (size_t i = 0; i < happenings->count; i++) {
        run->shots += happenings->items[i].kind == HAPPENED_SHOT;
        run->defeats += happenings->items[i].kind == HAPPENED_DEFEAT;
    }
}

static Err timed_tick(Run *run, bool sets_goals, int *open, Error *error)
{
    const int64_t start = clock_now();
    TRY(follow_goals(run, sets_goals, open, error));
    server_tick(run->server);
    array_push(&run->tick_ms, (double)(clock_now() - start) / 1e6);
    listen(run);
    return ERR_NONE;
}

static Err open_server(Run *run, World *world, Bench *bench, Error *error)
{
    TRY(server_create(world, NULL, &(ServerOptions){.jobs = bench->jobs, .is_dedicated = true}, &run->server,
                      error));
    run->watcher = server_connect(run->server, (Uuid){{1, 2, 3, 4}});
    link_send(run->watcher, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Watcher"}, NULL);
    server_tick(run->server);
    listen(run);
    return game_teleport(run->server->game, run->server->game->members.items[0],
                         vec3(0, PAVEMENT_MIDDLE, PAVEMENT_TOP), error);
}

static Err close_server(Run *run, Err result, Error *error)
{
    if (!run->server)
        return result;
    link_close(run->watcher, NULL);
    const Err closed = server_close(run->server, NULL, result ? NULL : error);
    run->server = NULL;
    return result ? result : closed;
}

static Err run_without_bots(Run *run, Bench *bench, World *town, Error *error)
{
    int open;
    TRY(open_server(run, town, bench, error));
    for (int i = 0; i < EMPTY_TICKS; i++)
        TRY(timed_tick(run, false, &open, error));
    bench_put_number(bench, "no_bots_tick_median_ms", bench_median(run->tick_ms.items, run->tick_ms.count));
    run->tick_ms.count = 0;
    return ERR_NONE;
}

static Err run_with_bots(Run *run, Bench *bench, World *town, Error *error)
{
    add_spawns(run, town);
    TRY(open_server(run, town, bench, error));
    const Game *game = run->server->game;
    for (int open = 0; game->tick < SETTING_TICKS || open;) {
        TRY(timed_tick(run, game->tick < SETTING_TICKS, &open, error));
        progress_report(bench->progress, (double)game->tick, SETTING_TICKS + GOAL_TICKS);
    }
    // Afterwards most stand at their last goals, so only the first minute counts for time.
    const size_t ticks = SETTING_TICKS - 1;
    bench_put_count(bench, "bricks", (int64_t)world_brick_count(game->world));
    bench_put_count(bench, "bots", (int64_t)(game->characters.count - game->members.count));
    bench_put_number(bench, "tick_median_ms", bench_median(run->tick_ms.items, ticks));
    bench_put_number(bench, "tick_p99_ms", run->tick_ms.items[(ticks - 1) * 99 / 100]);
    bench_put_number(bench, "tick_worst_ms", run->tick_ms.items[ticks - 1]);
    bench_put_count(bench, "goals", run->reached + run->missed);
    bench_put_number(bench, "goals_reached_percent",
                     100.0 * (double)run->reached / (double)(run->reached + run->missed));
    bench_put_count(bench, "shots", run->shots);
    bench_put_count(bench, "defeats", run->defeats);
    bench_put_count(bench, "searches", (int64_t)game_bot_stats(game).searches);
    return ERR_NONE;
}

static Err run_bots(Bench *bench, Error *error)
{
    World *town;
    TRY(town_build(BRICKS, bench->jobs, bench->progress, &town, error));
    Run *run = NEW(Run);
    Err result = close_server(run, run_without_bots(run, bench, world_copy(town), error), error);
    if (result == ERR_NONE)
        result = close_server(run, run_with_bots(run, bench, town, error), error);
    else
        world_destroy(town);
    array_free(&run->tick_ms);
    free(run);
    return result;
}

const Benchmark bots_benchmark = {
    "bots", "Ticks of a server on which 200 bots fight their way to goals in a town of a million bricks.",
    BENCH_NO_WORLD, run_bots};
