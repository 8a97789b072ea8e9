// server/keeping/copies.h: finds what became of a foreign file that was played in before. The caller frees
// the paths.
#pragma once

#include "base/error.h"

#include <stdbool.h>
#include <stdint.h>

// Of the file's bytes, for SaveMark.source. Never zero.
MUST_USE Err source_hash(const char *path, uint64_t *out, Error *error);

// The world in the folder that was copied from the file as it is now; NULL if there is none. `has_changed`
// is set if one of that name was copied from something else.
char *find_copy(const char *folder, const char *source_path, bool *has_changed);

// The path, `wished_path` or a numbered one, of a world that has a journal from that state but no file yet.
char *find_unsaved_copy(const char *wished_path, uint64_t state);
