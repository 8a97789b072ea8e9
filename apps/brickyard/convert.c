#include "apps/brickyard/commands.h"
#include "apps/brickyard/open.h"
#include "world/graft.h"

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

static bool parse_area(const char *text, Box *out)
{
    int32_t numbers[6];
    int count = 0;
    for (char *end = NULL; !end || *end; text = end + 1) {
        const long number = strtol(text, &end, 10);
        const bool is_number = end != text && number >= -LIMIT_COORDINATE && number <= LIMIT_COORDINATE;
        end += strspn(end, " ");
        if (!is_number || count == 6 || (*end && *end != ','))
            return false;
        numbers[count++] = (int32_t)number;
    }
    if (count != 4 && count != 6)
        return false;
    const int32_t *second = numbers + count / 2;
    const Int3 a = int3(numbers[0], numbers[1], count == 6 ? numbers[2] : -2 * LIMIT_COORDINATE),
               b = int3(second[0], second[1], count == 6 ? second[2] : 2 * LIMIT_COORDINATE);
    *out = (Box){int3_min(a, b), int3_max(a, b)};
    return true;
}

static int keep_area(OpenSave *save, Box area)
{
    World *part;
    Error error;
    if (world_extract(save->world, area, &part, &error) != ERR_NONE)
        return console_fail(&error);
    world_destroy(save->world);
    save->world = part;
    if (world_brick_count(part) || world_entity_count(part))
        return STATUS_OK;
    error_record(&error, ERR_MISSING, "nothing lies wholly inside that area");
    return console_fail(&error);
}

static int run_convert(const Call *call)
{
    const char *in = call->operands[0], *out = call->operands[1];
    Format format;
    if (!format_of_path(out, &format))
        return call_refuse(call, "'%s' must end in .brdb, .brz, .brs, .json or .glb", out);
    const char *corners = call_option(call, "area");
    Box area;
    if (corners && !parse_area(corners, &area))
        return call_refuse(
            call, "--area takes X,Y,X,Y or X,Y,Z,X,Y,Z: two opposite corners, in units, not '%s'", corners);
    if (is_same_file(in, out))
        return call_refuse(call, "'%s' is the input, and would be overwritten", out);

    OpenSave save;
    int status = open_save(call, &save);
    if (status == STATUS_OK) {
        status = corners ? keep_area(&save, area) : STATUS_OK;
        status = status ? status : write_save(&save, out, format);
        close_save(&save);
    }
    return status;
}

const Command convert_command = {
    .name = "convert",
    .operands = {"IN", "OUT"},
    .summary = "Writes a save in another format.",
    .details =
        "IN is a save or a schematic, whatever its name, or a BLIF netlist, which becomes a microchip.\n"
        "The extension of OUT chooses:\n"
        "  .brdb  a world, with its history of saves\n"
        "  .brz   an archive, for a prefab or a world\n"
        "  .brs   the older format, version 10\n"
        "  .json  a schematic, for people and their scripts\n"
        "  .glb   a glTF model, for Blender\n"
        "What OUT cannot hold is listed on standard error.",
    .options = {{"area", "X,Y,X,Y",
                 "Takes only what lies wholly between those corners; X,Y,Z,X,Y,Z limits the height too.", 0},
                OPTION_REVISION},
    .run = run_convert,
};
