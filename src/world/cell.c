#include "world/cell.h"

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
