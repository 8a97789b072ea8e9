#include "server/keeping/copies.h"

#include "base/hash.h"
#include "base/text.h"
#include "formats/world_file.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"
#include "server/keeping/journal_format.h"
#include "server/keeping/places.h"

#include <errno.h>
#include <string.h>

Err source_hash(const char *path, uint64_t *out, Error *error)
{
    FILE *file = fopen(path, "rbe");
    uint8_t block[1 << 16];
    *out = 0;
    for (size_t size;
         file && !ferror(file) && !feof(file) && (size = fread(block, 1, sizeof block, file)) > 0;)
        *out = hash_join(*out, hash_bytes(block, size));
    *out |= 1;
    const Err result = file && !ferror(file)
                           ? ERR_NONE
                           : error_set(error, ERR_IO, "%s: cannot read it: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return result;
}

// The paths that unused_world_path() can make of `wished_path`, where there is something with that suffix.
static FolderListing list_namesakes(const char *wished_path, const char *suffix)
{
    char *folder = path_folder(wished_path), *stem = path_stem(wished_path);
    char *ending = text_format(WORLD_EXTENSION "%s", suffix);
    FolderListing listing = folder_list(folder), paths = {0};
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.items[i];
        if (!text_starts_with(name, stem))
            continue;
        const char *rest = name + strlen(stem);
        if (*rest == ' ')
            rest += 1 + strspn(rest + 1, "0123456789");
        if (strcmp(rest, ending) == 0)
            array_push(&paths, text_format("%s%.*s" WORLD_EXTENSION, folder, (int)(rest - name), name));
    }
    folder_listing_free(&listing);
    free(ending);
    free(stem);
    free(folder);
    return paths;
}

static uint64_t source_of(const char *path)
{
    Buffer bytes = {0};
    SaveMark mark;
    const bool has_mark = world_file_peek(path, SAVE_MARK_PATH, &bytes, NULL) == ERR_NONE &&
                          save_mark_decode(buffer_bytes(&bytes), &mark);
    array_free(&bytes);
    return has_mark ? mark.source : 0;
}

char *find_copy(const char *folder, const char *source_path, bool *has_changed)
{
    char *title = path_stem(source_path), *wished = world_path_in(folder, title), *copy = NULL;
    FolderListing paths = list_namesakes(wished, "");
    const bool is_a_copy = paths.count && source_of(source_path);
    uint64_t hash = 0;
    for (size_t i = 0; i < paths.count && !copy; i++) {
        const uint64_t source = source_of(paths.items[i]);
        if (!source || (!hash && source_hash(source_path, &hash, NULL) != ERR_NONE))
            continue;
        copy = source == hash ? text_copy(paths.items[i]) : NULL;
        *has_changed = !copy && !is_a_copy;
    }
    folder_listing_free(&paths);
    free(wished);
    free(title);
    return copy;
}

char *find_unsaved_copy(const char *wished_path, uint64_t state)
{
    FolderListing paths = list_namesakes(wished_path, JOURNAL_SUFFIX);
    char *found = NULL;
    for (size_t i = 0; i < paths.count && !found; i++) {
        char *checkpoint = checkpoint_path(paths.items[i], state);
        found = !file_exists(paths.items[i]) && file_exists(checkpoint) ? text_copy(paths.items[i]) : NULL;
        free(checkpoint);
    }
    folder_listing_free(&paths);
    return found;
}
