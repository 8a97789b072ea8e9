#include "server/session.h"

#include "base/text.h"
#include "game/starter.h"
#include "platform/file.h"
#include "world/renumber.h"

#include <errno.h>
#include <string.h>

#define STARTER_TITLE "Starter"

// NULL when the file may be saved to in place.
static const char *reason_to_copy(const char *path, const World *world, bool is_ours, bool is_claimed)
{
    if (!is_ours || world_about(world)->is_prefab)
        return "stays as it is";
    if (!is_claimed)
        return "is open in another game";
    return file_is_changeable(path) ? NULL : "is read-only";
}

static void save_elsewhere(Session *session, const char *path, const char *reason)
{
    session->target = save_target_in_user_folder(session->title);
    char *copy = save_target_path(&session->target);
    const char *wished = session->target.wished_path;
    const bool has_namesake = strcmp(copy, wished) != 0 && strcmp(path, wished) != 0;
    session->greeting = text_format("%s %s: your changes will be saved to %s%s%s", path_file_name(path),
                                    reason, copy, has_namesake ? ". An earlier save there is " : "",
                                    has_namesake ? path_file_name(wished) : "");
    free(copy);
}

// Something of the file was left out or made good, which the player should know before building on it.
static void add_warning(Session *session, const LoadReport *report)
{
    if (!report->warnings.count)
        return;
    char *rest = session->greeting;
    session->greeting = text_format("Warning: %s%s%s%s", report->warnings.items[0],
                                    report->warnings.count > 1 ? " ('brickyard info' lists more)" : "",
                                    rest ? ". " : "", rest ? rest : "");
    free(rest);
}

static Err open_file(const char *path, const ServerOptions *options, Session *out, Error *error)
{
    // Claimed before it is read, so that no other game's save comes between reading and resuming.
    FileClaim *claim = file_claim(path);
    const LoadOptions load = {.jobs = options->jobs, .progress = options->progress};
    LoadReport report = {0};
    World *world = NULL;
    Err result = world_load(path, &load, &world, &report, error);
    const char *reason = result == ERR_NONE ? reason_to_copy(path, world, report.is_ours, claim) : NULL;
    if (result == ERR_NONE && (result = world_settle(world, error)) != ERR_NONE) {
        error_prefix(error, "%s", path);
        world_destroy(world);
    }
    if (result != ERR_NONE) {
        load_report_free(&report);
        file_claim_release(claim);
        return result;
    }

    world_number_in_order(world);
    *out = (Session){.world = world, .title = path_stem(path)};
    text_make_printable(out->title);
    WorldFile *file = NULL;
    if (!reason && world_file_resume(path, world, &file, NULL) != ERR_NONE)
        reason = "cannot be written";
    if (reason) {
        file_claim_release(claim);
        save_elsewhere(out, path, reason);
    } else {
        out->target = (SaveTarget){text_copy(path), file, claim};
    }
    add_warning(out, &report);
    load_report_free(&report);
    return ERR_NONE;
}

// A game that was killed while saving leaves a journal, without which the file is only half written.
static bool rename_with_journal(const char *from, const char *to)
{
    if (rename(from, to) != 0)
        return false;
    char *old = text_format("%s-journal", from), *journal = text_format("%s-journal", to);
    const bool is_whole = rename(old, journal) == 0 || errno == ENOENT;
    free(journal);
    free(old);
    return is_whole;
}

// Frees the starter world's name for a new one. `greeting` receives a line for the player.
static Err set_aside(const char *path, const char *why, char **greeting, Error *error)
{
    FileClaim *claim = file_claim(path);
    if (!claim)
        return ERR_NONE; // another game is saving to it, and ours will pick another name
    char *wished = user_world_path("Old " STARTER_TITLE), *kept = unused_world_path(wished);
    Err result = ERR_NONE;
    if (rename_with_journal(path, kept))
        *greeting = text_format("%s. The old one is kept as %s", why, kept);
    else
        result = error_set(error, ERR_IO, "%s: cannot rename it: %s", path, strerror(errno));
    free(kept);
    free(wished);
    file_claim_release(claim);
    return result;
}

static Err open_starter(const char *path, const ServerOptions *options, Session *out, Error *error)
{
    char *greeting = NULL;
    if (file_exists(path) && options->fresh_starter) {
        TRY(set_aside(path, "This is a new starter world", &greeting, error));
    } else if (file_exists(path)) {
        const Err result = open_file(path, options, out, error);
        if (result != ERR_CORRUPT && result != ERR_TRUNCATED)
            return result;
        TRY(set_aside(path, "Your starter world was damaged, so this is a new one", &greeting, error));
    }
    *out = (Session){starter_world_create(options->jobs), save_target_new(path), text_copy(STARTER_TITLE),
                     greeting};
    world_number_in_order(out->world);
    return ERR_NONE;
}

Err session_open(const char *path, const ServerOptions *options, Session *out, Error *error)
{
    if (path)
        return open_file(path, options, out, error);
    char *starter_path = user_world_path(STARTER_TITLE);
    const Err result = open_starter(starter_path, options, out, error);
    free(starter_path);
    return result;
}
