// server/keeping/places.h: where a server's saves lie, and how a name finds one. The caller frees each text.
#pragma once

#include "platform/folder.h"
#include "server/server.h"

#define WORLD_EXTENSION ".brdb"

char *worlds_folder(const ServerOptions *options);
char *scripts_folder(const ServerOptions *options);
char *modes_folder(const ServerOptions *options);
char *plugins_folder(const ServerOptions *options);
char *builds_folder(const ServerOptions *options); // for Bricks.Save and Bricks.Load

char *path_stem(const char *path);   // the file's name without its extension
char *path_folder(const char *path); // with its final slash; empty if it has none
bool path_is_save(const char *path); // by its extension

char *world_path_in(const char *folder, const char *title); // whatever the title holds
char *unused_world_path(const char *path); // or else "NAME 2.brdb" and so on. A journal takes up a name too

// Refuses what could be taken for a path.
MUST_USE Err save_name_check(const char *name, Error *error);
// NULL if there is none. The extension may be left out, and a .brdb then goes first; the letter case counts
// only where two differ in nothing else.
char *save_find(const char *folder, const char *name);
FolderListing save_list(const char *folder); // file names, with their extensions
