// server/keeping/transfers.h: the world on its way to a player, and a player's on its way here.
#pragma once

#include "server/keeping/tasks.h"
#include "server/state.h"

typedef struct Transfers Transfers;

Transfers *transfers_create(void);
void transfers_destroy(Transfers *transfers);
void transfers_tick(Server *server);
void transfers_part(Server *server, Client *client);

// The caller has checked the permission.
MUST_USE Err transfers_ask_download(Server *server, const Client *client, Error *error);
MUST_USE Err transfers_start_download(Server *server, Task *task, Error *error); // a step: takes its bytes

// It checks the permission. A refusal ends that client's upload.
MUST_USE Err transfers_take_piece(Server *server, const Client *client, const FilePiece *piece, Error *error);
