#include "platform/folder.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

FolderListing folder_list(const char *path)
{
    FolderListing listing = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return listing;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            array_push(&listing, text_copy(entry->d_name));
    closedir(folder);
    array_sort(&listing, compare_names);
    return listing;
}

void folder_listing_free(FolderListing *listing)
{
    for (size_t i = 0; i < listing->count; i++)
        free(listing->items[i]);
    array_free(listing);
}

// new_file_begin() puts its process's id in the name.
static bool is_orphan(const char *name)
{
    static const char prefix[] = ".brickyard-";
    if (!text_starts_with(name, prefix) || !text_ends_with_any_case(name, ".part"))
        return false;
    const long process = strtol(name + strlen(prefix), NULL, 10);
    return process > 0 && process <= INT32_MAX && kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

void folder_sweep(const char *path)
{
    FolderListing listing = folder_list(path);
    for (size_t i = 0; i < listing.count; i++) {
        char *file = text_format("%s/%s", path, listing.items[i]);
        if (is_orphan(listing.items[i]))
            unlink(file);
        free(file);
    }
    folder_listing_free(&listing);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    remove(path);
    return 0; // anything else would end the walk
}

void folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

Err folder_make_temporary(char **out, Error *error)
{
    const char *wished = getenv("TMPDIR"), *parent = wished && *wished ? wished : "/tmp";
    char *folder = text_format("%s/brickyard-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        free(folder);
        return error_set(error, ERR_IO, "cannot make a folder in %s: %s", parent, strerror(errno));
    }
    *out = folder;
    return ERR_NONE;
}
