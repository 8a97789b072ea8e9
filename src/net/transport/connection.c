#include "net/transport/connection.h"

#include "base/text.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

enum {
    BURST_SECONDS = 4,
    PARTING_SECONDS = 5,
    STUCK_SECONDS = 30, // for which a peer that is not silent may acknowledge nothing
    MOST_ANSWERS_OWED = 4 * SPAN_TO_CLIENT,
    GREETING_MOST_DATAGRAM = 512,
    GREETING_PACKETS_PER_SECOND = 50,
    CLOSING_RESENDS = 3,
};

static_assert(PIPE_LATEST_MAX_BYTES + 2 <= LATEST_MOST_BYTES, "a LATEST message fits one packet");

void connection_begin(Connection *connection, ENetPeer *peer, const ENetAddress *address, bool is_server,
                      const ListenerLimits *limits, int64_t now_ns)
{
    *connection = (Connection){.state = CONNECTION_GREETING,
                               .is_server = is_server,
                               .limits = *limits,
                               .peer = peer,
                               .address = *address,
                               .begun_ns = now_ns,
                               .heard_ns = now_ns};
    flow_begin(&connection->flow, peer, is_server ? SPAN_TO_CLIENT : SPAN_TO_SERVER, now_ns);
}

static void close_pipe(Connection *connection, const char *reason)
{
    if (connection->pipe)
        pipe_close(connection->pipe, reason);
    connection->pipe = NULL;
    outbox_free(&connection->outbox);
    inbox_free(&connection->inbox);
}

void connection_release(Connection *connection)
{
    if (!connection->is_confirmed)
        enet_peer_disconnect_now(connection->peer, connection->refusal);
    enet_peer_reset(connection->peer);
    close_pipe(connection, connection->fault.code ? connection->fault.message : NULL);
    array_free(&connection->plain);
    sodium_memzero(connection, sizeof *connection);
}

void connection_refuse(Connection *connection, Refusal refusal)
{
    error_record(&connection->fault, ERR_DENIED, "%s", refusal_text(refusal));
    connection->refusal = refusal;
    connection->state = CONNECTION_OVER;
}

// Sending

static Buffer *begin_sure(Connection *connection, SureKind kind)
{
    connection->plain.count = 0;
    write_u8(&connection->plain, (uint8_t)kind);
    return &connection->plain;
}

static size_t send_sure(Connection *connection)
{
    Packet packet;
    channel_seal_sure(&connection->channel, buffer_bytes(&connection->plain), &packet);
    flow_send(&connection->flow, packet_bytes(&packet));
    return packet.size;
}

