// server/plugins/state.h: what the files of this folder share.
#pragma once

#include "formats/json_node.h"
#include "platform/child.h"
#include "server/plugins.h"
#include "server/plugins/store.h"

enum { PLUGIN_MOST_BYTES = 1 << 20 }; // of a line, and of what waits for it
enum { INIT_ID = 1, STOP_ID };

typedef struct {
    char *name, *folder;
    Child *child;    // NULL once it has ended
    char state[200]; // why, if so
    Buffer to, from, errors;
    bool has_missed;   // a message, for want of room
    bool is_ready;     // it has answered `init`
    uint64_t stops_at; // a tick; zero: it has not been asked to

    json_t *doc, *commands;
    PluginStore store;
    Due lines;
} Plugin;

typedef struct Plugins {
    ARRAY(Plugin *) list;
} Plugins;

// process.c. The first two take the JSON.
void plugin_send(Plugin *plugin, json_t *message);
void plugins_notify(const Server *server, const char *event, json_t *parameters); // all that are ready
void plugin_log(const Server *server, Plugin *plugin, const char *text);
Plugin *plugin_called(const Server *server, const char *name); // NULL if there is none

// events.c
void plugin_greet(const Server *server, Plugin *plugin);
void plugins_tell_news(const Server *server);
json_t *json_of_player(const Member *member);

// calls.c
void plugin_answer(Server *server, Plugin *plugin, const json_t *message);
