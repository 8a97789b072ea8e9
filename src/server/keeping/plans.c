#include "server/keeping/plans.h"

#include "base/text.h"
#include "game/wiring.h"
#include "platform/file.h"
#include "platform/process.h"
#include "server/keeping/journal_folder.h"
#include "server/keeping/places.h"
#include "server/keeping/state.h"
#include "server/keeping/transfers.h"
#include "server/recording/hooks.h"
#include "world/graft.h"

#include <inttypes.h>
#include <strings.h>
#include <time.h>

enum {
    MOST_LINES_FOR_A_PLAYER = 20,
    UPLOAD_MEMORY_SHARE = 4, // of what the process may have
    UPLOAD_MEMORY_BYTES = 1 << 30,
};

// Finding files.

static Err find_file(Task *task, Error *error)
{
    const bool is_open_world =
        !task->is_build && (!task->name || strcasecmp(task->name, task->open_title) == 0);
    if (is_open_world && task->open_file)
        task->path = text_copy(task->open_file);
    else if (!task->name)
        return error_set(error, ERR_MISSING, "this world has not been saved yet");
    else if (!(task->path = save_find(task->folder, task->name)))
        return error_set(error, ERR_MISSING, "there is no %s named \"%s\": /%s lists them",
                         task->is_build ? "build" : "world", task->name,
                         task->is_build ? "builds" : "worlds");
    return ERR_NONE;
}

static bool is_the_open_file(const Task *task)
{
    char *found = realpath(task->path, NULL),
         *open = task->open_file ? realpath(task->open_file, NULL) : NULL;
    const bool is_same = found && open && strcmp(found, open) == 0;
    free(open);
    free(found);
    return is_same;
}

static Err name_new_file(Task *task, Error *error)
{
    const char *extension = task->is_build ? ".brz" : WORLD_EXTENSION;
    task->path = text_format("%s/%s%s", task->folder, task->name,
                             text_ends_with_any_case(task->name, extension) ? "" : extension);
    char *stem = path_stem(task->path), *namesake = save_find(task->folder, stem);
    Err result = ERR_NONE;
    if (namesake || journal_exists(task->path))
        result =
            error_set(error, ERR_DENIED, "%s is there already, and is not overwritten: choose another name",
                      namesake ? namesake : task->path);
    free(namesake);
    free(stem);
    return result;
}

// Listing.

static size_t most_lines(const Task *task)
{
    return uuid_is_zero(task->caller) ? SIZE_MAX : MOST_LINES_FOR_A_PLAYER;
}

static Err list_saves(Task *task, Error *error)
{
    (void)error;
    FolderListing names = save_list(task->folder);
    task_answer(task, "%s: %zu%s%s", task->is_build ? "builds" : "worlds", names.count,
                task->is_build ? "" : ". Open now: ", task->is_build ? "" : task->open_title);
    for (size_t i = 0; i < names.count && i < most_lines(task); i++)
        task_answer(task, "  %s", names.items[i]);
    if (names.count > most_lines(task))
        task_answer(task, "  and %zu more", names.count - most_lines(task));
    folder_listing_free(&names);
    return ERR_NONE;
}

static Err list_revisions(Task *task, Error *error)
{
    RevisionList revisions;
    TRY(world_file_revisions(task->path, &revisions, error));
    const size_t first = revisions.count > most_lines(task) ? revisions.count - most_lines(task) : 0;
    task_answer(task, "revisions of %s: %zu%s", path_file_name(task->path), revisions.count,
                first ? ", and the latest are" : "");
    for (size_t i = first; i < revisions.count; i++) {
        const Revision *revision = &revisions.items[i];
        struct tm parts;
        char date[32] = "?";
        if (gmtime_r(&(time_t){revision->created_at}, &parts) &&
            !strftime(date, sizeof date, "%F %T", &parts))
            *date = 0;
        task_answer(task, "  %" PRId64 "  %s UTC  %.100s", revision->id, date, revision->description);
    }
    revision_list_free(&revisions);
    return ERR_NONE;
}

const TaskStep plan_list_saves[] = {{.off_tick = list_saves}, {0}};
const TaskStep plan_list_revisions[] = {{.off_tick = find_file}, {.off_tick = list_revisions}, {0}};

// Replacing the world.

static Err open_session(Task *task, Error *error)
{
    if (is_the_open_file(task))
        return error_set(error, ERR_INVALID, "%s is the world that is open", task->open_title);
    return session_open(task->path, &task->options, &task->session, error);
}

