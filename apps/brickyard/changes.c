#include "apps/brickyard/changes.h"

#include "apps/common/console.h"
#include "base/text.h"
#include "formats/environment_file.h"
#include "formats/mode_file.h"
#include "game/zones.h"
#include "server/identity.h"
#include "wires/circuit.h"
#include "world/fuse.h"
#include "world/graft.h"
#include "world/rework.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

// Returns how many there are between the commas, or zero if it holds anything else.
static int parse_units(const char *text, int32_t out[6])
{
    int count = 0;
    for (char *end = NULL; !end || *end; text = end + 1) {
        const long number = strtol(text, &end, 10);
        const bool is_number = end != text && number >= -LIMIT_COORDINATE && number <= LIMIT_COORDINATE;
        end += strspn(end, " ");
        if (!is_number || count == 6 || (*end && *end != ','))
            return 0;
        out[count++] = (int32_t)number;
    }
    return count;
}

static bool parse_area(const char *text, Box *out)
{
    int32_t numbers[6];
    const int count = parse_units(text, numbers);
    if (count != 4 && count != 6)
        return false;
    const int32_t *second = numbers + count / 2;
    const Int3 a = int3(numbers[0], numbers[1], count == 6 ? numbers[2] : -2 * LIMIT_COORDINATE),
               b = int3(second[0], second[1], count == 6 ? second[2] : 2 * LIMIT_COORDINATE);
    *out = (Box){int3_min(a, b), int3_max(a, b)};
    return true;
}

int changes_parse(const Call *call, WorldChanges *out)
{
    const char *area = call_option(call, "area"), *mirror = call_option(call, "mirror"),
               *move = call_option(call, "move");
    *out =
        (WorldChanges){area, mirror || move || call_option(call, "turn"), .shift = shift_by(int3(0, 0, 0))};
    // The last of a repeated option holds, but these would be expected to add up.
    static const char *const steps[] = {"mirror", "turn", "move", "owner", "former-owner"};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (call_repeats(call, steps[i]))
            return call_refuse(call, "--%s is given twice: convert once for each", steps[i]);
    if (area && !parse_area(area, &out->area))
        return call_refuse(
            call, "--area takes X,Y,X,Y or X,Y,Z,X,Y,Z: two opposite corners, in units, not '%s'", area);
    if (mirror && (strlen(mirror) != 1 || !strchr("xyzXYZ", *mirror)))
        return call_refuse(call, "--mirror takes x, y or z, not '%s'", mirror);
    if (mirror)
        out->shift = shift_mirroring(tolower((uint8_t)*mirror) - 'x');
    int64_t degrees = 0;
    if (!call_integer(call, "turn", -360, 360, &degrees))
        return STATUS_WRONG_CALL;
    if (degrees % 90)
        return call_refuse(call, "--turn takes a multiple of 90, since bricks lie on a lattice");
    for (degrees += 360; degrees > 0; degrees -= 90)
        out->shift.turn = orientation_compose(quarter_turn(SIDE_X_POS, SIDE_Y_POS), out->shift.turn);
    int32_t way[6] = {0};
    if (move && parse_units(move, way) != 3)
        return call_refuse(call, "--move takes X,Y,Z in whole units, not '%s'", move);
    out->shift.offset = int3(way[0], way[1], way[2]);
    if (call_option(call, "former-owner") && !call_option(call, "owner"))
        return call_refuse(call, "--former-owner goes with --owner");
    return STATUS_OK;
}

// What belongs to no area.
static void carry_over(const About *from, About *to)
{
    static const char *const kept[] = {ENVIRONMENT_PATH, MINIGAME_PATH, MODE_FOLDER,
                                       SCRIPTS_FOLDER,   ZONES_PATH,    CIRCUIT_STATE_PATH};
    to->name = from->name ? text_copy(from->name) : NULL;
    to->description = from->description ? text_copy(from->description) : NULL;
    to->is_prefab = from->is_prefab;
    to->is_moving_prefab = from->is_moving_prefab;
    to->prefab_offset = from->prefab_offset;
    for (const CarriedFile *file = from->files.items; file < array_end(&from->files); file++)
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            if (text_starts_with(file->path, kept[i]))
                about_put_file(to, file->path, blob_bytes(file->content));
}

static Err crop(World **world, Box area, Error *error)
{
    World *part;
    TRY(world_extract(*world, area, &part, error));
    carry_over(world_about(*world), world_edit_about(part));
    world_destroy(*world);
    *world = part;
    return world_brick_count(part) || world_entity_count(part)
               ? ERR_NONE
               : error_set(error, ERR_MISSING, "nothing lies wholly inside that area");
}

