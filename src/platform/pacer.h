// platform/pacer.h: says when to update, so that there are exactly `rate` updates a second on average.
// It reads no clock: times are arguments, in nanoseconds as from clock_now().
//
//     for (int due = pacer_take(&pacer, clock_now()); due > 0; due--)
//         update();
//     clock_sleep_until(pacer_deadline(&pacer));
#pragma once

#include <stdint.h>

// After a stall, at most this many updates are made up for. The rest of the time is let go.
enum { PACER_MAX_CATCH_UP = 15 };

typedef struct {
    int64_t start; // when update 0 was due
    int64_t taken; // updates since then
    int32_t rate;  // a second
} Pacer;

Pacer pacer_start(int32_t rate, int64_t now); // the first update is due at once

// How many updates are due; they count as made.
int pacer_take(Pacer *pacer, int64_t now);

int64_t pacer_deadline(const Pacer *pacer);                   // when the next update is due
int64_t pacer_time_to_sleep(const Pacer *pacer, int64_t now); // zero when one is due
