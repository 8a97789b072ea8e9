// What a listener does for those who have not finished a handshake, on a simulated network.
#include "net/party.h"
#include "net/transport/connection.h"

#include <string.h>

static ENetAddress address_of(const char *host, uint16_t port)
{
    ENetAddress address = {.port = port};
    assert_int_equal(enet_address_set_host_ip(&address, host), 0);
    return address;
}

static size_t slots_in_use(Party *party, size_t slots)
{
    size_t count = 0;
    for (size_t i = 0; i < slots; i++)
        count += listener_connection(party->listener, i)->state != CONNECTION_UNUSED;
    return count;
}

// Makes each side see the other's version shifted, as if the client's were that much higher.
static bool shift_versions(void *context, SimDatagram *datagram)
{
    Notice notice;
    if (notice_read(buffer_bytes(&datagram->bytes), &notice)) {
        const int shift = *(const int *)context;
        datagram->bytes.items[7] =
            (uint8_t)(PROTOCOL_VERSION + (notice.kind == NOTICE_KNOCK ? shift : -shift));
    }
    return true;
}

TEST(both_sides_say_which_is_older)
{
    for (int shift = -1; shift <= 1; shift += 2) {
        Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
        simnet_tap(party->net, shift_versions, &shift);
        const Guest *guest = party_dial(party);
        check_words(party_await_close(party, guest->pipe).message,
                    shift < 0 ? "this game is older" : "the server is older");
        party_check_log(party, shift < 0 ? "their game is older" : "this server is older");
        assert_int_equal(slots_in_use(party, 100), 0);
        party_destroy(party);
    }
}

TEST(notices_keep_their_layout_for_all_versions)
{
    static const uint8_t knock[32] = {0xff, 0xff, 'B', 'r', 'k', 'y', 1, 9, 0, 0, 0, 1, 2, 3, 4};
    static const uint8_t door[] = {0xff, 0xff, 'B', 'r', 'k', 'y', 2, 9, 0,   0,   0,  1,
                                   2,    3,    4,   5,   0,   0,   0, 1, 'n', 'e', 'w'};
    Buffer bytes = {0};
    notice_write((Notice){.kind = NOTICE_KNOCK, .version = 9, .token = 0x04030201}, &bytes);
    assert_true(bytes_equal(buffer_bytes(&bytes), (Bytes){knock, sizeof knock}));
    array_free(&bytes);
    Notice notice;
    assert_true(notice_read((Bytes){door, sizeof door}, &notice));
    assert_true(notice.kind == NOTICE_DOOR && notice.version == 9 && notice.token == 0x04030201);
    assert_true(notice.cookie == 5 && notice.refusal == REFUSAL_VERSION);
}

// Returns the bytes of the answer.
static uint64_t provoke(Party *party, ENetAddress from, Bytes datagram)
{
    const uint64_t before = simnet_traffic(party->net, party->socket).bytes_sent;
    simnet_inject(party->net, from, simnet_address(party->net, party->socket), datagram);
    party_run(party, 0.1);
    return simnet_traffic(party->net, party->socket).bytes_sent - before;
}

static bool keep_connect(void *context, SimDatagram *datagram)
{
    DatagramHeader header;
    if (!datagram_header(buffer_bytes(&datagram->bytes), &header))
        return true;
    Buffer *connect = context;
    if (!connect->count)
        write_bytes(connect, datagram->bytes.items, datagram->bytes.count);
    return false;
}

TEST(a_forged_sender_gets_fewer_bytes_than_were_sent_and_no_slot)
{
    ListenerOptions options = {0};
    memset(options.info.name, 'n', sizeof options.info.name);
    Party *party = party_create(GOOD_LINK, 1, options);
    const ENetAddress victim = address_of("192.168.0.9", 5000);
    for (NoticeKind kind = NOTICE_KNOCK; kind <= NOTICE_FOUND; kind++) {
        Buffer bytes = {0};
        notice_write((Notice){.kind = kind}, &bytes);
        const bool is_question = kind == NOTICE_KNOCK || kind == NOTICE_SEARCH;
        assert_in_range(provoke(party, victim, buffer_bytes(&bytes)), is_question,
                        is_question ? bytes.count + DATAGRAM_OVERHEAD : 0);
        while (bytes.count--)
            assert_int_equal(provoke(party, victim, buffer_bytes(&bytes)), 0);
        array_free(&bytes);
    }

    Buffer connect = {0};
    simnet_tap(party->net, keep_connect, &connect);
    Guest *guest = party_dial(party);
    party_run(party, 1);
    const ENetAddress owner = simnet_address(party->net, guest->socket);
    assert_int_equal(provoke(party, victim, buffer_bytes(&connect)), 0);
    assert_int_equal(slots_in_use(party, 100), 0);
    provoke(party, owner, buffer_bytes(&connect));
    provoke(party, owner, buffer_bytes(&connect));
    assert_int_equal(slots_in_use(party, 100), 1);
    party_run(party, 61);
    assert_int_equal(provoke(party, owner, buffer_bytes(&connect)), 0); // Its cookie has expired.
    assert_int_equal(slots_in_use(party, 100), 0);
    party_destroy(party);
    array_free(&connect);
}

