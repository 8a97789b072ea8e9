#include "world/patch.h"

#include "world/changes.h"
#include "world/splice.h"

#include <string.h>

void patch_take_brick(Patch *patch, const World *world, BrickId id)
{
    PatchedBrick taken = {.id = id};
    BrickPlace place;
    if (world_find(world, id, &place))
        taken = (PatchedBrick){id, place.grid, cell_brick(place.cell, place.row),
                               fittings_retain(cell_fittings(place.cell, place.row))};
    array_push(&patch->bricks, taken);
}

void patch_take_entity(Patch *patch, const World *world, uint32_t entity_index)
{
    const Entity *entity = world_entity(world, entity_index);
    if (!entity) {
        array_push(&patch->removed_entities, entity_index);
        return;
    }
    blob_retain(entity->data);
    array_push(&patch->entities, *entity);
}

void patch_free(Patch *patch)
{
    for (size_t i = 0; i < patch->bricks.count; i++)
        fittings_release(patch->bricks.items[i].fittings);
    for (size_t i = 0; i < patch->entities.count; i++)
        blob_release(patch->entities.items[i].data);
    array_free(&patch->bricks);
    array_free(&patch->entities);
    array_free(&patch->removed_entities);
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(((const PatchedBrick *)a)->id, ((const PatchedBrick *)b)->id);
}

static void sort_bricks(Patch *patch)
{
    size_t in_order = 1;
    while (in_order < patch->bricks.count &&
           patch->bricks.items[in_order - 1].id < patch->bricks.items[in_order].id)
        in_order++;
    if (in_order < patch->bricks.count)
        array_sort(&patch->bricks, compare_ids);
}

static Err check_patch(const World *world, const Patch *patch, Error *error)
{
    uint64_t count = world->brick_count;
    for (size_t i = 0; i < patch->bricks.count; i++) {
        const PatchedBrick *brick = &patch->bricks.items[i];
        if (brick->id == 0 || brick->id == UINT32_MAX || (i && brick[-1].id == brick->id))
            return error_set(error, ERR_CORRUPT, "a brick's id is not valid, or is given twice");
        if (!brick->grid)
            continue;
        TRY(brick_check(world->catalog, &brick->brick, error));
        TRY(fittings_check(world->catalog, brick->fittings, error));
        count += !id_table_get(&world->slot_by_id, brick->id);
    }
    // Removals may be the last to arrive, so a replica can for a while hold more than its server does.
    if (count > 2 * (uint64_t)LIMIT_BRICKS)
        return error_set(error, ERR_LIMIT, "a world holds at most %d bricks", LIMIT_BRICKS);
    for (size_t i = 0; i < patch->entities.count; i++)
        TRY(entity_check(world->catalog, &patch->entities.items[i], error));
    return ERR_NONE;
}

static bool is_same_plain_brick(const Brick *old, BrickPlace place, const PatchedBrick *wanted)
{
    const Brick *brick = &wanted->brick;
    return old->kind == brick->kind && old->orientation == brick->orientation &&
           memcmp(&old->traits, &brick->traits, sizeof old->traits) == 0 && !wanted->fittings &&
           !cell_fittings(place.cell, place.row);
}

static void splice_brick(Splice *splice, const World *world, const PatchedBrick *wanted, BrickPlace *latest,
                         ChangeGatherer *changes)
{
    if (world_find_near(world, wanted->id, latest)) {
        const BrickPlace place = *latest;
        const Brick old = cell_brick(place.cell, place.row);
        const bool stays = place.grid == wanted->grid && int3_equal(old.position, wanted->brick.position);
        if (stays && is_same_plain_brick(&old, place, wanted))
            return;
        if (!stays)
            splice_remove(splice, place.grid, wanted->id, old.position);
        changes_add(changes, place.grid, brick_box(world->catalog, &old));
    }
    if (wanted->grid) {
        splice_put(splice, wanted->grid, wanted->id, &wanted->brick, wanted->fittings);
        changes_add(changes, wanted->grid, brick_box(world->catalog, &wanted->brick));
    }
}

// They are in ascending order of id.
static void write_bricks(World *world, const Patch *patch, ChangeGatherer *changes)
{
    Splice splice = {0};
    BrickId highest = 0;
    BrickPlace latest = {0};
    for (size_t i = 0; i < patch->bricks.count; i++) {
        splice_brick(&splice, world, &patch->bricks.items[i], &latest, changes);
        highest = patch->bricks.items[i].id;
    }
    splice_commit(&splice, world, NULL);
    if (highest >= world->next_id)
        world->next_id = highest + 1;
}

// Adds the removal of each brick of the chunk that the patch does not name. Both before and after, the
// patch's bricks are sorted.
static void remove_the_rest(Patch *patch, const Chunk *chunk)
{
    const size_t named = patch->bricks.count;
    for (size_t i = 0; chunk && i < chunk->cells.count; i++) {
        const Cell *cell = chunk->cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++) {
            const PatchedBrick removal = {.id = cell->ids[row]};
            if (!named || !bsearch(&removal, patch->bricks.items, named, sizeof removal, compare_ids))
                array_push(&patch->bricks, removal);
        }
    }
    sort_bricks(patch);
}

static void note_grid(const World *world, GridId id, ChangeGatherer *changes)
{
    const Grid *grid = world_grid(world, id);
    if (grid && grid->brick_count)
        changes_add(changes, id, grid_bounds(grid));
}

static void remove_entity(World *world, uint32_t index, ChangeGatherer *changes)
{
    if (!world_entity(world, index))
        return;
    for (const Grid *grid = world_grid(world, index); grid && grid->chunks.count;) {
        Patch removals = {0};
        remove_the_rest(&removals, &grid->chunks.items[0]);
        write_bricks(world, &removals, changes);
        patch_free(&removals);
    }
    world_drop_entity(world, index);
}

static void write_patch(World *world, const Patch *patch, ChangeList *list)
{
    ChangeGatherer changes = {.list = list};
    for (size_t i = 0; i < patch->removed_entities.count; i++)
        remove_entity(world, patch->removed_entities.items[i], &changes);
    for (size_t i = 0; i < patch->entities.count; i++) {
        world_put_entity(world, &patch->entities.items[i]);
        note_grid(world, patch->entities.items[i].index, &changes);
    }
    write_bricks(world, patch, &changes);
    map_free(&changes.by_block);
}

Err world_patch(World *world, Patch *patch, ChangeList *changes, Error *error)
{
    return world_patch_chunk(world, 0, int3(0, 0, 0), patch, changes, error);
}

Err world_patch_chunk(World *world, GridId grid, Int3 chunk, Patch *patch, ChangeList *changes, Error *error)
{
    sort_bricks(patch);
    TRY(check_patch(world, patch, error));
    if (world_grid(world, grid))
        remove_the_rest(patch, grid_chunk(world_grid(world, grid), chunk));
    write_patch(world, patch, changes);
    return ERR_NONE;
}
