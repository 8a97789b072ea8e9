// The rules about places: zones, the spawn, and where players stand.
#include "game/records.h"
#include "world/query.h"
#include "world/survey.h"

// Units that stay clear around the spawn, and above it.
enum { SPAWN_CLEAR_RADIUS = 20, SPAWN_CLEAR_HEIGHT = 2 * PLAYER_HEIGHT };

static double volume_of(Box box)
{
    const Int3 size = int3_sub(box.max, box.min);
    return (double)size.x * size.y * size.z;
}

// The smallest zone that holds the box and admits the player.
static const Zone *find_plot(const Game *game, Uuid player, Box box)
{
    const Zone *plot = NULL;
    for (size_t i = 0; i < game->zones.list.count; i++) {
        const Zone *zone = &game->zones.list.items[i];
        if (box_holds(zone->box, box) && (!plot || volume_of(zone->box) < volume_of(plot->box)) &&
            zone_admits(zone, game->rules, player))
            plot = zone;
    }
    return plot;
}

Err check_zones(const Game *game, Uuid player, Box box, bool is_destination, Error *error)
{
    if (game->zones_error.code)
        return error_set(error, ERR_DENIED, "building is closed, because this world's zones cannot be read");
    const Zone *plot = find_plot(game, player, box);
    for (size_t i = 0; i < game->zones.list.count; i++) {
        const Zone *zone = &game->zones.list.items[i];
        if (box_overlaps(zone->box, box) && !(plot && volume_of(plot->box) < volume_of(zone->box)) &&
            !zone_admits(zone, game->rules, player))
            return error_set(error, ERR_DENIED, "you may not build in the zone %s", zone->name);
    }
    if (is_destination && game->zones.is_exclusive && !plot)
        return error_set(error, ERR_DENIED, "you may build only inside a zone here");
    return ERR_NONE;
}

bool zones_waive_trust(const Game *game, Uuid player, Box box)
{
    const Zone *plot = find_plot(game, player, box);
    return plot && plot->waives_trust;
}

Box entity_extent(Game *game, const Entity *entity)
{
    const Catalog *catalog = world_catalog(game->world);
    const Grid *grid = world_grid(game->world, entity->index);
    const Box carried =
        carried_box(catalog, entity, grid && grid_brick_count(grid) ? grid_bounds(grid) : box_empty());
    const Bounds body = body_bounds(&game->records->bodies, catalog, entity);
    return bounds_is_empty(body) ? carried : box_union(carried, box_enclosing(body));
}

Box spawn_clearance(Game *game, const Member *asker)
{
    if (!game->spawn.is_chosen)
        spawn_enter(&game->spawn, game->world, &asker->player, NULL, 0);
    const Vec3 feet = game->spawn.state.position;
    return box_enclosing(
        (Bounds){vec3_add(feet, vec3(-SPAWN_CLEAR_RADIUS, -SPAWN_CLEAR_RADIUS, 1)),
                 vec3_add(feet, vec3(SPAWN_CLEAR_RADIUS, SPAWN_CLEAR_RADIUS, SPAWN_CLEAR_HEIGHT))});
}

static Bounds body_of(const Member *member, float margin)
{
    const PlayerState *state = &member->player.state;
    const float radius = PLAYER_RADIUS + margin;
    return (Bounds){vec3_add(state->position, vec3(-radius, -radius, -margin)),
                    vec3_add(state->position, vec3(radius, radius, player_height(state) + margin))};
}

static bool is_solid(const BrickState *state)
{
    return state->exists && state->brick.traits.flags & BRICK_STOPS_PLAYER;
}

static bool turns_solid(const BrickDelta *brick)
{
    return is_solid(&brick->after) &&
           (!is_solid(&brick->before) || brick_takes_new_space(&brick->before, &brick->after));
}

// Physics knows only where grids are now, so one that arrives is tested by boxes.
static bool grid_buries(const Game *game, const Delta *delta, const Entity *carrier, const Member *member)
{
    const Catalog *catalog = world_catalog(game->world);
    const Box body = box_enclosing(bounds_moved(body_of(member, -1), pose_inverse(entity_pose(carrier))));
    PlaceList near = {0};
    if (world_grid(game->world, carrier->index))
        world_find_bricks(game->world, carrier->index, body, &near);
    bool buries = false;
    for (size_t i = 0; i < near.count && !buries; i++) {
        const BrickPlace place = near.items[i];
        buries = place.cell->traits[place.row].flags & BRICK_STOPS_PLAYER &&
                 !delta_find(delta, place.cell->ids[place.row]) &&
                 box_overlaps(body, cell_brick_box(place.cell, catalog, place.row));
    }
    array_free(&near);
    return buries;
}

static bool brick_buries(const Game *game, const BrickDelta *brick, const Entity *arriving,
                         const Member *member)
{
    const Catalog *catalog = world_catalog(game->world);
    if (arriving)
        return is_solid(&brick->after) && !entity_is_collapsed(catalog, arriving) &&
               box_overlaps(
                   brick_box(catalog, &brick->after.brick),
                   box_enclosing(bounds_moved(body_of(member, -1), pose_inverse(entity_pose(arriving)))));
    return player_overlaps_brick(&member->player, brick->grid, &brick->after.brick);
}

static bool arrives(const Catalog *catalog, const EntityDelta *entity)
{
    const Entity *before = entity->before, *after = entity->after;
    return after && (!before ||
                     !bytes_equal((Bytes){(const uint8_t *)&before->pose, sizeof(Pose)},
                                  (Bytes){(const uint8_t *)&after->pose, sizeof(Pose)}) ||
                     entity_is_collapsed(catalog, before) != entity_is_collapsed(catalog, after));
}

bool delta_buries(const Game *game, const Delta *delta, const Member *member)
{
    const Catalog *catalog = world_catalog(game->world);
    Map arriving = {0};
    bool buries = false;
    for (size_t i = 0; i < delta->entities.count && !buries; i++) {
        const EntityDelta *entity = &delta->entities.items[i];
        if (!arrives(catalog, entity))
            continue;
        map_put(&arriving, entity->index, (uint32_t)i);
        buries =
            !entity_is_collapsed(catalog, entity->after) && grid_buries(game, delta, entity->after, member);
    }
    const Box near = box_enclosing(body_of(member, 1));
    for (size_t i = 0; i < delta->bricks.count && !buries; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        const uint32_t at = brick->grid == GRID_MAIN ? MAP_NONE : map_get(&arriving, brick->grid);
        if (at != MAP_NONE)
            buries = brick_buries(game, brick, delta->entities.items[at].after, member);
        else if (turns_solid(brick) &&
                 (brick->grid != GRID_MAIN || box_touches(near, brick_box(catalog, &brick->after.brick))))
            buries = brick_buries(game, brick, NULL, member);
    }
    map_free(&arriving);
    return buries;
}
