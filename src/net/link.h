// net/link.h: one end of a reliable, ordered connection between a client and a server in one process.
//
// Messages cross it as bytes, as they would a network. The two ends may be used by different threads, and
// any number of threads may send on one. Nothing blocks.
#pragma once

#include "net/message.h"

typedef struct Link Link;

void link_create_pair(Link **client_end, Link **server_end);
// Frees this end. The other still receives all that was sent.
void link_close(Link *link);

// Encodes the message and keeps nothing of it. A WELCOME's world is copied, which shares its bricks.
// `catalog` is as for message_encode(). What is sent to a closed end is dropped.
void link_send(Link *link, const Message *message, const Catalog *catalog);
// Sends what message_encode() made, so that a message for many is encoded once.
void link_send_bytes(Link *link, Bytes bytes);

typedef enum {
    LINK_EMPTY,     // nothing has come
    LINK_MESSAGE,   // `out` is filled in: message_free() it
    LINK_MALFORMED, // a message was dropped, and `error` says why
    LINK_CLOSED,    // the other end has gone, and nothing is left to receive
} LinkResult;

// `catalog` is that of the receiver's world. A client passes NULL until WELCOME has given it one.
LinkResult link_receive(Link *link, Catalog *catalog, Message *out, Error *error);
