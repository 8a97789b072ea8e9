#include "server/chat.h"

#include "game/match.h"
#include "server/roster.h"
#include "server/talk_state.h"

#include <stdarg.h>
#include <stdio.h>

static const Pace line_pace = {TICKS_PER_SECOND, 6};

static Message line_message(const Server *server, const Client *speaker, LineKind kind, const char *text)
{
    Message message = {.kind = MESSAGE_LINE, .line = {kind, "", ROSTER_PLAIN_COLOR}, .text = (char *)text};
    if (speaker) {
        memcpy(message.line.speaker, speaker->name, sizeof speaker->name);
        rules_color(server->rules, speaker->peer.id, &message.line.color);
    }
    return message;
}

void chat_tell(const Server *server, const Client *client, LineKind kind, const char *text)
{
    const Message message = line_message(server, NULL, kind, text);
    server_send(server, client, &message);
}

void chat_announce(const Server *server, const char *format, ...)
{
    char text[MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Message message = line_message(server, NULL, LINE_NEWS, text);
    server_broadcast(server, &message);
}

static Err check_speaker(const Server *server, Client *speaker, const char *text, Error *error)
{
    if (!speaker)
        return ERR_NONE;
    TRY(member_check(server->game, speaker->member, PERMISSION_CHAT, error));
    if (chat_is_muted(server, speaker->peer.id))
        return error_set(error, ERR_DENIED, "you are muted");
    if (strlen(text) > CHAT_MAX_BYTES)
        return error_set(error, ERR_LIMIT, "a line of chat has at most %d bytes", CHAT_MAX_BYTES);
    if (!client_is_host(speaker) && !pace_take(line_pace, &speaker->talker->lines, server->game->tick))
        return error_set(error, ERR_LIMIT, "that was not sent: you are chatting quickly, so wait a moment");
    return ERR_NONE;
}

Err chat_say(Server *server, Client *speaker, const char *text, Error *error)
{
    TRY(check_speaker(server, speaker, text, error));
    server_log(server, "Chat", "[SenderId: %s] %s: %s", uuid_text(speaker ? speaker->peer.id : CONSOLE).text,
               speaker ? speaker->name : "Server", text);
    const Message message = line_message(server, speaker, speaker ? LINE_SAID : LINE_NEWS, text);
    server_broadcast(server, &message);
    if (speaker)
        game_report(server->game, (News){NEWS_CHAT, .who = speaker->member->id}, text);
    return ERR_NONE;
}

Err chat_whisper(Server *server, Client *speaker, const Client *listener, const char *text, Error *error)
{
    TRY(check_speaker(server, speaker, text, error));
    // Under a topic of its own, so that a bridge which relays the chat does not publish it.
    server_log(server, "Whisper", "[SenderId: %s] %s to %s: %s",
               uuid_text(speaker ? speaker->peer.id : CONSOLE).text, speaker ? speaker->name : "Server",
               listener->name, text);
    const Message message = line_message(server, speaker, LINE_WHISPER, text);
    server_send(server, listener, &message);
    return ERR_NONE;
}

void chat_mute(Server *server, Uuid player, int64_t until)
{
    Talk *talk = server->talk;
    for (size_t i = talk->mutes.count; i--;)
        if (uuid_equal(talk->mutes.items[i].id, player) || talk->mutes.items[i].until <= server->game->now)
            array_remove_unordered(&talk->mutes, i);
    if (until > server->game->now)
        array_push(&talk->mutes, (Mute){player, until});
}

bool chat_is_muted(const Server *server, Uuid player)
{
    const Talk *talk = server->talk;
    for (size_t i = 0; i < talk->mutes.count; i++)
        if (uuid_equal(talk->mutes.items[i].id, player))
            return server->game->now < talk->mutes.items[i].until;
    return false;
}
