// A real listener and dialer on a simulated network, where either may turn on the other. A bystander must
// play on.
#include "base/text.h"
#include "fuzz/support.h"
#include "fuzz/transport_steps.h"
#include "net/transport/connection.h"
#include "support/simnet.h"

#include <string.h>

enum { ROGUE, BYSTANDER, DIALERS }; // also their slots

typedef struct {
    SimNet *net;
    Listener *listener;
    Dialer *dialers[DIALERS];
    Pipe *pipes[DIALERS], *server_ends[DIALERS];
    Discovery *discovery;
    ENetAddress server, rogue, searcher;
    uint32_t knock_token, search_token;
    bool has_bystander_message;
} Scene;

static void require_printable(void *context, const char *text)
{
    (void)context;
    char *printable = text_copy(text);
    text_make_printable(printable);
    fuzz_require(strcmp(printable, text) == 0, "a peer's text is made printable", &(Error){0});
    free(printable);
}

static bool note_tokens(void *context, SimDatagram *datagram)
{
    Scene *scene = context;
    Notice notice;
    if (!notice_read(buffer_bytes(&datagram->bytes), &notice))
        return true;
    if (notice.kind == NOTICE_SEARCH)
        scene->search_token = notice.token;
    if (notice.kind == NOTICE_KNOCK && datagram->from.port == scene->rogue.port)
        scene->knock_token = notice.token;
    return true;
}

static ENetAddress last_address(const Scene *scene)
{
    return simnet_address(scene->net, simnet_last_socket(scene->net));
}

static void dial(Scene *scene, size_t who)
{
    const DialerOptions options = {.address = {"127.0.0.1", scene->server.port},
                                   .keys = key_pair_from_seed(who)};
    Error error = {0};
    simnet_use_host(scene->net, who == ROGUE ? "10.0.0.1" : "10.0.0.2");
    fuzz_require(!dialer_open(&options, &scene->dialers[who], &scene->pipes[who], &error), "it dials",
                 &error);
}

static void begin(Scene *scene)
{
    Error error = {0};
    scene->net = simnet_create((SimLink){.delay_ms = 1}, 0);
    simnet_tap(scene->net, note_tokens, scene);
    const ListenerOptions options = {
        .keys = key_pair_from_seed(9), .most_peers = 20, .log = require_printable};
    fuzz_require(!listener_open(&options, &scene->listener, &error), "it listens", &error);
    scene->server = last_address(scene);
    scene->discovery = discovery_create();
    fuzz_require(!discovery_ask(scene->discovery, DISCOVERY_LOOPBACK, 0, &error), "it searches", &error);
    scene->searcher = last_address(scene);
    dial(scene, ROGUE);
    scene->rogue = last_address(scene);
    dial(scene, BYSTANDER);
}

// Returns whether a message came.
static bool read_all(Pipe *pipe)
{
    Parcel parcel;
    Error reason = {0};
    bool has_come = false;
    for (; pipe && pipe_receive(pipe, &parcel, &reason) == PIPE_PARCEL; has_come = true) {
        const size_t limit = parcel.delivery == DELIVERY_SURE ? PIPE_FIRST_LIMIT : PIPE_LATEST_MAX_BYTES;
        fuzz_require(parcel.bytes.count <= limit, "a message is within the limit", &reason);
        parcel_free(&parcel);
    }
    require_printable(NULL, reason.message);
    return has_come;
}

static void tick(Scene *scene)
{
    simnet_advance(scene->net, NS_PER_SECOND / 60);
    listener_pump(scene->listener, simnet_now(scene->net));
    Pipe *pipe;
    Peer peer;
    while (listener_accept(scene->listener, &pipe, &peer)) {
        Pipe **end = &scene->server_ends[strcmp(peer.address, "10.0.0.1") == 0 ? ROGUE : BYSTANDER];
        fuzz_require(!*end, "only who has done a handshake is accepted", &(Error){0});
        *end = pipe;
    }
    for (size_t who = 0; who < DIALERS; who++) {
        dialer_pump(scene->dialers[who], simnet_now(scene->net));
        read_all(scene->pipes[who]);
    }
    read_all(scene->server_ends[ROGUE]);
    scene->has_bystander_message |= read_all(scene->server_ends[BYSTANDER]);
    const FoundServer *servers;
    for (size_t i = discovery_poll(scene->discovery, &servers); i-- > 0;)
        require_printable(NULL, servers[i].info.name);
}

