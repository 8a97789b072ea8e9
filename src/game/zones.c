#include "game/zones.h"

#include "game/rules_storage.h"

#include <strings.h>

enum { ZONES_VERSION = 1 };
enum { FLAG_EVERYBODY = 1 << 0, FLAG_WAIVES_TRUST = 1 << 1 };

Zone zone_copy(const Zone *zone)
{
    Zone copy = *zone;
    array_copy(&copy.players, &zone->players);
    array_copy(&copy.roles, &zone->roles);
    return copy;
}

void zone_free(Zone *zone)
{
    array_free(&zone->players);
    array_free(&zone->roles);
}

void zones_free(Zones *zones)
{
    for (size_t i = 0; i < zones->list.count; i++)
        zone_free(&zones->list.items[i]);
    array_free(&zones->list);
    zones->is_exclusive = false;
}

const Zone *zones_find(const Zones *zones, const char *name)
{
    for (size_t i = 0; i < zones->list.count; i++)
        if (strcasecmp(zones->list.items[i].name, name) == 0)
            return &zones->list.items[i];
    return NULL;
}

bool zone_admits(const Zone *zone, const Rules *rules, Uuid player)
{
    bool admits = zone->admits_everybody;
    for (size_t i = 0; i < zone->players.count && !admits; i++)
        admits = uuid_equal(rules_resolve(rules, zone->players.items[i]), player);
    for (size_t i = 0; i < zone->roles.count && !admits; i++)
        admits = rules_has_role(rules, player, zone->roles.items[i].text);
    return admits;
}

Err zone_check(const Zone *zone, Error *error)
{
    TRY(name_check(zone->name, sizeof zone->name, "zone", error));
    for (int axis = 0; axis < 3; axis++) {
        if (zone->box.min.axis[axis] >= zone->box.max.axis[axis])
            return error_set(error, ERR_INVALID, "the zone %s has no volume", zone->name);
        if (zone->box.min.axis[axis] < -LIMIT_COORDINATE || zone->box.max.axis[axis] > LIMIT_COORDINATE)
            return error_set(error, ERR_LIMIT, "the zone %s reaches past %d units", zone->name,
                             LIMIT_COORDINATE);
    }
    if (zone->players.count > LIMIT_ZONE_GUESTS || zone->roles.count > LIMIT_ZONE_GUESTS)
        return error_set(error, ERR_LIMIT, "a zone lists at most %d players and as many roles",
                         LIMIT_ZONE_GUESTS);
    for (size_t i = 0; i < zone->roles.count; i++)
        TRY(name_check(zone->roles.items[i].text, ROLE_NAME_BYTES, "role", error));
    return ERR_NONE;
}

static void write_name(Buffer *out, const char *name)
{
    write_u8(out, (uint8_t)strlen(name));
    write_bytes(out, name, strlen(name));
}

static void write_zone(Buffer *out, const Zone *zone)
{
    write_name(out, zone->name);
    for (int axis = 0; axis < 3; axis++) {
        write_i32(out, zone->box.min.axis[axis]);
        write_i32(out, zone->box.max.axis[axis]);
    }
    write_u8(out,
             (zone->admits_everybody ? FLAG_EVERYBODY : 0) | (zone->waives_trust ? FLAG_WAIVES_TRUST : 0));
    write_u16(out, (uint16_t)zone->players.count);
    for (size_t i = 0; i < zone->players.count; i++)
        for (int word = 0; word < 4; word++)
            write_u32(out, zone->players.items[i].words[word]);
    write_u16(out, (uint16_t)zone->roles.count);
    for (size_t i = 0; i < zone->roles.count; i++)
        write_name(out, zone->roles.items[i].text);
}

void zones_encode(const Zones *zones, Buffer *out)
{
    write_u8(out, ZONES_VERSION);
    write_u8(out, zones->is_exclusive);
    write_u16(out, (uint16_t)zones->list.count);
    for (size_t i = 0; i < zones->list.count; i++)
        write_zone(out, &zones->list.items[i]);
}

// `out` is zeroed. A name that does not fit stays empty, for zone_check() to refuse.
static void read_name(Reader *reader, char *out, size_t size)
{
    const Bytes name = read_bytes(reader, read_u8(reader));
    if (name.size && name.size < size)
        memcpy(out, name.data, name.size);
}

// Lists grow as bytes are read, so no count sizes anything.
static Err read_zone(Reader *reader, Zone *zone, Error *error)
{
    read_name(reader, zone->name, sizeof zone->name);
    for (int axis = 0; axis < 3; axis++) {
        zone->box.min.axis[axis] = read_i32(reader);
        zone->box.max.axis[axis] = read_i32(reader);
    }
    const uint8_t flags = read_u8(reader);
    zone->admits_everybody = flags & FLAG_EVERYBODY;
    zone->waives_trust = flags & FLAG_WAIVES_TRUST;
    for (uint16_t left = read_u16(reader); left && !reader->failed; left--) {
        Uuid player;
        for (int word = 0; word < 4; word++)
            player.words[word] = read_u32(reader);
        array_push(&zone->players, player);
    }
    for (uint16_t left = read_u16(reader); left && !reader->failed; left--) {
        RoleName role = {0};
        read_name(reader, role.text, sizeof role.text);
        array_push(&zone->roles, role);
    }
    return reader->failed ? error_set(error, ERR_TRUNCATED, "the zones end too soon")
                          : zone_check(zone, error);
}

static Err read_zones(Reader *reader, Zones *zones, Error *error)
{
    const uint8_t version = read_u8(reader);
    if (!reader->failed && version != ZONES_VERSION)
        return error_set(error, ERR_UNSUPPORTED, "the zones are of version %u, and this program reads %d",
                         version, ZONES_VERSION);
    zones->is_exclusive = read_u8(reader);
    const uint16_t count = read_u16(reader);
    if (reader->failed)
        return error_set(error, ERR_TRUNCATED, "the zones end too soon");
    if (count > LIMIT_ZONES)
        return error_set(error, ERR_LIMIT, "a world has at most %d zones", LIMIT_ZONES);
    for (size_t i = 0; i < count; i++) {
        array_push(&zones->list, (Zone){0});
        Zone *zone = &zones->list.items[i];
        TRY(read_zone(reader, zone, error));
        if (zones_find(zones, zone->name) != zone)
            return error_set(error, ERR_CORRUPT, "two zones are called %s", zone->name);
    }
    return reader_left(reader) ? error_set(error, ERR_CORRUPT, "something follows the zones") : ERR_NONE;
}

Err zones_decode(Bytes bytes, Zones *out, Error *error)
{
    Reader reader = reader_of(bytes);
    *out = (Zones){0};
    const Err result = read_zones(&reader, out, error);
    if (result != ERR_NONE)
        zones_free(out);
    return result;
}
