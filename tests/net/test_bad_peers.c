// Peers that break the rules, on a simulated network. Each is dropped and told why, while another plays on.
#include "base/hash.h"
#include "net/party.h"
#include "net/transport/connection.h"

#include <string.h>

// One side of a connection that has done its handshake honestly.
typedef struct {
    Party *party;
    Connection *connection;
    Pipe *pipe;
    ENetAddress from, to;
} Rogue;

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})

static void send_sure(const Rogue *rogue, Bytes plain, int copies)
{
    Packet sealed;
    channel_seal_sure(&rogue->connection->channel, plain, &sealed);
    while (copies--)
        flow_send(&rogue->connection->flow, packet_bytes(&sealed));
}

static void send_unsequenced(const Rogue *rogue, const Packet *packet)
{
    enet_peer_send(rogue->connection->peer, 0,
                   enet_packet_create(packet->data, packet->size, ENET_PACKET_FLAG_UNSEQUENCED));
}

static Packet seal_latest(const Rogue *rogue, Bytes plain)
{
    Packet sealed;
    channel_seal_latest(&rogue->connection->channel, plain, &sealed);
    return sealed;
}

static void inject_commands(const Rogue *rogue, uint32_t tag, const void *commands, size_t size)
{
    const ENetPeer *peer = rogue->connection->peer;
    Buffer bytes = {0};
    write_u16(&bytes,
              htons(peer->outgoingPeerID | peer->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
    write_u32(&bytes, tag);
    write_bytes(&bytes, commands, size);
    simnet_inject(rogue->party->net, rogue->from, rogue->to, buffer_bytes(&bytes));
    array_free(&bytes);
}

static void forge_sure(const Rogue *rogue)
{
    Packet sealed;
    channel_seal_sure(&rogue->connection->channel, BYTES(SURE_MESSAGES, 1, 'x'), &sealed);
    sealed.data[2] ^= 1;
    flow_send(&rogue->connection->flow, packet_bytes(&sealed));
}

static void replay_sure(const Rogue *rogue)
{
    send_sure(rogue, BYTES(SURE_MESSAGES, 1, 'x'), 2);
}

static void forge_latest(const Rogue *rogue)
{
    Packet sealed = seal_latest(rogue, BYTES(1, 'x'));
    sealed.data[0]++;
    send_unsequenced(rogue, &sealed);
}

static void replay_latest(const Rogue *rogue)
{
    const Packet first = seal_latest(rogue, BYTES(1, 'x')), second = seal_latest(rogue, BYTES(1, 'y'));
    send_unsequenced(rogue, &first);
    send_unsequenced(rogue, &second);
    send_unsequenced(rogue, &first);
}

static void reflect_latest(const Rogue *rogue)
{
    rogue->connection->channel.sending = rogue->connection->channel.receiving;
    const Packet sealed = seal_latest(rogue, BYTES(1, 'x'));
    send_unsequenced(rogue, &sealed);
}

static void cut_latest_short(const Rogue *rogue)
{
    const Packet sealed = seal_latest(rogue, BYTES(9, 'x'));
    send_unsequenced(rogue, &sealed);
}

static void cut_size_short(const Rogue *rogue)
{
    send_sure(rogue, BYTES(SURE_MESSAGES, 0x80), 1);
}

static void invent_a_kind(const Rogue *rogue)
{
    send_sure(rogue, BYTES(77), 1);
}

static void announce_a_terabyte(const Rogue *rogue)
{
    send_sure(rogue, BYTES(SURE_MESSAGES, 0x80, 0x80, 0x80, 0x80, 0x80, 0x20), 1);
}

static void send_fragments(const Rogue *rogue)
{
    static const uint8_t large[1230];
    rogue->connection->peer->host->maximumPacketSize = sizeof large;
    enet_peer_send(rogue->connection->peer, 0,
                   enet_packet_create(large, sizeof large, ENET_PACKET_FLAG_RELIABLE));
}

static void retune_the_throttle(const Rogue *rogue)
{
    enet_peer_throttle_configure(rogue->connection->peer, 1, 0, 32);
}

static void skip_far_ahead(const Rogue *rogue)
{
    rogue->connection->peer->channels->outgoingReliableSequenceNumber += 2000;
    send_sure(rogue, BYTES(SURE_MESSAGES), 1);
}

static void send_rubbish(const Rogue *rogue)
{
    inject_commands(rogue, rogue->connection->peer->connectID, "rubbish", 7);
}

static void exceed_the_limit(const Rogue *rogue)
{
    pipe_send(rogue->pipe, numbered(1, PIPE_FIRST_LIMIT, DELIVERY_SURE));
    pipe_send(rogue->pipe, numbered(2, PIPE_FIRST_LIMIT + 1, DELIVERY_SURE));
}

static void flood_with_packets(const Rogue *rogue)
{
    const ENetProtocolPing ping = {{ENET_PROTOCOL_COMMAND_PING, 0xff, 0}};
    for (int i = 0; i < 17000; i++)
        inject_commands(rogue, rogue->connection->peer->connectID, &ping, sizeof ping);
}

static void flood_with_bytes(const Rogue *rogue)
{
    for (uint32_t i = 0; i < 500; i++)
        pipe_send(rogue->pipe, numbered(i, 1000, DELIVERY_LATEST));
}

static void flood_with_messages(const Rogue *rogue)
{
    for (uint32_t i = 0; i < 10000; i++)
        pipe_send(rogue->pipe, numbered(i, 4, DELIVERY_SURE));
}

typedef struct {
    void (*commit)(const Rogue *rogue);
    const char *words;
    int delivered; // before it is noticed. -1: many
    bool is_clients_only;
    ListenerLimits limits;
} Offence;

static const Offence offences[] = {
    {.commit = forge_sure, .words = "forged"},
    {.commit = replay_sure, .words = "replayed", .delivered = 1},
    {.commit = forge_latest, .words = "forged"},
    {.commit = replay_latest, .words = "replayed", .delivered = 2},
    {.commit = reflect_latest, .words = "forged"},
    {.commit = cut_latest_short, .words = "a message is cut short"},
    {.commit = cut_size_short, .words = "size is cut short"},
    {.commit = invent_a_kind, .words = "its kind is unknown"},
    {.commit = announce_a_terabyte, .words = "oversized message: 1099511627776 bytes"},
    {.commit = send_fragments, .words = "malformed datagram"},
    {.commit = retune_the_throttle, .words = "malformed datagram"},
    {.commit = skip_far_ahead, .words = "malformed datagram"},
    {.commit = send_rubbish, .words = "malformed datagram"},
    {.commit = exceed_the_limit, .words = "1025 bytes, and the limit is 1024", .delivered = 1},
    {.commit = flood_with_packets, .words = "more than 4000 packets a second", .is_clients_only = true},
    {flood_with_messages, "more than 2000 messages a second", -1, true, {0}},
    {flood_with_bytes, "more than 100000 bytes a second", -1, true, {.bytes_per_second = 100000}},
    {flood_with_bytes, "more than 50000 bytes wait to be read", -1, true, {.unread_bytes = 50000}},
};

static Rogue rogue_of(Party *party, const Guest *guest, bool is_server)
{
    const ENetAddress client = simnet_address(party->net, guest->socket);
    const ENetAddress server = simnet_address(party->net, party->socket);
    if (is_server)
        return (Rogue){party, listener_connection(party->listener, 0), guest->server_end, server, client};
    return (Rogue){party, dialer_connection(guest->dialer), guest->pipe, client, server};
}

static void try_offence(const Offence *offence, bool is_server)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){.limits = offence->limits});
    Guest *guest = party_join(party), *bystander = party_join(party);
    pipe_set_limit(guest->pipe, PIPE_FIRST_LIMIT);
    const Rogue rogue = rogue_of(party, guest, is_server);
    offence->commit(&rogue);
    party_run(party, 8);

    Pipe *victim = is_server ? guest->pipe : guest->server_end;
    int delivered = 0;
    Parcel parcel;
    Error reason = {0};
    for (; pipe_receive(victim, &parcel, &reason) == PIPE_PARCEL; delivered++)
        parcel_free(&parcel);
    check_words(reason.message, offence->words);
    assert_true(offence->delivered < 0 || delivered == offence->delivered);
    const Error told = party_await_close(party, rogue.pipe);
    check_words(told.message, is_server ? "dropped by the client: " : "dropped by the server: ");
    check_words(told.message, offence->words);
    assert_int_equal(party->log_lines, !is_server);
    if (!is_server) {
        party_check_log(party, "dropped 127.0.0.1");
        party_check_log(party, offence->words);
    }
    assert_int_equal(listener_connection(party->listener, 0)->state, CONNECTION_UNUSED);
    party_check_works(party, bystander);
    party_destroy(party);
}

