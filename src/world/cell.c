#include "world/cell.h"

static size_t column_bytes(size_t count)
{
    return (count + CELL_GROUP - 1) / CELL_GROUP * sizeof(Box) +
           count * (sizeof(BrickId) + sizeof(Placement) + sizeof(Traits));
}

Cell *cell_allocate(Int3 origin, size_t count)
{
    Cell *cell = mem_resize(NULL, 1, sizeof(Cell) + column_bytes(count));
    *cell = (Cell){.references = 1, .count = (uint32_t)count, .origin = origin, .bounds = box_empty()};
    cell->group_bounds = (Box *)(cell + 1);
    cell->ids = (BrickId *)(cell->group_bounds + cell_group_count(cell));
    cell->placements = (Placement *)(cell->ids + count);
    cell->traits = (Traits *)(cell->placements + count);
    return cell;
}

Cell *cell_clone(const Cell *cell)
{
    Cell *clone = cell_allocate(cell->origin, cell->count);
    clone->part_count = cell->part_count;
    clone->bounds = cell->bounds;
    memcpy(clone + 1, cell + 1, column_bytes(cell->count));
    for (size_t i = 0; i < cell->fitted.count; i++)
        array_push(&clone->fitted,
                   (FittedRow){cell->fitted.items[i].row, fittings_retain(cell->fitted.items[i].fittings)});
    return clone;
}

const Cell *cell_retain(const Cell *cell)
{
    atomic_fetch_add(&((Cell *)cell)->references, 1);
    return cell;
}

void cell_release(const Cell *cell)
{
    Cell *held = (Cell *)cell;
    if (!held || atomic_fetch_sub(&held->references, 1) != 1)
        return;
    for (size_t i = 0; i < held->fitted.count; i++)
        fittings_release(held->fitted.items[i].fittings);
    array_free(&held->fitted);
    free(held); // the columns are in the same block
}

void cell_list_release(CellList *cells)
{
    for (size_t i = 0; i < cells->count; i++)
        cell_release(cells->items[i]);
    array_free(cells);
}

Box cell_brick_box(const Cell *cell, const Catalog *catalog, uint32_t row)
{
    const Placement *placement = &cell->placements[row];
    const Int3 half = catalog_kind(catalog, placement->kind)->half;
    return box_around(cell_position(cell, row), orient_extents(placement->orientation, half));
}

Fittings *cell_fittings(const Cell *cell, uint32_t row)
{
    size_t low = 0, high = cell->fitted.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const FittedRow *fitted = &cell->fitted.items[middle];
        if (fitted->row == row)
            return fitted->fittings;
        if (fitted->row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
