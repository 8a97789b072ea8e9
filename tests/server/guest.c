#include "guest.h"
#include "server/state.h"

#include "base/text.h"
#include "support/test.h"

#include <stdio.h>

Server *server_of(World *world, const char *save_path, const ServerOptions *options)
{
    Server *server = NULL;
    assert_ok(server_create(world, save_path, options, &server, &error));
    return server;
}

Uuid guest_id(const char *name)
{
    return (Uuid){{(uint32_t)hash_text(name), 1}};
}

Guest *guest_on(Server *server, Link *link, const char *cache_folder)
{
    Guest *guest = NEW(Guest);
    guest->server = server;
    guest->link = link;
    guest->mirror = mirror_create(link, cache_folder);
    guest->last_request = UINT32_MAX / 2; // clear of the mirror's
    return guest;
}

Guest *guest_connect(Server *server, Peer peer, const char *cache_folder)
{
    Pipe *near, *far;
    pipe_create_pair(&near, &far);
    server_accept(server, far, peer);
    return guest_on(server, link_create(near, FROM_CLIENT, true), cache_folder);
}

void guest_greet(Guest *guest, const char *name, const char *password)
{
    Message hello = {.kind = MESSAGE_HELLO};
    snprintf(hello.hello.name, sizeof hello.hello.name, "%s", name);
    snprintf(hello.hello.password, sizeof hello.hello.password, "%s", password);
    guest_send(guest, hello);
}

void guest_wait_for_world(Guest *guest)
{
    for (int tick = 0; !guest->was_dropped && (!guest->world || mirror_progress(guest->mirror).bricks_left);
         tick++) {
        assert_true(tick < 100000);
        guest_wait(guest, 1);
    }
}

static Guest *arrive(Guest *guest, const char *name)
{
    guest_greet(guest, name, "");
    guest_wait_for_world(guest);
    return guest;
}

Guest *guest_join(Server *server, const char *name)
{
    return arrive(guest_on(server, server_connect(server, guest_id(name)), NULL), name);
}

Guest *guest_visit(Server *server, const char *name)
{
    return arrive(guest_connect(server, (Peer){guest_id(name), "127.0.0.1"}, NULL), name);
}

void guest_leave(Guest *guest)
{
    link_close(guest->link, NULL);
    mirror_destroy(guest->mirror);
    free(guest);
}

void guest_close_server(Guest *last)
{
    assert_ok(server_close(last->server, NULL, &error));
    guest_leave(last);
}

void guest_send(Guest *guest, Message message)
{
    message.request = ++guest->last_request;
    guest->refusal = (Error){0};
    link_send(guest->link, &message, mirror_catalog(guest->mirror));
    message_free(&message);
}

void guest_hold(Guest *guest, PlayerInput input)
{
    guest->held = input;
    guest->is_holding = true;
    input_sender_add(&guest->sender, input);
    input_sender_flush(&guest->sender);
}

static void hear_players(Guest *guest, const Players *players)
{
    const uint64_t before = guest->sender.server_tick;
    if (input_sender_hear(&guest->sender, players) == SNAPSHOT_STALE)
        return;
    guest->self = players->self;
    for (uint64_t tick = before; guest->is_holding && tick < players->tick; tick++)
        guest_hold(guest, guest->held);
}

static void hear(Guest *guest, Message *message)
{
    if (guest->watch)
        guest->watch(guest->context, message);
    assert_ok(mirror_take(guest->mirror, message, &error));
    guest->world = mirror_world(guest->mirror);
    switch (message->kind) {
    case MESSAGE_WELCOME:
        guest->welcome = message->welcome;
        guest->self = (PlayerUpdate){message->welcome.teleports, 0, message->welcome.state};
        guest->sender = input_sender_start(guest->link, &message->welcome);
        break;
    case MESSAGE_APPLIED:
        guest->applied_count++;
        break;
    case MESSAGE_REFUSED:
        if (message->request == guest->last_request)
            error_record(&guest->refusal, message->refused.code, "%s", message->text);
        break;
    case MESSAGE_PLAYERS:
        hear_players(guest, &message->players);
        break;
    case MESSAGE_SAVE_STATUS:
        guest->save = message->save;
        guest->saves_done += message->save.phase == SAVE_DONE;
        snprintf(guest->save_text, sizeof guest->save_text, "%s", message->text);
        break;
    case MESSAGE_NOTICE:
        snprintf(guest->notice, sizeof guest->notice, "%s", message->text);
        break;
    default:
        break;
    }
}

void guest_listen(Guest *guest)
{
    for (;;) {
        Message message;
        const LinkResult result =
            link_receive(guest->link, mirror_catalog(guest->mirror), &message, &guest->reason);
        if (result == LINK_MALFORMED)
            fail_msg("%s", guest->reason.message);
        guest->was_dropped = result == LINK_CLOSED;
        if (result != LINK_MESSAGE)
            break;
        hear(guest, &message);
        message_free(&message);
    }
    mirror_catch_up(guest->mirror);
    mirror_changes(guest->mirror)->count = 0;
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
    const uint32_t applied = guest->applied_count;
    guest_wait(guest, 1);
    for (bool is_large = guest->server->large_edit;
         is_large && guest->applied_count == applied && !guest->refusal.code;)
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
