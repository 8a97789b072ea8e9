// Twenty clients do all that players do, on a real port with all its threads, in rounds. After each, every
// replica must be the server's world. The short run is recorded, and must replay to the same state.
// BRICKYARD_SOAK_SECONDS makes it long, and then memory must stay flat. BRICKYARD_SEED tries another run.
#include "base/text.h"
#include "game/garage.h"
#include "game/wiring.h"
#include "mischief.h"
#include "net/dialer.h"
#include "net/listener_thread.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"
#include "server/replay.h"
#include "server/state.h"
#include "site.h"
#include "world/graft.h"
#include "world/mechanisms.h"
#include "world/survey.h"

enum {
    CLIENTS = 20,
    REACH = 2500,
    ROUND_TICKS = 400,
    SHORT_ROUNDS = 2,
    ROUNDS_IN_A_WORLD = 25,
    PATIENCE_TICKS = 20000
};
enum {
    SECONDS_IN_A_TICK = 30,
    START_TIME = 1732107745
}; // so that a day's ledger fills within a minute or two

static const char script[] =
    "local own = {}\n"
    "on('chat', function() store.set('lines', store.get('lines', 0) + 1) end)\n"
    "command('boom', function(player) explode(player.position + vec(200, 0, 0)) end)\n"
    "command('pile', function(player)\n"
    "  local at = player.position + vec(math.random(80, 300), 0, 100)\n"
    "  pcall(entities.add, {at = vec(at.x // 1, at.y // 1, at.z // 1)}, {seconds = 3})\n"
    "end)\n"
    "for i = 1, 3 do own[i] = bots.add({300 * i, 500, 10}, {weapon = 'pistol'}) end\n"
    "every(2, function() own[math.random(3)]:steer{goal = {math.random(-900, 900), 500, 0}} end)\n";

#define BLINKER \
    "/lua local at = vec(math.random(-90, 90) * 20, math.random(-90, 90) * 20, 1500) " \
    "local no, lag = bricks.add{gate = 'NOT', at = at}, bricks.add{gate = 'Buffer Ticks', at = at + vec(0, " \
    "0, 20)} " \
    "wires.connect(no, 'Output', lag, 'Input') wires.connect(lag, 'Output', no, 'bInput') " \
    "wires.connect(lag, 'Output', bricks.add{at = at + vec(0, 0, 50)}, 'bVisibility')"

typedef struct {
    Guest *guest; // NULL while away
    Dialer *dialer;
    uint64_t comes_at; // a tick
} Seat;

typedef struct {
    Server *server;
    ListenerThread *listener;
    Seat seats[CLIENTS];
    World *machines[2];
    Random random;
    uint64_t applied, refused, joins, saves, seated_ticks, large_edits;
} Soak;

static void count(void *context, const Message *message)
{
    Soak *soak = context;
    soak->applied += message->kind == MESSAGE_APPLIED;
    soak->refused += message->kind == MESSAGE_REFUSED;
    soak->joins += message->kind == MESSAGE_WELCOME;
    soak->seated_ticks += message->kind == MESSAGE_PLAYERS && message->players.self.state.seat;
}

static void note_line(void *context, const char *topic, const char *line)
{
    ((Soak *)context)->saves += strstr(line, "saved to") != NULL;
    if (getenv("BRICKYARD_SOAK_LOG"))
        print_message("%s: %s\n", topic, line);
}

static void arrive(Soak *soak, int index)
{
    Seat *seat = &soak->seats[index];
    Pipe *pipe = NULL;
    const DialerOptions options = {.address = {"127.0.0.1", listener_thread_port(soak->listener)},
                                   .keys = key_pair_from_seed(1 + (uint64_t)index)};
    assert_ok(dialer_open(&options, &seat->dialer, &pipe, &error));
    char *cache = text_format("cache/%d", index);
    seat->guest = guest_on(soak->server, link_create(pipe, FROM_CLIENT, true), index % 2 ? cache : NULL);
    free(cache);
    seat->guest->watch = count;
    seat->guest->context = soak;
    guest_greet(seat->guest, (const char[]){(char)('A' + index), 'd', 'a', 0}, "");
}

static void depart(Seat *seat, uint64_t comes_at)
{
    guest_leave(seat->guest);
    dialer_close(seat->dialer);
    *seat = (Seat){.comes_at = comes_at};
}