static void send_latest(Connection *connection)
{
    if (!connection->is_confirmed)
        connection->plain.count = 0;
    if (!connection->plain.count)
        return;
    Packet sealed;
    channel_seal_latest(&connection->channel, buffer_bytes(&connection->plain), &sealed);
    connection->plain.count = 0;
    ENetPacket *packet = enet_packet_create(sealed.data, sealed.size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (enet_peer_send(connection->peer, 0, packet) != 0)
        enet_packet_destroy(packet);
}

static void say_goodbye(Connection *connection, const char *reason, int64_t now_ns)
{
    write_bytes(begin_sure(connection, SURE_GOODBYE), reason, strlen(reason));
    send_sure(connection);
    connection->state = CONNECTION_PARTING;
    connection->parted_ns = now_ns;
}

// Tells the peer and the pipe why. What the outbox holds is lost.
static void drop(Connection *connection, const Error *fault, int64_t now_ns)
{
    if (connection->state == CONNECTION_GREETING) {
        connection_refuse(connection, REFUSAL_MALFORMED);
    } else if (connection->state < CONNECTION_PARTING) {
        Error told = *fault;
        error_prefix(&told, connection->is_server ? "dropped by the server" : "dropped by the client");
        say_goodbye(connection, told.message, now_ns);
        connection->fault = *fault;
        if (!connection->is_server)
            error_prefix(&connection->fault, "the server is at fault");
        close_pipe(connection, connection->fault.message);
    }
}

#define DROP(connection, now_ns, ...) \
    do { \
        Error drop_fault; \
        error_record(&drop_fault, ERR_DENIED, __VA_ARGS__); \
        drop(connection, &drop_fault, now_ns); \
    } while (0)

// LATEST messages leave at once, so that they never wait behind a long SURE one.
static void take_from_pipe(Connection *connection)
{
    connection->plain.count = 0;
    Parcel parcel;
    PipeResult result;
    while ((result = pipe_receive(connection->pipe, &parcel, &connection->goodbye)) == PIPE_PARCEL) {
        if (parcel.delivery == DELIVERY_SURE) {
            outbox_add(&connection->outbox, parcel.bytes);
            parcel.bytes = (Buffer){0};
        } else {
            assert(parcel.bytes.count <= PIPE_LATEST_MAX_BYTES);
            if (connection->plain.count + 2 + parcel.bytes.count > LATEST_MOST_BYTES)
                send_latest(connection);
            write_varint(&connection->plain, parcel.bytes.count);
            write_bytes(&connection->plain, parcel.bytes.items, parcel.bytes.count);
        }
        parcel_free(&parcel);
    }
    send_latest(connection);
    if (result == PIPE_CLOSED)
        connection->state = CONNECTION_DRAINING;
}

static void send_outbox(Connection *connection, size_t budget, int64_t now_ns)
{
    Outbox *outbox = &connection->outbox;
    for (size_t sent = 0;
         sent < budget && !outbox_is_empty(outbox) && flow_has_room(&connection->flow, now_ns);) {
        outbox_fill(outbox, begin_sure(connection, SURE_MESSAGES), SURE_MOST_BYTES);
        sent += send_sure(connection);
    }
    if (connection->state == CONNECTION_DRAINING && outbox_is_empty(outbox))
        say_goodbye(connection, connection->goodbye.message, now_ns);
}

void connection_finish(Connection *connection, const char *reason)
{
    if (connection->state == CONNECTION_OPEN)
        take_from_pipe(connection);
    if (connection->state == CONNECTION_OPEN) {
        error_record(&connection->goodbye, ERR_IO, "%s", reason ? reason : "");
        connection->state = CONNECTION_DRAINING;
    }
}

void connection_count_sent(Connection *connection, size_t wire_bytes)
{
    connection->traffic.bytes_sent += wire_bytes;
    connection->answers_owed += connection->answers_owed < MOST_ANSWERS_OWED;
}

// Receiving

static bool is_within(Rate *rate, size_t amount, uint32_t per_second, int64_t now_ns)
{
    return !per_second ||
           rate_take(rate, (double)amount, per_second, (double)per_second * BURST_SECONDS, now_ns);
}

// Each of ENet's commands counts as a packet, since one acknowledgement can make it search a whole window.
static bool is_within_rates(Connection *connection, uint32_t packets, size_t size, int64_t now_ns)
{
    const ListenerLimits *limits = &connection->limits;
    if (connection->is_server && connection->state == CONNECTION_GREETING) {
        if (size <= GREETING_MOST_DATAGRAM &&
            is_within(&connection->packets, packets, GREETING_PACKETS_PER_SECOND, now_ns))
            return true;
        connection_refuse(connection, REFUSAL_MALFORMED);
        return false;
    }
    const uint32_t owed = packets < connection->answers_owed ? packets : connection->answers_owed;
    connection->answers_owed -= owed;
    if (!is_within(&connection->packets, packets - owed, limits->packets_per_second, now_ns)) {
        DROP(connection, now_ns, "flooding: more than %u packets a second", limits->packets_per_second);
        return false;
    }
    if (is_within(&connection->bytes, size, limits->bytes_per_second, now_ns))
        return true;
    DROP(connection, now_ns, "flooding: more than %u bytes a second", limits->bytes_per_second);
    return false;
}

// Anyone on the way could forge it, so it counts only until there are keys to seal a goodbye with.
static void take_disconnect(Connection *connection, uint32_t refusal)
{
    if (connection->is_confirmed)
        return;
    if (!connection->is_server)
        error_record(&connection->fault, ERR_DENIED, "the server refused: %s", refusal_text(refusal));
    connection->state = CONNECTION_OVER;
}

static int most_packets_ahead(const Connection *connection)
{
    if (connection->state == CONNECTION_GREETING)
        return 1;
    return (connection->is_server ? SPAN_TO_SERVER : SPAN_TO_CLIENT) + SPAN_SPARE;
}

bool connection_screen(Connection *connection, const ENetAddress *from, Bytes datagram, int64_t now_ns)
{
    const ENetPeer *peer = connection->peer;
    DatagramHeader header;
    if (connection->state == CONNECTION_UNUSED || connection->state == CONNECTION_OVER || !peer->channels ||
        from->host != connection->address.host || from->port != connection->address.port ||
        !datagram_header(datagram, &header) || header.tag != peer->connectID)
        return false;
    connection->traffic.bytes_received += datagram.size + DATAGRAM_OVERHEAD;

    const DatagramContent content =
        datagram_content(header.commands, peer->channels->incomingReliableSequenceNumber);
    if (!is_within_rates(connection, content.commands, datagram.size, now_ns))
        return false;
    if (content.kind == DATAGRAM_DISCONNECT) {
        take_disconnect(connection, content.data);
        return false;
    }
    if (content.kind != DATAGRAM_ORDINARY || content.furthest_ahead > most_packets_ahead(connection)) {
        DROP(connection, now_ns, "a malformed datagram");
        return false;
    }
    connection->heard_ns = now_ns;
    return true;
}

static Err deliver(Connection *connection, Parcel parcel, int64_t now_ns, Error *error)
{
    const ListenerLimits *limits = &connection->limits;
    Err result = ERR_NONE;
    if (!is_within(&connection->messages, 1, limits->messages_per_second, now_ns))
        result = error_set(error, ERR_LIMIT, "flooding: more than %u messages a second",
                           limits->messages_per_second);
    const size_t unread = pipe_other_unread_bytes(connection->pipe);
    if (unread > limits->unread_bytes && unread - limits->unread_bytes > pipe_other_limit(connection->pipe))
        result = error_set(error, ERR_LIMIT, "flooding: more than %zu bytes wait to be read",
                           limits->unread_bytes);
    if (result == ERR_NONE)
        pipe_send(connection->pipe, parcel);
    else
        parcel_free(&parcel);
    return result;
}

static Err unpack(Connection *connection, Reader *reader, Inbox *inbox, Delivery delivery, int64_t now_ns,
                  Error *error)
{
    const size_t limit =
        delivery == DELIVERY_SURE ? pipe_other_limit(connection->pipe) : PIPE_LATEST_MAX_BYTES;
    while (reader_left(reader)) {
        Parcel parcel = {.delivery = delivery};
        bool is_whole;
        TRY(inbox_read(inbox, reader, limit, &is_whole, &parcel.bytes, error));
        if (is_whole)
            TRY(deliver(connection, parcel, now_ns, error));
    }
    return ERR_NONE;
}

static Err receive_sure(Connection *connection, Bytes sealed, int64_t now_ns, Error *error)
{
    Packet plain;
    if (channel_open_sure(&connection->channel, sealed, &plain) != OPENED_FRESH)
        return error_set(error, ERR_CORRUPT, "a forged or replayed packet");
    connection->is_confirmed = true;
    Reader reader = reader_of(packet_bytes(&plain));
    const uint8_t kind = read_u8(&reader);
    if (kind == SURE_MESSAGES)
        return connection->pipe
                   ? unpack(connection, &reader, &connection->inbox, DELIVERY_SURE, now_ns, error)
                   : ERR_NONE;
    if (kind != SURE_GOODBYE)
        return error_set(error, ERR_CORRUPT, "a malformed packet: its kind is unknown");
    char *reason = text_from_bytes(reader.at, reader_left(&reader));
    close_pipe(connection, *reason ? reason : NULL);
    free(reason);
    connection->state = CONNECTION_OVER;
    return ERR_NONE;
}

static Err receive_latest(Connection *connection, Bytes sealed, int64_t now_ns, Error *error)
{
    const uint64_t before = connection->channel.latest_received;
    Packet plain;
    const Opened opened = channel_open_latest(&connection->channel, sealed, &plain);
    if (opened == OPENED_FORGED || opened == OPENED_REPLAYED)
        return error_set(error, ERR_CORRUPT,
                         opened == OPENED_FORGED ? "a forged packet" : "a replayed packet");
    connection->is_confirmed = true;
    // One that was overtaken was counted as lost then.
    flow_count_crossings(&connection->flow, 1, (double)(connection->channel.latest_received - before) - 1);
    if (opened == OPENED_STALE || !connection->pipe)
        return ERR_NONE;
    Reader reader = reader_of(packet_bytes(&plain));
    Inbox inbox = {0};
    Err result = unpack(connection, &reader, &inbox, DELIVERY_LATEST, now_ns, error);
    if (result == ERR_NONE && inbox.missing)
        result = error_set(error, ERR_CORRUPT, "a malformed packet: a message is cut short");
    inbox_free(&inbox);
    return result;
}

void connection_receive(Connection *connection, Bytes packet, bool is_reliable, int64_t now_ns)
{
    if (connection->state == CONNECTION_GREETING) {
        if (!is_reliable || connection->greeting_size || packet.size > sizeof connection->greeting) {
            connection_refuse(connection, REFUSAL_MALFORMED);
            return;
        }
        memcpy(connection->greeting, packet.data, packet.size);
        connection->greeting_size = packet.size;
    } else if (connection->state != CONNECTION_OVER && !connection->fault.code) {
        Error fault;
        if ((is_reliable ? receive_sure : receive_latest)(connection, packet, now_ns, &fault) != ERR_NONE)
            drop(connection, &fault, now_ns);
    }
}

// The handshake

void connection_begin_handshake(Connection *connection, const KeyPair *keys)
{
    char prologue[32];
    const int length = snprintf(prologue, sizeof prologue, "Brickyard %d", PROTOCOL_VERSION);
    KeyPair ephemeral = key_pair_random();
    noise_begin(&connection->handshake, !connection->is_server, keys, &ephemeral,
                (Bytes){(const uint8_t *)prologue, (size_t)length});
    sodium_memzero(&ephemeral, sizeof ephemeral);
}

bool connection_read_greeting(Connection *connection, Buffer *payload)
{
    const Bytes message = {connection->greeting, connection->greeting_size};
    connection->greeting_size = 0;
    const bool is_read = noise_read(&connection->handshake, message, payload);
    if (!is_read)
        connection_refuse(connection, REFUSAL_MALFORMED);
    return is_read;
}

bool connection_write_greeting(Connection *connection, Bytes payload)
{
    Buffer message = {0};
    const bool is_written = noise_write(&connection->handshake, payload, &message);
    if (is_written)
        flow_send(&connection->flow, buffer_bytes(&message));
    else
        connection_refuse(connection, REFUSAL_MALFORMED);
    array_free(&message);
    return is_written;
}

// A client sends nothing more until the server's first packet confirms the keys, so the server never has to
// keep anything for a peer that it does not know yet.
void connection_open(Connection *connection, Pipe *pipe)
{
    noise_split(&connection->handshake, &connection->channel.sending, &connection->channel.receiving);
    connection->pipe = pipe;
    connection->state = CONNECTION_OPEN;
    if (connection->is_server) {
        connection->is_confirmed = true;
        begin_sure(connection, SURE_MESSAGES);
        send_sure(connection);
    }
}

// Time

static void check_health(Connection *connection, int64_t now_ns)
{
    const ListenerLimits *limits = &connection->limits;
    const Outbox *outbox = &connection->outbox;
    if (seconds_between(connection->heard_ns, now_ns) > limits->silence_seconds) {
        error_record(&connection->fault, ERR_IO, "the connection timed out: nothing came for %u seconds",
                     limits->silence_seconds);
        say_goodbye(connection, connection->fault.message, now_ns); // It may still hear us.
        close_pipe(connection, connection->fault.message);
    } else if (outbox->bytes > outbox->largest && outbox->bytes - outbox->largest > limits->backlog_bytes) {
        DROP(connection, now_ns, "not keeping up: more than %zu bytes wait to be sent",
             limits->backlog_bytes);
    } else if (seconds_between(connection->flow.progress_ns, now_ns) >
               fmax(STUCK_SECONDS, limits->silence_seconds)) {
        DROP(connection, now_ns, "not keeping up: nothing is acknowledged");
    }
}

// A pipe's own goodbye may be behind much data on a bad link, so it is given up only once that stops moving.
static bool has_parted(const Connection *connection, int64_t now_ns)
{
    const Flow *flow = &connection->flow;
    const bool is_patient = !connection->fault.code && flow->progress_ns > connection->parted_ns;
    return !flow->in_flight_bytes ||
           seconds_between(is_patient ? flow->progress_ns : connection->parted_ns, now_ns) > PARTING_SECONDS;
}

void connection_update(Connection *connection, size_t budget, int64_t now_ns)
{
    if (connection->state == CONNECTION_OVER)
        return;
    if (connection->peer->state == ENET_PEER_STATE_DISCONNECTED) {
        error_record(&connection->fault, ERR_IO, "the connection broke");
        connection->state = CONNECTION_OVER;
        return;
    }
    flow_update(&connection->flow, connection->heard_ns, now_ns);
    if (connection->state == CONNECTION_PARTING && has_parted(connection, now_ns))
        connection->state = CONNECTION_OVER;
    if (!connection->is_confirmed || connection->state >= CONNECTION_PARTING)
        return;
    if (connection->state == CONNECTION_OPEN)
        take_from_pipe(connection);
    check_health(connection, now_ns);
    if (connection->state < CONNECTION_PARTING)
        send_outbox(connection, budget, now_ns);
}

void connection_report_traffic(Connection *connection)
{
    if (!connection->pipe)
        return;
    Traffic *traffic = &connection->traffic;
    traffic->backlog = connection->outbox.bytes + connection->flow.in_flight_bytes;
    traffic->round_trip_ms = (float)connection->peer->roundTripTime;
    traffic->loss = flow_loss(&connection->flow);
    pipe_report_traffic(connection->pipe, *traffic);
}

bool connection_is_worth_waiting_for(const Connection *connection, int64_t since_ns, int64_t now_ns)
{
    if (connection->state != CONNECTION_DRAINING && connection->state != CONNECTION_PARTING)
        return false;
    const int64_t last_ns = connection->flow.progress_ns > since_ns ? connection->flow.progress_ns : since_ns;
    return seconds_between(since_ns, now_ns) < CLOSING_MOST_SECONDS &&
           seconds_between(last_ns, now_ns) * 1000 <
               CLOSING_RESENDS * flow_resend_ms(&connection->flow) + 100;
}
