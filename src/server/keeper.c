#include "server/keeper.h"

#include "server/saver.h"
#include "server/session.h"

struct Keeper {
    Saver *saver;
    char *title, *greeting;
};

static Keeper *keep(const World *world, Session session, const ServerOptions *options)
{
    const int32_t seconds = options->settings->autosave_seconds;
    Keeper *keeper = NEW(Keeper);
    *keeper = (Keeper){
        saver_create(world, session.target, seconds ? seconds * TICKS_PER_SECOND : -1, options->jobs),
        session.title, session.greeting};
    return keeper;
}

Err keeper_open(const char *path, const ServerOptions *options, Keeper **out, World **world, Error *error)
{
    Session session;
    TRY(session_open(path, options, &session, error));
    *world = session.world;
    *out = keep(session.world, session, options);
    return ERR_NONE;
}

Keeper *keeper_create(const World *world, const char *save_path, const ServerOptions *options)
{
    Session session = {.title = path_stem(save_path ? save_path : "World")};
    if (save_path)
        session.target = save_target_new(save_path);
    return keep(world, session, options);
}

Err keeper_start(Server *server, Error *error)
{
    (void)server;
    (void)error;
    return ERR_NONE;
}

static Err end(Keeper *keeper, char **saved_to, Error *error)
{
    const Err result = saver_close(keeper->saver, saved_to, error);
    free(keeper->title);
    free(keeper->greeting);
    free(keeper);
    return result;
}

void keeper_abandon(Keeper *keeper)
{
    end(keeper, NULL, NULL);
}

Err keeper_close(Server *server, char **saved_to, Error *error)
{
    return end(server->keeper, saved_to, error);
}

Err keeper_check_edit(Server *server, Error *error)
{
    (void)server;
    (void)error;
    return ERR_NONE;
}

void keeper_note(Server *server, const Deed *deed)
{
    (void)server;
    (void)deed;
}

void keeper_tick(Server *server)
{
    if (saver_tick(server->keeper->saver)) {
        const Message status = saver_status(server->keeper->saver);
        server_broadcast(server, &status);
    }
}

void keeper_welcome(Server *server, Client *client)
{
    const Message status = saver_status(server->keeper->saver);
    server_send(server, client, &status);
    if (server->keeper->greeting && client_is_host(client))
        server_send(server, client, &(Message){.kind = MESSAGE_NOTICE, .text = server->keeper->greeting});
}

void keeper_part(Server *server, Client *client)
{
    (void)server;
    (void)client;
}

Err keeper_take(Server *server, Client *client, const Message *message, Error *error)
{
    if (message->kind != MESSAGE_SAVE)
        return error_set(error, ERR_UNSUPPORTED, "this server takes no uploads");
    TRY(member_check(server->game, client->member, PERMISSION_SAVE, error));
    return saver_request(server->keeper->saver, error);
}

const char *keeper_title(const Keeper *keeper)
{
    return keeper->title;
}

void keeper_wait(Keeper *keeper)
{
    saver_wait(keeper->saver);
}
