// Kills the real brickyard-server a hundred times while a client builds over loopback.
#include "base/text.h"
#include "net/dialer.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "site.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROUNDS = 100,
    ROUNDS_PER_WORLD = 20, // then a new one, so that first saves are killed too
    BATCH = 6,             // requests on their way at once
    PATIENCE_SECONDS = 120,
    MILLISECOND = 1000000,
};

typedef struct {
    pid_t id;
    int console, output;
} Process;

typedef struct {
    Random random;
    char *world, *saved_world;
    Process server;
    int64_t start_ns; // how long the last start took
    Dialer *dialer;
    Guest *guest;
    // What the world may be after a kill: as acknowledged, or after any of the requests still on their way.
    uint64_t hashes[BATCH + 1];
    uint32_t sent, applied_before;
    int32_t next_spot;
    int acknowledged, recoveries, kills_in_saves, kills_in_starts;
} Trial;

static Process start_server(const char *world)
{
    int console[2], output[2];
    assert_true(pipe2(console, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    const pid_t id = fork();
    assert_true(id >= 0);
    if (!id) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(console[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        execl(SERVER_PROGRAM, SERVER_PROGRAM, "--world", world, "--data", "data", "--bind", "127.0.0.1",
              "--port", "0", (char *)NULL);
        _exit(127);
    }
    close(console[0]);
    close(output[1]);
    return (Process){id, console[1], output[0]};
}

static int end_server(Process *server, int signal_number)
{
    int status;
    assert_true(kill(server->id, signal_number) == 0 && waitpid(server->id, &status, 0) == server->id);
    close(server->console);
    close(server->output);
    return status;
}

static void kill_server(Process *server)
{
    const int status = end_server(server, SIGKILL);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

static uint16_t await_port(Trial *trial)
{
    static const char words[] = "listening on 127.0.0.1:";
    char log[8192] = "";
    const char *line;
    for (size_t size = 0; !(line = strstr(log, words)) || !strchr(line, '\n');) {
        const ssize_t got = read(trial->server.output, log + size, sizeof log - 1 - size);
        if (got <= 0)
            fail_msg("the server did not start: %s", log);
        size += (size_t)got;
    }
    if (strstr(log, "not applied") || strstr(log, "damaged"))
        fail_msg("%s", log);
    trial->recoveries += strstr(log, "recovered") && !strstr(log, " 0 edits");
    return (uint16_t)strtol(line + strlen(words), NULL, 10);
}

static void pump(Trial *trial, int64_t since)
{
    dialer_pump(trial->dialer, clock_now());
    poll(&(struct pollfd){dialer_socket(trial->dialer), POLLIN, 0}, 1, 1);
    dialer_pump(trial->dialer, clock_now());
    guest_listen(trial->guest);
    if (trial->guest->was_dropped || clock_seconds_since(since) > PATIENCE_SECONDS)
        fail_msg("the server does not answer: %s", trial->guest->reason.message);
}

static void forbid_refusals(void *context, const Message *message)
{
    (void)context;
    if (message->kind == MESSAGE_REFUSED)
        fail_msg("refused: %s", message->text);
}

static void start_and_join(Trial *trial)
{
    const int64_t start = clock_now();
    static const char leave[] = "role allow Default spawn\n";
    trial->server = start_server(trial->world);
    assert_int_equal(write(trial->server.console, leave, sizeof leave - 1), sizeof leave - 1);
    const DialerOptions options = {{"127.0.0.1", await_port(trial)}, .keys = key_pair_from_seed(1)};
    trial->start_ns = clock_now() - start;
    Pipe *pipe = NULL;
    assert_ok(dialer_open(&options, &trial->dialer, &pipe, &error));
    Guest *guest = trial->guest = guest_on(NULL, link_create(pipe, FROM_CLIENT, true), NULL);
    guest->watch = forbid_refusals;
    guest_greet(guest, "Ada", "");
    while (!guest->world || mirror_progress(guest->mirror).bricks_left)
        pump(trial, start);
}

static void hang_up(Trial *trial)
{
    guest_leave(trial->guest);
    // The clock jumps, so that it does not wait for a dead server.
    for (int64_t now = clock_now(); dialer_status(trial->dialer).state == DIALER_CONNECTED;
         now += NS_PER_SECOND)
        dialer_pump(trial->dialer, now);
    dialer_close(trial->dialer);
}

// One of the client's own bricks that the server has confirmed and the model still has; zero if none is
// found.
static BrickId pick_brick(Trial *trial, const World *model, OwnerId owner)
{
    const Grid *grid = world_grid(trial->guest->world, GRID_MAIN);
    for (int attempt = 0; attempt < 10 && grid_chunk_count(grid); attempt++) {
        const Cell *cell =
            grid_chunk_at(grid, random_next(&trial->random) % grid_chunk_count(grid))->cells.items[0];
        const BrickId id = cell->ids[random_next(&trial->random) % cell->count];
        Brick brick;
        if (world_get(model, id, &brick) && brick.traits.owner == owner)
            return id;
    }
    return 0;
}

static void add_wire(Edit *edit, const World *model, BrickId source, BrickId target)
{
    Name names[3];
    const char *const texts[] = {"Gate", "Out", "In"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_ok(catalog_add_name(world_catalog(model), texts[i], &names[i], &error));
    for (int end = 0; end < 2; end++) {
        Fittings *fittings = fittings_copy(NULL);
        few_push(&fittings->components, (Component){names[0], NULL});
        if (end)
            few_push(&fittings->wires, (Wire){source, names[0], names[1], names[0], names[2]});
        edit_fit(edit, end ? target : source, fittings);
        fittings_release(fittings);
    }
}

static Edit make_edit(Trial *trial, const World *model)
{
    OwnerId owner;
    assert_ok(
        catalog_add_owner(world_catalog(model), trial->guest->welcome.id, "Ada", "Ada", &owner, &error));
    const BrickId id = pick_brick(trial, model, owner), other = pick_brick(trial, model, owner);
    const int32_t choice = id && other && id != other ? random_between(&trial->random, 0, 4) : 4;
    Edit edit = {0};
    Brick brick;
    if (choice == 0) {
        edit_remove(&edit, id);
    } else if (choice == 1 && world_get(model, id, &brick)) {
        brick.traits.color.r++;
        edit_change(&edit, id, &brick);
    } else if (choice == 2) {
        add_wire(&edit, model, other, id);
    } else {
        const Int3 spot =
            int3(3000 + 20 * random_between(&trial->random, 0, 300), 3000, 6 + 12 * trial->next_spot++);
        brick = brick_of(model, "PB_DefaultBrick", int3(10, 10, 6), spot);
        brick.traits.owner = brick.traits.original_owner = owner;
        brick.traits.flags &= (uint16_t)~BRICK_STOPS_PLAYER; // a restart may put the spawn among them
        edit_add(&edit, GRID_MAIN, &brick);
    }
    return edit;
}

// Sends the requests past the mirror, and works out on a model of its own what each leaves behind.
static void send_batch(Trial *trial)
{
    World *model = world_copy(trial->guest->world);
    Edit inverses[BATCH] = {0};
    size_t depth = 0;
    trial->applied_before = trial->guest->applied_count;
    trial->hashes[0] = world_content_hash(model, NULL);
    for (trial->sent = 0; trial->sent < BATCH;
         trial->hashes[++trial->sent] = world_content_hash(model, NULL)) {
        if (depth && random_between(&trial->random, 0, 4) == 0) {
            assert_ok(world_apply(model, &inverses[--depth], NULL, &error));
            edit_free(&inverses[depth]);
            guest_send(trial->guest, (Message){.kind = MESSAGE_UNDO});
            continue;
        }
        Edit edit = make_edit(trial, model);
        assert_ok(world_apply(model, &edit, &(EditOptions){.inverse = &inverses[depth]}, &error));
        if (world_content_hash(model, NULL) == trial->hashes[trial->sent]) // then it is no step to undo
            edit_free(&inverses[depth]);
        else
            depth++;
        guest_send(trial->guest, (Message){.kind = MESSAGE_EDIT, .edit = edit});
    }
    while (depth)
        edit_free(&inverses[--depth]);
    world_destroy(model);
    dialer_pump(trial->dialer, clock_now());
}

static uint32_t acknowledged(const Trial *trial)
{
    return trial->guest->applied_count - trial->applied_before;
}

static void await_acknowledgements(Trial *trial, uint32_t count)
{
    for (const int64_t start = clock_now(); acknowledged(trial) < count;)
        pump(trial, start);
}

static void order_save(const Trial *trial)
{
    assert_int_equal(write(trial->server.console, "save\n", 5), 5);
}

static void pause_at_random(Trial *trial, int64_t most_ns)
{
    clock_sleep_until(clock_now() + (int64_t)(random_unit(&trial->random) * (float)most_ns));
}

static void build_until_killed(Trial *trial, int round)
{
    char *rollback = text_format("%s-journal", trial->saved_world); // SQLite has one while it is saving
    for (int batches = random_between(&trial->random, 1, 2); batches; batches--) {
        if (random_between(&trial->random, 0, 2) == 0)
            order_save(trial);
        send_batch(trial);
        await_acknowledgements(trial, BATCH);
        assert_int_equal(world_content_hash(trial->guest->world, NULL), trial->hashes[BATCH]);
        trial->acknowledged += BATCH;
    }
    if (round % 4 >= 2)
        order_save(trial);
    send_batch(trial);
    if (round % 4 == 0)
        await_acknowledgements(trial, 1);
    else if (round % 4 == 3)
        for (const int64_t start = clock_now(); !file_exists(rollback) && clock_seconds_since(start) < 0.2;)
            pause_at_random(trial, MILLISECOND / 10);
    pause_at_random(trial, round % 4 == 0 ? 0 : round % 4 == 3 ? MILLISECOND : 30 * MILLISECOND);
    kill_server(&trial->server);
    trial->kills_in_saves += file_exists(rollback);
    free(rollback);

    pump(trial, clock_now()); // what was sent before the kill counts as acknowledged
    const uint32_t count = acknowledged(trial);
    trial->acknowledged += (int)count;
    for (uint32_t i = 0; i < count; i++)
        trial->hashes[i] = trial->hashes[count];
    hang_up(trial);
}

// In the later half of a start, where the recovery is, or in the save that follows it.
static void kill_a_start(Trial *trial)
{
    Process server = start_server(trial->world);
    clock_sleep_until(clock_now() + trial->start_ns / 2);
    pause_at_random(trial, trial->start_ns);
    kill_server(&server);
    trial->kills_in_starts++;
}

static void check_nothing_is_lost(const Trial *trial, int round)
{
    const uint64_t hash = world_content_hash(trial->guest->world, NULL);
    for (uint32_t i = 0; i <= trial->sent; i++)
        if (trial->hashes[i] == hash)
            return;
    fail_msg("round %d: the world is not as it was acknowledged", round);
}

// Foreign files and paths that do not exist yet take turns.
static void choose_world(Trial *trial, int number)
{
    trial->saved_world = text_format("data/Worlds/w%d.brdb", number);
    trial->world = number % 2 ? text_copy(trial->saved_world) : text_format("w%d.brz", number);
    if (number % 2 == 0)
        write_bricks(trial->world, FORMAT_BRZ, 50);
    kill_a_start(trial);
}

static void stop_cleanly(Trial *trial)
{
    const uint64_t bricks = world_brick_count(trial->guest->world);
    guest_leave(trial->guest);
    dialer_close(trial->dialer);
    assert_int_equal(end_server(&trial->server, SIGTERM), 0);
    assert_int_equal(bricks_in(trial->saved_world), bricks);
    free(trial->saved_world);
    free(trial->world);
}

// BRICKYARD_SEED tries another run.
TEST(a_hundred_kills_lose_no_acknowledged_edit)
{
    const char *seed = getenv("BRICKYARD_SEED");
    Trial trial = {.random = {seed ? strtoull(seed, NULL, 10) : 3}, .start_ns = 20 * MILLISECOND};
    for (int round = 0; round < ROUNDS; round++) {
        if (round % ROUNDS_PER_WORLD == 0) {
            choose_world(&trial, round / ROUNDS_PER_WORLD);
            start_and_join(&trial);
        }
        build_until_killed(&trial, round);
        if (round % 3 == 0)
            kill_a_start(&trial);
        start_and_join(&trial);
        check_nothing_is_lost(&trial, round);
        if (round % ROUNDS_PER_WORLD == ROUNDS_PER_WORLD - 1)
            stop_cleanly(&trial);
    }
    print_message(
        "%d edits acknowledged; %d recoveries; %d kills inside a save's transaction, and %d more in starts\n",
        trial.acknowledged, trial.recoveries, trial.kills_in_saves, trial.kills_in_starts);
    assert_true(trial.recoveries > 0 && trial.kills_in_saves > 0);
    check_folder_holds("data/Worlds", "w0.brdb,w1.brdb,w2.brdb,w3.brdb,w4.brdb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_hundred_kills_lose_no_acknowledged_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
