// platform/file_claim.h: keeps two games from writing to one file. A claim binds only those who ask for one,
// and ends with its process.
#pragma once

#include <stdbool.h>

typedef struct FileClaim FileClaim;

// NULL when someone else holds it, in this process or another. What cannot be opened or locked at all, as on
// some network drives, yields a claim that binds nobody.
FileClaim *file_claim(const char *path);
// For a folder, while a name is chosen in it: so claim none that holds users' files for long. NULL after some
// seconds, since another program may never let go.
FileClaim *file_claim_waiting(const char *path);
void file_claim_release(FileClaim *claim); // may be NULL

// Whether the file, and its folder for a journal, may be written. What is marked read-only counts as such
// even for the superuser.
bool file_is_changeable(const char *path);
