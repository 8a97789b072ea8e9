#include "server/keeping/places.h"

#include "base/text.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"

#include <string.h>
#include <strings.h>

enum { MAX_TITLE_BYTES = 200 }; // leaves room in a file name for a number and a journal's suffix

static const char *const extensions[] = {WORLD_EXTENSION, ".brz", ".brs"};

static char *folder_named(const ServerOptions *options, const char *on_a_server, const char *at_home)
{
    return options->is_dedicated && options->data_folder
               ? text_format("%s/%s", options->data_folder, on_a_server)
               : user_data_path(at_home);
}

char *scripts_folder(const ServerOptions *options)
{
    return folder_named(options, "scripts", "scripts");
}

char *modes_folder(const ServerOptions *options)
{
    return folder_named(options, "modes", "modes");
}

char *plugins_folder(const ServerOptions *options)
{
    return folder_named(options, "plugins", "plugins");
}

char *worlds_folder(const ServerOptions *options)
{
    return folder_named(options, "Worlds", "worlds");
}

char *builds_folder(const ServerOptions *options)
{
    return folder_named(options, "Builds", "builds");
}

char *path_stem(const char *path)
{
    const char *name = path_file_name(path), *dot = strrchr(name, '.');
    return text_from_bytes(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

char *path_folder(const char *path)
{
    return text_from_bytes(path, (size_t)(path_file_name(path) - path));
}

bool path_is_save(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with_any_case(path, extensions[i]))
            return true;
    return false;
}

char *world_path_in(const char *folder, const char *title)
{
    char *name = text_from_bytes(title, strnlen(title, MAX_TITLE_BYTES));
    text_make_printable(name);
    for (char *at = name; *at; at++)
        if (*at == '/' || (at == name && *at == '.'))
            *at = '_';
    char *path = text_format("%s/%s" WORLD_EXTENSION, folder, *name ? name : "World");
    free(name);
    return path;
}

char *unused_world_path(const char *path)
{
    char *folder = path_folder(path), *stem = path_stem(path), *unused = text_copy(path);
    for (unsigned number = 2; file_exists(unused) || journal_exists(unused); number++) {
        free(unused);
        unused = text_format("%s%s %u" WORLD_EXTENSION, folder, stem, number);
    }
    free(stem);
    free(folder);
    return unused;
}

Err save_name_check(const char *name, Error *error)
{
    char *printable = text_copy(name);
    text_make_printable(printable);
    const bool is_printable = strcmp(printable, name) == 0;
    free(printable);
    if (!*name || strlen(name) > MAX_TITLE_BYTES)
        return error_set(error, ERR_INVALID, "a save's name has from 1 to %d bytes", MAX_TITLE_BYTES);
    if (!is_printable || *name == '.' || strpbrk(name, "/\\"))
        return error_set(
            error, ERR_INVALID,
            "a save's name is not a path: it has no slash or control character, and no dot first");
    return ERR_NONE;
}

FolderListing save_list(const char *folder)
{
    FolderListing listing = folder_list(folder);
    size_t kept = 0;
    for (size_t i = 0; i < listing.count; i++) {
        if (*listing.items[i] != '.' && path_is_save(listing.items[i]))
            listing.items[kept++] = listing.items[i];
        else
            free(listing.items[i]);
    }
    listing.count = kept;
    return listing;
}

static const char *find_in(const FolderListing *listing, const char *name,
                           int (*compare)(const char *, const char *))
{
    const char *found = NULL;
    for (size_t extension = 0; extension <= COUNT_OF(extensions) && !found; extension++) {
        char *wanted = text_format("%s%s", name, extension ? extensions[extension - 1] : "");
        for (size_t i = 0; i < listing->count && !found; i++)
            found = compare(listing->items[i], wanted) == 0 ? listing->items[i] : NULL;
        free(wanted);
    }
    return found;
}

char *save_find(const char *folder, const char *name)
{
    FolderListing listing = save_list(folder);
    const char *found = find_in(&listing, name, strcmp);
    found = found ? found : find_in(&listing, name, strcasecmp);
    char *path = found ? text_format("%s/%s", folder, found) : NULL;
    folder_listing_free(&listing);
    return path;
}
