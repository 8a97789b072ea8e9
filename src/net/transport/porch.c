#include "net/transport/porch.h"

#include "net/transport/notice.h"

#include <sodium.h>
#include <string.h>

#define COOKIE_NS (30 * NS_PER_SECOND)

static uint32_t keyed_hash(const Porch *porch, uint64_t first, uint64_t second)
{
    const uint64_t words[] = {first, second};
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, (const uint8_t *)words, sizeof words, porch->key);
    uint32_t number;
    memcpy(&number, hash, sizeof number);
    return number;
}

void porch_init(Porch *porch)
{
    memset(porch, 0, sizeof *porch);
    for (size_t at = 0; at < sizeof porch->key; at += sizeof(uint32_t))
        memcpy(porch->key + at, &(uint32_t){random_token()}, sizeof(uint32_t));
}

uint32_t porch_cookie(const Porch *porch, const ENetAddress *address, int64_t now_ns)
{
    return keyed_hash(porch, (uint64_t)address->host << 16 | address->port, (uint64_t)(now_ns / COOKIE_NS));
}

bool porch_accepts_cookie(const Porch *porch, const ENetAddress *address, uint32_t cookie, int64_t now_ns)
{
    return cookie == porch_cookie(porch, address, now_ns) ||
           cookie == porch_cookie(porch, address, now_ns - COOKIE_NS);
}

static Rate *rate_of(Porch *porch, uint32_t host)
{
    return &porch->rates[keyed_hash(porch, UINT64_MAX, host) % PORCH_RATES];
}

bool porch_is_hasty(Porch *porch, uint32_t host, uint32_t per_minute, int64_t now_ns)
{
    return rate_ahead(rate_of(porch, host), per_minute / 60.0, now_ns) + 1 > per_minute;
}

void porch_count_connection(Porch *porch, uint32_t host)
{
    rate_of(porch, host)->ahead++;
}
