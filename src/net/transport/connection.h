// net/transport/connection.h: relays one pipe over one ENet peer, and holds that peer to the rules. Listeners
// and dialers both use it; they do the handshake's arithmetic, and act on how it ends.
#pragma once

#include "net/dialer.h"
#include "net/listener.h"
#include "net/transport/channel.h"
#include "net/transport/flow.h"
#include "net/transport/framing.h"
#include "net/transport/notice.h"

// The first byte in a SURE packet's seal.
typedef enum { SURE_MESSAGES, SURE_GOODBYE /* and its reason, if any */ } SureKind;

enum { HANDSHAKE_MOST_BYTES = 128, CLOSING_MOST_SECONDS = 2 };

typedef enum {
    CONNECTION_UNUSED,
    CONNECTION_GREETING, // there are no keys yet, and nothing is allocated
    CONNECTION_OPEN,
    CONNECTION_DRAINING, // the pipe has closed, and what it held is still going out
    CONNECTION_PARTING,  // the goodbye awaits its acknowledgement
    CONNECTION_OVER,     // for its owner to release
} ConnectionState;

// It must not move while it is in use.
typedef struct {
    ConnectionState state;
    bool is_server;
    ListenerLimits limits; // a rate of zero is none
    ENetPeer *peer;
    ENetAddress address;
    int64_t begun_ns, heard_ns, parted_ns;
    Flow flow;
    Traffic traffic;
    Rate packets, bytes, messages;
    uint32_t answers_owed; // packets that it may send for free, as it has to acknowledge ours

    Handshake handshake;
    uint8_t greeting[HANDSHAKE_MOST_BYTES]; // the message of the handshake that waits to be read
    size_t greeting_size;
    bool is_confirmed; // the other side is known to have the keys

    Channel channel;
    Pipe *pipe;
    Outbox outbox;
    Inbox inbox;
    Buffer plain; // scratch
    Error goodbye;

    Error fault;     // why we ended it, if it was not the pipe's wish
    Refusal refusal; // to tell a peer with which there are no keys
} Connection;

void connection_begin(Connection *connection, ENetPeer *peer, const ENetAddress *address, bool is_server,
                      const ListenerLimits *limits, int64_t now_ns);
// Resets the peer, closes the pipe if that is still open, and leaves it unused.
void connection_release(Connection *connection);

// For the endpoint's hooks.
bool connection_screen(Connection *connection, const ENetAddress *from, Bytes datagram, int64_t now_ns);
void connection_receive(Connection *connection, Bytes packet, bool is_reliable, int64_t now_ns);
void connection_count_sent(Connection *connection, size_t wire_bytes);

// Steps of the handshake. If one fails, so has the connection.
void connection_begin_handshake(Connection *connection, const KeyPair *keys);
bool connection_read_greeting(Connection *connection, Buffer *payload);
bool connection_write_greeting(Connection *connection, Bytes payload);
// After its last message. Takes the end of the pipe that is to be relayed.
void connection_open(Connection *connection, Pipe *pipe);

// Between receiving and sending. It queues no more SURE data once it has queued `budget` bytes.
void connection_update(Connection *connection, size_t budget, int64_t now_ns);
void connection_report_traffic(Connection *connection);

// Ends it after all that the pipe holds, with the pipe's own reason if that is closed.
void connection_finish(Connection *connection, const char *reason);
// Whether a program that is closing since `since_ns` should still wait for it.
bool connection_is_worth_waiting_for(const Connection *connection, int64_t since_ns, int64_t now_ns);
// Ends it before its handshake has.
void connection_refuse(Connection *connection, Refusal refusal);

// For tests and fuzzing, which need the keys to play a peer that breaks the rules.
Connection *dialer_connection(Dialer *dialer);
Connection *listener_connection(Listener *listener, size_t slot);
