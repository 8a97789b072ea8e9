// net/transport/lines.h: the small text files of keys and servers. Each line is a word and the rest, a
// comment that starts with #, or blank.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    char *text;        // as it was written, without its line end
    char *word, *rest; // trimmed, in one allocation. NULL in a comment or a blank line
} Line;

typedef ARRAY(Line) Lines;

// On failure there is nothing to free.
MUST_USE Err lines_read(const char *path, Lines *out, Error *error);
MUST_USE Err lines_write(const char *path, const Lines *lines, Error *error);
void lines_free(Lines *lines);

void lines_add(Lines *lines, const char *text);
void lines_replace(Lines *lines, size_t index, const char *text); // NULL removes it
