// server/list_files.h: BanList.json, AllowList.json and PlayerNameCache.json. Errors name the file.
#pragma once

#include "server/lists.h"

const char *list_file_name(ListKind kind);

// Merges in a file's content, all of it or none, and says which kind it was and how many entries it had.
// Sound JSON of another kind is ERR_UNSUPPORTED. With `is_import`, its names are of accounts, not of players.
MUST_USE Err lists_decode(Lists *lists, Bytes content, bool is_import, ListKind *kind, size_t *count,
                          Error *error);
char *lists_encode(const Lists *lists, ListKind kind); // free() it

MUST_USE Err lists_load(Lists *lists, const char *folder, Error *error);       // any file may be missing
MUST_USE Err lists_save(const Lists *lists, const char *folder, Error *error); // those that are unsaved

typedef struct {
    size_t files, counts[LIST_KIND_COUNT];
    RulesImport rules; // rules_import_free() it
} Import;

// From one of Brickadia's files, or its Saved or Server folder. It stops at the first file that cannot be
// understood; those before it stay imported.
MUST_USE Err lists_import(Lists *lists, Rules *rules, const char *path, Import *report, Error *error);
