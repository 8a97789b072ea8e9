// Changing a game's zones.
#include "game/records.h"

void game_load_zones(Game *game)
{
    zones_free(&game->zones);
    game->zones_error = (Error){0};
    const CarriedFile *file = about_find_file(world_about(game->world), ZONES_PATH);
    if (file && zones_decode(blob_bytes(file->content), &game->zones, &game->zones_error) != ERR_NONE)
        error_prefix(&game->zones_error, "%s", ZONES_PATH);
}

static Err store(Game *game)
{
    Buffer bytes = {0};
    zones_encode(&game->zones, &bytes);
    if (game->zones.list.count || game->zones.is_exclusive)
        about_put_file(world_edit_about(game->world), ZONES_PATH, buffer_bytes(&bytes));
    else
        about_remove_file(world_edit_about(game->world), ZONES_PATH);
    array_free(&bytes);
    game->zones_revision++;
    return ERR_NONE;
}

static Err check_changeable(const Game *game, const Member *actor, Error *error)
{
    TRY(member_check(game, actor, PERMISSION_MANAGE_ZONES, error));
    if (game->zones_error.code)
        return error_set(error, game->zones_error.code, "the zones cannot be changed: %s",
                         game->zones_error.message);
    return ERR_NONE;
}

Err game_put_zone(Game *game, const Member *actor, const Zone *zone, Error *error)
{
    TRY(check_changeable(game, actor, error));
    TRY(zone_check(zone, error));
    const Zone *old = zones_find(&game->zones, zone->name);
    if (!old && game->zones.list.count >= LIMIT_ZONES)
        return error_set(error, ERR_LIMIT, "a world has at most %d zones", LIMIT_ZONES);
    const Zone copy = zone_copy(zone);
    if (old) {
        Zone *place = &game->zones.list.items[old - game->zones.list.items];
        zone_free(place);
        *place = copy;
    } else {
        array_push(&game->zones.list, copy);
    }
    return store(game);
}

Err game_remove_zone(Game *game, const Member *actor, const char *name, Error *error)
{
    TRY(check_changeable(game, actor, error));
    const Zone *zone = zones_find(&game->zones, name);
    if (!zone)
        return error_set(error, ERR_MISSING, "there is no zone called %s", name);
    const ptrdiff_t at = zone - game->zones.list.items;
    zone_free(&game->zones.list.items[at]);
    array_remove_unordered(&game->zones.list, at);
    return store(game);
}

Err game_set_zones_exclusive(Game *game, const Member *actor, bool is_exclusive, Error *error)
{
    TRY(check_changeable(game, actor, error));
    game->zones.is_exclusive = is_exclusive;
    return store(game);
}

Err game_reset_zones(Game *game, const Member *actor, Bytes encoded, Error *error)
{
    TRY(member_check(game, actor, PERMISSION_MANAGE_ZONES, error));
    Zones zones = {0};
    if (encoded.size)
        TRY(zones_decode(encoded, &zones, error));
    zones_free(&game->zones);
    game->zones = zones;
    game->zones_error = (Error){0};
    return store(game);
}
