#include "apps/brickyard/commands.h"
#include "formats/world_file.h"
#include "platform/file_claim.h"
#include "server/keeping/journal_folder.h"
#include "server/save_target.h"

#include <inttypes.h>
#include <stdio.h>

static void print_revision(const Revision *revision)
{
    console_print_text("%8" PRId64 "  %-19s  %s", revision->id, utc_text(revision->created_at).text,
                       revision->description ? revision->description : "");
    putchar('\n');
}

static void print_json(const RevisionList *revisions)
{
    json_t *list = json_array();
    for (size_t i = 0; i < revisions->count; i++) {
        const Revision *revision = &revisions->items[i];
        json_array_append_new(list, json_pack("{s:I, s:I, s:o}", "id", (json_int_t)revision->id, "created_at",
                                              (json_int_t)revision->created_at, "description",
                                              json_of_text(revision->description)));
    }
    console_print_json(list);
}

static Err restore(const char *path, int64_t revision, Error *error)
{
    World *world;
    WorldFile *file = NULL;
    char description[48];
    snprintf(description, sizeof description, "Restored revision %" PRId64, revision);
    TRY(world_load(path, &(LoadOptions){.revision = revision}, &world, NULL, error));
    world_take_mark(world);
    const Err result = world_file_start_over(path, world, description, NULL, &file, error);
    world_file_close(file);
    world_destroy(world);
    return result;
}

// Zero for what is not asked.
static Err change(const char *path, int64_t restored, int64_t kept, Error *error)
{
    FileClaim *claim = file_claim(path);
    uint32_t dropped = 0;
    Err result =
        !claim ? error_set(error, ERR_DENIED, "%s: a game or a server has it open", path)
        : journal_exists(path)
            ? error_set(error, ERR_DENIED,
                        "%s: it has unsaved edits in its journal; open it once, which saves them", path)
        : !file_is_changeable(path) ? error_set(error, ERR_DENIED, "%s: it is read-only", path)
                                    : ERR_NONE;
    result = result || !restored ? result : restore(path, restored, error);
    result = result || !kept ? result : world_file_prune(path, kept, &dropped, error);
    if (!result && kept)
        console_say("revisions dropped: %u", dropped);
    file_claim_release(claim);
    return result;
}

static int run_revisions(const Call *call)
{
    RevisionList revisions = {0};
    Error error;
    int64_t restored = 0, kept = 0;
    if (!call_integer(call, "restore", 1, INT32_MAX, &restored) ||
        !call_integer(call, "prune", 1, INT32_MAX, &kept))
        return STATUS_WRONG_CALL;
    // Listing first, for its plain refusal of what is no .brdb.
    if ((restored || kept) && world_file_revisions(call->operands[0], &revisions, &error) != ERR_NONE)
        return console_fail(&error);
    revision_list_free(&revisions);
    if ((restored || kept) && change(call->operands[0], restored, kept, &error) != ERR_NONE)
        return console_fail(&error);
    if (world_file_revisions(call->operands[0], &revisions, &error) != ERR_NONE)
        return console_fail(&error);
    if (call_option(call, "json")) {
        print_json(&revisions);
    } else {
        printf("%8s  %-19s  %s\n", "Revision", "Saved (UTC)", "Description");
        for (size_t i = 0; i < revisions.count; i++)
            print_revision(&revisions.items[i]);
    }
    revision_list_free(&revisions);
    return STATUS_OK;
}

const Command revisions_command = {
    .name = "revisions",
    .operands = {"FILE"},
    .summary = "Lists the saves that a .brdb holds, oldest first.",
    .details = "'brickyard convert FILE OUT --revision N' copies one out. Only a file that Brickyard wrote "
               "is changed.",
    .options = {{"json", NULL, "Prints one JSON array.", 0},
                {"restore", "N", "First saves that revision again, as the latest. The others stay.", 0},
                {"prune", "N", "First drops all but the latest N, for good.", 0}},
    .run = run_revisions,
};
