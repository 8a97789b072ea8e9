#include "base/hash.h"
#include "client/phrases.h"
#include "client/play.h"
#include "wires/equip.h"
#include "wires/fitted.h"
#include "wires/judge.h"
#include "world/component_types.h"
#include "world/query.h"
#include "world/survey.h"

#include <stdio.h>
#include <string.h>

enum {
    WIRE_REACH = 700, // units
    TEXT_REACH = 2500,
    PART_REACH = 260,
    MOST_BRICKS = 1200,
    MOST_WIRES = 2500,
    MOST_PARTS = 400,
    MOST_LISTENERS = 64, // of one brick, that are far away
    MOST_CHIPS = 256,
    MOVE_THAT_MATTERS = 30,
};

Rgb signal_color(SignalType type)
{
    static const uint32_t colors[SIGNAL_ANY + 1] = {
        [SIGNAL_BOOL] = 0xf0453a,       [SIGNAL_INT] = 0x2fd0b0,      [SIGNAL_FLOAT] = 0x8be03c,
        [SIGNAL_MATH] = 0x8be03c,       [SIGNAL_VECTOR] = 0xffc82e,   [SIGNAL_ROTATOR] = 0x9fb0ff,
        [SIGNAL_QUAT] = 0x9fb0ff,       [SIGNAL_COLOR] = 0x3f7fff,    [SIGNAL_STRING] = 0xf05ce0,
        [SIGNAL_ENUM] = 0x2f9a6a,       [SIGNAL_ASSET] = 0x5cc8ff,    [SIGNAL_OBJECT] = 0x5cc8ff,
        [SIGNAL_EXEC] = 0xffffff,       [SIGNAL_VARIABLE] = 0xff9030, [SIGNAL_ARRAY] = 0xff9030,
        [SIGNAL_MAP] = 0xff9030,        [SIGNAL_ZONE] = 0xff9030,     [SIGNAL_CONTROL] = 0xff9030,
        [SIGNAL_DESTINATION] = 0xff9030};
    return rgb_hex(type <= SIGNAL_ANY && colors[type] ? colors[type] : 0xa0a8b8);
}

static void forget_chips(Nearby *nearby)
{
    for (size_t i = 0; i < nearby->chips.count; i++)
        array_free(&nearby->chips.items[i].pins);
    array_free(&nearby->chips);
}

static void forget_parts(Nearby *nearby)
{
    while (nearby->parts.count)
        blob_release(nearby->parts.items[--nearby->parts.count].text);
}

void nearby_free(Nearby *nearby)
{
    forget_chips(nearby);
    array_free(&nearby->wires);
    forget_parts(nearby);
    array_free(&nearby->parts);
    array_free(&nearby->gates);
    map_free(&nearby->gate_places);
}

typedef struct {
    BrickPlace place;
    const Fittings *fittings;
    float distance;
} Found;

typedef struct {
    Nearby *nearby;
    const World *world;
    const Catalog *catalog;
    ARRAY(Found) found;
    Map found_places; // by brick
    Map holders;      // by the grid of a closed microchip: its brick
} Search;

static const Gate *gate_of(Search *search, Name type)
{
    Nearby *nearby = search->nearby;
    if (map_get(&nearby->gate_places, type) == MAP_NONE) {
        map_put(&nearby->gate_places, type, (uint32_t)nearby->gates.count);
        array_push(&nearby->gates, gate_find(catalog_text(search->catalog, type)));
    }
    return nearby->gates.items[map_get(&nearby->gate_places, type)];
}

// Their labels are stale. It lasts until the next call.
static const PinList *pins_of(Search *search, GridId id)
{
    Nearby *nearby = search->nearby;
    const Grid *grid = world_grid(search->world, id);
    uint64_t signature = 1;
    for (size_t i = 0; grid && i < grid_chunk_count(grid); i++)
        signature += hash_u64(grid_chunk_at(grid, i)->revision);
    size_t at = 0;
    while (at < nearby->chips.count && nearby->chips.items[at].grid != id)
        at++;
    if (at == nearby->chips.count)
        array_push(&nearby->chips, (KnownChip){.grid = id});
    KnownChip *chip = &nearby->chips.items[at];
    if (chip->signature != signature) {
        chip->signature = signature;
        chip->pins.count = 0;
        pins_of_grid(search->world, id, &chip->pins);
    }
    return &chip->pins;
}

static Blob *text_of(const Search *search, const Fittings *fittings)
{
    for (size_t i = 0; i < fittings->components.count; i++)
        if (strcmp(catalog_text(search->catalog, fittings->components.items[i].type), TEXT_DISPLAY) == 0)
            return blob_retain(fittings->components.items[i].data);
    return NULL;
}

static int compare_found(const void *a, const void *b)
{
    return COMPARE(((const Found *)a)->distance, ((const Found *)b)->distance);
}

