#include "platform/clock.h"

#include <errno.h>

#include <time.h>

int64_t clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_SECOND + now.tv_nsec;
}

double clock_seconds_since(int64_t start)
{
    return (double)(clock_now() - start) / NS_PER_SECOND;
}

int64_t clock_unix_seconds(void)
{
    return time(NULL);
}

int64_t clock_unix_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t clock_thread_cpu(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return used.tv_sec * NS_PER_SECOND + used.tv_nsec;
}

void clock_sleep_until(int64_t deadline)
{
    const struct timespec until = {deadline / NS_PER_SECOND, deadline % NS_PER_SECOND};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR) {
    }
}
