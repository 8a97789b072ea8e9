#include "server/keeping/transfers.h"

#include "base/text.h"
#include "net/file_transfer.h"
#include "platform/clock.h"
#include "server/commands/command.h"
#include "server/keeping/plans.h"
#include "server/keeping/state.h"

enum {
    MOST_DOWNLOADS = 4, // each holds its file in memory
    DOWNLOAD_PAUSE_TICKS = 60 * TICKS_PER_SECOND,
    STALL_TICKS = 30 * TICKS_PER_SECOND, // without a piece, either way
    UPLOAD_TICKS = 30 * 60 * TICKS_PER_SECOND,
};

// A client's download.
struct Transfer {
    FileSender *sender;
    uint64_t sent, stalls_at;
};

typedef struct {
    Uuid player;
    uint64_t until; // a tick
} Pause;

typedef struct {
    const Client *client; // NULL: there is none
    Buffer bytes;
    FileProgress progress;
    uint64_t stalls_at, ends_at;
} Upload;

struct Transfers {
    ARRAY(Pause) pauses; // they outlast a connection
    Upload upload;
};

Transfers *transfers_create(void)
{
    return NEW(Transfers);
}

static void end_upload(Upload *upload)
{
    array_free(&upload->bytes);
    *upload = (Upload){0};
}

void transfers_destroy(Transfers *transfers)
{
    end_upload(&transfers->upload);
    array_free(&transfers->pauses);
    free(transfers);
}

static void end_download(Client *client)
{
    if (client->transfer)
        file_sender_close(client->transfer->sender);
    free(client->transfer);
    client->transfer = NULL;
}

void transfers_part(Server *server, Client *client)
{
    end_download(client);
    if (server->keeper->transfers->upload.client == client)
        end_upload(&server->keeper->transfers->upload);
}

static Err check_pause(Transfers *transfers, Uuid player, uint64_t tick, Error *error)
{
    for (size_t i = transfers->pauses.count; i-- > 0;) {
        const Pause pause = transfers->pauses.items[i];
        if (pause.until <= tick)
            array_remove_unordered(&transfers->pauses, i);
        else if (uuid_equal(pause.player, player))
            return error_set(error, ERR_LIMIT, "you can download the world again in %d s",
                             (int)((pause.until - tick + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND));
    }
    return ERR_NONE;
}

static Err refuse_second_download(Error *error)
{
    return error_set(error, ERR_LIMIT, "you are downloading the world already");
}

Err transfers_ask_download(Server *server, const Client *client, Error *error)
{
    Transfers *transfers = server->keeper->transfers;
    if (client->transfer)
        return refuse_second_download(error);
    TRY(check_pause(transfers, client->peer.id, server->game->tick, error));
    size_t count = tasks_count(server, plan_download);
    for (size_t i = 0; i < server->clients.count; i++)
        count += server->clients.items[i]->transfer != NULL;
    if (count >= MOST_DOWNLOADS)
        return error_set(error, ERR_LIMIT, "%d others are downloading the world: try again soon",
                         MOST_DOWNLOADS);
    TRY(tasks_add(
        server,
        (Task){.steps = plan_download, .caller = client->peer.id, .permission = PERMISSION_DOWNLOAD_WORLD},
        error));
    array_push(&transfers->pauses, (Pause){client->peer.id, server->game->tick + DOWNLOAD_PAUSE_TICKS});
    return ERR_NONE;
}

Err transfers_start_download(Server *server, Task *task, Error *error)
{
    Client *client = caller_client(server, task->caller);
    if (!client)
        return ERR_NONE;
    if (client->transfer)
        return refuse_second_download(error);
    if (task->bytes.count > DOWNLOAD_MAX_BYTES)
        return error_set(error, ERR_LIMIT, "the world takes more than the %d MiB that can be downloaded",
                         DOWNLOAD_MAX_BYTES >> 20);
    server_log(server, "World", "sending %s to %s: %zu bytes", task->open_title, client->name,
               task->bytes.count);
    task_answer(task, "sending %s: %zu kB", task->open_title, (task->bytes.count + 999) / 1000);
    client->transfer = NEW(Transfer);
    *client->transfer = (Transfer){file_sender_create(MESSAGE_DOWNLOAD, task->open_title, task->bytes), 0,
                                   server->game->tick + STALL_TICKS};
    task->bytes = (Buffer){0};
    return ERR_NONE;
}

static Err pump_download(Server *server, Client *client, Error *error)
{
    Transfer *transfer = client->transfer;
    const uint64_t tick = server->game->tick;
    TRY(member_check(server->game, client->member, PERMISSION_DOWNLOAD_WORLD, error));
    const FileProgress progress =
        file_sender_pump(transfer->sender, client->link, (int64_t)tick * (NS_PER_SECOND / TICKS_PER_SECOND));
    if (progress.done > transfer->sent)
        *transfer = (Transfer){transfer->sender, progress.done, tick + STALL_TICKS};
    if (tick >= transfer->stalls_at)
        return error_set(error, ERR_IO, "nothing has got through for %d s", STALL_TICKS / TICKS_PER_SECOND);
    if (file_progress_is_whole(progress))
        end_download(client);
    return ERR_NONE;
}

void transfers_tick(Server *server)
{
    Error error;
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *client = server->clients.items[i];
        if (client->transfer && pump_download(server, client, &error) != ERR_NONE) {
            end_download(client);
            keeper_answer(server, client->peer.id, LINE_ERROR, "the download is given up: %s", error.message);
        }
    }
    Upload *upload = &server->keeper->transfers->upload;
    if (upload->client &&
        (server->game->tick >= upload->stalls_at || server->game->tick >= upload->ends_at)) {
        keeper_answer(server, upload->client->peer.id, LINE_ERROR,
                      "the upload is given up: it took too long");
        end_upload(upload);
    }
}

static Err add_piece(Server *server, const Client *client, const FilePiece *piece, Error *error)
{
    Upload *upload = &server->keeper->transfers->upload;
    const uint64_t tick = server->game->tick;
    TRY(member_check(server->game, client->member, PERMISSION_UPLOAD_WORLD, error));
    if ((upload->client && upload->client != client) || tasks_count(server, plan_load_upload))
        return error_set(error, ERR_LIMIT, "another upload is under way");
    if (!piece->offset) {
        end_upload(upload);
        *upload = (Upload){.client = client, .ends_at = tick + UPLOAD_TICKS};
    }
    TRY(file_progress_add(&upload->progress, piece, UPLOAD_MAX_BYTES, error));
    write_bytes(&upload->bytes, piece->bytes.items, piece->bytes.count);
    upload->stalls_at = tick + STALL_TICKS;
    return ERR_NONE;
}

Err transfers_take_piece(Server *server, const Client *client, const FilePiece *piece, Error *error)
{
    Upload *upload = &server->keeper->transfers->upload;
    const Err result = add_piece(server, client, piece, error);
    if (result && upload->client == client)
        end_upload(upload);
    if (result || !file_progress_is_whole(upload->progress))
        return result;
    server_log(server, "World", "%s has uploaded \"%s\": %zu bytes", client->name, piece->name,
               upload->bytes.count);
    const Task task = {.steps = plan_load_upload,
                       .caller = client->peer.id,
                       .permission = PERMISSION_UPLOAD_WORLD,
                       .name = text_copy(piece->name),
                       .bytes = upload->bytes};
    *upload = (Upload){0};
    return tasks_add(server, task, error);
}