// It connects, and then falls silent without a word.
static void leave_half_open(Party *party, size_t count)
{
    const size_t first = party->count;
    for (size_t i = 0; i < count; i++)
        party_dial(party);
    party_tick(party);
    party_tick(party);
    party_tick(party);
    for (size_t i = first; i < party->count; i++)
        simnet_cut(party->net, party->guests[i].socket, true);
    party_tick(party);
}

TEST(half_open_peers_hold_slots_only_briefly)
{
    enum { SLOTS = 2 + 32 };
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){.most_peers = 2});
    Guest *bystander = party_join(party);
    leave_half_open(party, 50);
    assert_int_equal(slots_in_use(party, SLOTS), SLOTS);
    for (size_t i = 1; i < SLOTS; i++) {
        const Connection *connection = listener_connection(party->listener, i);
        assert_true(!connection->pipe && !connection->plain.items && !connection->inbox.message.items);
    }
    const int64_t start = simnet_now(party->net);
    party_check_works(party, party_join(party));
    assert_true(simnet_now(party->net) - start < 6 * NS_PER_SECOND);
    party_check_log(party, "the handshake took too long");

    party_run(party, 11);
    assert_int_equal(slots_in_use(party, SLOTS), 2);
    assert_int_equal(party->accepted, 2);
    party_check_works(party, bystander);
    party_destroy(party);
}

typedef struct {
    size_t packet_size; // of the message of the handshake to spoil
    bool is_zeroed;
} Spoiler;

static bool spoil(void *context, SimDatagram *datagram)
{
    const Spoiler *spoiler = context;
    Buffer *bytes = &datagram->bytes;
    const size_t size = spoiler->packet_size;
    if (bytes->count < size + 14)
        return true;
    // All of its command is looked at, since the random bytes of a longer message would often match a part.
    const uint8_t *command = bytes->items + bytes->count - size - sizeof(ENetProtocolSendReliable);
    if ((command[0] & ENET_PROTOCOL_COMMAND_MASK) != ENET_PROTOCOL_COMMAND_SEND_RELIABLE || command[1] ||
        command[4] || command[5] != size)
        return true;
    if (spoiler->is_zeroed)
        memset(bytes->items + bytes->count - size, 0, size); // a key of low order
    else
        bytes->items[bytes->count - 20] ^= 1;
    return true;
}

TEST(a_spoilt_handshake_yields_no_pipe)
{
    Spoiler spoilers[] = {{32, true}, {32, false}, {100, true}, {100, false}, {64, true}, {64, false}};
    for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
        Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
        simnet_tap(party->net, spoil, &spoilers[i]);
        const Guest *guest = party_dial(party);
        check_words(party_await_close(party, guest->pipe).message, "the handshake was malformed");
        party_run(party, 1);
        assert_int_equal(party->accepted, 0);
        assert_int_equal(slots_in_use(party, 100), 0);
        if (spoilers[i].packet_size == 64)
            party_check_log(party, "dropped 127.0.0.1: the handshake was malformed");
        simnet_tap(party->net, NULL, NULL);
        party_destroy(party);
    }
}

static void leave(Party *party, Guest *guest)
{
    pipe_close(guest->pipe, NULL);
    guest->pipe = NULL;
    party_await_close(party, guest->server_end);
}

TEST(an_address_has_only_so_many_connections_so_often)
{
    const ListenerLimits limits = {.peers_per_address = 2, .connections_per_minute = 4};
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){.limits = limits});
    simnet_use_host(party->net, "192.0.2.1");
    Guest *first = party_join(party), *second = party_join(party);
    check_words(party_await_close(party, party_dial(party)->pipe).message,
                "too many connections from one address");
    party_check_log(party, "refused 192.0.2.1: too many connections");
    leave(party, second);
    leave(party, party_join(party));
    leave(party, party_join(party));
    check_words(party_await_close(party, party_dial(party)->pipe).message, "too many attempts");
    party_run(party, 20);
    party_join(party);
    simnet_use_host(party->net, "127.0.0.1");
    for (int i = 0; i < 6; i++)
        party_join(party);
    party_check_works(party, first);
    party_destroy(party);

    party = party_create(GOOD_LINK, 1,
                         (ListenerOptions){.limits = {.peers_per_address = 1, .is_loopback_limited = true}});
    party_join(party);
    check_words(party_await_close(party, party_dial(party)->pipe).message, "too many connections");
    party_destroy(party);
}