static void answer(Scene *scene, bool is_door, Bytes rest)
{
    enum { UP_TO_TOKEN = 15 };
    Buffer bytes = {0};
    notice_write((Notice){.kind = is_door ? NOTICE_DOOR : NOTICE_FOUND,
                          .token = is_door ? scene->knock_token : scene->search_token},
                 &bytes);
    bytes.count = UP_TO_TOKEN;
    write_bytes(&bytes, rest.data, rest.size);
    simnet_inject(scene->net, scene->server, is_door ? scene->rogue : scene->searcher, buffer_bytes(&bytes));
    array_free(&bytes);
}

static void inject(Scene *scene, bool is_server, const ENetPeer *header_of, Bytes rest)
{
    Buffer bytes = {0};
    if (header_of) {
        const int session = header_of->outgoingSessionID << ENET_PROTOCOL_HEADER_SESSION_SHIFT;
        const int peer = header_of->outgoingPeerID | (session & ENET_PROTOCOL_HEADER_SESSION_MASK);
        write_u16(&bytes, htons((uint16_t)(peer | ENET_PROTOCOL_HEADER_FLAG_SENT_TIME)));
        write_u16(&bytes, 0);
        write_u32(&bytes, header_of->connectID);
    }
    write_bytes(&bytes, rest.data, rest.size);
    simnet_inject(scene->net, is_server ? scene->server : scene->rogue,
                  is_server ? scene->rogue : scene->server, buffer_bytes(&bytes));
    array_free(&bytes);
}

static void send_packet(Connection *connection, TransportStep kind, Bytes bytes)
{
    if (bytes.size > LATEST_MOST_BYTES ||
        connection->flow.next - connection->flow.oldest >= SPAN_TO_SERVER / 2)
        return;
    Packet sealed;
    if (kind == TRANSPORT_UNSEALED) {
        flow_send(&connection->flow, bytes);
    } else if (kind == TRANSPORT_SURE) {
        channel_seal_sure(&connection->channel, bytes, &sealed);
        flow_send(&connection->flow, packet_bytes(&sealed));
    } else {
        channel_seal_latest(&connection->channel, bytes, &sealed);
        ENetPacket *packet = enet_packet_create(sealed.data, sealed.size, ENET_PACKET_FLAG_UNSEQUENCED);
        if (enet_peer_send(connection->peer, 0, packet) != 0)
            enet_packet_destroy(packet);
    }
}

static void take_step(Scene *scene, TransportStep kind, bool is_server, Bytes bytes)
{
    Connection *connection =
        is_server ? listener_connection(scene->listener, ROGUE) : dialer_connection(scene->dialers[ROGUE]);
    const bool is_connected = connection->state != CONNECTION_UNUSED &&
                              (!is_server || connection->address.host == scene->rogue.host);
    if (kind == TRANSPORT_TICK)
        tick(scene);
    else if (kind == TRANSPORT_ANSWER)
        answer(scene, is_server, bytes);
    else if (kind == TRANSPORT_DATAGRAM)
        inject(scene, is_server, NULL, bytes);
    else if (is_connected && kind == TRANSPORT_COMMANDS)
        inject(scene, is_server, connection->peer, bytes);
    else if (is_connected)
        send_packet(connection, kind, bytes);
}

static void end(Scene *scene)
{
    listener_close(scene->listener);
    for (size_t who = 0; who < DIALERS; who++) {
        dialer_close(scene->dialers[who]);
        pipe_close(scene->pipes[who], NULL);
        if (scene->server_ends[who])
            pipe_close(scene->server_ends[who], NULL);
    }
    discovery_destroy(scene->discovery);
    simnet_destroy(scene->net);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Scene scene = {0};
    begin(&scene);
    Reader reader = reader_of((Bytes){data, size});
    for (int ticks = read_u8(&reader) % TRANSPORT_MOMENTS; ticks; ticks--)
        tick(&scene);
    while (reader_left(&reader) && !reader.failed) {
        const uint8_t step = read_u8(&reader);
        const Bytes bytes = read_bytes(&reader, read_varint(&reader));
        take_step(&scene, step / 2 % TRANSPORT_STEPS, step % 2, bytes);
    }
    Parcel parcel = {0};
    write_u8(&parcel.bytes, 1);
    pipe_send(scene.pipes[BYSTANDER], parcel);
    for (int i = 0; i < 2 * TRANSPORT_MOMENTS; i++)
        tick(&scene);
    fuzz_require(scene.has_bystander_message, "a bystander plays on", &(Error){0});
    end(&scene);
    return 0;
}
