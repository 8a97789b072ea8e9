#include "bench/scratch.h"

#include "base/text.h"

#include <errno.h>
#include <ftw.h>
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

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void scratch_folder_remove(char *folder)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(folder);
}
