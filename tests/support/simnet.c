// The shared ENet library calls its own socket functions through the dynamic linker, which prefers a
// program's.
#include "support/simnet.h"

#include "base/hash.h"

#include <assert.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_SOCKET = 1 << 20, FIRST_PORT = 40000, HEADER_BYTES = 28, NS_PER_MS = 1000000, QUEUE_MS = 250 };

typedef struct {
    int64_t due_ns;
    ENetAddress from;
    Buffer bytes;
} Flight;

typedef struct {
    ENetAddress address;
    bool is_open, is_cut;
    ARRAY(Flight) flights; // to here, by when they are due
    size_t first_flight;
    int64_t busy_until_ns;
    SimTraffic traffic;
} Socket;

struct SimNet {
    SimLink link;
    Random random;
    int64_t now_ns;
    uint32_t host;
    ARRAY(Socket) sockets;
    bool (*tap)(void *context, SimDatagram *datagram);
    void *tap_context;
};

// ENet's functions take no context.
static SimNet *_Atomic current; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

#define REAL(function) ((__typeof__(function) *)dlsym(RTLD_NEXT, #function))

// A library that was linked with -Bsymbolic-functions keeps its own, and would use the real network.
static void check_that_enet_is_on(SimNet *net)
{
    ENetHost *host = enet_host_create(&(ENetAddress){net->host, 0}, 1, 1, 0, 0);
    if (!host || host->socket != FIRST_SOCKET) {
        fputs("simnet: this build of ENet does not let a program replace its sockets\n", stderr);
        abort();
    }
    enet_host_destroy(host);
    net->sockets.count = 0;
}

SimNet *simnet_create(SimLink link, uint64_t seed)
{
    SimNet *net = NEW(SimNet);
    *net = (SimNet){
        .link = link, .random = {seed}, .now_ns = 1000LL * NS_PER_MS, .host = htonl(INADDR_LOOPBACK)};
    current = net;
    check_that_enet_is_on(net);
    return net;
}

static void close_socket(Socket *socket)
{
    for (size_t i = socket->first_flight; i < socket->flights.count; i++)
        array_free(&socket->flights.items[i].bytes);
    array_free(&socket->flights);
    socket->first_flight = 0;
    socket->is_open = false;
}

void simnet_destroy(SimNet *net)
{
    current = NULL;
    for (size_t i = 0; i < net->sockets.count; i++)
        close_socket(&net->sockets.items[i]);
    array_free(&net->sockets);
    free(net);
}

void simnet_set_link(SimNet *net, SimLink link)
{
    net->link = link;
}

int64_t simnet_now(const SimNet *net)
{
    return net->now_ns;
}

void simnet_advance(SimNet *net, int64_t ns)
{
    net->now_ns += ns;
}

void simnet_use_host(SimNet *net, const char *host)
{
    if (inet_pton(AF_INET, host, &net->host) != 1)
        abort();
}

static Socket *socket_of(const SimNet *net, SimSocket socket)
{
    assert(net && socket >= FIRST_SOCKET && (size_t)(socket - FIRST_SOCKET) < net->sockets.count);
    return &net->sockets.items[socket - FIRST_SOCKET];
}

SimSocket simnet_last_socket(const SimNet *net)
{
    return FIRST_SOCKET + (int)net->sockets.count - 1;
}

ENetAddress simnet_address(const SimNet *net, SimSocket socket)
{
    return socket_of(net, socket)->address;
}

void simnet_cut(SimNet *net, SimSocket socket, bool is_cut)
{
    socket_of(net, socket)->is_cut = is_cut;
}

SimTraffic simnet_traffic(const SimNet *net, SimSocket socket)
{
    return socket_of(net, socket)->traffic;
}

void simnet_tap(SimNet *net, bool (*tap)(void *context, SimDatagram *datagram), void *context)
{
    net->tap = tap;
    net->tap_context = context;
}

static bool is_addressed(const Socket *socket, ENetAddress to)
{
    return socket->is_open && socket->address.port == to.port &&
           (socket->address.host == to.host || to.host == ENET_HOST_BROADCAST);
}

static void schedule(Socket *socket, ENetAddress from, Bytes bytes, int64_t due_ns)
{
    Flight flight = {.due_ns = due_ns, .from = from};
    write_bytes(&flight.bytes, bytes.data, bytes.size);
    array_push(&socket->flights, flight);
    size_t at = socket->flights.count - 1;
    for (; at > socket->first_flight && socket->flights.items[at - 1].due_ns > due_ns; at--)
        socket->flights.items[at] = socket->flights.items[at - 1];
    socket->flights.items[at] = flight;
}

static void cross_link(SimNet *net, Socket *to, const SimDatagram *datagram)
{
    const SimLink *link = &net->link;
    if (to->is_cut || random_unit(&net->random) < link->loss)
        return;
    int64_t leaves_ns = net->now_ns;
    if (link->bytes_per_second) {
        leaves_ns = to->busy_until_ns > leaves_ns ? to->busy_until_ns : leaves_ns;
        if (leaves_ns - net->now_ns > (int64_t)QUEUE_MS * NS_PER_MS)
            return;
        leaves_ns +=
            (int64_t)(datagram->bytes.count + HEADER_BYTES) * 1000 * NS_PER_MS / link->bytes_per_second;
        to->busy_until_ns = leaves_ns;
    }
    for (int copies = random_unit(&net->random) < link->duplication ? 2 : 1; copies; copies--) {
        const int64_t delay_ms = link->delay_ms + random_between(&net->random, 0, link->jitter_ms);
        schedule(to, datagram->from, buffer_bytes(&datagram->bytes), leaves_ns + delay_ms * NS_PER_MS);
    }
}

