#include "base/hash.h"
#include "base/text.h"
#include "base/words.h"
#include "tools/microchip.h"
#include "tools/properties.h"
#include "world/renumber.h"
#include "world/stock_gates.h"
#include "world/survey.h"
#include "world/value.h"

#include <stdio.h>
#include <string.h>

#define INSIDE EDIT_FIRST_NAME // the new entity

typedef struct {
    const World *world;
    Catalog *catalog;
    const Selection *selection;
    Edit *edit;
    PlaceList gates;
    Renumbering names; // of the gates' copies
    Map inner_grids;   // of the microchips among them, however deep
    Map pins,
        refitted; // by the end of a wire: its pin's name; and the set of other bricks that have been fitted
    StockGate stock[2]; // an input pin, and an output pin
    Box bounds;         // of the copies
    Traits traits;
    uint32_t added;
    int32_t pin_counts[2];
    Edit fits; // steps that wait for all bricks to be added
} Collapse;

static bool belongs_inside(const Catalog *catalog, BrickPlace place)
{
    const char *asset =
        catalog_text(catalog, catalog_kind(catalog, place.cell->placements[place.row].kind)->asset);
    const Fittings *fittings = cell_fittings(place.cell, place.row);
    return fittings && !fittings->joints.count &&
           (text_starts_with(asset, "B_1x1_Gate") || strstr(asset, "Reroute") || fittings->chip_grid);
}

static bool is_inside(const Collapse *collapse, BrickId brick)
{
    BrickPlace place;
    return map_get(&collapse->names.bricks, brick) != MAP_NONE ||
           (collapse->inner_grids.count && world_find(collapse->world, brick, &place) &&
            map_get(&collapse->inner_grids, place.grid) != MAP_NONE);
}

static BrickId name_of(const Collapse *collapse, BrickId brick)
{
    const uint32_t name = map_get(&collapse->names.bricks, brick);
    return name == MAP_NONE ? brick : name;
}

// After the port, or after the pin that it is a port of.
static void write_label(const Collapse *collapse, BrickId brick, Name component, Name port, bool is_output,
                        char out[64])
{
    const Component *owner =
        fittings_find(world_brick_state(collapse->world, brick, NULL).fittings, component);
    const Value label = value_field(value_of(owner ? owner->data : NULL), "PortLabel");
    const char *name = catalog_text(collapse->catalog, port);
    char words[PROPERTY_TITLE_BYTES];
    component_title(name + (text_starts_with(name, "RER_") ? strlen("RER_") : 0), words);
    const int32_t number = collapse->pin_counts[is_output];
    snprintf(out, 64, number > 1 && !label.kind ? "%.40s %d" : "%.40s",
             label.kind == VALUE_TEXT ? label.text : words, number);
    text_make_printable(out);
}

// Makes a wire that crosses the wall start at a pin. All from one port share that.
static void lead_through_pin(Collapse *collapse, BrickId target, Wire *wire, bool is_output)
{
    const StockGate *stock = &collapse->stock[is_output];
    const uint64_t key = hash_join(hash_join(wire->source, wire->source_component), wire->source_port);
    if (map_get(&collapse->pins, key) == MAP_NONE) {
        const Box bounds = collapse->bounds;
        const Int3 position =
            int3(bounds.min.x + GATE_HALF_WIDTH * (1 + 4 * collapse->pin_counts[is_output]++),
                 is_output ? bounds.max.y + 3 * GATE_HALF_WIDTH : bounds.min.y - 3 * GATE_HALF_WIDTH,
                 GATE_HALF_HEIGHT);
        char label[64];
        write_label(collapse, is_output ? wire->source : target,
                    is_output ? wire->source_component : wire->target_component,
                    is_output ? wire->source_port : wire->target_port, is_output, label);
        Fittings *fittings = fittings_copy(NULL);
        few_push(&fittings->components,
                 (Component){stock->type,
                             stock_gate_data(is_output ? STOCK_OUTPUT_PIN : STOCK_INPUT_PIN, label, false)});
        few_push(&fittings->wires, (Wire){name_of(collapse, wire->source), wire->source_component,
                                          wire->source_port, stock->type, stock->inputs[0]});
        map_put(&collapse->pins, key, EDIT_FIRST_NAME + collapse->added);
        edit_add(collapse->edit, INSIDE,
                 &(Brick){position, stock->kind, collapse->traits, ORIENTATION_UPRIGHT});
        edit_fit(&collapse->fits, EDIT_FIRST_NAME + collapse->added++, fittings);
        fittings_release(fittings);
    }
    *wire = (Wire){map_get(&collapse->pins, key), stock->type, stock->output, wire->target_component,
                   wire->target_port};
}

static bool is_own_pin(const Collapse *collapse, BrickId brick, Name component, bool is_output)
{
    return component == collapse->stock[is_output].type && name_of(collapse, brick) != brick;
}

static void refit(Collapse *collapse, BrickId brick)
{
    if (map_get(&collapse->refitted, brick) != MAP_NONE)
        return;
    map_put(&collapse->refitted, brick, 0);
    const bool is_target_inside = is_inside(collapse, brick);
    Fittings *fittings = fittings_copy(world_brick_state(collapse->world, brick, NULL).fittings);
    bool has_changed = name_of(collapse, brick) != brick;
    for (size_t i = 0; i < fittings->wires.count; i++) {
        Wire *wire = &fittings->wires.items[i];
        const BrickId source = wire->source;
        if (is_inside(collapse, source) != is_target_inside &&
            !(is_target_inside ? is_own_pin(collapse, brick, wire->target_component, false)
                               : is_own_pin(collapse, source, wire->source_component, true)))
            lead_through_pin(collapse, brick, wire, !is_target_inside);
        else
            wire->source = name_of(collapse, source);
        has_changed |= wire->source != source;
    }
    if (has_changed)
        edit_fit(&collapse->fits, name_of(collapse, brick), fittings);
    fittings_release(fittings);
}

