// bench/scratch.h: a folder under TMPDIR for a benchmark's files.
#pragma once

#include "base/error.h"

MUST_USE Err scratch_folder_make(char **out, Error *error);
void scratch_folder_remove(char *folder); // with all that is in it. It frees the path
