// net/transport/channel.h: seals and opens the packets of one connection, once its handshake is done.
//
// SURE packets arrive in order, so their nonces count up unsaid. A LATEST packet starts with the low 16 bits
// of its number, and its nonce is that number with the top bit set.
#pragma once

#include "net/transport/datagram.h"
#include "net/transport/noise.h"

enum {
    SURE_MOST_BYTES = PACKET_MOST_BYTES - NOISE_TAG_BYTES,
    LATEST_MOST_BYTES = SURE_MOST_BYTES - 2,
};

typedef struct {
    uint8_t data[PACKET_MOST_BYTES];
    size_t size;
} Packet;

static inline Bytes packet_bytes(const Packet *packet)
{
    return (Bytes){packet->data, packet->size};
}

typedef struct {
    NoiseKey sending, receiving;
    uint64_t sure_sent, sure_received;
    uint64_t latest_sent, latest_received; // the highest numbers; the first is 1
    uint64_t latest_seen;                  // bit N: the one N before the highest has come
} Channel;

void channel_seal_sure(Channel *channel, Bytes plain, Packet *out);
void channel_seal_latest(Channel *channel, Bytes plain, Packet *out);

typedef enum {
    OPENED_FRESH,
    OPENED_STALE,    // a later one has overtaken it
    OPENED_REPLAYED, // ENet has already dropped the copies that a network makes
    OPENED_FORGED,   // or a SURE packet that was replayed
} Opened;

Opened channel_open_sure(Channel *channel, Bytes sealed, Packet *out);
Opened channel_open_latest(Channel *channel, Bytes sealed, Packet *out);
