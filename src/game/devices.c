// Tells the circuit who holds its buttons, sits in its seats, stands on its plates and is in its zones.
#include "game/records.h"
#include "game/wiring.h"
#include "wires/fitted.h"
#include "wires/gate_names.h"
#include "wires/gates/device.h"
#include "wires/graph.h"
#include "world/query.h"

#include "game/doors.h"
#include "game/life.h"
#include "game/noises.h"
#include "game/pads.h"
#include "world/fields.h"
#include "world/riding.h"
#include "world/survey.h"
#include <math.h>
#include <string.h>

// The server's idea of where a player is lags behind theirs.
enum { REACH_SLACK = 80 };

static Device button_of_grid(const World *world, GridId grid)
{
    const Gate *gate = gate_with_key("Exec_WholeGridInteracted");
    const GateName type = gate_component_type(gate);
    Device found = {0};
    CellList cells = grid_cells(grid != GRID_MAIN && catalog_has_name(world_catalog(world), type.text)
                                    ? world_grid(world, grid)
                                    : NULL);
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        for (const FittedRow *row = cell->fitted.items; row < array_end(&cell->fitted) && !found.brick;
             row++) {
            const Component *component = component_called(world_catalog(world), row->fittings, type.text);
            found = component ? (Device){cell->ids[row->row], component->type, gate} : found;
        }
    }
    array_free(&cells);
    return found;
}

static Device device_within(const World *world, Vec3 eye, Vec3 point, float reach)
{
    RayHit hit;
    if (!hand_meets_brick(world, eye, point, reach, &hit))
        return (Device){0};
    const Fittings *fittings = fittings_of(world, hit.brick);
    Device sign = {0};
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        const Name type = fittings->components.items[i].type;
        const Gate *gate = gate_find(catalog_text(world_catalog(world), type));
        if (gate && gate->role == ROLE_DEVICE &&
            (gate->variant == DEVICE_BUTTON || gate->variant == DEVICE_SWITCH ||
             gate->variant == DEVICE_SEAT))
            return (Device){hit.brick, type, gate};
        sign = gate && gate->role == ROLE_DEVICE && gate->variant == DEVICE_INTERACT
                   ? (Device){hit.brick, type, gate}
                   : sign;
    }
    return sign.brick ? sign : button_of_grid(world, hit.grid);
}

Device device_in_reach(const World *world, Vec3 eye, Vec3 point)
{
    return device_within(world, eye, point, INTERACT_REACH);
}

static void read_sign(Game *game, const Member *member, BrickId brick)
{
    const BrickState state = world_brick_state(game->world, brick, NULL);
    const Component *sign =
        component_called(world_catalog(game->world), state.fittings, "Component_Interact");
    const Value fields = value_of(sign ? sign->data : NULL);
    const char *message = field_words(fields, "Message"), *tag = field_words(fields, "ConsoleTag");
    const WireListener *listener = &game->wire_listener;
    game_report(game, (News){NEWS_INTERACT, member->id, brick, .text = NULL}, tag);
    if (sign)
        game_cue_device(game, (Device){brick, sign->type, NULL}, "InteractSound", SOUND_NONE);
    if (*message && listener->tell)
        listener->tell(listener->context,
                       &(WiredWord){WORD_STATUS, state.brick.traits.owner, member->id, "", message, 0});
    if (*tag && listener->tell)
        listener->tell(listener->context,
                       &(WiredWord){WORD_LOG, state.brick.traits.owner, 0, member->name, tag, 0});
}

