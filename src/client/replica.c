#include "client/replica.h"

#include <inttypes.h>

Replica replica_start(Link *link, Hello hello)
{
    link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello = hello}, NULL);
    return (Replica){.link = link};
}

void replica_end(Replica *replica)
{
    if (replica->link)
        link_close(replica->link);
    if (replica->world)
        world_destroy(replica->world);
    array_free(&replica->changes);
    *replica = (Replica){0};
}

static void take_welcome(Replica *replica, Message *message)
{
    if (replica->world || !message->world) {
        error_record(&replica->failure, ERR_CORRUPT, "the server's welcome makes no sense");
        return;
    }
    replica->world = message->world;
    message->world = NULL;
    replica->player = message->welcome.player;
    replica->was_moved = true;
    track_add(&replica->track, message->welcome.tick, &message->welcome.state, true);
}

static void note_answer(Replica *replica, uint32_t request)
{
    if (request == replica->awaited_request)
        replica->awaited_request = 0;
}

static void take_edit(Replica *replica, Message *message, Toasts *toasts)
{
    const EditOptions options = {.allow_overlaps = true, .changes = &replica->changes};
    if (world_apply(replica->world, &message->edit, &options, &replica->failure) != ERR_NONE) {
        error_prefix(&replica->failure, "the world here no longer matches the server's");
        return;
    }
    if (message->applied.author != replica->player)
        return;
    note_answer(replica, message->request);
    const MessageKind cause = message->applied.cause;
    toasts_note(toasts, "%s: %" PRIu64 " bricks",
                cause == MESSAGE_EDIT ? "edited" : (cause == MESSAGE_UNDO ? "undone" : "redone"),
                world_brick_count(replica->world));
}

static void fail_save(Replica *replica, const char *cause, Toasts *toasts)
{
    replica->is_saving = false;
    error_record(&replica->save_failure, ERR_IO, "%s", cause);
    toasts_show(toasts, TONE_BAD, "could not save: %s", cause);
}

static void take_refusal(Replica *replica, const Message *message, Toasts *toasts)
{
    note_answer(replica, message->request);
    if (message->refused.cause == MESSAGE_HELLO)
        error_record(&replica->failure, ERR_DENIED, "%s", message->text);
    else if (message->refused.cause == MESSAGE_SAVE)
        fail_save(replica, message->text, toasts);
    else
        toasts_show(toasts, TONE_BAD, "%s", message->text);
}

static void take_players(Replica *replica, const Players *players)
{
    for (size_t i = 0; i < players->updates.count; i++) {
        const PlayerUpdate *update = &players->updates.items[i];
        if (update->id != replica->player)
            continue;
        const bool is_jump = update->teleports != replica->teleports;
        replica->teleports = update->teleports;
        replica->was_moved |= is_jump;
        track_add(&replica->track, players->tick, &update->state, is_jump);
    }
}

static void take_save_status(Replica *replica, const Message *message, Toasts *toasts)
{
    replica->has_unsaved_changes = message->save.has_unsaved_changes;
    if (message->save.phase == SAVE_RUNNING) {
        replica->is_saving = true;
    } else if (message->save.phase == SAVE_FAILED) {
        fail_save(replica, message->text, toasts);
    } else if (message->save.phase == SAVE_DONE) {
        replica->is_saving = false;
        replica->save_failure = (Error){0};
        if (message->save.is_automatic)
            toasts_note(toasts, "autosaved to %s", message->text);
        else
            toasts_show(toasts, TONE_GOOD, "saved to %s", message->text);
    }
}

static void take_message(Replica *replica, Message *message, Toasts *toasts)
{
    switch (message->kind) {
    case MESSAGE_WELCOME:
        take_welcome(replica, message);
        break;
    case MESSAGE_APPLIED: // cannot be decoded before there is a world
        take_edit(replica, message, toasts);
        break;
    case MESSAGE_REFUSED:
        take_refusal(replica, message, toasts);
        break;
    case MESSAGE_PLAYERS:
        take_players(replica, &message->players);
        break;
    case MESSAGE_SAVE_STATUS:
        take_save_status(replica, message, toasts);
        break;
    default:
        toasts_show(toasts, TONE_PLAIN, "%s", message->text ? message->text : message_name(message->kind));
        break;
    }
}

void replica_receive(Replica *replica, Toasts *toasts, int64_t now)
{
    const uint64_t last_tick = replica->track.last_tick;
    while (replica->link && replica->failure.code == ERR_NONE) {
        Message message;
        Catalog *catalog = replica->world ? world_catalog(replica->world) : NULL;
        const LinkResult result = link_receive(replica->link, catalog, &message, &replica->failure);
        if (result == LINK_CLOSED)
            error_record(&replica->failure, ERR_IO, "the server has gone");
        if (result != LINK_MESSAGE)
            break;
        take_message(replica, &message, toasts);
        message_free(&message);
    }
    if (replica->track.last_tick != last_tick)
        track_set_clock(&replica->track, now);
}

void replica_send_input(Replica *replica, PlayerInput input)
{
    link_send(replica->link, &(Message){.kind = MESSAGE_INPUT, .input = input}, NULL);
}

void replica_send_edit(Replica *replica, const Edit *edit)
{
    replica->awaited_request = ++replica->last_request;
    link_send(replica->link,
              &(Message){.kind = MESSAGE_EDIT, .request = replica->last_request, .edit = *edit},
              world_catalog(replica->world));
}

void replica_ask(Replica *replica, MessageKind kind)
{
    replica->last_request++;
    if (kind == MESSAGE_UNDO || kind == MESSAGE_REDO)
        replica->awaited_request = replica->last_request;
    if (kind == MESSAGE_SAVE)
        replica->save_failure = (Error){0};
    link_send(replica->link, &(Message){.kind = kind, .request = replica->last_request}, NULL);
}
