// server/session.h: finds the world to play in, the file that it will be saved to, and what a crash left in
// its journal. Any thread may do that; it reads none of the options' settings.
#pragma once

#include "server/save_target.h"
#include "server/server.h"

// It owns all of these.
typedef struct Session {
    World *world;
    SaveTarget target;
    Recovery recovery; // to be replayed once the world has its game
    bool needs_save;
    bool is_unkept; // it has no target, and all who join are told so
    char *title;
    ARRAY(char *) notes; // what the host should know about the file
} Session;

// As server_open() and docs/saving.md describe.
MUST_USE Err session_open(const char *path, const ServerOptions *options, Session *out, Error *error);
// One that has no world yet, for a world that is in no file. With a NULL path it is never saved.
Session session_for(const World *world, const char *save_path, const ServerOptions *options);
// Makes the world the latest revision of that file of ours, and takes it if that works. The caller has a
// claim on the file, and gives the target one.
MUST_USE Err session_restore(World *world, const char *path, const char *description,
                             const ServerOptions *options, Session *out, Error *error);
void session_free(Session *session); // its journal stays on disk if there is anything in it

// What every world goes through between a file and a server: it is settled, and numbered in row order.
// On failure it is destroyed.
MUST_USE Err world_make_playable(World **world, Error *error);
