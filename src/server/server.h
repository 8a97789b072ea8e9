// server/server.h: owns the world and the players in it, and saves it.
//
// One thread at a time calls a Server. Clients, on any thread, reach it only through their links:
//
//     server_open(path, &options, &server, &error);
//     Link *link = server_connect(server, id);
//     link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello.name = "Ada"}, NULL);
//     server_tick(server); // 60 times a second: see platform/pacer.h. The first answers with WELCOME
#pragma once

#include "base/progress.h"
#include "game/game.h"
#include "net/link.h"
#include "server/settings.h"

typedef struct Server Server;

// Receives one printable line at a time, on the server's thread. All zero logs nothing.
typedef struct {
    void (*write)(void *context, const char *topic, const char *line);
    void *context;
} Log;

// All zero is fine, and so is a NULL pointer to them.
typedef struct {
    Jobs *jobs;               // for loading, saving and packing chunks; must outlive the server
    Progress progress;        // of loading
    const Settings *settings; // copied. NULL: the defaults
    const char *data_folder;  // copied. Has roles, bans and other worlds. NULL: roles and bans are not kept
    Log log;
    int64_t (*cpu_clock)(void); // nanoseconds, for /lag alone. NULL: time is not measured
    int64_t start_time;         // as for server_set_time()
    bool is_dedicated;          // its worlds are in the data folder, not the user's
    bool bars_scripts;          // a world's stay switched off, until /script on
    bool fresh_starter;         // with no path: start anew. The old starter world is kept under another name
    const char
        *recording_path; // of a new file for server/replay.h; for a dedicated server. Read only at its start
} ServerOptions;

// Loads a save of any format, rests a prefab on the ground, and decides where saves go. With a NULL path it
// continues the player's starter world, or makes it. Errors are one line that names the file.
MUST_USE Err server_open(const char *path, const ServerOptions *options, Server **out, Error *error);

// Takes the world. Saves go to `save_path`, or beside it if something is there by then. With NULL, saving is
// refused. Errors are about the files in the data folder.
MUST_USE Err server_create(World *world, const char *save_path, const ServerOptions *options, Server **out,
                           Error *error);

// Handles what clients have already sent, saves unsaved changes, and frees the server, even if that save
// fails. `saved_to` may be NULL; it receives the file that was last saved to, or NULL if none was, for the
// caller to free.
MUST_USE Err server_close(Server *server, char **saved_to, Error *error);

// The host's own link, with every permission; link_close() it to leave.
Link *server_connect(Server *server, Uuid id);
// Takes the server's end of a pipe that comes from elsewhere.
void server_accept(Server *server, Pipe *pipe, Peer peer);

// Handles what clients have sent, moves everything by 1/60 s and tells the clients. The same messages at the
// same ticks give the same result, as long as work on other threads also ends at the same ticks.
void server_tick(Server *server);
// For bans, rollbacks and the like. Between calls, time passes by the tick.
void server_set_time(Server *server, int64_t unix_seconds);

// Runs a line as the console, which may do anything. Answers go to the log.
void server_command(Server *server, const char *line);
void server_complete(Server *server, const char *line, CompletionList *out);
bool server_was_told_to_stop(const Server *server);

const Settings *server_settings(const Server *server);
void server_set_settings(Server *server, const Settings *settings);
size_t server_player_count(const Server *server);

const World *server_world(const Server *server);
const char *server_title(const Server *server);     // the world's name, for a window
const char *server_mode_name(const Server *server); // empty while no game is played
// Sleeps until a save, a load or the work on a large edit has ended. The next tick tells the clients.
void server_wait_for_save(Server *server);
