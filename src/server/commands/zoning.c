// Commands that say who may build where.
#include "server/commands/arguments.h"
#include "server/commands/listing.h"
#include "server/people.h"
#include "world/limits.h"

#include <stdio.h>
#include <strings.h>

static Err list_zones(Call *call, Error *error)
{
    (void)error;
    const Game *game = call->server->game;
    const bool ignores_zones = member_may(game, call->actor, PERMISSION_IGNORE_ZONES);
    Listing open = {.call = call, .title = "Zones in which you may build"};
    Listing closed = {.call = call, .title = "Zones in which you may not"};
    for (const Zone *zone = game->zones.list.items; zone && zone < array_end(&game->zones.list); zone++)
        if (ignores_zones || zone_admits(zone, game->rules, call->caller))
            listing_add(&open, "%s", zone->name);
    listing_end(&open, "none");
    for (size_t i = 0; i < game->zones.list.count && !ignores_zones; i++)
        if (!zone_admits(&game->zones.list.items[i], game->rules, call->caller))
            listing_add(&closed, "%s", game->zones.list.items[i].name);
    listing_end(&closed, NULL);
    call_answer(call, "Outside zones, building is %s.", game->zones.is_exclusive ? "forbidden" : "free");
    if (game->zones_error.code)
        call_answer(call, "This world's zones cannot be read (%s). /zone reset starts anew.",
                    game->zones_error.message);
    return ERR_NONE;
}

static void describe(const Call *call, const Zone *zone)
{
    const Box box = zone->box;
    call_answer(call, "The zone %s reaches from %d %d %d to %d %d %d.%s", zone->name, box.min.x, box.min.y,
                box.min.z, box.max.x, box.max.y, box.max.z,
                zone->waives_trust ? " Its builders need no trust." : "");
    Listing builders = {.call = call, .title = "Who may build"};
    if (zone->admits_everybody)
        listing_add(&builders, "everybody");
    for (size_t i = 0; i < zone->roles.count; i++)
        listing_add(&builders, "the role %s", zone->roles.items[i].text);
    for (size_t i = 0; i < zone->players.count; i++)
        listing_add(&builders, "%s", people_name(call->server, zone->players.items[i]).name);
    listing_end(&builders, "only those who may ignore zones");
}

static const Zone *named_zone(const Call *call)
{
    return zones_find(&call->server->game->zones, call->arguments[0].text);
}

static Err show_zone(Call *call, Error *error)
{
    (void)error;
    describe(call, named_zone(call));
    return ERR_NONE;
}

// Frees the zone.
static Err put(const Call *call, Zone *zone, Error *error)
{
    const Err result = game_put_zone(call->server->game, call->actor, zone, error);
    if (result == ERR_NONE)
        describe(call, zone);
    zone_free(zone);
    return result;
}

static Err put_box(const Call *call, Box box, Error *error)
{
    const char *name = call->arguments[0].text;
    if (strlen(name) >= ZONE_NAME_BYTES)
        return error_set(error, ERR_LIMIT, "a zone's name has at most %d bytes", ZONE_NAME_BYTES - 1);
    Zone zone = named_zone(call) ? zone_copy(named_zone(call)) : (Zone){0};
    snprintf(zone.name, sizeof zone.name, "%s", name);
    zone.box = box;
    return put(call, &zone, error);
}

static Err add_by_corners(Call *call, Error *error)
{
    const Int3 a = call->arguments[1].position, b = call->arguments[2].position;
    return put_box(call, (Box){int3_min(a, b), int3_max(a, b)}, error);
}

static Err add_around(Call *call, Error *error)
{
    if (call->arguments[1].number > LIMIT_COORDINATE / UNITS_PER_STUD)
        return error_set(error, ERR_LIMIT, "that is larger than the world");
    const int32_t reach = (int32_t)call->arguments[1].number * UNITS_PER_STUD;
    const Vec3 feet = call->actor->player.state.position;
    const Int3 edge = int3(LIMIT_COORDINATE, LIMIT_COORDINATE, LIMIT_COORDINATE);
    const Int3 centre = int3_scale(
        int3((int32_t)lroundf(feet.x / UNITS_PER_STUD), (int32_t)lroundf(feet.y / UNITS_PER_STUD), 0),
        UNITS_PER_STUD);
    const Box box = box_around(centre, int3(reach, reach, LIMIT_COORDINATE));
    return put_box(call, (Box){int3_max(box.min, int3_scale(edge, -1)), int3_min(box.max, edge)}, error);
}

static Err remove_zone(Call *call, Error *error)
{
    TRY(game_remove_zone(call->server->game, call->actor, call->arguments[0].text, error));
    call_answer(call, "Removed the zone %s.", call->arguments[0].text);
    return ERR_NONE;
}

