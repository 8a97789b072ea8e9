#include "server/requests.h"

#include "server/keeper.h"
#include "server/motion.h"
#include "server/replicator.h"
#include "server/talk.h"
#include "server/throttle.h"

#include <string.h>

void requests_welcome(Server *server, Client *client)
{
    const Member *member = client->member;
    Message message = {.kind = MESSAGE_WELCOME,
                       .request = server->world_number,
                       .welcome = {member->id, member->uuid, "", server->game->tick, member->player.state,
                                   member->teleports},
                       .world = server->game->world,
                       .text = (char *)server_title(server)};
    memcpy(message.welcome.name, client->name, sizeof client->name);
    server_send(server, client, &message);
    feed_destroy(client->feed);
    client->feed = feed_create(server, client);
    client->is_ready = false;
    client->can_move = !link_is_remote(client->link);
    keeper_welcome(server, client);
}

// Someone whose game has crashed should not have to wait until the server notices.
static void drop_older_self(Server *server, const Client *client)
{
    for (size_t i = 0; i < server->clients.count; i++) {
        Client *other = server->clients.items[i];
        if (other->member && uuid_equal(other->peer.id, client->peer.id) && !client_is_host(other))
            server_drop(server, other, "you have joined again from another game");
    }
}

static Err join(Server *server, Client *client, const Hello *hello, Error *error)
{
    drop_older_self(server, client);
    if (game_find_member(server->game, client->peer.id))
        return error_set(error, ERR_DENIED,
                         "you are the host here: a second game needs a data folder of its own");
    TRY(talk_admit(server, client, hello, error));
    TRY(game_join(server->game, client->peer.id, client->name, &client->member, error));
    client->motion = motion_create();
    throttle_set_limits(server, client);
    requests_welcome(server, client);
    talk_join(server, client);
    return ERR_NONE;
}

static BrickId first_new_id(const Edit *edit)
{
    for (size_t i = 0; i < edit->steps.count; i++)
        if (edit->steps.items[i].kind == STEP_ADD)
            return edit->steps.items[i].id;
    return 0;
}

static Err edit(Server *server, Client *client, Message *message, Error *error)
{
    if (!client->is_ready)
        return error_set(error, ERR_MISSING, "that was meant for a world which has been replaced");
    if (message->text)
        return error_set(error, ERR_LIMIT, "%s", message->text);
    TRY(throttle_allow_steps(server, client, message->edit.steps.count, error));
    TRY(keeper_check_edit(server, error));
    motion_make_way(server, client, &message->edit);
    Outcome outcome = {0};
    if (message->kind == MESSAGE_EDIT)
        TRY(game_edit(server->game, client->member, &message->edit, error));
    else
        TRY((message->kind == MESSAGE_UNDO ? game_undo : game_redo)(server->game, client->member, &outcome,
                                                                    error));
    TRY(keeper_confirm_edit(server, error));
    server_send(server, client,
                &(Message){.kind = MESSAGE_APPLIED,
                           .request = message->request,
                           .applied = {message->kind, first_new_id(&message->edit)},
                           .text = outcome.text});
    return ERR_NONE;
}

// A failure is sent back as a refusal.
static Err handle(Server *server, Client *client, Message *message, Error *error)
{
    switch (message->kind) {
    case MESSAGE_HELLO:
        server_drop(server, client, "a second hello came");
        return ERR_NONE;
    case MESSAGE_READY:
        client->is_ready |= message->request == server->world_number;
        if (client->is_ready)
            feed_start(server, client, &message->hashes);
        return ERR_NONE;
    case MESSAGE_INPUT:
        motion_take_inputs(server, client, &message->inputs);
        return ERR_NONE;
    case MESSAGE_RESPAWN:
        TRY(throttle_allow_respawn(client, error));
        game_respawn(server->game, client->member);
        return ERR_NONE;
    case MESSAGE_SAY:
    case MESSAGE_COMPLETE:
        talk_take(server, client, message);
        return ERR_NONE;
    case MESSAGE_SAVE:
    case MESSAGE_UPLOAD:
        return keeper_take(server, client, message, error);
    default: // the decoder lets no other kinds through
        return edit(server, client, message, error);
    }
}

static void take_message(Server *server, Client *client, Message *message)
{
    Error error = {0};
    if (!client->member) {
        if (message->kind != MESSAGE_HELLO)
            server_drop(server, client, "message \"%s\" came before a hello", message_name(message->kind));
        else if (join(server, client, &message->hello, &error) != ERR_NONE)
            server_drop(server, client, "%s", error.message);
        return;
    }
    const Err result = handle(server, client, message, &error);
    if (result != ERR_NONE)
        server_send(server, client,
                    &(Message){.kind = MESSAGE_REFUSED,
                               .request = message->request,
                               .refused = {message->kind, result},
                               .text = error.message});
}

bool requests_serve_one(Server *server, Client *client)
{
    Message message;
    Error error = {0};
    Catalog *catalog = client->member ? world_catalog(server->game->world) : NULL;
    const LinkResult received = link_receive(client->link, catalog, &message, &error);
    if (received == LINK_MALFORMED)
        server_drop(server, client, "%s", error.message);
    else if (received == LINK_CLOSED)
        server_disconnect(server, client, NULL);
    else if (received == LINK_MESSAGE)
        take_message(server, client, &message);
    message_free(&message);
    return received == LINK_MESSAGE;
}
