#include "world/references.h"

#include "world/survey.h"

typedef struct {
    const World *world;
    LooseEnds ends;
    Map holder_of; // for the inside of each microchip, the grid that it lies on
    ARRAY(GridId) insides;
} Search;

static void look_at(Search *search, GridId grid, const Fittings *fittings)
{
    for (size_t i = 0; i < fittings->joints.count; i++) {
        const uint32_t entity = fittings->joints.items[i].entity;
        search->ends.joints_to_nothing += entity > GRID_MAIN && !world_entity(search->world, entity);
    }
    if (!fittings->chip_grid)
        return;
    search->ends.chips_without_inside += !world_takes_bricks(search->world, fittings->chip_grid);
    map_put(&search->holder_of, fittings->chip_grid, grid);
    array_push(&search->insides, fittings->chip_grid);
}

// Each walk outward marks what it passes, and has found a cycle if it meets its own mark.
static uint64_t count_cycles(const Search *search)
{
    Map walk_of = {0};
    uint64_t count = 0;
    for (uint32_t walk = 0; walk < search->insides.count; walk++) {
        GridId at = search->insides.items[walk];
        for (; at != MAP_NONE && map_get(&walk_of, at) == MAP_NONE; at = map_get(&search->holder_of, at))
            map_put(&walk_of, at, walk);
        count += at != MAP_NONE && map_get(&walk_of, at) == walk;
    }
    map_free(&walk_of);
    return count;
}

LooseEnds world_loose_ends(const World *world)
{
    Search search = {.world = world};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        search.ends.grids_without_entity +=
            i && grid_brick_count(grid) && !world_entity(world, grid_id(grid));
        CellList cells = grid_cells(grid);
        for (size_t at = 0; at < cells.count; at++)
            for (size_t row = 0; row < cells.items[at]->fitted.count; row++)
                look_at(&search, grid_id(grid), cells.items[at]->fitted.items[row].fittings);
        array_free(&cells);
    }
    search.ends.chips_inside_themselves = count_cycles(&search);
    map_free(&search.holder_of);
    array_free(&search.insides);
    return search.ends;
}
