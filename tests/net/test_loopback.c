// The transport on real sockets, threads and time, all on 127.0.0.1.
#include "net/dialer_thread.h"
#include "net/party.h"

#include <stdio.h>

enum { MOST_STEPS = 120 * 120 };

static Listener *listen_here(ListenerOptions options)
{
    options.bind = "127.0.0.1";
    options.keys = key_pair_from_seed(SERVER_SEED);
    Listener *listener;
    assert_ok(listener_open(&options, &listener, &error));
    return listener;
}

static void step(Listener *listener, int steps_so_far)
{
    assert_true(steps_so_far < MOST_STEPS);
    clock_sleep_until(clock_now() + NS_PER_SECOND / 120);
    if (listener)
        listener_pump(listener, clock_now());
}

typedef struct {
    DialerThread *thread;
    Pipe *pipe, *server_end;
    Peer peer;
} Caller;

static Caller call(Listener *listener, const char *host, uint64_t seed)
{
    DialerOptions options = {.address.port = listener_port(listener), .keys = key_pair_from_seed(seed)};
    snprintf(options.address.host, sizeof options.address.host, "%s", host);
    Caller caller;
    assert_ok(dialer_thread_start(&options, &caller.thread, &caller.pipe, &error));
    pipe_set_limit(caller.pipe, 1 << 30);
    for (int i = 0; !listener_accept(listener, &caller.server_end, &caller.peer); i++)
        step(listener, i);
    return caller;
}

static void hang_up(Caller *caller)
{
    dialer_thread_stop(caller->thread);
    pipe_close(caller->pipe, NULL);
    pipe_close(caller->server_end, NULL);
}

static PipeResult await(Listener *listener, Pipe *pipe, Parcel *parcel, Error *reason)
{
    PipeResult result;
    for (int i = 0; (result = pipe_receive(pipe, parcel, reason)) == PIPE_EMPTY; i++)
        step(listener, i);
    return result;
}

static uint32_t await_number(Listener *listener, Pipe *pipe)
{
    Parcel parcel;
    Error reason;
    if (await(listener, pipe, &parcel, &reason) == PIPE_CLOSED)
        fail_msg("the pipe closed: %s", reason.message);
    return take_number(parcel);
}

static void await_close(Listener *listener, Pipe *pipe, const char *words)
{
    Parcel parcel;
    Error reason;
    assert_int_equal(await(listener, pipe, &parcel, &reason), PIPE_CLOSED);
    check_words(reason.message, words);
}

TEST(a_threaded_dialer_carries_small_and_large_messages)
{
    Listener *listener = listen_here((ListenerOptions){0});
    Caller caller = call(listener, "localhost", 4);
    const KeyPair keys = key_pair_from_seed(4);
    const Uuid id = key_player_id(&keys.public_key);
    assert_memory_equal(&caller.peer.id, &id, sizeof id);
    assert_string_equal(caller.peer.address, "127.0.0.1");
    pipe_set_limit(caller.server_end, 1 << 20);
    pipe_send(caller.pipe, numbered(1, 1 << 20, DELIVERY_SURE));
    assert_int_equal(await_number(listener, caller.server_end), 1);
    pipe_send(caller.pipe, numbered(2, 20, DELIVERY_LATEST));
    assert_int_equal(await_number(listener, caller.server_end), 2);
    assert_int_equal(dialer_thread_status(caller.thread).state, DIALER_CONNECTED);

    pipe_send(caller.server_end, numbered(3, 20000000, DELIVERY_SURE));
    const int64_t start = clock_now();
    assert_int_equal(await_number(listener, caller.pipe), 3);
    print_message("%.1f MB/s\n", 20 / clock_seconds_since(start));

    pipe_send(caller.server_end, numbered(4, 300000, DELIVERY_SURE));
    listener_close(listener);
    assert_int_equal(await_number(NULL, caller.pipe), 4);
    await_close(NULL, caller.pipe, "the server has shut down");
    assert_int_equal(dialer_thread_status(caller.thread).state, DIALER_CLOSED);
    hang_up(&caller);
}