TEST(a_client_that_breaks_a_rule_is_dropped)
{
    for (size_t i = 0; i < COUNT_OF(offences); i++)
        try_offence(&offences[i], false);
}

TEST(a_client_holds_the_server_to_the_same_rules)
{
    for (size_t i = 0; i < COUNT_OF(offences); i++) {
        if (!offences[i].is_clients_only)
            try_offence(&offences[i], true);
    }
}

TEST(an_announced_message_takes_memory_only_as_it_arrives)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    const Rogue server = rogue_of(party, guest, true);
    send_sure(&server, BYTES(SURE_MESSAGES, 0x80, 0x80, 0x80, 0x80, 0x04, 'x'), 1);
    party_run(party, 1);
    const Inbox *inbox = &dialer_connection(guest->dialer)->inbox;
    assert_int_equal(inbox->missing, (1 << 30) - 1);
    assert_true(inbox->message.capacity < 1000);
    party_destroy(party);
}

TEST(a_peer_that_does_not_read_is_dropped)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){.limits.backlog_bytes = 200000});
    Guest *guest = party_join(party), *bystander = party_join(party);
    pipe_send(bystander->server_end, numbered(1, 3000000, DELIVERY_SURE)); // One long message is no backlog.
    for (uint32_t i = 0; i < 300; i++) {
        pipe_send(guest->server_end, numbered(i, 1000, DELIVERY_SURE));
        listener_pump(party->listener, simnet_now(party->net));
    }
    party_check_log(party, "not keeping up: more than 200000 bytes");
    check_words(party_await_close(party, guest->server_end).message, "not keeping up");
    check_words(party_await_close(party, guest->pipe).message, "not keeping up");
    assert_int_equal(take_number(party_await(party, bystander->pipe)), 1);
    party_destroy(party);
}

