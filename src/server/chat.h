// server/chat.h: lines of text for players. Nothing here ever runs one as a command.
#pragma once

#include "server/state.h"

void chat_tell(const Server *server, const Client *client, LineKind kind, const char *text); // as the server
void chat_announce(const Server *server, const char *format, ...) PRINTF_LIKE(2, 3);         // to all

// These check the permission, a mute and the pace, and log the line. A NULL speaker is the server.
MUST_USE Err chat_say(Server *server, Client *speaker, const char *text, Error *error);
MUST_USE Err chat_whisper(Server *server, Client *speaker, const Client *listener, const char *text,
                          Error *error);

// Until a time in Unix seconds, or the server's end. One that has passed ends it.
void chat_mute(Server *server, Uuid player, int64_t until);
bool chat_is_muted(const Server *server, Uuid player);
