// net/transport/endpoint.h: an ENet host whose owner screens every datagram, and learns what each peer costs.
#pragma once

#include "base/error.h"
#include "net/transport/datagram.h"

typedef struct {
    ENetAddress address;
    size_t peers;
    size_t waiting_packets; // the most that one peer may have sent out of order

    void *context;
    bool (*screen)(void *context, const ENetAddress *from, Bytes datagram); // whether ENet gets it
    void (*connected)(void *context, size_t peer);
    void (*received)(void *context, size_t peer, Bytes packet, bool is_reliable);
    void (*sent)(void *context, size_t peer, size_t wire_bytes); // for each datagram
} EndpointOptions;

// It must not move while it is open.
typedef struct {
    EndpointOptions options;
    ENetHost *host;
    size_t last_addressee;
    uint32_t received; // datagrams, in this service
} Endpoint;

MUST_USE Err endpoint_open(Endpoint *endpoint, const EndpointOptions *options, Error *error);
void endpoint_close(Endpoint *endpoint); // also one that is all zero

// Sends what is queued or due again, and receives. Under a flood it leaves the rest for the next call.
void endpoint_service(Endpoint *endpoint);
// Sleeps until a datagram comes, for a few milliseconds at most. Returns the nanoseconds that it counts for.
int64_t endpoint_wait(Endpoint *endpoint);
