// server/keeping/background.h: slow work that the tick starts and later collects. It has a thread of its own,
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
} Background;

void background_start(Background *background, Err (*run)(void *context, Error *error), void *context);
// True once, when it has ended. The result, the error and all that it wrote may then be read.
bool background_collect(Background *background);
void background_wait(Background *background); // until it has ended; it is still to be collected
