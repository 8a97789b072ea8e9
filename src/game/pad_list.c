#include "game/pad_list.h"

#include "game/player.h"
#include "game/sights.h"
#include "world/fields.h"
#include "world/survey.h"

bool is_checkpoint(const Catalog *catalog, const BrickState *state)
{
    return state->exists && (strcmp(catalog_text(catalog, catalog_kind(catalog, state->brick.kind)->asset),
                                    "B_CheckPoint") == 0 ||
                             component_called(catalog, state->fittings, "Component_CheckPoint"));
}

static bool is_pad(const Catalog *catalog, const BrickState *state)
{
    // Most bricks have no fittings, and assets that start with PB_.
    return state->exists &&
           (state->fittings ||
            *catalog_text(catalog, catalog_kind(catalog, state->brick.kind)->asset) == 'B') &&
           (is_checkpoint(catalog, state) || is_goal_point(catalog, state->brick.kind) ||
            component_called(catalog, state->fittings, "Component_Damage") ||
            component_called(catalog, state->fittings, "Component_GoalPoint"));
}

static void add(PadList *pads, BrickId brick)
{
    int at = 0;
    while (at < pads->count && pads->bricks[at] != brick)
        at++;
    pads->has_overflowed |= at == MOST_LISTED_PADS;
    if (at == pads->count && !pads->has_overflowed)
        pads->bricks[pads->count++] = brick;
    pads->placed_at = 0;
}

PadList pad_list_of(const World *world)
{
    PadList pads = {0};
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count && !pads.has_overflowed; i++) {
        const Cell *cell = cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++)
            if (is_pad(world_catalog(world),
                       &(BrickState){true, cell_brick(cell, row),
                                     cell->fitted.count ? cell_fittings(cell, row) : NULL}))
                add(&pads, cell->ids[row]);
    }
    array_free(&cells);
    return pads;
}

void pad_list_note(PadList *pads, const Catalog *catalog, const Delta *delta)
{
    for (size_t i = 0; i < delta->bricks.count && !pads->has_overflowed; i++)
        if (is_pad(catalog, &delta->bricks.items[i].after))
            add(pads, delta->bricks.items[i].id);
}

static void place(PadList *pads, const World *world)
{
    for (int i = pads->count; i--;) {
        GridId grid;
        const BrickState state = world_brick_state(world, pads->bricks[i], &grid);
        if (state.exists) {
            const Bounds bounds = bounds_moved(bounds_of(brick_box(world_catalog(world), &state.brick)),
                                               world_grid_pose(world, grid));
            pads->reaches[i] = bounds_of(box_grow(box_enclosing(bounds), 2 * PLAYER_HEIGHT));
        } else {
            pads->bricks[i] = pads->bricks[--pads->count];
            pads->reaches[i] = pads->reaches[pads->count];
        }
    }
}

bool pad_list_is_near(PadList *pads, const World *world, uint64_t tick, Vec3 feet)
{
    if (pads->has_overflowed)
        return true;
    if (pads->placed_at != tick + 1)
        place(pads, world);
    pads->placed_at = tick + 1;
    for (int i = 0; i < pads->count; i++)
        if (vec3_equal(vec3_min(vec3_max(feet, pads->reaches[i].min), pads->reaches[i].max), feet))
            return true;
    return false;
}
