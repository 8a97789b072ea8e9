// net/dialer_thread.h: a dialer that is pumped on a thread of its own, which sleeps until there is traffic.
// So a slow frame delays no acknowledgement, and a game that is busy loading stays connected.
#pragma once

#include "net/dialer.h"

typedef struct DialerThread DialerThread;

// As dialer_open() and dialer_close().
MUST_USE Err dialer_thread_start(const DialerOptions *options, DialerThread **out, Pipe **pipe, Error *error);
void dialer_thread_stop(DialerThread *thread);

DialerStatus dialer_thread_status(DialerThread *thread);
