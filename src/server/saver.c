#include "server/saver.h"

#include "base/text.h"
#include "game/wiring.h"
#include "platform/clock.h"
#include "server/keeping/background.h"
#include "server/keeping/places.h"

#include <string.h>

enum { RETRY_TICKS = 10 * TICKS_PER_SECOND }; // while edits are refused for want of a save

// While it runs, its thread owns the target but for the journal.
typedef struct {
    Background background;
    World *copy;
    uint64_t revision, climate_changes;
    const char *description;
    int64_t now;
    JournalCut cut;
    Retention retention;
    bool needs_checkpoint; // edits are being acknowledged that only it could bring back
    // What came of it.
    Error checkpoint_error, thinning_error;
    uint32_t dropped;
} RunningSave;

struct Saver {
    const World *world;
    const ServerOptions *options;
    SaveTarget target;
    char *folder;
    int64_t ticks_unsaved, ticks_to_retry;
    uint64_t saved_revision, saved_edit;
    const char *requested;                           // its description
    uint64_t state_revision, saved_state_revision;   // the game's, as of the last tick and the last save
    uint64_t climate_changes, saved_climate_changes; // likewise
    uint64_t driven_revisions;
    bool knows_state, has_file;
    RunningSave running;
    SaveStatus status;
    char *status_text;
    char *saved_to;
};

Saver *saver_create(const World *world, SaveTarget target, const ServerOptions *options)
{
    Saver *saver = NEW(Saver);
    *saver = (Saver){.world = world,
                     .options = options,
                     .target = target,
                     .folder = path_folder(target.wished_path ? target.wished_path : ""),
                     .saved_revision = world_revision(world),
                     .saved_edit = target.journal ? journal_last_edit(target.journal) : 0};
    return saver;
}

bool saver_has_target(const Saver *saver)
{
    return saver->target.wished_path != NULL;
}

bool saver_is_running(const Saver *saver)
{
    return saver->running.background.is_out;
}

static bool has_unsaved_changes(const Saver *saver)
{
    // A circuit that merely runs is no reason to give a world a file.
    return world_revision(saver->world) - saver->driven_revisions != saver->saved_revision ||
           saver->climate_changes != saver->saved_climate_changes ||
           (saver->has_file && saver->state_revision != saver->saved_state_revision) ||
           (saver->target.journal && journal_last_edit(saver->target.journal) != saver->saved_edit);
}

bool saver_is_settled(const Saver *saver)
{
    return !saver_has_target(saver) ||
           !(saver_is_running(saver) || saver->requested || has_unsaved_changes(saver));
}

Err saver_open_journal(Saver *saver, Error *error)
{
    return saver_has_target(saver) ? save_target_open_journal(&saver->target, error) : ERR_NONE;
}

static void ready_journal(Saver *saver)
{
    Error cause;
    if (!saver_is_running(saver) && save_target_open_journal(&saver->target, &cause) != ERR_NONE)
        journal_fail(saver->target.journal, &cause);
}

void saver_note_deed(Saver *saver, const Deed *deed, Bytes encoded)
{
    if (!saver_has_target(saver))
        return;
    if (!saver_fault(saver))
        ready_journal(saver);
    journal_add_deed(saver->target.journal, deed, world_catalog(saver->world), encoded);
}

void saver_note_zones(Saver *saver, Bytes zones)
{
    if (!saver_has_target(saver))
        return;
    if (!saver_fault(saver))
        ready_journal(saver);
    journal_add_zones(saver->target.journal, zones);
}

const Error *saver_fault(const Saver *saver)
{
    return saver->target.journal ? journal_fault(saver->target.journal) : NULL;
}

// Takes the text.
static void set_phase(Saver *saver, SavePhase phase, char *text)
{
    free(saver->status_text);
    saver->status_text = text;
    saver->status.phase = phase;
}

