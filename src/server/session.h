// server/session.h: finds the world to play in, and the file that it will be saved to.
#pragma once

#include "server/save_target.h"
#include "server/server.h"

// It owns all of these.
typedef struct {
    World *world;
    SaveTarget target;
    char *title;
    char *greeting; // what a player should know about the file on arriving; may be NULL
} Session;

// As server_open() describes.
MUST_USE Err session_open(const char *path, const ServerOptions *options, Session *out, Error *error);
