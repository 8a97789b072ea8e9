#include "net/dialer.h"

#include "net/transport/connection.h"
#include "net/transport/endpoint.h"
#include "net/transport/lookup.h"

#include <errno.h>
#include <sodium.h>
#include <string.h>

enum {
    KNOCK_EVERY_MS = 250,
    KNOCKS = 48, // for twelve seconds, as the server may be loading a world
    HANDSHAKE_SECONDS = 20,
    LEAST_PACE = 1024, // bytes a second
};

// Only so that a server cannot fill the client's memory.
static const ListenerLimits limits = {.messages_per_second = 250000,
                                      .unread_bytes = 256 << 20,
                                      .backlog_bytes = SIZE_MAX,
                                      .silence_seconds = 20};

typedef enum { STAGE_LOOKING_UP, STAGE_KNOCKING, STAGE_CONNECTED, STAGE_ENDED } Stage;

struct Dialer {
    DialerOptions options;
    Stage stage;
    DialerStatus status;
    Error failure; // ends it at the close of this pump
    int64_t now_ns;
    Pipe *pipe; // until the connection takes it

    Lookup *lookup;
    ENetAddress server;
    Endpoint endpoint;
    uint32_t token; // that the server's next notice must have
    int knocks;
    int64_t next_knock_ns;
    bool has_cookie;
    Connection connection;
};

// The endpoint's hooks

static void take_door(Dialer *dialer, const Notice *door)
{
    if (door->version != PROTOCOL_VERSION) {
        error_record(&dialer->failure, ERR_UNSUPPORTED,
                     "%s is older and needs an update: the server has protocol %u, and this game %d",
                     door->version < PROTOCOL_VERSION ? "the server" : "this game", door->version,
                     PROTOCOL_VERSION);
    } else if (door->refusal != REFUSAL_NONE) {
        error_record(&dialer->failure, ERR_DENIED, "the server refused: %s", refusal_text(door->refusal));
    } else if (!dialer->has_cookie) {
        dialer->has_cookie = true;
        dialer->token = door->cookie;
    }
}

static bool screen(void *context, const ENetAddress *from, Bytes datagram)
{
    Dialer *dialer = context;
    Notice notice;
    if (!notice_read(datagram, &notice))
        return connection_screen(&dialer->connection, from, datagram, dialer->now_ns);
    const bool is_awaited = dialer->endpoint.host->peers->state < ENET_PEER_STATE_CONNECTED;
    if (is_awaited && notice.kind == NOTICE_DOOR && notice.token == dialer->token &&
        from->host == dialer->server.host && from->port == dialer->server.port)
        take_door(dialer, &notice);
    return false;
}

static void connected(void *context, size_t peer)
{
    (void)peer;
    Dialer *dialer = context;
    flow_connected(&dialer->connection.flow);
    connection_begin_handshake(&dialer->connection, &dialer->options.keys);
    connection_write_greeting(&dialer->connection, (Bytes){0});
}

static void received(void *context, size_t peer, Bytes packet, bool is_reliable)
{
    (void)peer;
    Dialer *dialer = context;
    connection_receive(&dialer->connection, packet, is_reliable, dialer->now_ns);
}

static void sent(void *context, size_t peer, size_t wire_bytes)
{
    (void)peer;
    connection_count_sent(&((Dialer *)context)->connection, wire_bytes);
}

// The stages

static void look_up(Dialer *dialer)
{
    const LookupResult result = lookup_result(dialer->lookup, &dialer->server.host);
    if (result == LOOKUP_FAILED)
        error_record(&dialer->failure, ERR_MISSING, "cannot find the host \"%s\"",
                     dialer->options.address.host);
    if (result != LOOKUP_FOUND)
        return;
    if (dialer->server.host == ENET_HOST_ANY) // As a server prints it; the answers come from loopback.
        dialer->server.host = htonl(INADDR_LOOPBACK);
    const EndpointOptions options = {.address.host = host_to_reach(dialer->server.host),
                                     .peers = 1,
                                     .waiting_packets = SPAN_TO_CLIENT + SPAN_SPARE,
                                     .context = dialer,
                                     .screen = screen,
                                     .connected = connected,
                                     .received = received,
                                     .sent = sent};
    if (endpoint_open(&dialer->endpoint, &options, &dialer->failure) == ERR_NONE)
        dialer->stage = STAGE_KNOCKING;
    else
        error_prefix(&dialer->failure, "cannot open a socket");
}

static void knock(Dialer *dialer)
{
    endpoint_service(&dialer->endpoint);
    if (dialer->failure.code)
        return;
    if (dialer->has_cookie) {
        ENetPeer *peer = enet_host_connect(dialer->endpoint.host, &dialer->server, 1, dialer->token);
        connection_begin(&dialer->connection, peer, &dialer->server, false, &limits, dialer->now_ns);
        dialer->stage = STAGE_CONNECTED;
        return;
    }
    if (dialer->knocks && dialer->now_ns < dialer->next_knock_ns)
        return;
    dialer->next_knock_ns = dialer->now_ns + KNOCK_EVERY_MS * (NS_PER_SECOND / 1000);
    const AddressText address = address_text(&dialer->options.address);
    const Notice notice = {.kind = NOTICE_KNOCK, .token = dialer->token};
    if (dialer->knocks++ == KNOCKS)
        error_record(
            &dialer->failure, ERR_IO,
            "no answer from %s: check the address, that the server is running, and that its UDP port is open",
            address.text);
    else if (!notice_send(dialer->endpoint.host->socket, &dialer->server, notice))
        error_record(&dialer->failure, ERR_IO, "cannot reach %s: %s", address.text, strerror(errno));
}