static Err write_copy(Saver *saver, Error *error)
{
    RunningSave *save = &saver->running;
    SaveTarget *target = &saver->target;
    if (journal_checkpoint(target->journal, save->copy, &save->cut, &save->checkpoint_error) != ERR_NONE &&
        save->needs_checkpoint)
        return error_set(error, ERR_IO, "its checkpoint: %s", save->checkpoint_error.message);
    world_put_mark(save->copy, &save->cut.mark);
    TRY(save_target_write(target, save->copy, save->description, save->now, saver->options->jobs, error));
    journal_trim(target->journal, &save->cut);
    if (save->retention.all_hours &&
        world_file_thin(target->file, save->retention, save->now, &save->dropped, &save->thinning_error))
        save->dropped = 0;
    return ERR_NONE;
}

static Err run_save(void *context, Error *error)
{
    Saver *saver = context;
    const Err result = write_copy(saver, error);
    world_destroy(saver->running.copy);
    return result;
}

static void start_save(Saver *saver, const char *description, Game *game, bool takes_edits)
{
    const int64_t now = game->now;

    saver->saved_state_revision = saver->state_revision; // a failure leaves it unsaved by `saved_edit`
    const Settings *settings = saver->options->settings;
    const JournalCut cut = journal_cut(saver->target.journal, now);
    ready_journal(saver);
    const int64_t real_time = clock_unix_seconds();
    saver->running =
        (RunningSave){.copy = game_snapshot(game),
                      .revision = world_revision(saver->world) - game->driven_revisions,
                      .climate_changes = game->climate.changes + game->file_changes,
                      .description = description,
                      .now = now > real_time ? now : real_time,
                      .cut = cut,
                      .retention = {settings->keep_all_hours, settings->keep_daily_days},
                      .needs_checkpoint = takes_edits && saver->options->is_dedicated && !saver_fault(saver)};
    saver->status.is_automatic = strcmp(description, AUTOSAVE_DESCRIPTION) == 0;
    saver->requested = NULL;
    saver->ticks_unsaved = 0;
    set_phase(saver, SAVE_RUNNING, save_target_path(&saver->target));
    background_start(&saver->running.background, run_save, saver);
}

// True when the save that was running has ended.
static bool collect_save(Saver *saver)
{
    const RunningSave *save = &saver->running;
    if (!background_collect(&saver->running.background))
        return false;
    if (save->checkpoint_error.code)
        journal_fail(saver->target.journal, &save->checkpoint_error);
    if (!save->background.result)
        journal_note_saved(saver->target.journal, &save->cut);
    saver->ticks_to_retry = saver_fault(saver) ? RETRY_TICKS : 0;
    if (save->background.result) {
        set_phase(saver, SAVE_FAILED, text_copy(save->background.error.message));
        saver->saved_edit = UINT64_MAX; // what a recovery or a new file needed saved is still unsaved
        return true;
    }
    saver->saved_revision = save->revision;
    saver->saved_climate_changes = save->climate_changes;
    saver->saved_edit = save->cut.mark.edit;
    free(saver->saved_to);
    saver->saved_to = save_target_path(&saver->target);
    set_phase(saver, SAVE_DONE, text_copy(saver->saved_to));
    return true;
}

void saver_wait(Saver *saver)
{
    background_wait(&saver->running.background);
    if (saver->target.journal)
        journal_wait(saver->target.journal);
}

bool saver_is_journalling(Saver *saver)
{
    return saver->target.journal && journal_is_writing(saver->target.journal);
}

Err saver_request(Saver *saver, const char *description, Error *error)
{
    if (!saver_has_target(saver))
        return error_set(error, ERR_UNSUPPORTED,
                         "this world has no file to be saved to: /saveas NAME gives it one");
    saver->requested = description;
    return ERR_NONE;
}

static bool is_autosave_due(Saver *saver)
{
    const int64_t interval = (int64_t)saver->options->settings->autosave_seconds * TICKS_PER_SECOND;
    if (saver->options->is_dedicated && saver_fault(saver))
        return saver->ticks_to_retry-- <= 0;
    return interval && has_unsaved_changes(saver) && saver->ticks_unsaved++ >= interval;
}

