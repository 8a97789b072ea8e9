#include "server/clerk.h"

#include "base/text.h"
#include "game/rules_storage.h"
#include "platform/file.h"
#include "server/list_files.h"

enum { SAVE_TICKS = TICKS_PER_SECOND, RETRY_TICKS = 30 * TICKS_PER_SECOND };

// Copies, which a worker writes.
typedef struct {
    const char *folder;
    Rules *rules; // NULL: they are saved already
    uint64_t revision;
    Lists lists;
    Error error;
} Batch;

struct Clerk {
    const Server *server;
    Lists *lists;
    char *folder;
    uint64_t saved_revision; // of the rules
    uint64_t next_tick;      // at which a batch may start
    Batch *batch;            // while one is being written
    JobGroup group;
};

Err clerk_open(const Server *server, Lists *lists, Clerk **out, Error *error)
{
    *out = NULL;
    if (!server->options.data_folder)
        return ERR_NONE;
    Clerk *clerk = NEW(Clerk);
    *clerk = (Clerk){server, lists, .folder = text_format("%s/Server", server->options.data_folder)};
    const Err result = clerk_read(clerk, error);
    if (result != ERR_NONE) {
        free(clerk->folder);
        free(clerk);
    }
    *out = result ? NULL : clerk;
    return result;
}

Err clerk_read(Clerk *clerk, Error *error)
{
    TRY(rules_load(clerk->server->rules, clerk->folder, error));
    clerk->saved_revision = rules_revision(clerk->server->rules);
    return lists_load(clerk->lists, clerk->folder, error);
}

static void write_batch(void *context)
{
    Batch *batch = context;
    Err result = folder_make(batch->folder, &batch->error);
    if (result != ERR_NONE)
        error_prefix(&batch->error, "%s", batch->folder);
    result = result ? result : lists_save(&batch->lists, batch->folder, &batch->error);
    if (result == ERR_NONE && batch->rules)
        result = rules_save(batch->rules, batch->folder, &batch->error);
    batch->error.code = result;
}

// False if all is saved.
static bool make_batch(Clerk *clerk)
{
    const Rules *rules = clerk->server->rules;
    const bool rules_differ = rules_revision(rules) != clerk->saved_revision;
    if (!rules_differ && !lists_are_unsaved(clerk->lists))
        return false;
    clerk->batch = NEW(Batch);
    *clerk->batch =
        (Batch){clerk->folder, rules_differ ? rules_copy(rules) : NULL, .revision = rules_revision(rules)};
    if (lists_are_unsaved(clerk->lists))
        clerk->batch->lists = lists_copy(clerk->lists);
    memset(clerk->lists->is_unsaved, 0, sizeof clerk->lists->is_unsaved);
    return true;
}

static Err end_batch(Clerk *clerk, Error *error)
{
    Batch *batch = clerk->batch;
    const Err result = batch->error.code;
    if (result == ERR_NONE) {
        clerk->saved_revision = batch->revision;
    } else {
        error_record(error, result, "%s", batch->error.message);
        for (ListKind kind = 0; kind < LIST_KIND_COUNT; kind++)
            clerk->lists->is_unsaved[kind] |= batch->lists.is_unsaved[kind];
    }
    if (batch->rules)
        rules_destroy(batch->rules);
    lists_free(&batch->lists);
    free(batch);
    clerk->batch = NULL;
    return result;
}

static void log_failure(const Clerk *clerk, const Error *error)
{
    server_log(clerk->server, "Server", "roles, bans or names are not saved: %s", error->message);
}

void clerk_tick(Clerk *clerk)
{
    if (!clerk)
        return;
    const uint64_t tick = clerk->server->game->tick;
    Error error;
    if (clerk->batch && jobs_done(&clerk->group) && end_batch(clerk, &error) != ERR_NONE) {
        log_failure(clerk, &error);
        clerk->next_tick = tick + RETRY_TICKS;
    }
    if (!clerk->batch && tick >= clerk->next_tick && make_batch(clerk)) {
        clerk->next_tick = tick + SAVE_TICKS;
        jobs_submit(clerk->server->options.jobs, &clerk->group, write_batch, clerk->batch);
    }
}

Err clerk_save(Clerk *clerk, Error *error)
{
    if (!clerk)
        return ERR_NONE;
    if (clerk->batch) {
        jobs_wait(clerk->server->options.jobs, &clerk->group);
        end_batch(clerk, NULL); // what failed is part of the next
    }
    if (!make_batch(clerk))
        return ERR_NONE;
    write_batch(clerk->batch);
    return end_batch(clerk, error);
}

void clerk_close(Clerk *clerk)
{
    if (!clerk)
        return;
    Error error;
    if (clerk_save(clerk, &error) != ERR_NONE)
        log_failure(clerk, &error);
    free(clerk->folder);
    free(clerk);
}
