#include "world/survey.h"

#include "world/body_shapes.h"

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

static void add_attachments(GridId grid, const Cell *cell, AttachmentList *out)
{
    for (size_t i = 0; i < cell->fitted.count; i++) {
        const Fittings *fittings = cell->fitted.items[i].fittings;
        for (size_t at = 0; at < attachment_count(fittings); at++)
            array_push(out, (Attachment){cell->ids[cell->fitted.items[i].row], grid,
                                         attachment_at(fittings, at), at == fittings->joints.count});
    }
}

AttachmentList world_attachments(const World *world)
{
    AttachmentList list = {0};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        CellList cells = grid_cells(grid);
        for (size_t at = 0; at < cells.count; at++)
            add_attachments(grid_id(grid), cells.items[at], &list);
        array_free(&cells);
    }
    return list;
}

Map world_chip_insides(const World *world)
{
    AttachmentList attachments = world_attachments(world);
    Map insides = {0};
    for (size_t i = 0; i < attachments.count; i++)
        if (attachments.items[i].is_chip)
            map_put(&insides, attachments.items[i].entity, 0);
    array_free(&attachments);
    return insides;
}

BrickState world_brick_state(const World *world, BrickId id, GridId *grid)
{
    BrickPlace place;
    if (!world_find(world, id, &place))
        return (BrickState){0};
    if (grid)
        *grid = place.grid;
    return (BrickState){true, cell_brick(place.cell, place.row), cell_fittings(place.cell, place.row)};
}

Box carried_box(const Catalog *catalog, const Entity *carrier, Box box)
{
    if (!carrier)
        return box;
    if (box_is_empty(box) || entity_is_collapsed(catalog, carrier))
        return entity_point(carrier);
    return box_enclosing(bounds_moved(bounds_of(box), entity_pose(carrier)));
}

Box world_extent(const World *world)
{
    BodyShapes shapes = {0};
    Bounds bounds = world_bounds(world);
    for (size_t i = 0; i < world_entity_count(world); i++)
        bounds = bounds_union(bounds, body_bounds(&shapes, world_catalog(world), world_entity_at(world, i)));
    body_shapes_free(&shapes);
    return bounds_is_empty(bounds) ? box_empty() : box_enclosing(bounds);
}
