// Listeners and dialers that keep the rules, on a simulated network.
#include "base/hash.h"
#include "net/party.h"
#include "platform/clock.h"

#include <math.h>
#include <string.h>

TEST(each_side_learns_who_the_other_is)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    simnet_use_host(party->net, "192.0.2.7");
    Guest *guest = party_dial(party);
    pipe_send(guest->pipe, numbered(5, 40, DELIVERY_SURE));
    party_run(party, 1);
    assert_non_null(guest->server_end); // The party has matched its id with its key.
    assert_string_equal(guest->peer.address, "192.0.2.7");
    assert_int_equal(take_number(party_await(party, guest->server_end)), 5);
    const DialerStatus status = dialer_status(guest->dialer);
    const KeyPair server = key_pair_from_seed(SERVER_SEED);
    assert_int_equal(status.state, DIALER_CONNECTED);
    assert_true(status.has_server_key && key_equal(&status.server_key, &server.public_key));
    assert_int_equal(party->log_lines, 0);
    party_destroy(party);
}

typedef struct {
    Pipe *from, *to;
    uint32_t sent[2], received[2], last_latest; // by Delivery
} Stream;

static void feed(Stream *stream, Random *random)
{
    pipe_send(stream->from,
              numbered(++stream->sent[DELIVERY_LATEST],
                       (size_t)random_between(random, 4, PIPE_LATEST_MAX_BYTES), DELIVERY_LATEST));
    for (int count = random_between(random, -2, 3); count > 0; count--) {
        const int most = random_between(random, 0, 30) ? 200 : 9000;
        pipe_send(stream->from, numbered(++stream->sent[DELIVERY_SURE],
                                         (size_t)random_between(random, 4, most), DELIVERY_SURE));
    }
}

static void drain(Stream *stream)
{
    Parcel parcel;
    Error reason;
    PipeResult result;
    while ((result = pipe_receive(stream->to, &parcel, &reason)) == PIPE_PARCEL) {
        const Delivery delivery = parcel.delivery;
        const uint32_t number = take_number(parcel);
        stream->received[delivery]++;
        if (delivery == DELIVERY_SURE) {
            assert_int_equal(number, stream->received[delivery]);
        } else {
            assert_true(number > stream->last_latest);
            stream->last_latest = number;
        }
    }
    if (result == PIPE_CLOSED)
        fail_msg("%s", reason.message);
}

// Returns a hash of how it went.
static uint64_t exchange(uint64_t seed, int seconds)
{
    Party *party = party_create(BAD_LINK, seed, (ListenerOptions){0});
    Stream streams[6];
    for (size_t i = 0; i < COUNT_OF(streams); i += 2) {
        const Guest *guest = party_join(party);
        pipe_set_limit(guest->server_end, 9000);
        streams[i] = (Stream){.from = guest->pipe, .to = guest->server_end};
        streams[i + 1] = (Stream){.from = guest->server_end, .to = guest->pipe};
    }
    Random random = {seed};
    for (int tick = 0; tick < (seconds + 10) * PARTY_HZ; tick++) {
        for (size_t i = 0; i < COUNT_OF(streams); i++) {
            if (tick < seconds * PARTY_HZ && tick % 3 == 0)
                feed(&streams[i], &random);
            drain(&streams[i]);
        }
        party_tick(party);
    }
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        const Stream *stream = &streams[i];
        assert_int_equal(stream->received[DELIVERY_SURE], stream->sent[DELIVERY_SURE]);
        assert_in_range(100 * stream->received[DELIVERY_LATEST] / stream->sent[DELIVERY_LATEST], 80, 96);
        const Traffic traffic = pipe_traffic(stream->from);
        assert_int_equal(traffic.backlog, 0);
        assert_in_range((int)traffic.round_trip_ms, 410, 540);
        assert_in_range((int)(100 * traffic.loss), 4, 17);
        hash = hash_join(hash_join(hash, traffic.bytes_sent), stream->received[DELIVERY_LATEST]);
    }
    party_destroy(party);
    return hash;
}

