#include "server/talk.h"
#include "server/requests.h"

#include "server/chat.h"
#include "server/commands/command.h"
#include "server/people.h"
#include "server/roster.h"
#include "server/talk_state.h"

#include <stdio.h>

enum { DEPARTED_KEPT = 1024 };

static const Pace command_pace = {TICKS_PER_SECOND / 4, 30}, completion_pace = {TICKS_PER_SECOND / 15, 30};
static const Pace refusal_pace = {TICKS_PER_SECOND / 2,
                                  40};                // of lines that came too soon; past it is a flood
static const Pace news_pace = {TICKS_PER_SECOND, 20}; // of comings and goings

Err talk_open(Server *server, Error *error)
{
    server->talk = NEW(Talk);
    server->rules = rules_create();
    return clerk_open(server, &server->talk->lists, &server->talk->clerk, error);
}

void talk_close(Server *server)
{
    Talk *talk = server->talk;
    clerk_close(talk->clerk);
    rules_destroy(server->rules);
    lists_free(&talk->lists);
    array_free(&talk->turned_away);
    array_free(&talk->mutes);
    array_free(&talk->departed);
    free(talk);
}

void talk_tick(Server *server)
{
    roster_tick(server);
    clerk_tick(server->talk->clerk);
}

static void tell_the_others(Server *server, const Client *client, const char *deed)
{
    if (server_player_count(server) < 2 || !pace_take(news_pace, &server->talk->news, server->game->tick))
        return;
    char text[2 * NAME_MAX_BYTES];
    snprintf(text, sizeof text, "%s %s.", client->name, deed);
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member && server->clients.items[i] != client)
            chat_tell(server, server->clients.items[i], LINE_NEWS, text);
}

void talk_join(Server *server, Client *client)
{
    Named player = {.id = client->peer.id};
    memcpy(player.name, client->name, sizeof player.name);
    if (!client_is_host(client)) // who is always here, and in single player should cause no files
        people_remember(server, &player);
    client->talker = NEW(Talker);
    client->talker->view = roster_view_create();
    roster_tell(server, client);
    server_log(server, "Net", "[PlayerId: %s] %s joined from %s", uuid_text(player.id).text, client->name,
               client_is_host(client) ? "this computer" : client->peer.address);
    tell_the_others(server, client, "joined the game");
    if (server->settings.welcome_message[0] && !client_is_host(client))
        chat_tell(server, client, LINE_NEWS, server->settings.welcome_message);
}

void talk_part(Server *server, Client *client)
{
    server_log(server, "Net", "[PlayerId: %s] %s left", uuid_text(client->peer.id).text, client->name);
    tell_the_others(server, client, "left the game");
    Talk *talk = server->talk;
    if (talk->departed.count == DEPARTED_KEPT)
        memmove(talk->departed.items, talk->departed.items + 1, --talk->departed.count * sizeof(Peer));
    array_push(&talk->departed, client->peer);
    roster_view_destroy(client->talker->view);
    free(client->talker);
    client->talker = NULL;
}

static void complete(Server *server, Client *client, const Message *message)
{
    Message answer = {.kind = MESSAGE_COMPLETIONS, .request = message->request};
    if (client_is_host(client) ||
        pace_take(completion_pace, &client->talker->completions, server->game->tick))
        command_complete(server, client, message->text, &answer.completions);
    server_send(server, client, &answer);
    completion_list_free(&answer.completions);
}

static Err say(Server *server, Client *client, const char *text, Error *error)
{
    if (text[0] != '/')
        return text[strspn(text, " ")] ? chat_say(server, client, text, error) : ERR_NONE;
    if (!client_is_host(client) && !pace_take(command_pace, &client->talker->commands, server->game->tick))
        return error_set(error, ERR_LIMIT, "that was not run: your commands come quickly, so wait a moment");
    command_execute(server, client, text);
    return ERR_NONE;
}

void talk_take(Server *server, Client *client, const Message *message)
{
    Error error;
    if (message->kind == MESSAGE_COMPLETE)
        complete(server, client, message);
    else if (say(server, client, message->text, &error) == ERR_NONE)
        return;
    else if (client_is_host(client) || pace_take(refusal_pace, &client->talker->refusals, server->game->tick))
        chat_tell(server, client, LINE_ERROR, error.message);
    else
        server_drop(server, client, "flooding the chat");
}

void server_command(Server *server, const char *line)
{
    tape_enter(server->tape, TAPE_COMMAND, server->game->now, (Bytes){(const uint8_t *)line, strlen(line)});
    requests_finish(server);
    command_execute(server, NULL, line);
    tape_leave(server->tape);
}

void server_complete(Server *server, const char *line, CompletionList *out)
{
    command_complete(server, NULL, line, out);
}
