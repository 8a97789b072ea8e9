// Finds microchips that are inside each other, or nested too deep.
#include "wires/engine/plan.h"
#include "wires/fitted.h"

typedef struct {
    GridId inside, outside;
    BrickId brick;
} Chip;

void find_tangled_chips(Circuit *circuit, const World *world)
{
    ARRAY(Chip) chips = {0};
    Map by_inside = {0};
    map_free(&circuit->tangled_grids);
    for (FittedWalk walk = {.world = world}; fitted_next(&walk);) {
        if (!walk.fittings->chip_grid)
            continue;
        map_put(&by_inside, walk.fittings->chip_grid, (uint32_t)chips.count);
        array_push(&chips, (Chip){walk.fittings->chip_grid, walk.place.grid, walk.brick});
    }
    IndexList bricks = {0};
    for (uint32_t first = 0; first < chips.count; first++) {
        uint32_t chip = first;
        for (int depth = 0; chip != MAP_NONE && depth < LIMIT_NESTING; depth++)
            chip = map_get(&by_inside, chips.items[chip].outside);
        if (chip != MAP_NONE) {
            map_put(&circuit->tangled_grids, chips.items[first].inside, 1);
            array_push(&bricks, chips.items[first].brick);
        }
    }
    for (FittedWalk walk = {.world = world}; bricks.count && fitted_next(&walk);)
        if (map_get(&circuit->tangled_grids, walk.place.grid) != MAP_NONE)
            array_push(&bricks, walk.brick);
    if (bricks.count)
        add_fault(circuit, world, bricks, "a microchip that is inside itself, or more than 64 deep");
    array_free(&chips);
    map_free(&by_inside);
}
