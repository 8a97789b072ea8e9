#include "server/session.h"

#include "base/hash.h"
#include "base/text.h"
#include "game/starter.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/keeping/copies.h"
#include "server/keeping/journal_folder.h"
#include "server/keeping/places.h"

#include <errno.h>
#include <string.h>

#define STARTER_TITLE "Starter"

#define add_note(session, ...) array_push(&(session)->notes, text_format(__VA_ARGS__))

void session_free(Session *session)
{
    world_destroy(session->world);
    save_target_free(&session->target, false);
    recovery_free(&session->recovery);
    free(session->title);
    for (size_t i = 0; i < session->notes.count; i++)
        free(session->notes.items[i]);
    array_free(&session->notes);
    memset(session, 0, sizeof *session);
}

Err world_make_playable(World **world, Error *error)
{
    const Err result = world_settle(*world, error);
    if (result == ERR_NONE) {
        world_number_in_order(*world);
    } else {
        world_destroy(*world);
        *world = NULL;
    }
    return result;
}

static void set_title(Session *session, const char *path)
{
    session->title = path_stem(path);
    text_make_printable(session->title);
}

// A world that has no mark is known by its content.
static SaveMark first_mark(const World *world, uint64_t source, const ServerOptions *options)
{
    return (SaveMark){.state = world_content_hash(world, options->jobs), .source = source};
}

static Err refuse_to_share(const char *path, Error *error)
{
    return error_set(error, ERR_DENIED, "%s: another server or game has it open", path);
}

static Err set_journal_aside(Session *session, const char *path, const char *why, Error *error)
{
    char *kept_as = NULL;
    TRY(journal_folder_set_aside(path, &kept_as, error));
    add_note(session, "The journal of edits beside %s was not applied: %s. It is kept as %s",
             path_file_name(path), why, kept_as);
    free(kept_as);
    return ERR_NONE;
}

static bool holds_no_edits(const char *path)
{
    SegmentNumbers segments = journal_segments(path);
    const bool is_empty = !segments.count;
    array_free(&segments);
    return is_empty;
}

// The caller has claimed the journal. `session->recovery` has segments if it is to be continued.
static Err read_journal(Session *session, const char *path, uint64_t state, const ServerOptions *options,
                        Error *error)
{
    Error cause = {0};
    Err result = ERR_NONE;
    if (!holds_no_edits(path))
        result = recovery_prepare(path, state, &session->world, options->jobs, &session->recovery, &cause);
    if (result == ERR_INVALID)
        return set_journal_aside(session, path, cause.message, error);
    if (result != ERR_NONE)
        return error_set(error, result, "%s", cause.message);
    if (session->recovery.damage)
        add_note(session, "%s", session->recovery.damage);
    if (!session->recovery.segments.count)
        journal_folder_remove(path);
    return ERR_NONE;
}

// Takes over the journal beside `path`, if a crash has left one. ERR_DENIED while another game has it.
static Err recover(Session *session, const char *path, uint64_t state, const ServerOptions *options,
                   Error *error)
{
    if (!journal_exists(path))
        return ERR_NONE;
    char *folder = journal_folder_path(path);
    FileClaim *claim = file_claim(folder);
    free(folder);
    if (!claim)
        return refuse_to_share(path, error);
    const Err result = read_journal(session, path, state, options, error);
    folder = text_format("%.*s.", (int)(path_file_name(path) - path), path);
    folder_sweep(folder);
    free(folder);
    if (result || !session->recovery.segments.count) {
        file_claim_release(claim);
        world_number_in_order(session->world);
        return result;
    }
    session->target.journal = journal_resume(path, claim, &session->recovery, options->is_dedicated);
    session->needs_save = true;
    const unsigned long long count = session->recovery.unsaved_count;
    add_note(session, "%s was not closed properly: %llu %s recovered from its journal", session->title, count,
             count == 1 ? "edit was" : "edits were");
    return ERR_NONE;
}

static void ensure_journal(Session *session, SaveMark mark, const ServerOptions *options)
{
    if (!session->target.journal)
        session->target.journal = journal_create(session->world, mark, options->is_dedicated);
}

// For a world that has no file of ours yet. `journal_at` is where it may have had a journal, or NULL.
static Err begin_file(Session *session, const char *wished_path, const char *journal_at, SaveMark mark,
                      const ServerOptions *options, Error *error)
{
    session->target.wished_path = text_copy(wished_path);
    session->needs_save = options->is_dedicated;
    const Err result = journal_at ? recover(session, journal_at, mark.state, options, error) : ERR_NONE;
    if (result && (result != ERR_DENIED || options->is_dedicated)) // a second game takes another name
        return result;
    ensure_journal(session, mark, options);
    return ERR_NONE;
}

