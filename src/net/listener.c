#include "net/listener.h"

#include "net/transport/connection.h"
#include "net/transport/endpoint.h"
#include "net/transport/porch.h"
#include "net/transport/sparing_log.h"

#include <sodium.h>
#include <string.h>

enum {
    SPARE_SLOTS = 32, // for those who are arriving or leaving
    HANDSHAKE_SECONDS = 20,
    PRESSED_HANDSHAKE_SECONDS = 3, // while no slot is free
    GREETINGS_PER_PUMP = 6,        // so that a crowd at the door does not hold up a tick
    BULK_PER_PUMP = 256 << 10,     // bytes, shared by the peers that have a backlog
    ANSWERS_PER_SECOND = 200,      // to searches
};

typedef struct {
    Pipe *pipe;
    Peer peer;
} Arrival;

typedef struct {
    Connection connection;
    Peer peer;
    bool is_known, is_fault_logged;
} Slot;

struct Listener {
    ListenerOptions options;
    Endpoint endpoint;
    Slot *slots; // as ENet's peers
    size_t slot_count, first_to_greet;
    ARRAY(Arrival) arrivals;
    int64_t now_ns;
    bool is_closing;

    Porch porch;
    uint32_t instance;
    Rate answers;
    SparingLog peer_log, stranger_log; // apart, so that noise from outside hides nothing about players
};

typedef struct {
    char text[INET_ADDRSTRLEN];
} HostText;

static HostText host_text(const ENetAddress *address)
{
    HostText host = {0};
    enet_address_get_host_ip(address, host.text, sizeof host.text);
    return host;
}

// Strangers

typedef struct {
    uint32_t open, from_host, unused, with_backlog;
} Census;

static Census take_census(const Listener *listener, uint32_t host)
{
    Census census = {0};
    for (size_t i = 0; i < listener->slot_count; i++) {
        const Connection *connection = &listener->slots[i].connection;
        census.open += connection->state == CONNECTION_OPEN;
        census.unused += connection->state == CONNECTION_UNUSED;
        census.from_host += connection->state != CONNECTION_UNUSED && connection->address.host == host;
        census.with_backlog += !outbox_is_empty(&connection->outbox);
    }
    return census;
}

static Refusal judge_stranger(Listener *listener, uint32_t host)
{
    const ListenerLimits *limits = &listener->options.limits;
    const bool is_limited = limits->is_loopback_limited || !host_is_loopback(host);
    const Census census = take_census(listener, host);
    if (listener->is_closing)
        return REFUSAL_CLOSING;
    if (porch_is_hasty(&listener->porch, host, limits->connections_per_minute, listener->now_ns) &&
        is_limited)
        return REFUSAL_HASTY;
    if (census.from_host >= limits->peers_per_address && is_limited)
        return REFUSAL_CROWDED;
    return census.open >= listener->options.most_peers ? REFUSAL_FULL : REFUSAL_NONE;
}

// It may be forged, so it costs one hash and is judged only by its version.
static void answer_knock(Listener *listener, const ENetAddress *from, const Notice *knock)
{
    Notice door = {.kind = NOTICE_DOOR, .token = knock->token};
    if (knock->version == PROTOCOL_VERSION) {
        door.cookie = porch_cookie(&listener->porch, from, listener->now_ns);
    } else {
        door.refusal = REFUSAL_VERSION;
        sparing_log(&listener->stranger_log, listener->now_ns,
                    "refused %s: %s is older: their game has protocol %u, and this server %d",
                    host_text(from).text, knock->version < PROTOCOL_VERSION ? "their game" : "this server",
                    knock->version, PROTOCOL_VERSION);
    }
    notice_send(listener->endpoint.host->socket, from, door);
}

static void answer_search(Listener *listener, const ENetAddress *from, const Notice *search)
{
    if (listener->options.is_unlisted || listener->is_closing || !host_is_nearby(from->host) ||
        !rate_take(&listener->answers, 1, ANSWERS_PER_SECOND, ANSWERS_PER_SECOND, listener->now_ns))
        return;
    const Notice found = {.kind = NOTICE_FOUND,
                          .token = search->token,
                          .instance = listener->instance,
                          .info = listener->options.info};
    notice_send(listener->endpoint.host->socket, from, found);
}

static bool is_repeated(const Listener *listener, const ENetAddress *address, uint32_t tag)
{
    for (size_t i = 0; i < listener->slot_count; i++) {
        const ENetPeer *peer = &listener->endpoint.host->peers[i];
        if (peer->state != ENET_PEER_STATE_DISCONNECTED && peer->connectID == tag &&
            peer->address.host == address->host && peer->address.port == address->port)
            return true;
    }
    return false;
}

