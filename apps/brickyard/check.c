// brickyard check and brickyard repair: both load a save around its damage, and say what that is.
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "formats/drops.h"
#include "platform/file.h"
#include "server/save_target.h"
#include "world/references.h"

#include <inttypes.h>

static void warn_of_loose_ends(const LooseEnds *ends, LoadReport *report)
{
    const struct {
        uint64_t count;
        const char *what;
    } rows[] = {{ends->joints_to_nothing, "joints whose entity is missing"},
                {ends->chips_without_inside, "microchips whose inside is missing"},
                {ends->grids_without_entity, "moving grids whose entity is missing"},
                {ends->chips_inside_themselves, "microchips that lie inside themselves"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].count)
            load_report_warn(report, "%s: %" PRIu64, rows[i].what, rows[i].count);
}

static void print_damage(const Damage *damage, bool is_repaired)
{
    static const char *const outcomes[][2] = {
        [REMEDY_NONE] = {"no whole copy is left", "left out"},
        [REMEDY_OLDER] = {"there is a whole copy from", "taken from the save of"},
        [REMEDY_REBUILT] = {"it can be made again", "made again"},
        [REMEDY_NEEDLESS] = {"it is only of the earlier save of", "it is only of the earlier save of"}};
    const bool has_time = damage->remedy == REMEDY_OLDER || damage->remedy == REMEDY_NEEDLESS;
    console_print_text("damaged: %s: %s; %s%s%s", damage->path, damage->cause,
                       outcomes[damage->remedy][is_repaired], has_time ? " " : "",
                       has_time ? utc_text(damage->saved_at).text : "");
    putchar('\n');
}

static json_t *json_of_findings(const OpenSave *save, bool is_sound)
{
    static const char *const remedies[] = {[REMEDY_NONE] = "lost",
                                           [REMEDY_OLDER] = "older",
                                           [REMEDY_REBUILT] = "rebuilt",
                                           [REMEDY_NEEDLESS] = "history"};
    const LoadReport *report = &save->report;
    json_t *damaged = json_array(), *warnings = json_array();
    for (const Damage *each = report->damage.items; each < array_end(&report->damage); each++)
        json_array_append_new(damaged,
                              json_pack("{ss ss ss so}", "path", each->path, "cause", each->cause, "remedy",
                                        remedies[each->remedy], "saved_at",
                                        each->saved_at ? json_integer(each->saved_at) : json_null()));
    for (size_t i = 0; i < report->warnings.count; i++)
        json_array_append_new(warnings, json_of_text(report->warnings.items[i]));
    return json_pack("{sb sI so so}", "sound", is_sound, "bricks", (json_int_t)world_brick_count(save->world),
                     "damaged", damaged, "warnings", warnings);
}

// Returns whether the file is sound.
static bool report_on(const Call *call, OpenSave *save, bool is_repaired)
{
    const LoadReport *report = &save->report;
    const LooseEnds ends = world_loose_ends(save->world);
    const bool is_sound = !report->damage.count && !ends.chips_inside_themselves;
    warn_of_loose_ends(&ends, &save->report);
    if (call_option(call, "json")) {
        console_print_json(json_of_findings(save, is_sound));
        return is_sound;
    }
    for (size_t i = 0; i < report->damage.count; i++)
        print_damage(&report->damage.items[i], is_repaired);
    for (size_t i = 0; i < report->warnings.count; i++)
        printf("warning: %s\n", report->warnings.items[i]);
    printf("%s %" PRIu64 " bricks and %zu entities\n",
           is_repaired ? "Saved:"
           : is_sound  ? "It is sound:"
                       : "'brickyard repair' can save",
           world_brick_count(save->world), world_entity_count(save->world));
    return is_sound;
}

static int run_check(const Call *call)
{
    OpenSave save;
    if (open_save_with(call->operands[0], (LoadOptions){.salvages = true}, &save) != STATUS_OK)
        return STATUS_FAILED;
    const bool is_sound = report_on(call, &save, false);
    close_save(&save);
    return is_sound ? STATUS_OK : STATUS_FAILED;
}

static int run_repair(const Call *call)
{
    const char *out = call->operands[1];
    Format format;
    if (!format_of_path(out, &format) || (format != FORMAT_BRDB && format != FORMAT_BRZ))
        return call_refuse(call, "'%s' must end in .brdb or .brz, which can hold all that is saved", out);
    if (file_exists(out))
        return call_refuse(call, "'%s' exists, and a repair replaces no file", out);
    OpenSave save;
    if (open_save_with(call->operands[0], (LoadOptions){.salvages = true}, &save) != STATUS_OK)
        return STATUS_FAILED;
    world_take_mark(save.world); // the old file's journal no longer fits it
    Error error;
    const Err result = world_write(save.world, out, format, &(WriteOptions){.jobs = save.jobs}, &error);
    if (!result)
        report_on(call, &save, true);
    close_save(&save);
    return result ? console_fail(&error) : STATUS_OK;
}

const Command check_command = {
    .name = "check",
    .operands = {"FILE"},
    .summary = "Verifies a save, and names each part that is damaged.",
    .details = "It checks every hash, those of earlier revisions too, and references and cycles.\nThe status "
               "is 1 if anything is damaged.",
    .options = {{"json", NULL, "Prints one JSON object.", 0}},
    .run = run_check,
};

const Command repair_command = {
    .name = "repair",
    .operands = {"IN", "OUT"},
    .summary = "Writes all that is whole of a damaged save to a new file.",
    .details =
        "A damaged chunk is taken from an earlier revision where there is one. It lists what was lost.",
    .options = {{"json", NULL, "Prints one JSON object.", 0}},
    .run = run_repair,
};
