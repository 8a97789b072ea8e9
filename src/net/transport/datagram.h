// net/transport/datagram.h: looks into ENet's datagrams before ENet does, so that it is given only the few of
// its commands that we use. The others would let a stranger allocate memory, or retune or end a connection.
#pragma once

#include "base/bytes.h"

#include <enet/enet.h>

enum {
    DATAGRAM_MTU =
        1248, // with the tag, UDP and IP it is 1,280 bytes, which nearly every tunnel carries whole
    DATAGRAM_OVERHEAD = 28,   // IP's header and UDP's
    PACKET_MOST_BYTES = 1216, // the largest that ENet does not split
    PACKET_LEAST_BYTES = 17,
};

typedef enum {
    DATAGRAM_MALFORMED,
    DATAGRAM_ORDINARY,
    DATAGRAM_CONNECT,
    DATAGRAM_DISCONNECT,
} DatagramKind;

// The header is where a connection's tag is: the random number that ENet calls its connect id. Someone who
// can forge an address but not see the traffic must guess it.
typedef struct {
    uint16_t peer; // ENET_PROTOCOL_MAXIMUM_PEER_ID before there is one
    uint32_t tag;
    Bytes commands;
} DatagramHeader;

bool datagram_header(Bytes datagram, DatagramHeader *out);

typedef struct {
    DatagramKind kind;
    uint32_t commands;  // at least one
    uint32_t data;      // of a CONNECT or a DISCONNECT
    uint32_t tag;       // that a CONNECT asks for
    int furthest_ahead; // of its reliable packets, from `last_in_order`
} DatagramContent;

DatagramContent datagram_content(Bytes commands, uint16_t last_in_order);
