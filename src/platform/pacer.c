#include "platform/pacer.h"

#include "platform/clock.h"

#include <assert.h>

Pacer pacer_start(int32_t rate, int64_t now)
{
    assert(rate > 0);
    return (Pacer){.start = now, .rate = rate};
}

// Counted from the start, not from the update before, so rounding never adds up.
static int64_t due_at(const Pacer *pacer, int64_t update)
{
    return pacer->start + update * NS_PER_SECOND / pacer->rate;
}

int pacer_take(Pacer *pacer, int64_t now)
{
    int due = 0;
    while (due < PACER_MAX_CATCH_UP && pacer_deadline(pacer) <= now) {
        pacer->taken++;
        due++;
    }
    if (pacer_deadline(pacer) <= now) {
        pacer->start = now;
        pacer->taken = 1;
    }
    // Whole seconds move into the start, which keeps the product in due_at() small for ever.
    pacer->start += pacer->taken / pacer->rate * NS_PER_SECOND;
    pacer->taken %= pacer->rate;
    return due;
}

int64_t pacer_deadline(const Pacer *pacer)
{
    return due_at(pacer, pacer->taken);
}

int64_t pacer_time_to_sleep(const Pacer *pacer, int64_t now)
{
    const int64_t left = pacer_deadline(pacer) - now;
    return left > 0 ? left : 0;
}
