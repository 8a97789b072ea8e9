#include "net/link.h"

#include "net/squeeze.h"

// A server's long message may be compressed. This is then its first byte, which no kind has.
enum { SQUEEZED = 0xff, SQUEEZE_FROM_BYTES = 400 };

struct Link {
    Pipe *pipe;
    bool is_remote;
    // A server's rows are spelt once for each world. A client's are for each message, so that it cannot make
    // the server remember ever more.
    RowWriter writer;
    RowReader reader;
};

Link *link_create(Pipe *pipe, Sender side, bool is_remote)
{
    Link *link = NEW(Link);
    *link = (Link){.pipe = pipe,
                   .is_remote = is_remote,
                   .writer.sender = side,
                   .reader.sender = side == FROM_CLIENT ? FROM_SERVER : FROM_CLIENT};
    if (side == FROM_CLIENT)
        pipe_set_limit(pipe, LIMIT_BLOB_BYTES);
    return link;
}

void link_close(Link *link, const char *reason)
{
    pipe_close(link->pipe, reason);
    row_writer_free(&link->writer);
    row_reader_free(&link->reader);
    free(link);
}

Pipe *link_pipe(const Link *link)
{
    return link->pipe;
}

bool link_is_remote(const Link *link)
{
    return link->is_remote;
}

void link_allow_rows(Link *link, uint32_t *allowance)
{
    link->reader.allowance = allowance;
}

static void squeeze_if_smaller(Buffer *bytes)
{
    Buffer squeezed = {0};
    write_u8(&squeezed, SQUEEZED);
    squeeze((Bytes[]){buffer_bytes(bytes)}, 1, SQUEEZE_QUICKLY, &squeezed);
    if (squeezed.count < bytes->count) {
        bytes->count = 0;
        write_bytes(bytes, squeezed.items, squeezed.count);
    }
    array_free(&squeezed);
}

enum { USUAL_BYTES = 512 }; // holds most messages, which then need not grow

size_t link_send(Link *link, const Message *message, const Catalog *catalog)
{
    const MessageKind kind = message->kind;
    Parcel parcel = {.delivery = message_delivery(kind)};
    array_reserve(&parcel.bytes, USUAL_BYTES);
    if (kind == MESSAGE_WELCOME || link->writer.sender == FROM_CLIENT)
        row_writer_free(&link->writer);
    link->writer.out = &parcel.bytes;
    link->writer.catalog = catalog;
    message_encode(message, &link->writer);
    if (kind == MESSAGE_WELCOME && message->world && !link->is_remote)
        parcel.world = world_copy(message->world);
    if (link->is_remote && link->writer.sender == FROM_SERVER && parcel.bytes.count >= SQUEEZE_FROM_BYTES &&
        parcel.delivery == DELIVERY_SURE && kind != MESSAGE_CHUNK && kind != MESSAGE_DOWNLOAD)
        squeeze_if_smaller(&parcel.bytes);
    const size_t size = parcel.bytes.count;
    pipe_send(link->pipe, parcel);
    return size;
}

static Err open_parcel(Link *link, Parcel *parcel, Message *out, Error *error)
{
    const Bytes bytes = buffer_bytes(&parcel->bytes);
    if (link->reader.sender == FROM_SERVER && bytes.size && bytes.data[0] == SQUEEZED) {
        Buffer plain = {0};
        const Err result =
            unsqueeze((Bytes){bytes.data + 1, bytes.size - 1}, LIMIT_BLOB_BYTES, &plain, error);
        array_free(&parcel->bytes);
        parcel->bytes = plain;
        TRY(result);
    }
    TRY(message_decode(buffer_bytes(&parcel->bytes), &link->reader, out, error));
    const MessageKind kind = out->kind;
    if (parcel->delivery != DELIVERY_SURE && message_delivery(kind) == DELIVERY_SURE) {
        message_free(out);
        return error_set(error, ERR_CORRUPT, "message \"%s\" came unreliably", message_name(kind));
    }
    if (kind == MESSAGE_WELCOME || link->reader.sender == FROM_CLIENT)
        row_reader_free(&link->reader);
    out->world = parcel->world;
    parcel->world = NULL;
    return ERR_NONE;
}

LinkResult link_take(Link *link, PipeResult received, Parcel parcel, Catalog *catalog, Message *out,
                     Error *error)
{
    *out = (Message){0};
    link->reader.catalog = catalog;
    const LinkResult result = received == PIPE_EMPTY                   ? LINK_EMPTY
                              : received == PIPE_CLOSED                ? LINK_CLOSED
                              : open_parcel(link, &parcel, out, error) ? LINK_MALFORMED
                                                                       : LINK_MESSAGE;
    parcel_free(&parcel);
    return result;
}

LinkResult link_receive(Link *link, Catalog *catalog, Message *out, Error *error)
{
    Parcel parcel;
    const PipeResult received = pipe_receive(link->pipe, &parcel, error);
    return link_take(link, received, parcel, catalog, out, error);
}
