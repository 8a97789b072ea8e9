// server/plugins.h: programs of the host's that run beside the server, and speak JSON-RPC with it.
// docs/plugins.md describes them. Nothing here waits for one, but closing does for a moment.
#pragma once

#include "server/state.h"

void plugins_open(Server *server); // starts all that are in its folder, if it has a data folder
void plugins_close(Server *server);
void plugins_tick(Server *server);

MUST_USE Err plugins_start(Server *server, const char *name, Error *error);
MUST_USE Err plugins_stop(Server *server, const char *name, Error *error);
bool plugins_have_command(const Server *server, const char *line); // without its slash

typedef struct {
    char text[512];
} PluginText;
size_t plugins_count(const Server *server);
PluginText plugins_describe(const Server *server, size_t index);

void plugins_hear_line(const Server *server, const char *topic, const char *line); // of the log
void plugins_hear_of_wire(const Server *server, const char *text);                 // that a gate has printed
void plugins_hear_of_world(const Server *server);                                  // a new one