// Appends the bricks of a microchip's inside, and of those in that.
static void add_inner(Collapse *collapse, PlaceList *places)
{
    for (size_t i = 0; i < places->count; i++) {
        const GridId grid = cell_fittings(places->items[i].cell, places->items[i].row)->chip_grid;
        if (!grid || grid == collapse->selection->part.grid ||
            map_get(&collapse->inner_grids, grid) != MAP_NONE)
            continue;
        map_put(&collapse->inner_grids, grid, 0);
        CellList cells = grid_cells(world_grid(collapse->world, grid));
        for (size_t j = 0; j < cells.count; j++)
            for (size_t k = 0; k < cells.items[j]->fitted.count; k++)
                array_push(places, (BrickPlace){grid, cells.items[j], cells.items[j]->fitted.items[k].row});
        array_free(&cells);
    }
}

static void move_gates(Collapse *collapse, Box bounds)
{
    const Int3 shift = int3(-int_floor_div(bounds.min.x + bounds.max.x, 20) * 10,
                            -int_floor_div(bounds.min.y + bounds.max.y, 20) * 10, -bounds.min.z);
    collapse->bounds = (Box){int3_add(bounds.min, shift), int3_add(bounds.max, shift)};
    for (size_t i = 0; i < collapse->gates.count; i++) {
        const BrickPlace place = collapse->gates.items[i];
        Brick brick = cell_brick(place.cell, place.row);
        brick.position = int3_add(brick.position, shift);
        map_put(&collapse->names.bricks, place.cell->ids[place.row], EDIT_FIRST_NAME + collapse->added++);
        edit_add(collapse->edit, INSIDE, &brick);
    }
    const size_t own = collapse->gates.count;
    add_inner(collapse, &collapse->gates);
    for (size_t i = 0; i < collapse->gates.count; i++) {
        const BrickPlace place = collapse->gates.items[i];
        const Fittings *fittings = cell_fittings(place.cell, place.row);
        refit(collapse, place.cell->ids[place.row]);
        for (size_t j = 0; j < fittings->listeners.count; j++)
            refit(collapse, fittings->listeners.items[j]);
        if (i < own)
            edit_remove(collapse->edit, place.cell->ids[place.row]);
    }
}

// The chip takes the place of a gate, so it has room.
static Err build(Collapse *collapse, Error *error)
{
    const GridId grid = collapse->selection->part.grid;
    Brick chip = {0};
    bool has_place = false;
    Box bounds = box_empty();
    for (size_t i = 0; i < collapse->selection->part.bricks.count; i++) {
        BrickPlace place;
        if (!world_find(collapse->world, collapse->selection->part.bricks.items[i], &place) ||
            !belongs_inside(collapse->catalog, place))
            continue;
        array_push(&collapse->gates, place);
        const Brick brick = cell_brick(place.cell, place.row);
        bounds = box_union(bounds, brick_box(collapse->catalog, &brick));
        if (catalog_kind(collapse->catalog, brick.kind)->half.y >= GATE_HALF_WIDTH &&
            (!has_place || brick.position.z < chip.position.z)) {
            chip = brick;
            has_place = true;
        }
    }
    if (!has_place)
        return error_set(error, ERR_MISSING, _("select some gates first"));
    StockGate stock;
    Entity entity;
    TRY(stock_gate(collapse->catalog, STOCK_INPUT_PIN, &collapse->stock[0], error));
    TRY(stock_gate(collapse->catalog, STOCK_OUTPUT_PIN, &collapse->stock[1], error));
    TRY(stock_gate(collapse->catalog, STOCK_MICROCHIP, &stock, error));
    TRY(microchip_entity(
        collapse->catalog, INSIDE,
        (Pose){pose_apply(world_grid_pose(collapse->world, grid), vec3_of(chip.position)), quat_identity()},
        (Box){0}, &entity, error));
    edit_put_entity(collapse->edit, &entity);
    blob_release(entity.data);
    collapse->traits = chip.traits;
    move_gates(collapse, bounds);
    Entity *put = collapse->edit->steps.items[0].entity;
    Blob *unmeasured = put->data;
    put->data = microchip_data(unmeasured, true, &collapse->bounds);
    blob_release(unmeasured);

    chip.kind = stock.kind;
    edit_add(collapse->edit, grid, &chip);
    Fittings *fittings = fittings_copy(NULL);
    few_push(&fittings->components, (Component){stock.type, stock_gate_data(STOCK_MICROCHIP, "", false)});
    fittings->chip_grid = INSIDE;
    edit_fit(collapse->edit, EDIT_FIRST_NAME + collapse->added, fittings);
    fittings_release(fittings);
    for (size_t i = 0; i < collapse->fits.steps.count; i++)
        edit_fit(collapse->edit, collapse->fits.steps.items[i].id, collapse->fits.steps.items[i].fittings);
    return ERR_NONE;
}

Err microchip_collapse(const World *world, const Selection *selection, Edit *edit, Error *error)
{
    Collapse collapse = {
        .world = world, .catalog = world_catalog(world), .selection = selection, .edit = edit};
    const Err result = build(&collapse, error);
    array_free(&collapse.gates);
    renumbering_free(&collapse.names);
    map_free(&collapse.inner_grids);
    map_free(&collapse.pins);
    map_free(&collapse.refitted);
    edit_free(&collapse.fits);
    return result;
}
