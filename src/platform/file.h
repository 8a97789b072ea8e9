// platform/file.h: files and folders. Error messages give the cause alone; the caller names the file.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <stdio.h>

// Appends the whole file to `out`. One larger than `limit` bytes is refused unread, as is anything but a
// regular file.
MUST_USE Err file_read(const char *path, size_t limit, Buffer *out, Error *error);
// Appends the first `size` bytes, or all if there are fewer.
MUST_USE Err file_read_start(const char *path, size_t size, Buffer *out, Error *error);

bool file_exists(const char *path);

// A file that appears whole or not at all: it is written beside its place, flushed, and then renamed.
// A library may write to `temporary_path` instead of `stream`.
typedef struct {
    FILE *stream;
    char *path, *temporary_path;
} NewFile;

MUST_USE Err new_file_begin(const char *path, NewFile *file, Error *error);
// Reports any write to `stream` that failed. Either way, the NewFile is finished with.
MUST_USE Err new_file_commit(NewFile *file, Error *error);
void new_file_abandon(NewFile *file);

// Whole or not at all.
MUST_USE Err file_write(const char *path, Bytes bytes, Error *error);

// Makes missing parents too.
MUST_USE Err folder_make(const char *path, Error *error);

// `name` under the user's Brickyard data folder, which follows XDG. The caller frees it.
char *user_data_path(const char *name);
char *user_cache_path(const char *name); // likewise, for what can be had again

// Borrowed: what follows the last slash.
const char *path_file_name(const char *path);
