#include "client/save_files.h"

#include "base/encoding.h"
#include "base/text.h"
#include "base/words.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"
#include "server/keeping/places.h"
#include "server/save_target.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LAST_WORLD_FILE "last-world"
enum { DEEPEST = 6, MOST_FOUND = 10000 };

char *save_file_path(const char *root, const char *path)
{
    char *relative = text_format("%s/%s", root, path), *whole = user_data_path(relative);
    free(relative);
    return whole;
}

void save_files_free(SaveFiles *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    array_free(files);
}

bool path_is_prefab(const char *path)
{
    return path_is_save(path) || text_ends_with_any_case(path, ".json");
}

static bool is_journal(const char *name)
{
    char *suffix = journal_folder_path(WORLD_EXTENSION);
    const bool is_one = text_ends_with_any_case(name, suffix);
    free(suffix);
    return is_one;
}

// With `words`, it goes into folders instead of listing them.
static void add_files(const char *root, const char *inner, const char *words, int depth, SaveFiles *out)
{
    char *folder = save_file_path(root, inner);
    FolderListing names = folder_list(folder);
    for (size_t i = 0; i < names.count && out->count < MOST_FOUND; i++) {
        const char *name = names.items[i];
        char *whole = text_format("%s%s", folder, name);
        struct stat about;
        const bool is_listed = *name != '.' && stat(whole, &about) == 0 &&
                               (S_ISDIR(about.st_mode)              ? !is_journal(name)
                                : strcmp(root, PREFABS_FOLDER) == 0 ? path_is_prefab(name)
                                                                    : path_is_save(name));
        free(whole);
        if (!is_listed)
            continue;
        const SaveFile file = {text_format("%s%s%s", inner, name, S_ISDIR(about.st_mode) ? "/" : ""),
                               S_ISDIR(about.st_mode), about.st_mtime, (uint64_t)about.st_size};
        if (words && file.is_folder && depth < DEEPEST)
            add_files(root, file.path, words, depth + 1, out);
        if (!words || (!file.is_folder && text_has_words(file.path, words)))
            array_push(out, file);
        else
            free(file.path);
    }
    folder_listing_free(&names);
    free(folder);
}

static int compare_files(const void *a, const void *b)
{
    const SaveFile *first = a, *second = b;
    if (first->is_folder != second->is_folder)
        return first->is_folder ? -1 : 1;
    const int order = first->is_folder ? 0 : COMPARE(second->changed_at, first->changed_at);
    return order ? order : strcmp(first->path, second->path);
}

void save_files_list(const char *root, const char *inner, SaveFiles *out)
{
    save_files_free(out);
    add_files(root, inner, NULL, 0, out);
    array_sort(out, compare_files);
}

void save_files_search(const char *root, const char *words, SaveFiles *out)
{
    save_files_free(out);
    add_files(root, "", words, 0, out);
    array_sort(out, compare_files);
}

static Err move(const char *from, const char *to, Error *error)
{
    return rename(from, to) == 0 ? ERR_NONE : error_set(error, ERR_IO, "%s", strerror(errno));
}

static Err move_to_trash(const char *whole, Error *error)
{
    char *trash = user_data_path("trash"), *to = text_format("%s/%s", trash, path_file_name(whole));
    for (int number = 2; file_exists(to) || journal_exists(to); number++) {
        free(to);
        to = text_format("%s/%d %s", trash, number, path_file_name(whole));
    }
    char *journal = journal_folder_path(whole), *journal_to = journal_folder_path(to);
    Err result = folder_make(trash, error);
    result = result ? result : move(whole, to, error);
    if (!result && journal_exists(whole))
        result = move(journal, journal_to, error);
    free(journal_to);
    free(journal);
    free(to);
    free(trash);
    return result;
}

Err save_file_discard(const char *root, const char *path, Error *error)
{
    char *whole = save_file_path(root, path);
    FileClaim *claim = NULL;
    Err result;
    if (text_ends_with_any_case(path, "/"))
        result = rmdir(whole) == 0
                     ? ERR_NONE
                     : error_set(error, ERR_IO, "%s",
                                 errno == ENOTEMPTY ? _("that folder is not empty") : strerror(errno));
    else if (!(claim = file_claim(whole)))
        result = error_set(error, ERR_DENIED, _("that world is open"));
    else
        result = move_to_trash(whole, error);
    file_claim_release(claim);
    free(whole);
    return result;
}

Err save_file_create(const char *inner, const char *name, const World *world, char **out, Error *error)
{
    TRY(save_name_check(name, error));
    char *folder = save_file_path(WORLDS_FOLDER, inner),
         *wished = text_format("%s%s" WORLD_EXTENSION, folder, name);
    *out = unused_world_path(wished);
    Err result = folder_make(folder, error);
    result = result ? result : world_write_new(world, *out, FORMAT_BRDB, NULL, error);
    if (result != ERR_NONE)
        free(*out);
    free(wished);
    free(folder);
    return result;
}

Err save_file_copy_revision(const char *path, int64_t revision, char **out, Error *error)
{
    char *whole = save_file_path(WORLDS_FOLDER, path), *inner = path_folder(path), *stem = path_stem(path);
    char *name = text_format(_("%s, revision %lld"), stem, (long long)revision);
    World *world = NULL;
    Err result = world_load(whole, &(LoadOptions){.revision = revision}, &world, NULL, error);
    if (result == ERR_NONE) {
        world_take_mark(world); // it is another world from here on
        result = save_file_create(inner, name, world, out, error);
    }
    world_destroy(world);
    free(name);
    free(stem);
    free(inner);
    free(whole);
    return result;
}

char *last_world_recall(void)
{
    Buffer bytes = {0};
    char *file = user_data_path(LAST_WORLD_FILE);
    char *path =
        file_read(file, 8192, &bytes, NULL) == ERR_NONE ? text_from_file(buffer_bytes(&bytes)) : NULL;
    array_free(&bytes);
    free(file);
    if (path)
        path[strcspn(path, "\r\n")] = 0;
    if (path && file_exists(path))
        return path;
    free(path);
    return NULL;
}

void last_world_remember(const char *whole_path)
{
    char *file = user_data_path(LAST_WORLD_FILE);
    (void)!file_write(file, (Bytes){(const uint8_t *)whole_path, strlen(whole_path)}, NULL); // a convenience
    free(file);
}
