#include "apps/brickyard/commands.h"
#include "formats/world_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

static void print_revision(const Revision *revision)
{
    const time_t seconds = (time_t)revision->created_at;
    struct tm parts;
    char when[sizeof "YYYY-MM-DD hh:mm:ss"];
    const bool has_time =
        gmtime_r(&seconds, &parts) && strftime(when, sizeof when, "%Y-%m-%d %H:%M:%S", &parts);
    console_print_text("%8" PRId64 "  %-19s  %s", revision->id, has_time ? when : "?",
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

static int run_revisions(const Call *call)
{
    RevisionList revisions = {0};
    Error error;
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
    .details = "'brickyard convert FILE OUT --revision N' brings one back.",
    .options = {{"json", NULL, "Prints one JSON array.", 0}},
    .run = run_revisions,
};
