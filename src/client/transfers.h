// client/transfers.h: the world's file on its way to or from the server, when the player has asked for that.
#pragma once

#include "client/toasts.h"
#include "net/file_transfer.h"

// All zero: none.
typedef struct {
    FileReceiver *receiver;
    FileSender *sender;
    uint32_t upload_request;
    FileProgress uploaded;
} Transfers;

void transfers_end(Transfers *transfers);

// Lets the server send one file, into the user's worlds folder.
void transfers_expect_download(Transfers *transfers);
MUST_USE Err transfers_start_upload(Transfers *transfers, const char *path, Error *error);

// Give it every message.
void transfers_take(Transfers *transfers, const Message *message, Toasts *toasts);
void transfers_advance(Transfers *transfers, Link *link, Toasts *toasts, int64_t now);

// All zero when nothing is on its way down.
FileProgress transfers_downloaded(const Transfers *transfers);
