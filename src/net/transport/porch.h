// net/transport/porch.h: what a listener knows of strangers, in a fixed amount of memory.
#pragma once

#include "net/transport/rate.h"

#include <enet/enet.h>

enum { PORCH_RATES = 4096 };

typedef struct {
    uint8_t key[16];
    Rate rates[PORCH_RATES]; // of connections, by a keyed hash of the host. The rare hosts that collide share
                             // one
} Porch;

void porch_init(Porch *porch);

// A number that only someone who receives at that address can know. It is good for half a minute at least.
uint32_t porch_cookie(const Porch *porch, const ENetAddress *address, int64_t now_ns);
bool porch_accepts_cookie(const Porch *porch, const ENetAddress *address, uint32_t cookie, int64_t now_ns);

bool porch_is_hasty(Porch *porch, uint32_t host, uint32_t per_minute, int64_t now_ns);
void porch_count_connection(Porch *porch, uint32_t host); // after porch_is_hasty()
