#include "server/talk.h"

#include <string.h>

struct Talk {
    uint64_t told_revision;
};

Err talk_open(Server *server, Error *error)
{
    (void)error;
    server->talk = NEW(Talk);
    server->rules = rules_create();
    return ERR_NONE;
}

void talk_close(Server *server)
{
    rules_destroy(server->rules);
    free(server->talk);
}

void talk_join(Server *server, Client *client)
{
    const PermissionSet permissions = rules_permissions(server->rules, client->peer.id);
    server_send(server, client, &(Message){.kind = MESSAGE_ROSTER, .roster.permissions = permissions});
}

void talk_tick(Server *server)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member && server->talk->told_revision != rules_revision(server->rules))
            talk_join(server, server->clients.items[i]);
    server->talk->told_revision = rules_revision(server->rules);
}

Err talk_admit(Server *server, Client *client, const Hello *hello, Error *error)
{
    if (server_player_count(server) >= (size_t)server->settings.max_players)
        return error_set(error, ERR_LIMIT, "the server is full");
    memcpy(client->name, hello->name, sizeof client->name);
    return ERR_NONE;
}

void talk_part(Server *server, Client *client)
{
    server_log(server, "Net", "%s left", client->name);
}

void talk_take(Server *server, Client *client, const Message *message)
{
    server_log(server, "Chat", "%s: %s", client->name, message->text);
}

void server_command(Server *server, const char *line)
{
    server_log(server, "Console", "there is no command %s", line);
}

void server_complete(Server *server, const char *line, CompletionList *out)
{
    (void)server;
    (void)line;
    (void)out;
}
