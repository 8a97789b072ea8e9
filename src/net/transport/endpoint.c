#include "net/transport/endpoint.h"

#include "net/transport/notice.h"

#include <errno.h>
#include <string.h>

enum {
    SOCKET_BUFFER_BYTES = 4 << 20, // the system may grant less
    ENET_BATCH = 256,              // datagrams that one enet_host_service() reads at most
    MOST_DATAGRAMS = 2048,         // in one service
    MOST_ROUNDS = 1024,
    WAIT_MS = 5,
};

// ENet counts bytes only for the whole host. But it stamps the peer to which it has just sent with a time
// that it never reads, so between two datagrams the one stamped peer is whom the first was for.
static void charge_last_datagram(Endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    for (size_t i = 0; host->totalSentPackets && i < host->peerCount; i++) {
        const size_t index = (endpoint->last_addressee + i) % host->peerCount;
        if (host->peers[index].lastSendTime) {
            host->peers[index].lastSendTime = 0;
            endpoint->last_addressee = index;
            endpoint->options.sent(endpoint->options.context, index, host->totalSentData + DATAGRAM_OVERHEAD);
            break;
        }
    }
    host->totalSentPackets = host->totalSentData = 0;
}

// A compressor that always declines: it is the one hook that runs before each datagram and has a context.
static size_t before_datagram(void *context, const ENetBuffer *buffers, size_t count, size_t size,
                              uint8_t *out, size_t room)
{
    (void)buffers, (void)count, (void)size, (void)out, (void)room;
    charge_last_datagram(context);
    return 0;
}

// ENet puts the connect id where the checksum will go. Leaving it there makes it the datagram's tag.
static uint32_t keep_tag(const ENetBuffer *buffers, size_t count)
{
    (void)count;
    DatagramHeader header;
    return datagram_header((Bytes){buffers[0].data, buffers[0].dataLength}, &header) ? header.tag : 0;
}

static int intercept(ENetHost *host, ENetEvent *event)
{
    (void)event;
    Endpoint *endpoint = host->compressor.context;
    endpoint->received++;
    charge_last_datagram(endpoint);
    const Bytes datagram = {host->receivedData, host->receivedDataLength};
    return !endpoint->options.screen(endpoint->options.context, &host->receivedAddress, datagram);
}

Err endpoint_open(Endpoint *endpoint, const EndpointOptions *options, Error *error)
{
    *endpoint = (Endpoint){.options = *options};
    errno = 0;
    ENetHost *host =
        enet_initialize() == 0 ? enet_host_create(&options->address, options->peers, 1, 0, 0) : NULL;
    if (!host)
        return error_set(error, ERR_IO, "%s", strerror(errno ? errno : EIO));
    endpoint->host = host;
    host->mtu = DATAGRAM_MTU;
    for (size_t i = 0; i < host->peerCount; i++)
        host->peers[i].mtu = DATAGRAM_MTU;
    host->maximumPacketSize = PACKET_MOST_BYTES;
    // In-order packets count too until they are taken, and a full queue would refuse even the one that it
    // awaits.
    host->maximumWaitingData = (options->waiting_packets + ENET_BATCH) * DATAGRAM_MTU;
    host->randomSeed = random_token();
    host->intercept = intercept;
    host->checksum = keep_tag;
    enet_host_compress(host, &(ENetCompressor){.context = endpoint, .compress = before_datagram});
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER_BYTES);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER_BYTES);
    return ERR_NONE;
}

void endpoint_close(Endpoint *endpoint)
{
    if (endpoint->host)
        enet_host_destroy(endpoint->host);
    endpoint->host = NULL;
}

static void report(Endpoint *endpoint, const ENetEvent *event)
{
    const EndpointOptions *options = &endpoint->options;
    const size_t peer = event->peer->incomingPeerID;
    if (event->type == ENET_EVENT_TYPE_CONNECT)
        options->connected(options->context, peer);
    if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        const ENetPacket *packet = event->packet;
        options->received(options->context, peer, (Bytes){packet->data, packet->dataLength},
                          packet->flags & ENET_PACKET_FLAG_RELIABLE);
        enet_packet_destroy(event->packet);
    }
}

// ENet stops reading at a new connection, at an error, and at an empty datagram, which anyone can send.
static bool is_readable(const ENetHost *host)
{
    uint32_t condition = ENET_SOCKET_WAIT_RECEIVE;
    return enet_socket_wait(host->socket, &condition, 0) == 0 && condition & ENET_SOCKET_WAIT_RECEIVE;
}

void endpoint_service(Endpoint *endpoint)
{
    ENetHost *host = endpoint->host;
    endpoint->received = 0;
    bool may_have_more = true;
    for (int round = 0; may_have_more && round < MOST_ROUNDS && endpoint->received < MOST_DATAGRAMS;
         round++) {
        host->recalculateBandwidthLimits = 0; // or each arrival would cost a packet to every peer
        ENetEvent event;
        const int result = enet_host_service(host, &event, 0);
        charge_last_datagram(endpoint);
        for (size_t i = 0; result < 0 && i < host->peerCount; i++)
            host->peers[i].lastSendTime = 0; // A datagram that the system refused costs nothing.
        may_have_more = result < 0 || is_readable(host);
        if (result > 0)
            report(endpoint, &event);
        while (enet_host_check_events(host, &event) > 0)
            report(endpoint, &event);
    }
}

int64_t endpoint_wait(Endpoint *endpoint)
{
    const uint32_t start = enet_time_get();
    uint32_t condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(endpoint->host->socket, &condition, WAIT_MS);
    // ENet's clock is the wall's, which may jump, and a flood must not make the wait count for nothing.
    const uint32_t waited_ms = enet_time_get() - start;
    return (int64_t)(waited_ms < 1 ? 1 : waited_ms > 10 * WAIT_MS ? WAIT_MS : waited_ms) * 1000000;
}
