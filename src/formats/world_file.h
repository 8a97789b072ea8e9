// formats/world_file.h: a .brdb that a running world is saved to again and again.
//
// A file that a newer release wrote is refused, by all that would change it but world_file_replace().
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
// The same, with the revision's time given, in Unix seconds.
MUST_USE Err world_file_save_at(WorldFile *file, const World *world, const char *description, int64_t now,
                                Jobs *jobs, SaveStats *stats, Error *error);

// Adds any world to a file of ours as its next revision, whatever the file held, and goes on from there.
MUST_USE Err world_file_start_over(const char *path, const World *world, const char *description, Jobs *jobs,
                                   WorldFile **out, Error *error);

#define AUTOSAVE_DESCRIPTION "Autosave"

// Of autosaves, all are kept for that many hours, and the last of each UTC day for that many days more.
typedef struct {
    int32_t all_hours, daily_days;
} Retention;

// Drops the other autosaves, and all that only they used, in one transaction. Later saves reuse the space.
// The latest revision stays. `dropped` receives their number.
MUST_USE Err world_file_thin(WorldFile *file, Retention retention, int64_t now, uint32_t *dropped,
                             Error *error);

// Drops all but the latest so many revisions of a file of ours, of which it keeps at least one.
MUST_USE Err world_file_prune(const char *path, int64_t kept, uint32_t *dropped, Error *error);

// Appends one file of a .brdb's latest tree, without loading the world. ERR_MISSING when it has none.
MUST_USE Err world_file_peek(const char *path, const char *tree_path, Buffer *out, Error *error);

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