// ENet gives a CONNECT the first peer that is free. With none free, the stranger will soon ask again.
static bool begin_connection(Listener *listener, const ENetAddress *from, size_t datagram_size)
{
    ENetPeer *peers = listener->endpoint.host->peers;
    size_t index = 0;
    while (index < listener->slot_count && peers[index].state != ENET_PEER_STATE_DISCONNECTED)
        index++;
    if (index == listener->slot_count || listener->slots[index].connection.state != CONNECTION_UNUSED)
        return false;
    Slot *slot = &listener->slots[index];
    slot->is_known = slot->is_fault_logged = false;
    slot->peer = (Peer){0};
    snprintf(slot->peer.address, sizeof slot->peer.address, "%s", host_text(from).text);
    connection_begin(&slot->connection, &peers[index], from, true, &listener->options.limits,
                     listener->now_ns);
    slot->connection.traffic.bytes_received = datagram_size + DATAGRAM_OVERHEAD;
    porch_count_connection(&listener->porch, from->host);
    return true;
}

static bool screen_connect(Listener *listener, const ENetAddress *from, const DatagramHeader *header,
                           size_t size)
{
    const DatagramContent connect = datagram_content(header->commands, 0);
    if (connect.kind != DATAGRAM_CONNECT || header->tag ||
        !porch_accepts_cookie(&listener->porch, from, connect.data, listener->now_ns))
        return false;
    if (is_repeated(listener, from, connect.tag))
        return false;
    const Refusal refusal = judge_stranger(listener, from->host);
    if (refusal == REFUSAL_NONE)
        return begin_connection(listener, from, size);
    sparing_log(&listener->stranger_log, listener->now_ns, "refused %s: %s", host_text(from).text,
                refusal_text(refusal));
    notice_send(listener->endpoint.host->socket, from,
                (Notice){.kind = NOTICE_DOOR, .token = connect.data, .refusal = (uint8_t)refusal});
    return false;
}

// The endpoint's hooks

static bool screen(void *context, const ENetAddress *from, Bytes datagram)
{
    Listener *listener = context;
    DatagramHeader header;
    if (datagram_header(datagram, &header)) {
        if (header.peer == ENET_PROTOCOL_MAXIMUM_PEER_ID)
            return screen_connect(listener, from, &header, datagram.size);
        return header.peer < listener->slot_count &&
               connection_screen(&listener->slots[header.peer].connection, from, datagram, listener->now_ns);
    }
    Notice notice;
    if (!notice_read(datagram, &notice))
        return false;
    if (notice.kind == NOTICE_KNOCK)
        answer_knock(listener, from, &notice);
    if (notice.kind == NOTICE_SEARCH)
        answer_search(listener, from, &notice);
    return false;
}

static void connected(void *context, size_t peer)
{
    flow_connected(&((Listener *)context)->slots[peer].connection.flow);
}

static void received(void *context, size_t peer, Bytes packet, bool is_reliable)
{
    Listener *listener = context;
    connection_receive(&listener->slots[peer].connection, packet, is_reliable, listener->now_ns);
}

static void sent(void *context, size_t peer, size_t wire_bytes)
{
    connection_count_sent(&((Listener *)context)->slots[peer].connection, wire_bytes);
}

// Handshakes

// The reply tells the client how fast it may send.
static void answer_first_greeting(Listener *listener, Connection *connection)
{
    const ListenerLimits *limits = &listener->options.limits;
    const double most =
        fmin(limits->bytes_per_second, (double)limits->packets_per_second * PACKET_MOST_BYTES);
    Buffer unused = {0}, pace = {0};
    write_u32(&pace, (uint32_t)(most / 2));
    connection_begin_handshake(connection, &listener->options.keys);
    if (connection_read_greeting(connection, &unused))
        connection_write_greeting(connection, buffer_bytes(&pace));
    array_free(&unused);
    array_free(&pace);
}

static void take_last_greeting(Listener *listener, Slot *slot)
{
    Connection *connection = &slot->connection;
    Buffer unused = {0};
    const bool is_proved = connection_read_greeting(connection, &unused);
    array_free(&unused);
    if (!is_proved)
        return;
    const bool is_full = take_census(listener, 0).open >= listener->options.most_peers;
    slot->peer.id = key_player_id(&connection->handshake.their_lasting);
    slot->is_known = true;
    Pipe *relayed, *theirs;
    pipe_create_pair(&relayed, &theirs);
    connection_open(connection, relayed);
    connection_report_traffic(connection);
    if (is_full) {
        pipe_close(theirs, refusal_text(REFUSAL_FULL));
        connection_finish(connection, NULL);
    } else {
        array_push(&listener->arrivals, (Arrival){theirs, slot->peer});
    }
}