TEST(a_peer_that_talks_but_acknowledges_nothing_is_dropped)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    const Rogue rogue = rogue_of(party, guest, false);
    const ENetProtocolPing ping = {{ENET_PROTOCOL_COMMAND_PING, 0xff, 0}};
    pipe_send(guest->server_end, numbered(1, 10, DELIVERY_SURE));
    for (int second = 0; second < 35; second++) {
        inject_commands(&rogue, rogue.connection->peer->connectID, &ping, sizeof ping);
        simnet_advance(party->net, NS_PER_SECOND);
        listener_pump(party->listener, simnet_now(party->net));
    }
    party_check_log(party, "nothing is acknowledged");
    party_destroy(party);
}

TEST(an_outsider_cannot_end_a_connection)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    Guest *guest = party_join(party);
    for (int is_server = 0; is_server < 2; is_server++) {
        Rogue forger = rogue_of(party, guest, is_server);
        const uint32_t tag = forger.connection->peer->connectID;
        const ENetProtocolDisconnect disconnect = {{ENET_PROTOCOL_COMMAND_DISCONNECT, 0xff, 0}, 0};
        inject_commands(&forger, tag, &disconnect, sizeof disconnect);
        inject_commands(&forger, tag + 1, "rubbish", 7);
        forger.from.port++;
        inject_commands(&forger, tag, "rubbish", 7);
    }
    party_run(party, 1);
    party_check_works(party, guest);
    assert_int_equal(party->log_lines, 0);
    party_destroy(party);
}