Err game_interact(Game *game, Member *member, Vec3 point, Error *error)
{
    TRY(member_check(game, member, PERMISSION_INTERACT, error));
    if (member_is_dead(member))
        return error_set(error, ERR_DENIED, "wait until you are back on your feet");
    const Device device =
        device_within(game->world, player_eye(&member->player.state), point, INTERACT_REACH + REACH_SLACK);
    const Door door =
        door_within(game->world, player_eye(&member->player.state), point, INTERACT_REACH + REACH_SLACK);
    if (door.brick) {
        door_swing(game, door);
        return ERR_NONE;
    }
    const BrickId checkpoint = checkpoint_within(game->world, player_eye(&member->player.state), point,
                                                 INTERACT_REACH + REACH_SLACK);
    if (checkpoint)
        checkpoint_take(member, checkpoint);
    if (!device.brick)
        return checkpoint
                   ? ERR_NONE
                   : error_set(error, ERR_MISSING, "there is no button, switch, door or seat in reach");
    read_sign(game, member, device.brick);
    if (device.gate->variant == DEVICE_INTERACT)
        return ERR_NONE;
    if (device.gate->variant == DEVICE_SEAT)
        return seat_take(game, member, device.brick, error);
    if (device.gate->variant != DEVICE_SWITCH) {
        member->grip = (Grip){.button = device.brick, .point = point};
        return ERR_NONE;
    }
    circuit_flip(game->circuit, device, member->id);
    game_cue_device(game, device, "InteractSound", SOUND_SWITCH);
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

    const Vec3 half = vec3_of(catalog_kind(world_catalog(game->world), brick->kind)->half);
    const Vec3 a = orient_vec3(
                   brick->orientation,
                   vec3(-half.x, -half.y, half.z + zone_height(game, device, "ZoneStartDistance"))),
               b = orient_vec3(brick->orientation,
                               vec3(half.x, half.y, half.z + zone_height(game, device, "ZoneEndDistance")));
    return (Bounds){vec3_add(vec3_of(brick->position), vec3_min(a, b)),
                    vec3_add(vec3_of(brick->position), vec3_max(a, b))};
}

bool zone_of_listener(Game *game, Device listener, GridId *grid, Bounds *out)
{
    const BrickId id = (BrickId)circuit_device_input(game->circuit, listener, "Zone").integer;
    const BrickState zone = world_brick_state(game->world, id, grid);
    const Component *component =
        component_called(world_catalog(game->world), zone.fittings, "Component_Internal_AttachedZone");
    if (component)
        *out = reach_of(game, (Device){id, component->type, gate_with_key("Internal_AttachedZone")},
                        &zone.brick);
    return component;
}

static bool touches(const PlayerState *player, Bounds bounds)
{
    const Vec3 feet = player->position, nearest = vec3_min(vec3_max(feet, bounds.min), bounds.max);
    return feet.z <= bounds.max.z && feet.z + player_height(player) >= bounds.min.z &&
           hypotf(nearest.x - feet.x, nearest.y - feet.y) <= PLAYER_RADIUS;
}

typedef ARRAY(int64_t) ObjectList;

// An entity is in a zone when its origin is.
static void list_entities(Game *game, Device device, GridId grid, Bounds reach, ObjectList *out)
{
    const Value filter =
        value_field(component_fields(game->world, device.brick, device.component), "TagFilter");
    const Pose frame = world_grid_pose(game->world, grid);
    for (size_t i = 0; i < world_entity_count(game->world); i++) {
        const Entity *entity = world_entity_at(game->world, i);
        const Vec3 point = pose_unapply(frame, entity->pose.position);
        if (entity->index != grid && bounds_hold(reach, point) &&
            machines_facts(game->machines, entity->index, &(BodyFacts){.parts = 0}) &&
            (filter.kind != VALUE_TEXT || !*filter.text || strcmp(filter.text, entity_tag(entity)) == 0))
            array_push(out, signal_of_entity(entity->index).integer);
    }
}