static Err set_player(const Call *call, bool is_admitted, Error *error)
{
    Zone zone = zone_copy(named_zone(call));
    for (size_t i = zone.players.count; i--;)
        if (uuid_equal(zone.players.items[i], call->arguments[1].id))
            array_remove_unordered(&zone.players, i);
    if (is_admitted)
        array_push(&zone.players, call->arguments[1].id);
    return put(call, &zone, error);
}

static Err set_role(const Call *call, bool is_admitted, Error *error)
{
    Zone zone = zone_copy(named_zone(call));
    RoleName role = {0};
    snprintf(role.text, sizeof role.text, "%s", call->arguments[1].text);
    for (size_t i = zone.roles.count; i--;)
        if (strcasecmp(zone.roles.items[i].text, role.text) == 0)
            array_remove_unordered(&zone.roles, i);
    if (is_admitted)
        array_push(&zone.roles, role);
    return put(call, &zone, error);
}

static Err allow_player(Call *call, Error *error)
{
    return set_player(call, true, error);
}

static Err disallow_player(Call *call, Error *error)
{
    return set_player(call, false, error);
}

static Err allow_role(Call *call, Error *error)
{
    return set_role(call, true, error);
}

static Err disallow_role(Call *call, Error *error)
{
    return set_role(call, false, error);
}

static Err set_open(Call *call, Error *error)
{
    Zone zone = zone_copy(named_zone(call));
    zone.admits_everybody = call->arguments[1].number;
    return put(call, &zone, error);
}

static Err set_shared(Call *call, Error *error)
{
    Zone zone = zone_copy(named_zone(call));
    zone.waives_trust = call->arguments[1].number;
    return put(call, &zone, error);
}

static Err set_exclusive(Call *call, Error *error)
{
    TRY(game_set_zones_exclusive(call->server->game, call->actor, call->arguments[0].number, error));
    call_answer(call, "Outside zones, building is now %s.", call->arguments[0].number ? "forbidden" : "free");
    return ERR_NONE;
}

static Err reset(Call *call, Error *error)
{
    TRY(game_reset_zones(call->server->game, call->actor, (Bytes){0}, error));
    call_answer(call, "This world now has no zones.");
    return ERR_NONE;
}

#define ZONE TAKES("ZONE", ARGUMENT_ZONE)
#define SWITCH TAKES("on|off", ARGUMENT_FLAG)
#define CHANGES_ZONES PERMISSION_MANAGE_ZONES, COMMAND_LOGGED | COMMAND_EDITS

// clang-format off
static const Command rows[] = {
    {"zones|zone list", FOR_ANYONE, 0, list_zones, "Lists the zones, and where you may build.", {{0}}},
    {"zone show", FOR_ANYONE, 0, show_zone, "Shows where a zone is, and who may build in it.", {ZONE}},
    {"zone add", CHANGES_ZONES, add_by_corners, "Makes a closed zone between two corners, or moves one.",
     {TAKES("NAME", ARGUMENT_WORD), TAKES("X Y Z", ARGUMENT_POSITION), TAKES("X Y Z", ARGUMENT_POSITION)}},
    {"zone add", CHANGES_ZONES | COMMAND_IN_GAME, add_around,
     "Makes a closed zone of so many studs to each side of you, at every height, or moves one.",
     {TAKES("NAME", ARGUMENT_WORD), TAKES("STUDS", ARGUMENT_NUMBER)}},
    {"zone remove", CHANGES_ZONES, remove_zone, "Removes a zone. Its bricks stay.", {ZONE}},
    {"zone allow", CHANGES_ZONES, allow_player, "Lets a player build in a zone.",
     {ZONE, TAKES("PLAYER", ARGUMENT_PLAYER)}},
    {"zone disallow", CHANGES_ZONES, disallow_player, "Takes a player off a zone's list.",
     {ZONE, TAKES("PLAYER", ARGUMENT_PLAYER)}},
    {"zone allowrole", CHANGES_ZONES, allow_role, "Lets a role's holders build in a zone.",
     {ZONE, TAKES("ROLE", ARGUMENT_ROLE)}},
    {"zone disallowrole", CHANGES_ZONES, disallow_role, "Takes a role off a zone's list.",
     {ZONE, TAKES("ROLE", ARGUMENT_WORD)}},
    {"zone open", CHANGES_ZONES, set_open, "Lets everybody build in a zone.", {ZONE, SWITCH}},
    {"zone shared", CHANGES_ZONES, set_shared, "Lets a zone's builders change one another's work in it.",
     {ZONE, SWITCH}},
    {"zone exclusive", CHANGES_ZONES, set_exclusive, "Forbids building outside zones.", {SWITCH}},
    {"zone reset", CHANGES_ZONES, reset, "Removes every zone.", {{0}}},
};
// clang-format on

const CommandGroup zone_commands = {"Zones", rows, COUNT_OF(rows)};
