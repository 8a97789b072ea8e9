// server/server.h: owns the world and the players in it, and saves it.
//
// One thread at a time calls a Server. Clients, on any thread, reach it only through their links:
//
//     server_open(path, &options, &server, &error);
//     Link *link = server_connect(server);
//     link_send(link, &(Message){.kind = MESSAGE_HELLO, .hello = local_hello()}, NULL);
//     server_tick(server); // 60 times a second: see platform/pacer.h. The first answers with WELCOME
#pragma once

#include "base/progress.h"
#include "game/game.h"
#include "net/link.h"

typedef struct Server Server;

enum { AUTOSAVE_DEFAULT_TICKS = 60 * TICKS_PER_SECOND };

// All zero is fine, and so is a NULL pointer to them.
typedef struct {
    Jobs *jobs;             // for loading and saving; must outlive the server
    Progress progress;      // of loading
    int32_t autosave_ticks; // from a change to its save. Zero: the default. Negative: no autosave
    bool fresh_starter;     // with no path: start anew. The old starter world is kept under another name
    Rules *rules;           // borrowed. NULL: all who join are hosts
    uint64_t brick_limit;   // zero: LIMIT_BRICKS
} ServerOptions;

// Loads a save of any format, rests a prefab on the ground, and decides where saves go. With a NULL path it
// continues the player's starter world, or makes it. Errors are one line that names the file.
MUST_USE Err server_open(const char *path, const ServerOptions *options, Server **out, Error *error);

// Takes the world. Saves go to `save_path`, or beside it if something is there by then. With NULL, saving is
// refused.
Server *server_create(World *world, const char *save_path, const ServerOptions *options);

// Handles what clients have already sent, saves unsaved changes, and frees the server, even if that save
// fails. `saved_to` may be NULL; it receives the file that was last saved to, or NULL if none was, for the
// caller to free.
MUST_USE Err server_close(Server *server, char **saved_to, Error *error);

// Returns the client's end of a new link; link_close() it to leave.
Link *server_connect(Server *server);

// Handles what clients have sent, moves everything by 1/60 s and tells the clients. It reads no clock, and
// the same messages at the same ticks give the same result.
void server_tick(Server *server);

const World *server_world(const Server *server);
const char *server_title(const Server *server); // the world's name, for a window
// Sleeps until a save that is running has ended. The next tick tells the clients.
void server_wait_for_save(Server *server);

// The person at this computer: their login name, and an id that is made once and kept in their data folder.
Hello local_hello(void);