static void list_in_reach(Game *game, Device device, ObjectList *out)
{
    const bool is_zone = device.gate->variant == DEVICE_ZONE,
               feels_players =
                   game->characters.count &&
                   (!is_zone || circuit_device_input(game->circuit, device, "bDetectPlayers").integer),
               feels_entities = is_zone && world_entity_count(game->world) &&
                                circuit_device_input(game->circuit, device, "bDetectEntities").integer;
    BrickPlace place;
    if (!(feels_players || feels_entities) || !world_find(game->world, device.brick, &place) ||
        grid_is_collapsed(world_grid(game->world, place.grid)))
        return;
    const Brick brick = cell_brick(place.cell, place.row);
    const Bounds reach = reach_of(game, device, &brick),
                 in_world = bounds_moved(reach, world_grid_pose(game->world, place.grid));
    for (size_t i = 0; feels_players && i < game->characters.count; i++)
        if (touches(&game->characters.items[i]->player.state, in_world) &&
            !member_is_dead(game->characters.items[i]))
            array_push(out, game->characters.items[i]->id);
    if (feels_entities)
        list_entities(game, device, place.grid, reach, out);
}

static void list_users(const Game *game, Device device, ObjectList *out)
{
    for (size_t i = 0; i < game->members.count; i++) {
        const Member *member = game->members.items[i];
        if ((device.gate->variant == DEVICE_SEAT ? member->player.state.seat : member->grip.button) ==
            device.brick)
            array_push(out, member->id);
    }
}

// To an input splitter, or to an engine that more than a plain wire from a seat names its driver to.
static void pass_controls(Game *game, Device device)
{
    const Signal character = circuit_device_input(game->circuit, device, "Character");
    const Member *member = game_find_character(game, signal_player(&character));
    const PlayerInput input = member ? member->controls : (PlayerInput){0};
    if (device.gate->variant == DEVICE_ENGINE) {
        if (member)
            machines_drive(game->machines, device.brick, driver_input_of(&input));
        return;
    }
    Pose seat = pose_identity();
    if (member)
        seat_pose(game->world, member->player.state.seat, &seat);
    const Vec3 look = quat_rotate(quat_inverse(seat.rotation), direction_of(input.yaw, input.pitch));
    const Signal values[] = {signal_float(input.forward),
                             signal_float(input.right),
                             signal_float(driver_input_of(&input).climb),
                             signal_float(input.pitch / (PI / 2)),
                             signal_float(atan2f(look.y, look.x) / PI),
                             signal_bool(input.buttons & BUTTON_JUMP),
                             signal_bool(input.buttons & BUTTON_CROUCH),
                             signal_bool(input.buttons & BUTTON_INTERACT),
                             signal_bool(input.buttons & BUTTON_TOOLS),
                             signal_bool(input.buttons & BUTTON_USE),
                             signal_bool(input.buttons & BUTTON_OTHER_USE)};
    circuit_set_outputs(game->circuit, device, values, COUNT_OF(values));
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
    ObjectList players = {0};
    for (size_t i = 0; i < circuit_device_count(game->circuit); i++) {
        const Device device = circuit_device_at(game->circuit, i);
        const int kind = device.gate->variant;
        players.count = 0;
        if (kind == DEVICE_SPLITTER || kind == DEVICE_ENGINE)
            pass_controls(game, device);
        if (kind == DEVICE_BUTTON || kind == DEVICE_SEAT || kind == DEVICE_GRID_BUTTON)
            list_users(game, device, &players);
        else if (kind == DEVICE_PLATE || kind == DEVICE_ZONE)
            list_in_reach(game, device, &players);
        else
            continue;
        if (!circuit_set_players(game->circuit, device, players.items, players.count))
            continue;
        if (kind == DEVICE_BUTTON) {
            wire_effects_show_device(game, device);
            game_cue_device(game, device, players.count ? "PressSound" : "ReleaseSound",
                            players.count ? SOUND_PRESS : SOUND_RELEASE);
        } else if (kind == DEVICE_PLATE) {
            game_cue_device(game, device, players.count ? "BeginTouchSound" : "EndTouchSound", SOUND_NONE);
        }
    }
    array_free(&players);
}
