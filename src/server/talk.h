// server/talk.h: who may come in, who is there, and what they say and command.
#pragma once

#include "server/state.h"

typedef struct Talk Talk;

// Sets `server->talk` and `server->rules`, from the data folder.
MUST_USE Err talk_open(Server *server, Error *error);
void talk_close(Server *server);
void talk_tick(Server *server);

// Bans, the allow-list, the password and the room. On success it has set `client->name`.
MUST_USE Err talk_admit(Server *server, Client *client, const Hello *hello, Error *error);
void talk_join(Server *server, Client *client); // after its first WELCOME
void talk_part(Server *server, Client *client); // while it still has its member

// SAY and COMPLETE.
void talk_take(Server *server, Client *client, const Message *message);
