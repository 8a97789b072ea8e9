#include "server/keeping/journal_folder.h"

#include "base/text.h"
#include "platform/file.h"
#include "platform/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define SEGMENT_EXTENSION ".edits"
#define CHECKPOINT_EXTENSION ".ids"

enum { SEGMENT_DIGITS = 20 };

char *journal_folder_path(const char *world_path)
{
    return text_format("%s" JOURNAL_SUFFIX, world_path);
}

char *segment_path(const char *world_path, uint64_t first)
{
    return text_format("%s" JOURNAL_SUFFIX "/%0*" PRIu64 SEGMENT_EXTENSION, world_path, SEGMENT_DIGITS,
                       first);
}

char *checkpoint_path(const char *world_path, uint64_t state)
{
    return text_format("%s" JOURNAL_SUFFIX "/%016" PRIx64 CHECKPOINT_EXTENSION, world_path, state);
}

char *journal_aside_path(const char *world_path)
{
    for (unsigned number = 1;; number++) {
        char *path = text_format("%s" JOURNAL_SUFFIX "-aside-%u", world_path, number);
        if (!file_exists(path))
            return path;
        free(path);
    }
}

bool journal_exists(const char *world_path)
{
    char *folder = journal_folder_path(world_path);
    const bool exists = file_exists(folder);
    free(folder);
    return exists;
}

static FolderListing list_journal(const char *world_path)
{
    char *folder = journal_folder_path(world_path);
    const FolderListing listing = folder_list(folder);
    free(folder);
    return listing;
}

SegmentNumbers journal_segments(const char *world_path)
{
    FolderListing listing = list_journal(world_path);
    SegmentNumbers numbers = {0};
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.items[i];
        if (strspn(name, "0123456789") == SEGMENT_DIGITS &&
            strcmp(name + SEGMENT_DIGITS, SEGMENT_EXTENSION) == 0)
            array_push(&numbers, strtoull(name, NULL, 10));
    }
    folder_listing_free(&listing);
    return numbers;
}

// Segments go first, since segments without a checkpoint look like the journal of another world.
static void trim(const char *world_path, uint64_t first, const char *kept_checkpoint)
{
    SegmentNumbers numbers = journal_segments(world_path);
    for (size_t i = 0; i < numbers.count && numbers.items[i] < first; i++) {
        char *path = segment_path(world_path, numbers.items[i]);
        unlink(path);
        free(path);
    }
    array_free(&numbers);

    FolderListing listing = list_journal(world_path);
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.items[i];
        char *path = text_format("%s" JOURNAL_SUFFIX "/%s", world_path, name);
        if ((text_ends_with_any_case(name, CHECKPOINT_EXTENSION) || text_ends_with_any_case(name, ".part")) &&
            strcmp(path, kept_checkpoint) != 0)
            unlink(path);
        free(path);
    }
    folder_listing_free(&listing);
}

void journal_folder_trim(const char *world_path, uint64_t first, uint64_t state)
{
    char *checkpoint = checkpoint_path(world_path, state);
    trim(world_path, first, checkpoint);
    free(checkpoint);
}

void journal_folder_remove(const char *world_path)
{
    trim(world_path, UINT64_MAX, "");
    char *folder = journal_folder_path(world_path);
    rmdir(folder);
    free(folder);
}

Err journal_folder_set_aside(const char *world_path, char **kept_as, Error *error)
{
    char *folder = journal_folder_path(world_path), *aside = journal_aside_path(world_path);
    Err result = ERR_NONE;
    if (rename(folder, aside) == 0)
        *kept_as = text_copy(aside);
    else
        result = error_set(error, ERR_IO, "%s: cannot set it aside: %s", folder, strerror(errno));
    free(aside);
    free(folder);
    return result;
}
