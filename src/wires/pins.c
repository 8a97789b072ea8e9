#include "wires/pins.h"

#include "base/map.h"
#include "wires/fitted.h"
#include "world/stock_gates.h"
#include "world/value.h"

static int compare_positions(Int3 a, Int3 b)
{
    for (int axis = 0; axis < 3; axis++)
        if (a.axis[axis] != b.axis[axis])
            return COMPARE(a.axis[axis], b.axis[axis]);
    return 0;
}

static int compare_pins(const void *a, const void *b)
{
    return compare_positions(((const Pin *)a)->position, ((const Pin *)b)->position);
}

static void add_pins(const Catalog *catalog, const Cell *cell, FittedRow fitted, PinList *out)
{
    for (size_t i = 0; i < fitted.fittings->components.count; i++) {
        const Component *component = &fitted.fittings->components.items[i];
        const bool is_output = stock_is(catalog, component->type, STOCK_OUTPUT_PIN);
        if (!is_output && !stock_is(catalog, component->type, STOCK_INPUT_PIN))
            continue;
        const Value label = value_field(value_of(component->data), "PortLabel");
        array_push(out,
                   (Pin){cell->ids[fitted.row], component->type, label.kind == VALUE_TEXT ? label.text : "",
                         is_output, fitted.fittings->wires.count, cell_position(cell, fitted.row)});
    }
}

void pins_of_grid(const World *world, GridId id, PinList *out)
{
    const Grid *grid = world_grid(world, id);
    const size_t first = out->count;
    for (size_t i = 0; grid && i < grid_chunk_count(grid); i++) {
        const CellList *cells = &grid_chunk_at(grid, i)->cells;
        for (size_t j = 0; j < cells->count; j++)
            for (size_t k = 0; k < cells->items[j]->fitted.count; k++)
                add_pins(world_catalog(world), cells->items[j], cells->items[j]->fitted.items[k], out);
    }
    if (out->count > first)
        qsort(out->items + first, out->count - first, sizeof(Pin), compare_pins);
}

// A grid, and where its microchip is.
typedef struct {
    GridId grid, outside;
    Int3 position;
} Holder;

static int compare_holders(const void *first, const void *second)
{
    const Holder *a = first, *b = second;
    const int order = a->outside != b->outside ? COMPARE(a->outside, b->outside)
                                               : compare_positions(a->position, b->position);
    return order ? order : COMPARE(a->grid, b->grid);
}

PinList pins_at_top(const World *world)
{
    ARRAY(Holder) holders = {0};
    Map insides = {0};
    for (FittedWalk walk = {.world = world}; fitted_next(&walk);) {
        if (!walk.fittings->chip_grid || map_get(&insides, walk.fittings->chip_grid) != MAP_NONE)
            continue;
        map_put(&insides, walk.fittings->chip_grid, 1);
        array_push(&holders, (Holder){walk.fittings->chip_grid, walk.place.grid,
                                      cell_position(walk.place.cell, walk.place.row)});
    }
    for (size_t i = 0; i < world_grid_count(world); i++)
        if (map_get(&insides, grid_id(world_grid_at(world, i))) == MAP_NONE)
            array_push(&holders, (Holder){.grid = grid_id(world_grid_at(world, i))});
    array_sort(&holders, compare_holders);
    PinList pins = {0};
    for (size_t i = 0; i < holders.count; i++)
        if (!holders.items[i].outside || map_get(&insides, holders.items[i].outside) == MAP_NONE)
            pins_of_grid(world, holders.items[i].grid, &pins);
    array_free(&holders);
    map_free(&insides);
    return pins;
}
