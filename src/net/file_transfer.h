// net/file_transfer.h: a world's file on its way over a link, in UPLOAD or DOWNLOAD pieces.
//
// To upload, open a sender and pump it each frame. A REFUSED with its request ends the upload: close the
// sender. The outcome comes as a LINE. To download, say "/download" and give the DOWNLOAD pieces to a
// receiver. Make one only when the player has asked, so that no server can fill their disk.
#pragma once

#include "net/link.h"

enum { UPLOAD_MAX_BYTES = 128 << 20, DOWNLOAD_MAX_BYTES = 1 << 30 };

// How much of a file has passed. All zero: nothing yet.
typedef struct {
    uint64_t done, size;
} FileProgress;

static inline bool file_progress_is_whole(FileProgress progress)
{
    return progress.size && progress.done == progress.size;
}

// Counts the piece, unless it is empty, out of order, or of a file that is over `limit` or has changed size.
MUST_USE Err file_progress_add(FileProgress *progress, const FilePiece *piece, uint64_t limit, Error *error);

typedef struct FileSender FileSender;

// For an upload. Refuses an empty file and one over UPLOAD_MAX_BYTES. Errors name the file.
MUST_USE Err file_sender_open(const char *path, uint32_t request, FileSender **out, Error *error);
// Takes the bytes, of which there are some.
FileSender *file_sender_create(MessageKind kind, const char *name, Buffer bytes);
void file_sender_close(FileSender *sender); // may be NULL

// Sends the next pieces if the link has room, at 7.5 MiB a second at most. Call it as often as you like.
FileProgress file_sender_pump(FileSender *sender, Link *link, int64_t now_ns);

typedef struct FileReceiver FileReceiver;

FileReceiver *file_receiver_create(const char *folder); // which the first piece makes, if it is absent
void file_receiver_close(FileReceiver *receiver);       // leaves nothing of an unfinished file. May be NULL

// After a failure, only close the receiver.
MUST_USE Err file_receiver_take(FileReceiver *receiver, const FilePiece *piece, Error *error);
FileProgress file_receiver_progress(const FileReceiver *receiver);
// NULL until the file is whole. It is a new .brz in the folder, under a harmless form of the sender's name.
const char *file_receiver_path(const FileReceiver *receiver);
