// net/dialer.h: a client's connection to a server, as a pipe.
//
// The pipe can be used at once: what is sent waits for the handshake. Set its limit before the server has a
// reason to send much. Every failure, from an unknown host on, arrives as the pipe's closing reason. One
// thread at a time uses a dialer; net/dialer_thread.h gives it its own.
#pragma once

#include "net/address.h"
#include "net/keys.h"
#include "net/pipe.h"

typedef struct {
    Address address;
    KeyPair keys;
    bool has_expected_key; // if not, any server is taken at its word
    PublicKey expected_key;
} DialerOptions;

typedef enum {
    DIALER_CONNECTING,
    DIALER_CONNECTED,
    DIALER_KEY_CHANGED, // closed, with our key still unrevealed, because the server's is not the expected one
    DIALER_CLOSED,      // for any other reason
} DialerState;

// It is up to date before the pipe delivers anything, or closes.
typedef struct {
    DialerState state;
    bool has_server_key;
    PublicKey server_key; // which the server has proved to be its own
} DialerStatus;

typedef struct Dialer Dialer;

// Never blocks: a name is looked up in the background. pipe_close() the pipe, before or after dialer_close().
MUST_USE Err dialer_open(const DialerOptions *options, Dialer **out, Pipe **pipe, Error *error);
// If it is connected, delivers what is queued and the pipe's closing reason, for a few round trips and two
// seconds at most. May be NULL.
void dialer_close(Dialer *dialer);

// Receives, and sends all that the pipe holds, without blocking.
void dialer_pump(Dialer *dialer, int64_t now_ns);
DialerStatus dialer_status(const Dialer *dialer);

// For a loop that sleeps between pumps: until this socket (-1: none yet) is readable, or `wake` is called as
// for pipe_watch(), or that many milliseconds have passed (-1: it has nothing more to do).
int dialer_socket(const Dialer *dialer);
void dialer_watch(Dialer *dialer, void (*wake)(void *context), void *context);
int dialer_sleep_ms(const Dialer *dialer);
