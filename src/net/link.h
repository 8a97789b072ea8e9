// net/link.h: one end of a conversation between a client and a server: messages over a pipe.
//
// One thread at a time uses an end. Nothing blocks.
#pragma once

#include "net/message.h"

typedef struct Link Link;

// Takes the pipe. `side` is what this end is. `is_remote`: a network lies between, so a world cannot be
// handed over, and long messages are worth compressing.
Link *link_create(Pipe *pipe, Sender side, bool is_remote);
// Frees this end. The other still receives all that was sent, and then `reason`, which may be NULL.
void link_close(Link *link, const char *reason);

Pipe *link_pipe(const Link *link);
bool link_is_remote(const Link *link);

// Encodes the message, keeps nothing of it, and returns its size. A WELCOME's world is copied, which shares
// its bricks. `catalog` is that of the sender's world, or NULL for kinds without an edit or a patch.
size_t link_send(Link *link, const Message *message, const Catalog *catalog);

typedef enum {
    LINK_EMPTY,     // nothing has come
    LINK_MESSAGE,   // `out` is filled in: message_free() it
    LINK_MALFORMED, // `error` says why. Nothing later can be trusted
    LINK_CLOSED,    // nothing is left. `error` has the other end's reason, or ERR_NONE if it gave none
} LinkResult;

// `catalog` is that of the receiver's world, or NULL while a client has none.
LinkResult link_receive(Link *link, Catalog *catalog, Message *out, Error *error);
// The same, for what the caller has had from pipe_receive(). It takes the parcel.
LinkResult link_take(Link *link, PipeResult received, Parcel parcel, Catalog *catalog, Message *out,
                     Error *error);

// Borrows the count of rows that a client may still add to its server's catalog.
void link_allow_rows(Link *link, uint32_t *allowance);
