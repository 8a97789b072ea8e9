// Eight clients edit one world through the real transport, over a network that delays, loses and reorders.
#include "base/text.h"
#include "mischief.h"
#include "net/dialer.h"
#include "net/listener.h"
#include "platform/clock.h"
#include "support/simnet.h"
#include "support/test.h"

enum { CLIENTS = 8, REACH = 5000, QUIET_TICKS = 40 * TICKS_PER_SECOND };

typedef struct {
    Guest *guest; // NULL while away
    Dialer *dialer;
    SimSocket socket;
    char *cache_folder;
    int comes_at; // a tick
} Seat;

typedef struct {
    SimNet *net;
    Server *server;
    Listener *listener;
    Seat seats[CLIENTS];
    Random random;
    int tick;
    uint32_t applied, refused, drops, whole_chunks, kept_chunks, edits_while_joining;
} Table;

static void count(void *context, const Message *message)
{
    Table *table = context;
    table->applied += message->kind == MESSAGE_APPLIED;
    table->refused += message->kind == MESSAGE_REFUSED;
    table->whole_chunks += message->kind == MESSAGE_CHUNK && message->chunk.content;
    table->kept_chunks += message->kind == MESSAGE_CHUNK && !message->chunk.content;
}

static void arrive(Table *table, int index)
{
    Seat *seat = &table->seats[index];
    DialerOptions options = {.address = {"127.0.0.1", listener_port(table->listener)},
                             .keys = key_pair_from_seed(1 + (uint64_t)index)};
    Pipe *pipe = NULL;
    assert_ok(dialer_open(&options, &seat->dialer, &pipe, &error));
    seat->socket = simnet_last_socket(table->net);
    seat->guest = guest_on(table->server, link_create(pipe, FROM_CLIENT, true), seat->cache_folder);
    seat->guest->watch = count;
    seat->guest->context = table;
    guest_greet(seat->guest, (const char[]){(char)('A' + index), 'd', 'a', 0}, "");
}

static void depart(Table *table, Seat *seat, bool says_goodbye)
{
    simnet_cut(table->net, seat->socket, !says_goodbye);
    guest_leave(seat->guest);
    dialer_close(seat->dialer);
    seat->guest = NULL;
}

static void tick(Table *table)
{
    simnet_advance(table->net, NS_PER_SECOND / TICKS_PER_SECOND);
    listener_pump(table->listener, simnet_now(table->net));
    Pipe *pipe;
    for (Peer peer; listener_accept(table->listener, &pipe, &peer);)
        server_accept(table->server, pipe, peer);
    server_tick(table->server);
    listener_pump(table->listener, simnet_now(table->net));
    for (int i = 0; i < CLIENTS; i++) {
        Seat *seat = &table->seats[i];
        if (!seat->guest && table->tick >= seat->comes_at)
            arrive(table, i);
        if (!seat->guest)
            continue;
        dialer_pump(seat->dialer, simnet_now(table->net));
        guest_listen(seat->guest);
        if (seat->guest->was_dropped)
            fail_msg("client %d was dropped at tick %d: %s", i, table->tick, seat->guest->reason.message);
    }
    table->tick++;
}

static void act(Table *table, Seat *seat)
{
    Random *random = &table->random;
    Mirror *mirror = seat->guest->mirror;
    const int32_t action = random_between(random, 0, 2999);
    if (action == 0) {
        depart(table, seat, random_next(random) % 2);
        seat->comes_at = table->tick + random_between(random, 1, 300);
        table->drops++;
    } else if (action < 100) {
        mirror_ask(mirror, action < 70 ? MESSAGE_UNDO : MESSAGE_REDO);
    } else if (action < 800 && mirror_unanswered(mirror) < 30) {
        Edit edit = random_edit(seat->guest->world, random, REACH);
        mirror_edit(mirror, &edit);
        edit_free(&edit);
        table->edits_while_joining += mirror_progress(mirror).bricks_left > 0;
    }
}

static void converge(uint64_t seed, uint32_t edits)
{
    Table table = {.random = {seed}};
    table.net =
        simnet_create((SimLink){.delay_ms = 200, .jitter_ms = 60, .loss = 0.1, .duplication = 0.01}, seed);
    Settings settings = settings_default();
    settings.join_bytes_per_second = 30000; // so that much happens during a join
    settings.world_bytes_per_second = 8000; // and changes fall behind
    table.server =
        server_of(scattered_world(seed, 3000, REACH), NULL, &(ServerOptions){.settings = &settings});
    allow_all(table.server);
    assert_ok(listener_open(&(ListenerOptions){.bind = "127.0.0.1", .keys = key_pair_from_seed(0)},
                            &table.listener, &error));
    char *scratch = scratch_create();
    for (int i = 0; i < CLIENTS; i++)
        table.seats[i] =
            (Seat){.cache_folder = text_format("%s/%d", scratch, i), .comes_at = i < 3 ? 0 : i * 200};

    while (table.applied < edits) {
        assert_true(table.tick < 100000);
        tick(&table);
        for (int i = 0; i < CLIENTS; i++)
            if (table.seats[i].guest && table.seats[i].guest->world)
                act(&table, &table.seats[i]);
    }
    for (int i = 0; i < QUIET_TICKS; i++)
        tick(&table);
    print_message(
        "%d ticks: %u applied, %u refused, %u made while joining; %u drops; %u chunks sent, %u kept\n",
        table.tick, table.applied, table.refused, table.edits_while_joining, table.drops, table.whole_chunks,
        table.kept_chunks);
    assert_true(table.drops && table.refused && table.edits_while_joining && table.kept_chunks);

    for (int i = 0; i < CLIENTS; i++) {
        assert_int_equal(mirror_unanswered(table.seats[i].guest->mirror), 0);
        assert_same_world(table.seats[i].guest->world, server_world(table.server));
    }
    for (int i = 0; i < CLIENTS; i++) {
        depart(&table, &table.seats[i], false);
        free(table.seats[i].cache_folder);
    }
    assert_ok(server_close(table.server, NULL, &error));
    listener_close(table.listener);
    simnet_destroy(table.net);
    scratch_remove(scratch);
}

#ifdef __SANITIZE_ADDRESS__
enum { EDITS = 2000 }; // the sanitizers make it seven times as slow
#else
enum { EDITS = 10000 };
#endif

// BRICKYARD_SEED tries another run.
TEST(eight_clients_end_on_the_servers_world_after_ten_thousand_edits)
{
    const char *seed = getenv("BRICKYARD_SEED");
    converge(seed ? strtoull(seed, NULL, 10) : 1, EDITS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(eight_clients_end_on_the_servers_world_after_ten_thousand_edits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
