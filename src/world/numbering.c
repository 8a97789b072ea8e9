#include "world/numbering.h"

#include "base/hash.h"
#include "world/storage.h"
#include "world/value.h"

typedef struct {
    Grid *grid;
    Chunk *chunk;
} GridChunk;
typedef ARRAY(GridChunk) ChunkOrder;

static int compare_chunks(const void *left, const void *right)
{
    const GridChunk *a = left, *b = right;
    int order = COMPARE(a->grid->id, b->grid->id);
    for (int axis = 0; axis < 3 && !order; axis++)
        order = COMPARE(a->chunk->index.axis[axis], b->chunk->index.axis[axis]);
    return order;
}

static ChunkOrder chunks_in_order(const World *world)
{
    ChunkOrder order = {0};
    for (size_t i = 0; i < world->grids.count; i++)
        for (size_t at = 0; at < world->grids.items[i]->chunks.count; at++)
            array_push(&order, (GridChunk){world->grids.items[i], &world->grids.items[i]->chunks.items[at]});
    array_sort(&order, compare_chunks);
    return order;
}

static uint64_t layout_of(const ChunkOrder *order)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < order->count; i++) {
        const Chunk *chunk = order->items[i].chunk;
        hash = hash_join(hash_join(hash, order->items[i].grid->id), chunk->brick_count);
        for (int axis = 0; axis < 3; axis++)
            hash = hash_join(hash, (uint32_t)chunk->index.axis[axis]);
    }
    return hash;
}

static void add_run(Numbering *numbering, BrickId first, uint32_t count)
{
    IdRun *last = numbering->runs.count ? &numbering->runs.items[numbering->runs.count - 1] : NULL;
    if (last && last->first + last->count == first)
        last->count += count;
    else
        array_push(&numbering->runs, (IdRun){first, count});
}

Numbering world_numbering(const World *world)
{
    ChunkOrder order = chunks_in_order(world);
    Numbering numbering = {
        .layout = layout_of(&order), .next_id = world->next_id, .first_edited_id = world->first_edited_id};
    for (size_t i = 0; i < order.count; i++) {
        const Chunk *chunk = order.items[i].chunk;
        if (chunk->revision <= world->ordered_revision) {
            add_run(&numbering, chunk->cells.items[0]->ids[0], chunk->brick_count);
            continue;
        }
        for (size_t at = 0; at < chunk->cells.count; at++)
            for (uint32_t row = 0; row < chunk->cells.items[at]->count; row++)
                add_run(&numbering, chunk->cells.items[at]->ids[row], 1);
    }
    array_free(&order);
    return numbering;
}

typedef struct {
    const IdRun *run;
    uint32_t used;
} RunCursor;

static BrickId next_id(RunCursor *cursor)
{
    if (cursor->used == cursor->run->count)
        *cursor = (RunCursor){cursor->run + 1, 0};
    return cursor->run->first + cursor->used++;
}

static int compare_runs(const void *a, const void *b)
{
    return COMPARE(((const IdRun *)a)->first, ((const IdRun *)b)->first);
}

static bool has_one_id_for_each(const Numbering *numbering, uint64_t bricks)
{
    ARRAY(IdRun) runs;
    array_copy(&runs, &numbering->runs);
    array_sort(&runs, compare_runs);
    uint64_t end = 1, total = 0;
    bool is_sound = true;
    for (size_t i = 0; i < runs.count; i++) {
        is_sound &= runs.items[i].count && runs.items[i].first >= end;
        end = (uint64_t)runs.items[i].first + runs.items[i].count;
        total += runs.items[i].count;
    }
    array_free(&runs);
    return is_sound && total == bricks && end <= numbering->next_id &&
           numbering->next_id <= LIMIT_BRICK_IDS && numbering->first_edited_id &&
           numbering->first_edited_id <= numbering->next_id;
}

// Bricks that share a centre lie in the order of their ids.
static bool keeps_rows_sorted(const ChunkOrder *order, const Numbering *numbering)
{
    RunCursor cursor = {numbering->runs.items, 0};
    for (size_t i = 0; i < order->count; i++) {
        const CellList *cells = &order->items[i].chunk->cells;
        for (size_t at = 0; at < cells->count; at++) {
            const Cell *cell = cells->items[at];
            for (uint32_t row = 0, before = 0; row < cell->count; row++) {
                const BrickId id = next_id(&cursor);
                if (id < before && int3_equal(cell_position(cell, row), cell_position(cell, row - 1)))
                    return false;
                before = id;
            }
        }
    }
    return true;
}

