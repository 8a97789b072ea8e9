#include "world/fuse.h"

#include "world/edit.h"
#include "world/survey.h"
#include "world/value.h"

// It has no padding.
typedef struct {
    Traits traits;
    Name asset;
    uint32_t top; // a Side
} Likeness;

typedef struct {
    Likeness likeness;
    Box box; // its axes rotate between passes: runs are sought along Z
    BrickId id;
    bool has_grown;
} Block;
typedef ARRAY(Block) BlockList;

static BrickId note_named(void *named, BrickId id)
{
    map_put(named, id, 0);
    return id;
}

static void note_references(const Blob *data, Map *named)
{
    if (value_has_references(data))
        blob_release(value_renumber(blob_bytes(data), note_named, named));
}

static Map named_bricks(const World *world)
{
    Map named = {0};
    CellList cells = world_cells(world);
    for (size_t i = 0; i < cells.count; i++) {
        for (size_t at = 0; at < cells.items[i]->fitted.count; at++) {
            const Fittings *fittings = cells.items[i]->fitted.items[at].fittings;
            for (size_t each = 0; each < fittings->components.count; each++)
                note_references(fittings->components.items[each].data, &named);
        }
    }
    array_free(&cells);
    for (size_t i = 0; i < world_entity_count(world); i++)
        note_references(world_entity_at(world, i)->data, &named);
    return named;
}

static BlockList blocks_of(const Grid *grid, const Catalog *catalog, const Map *named)
{
    BlockList blocks = {0};
    CellList cells = grid_cells(grid);
    for (size_t i = 0; i < cells.count; i++) {
        const Cell *cell = cells.items[i];
        for (uint32_t row = 0; row < cell->count; row++) {
            const Brick brick = cell_brick(cell, row);
            const Kind *kind = catalog_kind(catalog, brick.kind);
            if (kind->shape && kind->is_box && kind->is_resizable &&
                shape_allows_size(kind->shape, kind->half) && !cell_fittings(cell, row) &&
                map_get(named, cell->ids[row]) == MAP_NONE)
                array_push(&blocks,
                           (Block){{brick.traits, kind->asset, orient_side(brick.orientation, SIDE_Z_POS)},
                                   brick_box(catalog, &brick),
                                   cell->ids[row],
                                   false});
        }
    }
    array_free(&cells);
    return blocks;
}

static int compare_files(const Block *a, const Block *b)
{
    int order = 0;
    for (int axis = 0; axis < 2 && !order; axis++)
        order = a->box.min.axis[axis] != b->box.min.axis[axis]
                    ? COMPARE(a->box.min.axis[axis], b->box.min.axis[axis])
                    : COMPARE(a->box.max.axis[axis], b->box.max.axis[axis]);
    return order ? order : memcmp(&a->likeness, &b->likeness, sizeof a->likeness);
}

static int compare_blocks(const void *first, const void *second)
{
    const Block *a = first, *b = second;
    const int order = compare_files(a, b);
    return order                          ? order
           : a->box.min.z != b->box.min.z ? COMPARE(a->box.min.z, b->box.min.z)
                                          : COMPARE(a->id, b->id);
}

// Along the next axis.
static void join_runs(BlockList *blocks, Edit *edit)
{
    for (Block *block = blocks->items; block < array_end(blocks); block++) {
        const Int3 min = block->box.min, max = block->box.max;
        block->box = (Box){int3(min.y, min.z, min.x), int3(max.y, max.z, max.x)};
    }
    array_sort(blocks, compare_blocks);
    size_t kept = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        const Block next = blocks->items[i];
        Block *run = &blocks->items[kept ? kept - 1 : 0];
        if (kept && run->box.max.z == next.box.min.z && compare_files(run, &next) == 0 &&
            next.box.max.z - run->box.min.z <= FUSED_MOST_SIDE) {
            run->box.max.z = next.box.max.z;
            run->has_grown = true;
            edit_remove(edit, next.id);
        } else {
            blocks->items[kept++] = next;
        }
    }
    blocks->count = kept;
}

static Err resize(const World *world, const Block *block, Edit *edit, Error *error)
{
    Catalog *catalog = world_catalog(world);
    Brick brick;
    world_get(world, block->id, &brick);
    Int3 half;
    for (int axis = 0; axis < 3; axis++)
        half.axis[axis] = (block->box.max.axis[axis] - block->box.min.axis[axis]) / 2;
    brick.position = int3_add(block->box.min, half);
    half = orient_extents(orientation_inverse(brick.orientation), half);
    TRY(catalog_add_kind(catalog, catalog_text(catalog, block->likeness.asset), &half, &brick.kind, error));
    edit_change(edit, block->id, &brick);
    return ERR_NONE;
}

static Err fuse_grid(const World *world, const Grid *grid, const Map *named, Edit *edit, Error *error)
{
    BlockList blocks = blocks_of(grid, world_catalog(world), named);
    for (size_t before = SIZE_MAX; blocks.count < before;) {
        before = blocks.count;
        for (int axis = 0; axis < 3; axis++)
            join_runs(&blocks, edit);
    }
    Err result = ERR_NONE;
    for (size_t i = 0; i < blocks.count && !result; i++)
        result = blocks.items[i].has_grown ? resize(world, &blocks.items[i], edit, error) : ERR_NONE;
    array_free(&blocks);
    return result;
}

Err world_fuse(World *world, uint64_t *saved, Error *error)
{
    const uint64_t before = world_brick_count(world);
    Map named = named_bricks(world);
    Edit edit = {0};
    Err result = ERR_NONE;
    for (size_t i = 0; i < world_grid_count(world) && !result; i++)
        result = fuse_grid(world, world_grid_at(world, i), &named, &edit, error);
    map_free(&named);
    if (!result && edit.steps.count)
        result = world_apply(world, &edit, &(EditOptions){.allow_overlaps = true}, error);
    edit_free(&edit);
    *saved = before - world_brick_count(world);
    return result;
}