static bool is_in_reach(const World *world)
{
    const Bounds bounds = world_bounds(world);
    const Vec3 farthest = vec3_max(vec3_scale(bounds.min, -1), bounds.max);
    return bounds_is_empty(bounds) ||
           float_max(farthest.x, float_max(farthest.y, farthest.z)) <= LIMIT_BOUNDARY;
}

static Err shift_zones(World *world, Shift shift, Error *error)
{
    const CarriedFile *file = about_find_file(world_about(world), ZONES_PATH);
    Zones zones = {0};
    if (!file)
        return ERR_NONE;
    Err result = zones_decode(blob_bytes(file->content), &zones, error);
    for (Zone *zone = zones.list.items; !result && zone < array_end(&zones.list); zone++) {
        zone->box = shift_box(shift, zone->box);
        result = zone_check(zone, error);
    }
    Buffer bytes = {0};
    zones_encode(&zones, &bytes);
    if (result)
        error_prefix(error, "its zones cannot be moved");
    else
        about_put_file(world_edit_about(world), ZONES_PATH, buffer_bytes(&bytes));
    array_free(&bytes);
    zones_free(&zones);
    return result;
}

static Err find_by_name(const Catalog *catalog, const char *name, OwnerId *out, Error *error)
{
    const Owner *found = NULL;
    for (uint32_t row = 1; row < catalog_owner_count(catalog); row++) {
        const Owner *owner = catalog_owner(catalog, (OwnerId)row);
        if (strcasecmp(owner->name, name) != 0 && strcasecmp(owner->display_name, name) != 0)
            continue;
        if (found && !uuid_equal(found->id, owner->id))
            return error_set(error, ERR_INVALID, "'%s' could be %s or %s: give the id", name,
                             uuid_text(found->id).text, uuid_text(owner->id).text);
        found = owner;
        *out = (OwnerId)row;
    }
    return found ? ERR_NONE
                 : error_set(error, ERR_MISSING, "it has no owner '%s': give a name that it has, or ID:NAME",
                             name);
}

static Err find_owner(Catalog *catalog, const char *who, OwnerId *out, Error *error)
{
    *out = OWNER_PUBLIC;
    if (strcasecmp(who, "public") == 0)
        return ERR_NONE;
    if (strcasecmp(who, "me") == 0) {
        const Hello me = local_hello();
        return catalog_add_owner(catalog, local_id(), me.name, me.name, out, error);
    }
    const char *colon = strchrnul(who, ':'), *name = *colon ? colon + 1 : who;
    char *start = text_from_bytes(who, (size_t)(colon - who));
    Uuid id;
    const bool is_an_id = uuid_parse(start, &id);
    free(start);
    if (!is_an_id)
        return find_by_name(catalog, who, out, error);
    if (!*name)
        return error_set(error, ERR_INVALID, "a name must follow the colon");
    for (uint32_t row = 0; !*colon && row < catalog_owner_count(catalog); row++) {
        *out = (OwnerId)row;
        if (uuid_equal(catalog_owner(catalog, *out)->id, id))
            return ERR_NONE;
    }
    return catalog_add_owner(catalog, id, name, name, out, error);
}

static Err reassign(World *world, const char *who, const char *formerly, Error *error)
{
    Catalog *catalog = world_catalog(world);
    OwnerId owner, former = OWNER_PUBLIC;
    uint64_t count;
    if (formerly)
        TRY(find_owner(catalog, formerly, &former, error));
    TRY(find_owner(catalog, who, &owner, error));
    TRY(world_reassign(world, formerly ? &catalog_owner(catalog, former)->id : NULL, owner, &count, error));
    console_say("bricks and entities given to %s: %" PRIu64, catalog_owner(catalog, owner)->name, count);
    return ERR_NONE;
}

Err changes_apply(const Call *call, const WorldChanges *changes, World **world, Error *error)
{
    uint64_t count;
    if ((changes->crops || changes->shifts) && about_find_file(world_about(*world), CIRCUIT_STATE_PATH))
        console_say("warning: gates that get another place or grid start again from their settings");
    if (changes->crops)
        TRY(crop(world, changes->area, error));
    if (changes->shifts) {
        TRY(world_shift(*world, changes->shift, error));
        TRY(shift_zones(*world, changes->shift, error));
        if (!is_in_reach(*world))
            console_say("warning: it now reaches past %d units from the origin, where nobody can go",
                        LIMIT_BOUNDARY);
    }
    if (call_option(call, "owner"))
        TRY(reassign(*world, call_option(call, "owner"), call_option(call, "former-owner"), error));
    if (call_option(call, "freeze")) {
        TRY(world_freeze(*world, &count, error));
        console_say("entities frozen: %" PRIu64, count);
    }
    if (call_option(call, "merge")) {
        TRY(world_fuse(*world, &count, error));
        console_say("merged %" PRIu64 " bricks into %" PRIu64, world_brick_count(*world) + count,
                    world_brick_count(*world));
    }
    return ERR_NONE;
}