// One that nobody else holds may change in place.
static Cell *private_cell(World *world, GridChunk place, size_t index)
{
    CellSlot *slot = &world->slots.items[place.chunk->slots.items[index]];
    if (slot->cell->references > 1) {
        const Cell *clone = cell_clone(slot->cell);
        cell_tree_replace(&place.grid->tree, slot->leaf, clone);
        cell_release(slot->cell);
        slot->cell = place.chunk->cells.items[index] = clone;
    }
    return (Cell *)slot->cell;
}

static BrickId translate(void *new_by_old, BrickId id)
{
    return id_table_get(new_by_old, id);
}

// It takes the data.
static Blob *translated(Blob *data, IdTable *new_by_old)
{
    if (!value_has_references(data))
        return data;
    Blob *renumbered = value_renumber(blob_bytes(data), translate, new_by_old);
    blob_release(data);
    return renumbered;
}

static void translate_fittings(FittedRow *held, IdTable *new_by_old)
{
    if (held->fittings->references > 1) {
        Fittings *shared = held->fittings;
        held->fittings = fittings_copy(shared);
        fittings_release(shared);
    }
    Fittings *fittings = held->fittings;
    for (size_t i = 0; i < fittings->components.count; i++)
        if (value_has_references(fittings->components.items[i].data))
            fittings->components.items[i].data = translated(fittings->components.items[i].data, new_by_old);
    for (size_t i = 0; i < fittings->wires.count; i++)
        fittings->wires.items[i].source = translate(new_by_old, fittings->wires.items[i].source);
    for (size_t i = 0; i < fittings->listeners.count; i++)
        fittings->listeners.items[i] = translate(new_by_old, fittings->listeners.items[i]);
    array_sort(&fittings->listeners, brick_id_compare);
}

static void translate_references(World *world, IdTable *new_by_old)
{
    for (size_t slot = 0; slot < world->slots.count; slot++) {
        const Cell *cell = world->slots.items[slot].cell;
        for (size_t i = 0; cell && i < cell->fitted.count; i++)
            translate_fittings(&cell->fitted.items[i], new_by_old);
    }
    for (size_t i = 0; i < world->entities.count; i++)
        world->entities.items[i].data = translated(world->entities.items[i].data, new_by_old);
    world->about.main_grid_entity.data = translated(world->about.main_grid_entity.data, new_by_old);
}

static void assign_ids(World *world, const ChunkOrder *order, const Numbering *numbering)
{
    IdTable new_by_old = world->slot_by_id; // it has a place for each old id already
    world->slot_by_id = (IdTable){0};
    RunCursor cursor = {numbering->runs.items, 0};
    for (size_t i = 0; i < order->count; i++) {
        const Chunk *chunk = order->items[i].chunk;
        for (size_t at = 0; at < chunk->cells.count; at++) {
            Cell *cell = private_cell(world, order->items[i], at);
            for (uint32_t row = 0; row < cell->count; row++) {
                const BrickId id = next_id(&cursor);
                id_table_set(&new_by_old, cell->ids[row], id);
                cell->ids[row] = id;
            }
            id_table_set_all(&world->slot_by_id, cell->ids, cell->count, chunk->slots.items[at]);
        }
    }
    translate_references(world, &new_by_old);
    id_table_free(&new_by_old);
    world->next_id = numbering->next_id;
    world->first_edited_id = numbering->first_edited_id;
    world->ordered_revision = 0;
}

Err world_renumber(World *world, const Numbering *numbering, Error *error)
{
    ChunkOrder order = chunks_in_order(world);
    Err result = ERR_NONE;
    if (layout_of(&order) != numbering->layout)
        result = error_set(error, ERR_INVALID, "the ids are those of other bricks");
    else if (!has_one_id_for_each(numbering, world->brick_count) || !keeps_rows_sorted(&order, numbering))
        result = error_set(error, ERR_CORRUPT, "the ids do not give each brick one of its own");
    else
        assign_ids(world, &order, numbering);
    array_free(&order);
    return result;
}

static bool is_one_run(const Chunk *chunk)
{
    BrickId next = chunk->cells.items[0]->ids[0], differences = 0;
    for (size_t at = 0; at < chunk->cells.count && !differences; at++)
        for (uint32_t row = 0; row < chunk->cells.items[at]->count; row++)
            differences |= chunk->cells.items[at]->ids[row] ^ next++;
    return !differences;
}

void world_number_in_order(World *world)
{
    ChunkOrder order = chunks_in_order(world);
    size_t sound = 0;
    while (sound < order.count && is_one_run(order.items[sound].chunk))
        sound++;
    if (sound < order.count) {
        const uint32_t count = (uint32_t)world->brick_count;
        Numbering all = {.next_id = count + 1, .first_edited_id = count + 1};
        array_push(&all.runs, (IdRun){1, count});
        assign_ids(world, &order, &all);
        array_free(&all.runs);
    }
    world->ordered_revision = world->revision;
    array_free(&order);
}