static void find_in_cell(Search *search, GridId grid, const Cell *cell, Vec3 eye, float reach, Name text_type)
{
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const FittedRow row = cell->fitted.items[i];
        const float distance = vec3_length(vec3_sub(vec3_of(cell_position(cell, row.row)), eye));
        if (distance < reach ||
            (text_type && distance < TEXT_REACH && fittings_find(row.fittings, text_type)))
            array_push(&search->found, (Found){{grid, cell, row.row}, row.fittings, distance});
    }
}

static void find_bricks(Search *search, Vec3 world_eye, float reach)
{
    Catalog *catalog = world_catalog(search->world);
    Name text_type = 0;
    if (catalog_has_name(catalog, TEXT_DISPLAY) &&
        catalog_add_name(catalog, TEXT_DISPLAY, &text_type, NULL) != ERR_NONE)
        text_type = 0;
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(search->world); i++) {
        const Grid *grid = world_grid_at(search->world, i);
        const Vec3 eye = pose_unapply(world_grid_pose(search->world, grid_id(grid)), world_eye);
        cells.count = 0;
        if (!grid_is_collapsed(grid))
            grid_find_cells(
                grid, box_grow(box_enclosing((Bounds){eye, eye}), text_type ? TEXT_REACH : (int32_t)reach),
                &cells);
        for (size_t at = 0; at < cells.count; at++)
            find_in_cell(search, grid_id(grid), cells.items[at], eye, reach, text_type);
    }
    array_free(&cells);
    array_sort(&search->found, compare_found);
}

static void add_part(Search *search, const Found *found)
{
    const Brick brick = cell_brick(found->place.cell, found->place.row);
    const Fittings *fittings = found->fittings;
    NearbyPart part = {pose_mul(world_grid_pose(search->world, found->place.grid),
                                (Pose){vec3_of(brick.position), orientation_quat(brick.orientation)}),
                       catalog_kind(search->catalog, brick.kind)->half, .text = text_of(search, fittings),
                       .distance = found->distance};
    if (part.text) {
        array_push(&search->nearby->parts, part);
        return;
    }
    part.gate = fittings->components.count ? gate_of(search, fittings->components.items[0].type) : NULL;
    if (found->distance > PART_REACH || search->nearby->parts.count >= MOST_PARTS || part.half.y < 2 ||
        !(brick.traits.flags & BRICK_VISIBLE) ||
        !(fittings->chip_grid || (part.gate && part.gate->role != ROLE_DEVICE)))
        return;
    const PinList *pins = fittings->chip_grid ? pins_of(search, fittings->chip_grid) : &(PinList){0};
    for (size_t i = 0; i < pins->count; i++)
        part.pin_counts[pins->items[i].is_output]++;
    if (part.gate) {
        const Value label = value_field(value_of(fittings->components.items[0].data), "PortLabel");
        snprintf(part.label, sizeof part.label, "%.31s",
                 label.kind == VALUE_TEXT && *label.text ? label.text : TOLD(gate_title(part.gate).text));
    }
    array_push(&search->nearby->parts, part);
}

static Vec3 pad_of_pin(Search *search, GridId inside, BrickId pin, Int3 half, bool is_output)
{
    const PinList *pins = pins_of(search, inside);
    size_t index = 0, count = 0;
    for (size_t i = 0; i < pins->count; i++) {
        index = pins->items[i].brick == pin ? count : index;
        count += pins->items[i].is_output == is_output;
    }
    return pad_place(half, is_output, index, count > index ? count : index + 1);
}

// Returns the brick that shows there. Zero: the end is in a closed microchip that is far away.
static BrickId locate_end(Search *search, BrickId id, Name component, Name port, bool is_output, Vec3 *at)
{
    GridId grid = GRID_MAIN;
    const BrickState state = world_brick_state(search->world, id, &grid);
    const uint32_t holder = map_get(&search->holders, grid);
    if (holder != MAP_NONE) {
        const Int3 half =
            catalog_kind(search->catalog, world_brick_state(search->world, holder, NULL).brick.kind)->half;
        *at = place_on_brick(search->world, holder, pad_of_pin(search, grid, id, half, is_output));
        return holder;
    }
    if (!state.exists || grid_is_collapsed(world_grid(search->world, grid))) {
        *at = world_grid_pose(search->world, grid).position;
        return 0;
    }
    const Gate *gate = gate_of(search, component);
    const int index =
        gate
            ? port_locate(is_output ? gate->outputs : gate->inputs, catalog_text(search->catalog, port)).index
            : -1;
    *at = place_on_brick(
        search->world, id,
        port_pad_place(catalog_kind(search->catalog, state.brick.kind)->half, gate, is_output, index));
    return id;
}

