#include "world/survey.h"

static void add_cells(const Grid *grid, CellList *out)
{
    for (size_t i = 0; grid && i < grid_chunk_count(grid); i++) {
        const CellList *cells = &grid_chunk_at(grid, i)->cells;
        for (size_t at = 0; at < cells->count; at++)
            array_push(out, cells->items[at]);
    }
}

CellList grid_cells(const Grid *grid)
{
    CellList cells = {0};
    add_cells(grid, &cells);
    return cells;
}

CellList world_cells(const World *world)
{
    CellList cells = {0};
    for (size_t i = 0; i < world_grid_count(world); i++)
        add_cells(world_grid_at(world, i), &cells);
    return cells;
}

size_t attachment_count(const Fittings *fittings)
{
    return fittings ? fittings->joints.count + (fittings->chip_grid != 0) : 0;
}

uint32_t attachment_at(const Fittings *fittings, size_t index)
{
    return index < fittings->joints.count ? fittings->joints.items[index].entity : fittings->chip_grid;
}

Box carried_box(const Catalog *catalog, const Entity *carrier, Box box)
{
    if (!carrier)
        return box;
    if (box_is_empty(box) || entity_is_collapsed(catalog, carrier))
        return box_enclosing((Bounds){carrier->pose.position, carrier->pose.position});
    return box_enclosing(bounds_moved(bounds_of(box), entity_pose(carrier)));
}