TEST(both_deliveries_keep_their_promise_on_a_bad_link)
{
    for (uint64_t seed = 0; seed < 4; seed++)
        exchange(seed, 90);
}

TEST(a_seed_repeats_a_run)
{
    const uint64_t first = exchange(7, 20);
    assert_int_equal(first, exchange(7, 20));
    assert_int_not_equal(first, exchange(8, 20));
}

TEST(joining_over_a_bad_link_always_succeeds)
{
    for (uint64_t seed = 0; seed < 150; seed++) {
        Party *party = party_create(BAD_LINK, seed, (ListenerOptions){0});
        party_check_works(party, party_join(party));
        assert_int_equal(party->log_lines, 0);
        party_destroy(party);
    }
}

TEST(packet_numbers_wrap_around)
{
    Party *party =
        party_create((SimLink){.delay_ms = 5, .jitter_ms = 20, .loss = 0.01}, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    Stream stream = {.from = guest->server_end, .to = guest->pipe};
    while (stream.received[DELIVERY_SURE] < 70000) {
        for (int i = 0; i < 40; i++) {
            pipe_send(stream.from, numbered(++stream.sent[DELIVERY_LATEST], 4, DELIVERY_LATEST));
            pipe_send(stream.from, numbered(++stream.sent[DELIVERY_SURE], 4, DELIVERY_SURE));
            listener_pump(party->listener, simnet_now(party->net));
        }
        party_tick(party);
        drain(&stream);
    }
    assert_true(stream.last_latest > 69000);
    party_destroy(party);
}

// In simulated time.
static int kilobytes_per_second(Party *party, Pipe *from, Pipe *to, size_t size)
{
    const int64_t start = simnet_now(party->net);
    pipe_send(from, numbered(1, size, DELIVERY_SURE));
    assert_int_equal(pipe_traffic(from).backlog / 1000, size / 1000);
    assert_int_equal(take_number(party_await(party, to)), 1);
    const int rate = (int)((int64_t)size * 1000000 / (simnet_now(party->net) - start));
    print_message("%d kB/s\n", rate);
    return rate;
}

TEST(bulk_moves_on_a_bad_link_and_a_good_one)
{
    Party *party = party_create(BAD_LINK, 3, (ListenerOptions){0});
    Guest *guest = party_join(party);
    pipe_set_limit(guest->server_end, 1 << 30);
    assert_true(kilobytes_per_second(party, guest->server_end, guest->pipe, 8000000) > 200);
    assert_true(kilobytes_per_second(party, guest->pipe, guest->server_end, 1000000) > 40);
    simnet_set_link(party->net, (SimLink){0});
    guest = party_join(party);
    pipe_set_limit(guest->server_end, 1 << 30);
    assert_true(kilobytes_per_second(party, guest->server_end, guest->pipe, 10000000) > 6000);
    // More than the burst that the listener forgives, so the dialer has kept to its pace.
    assert_in_range(kilobytes_per_second(party, guest->pipe, guest->server_end, 24000000), 1500, 2200);
    party_destroy(party);
}

TEST(bulk_fills_a_narrow_link_without_drowning_it)
{
    Party *party =
        party_create((SimLink){.delay_ms = 30, .bytes_per_second = 250000}, 3, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    Stream stream = {.from = guest->server_end, .to = guest->pipe};
    pipe_send(stream.from, numbered(1, 5000000, DELIVERY_SURE));
    int ticks = 0;
    for (; !stream.received[DELIVERY_SURE]; ticks++) {
        if (ticks % 3 == 0)
            pipe_send(stream.from, numbered(++stream.sent[DELIVERY_LATEST], 300, DELIVERY_LATEST));
        party_tick(party);
        drain(&stream);
    }
    assert_in_range(ticks / PARTY_HZ, 20, 25);
    assert_true(pipe_traffic(stream.from).bytes_sent < 5800000);
    assert_true(100 * stream.received[DELIVERY_LATEST] / stream.sent[DELIVERY_LATEST] >= 95);
    party_destroy(party);
}

TEST(traffic_is_what_the_wire_carried)
{
    Party *party = party_create(BAD_LINK, 5, (ListenerOptions){0});
    for (int i = 0; i < 5; i++)
        party_join(party);
    party_run(party, 5); // until the last copies of their knocks, which count for nobody, have come
    Traffic before[5][2];
    SimTraffic wire_before[5], server_before = simnet_traffic(party->net, party->socket);
    for (size_t i = 0; i < 5; i++) {
        before[i][0] = pipe_traffic(party->guests[i].pipe);
        before[i][1] = pipe_traffic(party->guests[i].server_end);
        wire_before[i] = simnet_traffic(party->net, party->guests[i].socket);
        pipe_send(party->guests[i].server_end, numbered(1, 4 + 100000 * i, DELIVERY_SURE));
    }
    party_run(party, 30);
    uint64_t server_sent = 0, server_received = 0;
    for (size_t i = 0; i < 5; i++) {
        const Guest *guest = &party->guests[i];
        const Traffic client = pipe_traffic(guest->pipe), server = pipe_traffic(guest->server_end);
        const SimTraffic wire = simnet_traffic(party->net, guest->socket);
        assert_int_equal(client.bytes_sent - before[i][0].bytes_sent,
                         wire.bytes_sent - wire_before[i].bytes_sent);
        assert_int_equal(client.bytes_received - before[i][0].bytes_received,
                         wire.bytes_received - wire_before[i].bytes_received);
        assert_in_range(server.bytes_sent, 110000 * i,
                        150000 * i + 8000); // resends included, and only its own
        server_sent += server.bytes_sent - before[i][1].bytes_sent;
        server_received += server.bytes_received - before[i][1].bytes_received;
    }
    const SimTraffic wire = simnet_traffic(party->net, party->socket);
    assert_int_equal(server_sent, wire.bytes_sent - server_before.bytes_sent);
    assert_int_equal(server_received, wire.bytes_received - server_before.bytes_received);
    party_destroy(party);
}

TEST(the_messages_of_a_tick_share_one_datagram)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    const Guest *guest = party_join(party);
    party_run(party, 0.2);
    const struct {
        uint32_t sure, latest, overhead;
    } ticks[] = {{0, 1, 60}, {10, 0, 59}, {10, 10, 85}};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        const SimTraffic before = simnet_traffic(party->net, party->socket);
        const uint32_t count = ticks[i].sure + ticks[i].latest;
        for (uint32_t n = 0; n < count; n++)
            pipe_send(guest->server_end,
                      numbered(n, 20, n < ticks[i].sure ? DELIVERY_SURE : DELIVERY_LATEST));
        listener_pump(party->listener, simnet_now(party->net));
        const SimTraffic after = simnet_traffic(party->net, party->socket);
        assert_int_equal(after.datagrams_sent - before.datagrams_sent, 1);
        assert_int_equal(after.bytes_sent - before.bytes_sent, ticks[i].overhead + count * 21);
    }
    party_destroy(party);
}