static Err switch_world(Server *server, Task *task, Error *error)
{
    (void)error;
    keeper_switch_world(server, &task->session);
    const uint64_t bricks = world_brick_count(server->game->world);
    if (task->number)
        keeper_announce(server, "The world is now revision %" PRId64 " of %s, with %" PRIu64 " bricks",
                        task->number, server_title(server), bricks);
    else
        keeper_announce(server, "The world is now %s, with %" PRIu64 " bricks", server_title(server), bricks);
    return ERR_NONE;
}

static Err write_world(Task *task, Error *error)
{
    const Err result = world_write_new(task->world, task->path, task->is_build ? FORMAT_BRZ : FORMAT_BRDB,
                                       task->options.jobs, error);
    task->written_bricks = world_brick_count(task->world);
    world_destroy(task->world);
    task->world = NULL;
    return result;
}

static Err write_empty_world(Task *task, Error *error)
{
    task->world = world_create();
    return write_world(task, error);
}

const TaskStep plan_load_world[] = {
    {.off_tick = find_file},
    {.off_tick = open_session},
    {.saves_old_world = true},
    {.on_tick = switch_world},
    {0},
};

const TaskStep plan_new_world[] = {
    {.off_tick = name_new_file}, {.off_tick = write_empty_world}, {.off_tick = open_session},
    {.saves_old_world = true},   {.on_tick = switch_world},       {0},
};

static Err load_revision(Task *task, Error *error)
{
    if (!is_the_open_file(task) && !(task->claim = file_claim(task->path)))
        return error_set(error, ERR_DENIED, "%s: another server or game has it open", task->path);
    if (task->claim && journal_exists(task->path))
        return error_set(error, ERR_DENIED, "%s has edits to be recovered: load it as it is first",
                         task->path);
    TRY(world_load(task->path, &(LoadOptions){.jobs = task->options.jobs, .revision = task->number},
                   &task->world, NULL, error));
    return world_make_playable(&task->world, error);
}

static Err find_autosave(Task *task, Error *error)
{
    RevisionList revisions;
    TRY(world_file_revisions(task->path, &revisions, error));
    int64_t count = 0, found = 0;
    for (size_t i = revisions.count; i-- > 0;)
        if (strcmp(revisions.items[i].description, AUTOSAVE_DESCRIPTION) == 0 && ++count == task->number)
            found = revisions.items[i].id;
    revision_list_free(&revisions);
    task->number = found;
    return found ? ERR_NONE : error_set(error, ERR_MISSING, "autosaves of this world: %" PRId64, count);
}

// A file that is not ours to change leaves the revision to a new world.
static Err copy_revision(Task *task, Error *error)
{
    char *title = path_stem(task->path), *wished = world_path_in(task->folder, title);
    free(task->path);
    task->path = unused_world_path(wished);
    free(wished);
    free(title);
    world_take_mark(task->world);
    TRY(write_world(task, error));
    return open_session(task, error);
}

static Err restore_revision(Task *task, Error *error)
{
    char description[64];
    snprintf(description, sizeof description, "Restored revision %" PRId64, task->number);
    const Err result = file_is_changeable(task->path) ? session_restore(task->world, task->path, description,
                                                                        &task->options, &task->session, error)
                                                      : ERR_DENIED;
    if (result)
        return result == ERR_DENIED ? copy_revision(task, error) : result;
    task->session.target.claim = task->claim;
    task->claim = NULL;
    task->world = NULL;
    return ERR_NONE;
}

const TaskStep plan_load_revision[] = {
    {.off_tick = find_file},        {.off_tick = load_revision}, {.saves_old_world = true},
    {.off_tick = restore_revision}, {.on_tick = switch_world},   {0},
};

const TaskStep plan_load_autosave[] = {
    {.off_tick = find_file},
    {.off_tick = find_autosave},
    {.off_tick = load_revision},
    {.saves_old_world = true},
    {.off_tick = restore_revision},
    {.on_tick = switch_world},
    {0},
};

static Err read_upload(Task *task, Error *error)
{
    const uint64_t share = process_memory_limit() / UPLOAD_MEMORY_SHARE;
    const LoadOptions options = {.jobs = task->options.jobs,
                                 .memory_bytes = share < UPLOAD_MEMORY_BYTES ? share : UPLOAD_MEMORY_BYTES};
    Session *session = &task->session;
    TRY(world_load_bytes(buffer_bytes(&task->bytes), &options, &session->world, NULL, error));
    if (task->brick_limit && world_brick_count(session->world) > task->brick_limit)
        return error_set(error, ERR_LIMIT, "it has %" PRIu64 " bricks, and this server's limit is %" PRIu64,
                         world_brick_count(session->world), task->brick_limit);
    world_take_mark(session->world);
    session->title = path_stem(*path_file_name(task->name) ? task->name : "Upload");
    session->is_unkept = true;
    return world_make_playable(&session->world, error);
}

