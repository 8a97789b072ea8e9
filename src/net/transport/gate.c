#include "net/transport/gate.h"

#include "net/transport/notice.h"

#include <sodium.h>
#include <string.h>

#define COOKIE_NS (30 * NS_PER_SECOND)

static uint32_t keyed_hash(const Gate *gate, uint64_t first, uint64_t second)
{
    const uint64_t words[] = {first, second};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)words, sizeof words, gate->key);
    uint32_t number;
    memcpy(&number, hash, sizeof number);
    return number;
}

void gate_init(Gate *gate)
{
    memset(gate, 0, sizeof *gate);
    for (size_t at = 0; at < sizeof gate->key; at += sizeof(uint32_t))
        memcpy(gate->key + at, &(uint32_t){random_token()}, sizeof(uint32_t));
}

uint32_t gate_cookie(const Gate *gate, const ENetAddress *address, int64_t now_ns)
{
    return keyed_hash(gate, (uint64_t)address->host << 16 | address->port, (uint64_t)(now_ns / COOKIE_NS));
}

bool gate_accepts_cookie(const Gate *gate, const ENetAddress *address, uint32_t cookie, int64_t now_ns)
{
    return cookie == gate_cookie(gate, address, now_ns) ||
           cookie == gate_cookie(gate, address, now_ns - COOKIE_NS);
}

static Rate *rate_of(Gate *gate, uint32_t host)
{
    return &gate->rates[keyed_hash(gate, UINT64_MAX, host) % GATE_RATES];
}

bool gate_is_hasty(Gate *gate, uint32_t host, uint32_t per_minute, int64_t now_ns)
{
    return rate_ahead(rate_of(gate, host), per_minute / 60.0, now_ns) + 1 > per_minute;
}

void gate_count_connection(Gate *gate, uint32_t host)
{
    rate_of(gate, host)->ahead++;
}