static void greet(Listener *listener, bool is_pressed)
{
    int greetings = 0;
    const size_t first = listener->first_to_greet;
    for (size_t i = 0; i < listener->slot_count; i++) {
        const size_t index = (first + i) % listener->slot_count;
        Connection *connection = &listener->slots[index].connection;
        if (connection->state != CONNECTION_GREETING)
            continue;
        if (!connection->greeting_size) {
            const int patience = is_pressed ? PRESSED_HANDSHAKE_SECONDS : HANDSHAKE_SECONDS;
            if (seconds_between(connection->begun_ns, listener->now_ns) > patience)
                connection_refuse(connection, REFUSAL_SLOW);
        } else if (greetings++ < GREETINGS_PER_PUMP) {
            listener->first_to_greet = index + 1;
            if (connection->handshake.messages == 0)
                answer_first_greeting(listener, connection);
            else
                take_last_greeting(listener, &listener->slots[index]);
        }
    }
}

// Pumping

static void log_fault(Listener *listener, Slot *slot)
{
    const char *reason = slot->connection.fault.message;
    slot->is_fault_logged = true;
    if (slot->is_known)
        sparing_log(&listener->peer_log, listener->now_ns, "dropped %s (player %08x): %s", slot->peer.address,
                    slot->peer.id.words[0], reason);
    else
        sparing_log(&listener->stranger_log, listener->now_ns, "dropped %s: %s", slot->peer.address, reason);
}

static void settle(Listener *listener, Slot *slot)
{
    Connection *connection = &slot->connection;
    connection_report_traffic(connection);
    if (connection->fault.code && !slot->is_fault_logged)
        log_fault(listener, slot);
    if (connection->state == CONNECTION_OVER)
        connection_release(connection);
}

// Time for which the server was stalled does not count against a handshake.
// Sending receives too, so both begin with this: a cookie made by an old time would never be accepted.
static void follow_clock(Listener *listener, int64_t now_ns)
{
    const int64_t stalled_ns = now_ns - listener->now_ns > NS_PER_SECOND ? now_ns - listener->now_ns : 0;
    listener->now_ns = now_ns;
    for (size_t i = 0; i < listener->slot_count; i++) {
        Connection *connection = &listener->slots[i].connection;
        if (connection->state != CONNECTION_UNUSED)
            connection->begun_ns += stalled_ns;
    }
}

void listener_receive(Listener *listener, int64_t now_ns)
{
    follow_clock(listener, now_ns);
    for (size_t i = 0; i < listener->slot_count; i++)
        if (listener->slots[i].connection.state != CONNECTION_UNUSED)
            flow_hold_resends(&listener->slots[i].connection.flow);
    endpoint_service(&listener->endpoint);
}

void listener_send(Listener *listener, int64_t now_ns)
{
    follow_clock(listener, now_ns);
    const Census census = take_census(listener, 0);
    greet(listener, census.unused == 0);
    const size_t budget = BULK_PER_PUMP / (census.with_backlog + 1);
    for (size_t i = 0; i < listener->slot_count; i++) {
        if (listener->slots[i].connection.state != CONNECTION_UNUSED)
            connection_update(&listener->slots[i].connection, budget, now_ns);
    }
    endpoint_service(&listener->endpoint);

    for (size_t i = 0; i < listener->slot_count; i++) {
        if (listener->slots[i].connection.state != CONNECTION_UNUSED)
            settle(listener, &listener->slots[i]);
    }
    sparing_log_catch_up(&listener->peer_log, now_ns);
    sparing_log_catch_up(&listener->stranger_log, now_ns);
}

bool listener_has_backlog(const Listener *listener)
{
    return take_census(listener, 0).with_backlog > 0;
}

void listener_pump(Listener *listener, int64_t now_ns)
{
    listener_receive(listener, now_ns);
    listener_send(listener, now_ns);
}

bool listener_accept(Listener *listener, Pipe **pipe, Peer *peer)
{
    if (!listener->arrivals.count)
        return false;
    Arrival *arrivals = listener->arrivals.items;
    *pipe = arrivals->pipe;
    *peer = arrivals->peer;
    memmove(arrivals, arrivals + 1, --listener->arrivals.count * sizeof *arrivals);
    return true;
}

// Opening and closing

#define DEFAULT(field, value) ((field) = (field) ? (field) : (value))

