// client/save_files.h: the player's own worlds and prefabs, as files in their data folder.
#pragma once

#include "world/world.h"

#define WORLDS_FOLDER "worlds"
#define PREFABS_FOLDER "prefabs"

typedef struct {
    char *path; // from the folder that was listed
    bool is_folder;
    int64_t changed_at; // Unix seconds
    uint64_t bytes;
} SaveFile;
typedef ARRAY(SaveFile) SaveFiles;

// Both replace what `out` holds. `root` is one of the two above. The first gives what lies directly in
// `inner`, which is empty or ends in a slash: folders first, and then the latest. The second gives the saves
// in all folders whose paths have those words.
void save_files_list(const char *root, const char *inner, SaveFiles *out);
void save_files_search(const char *root, const char *words, SaveFiles *out);
void save_files_free(SaveFiles *files);
bool path_is_prefab(const char *path);                    // a save or a schematic, by its name
char *save_file_path(const char *root, const char *path); // the whole path; the caller frees it

// Moves a save, with its journal, to the folder `trash`, or removes an empty folder. Refuses one that is
// open.
MUST_USE Err save_file_discard(const char *root, const char *path, Error *error);
// These write a new world beside those in `inner`, and yield its whole path for the caller to free.
MUST_USE Err save_file_create(const char *inner, const char *name, const World *world, char **out,
                              Error *error);
MUST_USE Err save_file_copy_revision(const char *path, int64_t revision, char **out, Error *error);

// The world that was last opened from the menus, if it is still there; else NULL. The caller frees it.
char *last_world_recall(void);
void last_world_remember(const char *whole_path);