static Err load_upload(Task *task, Error *error)
{
    const Err result = read_upload(task, error);
    array_free(&task->bytes);
    if (result)
        error_prefix(error, "the upload cannot be used");
    return result;
}

static Err confirm_upload(Server *server, Task *task, Error *error)
{
    (void)error;
    task_answer(task, "%s is loaded. It is not saved unless /saveas gives it a name", server_title(server));
    return ERR_NONE;
}

const TaskStep plan_load_upload[] = {
    {.off_tick = load_upload},
    {.saves_old_world = true},
    {.on_tick = switch_world},
    {.on_tick = confirm_upload},
    {0},
};

// Writing copies.

static Err copy_world(Server *server, Task *task, Error *error)
{
    (void)error;
    task->world = game_snapshot(server->game);
    return ERR_NONE;
}

// A world that has no file moves into the new one, and any other stays in its own.
static Err move_in_or_copy(Server *server, Task *task, Error *error)
{
    if (saver_has_target(server->keeper->saver))
        return copy_world(server, task, error);
    Session session = session_for(server->game->world, task->path, &server->options);
    keeper_switch_file(server, &session);
    keeper_announce(server, "This world is now %s, and is kept", server_title(server));
    return keeper_save_for(server, task->caller, error);
}

static Err write_copy(Task *task, Error *error)
{
    if (!task->world)
        return ERR_NONE;
    TRY(write_world(task, error));
    task_answer(task, "%" PRIu64 " bricks are saved as %s%s%s", task->written_bricks, task->path,
                task->is_build ? "" : ". Building goes on in ", task->is_build ? "" : task->open_title);
    return ERR_NONE;
}

static Err cut_out_region(Task *task, Error *error)
{
    World *part = NULL;
    TRY(world_extract(task->world, task->region, &part, error));
    world_destroy(task->world);
    task->world = part;
    return world_brick_count(part) || world_entity_count(part)
               ? ERR_NONE
               : error_set(error, ERR_MISSING, "nothing lies wholly inside that region");
}

static Err pack_download(Task *task, Error *error)
{
    const Err result =
        world_write_brz(task->world, &(WriteOptions){.jobs = task->options.jobs}, &task->bytes, error);
    world_destroy(task->world);
    task->world = NULL;
    return result;
}

const TaskStep plan_save_as[] = {
    {.off_tick = name_new_file}, {.on_tick = move_in_or_copy}, {.off_tick = write_copy}, {0}};
const TaskStep plan_save_bricks[] = {
    {.on_tick = copy_world}, {.off_tick = name_new_file}, {.off_tick = write_copy}, {0}};
const TaskStep plan_save_region[] = {
    {.on_tick = copy_world},
    {.off_tick = name_new_file},
    {.off_tick = cut_out_region},
    {.off_tick = write_copy},
    {0},
};
const TaskStep plan_download[] = {
    {.on_tick = copy_world}, {.off_tick = pack_download}, {.on_tick = transfers_start_download}, {0}};

// Adding to the world.

static Err load_bricks(Task *task, Error *error)
{
    TRY(world_load(task->path, &(LoadOptions){.jobs = task->options.jobs}, &task->world, NULL, error));
    return world_make_playable(&task->world, error);
}

static Err add_bricks(Server *server, Task *task, Error *error)
{
    // For a caller who has left, the console does it.
    const Member *actor = game_find_member(server->game, task->caller);
    Outcome outcome;
    TRY(keeper_check_edit(server, error));
    recording_note_bricks(server, task->caller, task->world, &task->loading);
    TRY(game_load(server->game, actor, task->world, &task->loading, &outcome, error));
    TRY(keeper_confirm_edit(server, error));
    task_answer(task, "%s", outcome.text);
    if (!task->is_quiet && outcome.bricks)
        keeper_announce(server, "%" PRIu64 " bricks were loaded from %s", outcome.bricks,
                        path_file_name(task->path));
    return ERR_NONE;
}

const TaskStep plan_add_bricks[] = {
    {.off_tick = find_file}, {.off_tick = load_bricks}, {.on_tick = add_bricks}, {0}};