// Takes the world.
static Err begin_world(Session *session, World *world, const char *path, const ServerOptions *options,
                       Error *error)
{
    session->world = world;
    world_number_in_order(world);
    set_title(session, path);
    return begin_file(session, path, file_exists(path) ? NULL : path, first_mark(world, 0, options), options,
                      error);
}

static void note_copy(Session *session, const char *path, const char *reason)
{
    char *copy = save_target_path(&session->target);
    const char *wished = session->target.wished_path;
    const bool has_namesake = strcmp(copy, wished) != 0 && strcmp(path, wished) != 0 && file_exists(wished);
    add_note(session, "%s %s: your changes will be saved to %s%s%s", path_file_name(path), reason, copy,
             has_namesake ? ". An earlier save there is " : "", has_namesake ? path_file_name(wished) : "");
    free(copy);
}

static Err save_elsewhere(Session *session, const char *path, const char *reason,
                          const ServerOptions *options, Error *error)
{
    uint64_t source = 0;
    if (options->is_dedicated)
        TRY(source_hash(path, &source, error));
    const SaveMark mark = first_mark(session->world, source, options);
    char *folder = worlds_folder(options), *wished = world_path_in(folder, session->title);
    char *journal_at = find_unsaved_copy(wished, mark.state);
    if (!journal_at && options->is_dedicated && !file_exists(wished))
        journal_at = text_copy(wished);
    const Err result = begin_file(session, wished, journal_at, mark, options, error);
    if (!result)
        note_copy(session, path, reason);
    free(journal_at);
    free(wished);
    free(folder);
    return result;
}

// NULL when the file may be saved to in place, which the target then has.
static const char *resume_file(Session *session, const char *path, bool is_ours)
{
    if (!is_ours)
        return "stays as it is";
    if (!session->target.claim)
        return "is open in another game";
    if (!file_is_changeable(path))
        return "is read-only";
    return world_file_resume(path, session->world, &session->target.file, NULL) ? "cannot be written" : NULL;
}

static Err save_in_place(Session *session, const char *path, SaveMark mark, const ServerOptions *options,
                         Error *error)
{
    session->target.wished_path = text_copy(path);
    char *rollback = text_format("%s-journal", path); // SQLite's, which the next save clears away
    session->needs_save = file_exists(rollback);
    free(rollback);
    if (!mark.state)
        mark = first_mark(session->world, 0, options);
    TRY(recover(session, path, mark.state, options, error));
    ensure_journal(session, mark, options);
    return ERR_NONE;
}

static Err choose_target(Session *session, const char *path, bool is_ours, const ServerOptions *options,
                         Error *error)
{
    const bool is_claimed = session->target.claim != NULL;
    if (is_ours && !is_claimed && options->is_dedicated)
        return refuse_to_share(path, error);
    const char *reason = resume_file(session, path, is_ours);
    const SaveMark mark = world_take_mark(session->world);
    if (!reason)
        return save_in_place(session, path, mark, options, error);
    save_target_free(&session->target, false);
    if (is_claimed && !holds_no_edits(path))
        add_note(session, "The journal of edits beside %s was not applied, as that file %s",
                 path_file_name(path), is_ours ? reason : "has been changed by another program");
    return save_elsewhere(session, path, reason, options, error);
}

static Err open_file(Session *session, const char *path, const ServerOptions *options, Error *error)
{
    // Claimed before it is read, so that no other game's save comes between reading and resuming.
    session->target.claim = file_claim(path);
    LoadReport report;
    TRY(world_load(path, &(LoadOptions){.jobs = options->jobs, .progress = options->progress},
                   &session->world, &report, error));
    const bool is_ours = report.is_ours && !world_about(session->world)->is_prefab;
    // Something of the file was left out or made good, which the player should know before building on it.
    if (report.warnings.count)
        add_note(session, "Warning: %s%s", report.warnings.items[0],
                 report.warnings.count > 1 ? " ('brickyard info' lists more)" : "");
    load_report_free(&report);
    set_title(session, path);
    const Err result = world_make_playable(&session->world, error);
    if (result)
        error_prefix(error, "%s", path);
    return result ? result : choose_target(session, path, is_ours, options, error);
}

// A server that is restarted with the same foreign file goes on with its copy of that.
static Err open_file_or_its_copy(Session *session, const char *path, const ServerOptions *options,
                                 Error *error)
{
    char *folder = worlds_folder(options);
    bool has_changed = false;
    char *copy = options->is_dedicated ? find_copy(folder, path, &has_changed) : NULL;
    if (copy)
        add_note(session, "Continuing %s, this server's copy of %s. To start over, move that away", copy,
                 path);
    else if (has_changed)
        add_note(session, "%s has changed since it was copied, so this is a new copy of it", path);
    const Err result = open_file(session, copy ? copy : path, options, error);
    free(copy);
    free(folder);
    return result;
}

