#include "server/save_target.h"

#include "base/text.h"
#include "platform/file.h"
#include "server/keeping/journal_folder.h"
#include "server/keeping/places.h"

enum { NAME_ATTEMPTS = 8 };

static void let_go_of_file(SaveTarget *target)
{
    world_file_close(target->file);
    file_claim_release(target->claim);
    target->file = NULL;
    target->claim = NULL;
}

void save_target_free(SaveTarget *target, bool is_saved)
{
    journal_close(target->journal, is_saved);
    let_go_of_file(target);
    free(target->wished_path);
    *target = (SaveTarget){0};
}

char *save_target_path(const SaveTarget *target)
{
    if (target->file)
        return text_copy(world_file_path(target->file));
    const char *reserved = target->journal ? journal_home(target->journal) : NULL;
    return reserved && !file_exists(reserved) ? text_copy(reserved) : unused_world_path(target->wished_path);
}

// While the claim is held, no other game makes a world in that folder. `claim` may be NULL.
static Err make_folder_of(const char *path, FileClaim **claim, Error *error)
{
    char *folder = text_format("%.*s.", (int)(path_file_name(path) - path), path);
    const Err result = folder_make(folder, error);
    if (!result && claim)
        *claim = file_claim_waiting(folder);
    free(folder);
    return result;
}

Err save_target_open_journal(SaveTarget *target, Error *error)
{
    if (journal_is_open(target->journal))
        return ERR_NONE;
    TRY(make_folder_of(target->wished_path, NULL, error));
    Err result = ERR_DENIED; // another game may take a name first
    for (int attempt = 0; attempt < NAME_ATTEMPTS && result == ERR_DENIED; attempt++) {
        char *path = save_target_path(target);
        result = journal_open(target->journal, path, error);
        free(path);
    }
    return result;
}

static Err write_new_file(SaveTarget *target, const World *world, const char *description, int64_t now,
                          Jobs *jobs, Error *error)
{
    FileClaim *folder_claim = NULL;
    Err result = make_folder_of(target->wished_path, &folder_claim, error);
    if (result != ERR_NONE) {
        error_prefix(error, "%s", target->wished_path);
        return result;
    }
    char *path = save_target_path(target);
    target->file = world_file_create(path);
    result = journal_move(target->journal, path, error);
    result = result ? result : world_file_save_at(target->file, world, description, now, jobs, NULL, error);
    if (result == ERR_NONE && !(target->claim = file_claim(path)))
        result = error_set(error, ERR_IO, "%s: another game opened it at once", path);
    if (result != ERR_NONE)
        let_go_of_file(target);
    file_claim_release(folder_claim);
    free(path);
    return result;
}

Err save_target_write(SaveTarget *target, const World *world, const char *description, int64_t now,
                      Jobs *jobs, Error *error)
{
    // A file that was moved, deleted or replaced meanwhile is no longer ours, and a new one takes over.
    if (target->file && file_exists(world_file_path(target->file))) {
        const Err result = world_file_save_at(target->file, world, description, now, jobs, NULL, error);
        if (result != ERR_DENIED)
            return result;
    }
    let_go_of_file(target);
    return write_new_file(target, world, description, now, jobs, error);
}

Err world_write_new(const World *world, const char *path, Format format, Jobs *jobs, Error *error)
{
    FileClaim *folder_claim = NULL;
    Err result = make_folder_of(path, &folder_claim, error);
    if (!result && (file_exists(path) || journal_exists(path)))
        result = error_set(error, ERR_DENIED, "that name is taken");
    if (result)
        error_prefix(error, "%s", path);
    else
        result = world_write(world, path, format, &(WriteOptions){.jobs = jobs}, error);
    file_claim_release(folder_claim);
    return result;
}

void world_put_mark(World *world, const SaveMark *mark)
{
    Buffer bytes = {0};
    save_mark_encode(mark, &bytes);
    about_put_file(world_edit_about(world), SAVE_MARK_PATH, buffer_bytes(&bytes));
    array_free(&bytes);
}

SaveMark world_take_mark(World *world)
{
    const CarriedFile *file = about_find_file(world_about(world), SAVE_MARK_PATH);
    SaveMark mark;
    const bool has_mark = file && save_mark_decode(blob_bytes(file->content), &mark);
    if (file)
        about_remove_file(world_edit_about(world), SAVE_MARK_PATH);
    return has_mark ? mark : (SaveMark){0};
}
