// net/transport/rate.h: how far something is ahead of the rate that it is allowed. All zero is rested.
#pragma once

#include "platform/clock.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    double ahead;
    int64_t at_ns;
} Rate;

static inline double seconds_between(int64_t from_ns, int64_t to_ns)
{
    return (double)(to_ns - from_ns) / (double)NS_PER_SECOND;
}

static inline double rate_ahead(Rate *rate, double per_second, int64_t now_ns)
{
    rate->ahead = fmax(0, rate->ahead - per_second * fmax(0, seconds_between(rate->at_ns, now_ns)));
    rate->at_ns = now_ns;
    return rate->ahead;
}

// Takes nothing if it would then be ahead by more than `burst`.
static inline bool rate_take(Rate *rate, double amount, double per_second, double burst, int64_t now_ns)
{
    const bool fits = rate_ahead(rate, per_second, now_ns) + amount <= burst;
    rate->ahead += fits ? amount : 0;
    return fits;
}