static ListenerOptions with_defaults(ListenerOptions options)
{
    DEFAULT(options.bind, "");
    DEFAULT(options.most_peers, 100);
    DEFAULT(options.limits.peers_per_address, 10);
    DEFAULT(options.limits.connections_per_minute, 30);
    DEFAULT(options.limits.packets_per_second, 4000);
    DEFAULT(options.limits.bytes_per_second, 4 << 20);
    DEFAULT(options.limits.messages_per_second, 2000);
    DEFAULT(options.limits.unread_bytes, 4 << 20);
    DEFAULT(options.limits.backlog_bytes, 64 << 20);
    DEFAULT(options.limits.silence_seconds, 20);
    return options;
}

static Err open_port(Listener *listener, Error *error)
{
    const ListenerOptions *options = &listener->options;
    EndpointOptions endpoint = {.address = {ENET_HOST_ANY, options->port},
                                .peers = listener->slot_count,
                                .waiting_packets = SPAN_TO_SERVER + SPAN_SPARE,
                                .context = listener,
                                .screen = screen,
                                .connected = connected,
                                .received = received,
                                .sent = sent};
    if (*options->bind && enet_address_set_host_ip(&endpoint.address, options->bind) != 0 &&
        enet_address_set_host(&endpoint.address, options->bind) != 0)
        return error_set(error, ERR_INVALID,
                         "cannot listen on \"%s\": it is not an IPv4 address or a known name", options->bind);
    const Err result = endpoint_open(&listener->endpoint, &endpoint, error);
    if (result != ERR_NONE)
        error_prefix(error, "cannot listen on %s, UDP port %u", host_text(&endpoint.address).text,
                     options->port);
    return result;
}

Err listener_open(const ListenerOptions *options, Listener **out, Error *error)
{
    if (options->most_peers > LISTENER_MOST_PEERS)
        return error_set(error, ERR_LIMIT, "a server holds at most %d peers", LISTENER_MOST_PEERS);
    Listener *listener = NEW(Listener);
    listener->options = with_defaults(*options);
    listener->slot_count = listener->options.most_peers + SPARE_SLOTS;
    const Err result = open_port(listener, error);
    if (result != ERR_NONE) {
        free(listener);
        return result;
    }
    listener->options.bind = NULL; // It was borrowed.
    listener->slots = NEW_ARRAY(Slot, listener->slot_count);
    listener->instance = random_token();
    porch_init(&listener->porch);
    const SparingLog log = {.write = options->log, .context = options->log_context};
    listener->peer_log = listener->stranger_log = log;
    listener->peer_log.lines_per_second = 1;
    listener->peer_log.burst = (double)listener->slot_count;
    listener->stranger_log.lines_per_second = 0.1;
    listener->stranger_log.burst = 10;
    *out = listener;
    return ERR_NONE;
}

static bool is_worth_waiting(const Listener *listener, int64_t since_ns)
{
    for (size_t i = 0; i < listener->slot_count; i++) {
        if (connection_is_worth_waiting_for(&listener->slots[i].connection, since_ns, listener->now_ns))
            return true;
    }
    return false;
}

static void see_everyone_off(Listener *listener)
{
    listener->is_closing = true;
    for (size_t i = 0; i < listener->slot_count; i++) {
        Connection *connection = &listener->slots[i].connection;
        if (connection->state == CONNECTION_GREETING)
            connection_refuse(connection, REFUSAL_CLOSING);
        connection_finish(connection, refusal_text(REFUSAL_CLOSING));
    }
    const int64_t since_ns = listener->now_ns;
    listener_pump(listener, since_ns);
    while (is_worth_waiting(listener, since_ns))
        listener_pump(listener, listener->now_ns + endpoint_wait(&listener->endpoint));
}

void listener_close(Listener *listener)
{
    if (!listener)
        return;
    see_everyone_off(listener);
    for (size_t i = 0; i < listener->slot_count; i++) {
        if (listener->slots[i].connection.state != CONNECTION_UNUSED)
            connection_release(&listener->slots[i].connection);
    }
    for (size_t i = 0; i < listener->arrivals.count; i++)
        pipe_close(listener->arrivals.items[i].pipe, NULL);
    array_free(&listener->arrivals);
    endpoint_close(&listener->endpoint);
    free(listener->slots);
    sodium_memzero(&listener->options.keys, sizeof listener->options.keys);
    free(listener);
}

uint16_t listener_port(const Listener *listener)
{
    return listener->endpoint.host->address.port;
}

void listener_set_info(Listener *listener, const ServerInfo *info)
{
    listener->options.info = *info;
}

Connection *listener_connection(Listener *listener, size_t slot)
{
    return &listener->slots[slot].connection;
}
