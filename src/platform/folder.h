// platform/folder.h: what is in a folder.
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef ARRAY(char *) FolderListing;

// The names in it, hidden ones too, sorted by their bytes. None, if it cannot be read.
FolderListing folder_list(const char *path);
void folder_listing_free(FolderListing *listing);

// Deletes the unfinished NewFiles that dead processes have left in it.
void folder_sweep(const char *path);
MUST_USE Err folder_make_temporary(char **out, Error *error); // under TMPDIR; free() the path
void folder_remove(const char *path); // with all that is in it, as far as it can. It follows no link
