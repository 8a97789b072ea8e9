#include "server/saver.h"

#include "base/text.h"
#include "platform/thread.h"

// While it runs, its thread owns the target.
typedef struct {
    Thread *thread;
    World *copy;
    uint64_t revision;
    Err result;
    Error error;
    atomic_bool is_over;
} RunningSave;

struct Saver {
    const World *world;
    SaveTarget target;
    Jobs *jobs;
    int32_t autosave_ticks, ticks_unsaved;
    uint64_t saved_revision;
    bool is_requested;
    RunningSave running;
    SaveStatus status;
    char *status_text;
    char *saved_to;
};

Saver *saver_create(const World *world, SaveTarget target, int32_t autosave_ticks, Jobs *jobs)
{
    Saver *saver = NEW(Saver);
    saver->world = world;
    saver->target = target;
    saver->jobs = jobs;
    saver->autosave_ticks = autosave_ticks;
    saver->saved_revision = world_revision(world);
    return saver;
}

static bool has_unsaved_changes(const Saver *saver)
{
    return world_revision(saver->world) != saver->saved_revision;
}

// Takes the text.
static void set_phase(Saver *saver, SavePhase phase, char *text)
{
    free(saver->status_text);
    saver->status_text = text;
    saver->status.phase = phase;
}

static void run_save(void *context)
{
    Saver *saver = context;
    RunningSave *running = &saver->running;
    const char *description = saver->status.is_automatic ? "Autosave" : "Manual save";
    running->result =
        save_target_write(&saver->target, running->copy, description, saver->jobs, &running->error);
    world_destroy(running->copy);
    atomic_store(&running->is_over, true);
}

// A thread of its own, because a job would queue behind the meshing of a whole world.
static void start_save(Saver *saver)
{
    saver->status.is_automatic = !saver->is_requested;
    saver->is_requested = false;
    saver->ticks_unsaved = 0;
    set_phase(saver, SAVE_RUNNING, save_target_path(&saver->target));
    saver->running.copy = world_copy(saver->world);
    saver->running.revision = world_revision(saver->world);
    atomic_store(&saver->running.is_over, false);
    saver->running.thread = thread_start(run_save, saver);
}

void saver_wait(Saver *saver)
{
    if (saver->running.thread)
        thread_join(saver->running.thread);
    saver->running.thread = NULL;
}

static void note_saved(Saver *saver, uint64_t revision)
{
    saver->saved_revision = revision;
    free(saver->saved_to);
    saver->saved_to = save_target_path(&saver->target);
    set_phase(saver, SAVE_DONE, text_copy(saver->saved_to));
}

static void end_save(Saver *saver)
{
    saver_wait(saver);
    if (saver->running.result == ERR_NONE)
        note_saved(saver, saver->running.revision);
    else
        set_phase(saver, SAVE_FAILED, text_copy(saver->running.error.message));
}

Err saver_request(Saver *saver, Error *error)
{
    if (!saver->target.wished_path)
        return error_set(error, ERR_UNSUPPORTED, "this world has no file to be saved to");
    saver->is_requested = true;
    return ERR_NONE;
}

// True when the phase changed.
static bool advance(Saver *saver)
{
    if (saver->status.phase == SAVE_RUNNING) {
        if (!atomic_load(&saver->running.is_over))
            return false;
        end_save(saver);
        return true;
    }
    const bool may_autosave =
        saver->target.wished_path && saver->autosave_ticks >= 0 && has_unsaved_changes(saver);
    if (!saver->is_requested && !(may_autosave && saver->ticks_unsaved++ >= saver->autosave_ticks))
        return false;
    start_save(saver);
    return true;
}

bool saver_tick(Saver *saver)
{
    const bool has_advanced = advance(saver), is_unsaved = has_unsaved_changes(saver);
    const bool has_turned = is_unsaved != saver->status.has_unsaved_changes;
    saver->status.has_unsaved_changes = is_unsaved;
    if (has_turned && !has_advanced && saver->status.phase != SAVE_RUNNING)
        set_phase(saver, SAVE_IDLE, NULL);
    return has_advanced || has_turned;
}

Message saver_status(const Saver *saver)
{
    return (Message){.kind = MESSAGE_SAVE_STATUS, .save = saver->status, .text = saver->status_text};
}

static Err save_now(Saver *saver, Error *error)
{
    TRY(save_target_write(&saver->target, saver->world, "Saved on leaving", saver->jobs, error));
    note_saved(saver, world_revision(saver->world));
    return ERR_NONE;
}

// There is no later chance to try again, so a second place is better than none.
static Err save_at_the_end(Saver *saver, Error *error)
{
    Error cause = {0};
    const Err result = save_now(saver, &cause);
    if (result == ERR_NONE)
        return ERR_NONE;
    char *title = path_stem(saver->target.wished_path);
    save_target_free(&saver->target);
    saver->target = save_target_in_user_folder(title);
    free(title);
    if (save_now(saver, NULL) == ERR_NONE)
        return error_set(error, result, "%s; saved to %s instead", cause.message, saver->saved_to);
    return error_set(error, result, "%s; the last changes are not saved", cause.message);
}

Err saver_close(Saver *saver, char **saved_to, Error *error)
{
    if (saver->status.phase == SAVE_RUNNING)
        end_save(saver);
    const bool must_save = saver->target.wished_path && (saver->is_requested || has_unsaved_changes(saver));
    const Err result = must_save ? save_at_the_end(saver, error) : ERR_NONE;
    if (saved_to)
        *saved_to = saver->saved_to;
    else
        free(saver->saved_to);
    save_target_free(&saver->target);
    free(saver->status_text);
    free(saver);
    return result;
}