static SaverNews advance(Saver *saver, Game *game, bool may_start)
{
    if (!saver_has_target(saver))
        return SAVER_QUIET;
    journal_tick(saver->target.journal);
    if (saver_is_running(saver))
        return collect_save(saver) ? SAVER_ENDED : SAVER_QUIET;
    if (!(saver->requested || is_autosave_due(saver)) || !may_start)
        return SAVER_QUIET;
    start_save(saver, saver->requested ? saver->requested : AUTOSAVE_DESCRIPTION, game, true);
    return SAVER_STARTED;
}

SaverNews saver_tick(Saver *saver, Game *game, bool may_start)
{
    saver->state_revision = game->state_revision;
    saver->driven_revisions = game->driven_revisions;
    if (!saver_is_running(saver))
        saver->has_file = saver->target.file;
    saver->climate_changes = game->climate.changes + game->file_changes;
    if (!saver->knows_state) {
        saver->saved_state_revision = saver->state_revision;
        saver->saved_climate_changes = saver->climate_changes;
    }
    saver->knows_state = true;
    const SaverNews news = advance(saver, game, may_start);
    const bool is_unsaved = has_unsaved_changes(saver),
               has_turned = is_unsaved != saver->status.has_unsaved_changes;
    saver->status.has_unsaved_changes = is_unsaved;
    if (news || !has_turned)
        return news;
    if (!saver_is_running(saver))
        set_phase(saver, SAVE_IDLE, NULL);
    return SAVER_TURNED;
}

Message saver_status(const Saver *saver)
{
    return (Message){.kind = MESSAGE_SAVE_STATUS, .save = saver->status, .text = saver->status_text};
}

char *saver_report(const Saver *saver)
{
    const RunningSave *save = &saver->running;
    if (save->background.result)
        return text_format("%s failed: %s", save->description, saver->status_text);
    if (save->thinning_error.code)
        return text_format("%s: saved to %s, but old autosaves could not be dropped: %s", save->description,
                           saver->saved_to, save->thinning_error.message);
    return save->dropped ? text_format("%s: saved to %s; old autosaves dropped: %u", save->description,
                                       saver->saved_to, save->dropped)
                         : text_format("%s: saved to %s", save->description, saver->saved_to);
}

const char *saver_folder(const Saver *saver)
{
    return saver->folder;
}

const char *saver_file(const Saver *saver)
{
    return saver->target.file ? world_file_path(saver->target.file) : NULL;
}

// There is no later chance to try again, so a second place is better than none.
static Err save_elsewhere(Saver *saver, const Error *cause, Error *error)
{
    char *folder = worlds_folder(saver->options), *title = path_stem(saver->target.wished_path);
    char *wished = world_path_in(folder, title), *path = unused_world_path(wished);
    if (world_write_new(saver->world, path, FORMAT_BRDB, saver->options->jobs, NULL) == ERR_NONE) {
        free(saver->saved_to);
        saver->saved_to = text_copy(path);
        error_record(error, cause->code, "%s; saved to %s instead", cause->message, path);
    } else if (saver_fault(saver)) {
        error_record(error, cause->code, "%s; the last changes are not saved", cause->message);
    } else {
        error_record(error, cause->code, "%s; the next start recovers the last changes from the journal",
                     cause->message);
    }
    free(path);
    free(wished);
    free(title);
    free(folder);
    return cause->code;
}

Err saver_close(Saver *saver, Game *game, char **saved_to, Error *error)
{
    saver_wait(saver);
    collect_save(saver);
    Err result = ERR_NONE;
    if (!saver_is_settled(saver)) {
        start_save(saver, "Saved on leaving", game, false);
        saver_wait(saver);
        collect_save(saver);
        const Background *background = &saver->running.background;
        result = background->result ? save_elsewhere(saver, &background->error, error) : ERR_NONE;
    }
    if (saved_to)
        *saved_to = saver->saved_to ? text_copy(saver->saved_to) : NULL;
    saver_destroy(saver, result == ERR_NONE);
    return result;
}

void saver_destroy(Saver *saver, bool is_saved)
{
    saver_wait(saver);
    save_target_free(&saver->target, is_saved);
    free(saver->folder);
    free(saver->status_text);
    free(saver->saved_to);
    free(saver);
}
