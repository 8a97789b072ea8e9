#include "server/save_target.h"

#include "base/text.h"
#include "platform/file.h"

#include <string.h>

enum { MAX_TITLE_BYTES = 200 }; // leaves room in a file name for a number and a journal's suffix

char *path_stem(const char *path)
{
    const char *name = path_file_name(path), *dot = strrchr(name, '.');
    return text_from_bytes(name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

char *user_world_path(const char *title)
{
    char *name = text_from_bytes(title, strnlen(title, MAX_TITLE_BYTES));
    text_make_printable(name);
    for (char *at = name; *at; at++)
        if (*at == '/' || (at == name && *at == '.'))
            *at = '_';
    char *folder = user_data_path("worlds");
    char *path = text_format("%s/%s.brdb", folder, *name ? name : "World");
    free(folder);
    free(name);
    return path;
}

char *unused_world_path(const char *path)
{
    char *stem = path_stem(path), *unused = text_copy(path);
    for (unsigned number = 2; file_exists(unused); number++) {
        free(unused);
        unused = text_format("%.*s%s %u.brdb", (int)(path_file_name(path) - path), path, stem, number);
    }
    free(stem);
    return unused;
}

SaveTarget save_target_new(const char *wished_path)
{
    return (SaveTarget){.wished_path = text_copy(wished_path)};
}

SaveTarget save_target_in_user_folder(const char *title)
{
    return (SaveTarget){.wished_path = user_world_path(title)};
}

static void let_go_of_file(SaveTarget *target)
{
    if (target->file)
        world_file_close(target->file);
    file_claim_release(target->claim);
    target->file = NULL;
    target->claim = NULL;
}

void save_target_free(SaveTarget *target)
{
    let_go_of_file(target);
    free(target->wished_path);
    *target = (SaveTarget){0};
}

char *save_target_path(const SaveTarget *target)
{
    return target->file ? text_copy(world_file_path(target->file)) : unused_world_path(target->wished_path);
}

static Err write_new_file(SaveTarget *target, const World *world, const char *description, Jobs *jobs,
                          Error *error)
{
    const char *wished = target->wished_path;
    char *folder = text_format("%.*s.", (int)(path_file_name(wished) - wished), wished);
    Err result = folder_make(folder, error);
    if (result != ERR_NONE) {
        error_prefix(error, "%s", wished);
        free(folder);
        return result;
    }
    // While this is held, no other game picks a name in the folder.
    FileClaim *folder_claim = file_claim_waiting(folder);
    char *path = unused_world_path(wished);
    target->file = world_file_create(path);
    result = world_file_save(target->file, world, description, jobs, NULL, error);
    if (result == ERR_NONE && !(target->claim = file_claim(path)))
        result = error_set(error, ERR_IO, "%s: another game opened it at once", path);
    if (result != ERR_NONE)
        let_go_of_file(target);
    file_claim_release(folder_claim);
    free(path);
    free(folder);
    return result;
}

Err save_target_write(SaveTarget *target, const World *world, const char *description, Jobs *jobs,
                      Error *error)
{
    // A file that was moved, deleted or replaced meanwhile is no longer ours, and a new one takes over.
    if (target->file && file_exists(world_file_path(target->file))) {
        const Err result = world_file_save(target->file, world, description, jobs, NULL, error);
        if (result != ERR_DENIED)
            return result;
    }
    let_go_of_file(target);
    return write_new_file(target, world, description, jobs, error);
}
