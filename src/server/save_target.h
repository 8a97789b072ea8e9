// server/save_target.h: the file that a world is saved to, with its journal. It is either one of ours that
// this game has claimed, or a new one, which never replaces anything. One thread at a time uses it.
#pragma once

#include "formats/world_file.h"
#include "server/keeping/journal.h"

// It owns all of these. All zero: nowhere.
typedef struct {
    char *wished_path; // a new file goes here, or beside it under a numbered name
    WorldFile *file;   // NULL until the first save
    FileClaim *claim;
    Journal *journal;
} SaveTarget;

// `is_saved` is as for journal_close().
void save_target_free(SaveTarget *target, bool is_saved);

// Where a save would go now. The caller frees it.
char *save_target_path(const SaveTarget *target);

// Gives the journal its folder, unless it has one. For a new file, that settles its name.
MUST_USE Err save_target_open_journal(SaveTarget *target, Error *error);

// `now` is the revision's time.
MUST_USE Err save_target_write(SaveTarget *target, const World *world, const char *description, int64_t now,
                               Jobs *jobs, Error *error);

// Writes a file that has no history and no journal. ERR_DENIED when the name is taken.
MUST_USE Err world_write_new(const World *world, const char *path, Format format, Jobs *jobs, Error *error);

void world_put_mark(World *world, const SaveMark *mark);
// Takes it out, so that no other file written from the world has it. All zero if there is none.
SaveMark world_take_mark(World *world);
