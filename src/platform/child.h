// platform/child.h: another program that runs beside this one. No call waits for it.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct Child Child;

// It runs in `folder`, in a process group of its own.
MUST_USE Err child_start(const char *program, const char *folder, Child **out, Error *error);
void child_end(Child *child); // kills it and its group if they still run, and frees it. NULL is fine

size_t child_write(Child *child, Bytes bytes); // to its standard input. Returns how many it has taken
// Appends up to `most` of what it has written to its standard output, or to its standard error.
void child_read(Child *child, bool is_errors, size_t most, Buffer *out);
bool child_has_ended(const Child *child, int *status); // 128 plus the signal, if one ended it
