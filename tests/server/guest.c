#include "guest.h"

#include "base/text.h"
#include "support/test.h"

#include <stdio.h>

Guest *guest_join(Server *server, const char *name)
{
    Guest *guest = NEW(Guest);
    guest->server = server;
    guest->link = server_connect(server);
    Message hello = {.kind = MESSAGE_HELLO, .hello.id = {{(uint32_t)hash_text(name)}}};
    snprintf(hello.hello.name, sizeof hello.hello.name, "%s", name);
    guest_send(guest, hello);
    guest_wait(guest, 1);
    assert_non_null(guest->world);
    return guest;
}

void guest_leave(Guest *guest)
{
    link_close(guest->link);
    world_destroy(guest->world);
    free(guest);
}

void guest_send(Guest *guest, Message message)
{
    message.request = ++guest->requests;
    guest->refusal = (Error){0};
    link_send(guest->link, &message, guest->world ? world_catalog(guest->world) : NULL);
    message_free(&message);
}

static void hear(Guest *guest, Message *message)
{
    switch (message->kind) {
    case MESSAGE_WELCOME:
        guest->welcome = message->welcome;
        guest->world = message->world;
        message->world = NULL;
        break;
    case MESSAGE_APPLIED:
        assert_ok(world_apply(guest->world, &message->edit, &(EditOptions){.allow_overlaps = true}, &error));
        guest->applied_count++;
        break;
    case MESSAGE_REFUSED:
        if (message->request == guest->requests)
            error_record(&guest->refusal, message->refused.code, "%s", message->text);
        break;
    case MESSAGE_PLAYERS:
        guest->player_count = message->players.updates.count;
        for (size_t i = 0; i < guest->player_count; i++)
            if (message->players.updates.items[i].id == guest->welcome.player)
                guest->self = message->players.updates.items[i];
        break;
    case MESSAGE_SAVE_STATUS:
        guest->save = message->save;
        guest->saves_done += message->save.phase == SAVE_DONE;
        snprintf(guest->save_text, sizeof guest->save_text, "%s", message->text);
        break;
    default:
        snprintf(guest->notice, sizeof guest->notice, "%s", message->text);
    }
}

void guest_listen(Guest *guest)
{
    for (;;) {
        Message message;
        const LinkResult result =
            link_receive(guest->link, guest->world ? world_catalog(guest->world) : NULL, &message, NULL);
        assert_true(result != LINK_MALFORMED);
        guest->was_dropped = result == LINK_CLOSED;
        if (result != LINK_MESSAGE)
            return;
        hear(guest, &message);
        message_free(&message);
    }
}

void guest_wait(Guest *guest, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        server_wait_for_save(guest->server);
        server_tick(guest->server);
        guest_listen(guest);
    }
}

static Err request(Guest *guest, Message message, Error *error)
{
    guest_send(guest, message);
    guest_wait(guest, 1);
    *error = guest->refusal;
    return guest->refusal.code;
}

Err guest_ask(Guest *guest, MessageKind kind, Error *error)
{
    return request(guest, (Message){.kind = kind}, error);
}

Err guest_edit(Guest *guest, Edit edit, Error *error)
{
    return request(guest, (Message){.kind = MESSAGE_EDIT, .edit = edit}, error);
}

Err guest_place(Guest *guest, Int3 position, Error *error)
{
    Edit edit = {0};
    const Brick brick = brick_of(guest->world, "PB_DefaultBrick", int3(10, 10, 6), position);
    edit_add(&edit, GRID_MAIN, &brick);
    return guest_edit(guest, edit, error);
}
