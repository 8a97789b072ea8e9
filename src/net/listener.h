// net/listener.h: a server's UDP port. Each peer that proves its key becomes a pipe.
//
// One thread at a time uses a listener; its pipes may go to any. A peer that breaks a rule or a limit is
// dropped: the reason is logged, sent to it, and given as its pipe's closing reason. docs/networking.md has
// the protocol.
#pragma once

#include "net/discovery.h"
#include "net/keys.h"
#include "net/pipe.h"

// Zero means the default. A peer may be ahead of each rate by four seconds' worth.
typedef struct {
    uint32_t peers_per_address;      // 10
    uint32_t connections_per_minute; // 30, from one address
    bool is_loopback_limited;        // by those two

    uint32_t packets_per_second;  // 4,000 from one peer, besides its acknowledgements
    uint32_t bytes_per_second;    // 4 MiB. A dialer is told this, and keeps to half of it
    uint32_t messages_per_second; // 2,000
    size_t unread_bytes;          // 4 MiB in its pipe, besides one message of the pipe's limit
    size_t backlog_bytes;         // 64 MiB on their way to it, besides the largest message
    uint32_t silence_seconds;     // 20
} ListenerLimits;

typedef struct {
    const char *bind; // an IPv4 address or a name. NULL or empty: every interface
    uint16_t port;    // 0: any that is free
    KeyPair keys;
    uint32_t most_peers; // 0: 100. Up to LISTENER_MOST_PEERS
    ListenerLimits limits;

    ServerInfo info; // for the LAN list
    bool is_unlisted;

    // May be NULL. Gets one printable line with no line end, and only a few each second.
    void (*log)(void *context, const char *line);
    void *log_context;
} ListenerOptions;

enum { LISTENER_MOST_PEERS = 4000 };

typedef struct Listener Listener;

MUST_USE Err listener_open(const ListenerOptions *options, Listener **out, Error *error);
// Delivers what is queued and each pipe's closing reason, for two seconds at most. The peers of pipes that
// are still open are told that the server has shut down. Accepted pipes are still their holders' to close.
// May be NULL.
void listener_close(Listener *listener);

uint16_t listener_port(const Listener *listener);
void listener_set_info(Listener *listener, const ServerInfo *info);

// Neither blocks. Call the first before each tick, and the second after it, to send all that its pipes hold.
void listener_receive(Listener *listener, int64_t now_ns);
void listener_send(Listener *listener, int64_t now_ns);
void listener_pump(Listener *listener, int64_t now_ns); // both
bool listener_has_backlog(const Listener *listener);    // more than one send could take
// The next peer that has finished its handshake. pipe_close() the pipe, which sends the peer away.
bool listener_accept(Listener *listener, Pipe **pipe, Peer *peer);