TEST(a_closing_reason_comes_after_all_that_was_sent)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        Party *party = party_create(BAD_LINK, seed, (ListenerOptions){0});
        Guest *guest = party_join(party);
        Pipe **closing = seed % 2 ? &guest->pipe : &guest->server_end;
        Pipe *other = seed % 2 ? guest->server_end : guest->pipe;
        for (uint32_t i = 0; i < 200; i++)
            pipe_send(*closing, numbered(i, 1000, DELIVERY_SURE));
        pipe_close(*closing, seed < 10 ? "time for\x1b tea" : NULL);
        *closing = NULL;
        for (uint32_t i = 0; i < 200; i++)
            assert_int_equal(take_number(party_await(party, other)), i);
        const Error reason = party_await_close(party, other);
        assert_string_equal(reason.message, seed < 10 ? "time for? tea" : "");
        assert_int_equal(reason.code, seed < 10 ? ERR_IO : ERR_NONE);
        party_run(party, 10);
        assert_int_equal(dialer_status(guest->dialer).state, DIALER_CLOSED);
        assert_int_equal(party->log_lines, 0);
        party_destroy(party);
    }
}

TEST(closing_a_listener_or_a_dialer_says_goodbye)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    Guest *leaver = party_join(party), *told = party_join(party), *other = party_join(party);
    pipe_send(leaver->pipe, numbered(3, 50, DELIVERY_SURE));
    dialer_close(leaver->dialer);
    leaver->dialer = NULL;
    assert_int_equal(take_number(party_await(party, leaver->server_end)), 3);
    assert_int_equal(party_await_close(party, leaver->server_end).code, ERR_NONE);

    pipe_send(told->server_end, numbered(4, 5000, DELIVERY_SURE));
    pipe_close(told->server_end, "back in five minutes");
    told->server_end = NULL;
    listener_close(party->listener);
    party->listener = NULL;
    assert_int_equal(take_number(party_await(party, told->pipe)), 4);
    check_words(party_await_close(party, told->pipe).message, "back in five minutes");
    check_words(party_await_close(party, other->pipe).message, "the server has shut down");
    party_await_close(party, other->server_end);
    party_destroy(party);
}

