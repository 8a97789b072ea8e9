#include "server/server.h"

#include "base/text.h"
#include "server/saver.h"
#include "server/session.h"

// The rest wait for the next tick, so that no client can hold one up for ever.
enum { MAX_MESSAGES_PER_TICK = 1024 };

typedef struct {
    Link *link;     // NULL once it has left or been dropped
    Member *member; // NULL until its HELLO
    uint32_t input_sequence;
} Client;

struct Server {
    Game *game;
    Saver *saver;
    ARRAY(Client) clients; // in the order of connecting, which is the order of their turns
    char *title, *greeting;
};

static Server *start(Session session, const ServerOptions *options)
{
    const int32_t autosave_ticks = options->autosave_ticks ? options->autosave_ticks : AUTOSAVE_DEFAULT_TICKS;
    Server *server = NEW(Server);
    *server = (Server){.game = game_create(session.world, options->rules, options->brick_limit),
                       .saver = saver_create(session.world, session.target, autosave_ticks, options->jobs),
                       .title = session.title,
                       .greeting = session.greeting};
    return server;
}

static const ServerOptions default_options;

Err server_open(const char *path, const ServerOptions *options, Server **out, Error *error)
{
    options = options ? options : &default_options;
    Session session;
    TRY(session_open(path, options, &session, error));
    *out = start(session, options);
    return ERR_NONE;
}

Server *server_create(World *world, const char *save_path, const ServerOptions *options)
{
    Session session = {.world = world, .title = path_stem(save_path ? save_path : "World")};
    if (save_path)
        session.target = save_target_new(save_path);
    return start(session, options ? options : &default_options);
}

Link *server_connect(Server *server)
{
    Link *client_end, *server_end;
    link_create_pair(&client_end, &server_end);
    array_push(&server->clients, (Client){.link = server_end});
    return client_end;
}

static Catalog *catalog_of(const Server *server)
{
    return world_catalog(server->game->world);
}

static void broadcast(const Server *server, const Message *message)
{
    Buffer bytes = {0};
    message_encode(message, catalog_of(server), &bytes);
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i].member)
            link_send_bytes(server->clients.items[i].link, buffer_bytes(&bytes));
    array_free(&bytes);
}

static void send_notice(const Client *client, char *text)
{
    link_send(client->link, &(Message){.kind = MESSAGE_NOTICE, .text = text}, NULL);
}

static void disconnect(Server *server, Client *client)
{
    if (client->member)
        game_leave(server->game, client->member);
    if (client->link)
        link_close(client->link);
    *client = (Client){0};
}

// What clients ask for. A failure is sent back as a refusal.

static Err handle_hello(Server *server, Client *client, Message *message, Error *error)
{
    if (client->member)
        return error_set(error, ERR_INVALID, "you have joined already");
    Game *game = server->game;
    TRY(game_join(game, message->hello.id, message->hello.name, &client->member, error));
    const Member *member = client->member;
    const Welcome welcome = {member->id, member->owner, game->tick, member->player.state};
    link_send(client->link, &(Message){.kind = MESSAGE_WELCOME, .welcome = welcome, .world = game->world},
              catalog_of(server));
    const Message status = saver_status(server->saver);
    link_send(client->link, &status, NULL);
    if (server->greeting && member_may(game, member, PERMISSION_SAVE))
        send_notice(client, server->greeting);
    return ERR_NONE;
}

typedef struct {
    const Server *server;
    Message applied;
} Echo;

static void echo_deed(void *context, const Deed *deed)
{
    Echo *echo = context;
    echo->applied.edit = *deed->edit;
    broadcast(echo->server, &echo->applied);
}

static Err handle_edit(Server *server, Client *client, Message *message, Error *error)
{
    Game *game = server->game;
    Echo echo = {server,
                 {.kind = MESSAGE_APPLIED,
                  .request = message->request,
                  .applied = {client->member->id, message->kind}}};
    game->listener = (DeedListener){echo_deed, &echo};
    const Err result = message->kind == MESSAGE_UNDO ? game_undo(game, client->member, NULL, error)
                       : message->kind == MESSAGE_REDO
                           ? game_redo(game, client->member, NULL, error)
                           : game_edit(game, client->member, &message->edit, error);
    game->listener = (DeedListener){0};
    return result;
}

static Err handle(Server *server, Client *client, Message *message, Error *error)
{
    if (message->kind == MESSAGE_HELLO)
        return handle_hello(server, client, message, error);
    if (!client->member)
        return error_set(error, ERR_DENIED, "say hello first");
    switch (message->kind) {
    case MESSAGE_INPUT:
        input_latch_put(&client->member->input, &message->input);
        client->input_sequence = message->request;
        return ERR_NONE;
    case MESSAGE_RESPAWN:
        game_respawn(server->game, client->member);
        return ERR_NONE;
    case MESSAGE_SAVE:
        TRY(member_check(server->game, client->member, PERMISSION_SAVE, error));
        return saver_request(server->saver, error);
    default: // the decoder lets no other kinds through
        return handle_edit(server, client, message, error);
    }
}

// False when the client has nothing more to say.
static bool serve_one(Server *server, Client *client)
{
    Message message;
    Error error = {0};
    const LinkResult received = link_receive(client->link, catalog_of(server), &message, &error);
    if (received == LINK_MALFORMED) {
        error_prefix(&error, "You were disconnected");
        send_notice(client, error.message);
    }
    if (received == LINK_MALFORMED || received == LINK_CLOSED)
        disconnect(server, client);
    if (received != LINK_MESSAGE)
        return false;
    const Err result = handle(server, client, &message, &error);
    if (result != ERR_NONE) {
        const Message refusal = {.kind = MESSAGE_REFUSED,
                                 .request = message.request,
                                 .refused = {message.kind, result},
                                 .text = error.message};
        link_send(client->link, &refusal, NULL);
    }
    message_free(&message);
    return true;
}

static void serve_clients(Server *server, size_t most_messages_each)
{
    for (size_t i = 0; i < server->clients.count; i++)
        for (size_t served = 0; served < most_messages_each && serve_one(server, &server->clients.items[i]);)
            served++;
    size_t kept = 0;
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i].link)
            server->clients.items[kept++] = server->clients.items[i];
    server->clients.count = kept;
}

static void broadcast_players(const Server *server)
{
    Message message = {.kind = MESSAGE_PLAYERS, .players.tick = server->game->tick};
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = &server->clients.items[i];
        const Member *member = client->member;
        if (member)
            array_push(
                &message.players.updates,
                (PlayerUpdate){member->id, member->teleports, client->input_sequence, member->player.state});
    }
    broadcast(server, &message);
    message_free(&message);
}

void server_tick(Server *server)
{
    serve_clients(server, MAX_MESSAGES_PER_TICK);
    game_tick(server->game);
    broadcast_players(server);
    if (saver_tick(server->saver)) {
        const Message status = saver_status(server->saver);
        broadcast(server, &status);
    }
}

Err server_close(Server *server, char **saved_to, Error *error)
{
    serve_clients(server, (size_t)MAX_MESSAGES_PER_TICK * TICKS_PER_SECOND);
    for (size_t i = 0; i < server->clients.count; i++)
        disconnect(server, &server->clients.items[i]);
    const Err result = saver_close(server->saver, saved_to, error);
    game_destroy(server->game);
    array_free(&server->clients);
    free(server->title);
    free(server->greeting);
    free(server);
    return result;
}

const World *server_world(const Server *server)
{
    return server->game->world;
}

const char *server_title(const Server *server)
{
    return server->title;
}

void server_wait_for_save(Server *server)
{
    saver_wait(server->saver);
}