TEST(strangers_cannot_flood_the_log_or_hide_a_drop)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    Buffer knock = {0};
    notice_write((Notice){.kind = NOTICE_KNOCK, .version = PROTOCOL_VERSION + 1}, &knock);
    for (uint32_t i = 0; i < 60 * 1000; i++) {
        simnet_inject(party->net, (ENetAddress){i, 1}, simnet_address(party->net, party->socket),
                      buffer_bytes(&knock));
        if (i == 30000)
            pipe_send(guest->pipe, numbered(1, 5000, DELIVERY_SURE));
        if (i % 20 == 0)
            party_tick(party);
    }
    assert_in_range(party->log_lines, 12, 25);
    party_check_log(party, "more connections were refused or dropped");
    party_check_log(party, "oversized");
    array_free(&knock);
    party_destroy(party);
}

static size_t search_from(Party *party, Discovery *discovery, const char *host, const FoundServer **servers)
{
    simnet_use_host(party->net, host);
    assert_ok(discovery_ask(discovery, DISCOVERY_BROADCAST, 0, &error));
    party_run(party, 0.2);
    return discovery_poll(discovery, servers);
}

TEST(only_those_nearby_are_told_of_a_listed_server)
{
    const struct {
        const char *host;
        bool is_unlisted, is_told;
    } cases[] = {{"10.1.2.3", false, true},    {"172.31.0.1", false, true},  {"192.168.5.5", false, true},
                 {"169.254.0.2", false, true}, {"172.32.0.1", false, false}, {"192.0.2.1", false, false},
                 {"10.1.2.3", true, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const ListenerOptions options = {.port = DEFAULT_PORT + DISCOVERY_PORTS - 1,
                                         .is_unlisted = cases[i].is_unlisted};
        Party *party = party_create(GOOD_LINK, 1, options);
        Discovery *discovery = discovery_create();
        const FoundServer *servers;
        assert_int_equal(discovery_poll(discovery, &servers), 0);
        assert_int_equal(simnet_last_socket(party->net), party->socket); // None is opened until it is asked.
        assert_int_equal(search_from(party, discovery, cases[i].host, &servers), cases[i].is_told);
        assert_int_equal(simnet_traffic(party->net, simnet_last_socket(party->net)).datagrams_sent,
                         DISCOVERY_PORTS);
        discovery_destroy(discovery);
        party_destroy(party);
    }
}

static bool keep_token(void *context, SimDatagram *datagram)
{
    Notice notice;
    if (notice_read(buffer_bytes(&datagram->bytes), &notice))
        *(uint32_t *)context = notice.token;
    return true;
}

static void claim(Party *party, ENetAddress from, Notice found)
{
    Buffer bytes = {0};
    found.kind = NOTICE_FOUND;
    notice_write(found, &bytes);
    simnet_inject(party->net, from, simnet_address(party->net, simnet_last_socket(party->net)),
                  buffer_bytes(&bytes));
    array_free(&bytes);
}

TEST(answers_to_a_search_are_not_trusted)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    uint32_t token = 0;
    simnet_tap(party->net, keep_token, &token);
    Discovery *discovery = discovery_create();
    const FoundServer *servers;
    assert_int_equal(search_from(party, discovery, "10.0.0.1", &servers), 0);
    claim(party, address_of("10.0.0.2", 1), (Notice){.token = token + 1});
    claim(party, address_of("10.0.0.3", 1),
          (Notice){.token = token, .version = 7, .info.name = "\x1b[2J\n\xffZoë"});
    claim(party, address_of("10.0.0.4", 1), (Notice){.token = token, .info.name = "the same instance"});
    assert_int_equal(discovery_poll(discovery, &servers), 1);
    assert_string_equal(servers->info.name, "?[2J??Zoë");
    assert_string_equal(servers->address.host, "10.0.0.3");
    assert_int_equal(servers->version, 7);

    for (uint16_t i = 1; i < 1000; i++)
        claim(party, address_of("10.0.0.5", i), (Notice){.token = token, .instance = i});
    assert_int_equal(discovery_poll(discovery, &servers), DISCOVERY_MOST_SERVERS);
    discovery_clear(discovery);
    claim(party, address_of("10.0.0.3", 1), (Notice){.token = token});
    assert_int_equal(discovery_poll(discovery, &servers), 0);
    assert_refused(discovery_ask(discovery, "everyone", 0, &error), ERR_INVALID, "not an IPv4 address");
    discovery_destroy(discovery);
    party_destroy(party);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_say_which_is_older),
        cmocka_unit_test(notices_keep_their_layout_for_all_versions),
        cmocka_unit_test(a_forged_sender_gets_fewer_bytes_than_were_sent_and_no_slot),
        cmocka_unit_test(half_open_peers_hold_slots_only_briefly),
        cmocka_unit_test(a_spoilt_handshake_yields_no_pipe),
        cmocka_unit_test(an_address_has_only_so_many_connections_so_often),
        cmocka_unit_test(strangers_cannot_flood_the_log_or_hide_a_drop),
        cmocka_unit_test(only_those_nearby_are_told_of_a_listed_server),
        cmocka_unit_test(answers_to_a_search_are_not_trusted),
    };
    return cmocka_run_group_tests_name("strangers", tests, NULL, NULL);
}