static void keep_line(void *context, const char *line)
{
    error_record(context, ERR_DENIED, "%s", line);
}

TEST(a_bad_peer_is_dropped_while_another_plays_on)
{
    Error logged = {0};
    Listener *listener = listen_here((ListenerOptions){.log = keep_line, .log_context = &logged});
    Caller bad = call(listener, "127.0.0.1", 1), good = call(listener, "127.0.0.1", 2);
    pipe_send(bad.pipe, numbered(1, 5000, DELIVERY_SURE));
    await_close(listener, bad.pipe, "dropped by the server: an oversized message");
    check_words(logged.message, "oversized");

    static const uint8_t rubbish[5000];
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    const ENetAddress server = {htonl(INADDR_LOOPBACK), listener_port(listener)};
    assert_int_equal(enet_socket_bind(socket, &(ENetAddress){server.host, 0}), 0);
    for (size_t size = 0; size <= sizeof rubbish; size += 250)
        assert_int_equal(enet_socket_send(socket, &server, &(ENetBuffer){(void *)rubbish, size}, 1), size);
    enet_socket_destroy(socket);

    pipe_send(good.pipe, numbered(2, 500, DELIVERY_SURE));
    pipe_close(good.pipe, "supper");
    dialer_thread_stop(good.thread);
    assert_int_equal(await_number(listener, good.server_end), 2);
    await_close(listener, good.server_end, "supper");
    pipe_close(good.server_end, NULL);
    listener_close(listener);
    hang_up(&bad);
}

static void count_wake(void *context)
{
    ++*(int *)context;
}

TEST(a_watcher_is_woken_by_each_send_and_by_closing)
{
    Pipe *watching, *other;
    pipe_create_pair(&watching, &other);
    int wakes = 0;
    pipe_watch(watching, count_wake, &wakes);
    pipe_send(watching, numbered(1, 4, DELIVERY_SURE));
    assert_int_equal(wakes, 0);
    pipe_send(other, numbered(1, 4, DELIVERY_SURE));
    pipe_close(other, NULL);
    assert_int_equal(wakes, 2);
    pipe_close(watching, NULL);
}

TEST(a_port_that_cannot_be_had_is_named)
{
    Listener *listener = listen_here((ListenerOptions){0}), *second;
    ListenerOptions options = {.bind = "127.0.0.1", .port = listener_port(listener)};
    assert_refused(listener_open(&options, &second, &error), ERR_IO, "already in use");
    options.most_peers = LISTENER_MOST_PEERS + 1;
    assert_refused(listener_open(&options, &second, &error), ERR_LIMIT, "at most 4000");
    listener_close(listener);
}

TEST(a_search_finds_a_server_and_its_news)
{
    Listener *listener = listen_here((ListenerOptions){.info = {"Zoë's yard", 3, 100, true}});
    Discovery *discovery = discovery_create();
    for (uint16_t players = 3; players < 5; players++) {
        discovery_clear(discovery);
        assert_ok(discovery_ask(discovery, DISCOVERY_LOOPBACK, listener_port(listener), &error));
        const FoundServer *found;
        for (int i = 0; !discovery_poll(discovery, &found); i++)
            step(listener, i);
        assert_true(address_equal(&found->address, &(Address){"127.0.0.1", listener_port(listener)}));
        assert_string_equal(found->info.name, "Zoë's yard");
        assert_true(found->info.players == players && found->info.most_players == 100);
        assert_true(found->info.has_password && found->version == PROTOCOL_VERSION);
        listener_set_info(listener, &(ServerInfo){"Zoë's yard", 4, 100, true});
    }
    discovery_destroy(discovery);
    listener_close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_threaded_dialer_carries_small_and_large_messages),
        cmocka_unit_test(a_bad_peer_is_dropped_while_another_plays_on),
        cmocka_unit_test(a_watcher_is_woken_by_each_send_and_by_closing),
        cmocka_unit_test(a_port_that_cannot_be_had_is_named),
        cmocka_unit_test(a_search_finds_a_server_and_its_news),
    };
    return cmocka_run_group_tests_name("loopback", tests, NULL, NULL);
}