void simnet_inject(SimNet *net, ENetAddress from, ENetAddress to, Bytes bytes)
{
    for (size_t i = 0; i < net->sockets.count; i++) {
        if (is_addressed(&net->sockets.items[i], to))
            schedule(&net->sockets.items[i], from, bytes, net->now_ns);
    }
}

// In place of ENet's

enet_uint32 enet_time_get(void)
{
    const SimNet *net = current;
    return net ? (enet_uint32)(net->now_ns / NS_PER_MS) : REAL(enet_time_get)();
}

int enet_address_set_host(ENetAddress *address, const char *hostName)
{
    return current ? enet_address_set_host_ip(address, hostName)
                   : REAL(enet_address_set_host)(address, hostName);
}

ENetSocket enet_socket_create(ENetSocketType type)
{
    SimNet *net = current;
    if (!net)
        return REAL(enet_socket_create)(type);
    const uint16_t port = (uint16_t)(FIRST_PORT + net->sockets.count % (UINT16_MAX - FIRST_PORT));
    array_push(&net->sockets, (Socket){.address = {net->host, port}, .is_open = true});
    return simnet_last_socket(net);
}

void enet_socket_destroy(ENetSocket socket)
{
    if (socket < FIRST_SOCKET)
        REAL(enet_socket_destroy)(socket);
    else
        close_socket(socket_of(current, socket));
}

int enet_socket_bind(ENetSocket socket, const ENetAddress *address)
{
    if (socket < FIRST_SOCKET)
        return REAL(enet_socket_bind)(socket, address);
    const SimNet *net = current;
    if (!address || !address->port)
        return 0;
    for (size_t i = 0; i < net->sockets.count; i++) {
        if (is_addressed(&net->sockets.items[i], (ENetAddress){net->host, address->port})) {
            errno = EADDRINUSE;
            return -1;
        }
    }
    socket_of(net, socket)->address.port = address->port;
    return 0;
}

int enet_socket_get_address(ENetSocket socket, ENetAddress *address)
{
    if (socket < FIRST_SOCKET)
        return REAL(enet_socket_get_address)(socket, address);
    *address = simnet_address(current, socket);
    return 0;
}

int enet_socket_set_option(ENetSocket socket, ENetSocketOption option, int value)
{
    return socket < FIRST_SOCKET ? REAL(enet_socket_set_option)(socket, option, value) : 0;
}

int enet_socket_send(ENetSocket socket, const ENetAddress *to, const ENetBuffer *buffers, size_t count)
{
    if (socket < FIRST_SOCKET)
        return REAL(enet_socket_send)(socket, to, buffers, count);
    SimNet *net = current;
    Socket *sender = socket_of(net, socket);
    SimDatagram datagram = {.from = sender->address, .to = *to};
    for (size_t i = 0; i < count; i++)
        write_bytes(&datagram.bytes, buffers[i].data, buffers[i].dataLength);
    const size_t size = datagram.bytes.count;
    sender->traffic.datagrams_sent++;
    sender->traffic.bytes_sent += size + HEADER_BYTES;
    if (!sender->is_cut && (!net->tap || net->tap(net->tap_context, &datagram))) {
        for (size_t i = 0; i < net->sockets.count; i++) {
            if (is_addressed(&net->sockets.items[i], datagram.to))
                cross_link(net, &net->sockets.items[i], &datagram);
        }
    }
    array_free(&datagram.bytes);
    return (int)size;
}

static bool has_arrival(const SimNet *net, const Socket *socket)
{
    return socket->first_flight < socket->flights.count &&
           socket->flights.items[socket->first_flight].due_ns <= net->now_ns;
}

static Flight take_arrival(Socket *socket)
{
    Flight *flights = socket->flights.items;
    const Flight flight = flights[socket->first_flight++];
    const size_t left = socket->flights.count - socket->first_flight;
    if (left <= socket->first_flight) {
        memmove(flights, flights + socket->first_flight, left * sizeof *flights);
        socket->flights.count = left;
        socket->first_flight = 0;
    }
    return flight;
}

int enet_socket_receive(ENetSocket socket, ENetAddress *from, ENetBuffer *buffers, size_t count)
{
    if (socket < FIRST_SOCKET)
        return REAL(enet_socket_receive)(socket, from, buffers, count);
    Socket *receiver = socket_of(current, socket);
    while (receiver->is_cut && has_arrival(current, receiver))
        free(take_arrival(receiver).bytes.items);
    if (!has_arrival(current, receiver))
        return 0;
    Flight flight = take_arrival(receiver);
    const int size = flight.bytes.count <= buffers->dataLength ? (int)flight.bytes.count : -1;
    if (size > 0)
        memcpy(buffers->data, flight.bytes.items, flight.bytes.count);
    *from = flight.from;
    receiver->traffic.bytes_received += flight.bytes.count + HEADER_BYTES;
    array_free(&flight.bytes);
    return size;
}

int enet_socket_wait(ENetSocket socket, enet_uint32 *condition, enet_uint32 timeout_ms)
{
    if (socket < FIRST_SOCKET)
        return REAL(enet_socket_wait)(socket, condition, timeout_ms);
    SimNet *net = current;
    const Socket *waiting = socket_of(net, socket);
    if (!has_arrival(net, waiting))
        simnet_advance(net, (int64_t)timeout_ms * NS_PER_MS);
    *condition = has_arrival(net, waiting) ? ENET_SOCKET_WAIT_RECEIVE : ENET_SOCKET_WAIT_NONE;
    return 0;
}