TEST(a_server_that_stalls_keeps_its_clients_and_those_who_are_joining)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        Party *party = party_create(seed % 2 ? BAD_LINK : GOOD_LINK, seed, (ListenerOptions){0});
        Guest *guest = party_join(party), *joining = party_dial(party);
        party_run(party, (double)seed * (seed % 2 ? 0.15 : 0.02));
        party->is_stalled = true;
        for (uint32_t i = 0; i < 10 * PARTY_HZ; i++) {
            pipe_send(guest->pipe, numbered(i, 30, DELIVERY_SURE));
            party_tick(party);
        }
        party->is_stalled = false;
        for (uint32_t i = 0; i < 10 * PARTY_HZ; i++)
            assert_int_equal(take_number(party_await(party, guest->server_end)), i);
        party_run(party, 30);
        party_check_works(party, guest);
        assert_non_null(joining->server_end);
        party_check_works(party, joining);
        party_destroy(party);
    }
}

TEST(a_short_outage_is_survived_and_a_long_one_times_out)
{
    Party *party = party_create(BAD_LINK, 1, (ListenerOptions){0});
    Guest *guest = party_join(party), *other = party_join(party);
    simnet_cut(party->net, guest->socket, true);
    party_run(party, 12);
    simnet_cut(party->net, guest->socket, false);
    party_check_works(party, guest);
    simnet_cut(party->net, guest->socket, true);
    check_words(party_await_close(party, guest->server_end).message, "timed out");
    check_words(party_await_close(party, guest->pipe).message, "timed out");
    party_check_log(party, "timed out");
    party_check_works(party, other);
    party_destroy(party);
}

TEST(a_hundred_join_at_once_and_the_next_is_told_that_it_is_full)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    for (int i = 0; i < 110; i++)
        party_dial(party);
    party_run(party, 2);
    assert_int_equal(party->accepted, 100);
    party_dial(party);
    Guest *seated = NULL;
    for (size_t i = 0; i < party->count; i++) {
        if (party->guests[i].server_end)
            seated = &party->guests[i];
        else
            check_words(party_await_close(party, party->guests[i].pipe).message, "the server is full");
    }
    assert_non_null(seated);
    pipe_close(seated->pipe, NULL);
    seated->pipe = NULL;
    party_await_close(party, seated->server_end);
    party_check_works(party, party_join(party));
    party_destroy(party);
}

static bool count_long_ones(void *context, SimDatagram *datagram)
{
    // The client's key would come in the handshake's last message, of 64 bytes.
    *(int *)context += datagram->from.host != htonl(INADDR_LOOPBACK) && datagram->bytes.count > 64;
    return true;
}