static void tick(Soak *soak)
{
    Server *server = soak->server;
    const uint64_t now = server->game->tick;
    Pipe *pipe;
    server_set_time(server, START_TIME + (int64_t)now * SECONDS_IN_A_TICK);
    for (Peer peer; listener_thread_accept(soak->listener, &pipe, &peer);)
        server_accept(server, pipe, peer);
    server_tick(server);
    listener_thread_flush(soak->listener, &(ServerInfo){0}, clock_now());
    clock_sleep_until(clock_now() + NS_PER_SECOND / 1000); // the port's thread needs its turn
    for (int i = 0; i < CLIENTS; i++) {
        Seat *seat = &soak->seats[i];
        if (!seat->guest && now >= seat->comes_at)
            arrive(soak, i);
        if (!seat->guest)
            continue;
        dialer_pump(seat->dialer, clock_now());
        guest_listen(seat->guest);
        // These ticks outrun the clock by which the network goes, so a burst can look like a flood.
        const char *reason = seat->guest->reason.message;
        if (seat->guest->was_dropped && !strstr(reason, "kicked") && !strstr(reason, "no hello") &&
            !strstr(reason, "flooding"))
            fail_msg("client %d was dropped at tick %d: %s", i, (int)now, reason);
        if (seat->guest->was_dropped)
            depart(seat, now + 10);
    }
}

static void say(Guest *guest, const char *line)
{
    guest_send(guest, (Message){.kind = MESSAGE_SAY, .text = text_copy(line)});
}

static Int3 free_spot(Soak *soak, int32_t height)
{
    const int32_t x = random_between(&soak->random, -REACH, REACH);
    return int3(x, random_between(&soak->random, -REACH, REACH), height);
}

static void paste_slab(Soak *soak, Guest *guest)
{
    Edit edit = {0};
    const Int3 corner = free_spot(soak, 2000);
    for (int i = 0; i < EDIT_LARGE_STEPS + 100; i++) {
        const Brick brick = brick_of(guest->world, "PB_DefaultMicroBrick", int3(1, 1, 1),
                                     int3_add(corner, int3(i % 64 * 2, i / 64 * 2, 0)));
        edit_add(&edit, GRID_MAIN, &brick);
    }
    mirror_hand_in(guest->mirror, edit, (EditManner){0});
    soak->large_edits++;
}

static void paste_machine(Soak *soak, Guest *guest)
{
    Edit edit = {0};
    const World *machine = soak->machines[random_next(&soak->random) % 2];
    assert_ok(world_paste(guest->world, machine, GRID_MAIN, shift_by(free_spot(soak, 10)), &edit, &error));
    mirror_hand_in(guest->mirror, edit, (EditManner){.is_copy = true});
}

static bool find_seat(Soak *soak, const World *world, Vec3 *out)
{
    const size_t count = world_entity_count(world), first = count ? random_next(&soak->random) % count : 0;
    bool is_found = false;
    for (size_t i = 0; i < count && !is_found; i++) {
        const Entity *entity = world_entity_at(world, (first + i) % count);
        CellList cells = grid_cells(world_grid(world, entity->index));
        for (size_t at = 0; cells.count && at < cells.items[0]->fitted.count && !is_found; at++) {
            const FittedRow fitted = cells.items[0]->fitted.items[at];
            is_found =
                mechanism_in(world_catalog(world), fitted.fittings, MECHANISM_SEAT, MECHANISM_SEAT, NULL);
            *out = pose_apply(entity_pose(entity), vec3_of(cell_position(cells.items[0], fitted.row)));
        }
        array_free(&cells);
    }
    return is_found;
}

// The server's poses stand in for a player's eyes.
static void take_a_seat(Soak *soak, Guest *guest)
{
    Vec3 at;
    if (!find_seat(soak, server_world(soak->server), &at))
        return;
    char *line = text_format("/tp %d %d %d", (int)at.x, (int)at.y, (int)at.z + 20);
    say(guest, line);
    free(line);
    guest_send(guest, (Message){.kind = MESSAGE_INTERACT, .interaction = {.point = at, .is_down = true}});
}

static void handle_an_entity(Soak *soak, Guest *guest)
{
    const size_t count = world_entity_count(guest->world);
    const HandlingKind kind = (HandlingKind)random_between(&soak->random, 0, HANDLE_COUNT - 1);
    if (count)
        guest_send(
            guest,
            (Message){.kind = MESSAGE_HANDLE,
                      .handling = {kind,
                                   world_entity_at(guest->world, random_next(&soak->random) % count)->index,
                                   1, vec3(1, 0, 0)}});
}

static void give_a_command(Soak *soak, Guest *guest)
{
    static const char *const lines[] = {"hello",
                                        "/boom",
                                        "/pile",
                                        "/pile",
                                        BLINKER,
                                        "/respawn",
                                        "/give pistol",
                                        "/ClearBricks",
                                        "/trust Ada",
                                        "/rollback Bda 30",
                                        "/kick Cda",
                                        "/save",
                                        "/environment dusk rain=0.5",
                                        "/water 8",
                                        "/water 0",
                                        "/zone add Plot 20",
                                        "/zone remove Plot",
                                        "/Bricks.Load car 900 900 0",
                                        "/download",
                                        "/lag",
                                        "/script restart rules",
                                        "/lua bricks.add{prop = 'barrel', at = {math.random(900), 0, 0}}"};
    say(guest, lines[random_next(&soak->random) % COUNT_OF(lines)]);
}