static void add_wire(Search *search, BrickId target, const Wire *wire, const Found *found)
{
    NearbyWire near = {.wire = *wire, .target = target, .distance = found->distance};
    near.from_brick =
        locate_end(search, wire->source, wire->source_component, wire->source_port, true, &near.from);
    near.to_brick = locate_end(search, target, wire->target_component, wire->target_port, false, &near.to);
    if (search->nearby->wires.count == MOST_WIRES ||
        (near.from_brick == near.to_brick && near.to_brick != target &&
         vec3_length(vec3_sub(near.from, near.to)) < 0.01F))
        return;
    const Gate *gate = gate_of(search, wire->source_component);
    const PortPlace port = gate ? port_locate(gate->outputs, catalog_text(search->catalog, wire->source_port))
                                : (PortPlace){-1, -1};
    near.type = port.index < 0             ? SIGNAL_NONE
                : port.part >= 0           ? SIGNAL_FLOAT
                : gate->role == ROLE_ROUTE ? wire_type(search->world, wire)
                                           : gate->outputs[port.index].type;
    near.up =
        quat_rotate(world_grid_pose(search->world, found->place.grid).rotation,
                    orient_vec3(cell_brick(found->place.cell, found->place.row).orientation, vec3(0, 0, 1)));
    array_push(&search->nearby->wires, near);
}

// Whether the wires into that brick are listed from its own side.
static bool is_listed(const Search *search, BrickId target)
{
    BrickPlace place;
    return map_get(&search->found_places, target) != MAP_NONE ||
           (world_find(search->world, target, &place) && map_get(&search->holders, place.grid) != MAP_NONE);
}

static void add_wires_of(Search *search, BrickId brick, const Found *found, bool incoming, bool outgoing)
{
    const Fittings *fittings = fittings_of(search->world, brick);
    for (size_t i = 0; fittings && incoming && i < fittings->wires.count; i++)
        add_wire(search, brick, &fittings->wires.items[i], found);
    for (size_t i = 0; fittings && outgoing && i < fittings->listeners.count && i < MOST_LISTENERS; i++) {
        const BrickId target = fittings->listeners.items[i];
        const Fittings *far = is_listed(search, target) ? NULL : fittings_of(search->world, target);
        for (size_t j = 0; far && j < far->wires.count; j++)
            if (far->wires.items[j].source == brick)
                add_wire(search, target, &far->wires.items[j], found);
    }
}

static void add_wires(Search *search)
{
    const size_t count = search->found.count < MOST_BRICKS ? search->found.count : MOST_BRICKS;
    for (uint32_t i = 0; i < count; i++) {
        const Found *found = &search->found.items[i];
        const Grid *inside =
            found->fittings->chip_grid ? world_grid(search->world, found->fittings->chip_grid) : NULL;
        map_put(&search->found_places, found->place.cell->ids[found->place.row], i);
        if (inside && grid_is_collapsed(inside))
            map_put(&search->holders, grid_id(inside), found->place.cell->ids[found->place.row]);
    }
    for (size_t i = 0; i < count && search->nearby->wires.count < MOST_WIRES; i++) {
        const Found *found = &search->found.items[i];
        const GridId inside = found->fittings->chip_grid;
        add_wires_of(search, found->place.cell->ids[found->place.row], found, true, true);
        for (size_t j = 0;
             map_get(&search->holders, inside) != MAP_NONE && j < pins_of(search, inside)->count; j++) {
            const Pin pin = pins_of(search, inside)->items[j];
            add_wires_of(search, pin.brick, found, !pin.is_output, pin.is_output);
        }
    }
}

static bool shows_wires(Play *play)
{
    const Piece *piece = toolbox_piece(&play->toolbox);
    return toolbox_tool(&play->toolbox) == TOOL_CONNECTOR ||
           (piece && !piece->prefab && gate_of_asset(piece->asset));
}

void nearby_advance(Play *play)
{
    Nearby *nearby = &play->wiring.nearby;
    const World *world = play->replica.world;
    const Vec3 eye = play_ray(play).origin;
    const bool has_wires = shows_wires(play);
    if (nearby->revision == world_revision(world) + 1 && nearby->has_wires == has_wires &&
        vec3_length(vec3_sub(eye, nearby->eye)) < MOVE_THAT_MATTERS)
        return;
    nearby->revision = world_revision(world) + 1;
    nearby->has_wires = has_wires;
    nearby->eye = eye;
    nearby->wires.count = 0;
    forget_parts(nearby);
    if (nearby->chips.count > MOST_CHIPS)
        forget_chips(nearby);
    Search search = {.nearby = nearby, .world = world, .catalog = world_catalog(world)};
    find_bricks(&search, eye, has_wires ? WIRE_REACH : PART_REACH);
    for (size_t i = 0; i < search.found.count && nearby->parts.count < (size_t)2 * MOST_PARTS; i++)
        add_part(&search, &search.found.items[i]);
    if (has_wires)
        add_wires(&search);
    array_free(&search.found);
    map_free(&search.found_places);
    map_free(&search.holders);
}
