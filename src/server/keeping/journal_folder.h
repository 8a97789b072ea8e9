// server/keeping/journal_folder.h: the names in and around a journal, which is a folder beside its world:
//
//     Town.brdb-edits/00000000000000000412.edits   a segment, named by the number of its first edit
//     Town.brdb-edits/9f3a61c0d2e4b758.ids         a checkpoint, named by its state
//
// Every `world_path` is that of the world, which need not exist yet. The caller frees the paths.
#pragma once

#include "base/error.h"
#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>

#define JOURNAL_SUFFIX "-edits"

char *journal_folder_path(const char *world_path);
char *segment_path(const char *world_path, uint64_t first);
char *checkpoint_path(const char *world_path, uint64_t state);
char *journal_aside_path(const char *world_path); // an unused one, for what must be neither applied nor lost

bool journal_exists(const char *world_path);

typedef ARRAY(uint64_t) SegmentNumbers;
SegmentNumbers journal_segments(const char *world_path); // ascending; array_free() it

// Deletes the segments that start before `first`, and all checkpoints but that of `state`.
void journal_folder_trim(const char *world_path, uint64_t first, uint64_t state);
// Deletes all that is ours, and the folder if that leaves it empty.
void journal_folder_remove(const char *world_path);
// Renames it. `kept_as` receives the new path.
MUST_USE Err journal_folder_set_aside(const char *world_path, char **kept_as, Error *error);
