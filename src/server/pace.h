// server/pace.h: how often something may happen, in ticks, with room for a burst.
#pragma once

#include "base/hash.h"
#include "world/avatar.h"

typedef struct {
    uint32_t ticks, burst; // from one to the next in the long run; and how many may come at once
} Pace;

// The tick by which all that has happened is paid for. Zero is a fresh start.
typedef uint64_t Due;

// Until another may happen, rounded up. Zero: it may now.
static inline int pace_seconds_left(Pace pace, Due due, uint64_t tick)
{
    const uint64_t limit = tick + (uint64_t)pace.ticks * (pace.burst - 1);
    return due <= limit ? 0 : (int)((due - limit + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
}

// Counts one, unless it is too soon.
static inline bool pace_take(Pace pace, Due *due, uint64_t tick)
{
    if (pace_seconds_left(pace, *due, tick))
        return false;
    *due = (*due > tick ? *due : tick) + pace.ticks;
    return true;
}

// Of fixed size, so no flood can grow it or push an address out. Now and then two addresses share one.
typedef struct {
    Due slots[4096];
} DuesByAddress;

static inline Due *due_of_address(DuesByAddress *dues, const char *address)
{
    return &dues->slots[hash_text(address) % (sizeof dues->slots / sizeof(Due))];
}
