// server/keeping/errand.h: slow work that the tick starts and later collects. It has a thread of its own,
// because a job would queue behind the meshing of a whole world.
#pragma once

#include "base/error.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <stdbool.h>

// All zero is idle. It must not move while it is out.
typedef struct {
    bool is_out; // started, and not yet collected
    Err result;
    Error error;

    Err (*run)(void *context, Error *error);
    void *context;
    Thread *thread;
    atomic_bool is_over;
} Errand;

void errand_start(Errand *errand, Err (*run)(void *context, Error *error), void *context);
// True once, when it has ended. The result, the error and all that it wrote may then be read.
bool errand_collect(Errand *errand);
void errand_wait(Errand *errand); // until it has ended; it is still to be collected