static void act(Soak *soak, Seat *seat)
{
    Random *random = &soak->random;
    Guest *guest = seat->guest;
    const int32_t action = random_between(random, 0, 3999);
    if (action < 2) {
        depart(seat, soak->server->game->tick + (uint64_t)random_between(random, 1, 200));
    } else if (mirror_unanswered(guest->mirror) > 8) {
        return;
    } else if (action < 3) {
        paste_slab(soak, guest);
    } else if (action < 6) {
        paste_machine(soak, guest);
    } else if (action < 16) {
        take_a_seat(soak, guest);
    } else if (action < 19) {
        guest_send(guest, (Message){.kind = MESSAGE_INTERACT, .interaction.gets_up = true});
    } else if (action < 35) {
        handle_an_entity(soak, guest);
    } else if (action < 70) {
        give_a_command(soak, guest);
    } else if (action < 90) {
        guest_send(guest, (Message){.kind = MESSAGE_SPEAK, .spoken = {.size = 20}});
    } else if (action < 160) {
        guest->held = (PlayerInput){
            .forward = 1, .yaw = 6 * random_unit(random), .buttons = action % 5 ? 0 : BUTTON_JUMP};
        guest->held.right = (float)random_between(random, -1, 1);
        guest->is_holding = true;
    } else if (action < 210) {
        mirror_ask(guest->mirror, action < 195 ? MESSAGE_UNDO : MESSAGE_REDO);
    } else if (action < 500) {
        mirror_hand_in(guest->mirror, random_edit(guest->world, random, REACH), (EditManner){0});
    }
}

// The content's hash leaves out who listens to a brick, and that may be the last thing to arrive.
static uint64_t hash_with_listeners(const World *world)
{
    uint64_t hash = world_content_hash(world, NULL);
    for (size_t i = 0; i < world_grid_count(world); i++) {
        CellList cells = grid_cells(world_grid_at(world, i));
        for (size_t j = 0; j < cells.count; j++)
            for (size_t k = 0; k < cells.items[j]->fitted.count; k++) {
                const FittedRow fitted = cells.items[j]->fitted.items[k];
                hash += (uint64_t)cells.items[j]->ids[fitted.row] * fitted.fittings->listeners.count;
            }
        array_free(&cells);
    }
    return hash;
}

static bool all_have_caught_up(const Soak *soak)
{
    const uint64_t hash = hash_with_listeners(server_world(soak->server));
    for (const Seat *seat = soak->seats; seat < soak->seats + CLIENTS; seat++)
        if (!seat->guest || !seat->guest->world || mirror_unanswered(seat->guest->mirror) ||
            hash_with_listeners(seat->guest->world) != hash)
            return false;
    return true;
}

static void play_a_round(Soak *soak, int round)
{
    Server *server = soak->server;
    server_command(server, "wires resume");
    for (int i = 0; i < ROUND_TICKS; i++) {
        tick(soak);
        for (Seat *seat = soak->seats; seat < soak->seats + CLIENTS; seat++)
            if (seat->guest && seat->guest->world)
                act(soak, seat);
    }
    server_command(server, "wires pause");
    for (int waited = 0; waited % 20 || !all_have_caught_up(soak); waited++) {
        if (waited == PATIENCE_TICKS)
            fail_msg("a replica has diverged in round %d", round);
        tick(soak);
    }
    for (Seat *seat = soak->seats; seat < soak->seats + CLIENTS; seat++)
        assert_same_world(seat->guest->world, server_world(server));
    // The world must not simply grow.
    if (world_brick_count(server_world(server)) > 12000)
        server_command(server, "ClearRegion 0 0 2000 9000 9000 1500");
    if (world_entity_count(server_world(server)) > 100)
        server_command(server, "ClearAllEntities");
    if (round % ROUNDS_IN_A_WORLD == 0)
        server_command(server, round / ROUNDS_IN_A_WORLD % 2 ? "loadworld First" : "loadworld Second");
}

