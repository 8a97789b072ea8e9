// formats/pack/files.h: the files of one pack, in a folder or in a bundle.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include <jansson.h>

typedef struct {
    char *path;
    Blob *content;
} PackFile;

// Set the folder, or unbundle, and leave the rest zero.
typedef struct {
    const char *folder;
    ARRAY(PackFile) files; // that have been read
    size_t bytes;
} PackFiles;

MUST_USE Err pack_files_unbundle(PackFiles *files, Bytes bundle, Error *error);
Blob *pack_files_bundle(const PackFiles *files);
// Refuses a path that leaves the pack, also by a link, and a file of any kind but models, pictures and
// sounds. It is borrowed.
MUST_USE Err pack_files_get(PackFiles *files, const char *path, Blob **out, Error *error);
void pack_files_free(PackFiles *files);

// As json_parse(), but a server's pack cannot fill its players' memory by it. `*out` is NULL on failure.
MUST_USE Err pack_parse_json(Bytes bytes, json_t **out, Error *error);
