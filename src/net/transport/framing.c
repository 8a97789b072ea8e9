#include "net/transport/framing.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_SIZE_BYTES = 10 };

void outbox_add(Outbox *outbox, Buffer message)
{
    array_push(&outbox->messages, message);
    outbox->bytes += message.count;
    outbox->largest = message.count > outbox->largest ? message.count : outbox->largest;
}

bool outbox_is_empty(const Outbox *outbox)
{
    return outbox->first == outbox->messages.count;
}

static void finish_first(Outbox *outbox)
{
    Buffer *messages = outbox->messages.items;
    array_free(&messages[outbox->first]);
    outbox->first++;
    outbox->taken = 0;
    outbox->is_begun = false;
    const size_t left = outbox->messages.count - outbox->first;
    if (left <= outbox->first) {
        memmove(messages, messages + outbox->first, left * sizeof *messages);
        outbox->messages.count = left;
        outbox->first = 0;
    }
    outbox->largest = left ? outbox->largest : 0;
}

void outbox_fill(Outbox *outbox, Buffer *packet, size_t room)
{
    while (!outbox_is_empty(outbox) && packet->count + MOST_SIZE_BYTES < room) {
        const Buffer *message = &outbox->messages.items[outbox->first];
        if (!outbox->is_begun)
            write_varint(packet, message->count);
        outbox->is_begun = true;
        const size_t left = message->count - outbox->taken;
        const size_t size = left < room - packet->count ? left : room - packet->count;
        if (size)
            write_bytes(packet, message->items + outbox->taken, size);
        outbox->taken += size;
        outbox->bytes -= size;
        if (size == left)
            finish_first(outbox);
    }
}

void outbox_free(Outbox *outbox)
{
    for (size_t i = outbox->first; i < outbox->messages.count; i++)
        array_free(&outbox->messages.items[i]);
    array_free(&outbox->messages);
    *outbox = (Outbox){0};
}

Err inbox_read(Inbox *inbox, Reader *packet, size_t limit, bool *is_whole, Buffer *out, Error *error)
{
    if (!inbox->missing) {
        const uint64_t size = read_varint(packet);
        if (packet->failed)
            return error_set(error, ERR_CORRUPT, "a malformed packet: a message's size is cut short");
        if (size > limit)
            return error_set(error, ERR_LIMIT,
                             "an oversized message: %" PRIu64 " bytes, and the limit is %zu", size, limit);
        inbox->missing = size;
    }
    const Bytes part =
        read_bytes(packet, inbox->missing < reader_left(packet) ? inbox->missing : reader_left(packet));
    write_bytes(&inbox->message, part.data, part.size);
    inbox->missing -= part.size;
    *is_whole = !inbox->missing;
    if (*is_whole) {
        *out = inbox->message;
        *inbox = (Inbox){0};
    }
    return ERR_NONE;
}

void inbox_free(Inbox *inbox)
{
    array_free(&inbox->message);
    inbox->missing = 0;
}
