// base/hash.h: fast, stable 64-bit hashes (not cryptographic), and seeded random numbers.
#pragma once

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *data, size_t size);
uint64_t hash_text(const char *text);

// A bijection in which every input bit reaches every output bit (the SplitMix64 finaliser).
static inline uint64_t hash_u64(uint64_t value)
{
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

// Order matters: hash_join(a, b) differs from hash_join(b, a).
static inline uint64_t hash_join(uint64_t hash, uint64_t value)
{
    return hash_u64(hash * 0x9e3779b97f4a7c15U + value + 1);
}

// Any value is a good seed.
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    return hash_u64(random->state += 0x9e3779b97f4a7c15U);
}

// Both ends included.
static inline int32_t random_between(Random *random, int32_t least, int32_t most)
{
    return (int32_t)(least + (int64_t)(random_next(random) % (uint64_t)((int64_t)most - least + 1)));
}

// In [0, 1).
static inline float random_unit(Random *random)
{
    return (float)(random_next(random) >> 40) / 16777216.0F;
}
