#include "net/file_transfer.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/file_claim.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    PIECE_BYTES = 64 << 10,
    BACKLOG_BYTES = 2 * PIECE_BYTES, // all else that is sent surely waits behind this much
    PIECES_PER_SECOND = 120,         // well below what a server calls flooding
    PIECE_BURST = 4,
};

#define EXTENSION ".brz"

Err file_progress_add(FileProgress *progress, const FilePiece *piece, uint64_t limit, Error *error)
{
    if (piece->size > limit)
        return error_set(error, ERR_LIMIT, "the file has %" PRIu64 " bytes, and the limit is %" PRIu64 " MiB",
                         piece->size, limit >> 20);
    if (piece->offset != progress->done || (progress->size && piece->size != progress->size))
        return error_set(error, ERR_INVALID, "a piece of the file came out of order");
    if (!piece->bytes.count || piece->bytes.count > piece->size - piece->offset)
        return error_set(error, ERR_INVALID, "a piece of the file is empty, or reaches past its end");
    *progress = (FileProgress){progress->done + piece->bytes.count, piece->size};
    return ERR_NONE;
}

struct FileSender {
    Message message; // its piece borrows from `bytes`
    Buffer bytes;
    int64_t next_piece_at;
};

FileSender *file_sender_create(MessageKind kind, const char *name, Buffer bytes)
{
    FileSender *sender = NEW(FileSender);
    *sender = (FileSender){{.kind = kind, .piece.size = bytes.count}, bytes, INT64_MIN};
    snprintf(sender->message.piece.name, sizeof sender->message.piece.name, "%s", name);
    text_make_printable(sender->message.piece.name);
    return sender;
}

Err file_sender_open(const char *path, uint32_t request, FileSender **out, Error *error)
{
    Buffer bytes = {0};
    Err result = file_read(path, UPLOAD_MAX_BYTES, &bytes, error);
    if (!result && !bytes.count)
        result = error_set(error, ERR_INVALID, "it is empty");
    if (result) {
        array_free(&bytes);
        error_prefix(error, "%s", path);
        return result;
    }
    *out = file_sender_create(MESSAGE_UPLOAD, path_file_name(path), bytes);
    (*out)->message.request = request;
    return ERR_NONE;
}

void file_sender_close(FileSender *sender)
{
    if (sender)
        array_free(&sender->bytes);
    free(sender);
}

FileProgress file_sender_pump(FileSender *sender, Link *link, int64_t now_ns)
{
    const int64_t interval = NS_PER_SECOND / PIECES_PER_SECOND,
                  earliest = now_ns - (PIECE_BURST - 1) * interval;
    FilePiece *piece = &sender->message.piece;
    if (sender->next_piece_at < earliest)
        sender->next_piece_at = earliest;
    while (piece->offset < piece->size && sender->next_piece_at <= now_ns &&
           pipe_traffic(link_pipe(link)).backlog < BACKLOG_BYTES) {
        const uint64_t left = piece->size - piece->offset;
        piece->bytes =
            (Buffer){sender->bytes.items + piece->offset, left < PIECE_BYTES ? left : PIECE_BYTES, 0};
        link_send(link, &sender->message, NULL);
        piece->offset += piece->bytes.count;
        sender->next_piece_at += interval;
    }
    return (FileProgress){piece->offset, piece->size};
}

struct FileReceiver {
    char *folder, *stem, *path;
    NewFile file;
    FileProgress progress;
};

FileReceiver *file_receiver_create(const char *folder)
{
    FileReceiver *receiver = NEW(FileReceiver);
    receiver->folder = text_copy(folder);
    return receiver;
}

void file_receiver_close(FileReceiver *receiver)
{
    if (!receiver)
        return;
    new_file_abandon(&receiver->file);
    free(receiver->folder);
    free(receiver->stem);
    free(receiver->path);
    free(receiver);
}

// Nothing in it means anything to a file system or a shell, and it is neither hidden nor an option.
static char *harmless_stem(const char *name)
{
    const size_t length = strlen(name) - (text_ends_with_any_case(name, EXTENSION) ? strlen(EXTENSION) : 0);
    char *stem = length ? text_from_bytes(name, length) : text_copy("World");
    text_make_printable(stem);
    for (char *at = stem; *at; at++)
        if ((uint8_t)*at < 0x80 && !isalnum((uint8_t)*at) && (at == stem || !strchr(" -", *at)))
            *at = '_';
    return stem;
}

static char *unused_path(const FileReceiver *receiver)
{
    char *path = text_format("%s/%s" EXTENSION, receiver->folder, receiver->stem);
    for (unsigned number = 2; file_exists(path); number++) {
        free(path);
        path = text_format("%s/%s %u" EXTENSION, receiver->folder, receiver->stem, number);
    }
    return path;
}

static Err begin_file(FileReceiver *receiver, const char *name, Error *error)
{
    receiver->stem = harmless_stem(name);
    TRY(folder_make(receiver->folder, error));
    char *path = unused_path(receiver);
    const Err result = new_file_begin(path, &receiver->file, error);
    free(path);
    return result;
}

// The name is picked again, since a file may have taken it meanwhile.
static Err finish_file(FileReceiver *receiver, Error *error)
{
    FileClaim *claim = file_claim_waiting(receiver->folder);
    char *path = unused_path(receiver);
    free(receiver->file.path);
    receiver->file.path = text_copy(path);
    const Err result = new_file_commit(&receiver->file, error);
    file_claim_release(claim);
    if (result)
        free(path);
    else
        receiver->path = path;
    return result;
}

static Err write_piece(FileReceiver *receiver, const FilePiece *piece, Error *error)
{
    if (!piece->offset)
        TRY(begin_file(receiver, piece->name, error));
    if (fwrite(piece->bytes.items, 1, piece->bytes.count, receiver->file.stream) != piece->bytes.count)
        return error_set(error, ERR_IO, "cannot write it: %s", strerror(errno));
    return file_progress_is_whole(receiver->progress) ? finish_file(receiver, error) : ERR_NONE;
}

Err file_receiver_take(FileReceiver *receiver, const FilePiece *piece, Error *error)
{
    TRY(file_progress_add(&receiver->progress, piece, DOWNLOAD_MAX_BYTES, error));
    const Err result = write_piece(receiver, piece, error);
    if (result)
        error_prefix(error, "%s", receiver->folder);
    return result;
}

FileProgress file_receiver_progress(const FileReceiver *receiver)
{
    return receiver->progress;
}

const char *file_receiver_path(const FileReceiver *receiver)
{
    return receiver->path;
}
