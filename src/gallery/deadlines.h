// gallery/deadlines.h: answers 408 to a connection whose request comes too slowly, and shuts it.
//
// libmicrohttpd only times silence, so a byte now and then would hold a thread for ever.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Deadlines Deadlines;
typedef struct Watch Watch;

Deadlines *deadlines_start(void);
void deadlines_stop(Deadlines *deadlines); // once nothing is watched

Watch *watch_begin(Deadlines *deadlines, int socket);
void watch_end(Watch *watch); // before the socket is closed
// As from clock_now(); zero: none, for while it is answered. False if it has been shut already.
bool watch_set(Watch *watch, int64_t deadline);
