// server/keeper.h: keeps the world on disk, and nothing that was acknowledged is lost.
#pragma once

#include "server/session.h"
#include "server/state.h"

typedef struct Keeper Keeper;

// As server_open() and server_create() describe. The first yields the world too.
MUST_USE Err keeper_open(const char *path, const ServerOptions *options, Keeper **out, World **world,
                         Error *error);
Keeper *keeper_create(const World *world, const char *save_path, const ServerOptions *options);
Keeper *keeper_of_session(const World *world, Session *session, const ServerOptions *options); // takes it
// Once the server has its game, before anyone joins.
MUST_USE Err keeper_start(Server *server, Error *error);
void keeper_abandon(Keeper *keeper); // after that has failed: nothing is saved
// As server_close(). Everyone has left.
MUST_USE Err keeper_close(Server *server, char **saved_to, Error *error);

// Before a player's edit, undo or redo: refuses while one could not be kept.
MUST_USE Err keeper_check_edit(Server *server, Error *error);
// After every edit, before it is acknowledged.
void keeper_note(Server *server, const Deed *deed);
void keeper_note_zones(Server *server); // the same, after they may have changed
// After a player's edit, undo or redo: fails if it could not be journalled, and must not be acknowledged.
MUST_USE Err keeper_confirm_edit(Server *server, Error *error);
void keeper_tick(Server *server);

void keeper_welcome(Server *server, Client *client); // after each WELCOME
void keeper_part(Server *server, Client *client);
// SAVE and UPLOAD. It checks the permission.
MUST_USE Err keeper_take(Server *server, Client *client, const Message *message, Error *error);

const char *keeper_title(const Keeper *keeper);
void keeper_wait(Keeper *keeper);
bool keeper_is_journalling(Keeper *keeper); // a large edit, which is not to be confirmed until then
