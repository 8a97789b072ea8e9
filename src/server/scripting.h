// server/scripting.h: a server's scripts: which of the world's may run, their files, and what they say.
#pragma once

#include "script/scripts.h"
#include "server/state.h"

#define APPROVAL_WIDGET "server:scripts"
#define APPROVED_FILE_NAME "approved-scripts.txt" // in the data folder

void scripting_open(Server *server);
void scripting_close(Server *server);
// Around the replacing of the world.
void scripting_leave_world(Server *server);
void scripting_enter_world(Server *server);
void scripting_tick(Server *server);

Scripts *server_scripts(const Server *server);
void scripting_follow(Server *server, Uuid author); // after the world's files have changed
bool scripting_is_barred(const Server *server);
void scripting_bar(Server *server, bool is_barred);
int scripting_waiting(const Server *server); // the world's scripts that are not approved

// For good: the same text then runs in any world, without asking.
void scripting_approve(Server *server, Bytes source);
void scripting_approve_world(Server *server, Uuid author);
// From now until the world is closed, a change of that file replaces the world's.
void scripting_watch(Server *server, const char *file, const char *path_in_world, Uuid author);
