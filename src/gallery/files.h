// gallery/files.h: files in the database, by their SHA-256. They lie in parts, so that a download holds one
// at a time.
#pragma once

#include "gallery/database.h"
#include "net/keys.h"

enum { FILE_PART_BYTES = 512 << 10 };

void files_put(Db *db, KeyText hash, Bytes content); // unless it is there
void files_get_part(Db *db, const char *hash, uint64_t part, Buffer *out);
void files_drop_unused(Db *db, const char *hash); // if no version has it