TEST(empty_and_huge_datagrams_do_not_hold_up_the_others)
{
    static const uint8_t huge[5000];
    Party *party = party_create((SimLink){0}, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    for (size_t i = 0; i < 500; i++)
        simnet_inject(party->net, (ENetAddress){1, 1}, simnet_address(party->net, party->socket),
                      (Bytes){huge, i % 2 * sizeof huge});
    pipe_send(guest->pipe, numbered(1, 10, DELIVERY_LATEST));
    party_tick(party);
    party_tick(party);
    Parcel parcel;
    assert_int_equal(pipe_receive(guest->server_end, &parcel, NULL), PIPE_PARCEL);
    assert_int_equal(take_number(parcel), 1);
    party_destroy(party);
}

static bool record(void *context, SimDatagram *datagram)
{
    write_bytes(context, datagram->bytes.items, datagram->bytes.count);
    return true;
}

TEST(the_wire_shows_no_message_key_or_reason)
{
    static const char secret[] = "under the mat";
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    Buffer wire = {0};
    simnet_tap(party->net, record, &wire);
    Guest *guest = party_join(party);
    for (int i = 0; i < 4; i++) {
        Parcel parcel = {.delivery = i % 2 ? DELIVERY_SURE : DELIVERY_LATEST};
        write_bytes(&parcel.bytes, secret, sizeof secret);
        pipe_send(i / 2 ? guest->pipe : guest->server_end, parcel);
    }
    pipe_close(guest->pipe, secret);
    guest->pipe = NULL;
    check_words(party_await_close(party, guest->server_end).message, secret);
    party_destroy(party);
    assert_true(wire.count > 500);
    assert_null(memmem(wire.items, wire.count, secret, strlen(secret)));
    assert_null(memmem(wire.items, wire.count, key_pair_from_seed(0).public_key.bytes, KEY_BYTES));
    assert_null(memmem(wire.items, wire.count, key_pair_from_seed(SERVER_SEED).public_key.bytes, KEY_BYTES));
    array_free(&wire);
}

static bool flip_bits(void *context, SimDatagram *datagram)
{
    Random *random = context;
    if (random_between(random, 0, 30) == 0)
        datagram->bytes.items[random_next(random) % datagram->bytes.count] ^= 1
                                                                              << random_between(random, 0, 7);
    return true;
}

TEST(whatever_is_changed_on_the_way_only_what_was_sent_arrives)
{
    uint32_t total = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Party *party = party_create(GOOD_LINK, seed, (ListenerOptions){0});
        Random random = {seed};
        simnet_tap(party->net, flip_bits, &random);
        const Guest *guest = party_dial(party);
        uint32_t last[2] = {0};
        for (uint32_t i = 1; i < 100; i++) {
            pipe_send(guest->pipe, numbered(i, 4, DELIVERY_SURE));
            pipe_send(guest->pipe, numbered(i, 4, DELIVERY_LATEST));
            party_tick(party);
            Parcel parcel;
            for (; guest->server_end && pipe_receive(guest->server_end, &parcel, NULL) == PIPE_PARCEL;
                 total++) {
                const Delivery delivery = parcel.delivery;
                const uint32_t number = take_number(parcel);
                assert_in_range(number, last[delivery] + 1,
                                delivery == DELIVERY_SURE ? last[delivery] + 1 : i);
                last[delivery] = number;
            }
        }
        party_destroy(party);
    }
    assert_true(total > 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_breaks_a_rule_is_dropped),
        cmocka_unit_test(a_client_holds_the_server_to_the_same_rules),
        cmocka_unit_test(an_announced_message_takes_memory_only_as_it_arrives),
        cmocka_unit_test(a_peer_that_does_not_read_is_dropped),
        cmocka_unit_test(a_peer_that_talks_but_acknowledges_nothing_is_dropped),
        cmocka_unit_test(an_outsider_cannot_end_a_connection),
        cmocka_unit_test(empty_and_huge_datagrams_do_not_hold_up_the_others),
        cmocka_unit_test(the_wire_shows_no_message_key_or_reason),
        cmocka_unit_test(whatever_is_changed_on_the_way_only_what_was_sent_arrives),
    };
    return cmocka_run_group_tests_name("bad peers", tests, NULL, NULL);
}