static bool is_server_expected(Dialer *dialer)
{
    const DialerOptions *options = &dialer->options;
    const PublicKey *key = &dialer->connection.handshake.their_lasting;
    dialer->status.has_server_key = true;
    dialer->status.server_key = *key;
    if (!options->has_expected_key || key_equal(key, &options->expected_key))
        return true;
    dialer->status.state = DIALER_KEY_CHANGED;
    error_record(&dialer->failure, ERR_DENIED,
                 "the server's key has changed from %s to %s: it was set up anew, or someone is posing as it",
                 key_fingerprint(&options->expected_key).text, key_fingerprint(key).text);
    return false;
}

static void answer_greeting(Dialer *dialer)
{
    Connection *connection = &dialer->connection;
    Buffer payload = {0};
    if (connection_read_greeting(connection, &payload) && is_server_expected(dialer) &&
        connection_write_greeting(connection, (Bytes){0})) {
        Reader reader = reader_of(buffer_bytes(&payload));
        connection->flow.most_bytes_per_second = fmax(read_u32(&reader), LEAST_PACE);
        connection_open(connection, dialer->pipe);
        dialer->pipe = NULL;
    }
    array_free(&payload);
}

static void relay(Dialer *dialer)
{
    Connection *connection = &dialer->connection;
    flow_hold_resends(&connection->flow);
    endpoint_service(&dialer->endpoint);
    if (connection->state == CONNECTION_GREETING && connection->greeting_size)
        answer_greeting(dialer);
    if (!connection->is_confirmed && connection->state != CONNECTION_OVER &&
        seconds_between(connection->begun_ns, dialer->now_ns) > HANDSHAKE_SECONDS)
        connection_refuse(connection, REFUSAL_SLOW);
    if (dialer->failure.code)
        return;
    connection_update(connection, SIZE_MAX, dialer->now_ns);
    endpoint_service(&dialer->endpoint);
    connection_report_traffic(connection);
    if (connection->is_confirmed)
        dialer->status.state = connection->pipe ? DIALER_CONNECTED : DIALER_CLOSED;
}

static void end(Dialer *dialer)
{
    Connection *connection = &dialer->connection;
    const Error reason = dialer->failure.code ? dialer->failure : connection->fault;
    if (connection->state != CONNECTION_UNUSED)
        connection_release(connection);
    if (dialer->pipe)
        pipe_close(dialer->pipe, reason.code ? reason.message : NULL);
    dialer->pipe = NULL;
    endpoint_close(&dialer->endpoint);
    if (dialer->status.state != DIALER_KEY_CHANGED)
        dialer->status.state = DIALER_CLOSED;
    dialer->stage = STAGE_ENDED;
}

void dialer_pump(Dialer *dialer, int64_t now_ns)
{
    if (dialer->stage == STAGE_ENDED)
        return;
    dialer->now_ns = now_ns;
    if (dialer->stage == STAGE_LOOKING_UP)
        look_up(dialer);
    if (dialer->stage == STAGE_KNOCKING)
        knock(dialer);
    if (dialer->stage == STAGE_CONNECTED)
        relay(dialer);
    if (dialer->failure.code || dialer->connection.state == CONNECTION_OVER)
        end(dialer);
}

Err dialer_open(const DialerOptions *options, Dialer **out, Pipe **pipe, Error *error)
{
    if (!options->address.host[0] || !options->address.port)
        return error_set(error, ERR_INVALID, "the server's address needs a host and a port");
    Dialer *dialer = NEW(Dialer);
    dialer->options = *options;
    dialer->server.port = options->address.port;
    dialer->token = random_token();
    dialer->lookup = lookup_start(options->address.host);
    pipe_create_pair(&dialer->pipe, pipe);
    pipe_report_traffic(dialer->pipe, (Traffic){0});
    // For a number the socket is there when this returns, as a simulated network needs it to be.
    look_up(dialer);
    *out = dialer;
    return ERR_NONE;
}

void dialer_close(Dialer *dialer)
{
    if (!dialer)
        return;
    const int64_t since_ns = dialer->now_ns;
    if (dialer->connection.state >= CONNECTION_OPEN) {
        connection_finish(&dialer->connection, NULL);
        dialer_pump(dialer, since_ns);
    }
    while (connection_is_worth_waiting_for(&dialer->connection, since_ns, dialer->now_ns))
        dialer_pump(dialer, dialer->now_ns + endpoint_wait(&dialer->endpoint));
    end(dialer);
    lookup_release(dialer->lookup);
    sodium_memzero(&dialer->options.keys, sizeof dialer->options.keys);
    free(dialer);
}

DialerStatus dialer_status(const Dialer *dialer)
{
    return dialer->status;
}

Connection *dialer_connection(Dialer *dialer)
{
    return &dialer->connection;
}

int dialer_socket(const Dialer *dialer)
{
    return dialer->endpoint.host ? dialer->endpoint.host->socket : -1;
}

void dialer_watch(Dialer *dialer, void (*wake)(void *context), void *context)
{
    Pipe *pipe = dialer->pipe ? dialer->pipe : dialer->connection.pipe;
    if (pipe)
        pipe_watch(pipe, wake, context);
}

int dialer_sleep_ms(const Dialer *dialer)
{
    const Connection *connection = &dialer->connection;
    if (dialer->stage == STAGE_ENDED)
        return -1;
    if (!outbox_is_empty(&connection->outbox))
        return 4; // for the pace
    return connection->is_confirmed && !connection->flow.in_flight_bytes ? 100 : 20;
}