// A game that was killed leaves journals, without which the file is only half written.
static bool rename_with_journals(const char *from, const char *to)
{
    static const char *const suffixes[] = {"", "-journal", JOURNAL_SUFFIX};
    bool is_whole = true;
    for (size_t i = 0; i < COUNT_OF(suffixes) && is_whole; i++) {
        char *old = text_format("%s%s", from, suffixes[i]), *renamed = text_format("%s%s", to, suffixes[i]);
        is_whole = rename(old, renamed) == 0 || errno == ENOENT;
        free(renamed);
        free(old);
    }
    return is_whole;
}

// Frees the starter world's name for a new one.
static Err set_aside(Session *session, const char *path, const char *why, Error *error)
{
    char *journal = journal_folder_path(path), *folder = path_folder(path);
    FileClaim *claim = file_claim(file_exists(path) ? path : journal);
    char *wished = text_format("%sOld " STARTER_TITLE WORLD_EXTENSION, folder),
         *kept = unused_world_path(wished);
    Err result = ERR_NONE;
    // With no claim, another game is saving to it, and ours will pick another name.
    if (claim && !file_exists(path))
        result = set_journal_aside(session, path, "this is a new starter world", error);
    else if (claim && rename_with_journals(path, kept))
        add_note(session, "%s. The old one is kept as %s", why, kept);
    else if (claim)
        result = error_set(error, ERR_IO, "%s: cannot rename it: %s", path, strerror(errno));
    free(kept);
    free(wished);
    file_claim_release(claim);
    free(folder);
    free(journal);
    return result;
}

static Err open_starter(Session *session, const char *path, const ServerOptions *options, Error *error)
{
    if (options->fresh_starter && (file_exists(path) || journal_exists(path))) {
        TRY(set_aside(session, path, "This is a new starter world", error));
    } else if (file_exists(path)) {
        const Err result = open_file(session, path, options, error);
        if (result != ERR_CORRUPT && result != ERR_TRUNCATED)
            return result;
        session_free(session);
        TRY(set_aside(session, path, "Your starter world was damaged, so this is a new one", error));
    }
    return begin_world(session, starter_world_create(options->jobs), path, options, error);
}

// What a dedicated server makes of its --world.
static Err open_as_named(Session *session, const char *name, const char *folder, const ServerOptions *options,
                         Error *error)
{
    const bool is_bare = !strchr(name, '/'), is_here = file_exists(name) || journal_exists(name);
    char *found = is_bare && !(is_here && path_is_save(name)) ? save_find(folder, name) : NULL;
    Err result;
    if (!found && !file_exists(name) && text_ends_with_any_case(name, WORLD_EXTENSION)) {
        add_note(session, "%s does not exist yet, so it starts as an empty world", name);
        result = begin_world(session, world_create(), name, options, error);
    } else if (!found && is_bare && !is_here) {
        result =
            error_set(error, ERR_MISSING,
                      "%s: there is no such file, nor such a world in %s. A path that ends in .brdb starts a "
                      "new one",
                      name, folder);
    } else {
        result = open_file_or_its_copy(session, found ? found : name, options, error);
    }
    free(found);
    return result;
}

Err session_open(const char *path, const ServerOptions *options, Session *out, Error *error)
{
    char *folder = worlds_folder(options), *starter = world_path_in(folder, STARTER_TITLE);
    *out = (Session){0};
    const Err result = !path                   ? open_starter(out, starter, options, error)
                       : options->is_dedicated ? open_as_named(out, path, folder, options, error)
                                               : open_file(out, path, options, error);
    if (result)
        session_free(out);
    free(starter);
    free(folder);
    return result;
}

Session session_for(const World *world, const char *save_path, const ServerOptions *options)
{
    Session session = {0};
    set_title(&session, save_path ? save_path : "World");
    if (save_path) {
        session.target.wished_path = text_copy(save_path);
        session.target.journal = journal_create(world, first_mark(world, 0, options), options->is_dedicated);
    }
    return session;
}

Err session_restore(World *world, const char *path, const char *description, const ServerOptions *options,
                    Session *out, Error *error)
{
    // A state of its own, so that no journal of the file's earlier life can be taken for this one's.
    SaveMark mark = world_take_mark(world);
    mark.state = hash_join(mark.state, (uint64_t)clock_now());
    world_put_mark(world, &mark);
    WorldFile *file = NULL;
    const Err result = world_file_start_over(path, world, description, options->jobs, &file, error);
    world_take_mark(world);
    TRY(result);
    *out = (Session){
        .world = world,
        .target = {text_copy(path), file, NULL, journal_create(world, mark, options->is_dedicated)}};
    set_title(out, path);
    return ERR_NONE;
}
