#include "net/party.h"

#include <string.h>

enum { MOST_TICKS = 180 * PARTY_HZ };

static void keep_line(void *context, const char *line)
{
    Party *party = context;
    party->log.count--;
    write_bytes(&party->log, line, strlen(line));
    write_bytes(&party->log, "\n", 2);
    party->log_lines++;
}

Party *party_create(SimLink link, uint64_t seed, ListenerOptions options)
{
    Party *party = NEW(Party);
    party->net = simnet_create(link, seed);
    write_u8(&party->log, 0);
    options.keys = key_pair_from_seed(SERVER_SEED);
    options.log = keep_line;
    options.log_context = party;
    assert_ok(listener_open(&options, &party->listener, &error));
    party->socket = simnet_last_socket(party->net);
    return party;
}

void party_destroy(Party *party)
{
    listener_close(party->listener);
    for (size_t i = 0; i < party->count; i++) {
        Guest *guest = &party->guests[i];
        dialer_close(guest->dialer);
        if (guest->pipe)
            pipe_close(guest->pipe, NULL);
        if (guest->server_end)
            pipe_close(guest->server_end, NULL);
    }
    simnet_destroy(party->net);
    array_free(&party->log);
    free(party);
}

Guest *party_add(Party *party)
{
    assert_true(party->count < PARTY_MOST_GUESTS);
    return &party->guests[party->count++];
}

DialerOptions party_dialer_options(const Party *party, const Guest *guest)
{
    return (DialerOptions){.address = {"127.0.0.1", simnet_address(party->net, party->socket).port},
                           .keys = key_pair_from_seed((uint64_t)(guest - party->guests))};
}

Guest *party_dial(Party *party)
{
    Guest *guest = party_add(party);
    const DialerOptions options = party_dialer_options(party, guest);
    assert_ok(dialer_open(&options, &guest->dialer, &guest->pipe, &error));
    guest->socket = simnet_last_socket(party->net);
    pipe_set_limit(guest->pipe, 1 << 30);
    return guest;
}

Guest *party_join(Party *party)
{
    Guest *guest = party_dial(party);
    for (int i = 0; i < MOST_TICKS && dialer_status(guest->dialer).state == DIALER_CONNECTING; i++)
        party_tick(party);
    if (dialer_status(guest->dialer).state != DIALER_CONNECTED)
        fail_msg("cannot join: %s", party_await_close(party, guest->pipe).message);
    assert_non_null(guest->server_end);
    return guest;
}

static void seat(Party *party, Pipe *pipe, const Peer *peer)
{
    party->accepted++;
    for (size_t i = party->count; i-- > 0;) {
        Guest *guest = &party->guests[i];
        if (guest->server_end)
            continue;
        const KeyPair keys = key_pair_from_seed(i);
        const Uuid id = key_player_id(&keys.public_key);
        if (memcmp(&id, &peer->id, sizeof id) == 0) {
            guest->server_end = pipe;
            guest->peer = *peer;
            return;
        }
    }
    fail_msg("a peer has the id of no guest");
}

void party_tick(Party *party)
{
    simnet_advance(party->net, NS_PER_SECOND / PARTY_HZ);
    if (party->listener && !party->is_stalled) {
        listener_pump(party->listener, simnet_now(party->net));
        Pipe *pipe;
        Peer peer;
        while (listener_accept(party->listener, &pipe, &peer))
            seat(party, pipe, &peer);
    }
    for (size_t i = 0; i < party->count; i++) {
        if (party->guests[i].dialer)
            dialer_pump(party->guests[i].dialer, simnet_now(party->net));
    }
}

void party_run(Party *party, double seconds)
{
    for (int i = 0; i < (int)(seconds * PARTY_HZ); i++)
        party_tick(party);
}

static PipeResult await(Party *party, Pipe *pipe, Parcel *parcel, Error *reason)
{
    PipeResult result;
    for (int i = 0; (result = pipe_receive(pipe, parcel, reason)) == PIPE_EMPTY; i++) {
        assert_true(i < MOST_TICKS);
        party_tick(party);
    }
    return result;
}

Parcel party_await(Party *party, Pipe *pipe)
{
    Parcel parcel;
    Error reason;
    if (await(party, pipe, &parcel, &reason) == PIPE_CLOSED)
        fail_msg("the pipe closed: %s", reason.message);
    return parcel;
}

Error party_await_close(Party *party, Pipe *pipe)
{
    Parcel parcel;
    Error reason;
    while (await(party, pipe, &parcel, &reason) == PIPE_PARCEL)
        parcel_free(&parcel);
    return reason;
}

void party_check_works(Party *party, Guest *guest)
{
    pipe_send(guest->pipe, numbered(71, 100, DELIVERY_SURE));
    assert_int_equal(take_number(party_await(party, guest->server_end)), 71);
    pipe_send(guest->server_end, numbered(72, 100, DELIVERY_SURE));
    assert_int_equal(take_number(party_await(party, guest->pipe)), 72);
}

void check_words(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_msg("\"%s\" lacks \"%s\"", text, words);
}

void party_check_log(const Party *party, const char *words)
{
    check_words((const char *)party->log.items, words);
}

static uint8_t byte_at(uint32_t number, size_t index)
{
    return (uint8_t)((number + index) * 2654435761U >> 13);
}

Parcel numbered(uint32_t number, size_t size, Delivery delivery)
{
    Parcel parcel = {.delivery = delivery};
    write_u32(&parcel.bytes, number);
    uint8_t *rest = buffer_extend(&parcel.bytes, size - 4);
    for (size_t i = 0; i < size - 4; i++)
        rest[i] = byte_at(number + (uint32_t)size, i);
    return parcel;
}

uint32_t take_number(Parcel parcel)
{
    Reader reader = reader_of(buffer_bytes(&parcel.bytes));
    const uint32_t number = read_u32(&reader);
    const size_t size = reader_left(&reader);
    size_t right = 0;
    while (right < size && reader.at[right] == byte_at(number + (uint32_t)parcel.bytes.count, right))
        right++;
    assert_true(!reader.failed && right == size);
    parcel_free(&parcel);
    return number;
}
