#include "bench/scratch.h"

#include "base/text.h"
#include "platform/folder.h"

#include <errno.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Err scratch_folder_make(char **out, Error *error)
{
    const char *parent = getenv("TMPDIR");
    char *folder = text_format("%s/brickyard-bench-XXXXXX", parent && parent[0] ? parent : "/tmp");
    if (mkdtemp(folder)) {
        *out = folder;
        return ERR_NONE;
    }
    error_record(error, ERR_IO, "%s: cannot make the folder: %s", folder, strerror(errno));
    free(folder);
    return ERR_IO;
}

void scratch_folder_remove(char *folder)
{
    folder_remove(folder);
    free(folder);
}
