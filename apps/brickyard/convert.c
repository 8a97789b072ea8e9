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
    const Err result = world_write(save->world, path, format, &options, &error);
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
        return call_refuse(call, "'%s' must end in .brdb, .brz, .brs or .glb", out);
    if (is_same_file(in, out))
        return call_refuse(call, "'%s' is the input, and would be overwritten", out);

    OpenSave save;
    int status = open_save(call, &save);
    if (status == STATUS_OK) {
        status = write_save(&save, out, format);
        close_save(&save);
    }
    return status;
}

const Command convert_command = {
    .name = "convert",
    .operands = {"IN", "OUT"},
    .summary = "Writes a save in another format.",
    .details =
        "IN is a .brs, .brz or .brdb, whatever its name, or a BLIF netlist, which becomes a microchip.\n"
        "The extension of OUT chooses:\n"
        "  .brdb  a world, with its history of saves\n"
        "  .brz   an archive, for a prefab or a world\n"
        "  .brs   the older format, version 10\n"
        "  .glb   a glTF model, for Blender\n"
        "What OUT cannot hold is listed on standard error.",
    .options = {OPTION_REVISION},
    .run = run_convert,
};
