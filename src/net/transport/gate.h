// net/transport/gate.h: what a listener knows of strangers, in a fixed amount of memory.
#pragma once

#include "net/transport/rate.h"

#include <enet/enet.h>

enum { GATE_RATES = 4096 };

typedef struct {
    uint8_t key[16];
    Rate rates[GATE_RATES]; // of connections, by a keyed hash of the host. The rare hosts that collide share
                            // one
} Gate;

void gate_init(Gate *gate);

// A number that only someone who receives at that address can know. It is good for half a minute at least.
uint32_t gate_cookie(const Gate *gate, const ENetAddress *address, int64_t now_ns);
bool gate_accepts_cookie(const Gate *gate, const ENetAddress *address, uint32_t cookie, int64_t now_ns);

bool gate_is_hasty(Gate *gate, uint32_t host, uint32_t per_minute, int64_t now_ns);
void gate_count_connection(Gate *gate, uint32_t host); // after gate_is_hasty()
