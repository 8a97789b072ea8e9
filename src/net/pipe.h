// net/pipe.h: one end of a connection that carries whole messages as bytes.
//
// The other end is in this process: a server or a client holds it, or a transport that relays it over a
// network. The two ends may be used by different threads. Nothing blocks.
#pragma once

#include "world/world.h"

// Of the transport and all messages. The two sides must have the same.
enum { PROTOCOL_VERSION = 8 };

typedef enum {
    DELIVERY_SURE,   // arrives once, in order
    DELIVERY_LATEST, // may be lost, and never arrives after a later one of its kind
} Delivery;

enum { PIPE_LATEST_MAX_BYTES = 1100 }; // so that it fits one datagram; a transport asserts it

typedef struct {
    Buffer bytes;
    Delivery delivery;
    World *world; // may be NULL. It crosses only where there is no network, and is owned by the parcel
} Parcel;

void parcel_free(Parcel *parcel);

// Who is at a server's other end.
typedef struct {
    Uuid id;          // follows from their public key, which the handshake has proved
    char address[48]; // the host alone, without a port. Empty: they are in this process
} Peer;

typedef struct Pipe Pipe;

void pipe_create_pair(Pipe **first, Pipe **second);
// Frees this end. The other still receives all that was sent, and then `reason`, which may be NULL.
void pipe_close(Pipe *pipe, const char *reason);

// Takes the parcel. What is sent to a closed end is dropped.
void pipe_send(Pipe *pipe, Parcel parcel);

typedef enum {
    PIPE_EMPTY,
    PIPE_PARCEL, // parcel_free() it
    PIPE_CLOSED, // nothing is left. `error` has the reason, or ERR_NONE if the other end simply left
} PipeResult;

PipeResult pipe_receive(Pipe *pipe, Parcel *out, Error *error);
bool pipe_has_news(const Pipe *pipe); // that would not yield PIPE_EMPTY

// A transport drops a peer that announces a larger message to this end. It starts at PIPE_FIRST_LIMIT.
enum { PIPE_FIRST_LIMIT = 1024 };
void pipe_set_limit(Pipe *pipe, size_t message_bytes);

typedef struct {
    uint64_t bytes_sent, bytes_received; // ever. Over a network they include all headers, down to IP's
    size_t backlog;                      // bytes that were sent here and have not yet reached the other side
    float round_trip_ms, loss;           // `loss` is from 0 to 1
} Traffic;

Traffic pipe_traffic(const Pipe *pipe);

// For a transport, about the end that it relays for.

size_t pipe_other_limit(const Pipe *pipe);
size_t pipe_other_unread_bytes(const Pipe *pipe);
// As that end sees it. What still waits in the pipe is added to the backlog.
void pipe_report_traffic(Pipe *pipe, Traffic traffic);
// From now on that end calls `wake` when it sends or closes, on its own thread. `wake` must not use the pipe.
void pipe_watch(Pipe *pipe, void (*wake)(void *context), void *context);