static void furnish_folder(uint64_t seed, const World *car)
{
    assert_ok(folder_make("data/Worlds", &error));
    assert_ok(folder_make("data/Builds", &error));
    assert_ok(world_write(car, "data/Builds/car.brz", FORMAT_BRZ, NULL, &error));
    for (int i = 0; i < 2; i++) {
        World *world = scattered_world(seed + (uint64_t)i, 1000, REACH);
        about_put_file(world_edit_about(world), "World/0/Brickyard/Scripts/rules.lua",
                       (Bytes){(const uint8_t *)script, strlen(script)});
        assert_ok(world_write(world, i ? "data/Worlds/Second.brdb" : "data/Worlds/First.brdb", FORMAT_BRDB,
                              NULL, &error));
        world_destroy(world);
    }
}

static void check_replay(const char *path, uint64_t ticks, uint64_t hash)
{
    Replay *replay = NULL;
    assert_ok(replay_open(path, NULL, (Log){0}, &replay, &error));
    ReplayProgress progress = REPLAY_GOES_ON;
    while (progress == REPLAY_GOES_ON)
        assert_ok(replay_tick(replay, &progress, &error));
    assert_int_equal(progress, REPLAY_CONFIRMED);
    assert_int_equal(replay_game(replay)->tick, ticks);
    assert_int_equal(game_state_hash(replay_game(replay), NULL), hash);
    replay_close(replay);
}

TEST(twenty_busy_clients_never_diverge_and_their_game_replays)
{
    const char *wished_seed = getenv("BRICKYARD_SEED"), *wished_seconds = getenv("BRICKYARD_SOAK_SECONDS");
    const uint64_t seed = wished_seed ? strtoull(wished_seed, NULL, 10) : 1;
    const double seconds = wished_seconds ? strtod(wished_seconds, NULL) : 0;
    const bool records = seconds <= 120;
    process_tune_memory();
    Soak soak = {.machines = {garage_build(MACHINE_CAR), garage_build(MACHINE_BUGGY)}, .random = {seed}};
    furnish_folder(seed, soak.machines[0]);
    Settings settings = settings_dedicated();
    settings.autosave_seconds = 5;
    Jobs *jobs = jobs_create(2);
    const ServerOptions options = {jobs,
                                   .settings = &settings,
                                   .data_folder = "data",
                                   .log = {note_line, &soak},
                                   .start_time = START_TIME,
                                   .is_dedicated = true,
                                   .recording_path = records ? "soak.recording" : NULL};
    assert_ok(server_open("First", &options, &soak.server, &error));
    assert_ok(listener_thread_start(
        &(ListenerOptions){.bind = "127.0.0.1", .keys = key_pair_from_seed(0), .most_peers = 200},
        &soak.listener, &error));
    for (Permission permission = 0; permission < PERMISSION_COUNT; permission++) {
        char *line = text_format("role allow Default %s", permission_info(permission)->key);
        server_command(soak.server, line);
        free(line);
    }
    server_command(soak.server, "script allow");

    double most_mib[3] = {0}; // resident, in each third of the run
    const int64_t start = clock_now();
    int round = 0;
    for (; round < SHORT_ROUNDS || clock_seconds_since(start) < seconds; round++) {
        const int third = seconds > 0 ? int_min((int)(3 * clock_seconds_since(start) / seconds), 2) : 0;
        play_a_round(&soak, round);
        most_mib[third] = fmax(most_mib[third], (double)process_resident_bytes() / (1 << 20));
    }
    const uint64_t ticks = soak.server->game->tick, hash = game_state_hash(soak.server->game, NULL);
    print_message("%d rounds, %d ticks: %d applied, %d refused, %d large; %d welcomes, %d saves, %d "
                  "snapshots in a seat\n"
                  "most MiB resident in each third: %.1f, %.1f, %.1f\n",
                  round, (int)ticks, (int)soak.applied, (int)soak.refused, (int)soak.large_edits,
                  (int)soak.joins, (int)soak.saves, (int)soak.seated_ticks, most_mib[0], most_mib[1],
                  most_mib[2]);
    assert_true((int)soak.server->world_number >= (round - 2) / ROUNDS_IN_A_WORLD + 1);
    assert_true(soak.applied > soak.refused && soak.refused && soak.joins > CLIENTS && soak.saves);
    assert_true(seconds == 0 || (soak.seated_ticks && soak.large_edits));
#if !defined __SANITIZE_ADDRESS__ && !defined __SANITIZE_THREAD__ // which keep what is freed
    assert_true(records || most_mib[2] <= 1.1 * most_mib[1]);
#endif
    for (Seat *seat = soak.seats; seat < soak.seats + CLIENTS; seat++)
        depart(seat, 0);
    assert_ok(server_close(soak.server, NULL, &error));
    listener_thread_stop(soak.listener);
    jobs_destroy(jobs);
    world_destroy(soak.machines[0]);
    world_destroy(soak.machines[1]);
    if (records)
        check_replay("soak.recording", ticks, hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(twenty_busy_clients_never_diverge_and_their_game_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
