#include "tools/weld.h"

#include "base/hash.h"
#include "world/query.h"
#include "world/renumber.h"
#include "world/survey.h"

enum { MOST_BRICKS = 5000 }; // it is asked at every frame of a drag

typedef struct {
    const World *world;
    Brick brick;
} Twin;

static bool is_twin(const void *context, BrickId id)
{
    const Twin *twin = context;
    const BrickState other = world_brick_state(twin->world, id, NULL);
    return other.brick.kind == twin->brick.kind && other.brick.orientation == twin->brick.orientation &&
           int3_equal(other.brick.position, twin->brick.position) && other.fittings &&
           !attachment_count(other.fittings);
}

bool prefab_welds(const Prefab *prefab, Int3 apart)
{
    const Grid *grid = world_grid(prefab->world, GRID_MAIN);
    CellList cells = grid_cells(grid);
    bool welds = grid_brick_count(grid) <= MOST_BRICKS;
    for (size_t i = 0; i < cells.count && welds; i++)
        for (uint32_t row = 0; row < cells.items[i]->count && welds; row++) {
            const Fittings *fittings = cell_fittings(cells.items[i], row);
            Twin twin = {prefab->world, cell_brick(cells.items[i], row)};
            twin.brick.position = int3_add(twin.brick.position, apart);
            welds = !world_find_overlap(prefab->world, GRID_MAIN, &twin.brick,
                                        fittings && !attachment_count(fittings) ? is_twin : NULL, &twin);
        }
    array_free(&cells);
    return welds;
}

static void add_wires(Step *kept, const Fittings *other)
{
    WireList missing = {0};
    wires_missing_from(other, kept->fittings, &missing);
    Fittings *fittings = fittings_copy(kept->fittings);
    for (size_t i = 0; i < missing.count; i++)
        few_push(&fittings->wires, missing.items[i]);
    fittings_release(kept->fittings);
    kept->fittings = fittings;
    array_free(&missing);
}

static uint64_t key_of(const Step *step)
{
    return hash_join(hash_join(hash_bytes(&step->brick.position, sizeof step->brick.position), step->grid),
                     (uint64_t)step->brick.kind << 8 | step->brick.orientation);
}

void weld_copies(Edit *edit)
{
    Renumbering names = {0};
    Map firsts = {0}, fits = {0};
    size_t kept = 0;
    for (uint32_t i = 0, name = EDIT_FIRST_NAME; i < edit->steps.count; i++) {
        const Step step = edit->steps.items[i];
        const bool is_second = step.kind == STEP_ADD && map_get(&firsts, key_of(&step)) != MAP_NONE;
        if (step.kind == STEP_ADD && !is_second)
            map_put(&firsts, key_of(&step), EDIT_FIRST_NAME + (uint32_t)firsts.count);
        if (step.kind == STEP_ADD)
            map_put(&names.bricks, name++, map_get(&firsts, key_of(&step)));
        if (!is_second)
            edit->steps.items[kept++] = step;
    }
    edit->steps.count = kept;
    renumber_edit(&names, edit);
    kept = 0;
    for (size_t i = 0; i < edit->steps.count; i++) {
        const Step step = edit->steps.items[i];
        const uint32_t first = step.kind == STEP_FIT ? map_get(&fits, step.id) : MAP_NONE;
        if (first != MAP_NONE) {
            add_wires(&edit->steps.items[first], step.fittings);
            fittings_release(step.fittings);
            continue;
        }
        if (step.kind == STEP_FIT)
            map_put(&fits, step.id, (uint32_t)kept);
        edit->steps.items[kept++] = step;
    }
    edit->steps.count = kept;
    renumbering_free(&names);
    map_free(&firsts);
    map_free(&fits);
}
