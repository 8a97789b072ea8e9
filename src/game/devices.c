// Tells the circuit who holds its buttons, stands on its plates and is in its zones.
#include "game/records.h"
#include "game/wiring.h"
#include "wires/fitted.h"
#include "wires/gate_names.h"
#include "wires/gates/device.h"
#include "wires/graph.h"
#include "world/query.h"

#include <math.h>

// The server's idea of where a player is lags behind theirs.
enum { REACH_SLACK = 80 };

static Device device_within(const World *world, Vec3 eye, Vec3 point, float reach)
{
    RayHit hit;
    const Vec3 way = vec3_sub(point, eye);
    if (vec3_length(way) < 0.01F ||
        !world_cast_ray(world, (Ray){eye, vec3_normalize(way)}, reach, BRICK_STOPS_INTERACTION, &hit))
        return (Device){0};
    const Fittings *fittings = fittings_of(world, hit.brick);
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        const Name type = fittings->components.items[i].type;
        const Gate *gate = gate_find(catalog_text(world_catalog(world), type));
        if (gate && gate->role == ROLE_DEVICE &&
            (gate->variant == DEVICE_BUTTON || gate->variant == DEVICE_SWITCH))
            return (Device){hit.brick, type, gate};
    }
    return (Device){0};
}

Device device_in_reach(const World *world, Vec3 eye, Vec3 point)
{
    return device_within(world, eye, point, INTERACT_REACH);
}

Err game_interact(Game *game, Member *member, Vec3 point, Error *error)
{
    TRY(member_check(game, member, PERMISSION_INTERACT, error));
    const Device device =
        device_within(game->world, player_eye(&member->player.state), point, INTERACT_REACH + REACH_SLACK);
    if (!device.brick)
        return error_set(error, ERR_MISSING, "there is no button or switch in reach");
    if (device.gate->variant == DEVICE_BUTTON) {
        member->grip = (Grip){.button = device.brick, .point = point};
        return ERR_NONE;
    }
    circuit_flip(game->circuit, device, member->id);
    wire_effects_show_device(game, device);
    return ERR_NONE;
}

void game_let_go(Member *member)
{
    member->grip.is_let_go = true;
}

static float zone_height(Game *game, Device device, const char *port)
{
    return (float)fmin(fmax((double)circuit_device_input(game->circuit, device, port).integer, 0),
                       LIMIT_PLAYER_SIDE);
}

// In its grid's frame.
static Bounds reach_of(Game *game, Device device, const Brick *brick)
{
    if (device.gate->variant == DEVICE_PLATE)
        return bounds_of(box_grow(brick_box(world_catalog(game->world), brick), 1));
    if (!circuit_device_input(game->circuit, device, "bDetectPlayers").integer)
        return bounds_empty();
    const Vec3 half = vec3_of(catalog_kind(world_catalog(game->world), brick->kind)->half);
    const Vec3 a = orient_vec3(
                   brick->orientation,
                   vec3(-half.x, -half.y, half.z + zone_height(game, device, "ZoneStartDistance"))),
               b = orient_vec3(brick->orientation,
                               vec3(half.x, half.y, half.z + zone_height(game, device, "ZoneEndDistance")));
    return (Bounds){vec3_add(vec3_of(brick->position), vec3_min(a, b)),
                    vec3_add(vec3_of(brick->position), vec3_max(a, b))};
}

static bool touches(const PlayerState *player, Bounds bounds)
{
    const Vec3 feet = player->position, nearest = vec3_min(vec3_max(feet, bounds.min), bounds.max);
    return feet.z <= bounds.max.z && feet.z + player_height(player) >= bounds.min.z &&
           hypotf(nearest.x - feet.x, nearest.y - feet.y) <= PLAYER_RADIUS;
}

static void list_players(Game *game, Device device, IndexList *players)
{
    BrickPlace place;
    Bounds reach = bounds_empty();
    if (device.gate->variant != DEVICE_BUTTON && game->members.count &&
        world_find(game->world, device.brick, &place) &&
        !grid_is_collapsed(world_grid(game->world, place.grid))) {
        const Brick brick = cell_brick(place.cell, place.row);
        reach = reach_of(game, device, &brick);
        reach =
            bounds_is_empty(reach) ? reach : bounds_moved(reach, world_grid_pose(game->world, place.grid));
    }
    const bool has_reach = !bounds_is_empty(reach);
    players->count = 0;
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        if (has_reach ? touches(&member->player.state, reach)
                      : device.gate->variant == DEVICE_BUTTON && member->grip.button == device.brick)
            array_push(players, member->id);
    }
}

// However short a press is, it lasts a tick.
static void loosen_grip(Member *member)
{
    const float distance = vec3_length(vec3_sub(member->grip.point, player_eye(&member->player.state)));
    if (member->grip.is_felt && (member->grip.is_let_go || distance > INTERACT_REACH + REACH_SLACK))
        member->grip = (Grip){0};
    member->grip.is_felt = member->grip.button;
}

void devices_feel(Game *game)
{
    for (size_t i = 0; i < game->members.count; i++)
        loosen_grip(game->members.items[i]);
    IndexList players = {0};
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        if (device.gate->variant == DEVICE_SWITCH)
            continue;
        list_players(game, device, &players);
        if (circuit_set_players(game->circuit, device, players.items, players.count) &&
            device.gate->variant == DEVICE_BUTTON)
            wire_effects_show_device(game, device);
    }
    array_free(&players);
}
