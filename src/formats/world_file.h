// formats/world_file.h: a .brdb that a running world is saved to again and again.
//
// One thread at a time uses a WorldFile. To save off the tick, hand that thread a world_copy().
#pragma once

#include "formats/save.h"

typedef struct WorldFile WorldFile;

// For a path that holds nothing yet. The first save writes everything, and only then does the file appear.
WorldFile *world_file_create(const char *path);
// For a file of ours that `world` was just loaded from, at its latest revision, and has not been edited
// since.
MUST_USE Err world_file_resume(const char *path, const World *world, WorldFile **out, Error *error);
void world_file_close(WorldFile *file);

const char *world_file_path(const WorldFile *file);

typedef struct {
    int64_t revision;
    uint32_t chunks_written;
    uint64_t bytes_written;
} SaveStats;

// Writes the chunks that changed since the last save, as one transaction and one revision. `world` is the
// same world each time, or a copy of it. After a failure the file still holds its last revision, and the
// next save makes up for it. A file that has gone is made again; one that anything else has saved into is
// refused with ERR_DENIED. `stats` may be NULL.
MUST_USE Err world_file_save(WorldFile *file, const World *world, const char *description, Jobs *jobs,
                             SaveStats *stats, Error *error);

// Makes or replaces a .brdb that has no history, whole or not at all. Errors do not name the file: this is
// what world_write() calls.
MUST_USE Err world_file_replace(const World *world, const char *path, const WriteOptions *options,
                                Error *error);

typedef struct {
    int64_t id, created_at; // Unix seconds
    char *description;
} Revision;
typedef ARRAY(Revision) RevisionList;

// Oldest first. Works on any .brdb.
MUST_USE Err world_file_revisions(const char *path, RevisionList *out, Error *error);
void revision_list_free(RevisionList *revisions);
