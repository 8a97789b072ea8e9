// server/save_target.h: the file that a world is saved to. It is either one of ours that this game has
// claimed, or a new one, which never replaces anything. One thread at a time uses it.
#pragma once

#include "formats/world_file.h"
#include "platform/file_claim.h"

// All zero: nowhere.
typedef struct {
    char *wished_path; // a new file goes here, or beside it under a numbered name
    WorldFile *file;   // NULL until the first save
    FileClaim *claim;
} SaveTarget;

SaveTarget save_target_new(const char *wished_path);
// A new file in the user's worlds folder, named after `title`.
SaveTarget save_target_in_user_folder(const char *title);
void save_target_free(SaveTarget *target);

// Where a save would go now. The caller frees it.
char *save_target_path(const SaveTarget *target);

MUST_USE Err save_target_write(SaveTarget *target, const World *world, const char *description, Jobs *jobs,
                               Error *error);

// These return memory for the caller to free.
char *user_world_path(const char *title);
char *unused_world_path(const char *path); // that path, or else "NAME 2.brdb" and so on
char *path_stem(const char *path);         // the file's name without its extension
