// net/transport/framing.h: packs messages into packets and out again. Each is its size, as a varint, and its
// bytes. Many may share a packet, and one may go on through many; only a size is never split.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// All zero is empty, in both.
typedef struct {
    ARRAY(Buffer) messages;
    size_t first, taken; // the next message, and how much of it has gone
    bool is_begun;
    size_t bytes, largest; // still to go; and the largest message since it was last empty
} Outbox;

void outbox_add(Outbox *outbox, Buffer message); // takes it
bool outbox_is_empty(const Outbox *outbox);
// Appends to `packet` until that has `room` bytes in all.
void outbox_fill(Outbox *outbox, Buffer *packet, size_t room);
void outbox_free(Outbox *outbox);

typedef struct {
    Buffer message; // grows only as its bytes arrive
    size_t missing;
} Inbox;

// Reads from a packet, which has bytes left, up to the end of one message. If that is now whole, it goes to
// `out`.
MUST_USE Err inbox_read(Inbox *inbox, Reader *packet, size_t limit, bool *is_whole, Buffer *out,
                        Error *error);
void inbox_free(Inbox *inbox);
