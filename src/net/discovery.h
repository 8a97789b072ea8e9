// net/discovery.h: finding servers on the local network. A listener answers; this side asks. Nothing blocks.
#pragma once

#include "net/address.h"

#include <stddef.h>

#define DISCOVERY_BROADCAST "255.255.255.255"
#define DISCOVERY_LOOPBACK "127.0.0.1"

enum { DISCOVERY_PORTS = 8, DISCOVERY_MOST_SERVERS = 256 };

// What a server says of itself.
typedef struct {
    char name[64];
    uint16_t players, most_players;
    bool has_password;
} ServerInfo;

// Anyone nearby can claim anything. The name has been made printable.
typedef struct {
    Address address;
    ServerInfo info;
    uint32_t version; // it can be joined if this is PROTOCOL_VERSION
} FoundServer;

typedef struct Discovery Discovery;

Discovery *discovery_create(void); // opens no socket until it is asked to
void discovery_destroy(Discovery *discovery);

// Sends one question to `port` of `target`, an IPv4 address; or if that is 0, to each of DISCOVERY_PORTS
// ports from DEFAULT_PORT on. Nothing else is ever sent. Call it for each target; a server that several reach
// is listed once.
MUST_USE Err discovery_ask(Discovery *discovery, const char *target, uint16_t port, Error *error);
// Empties the list, and ignores answers to earlier questions.
void discovery_clear(Discovery *discovery);
// Takes in the answers that have come, and returns how many servers are listed, in the order of their first
// answers. The list lasts until the next call.
size_t discovery_poll(Discovery *discovery, const FoundServer **out);
