// net/listener_thread.h: a listener that a thread of its own serves, in step with a server's ticks.
//
// So handshakes and floods take no time from a tick, and connections outlast one that takes long. One other
// thread at a time calls these, and none of them waits for the network but the last.
#pragma once

#include "net/listener.h"

typedef struct ListenerThread ListenerThread;

// The options' log is called only from within these functions.
MUST_USE Err listener_thread_start(const ListenerOptions *options, ListenerThread **out, Error *error);

uint16_t listener_thread_port(const ListenerThread *thread);
int64_t listener_thread_cpu(const ListenerThread *thread); // the nanoseconds that it has used

bool listener_thread_accept(ListenerThread *thread, Pipe **pipe, Peer *peer); // as listener_accept()

// After a tick: has it send what the pipes hold now, and fill them again just before `next_tick`.
void listener_thread_flush(ListenerThread *thread, const ServerInfo *info, int64_t next_tick);

void listener_thread_stop(ListenerThread *thread); // as listener_close(). May be NULL
