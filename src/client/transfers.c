#include "client/transfers.h"

#include "base/words.h"
#include "client/save_files.h"
#include "platform/file.h"

static void end_download(Transfers *transfers)
{
    file_receiver_close(transfers->receiver);
    transfers->receiver = NULL;
}

static void end_upload(Transfers *transfers)
{
    file_sender_close(transfers->sender);
    transfers->sender = NULL;
    transfers->uploaded = (FileProgress){0};
}

void transfers_end(Transfers *transfers)
{
    end_download(transfers);
    end_upload(transfers);
}

void transfers_expect_download(Transfers *transfers)
{
    if (transfers->receiver)
        return;
    char *folder = user_data_path(WORLDS_FOLDER);
    transfers->receiver = file_receiver_create(folder);
    free(folder);
}

Err transfers_start_upload(Transfers *transfers, const char *path, Error *error)
{
    if (transfers->sender)
        return error_set(error, ERR_INVALID, _("another world is still being uploaded"));
    return file_sender_open(path, ++transfers->upload_request, &transfers->sender, error);
}

static void take_piece(Transfers *transfers, const FilePiece *piece, Toasts *toasts)
{
    Error error;
    if (file_receiver_take(transfers->receiver, piece, &error) != ERR_NONE)
        toasts_show(toasts, TONE_BAD, _("the download failed: %s"), error.message);
    else if (file_receiver_path(transfers->receiver))
        toasts_show(toasts, TONE_GOOD, _("downloaded to %s"), file_receiver_path(transfers->receiver));
    else
        return;
    end_download(transfers);
}

void transfers_take(Transfers *transfers, const Message *message, Toasts *toasts)
{
    if (message->kind == MESSAGE_DOWNLOAD && transfers->receiver)
        take_piece(transfers, &message->piece, toasts);
    else if (message->kind == MESSAGE_REFUSED && message->refused.cause == MESSAGE_UPLOAD &&
             message->request == transfers->upload_request)
        end_upload(transfers);
}

void transfers_advance(Transfers *transfers, Link *link, Toasts *toasts, int64_t now)
{
    if (!transfers->sender)
        return;
    transfers->uploaded = file_sender_pump(transfers->sender, link, now);
    if (file_progress_is_whole(transfers->uploaded)) {
        toasts_show(toasts, TONE_PLAIN, _("the world is sent, and the server will open it"));
        end_upload(transfers);
    }
}

FileProgress transfers_downloaded(const Transfers *transfers)
{
    return transfers->receiver ? file_receiver_progress(transfers->receiver) : (FileProgress){0};
}
