#include "client/replica.h"

#include "game/permissions.h"

#include <inttypes.h>

Replica replica_start(Link *link, Hello hello, const char *cache_folder)
{
    link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello = hello}, NULL);
    return (Replica){.link = link, .mirror = mirror_create(link, cache_folder)};
}

void replica_end(Replica *replica)
{
    if (replica->movement)
        movement_destroy(replica->movement);
    if (replica->link) {
        link_close(replica->link, NULL);
        mirror_destroy(replica->mirror);
    }
    array_free(&replica->changes);
    *replica = (Replica){0};
}

static void take_welcome(Replica *replica, const Message *message)
{
    replica->world = mirror_world(replica->mirror);
    replica->movement = movement_create(replica->world, replica->link, &message->welcome);
    replica->player = message->welcome.player;
    replica->changes.count = 0;
}

static void take_applied(const Replica *replica, const Message *message, Toasts *toasts)
{
    const MessageKind cause = message->applied.cause;
    toasts_note(toasts, "%s: %" PRIu64 " bricks",
                cause == MESSAGE_EDIT ? "edited" : (cause == MESSAGE_UNDO ? "undone" : "redone"),
                world_brick_count(replica->world));
    if (*message->text)
        toasts_show(toasts, TONE_PLAIN, "%s", message->text);
}

static void fail_save(Replica *replica, const char *cause, Toasts *toasts)
{
    replica->is_saving = false;
    error_record(&replica->save_failure, ERR_IO, "%s", cause);
    toasts_show(toasts, TONE_BAD, "could not save: %s", cause);
}

static void take_refusal(Replica *replica, const Message *message, Toasts *toasts)
{
    if (message->refused.cause == MESSAGE_SAVE)
        fail_save(replica, message->text, toasts);
    else
        toasts_show(toasts, TONE_BAD, "%s", message->text);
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

static void take_message(Replica *replica, Message *message, Toasts *toasts, int64_t now)
{
    if (message->kind == MESSAGE_WELCOME && replica->movement) { // it borrows the world that is about to go
        movement_destroy(replica->movement);
        replica->movement = NULL;
    }
    if (mirror_take(replica->mirror, message, &replica->failure) != ERR_NONE)
        return;
    switch (message->kind) {
    case MESSAGE_WELCOME:
        take_welcome(replica, message);
        break;
    case MESSAGE_APPLIED:
        take_applied(replica, message, toasts);
        break;
    case MESSAGE_REFUSED:
        take_refusal(replica, message, toasts);
        break;
    case MESSAGE_PLAYERS:
        if (replica->movement)
            movement_take_players(replica->movement, &message->players, now);
        break;
    case MESSAGE_ROSTER:
        replica->permissions = message->roster.permissions;
        break;
    case MESSAGE_SAVE_STATUS:
        take_save_status(replica, message, toasts);
        break;
    case MESSAGE_NOTICE:
        toasts_show(toasts, TONE_PLAIN, "%s", message->text);
        break;
    default:
        break;
    }
}

static void pass_changes_on(Replica *replica)
{
    ChangeList *changes = mirror_changes(replica->mirror);
    movement_world_changed(replica->movement, changes);
    for (size_t i = 0; i < changes->count; i++)
        array_push(&replica->changes, changes->items[i]);
    changes->count = 0;
}

void replica_receive(Replica *replica, Toasts *toasts, int64_t now)
{
    while (replica->link && replica->failure.code == ERR_NONE) {
        Message message;
        const LinkResult result =
            link_receive(replica->link, mirror_catalog(replica->mirror), &message, &replica->failure);
        if (result == LINK_CLOSED && replica->failure.code == ERR_NONE)
            error_record(&replica->failure, ERR_IO, "the server has gone");
        if (result != LINK_MESSAGE)
            break;
        take_message(replica, &message, toasts, now);
        message_free(&message);
    }
    if (!replica->world)
        return;
    mirror_catch_up(replica->mirror);
    pass_changes_on(replica);
    movement_advance(replica->movement, now, mirror_progress(replica->mirror).is_near_whole,
                     permissions_have(replica->permissions, PERMISSION_FLY));
}

void replica_send_edit(Replica *replica, const Edit *edit)
{
    mirror_edit(replica->mirror, edit);
    pass_changes_on(replica);
}

void replica_ask(Replica *replica, MessageKind kind)
{
    if (kind == MESSAGE_SAVE)
        replica->save_failure = (Error){0};
    mirror_ask(replica->mirror, kind);
}

bool replica_is_answered(const Replica *replica)
{
    return !replica->mirror || mirror_unanswered(replica->mirror) == 0;
}
