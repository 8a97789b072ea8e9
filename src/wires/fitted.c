#include "wires/fitted.h"

enum { AHEAD = 8 }; // rows

bool fitted_next(FittedWalk *walk)
{
    for (; walk->grid < world_grid_count(walk->world); walk->grid++, walk->chunk = 0) {
        const Grid *grid = world_grid_at(walk->world, walk->grid);
        for (; walk->chunk < grid_chunk_count(grid); walk->chunk++, walk->cell = 0) {
            const CellList *cells = &grid_chunk_at(grid, walk->chunk)->cells;
            for (; walk->cell < cells->count; walk->cell++, walk->fitted = 0) {
                const Cell *cell = cells->items[walk->cell];
                if (walk->fitted == cell->fitted.count)
                    continue;
                if (walk->fitted + AHEAD < cell->fitted.count) {
                    const char *later = (const char *)cell->fitted.items[walk->fitted + AHEAD].fittings;
                    __builtin_prefetch(later);
                    __builtin_prefetch(later + 64);
                }
                const FittedRow row = cell->fitted.items[walk->fitted++];
                walk->brick = cell->ids[row.row];
                walk->place = (BrickPlace){grid_id(grid), cell, row.row};
                walk->fittings = row.fittings;
                return true;
            }
        }
    }
    return false;
}

Fittings *fittings_of(const World *world, BrickId brick)
{
    BrickPlace place;
    return world_find(world, brick, &place) ? cell_fittings(place.cell, place.row) : NULL;
}
