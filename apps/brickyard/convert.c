#include "apps/brickyard/changes.h"
#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"

static void say_drops(const DropList *drops, Format format)
{
    for (size_t i = 0; i < drops->count; i++)
        console_say(".%s drops %s", format_name(format), drops->items[i]);
}

static int write_save(const OpenSave *save, const char *path, Format format)
{
    Meter meter;
    Error error;
    DropList drops = {0};
    const WriteOptions options = {save->jobs, meter_start(&meter, "Writing"), &drops};
    Err result = check_replaceable(path, &error);
    result = result ? result : world_write(save->world, path, format, &options, &error);
    meter_stop(&meter);
    if (result == ERR_NONE) {
        say_drops(&save->report.drops, format);
        say_drops(&drops, format);
    }
    drop_list_free(&drops);
    return result == ERR_NONE ? STATUS_OK : console_fail(&error);
}

static int run_convert(const Call *call)
{
    const char *in = call->operands[0], *out = call->operands[1];
    Format format;
    if (!format_of_path(out, &format))
        return call_refuse(call, "'%s' must end in .brdb, .brz, .brs, .json or .glb", out);
    WorldChanges changes;
    if (changes_parse(call, &changes) != STATUS_OK)
        return STATUS_WRONG_CALL;
    if (is_same_file(in, out))
        return call_refuse(call, "'%s' is the input, and would be overwritten", out);

    OpenSave save;
    int status = open_save(call, &save);
    if (status == STATUS_OK) {
        Error error;
        if (changes_apply(call, &changes, &save.world, &error) == ERR_NONE) {
            status = write_save(&save, out, format);
        } else {
            error_prefix(&error, "%s", in);
            status = console_fail(&error);
        }
        close_save(&save);
    }
    return status;
}

const Command convert_command = {
    .name = "convert",
    .operands = {"IN", "OUT"},
    .summary = "Writes a save in another format, or changed.",
    .details =
        "IN is a save or a schematic, whatever its name, or a BLIF netlist, which becomes a microchip.\n"
        "The extension of OUT chooses:\n"
        "  .brdb  a world, with its history of saves\n"
        "  .brz   an archive, for a prefab or a world\n"
        "  .brs   the older format, version 10\n"
        "  .json  a schematic, for people and their scripts\n"
        "  .glb   a glTF model, for Blender\n"
        "What OUT cannot hold is listed on standard error. Changes apply in the order of their options here.",
    .options = {CHANGE_OPTIONS, OPTION_REVISION},
    .run = run_convert,
};
