#include "apps/brickyard/open.h"

#include "apps/common/console.h"
#include "game/wiring.h"
#include "platform/file.h"
#include "platform/file_claim.h"
#include "server/keeping/journal_folder.h"
#include <sys/stat.h>

int open_save(const Call *call, OpenSave *out)
{
    LoadOptions options = {0};
    if (!call_integer(call, "revision", 1, INT32_MAX, &options.revision))
        return STATUS_WRONG_CALL;
    return open_save_with(call->operands[0], options, out);
}

int open_save_with(const char *path, LoadOptions options, OpenSave *out)
{

    Meter meter;
    Error error;
    *out = (OpenSave){.jobs = jobs_create(0)};
    options.jobs = out->jobs;
    options.progress = meter_start(&meter, "Reading");
    const Err result = world_load(path, &options, &out->world, &out->report, &error);
    meter_stop(&meter);
    if (result != ERR_NONE) {
        jobs_destroy(out->jobs);
        return console_fail(&error);
    }
    if (journal_exists(path))
        console_say(
            "%s: warning: its journal may have later edits, which a game or a server brings in on opening it",
            path);
    for (size_t i = 0; !options.salvages && i < out->report.warnings.count; i++)
        console_say("%s: warning: %s", path, out->report.warnings.items[i]);
    return STATUS_OK;
}

void close_save(OpenSave *save)
{
    load_report_free(&save->report);
    world_destroy(save->world);
    jobs_destroy(save->jobs);
}

bool is_same_file(const char *first_path, const char *second_path)
{
    struct stat first, second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

Err check_replaceable(const char *path, Error *error)
{
    FileClaim *claim = file_exists(path) ? file_claim(path) : NULL;
    const bool is_in_use = journal_exists(path) || (!claim && file_is_changeable(path));
    file_claim_release(claim);
    return is_in_use ? error_set(error, ERR_DENIED,
                                 "%s: it is open, or its journal has edits, so it is not replaced", path)
                     : ERR_NONE;
}

Err save_game(Game *game, const char *path, Jobs *jobs, Error *error)
{
    TRY(check_replaceable(path, error));
    Format format = FORMAT_BRZ;
    DropList drops = {0};
    format_of_path(path, &format);
    World *snapshot = game_snapshot(game);
    const Err result =
        world_write(snapshot, path, format, &(WriteOptions){.jobs = jobs, .drops = &drops}, error);
    for (size_t i = 0; i < drops.count && !result; i++)
        console_say(".%s drops %s", format_name(format), drops.items[i]);
    world_destroy(snapshot);
    drop_list_free(&drops);
    return result;
}
