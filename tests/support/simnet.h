// support/simnet.h: a simulated network, with its own clock, under the real listener, dialer, ENet and Noise.
//
// A program that uses it gets these sockets and this clock in place of ENet's for as long as a SimNet exists,
// and the real ones otherwise. Only the newest works, for one thread. The same seed and calls give the same
// run.
//
//     SimNet *net = simnet_create((SimLink){.delay_ms = 200, .jitter_ms = 50, .loss = 0.1}, seed);
//     ... listener_open(), dialer_open() to 127.0.0.1, and SimSocket client = simnet_last_socket(net) ...
//     simnet_advance(net, NS_PER_SECOND / 60);
//     listener_pump(listener, simnet_now(net));
//     dialer_pump(dialer, simnet_now(net));
//
// Closing a listener or a dialer advances the clock by as long as it waits. No name is found.
#pragma once

#include "base/bytes.h"

#include <enet/enet.h>

// What befalls each datagram, one way.
typedef struct {
    int delay_ms;
    int jitter_ms;            // up to this much more, which reorders
    double loss, duplication; // from 0 to 1
    int bytes_per_second;     // into each socket, through a queue of a quarter second. 0: any number
} SimLink;

typedef struct SimNet SimNet;

SimNet *simnet_create(SimLink link, uint64_t seed);
void simnet_destroy(SimNet *net); // after all that has sockets on it
void simnet_set_link(SimNet *net, SimLink link);

int64_t simnet_now(const SimNet *net); // nanoseconds
void simnet_advance(SimNet *net, int64_t ns);

// The IPv4 address of the sockets that are opened from now on, whatever they bind to. At first it is
// 127.0.0.1.
void simnet_use_host(SimNet *net, const char *host);

typedef int SimSocket;

SimSocket simnet_last_socket(const SimNet *net); // the one that was opened last
ENetAddress simnet_address(const SimNet *net, SimSocket socket);
// While it is cut off, all that it sends or is sent is lost: so closing its dialer says no goodbye.
void simnet_cut(SimNet *net, SimSocket socket, bool is_cut);

// Bytes include the headers of IP and UDP. Sent ones include those that are then lost.
typedef struct {
    uint64_t datagrams_sent, bytes_sent, bytes_received;
} SimTraffic;

SimTraffic simnet_traffic(const SimNet *net, SimSocket socket);

typedef struct {
    ENetAddress from, to;
    Buffer bytes;
} SimDatagram;

// `tap` sees each datagram as it is sent, and may change it, or return false to lose it. NULL ends that.
void simnet_tap(SimNet *net, bool (*tap)(void *context, SimDatagram *datagram), void *context);
// Arrives at once, from any address.
void simnet_inject(SimNet *net, ENetAddress from, ENetAddress to, Bytes bytes);
