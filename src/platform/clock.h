// platform/clock.h: time. The simulation reads none of it.
#pragma once

#include <stdint.h>

#define NS_PER_SECOND INT64_C(1000000000)

int64_t clock_now(void); // nanoseconds from an arbitrary start; never goes back
double clock_seconds_since(int64_t start);
int64_t clock_unix_seconds(void);
int64_t clock_unix_milliseconds(void);
int64_t clock_thread_cpu(void);           // nanoseconds for which the calling thread has run
void clock_sleep_until(int64_t deadline); // on the scale of clock_now()