TEST(a_changed_key_is_noticed_before_ours_is_shown)
{
    for (int is_changed = 0; is_changed < 2; is_changed++) {
        Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
        int long_ones = 0;
        simnet_tap(party->net, count_long_ones, &long_ones);
        simnet_use_host(party->net, "192.0.2.7");
        Guest *guest = party_add(party);
        DialerOptions options = party_dialer_options(party, guest);
        options.has_expected_key = true;
        options.expected_key = key_pair_from_seed(SERVER_SEED + (uint64_t)is_changed).public_key;
        assert_ok(dialer_open(&options, &guest->dialer, &guest->pipe, &error));
        party_run(party, 15);
        const DialerStatus status = dialer_status(guest->dialer);
        const PublicKey actual = key_pair_from_seed(SERVER_SEED).public_key;
        assert_int_equal(status.state, is_changed ? DIALER_KEY_CHANGED : DIALER_CONNECTED);
        assert_true(status.has_server_key && key_equal(&status.server_key, &actual));
        assert_int_equal(long_ones, !is_changed);
        assert_int_equal(party->accepted, !is_changed);
        if (is_changed)
            check_words(party_await_close(party, guest->pipe).message, key_fingerprint(&actual).text);
        party_destroy(party);
    }
}

TEST(a_server_that_is_not_there_is_named)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    Guest *guest = party_add(party);
    DialerOptions options = {.address = {"127.0.0.1", 7000}, .keys = key_pair_from_seed(0)};
    assert_ok(dialer_open(&options, &guest->dialer, &guest->pipe, &error));
    check_words(party_await_close(party, guest->pipe).message, "no answer from 127.0.0.1:7000");
    assert_int_equal(dialer_status(guest->dialer).state, DIALER_CLOSED);

    guest = party_add(party);
    options.address = (Address){"nowhere.invalid", 7000};
    assert_ok(dialer_open(&options, &guest->dialer, &guest->pipe, &error));
    while (dialer_status(guest->dialer).state == DIALER_CONNECTING)
        party_tick(party);
    check_words(party_await_close(party, guest->pipe).message, "cannot find the host \"nowhere.invalid\"");
    party_destroy(party);
}

TEST(a_knock_that_is_read_while_sending_gets_a_cookie_that_works)
{
    Party *party = party_create(GOOD_LINK, 1, (ListenerOptions){0});
    simnet_advance(party->net, 1000 * NS_PER_SECOND); // the listener has yet to see the time
    const Guest *guest = party_dial(party);
    dialer_pump(guest->dialer, simnet_now(party->net));
    simnet_advance(party->net, NS_PER_SECOND / 5);
    listener_send(party->listener, simnet_now(party->net));
    party_run(party, 2);
    assert_int_equal(dialer_status(guest->dialer).state, DIALER_CONNECTED);
    party_destroy(party);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_side_learns_who_the_other_is),
        cmocka_unit_test(both_deliveries_keep_their_promise_on_a_bad_link),
        cmocka_unit_test(a_seed_repeats_a_run),
        cmocka_unit_test(joining_over_a_bad_link_always_succeeds),
        cmocka_unit_test(packet_numbers_wrap_around),
        cmocka_unit_test(bulk_moves_on_a_bad_link_and_a_good_one),
        cmocka_unit_test(bulk_fills_a_narrow_link_without_drowning_it),
        cmocka_unit_test(traffic_is_what_the_wire_carried),
        cmocka_unit_test(the_messages_of_a_tick_share_one_datagram),
        cmocka_unit_test(a_closing_reason_comes_after_all_that_was_sent),
        cmocka_unit_test(closing_a_listener_or_a_dialer_says_goodbye),
        cmocka_unit_test(a_server_that_stalls_keeps_its_clients_and_those_who_are_joining),
        cmocka_unit_test(a_short_outage_is_survived_and_a_long_one_times_out),
        cmocka_unit_test(a_hundred_join_at_once_and_the_next_is_told_that_it_is_full),
        cmocka_unit_test(a_changed_key_is_noticed_before_ours_is_shown),
        cmocka_unit_test(a_server_that_is_not_there_is_named),
        cmocka_unit_test(a_knock_that_is_read_while_sending_gets_a_cookie_that_works),
    };
    return cmocka_run_group_tests_name("transport", tests, NULL, NULL);
}
