#include "world/splice.h"

#include "base/hash.h"

#include <string.h>

enum { BATCHES_PER_ROUND = 16 };

static bool batch_holds(const Batch *batch, GridId grid, Int3 position)
{
    const Int3 offset = int3_sub(position, batch->origin);
    return batch->grid == grid && (uint32_t)(offset.x | offset.y | offset.z) < CHUNK_SIZE;
}

static size_t find_batch(Splice *splice, GridId grid, Int3 position)
{
    const Int3 chunk = grid_chunk_index(grid, position);
    uint64_t key = hash_join(grid, int3_key(chunk)); // batches whose keys collide take the following ones
    for (uint32_t index; (index = map_get(&splice->batch_by_chunk, key)) != MAP_NONE; key++)
        if (batch_holds(&splice->batches.items[index], grid, position))
            return index;

    map_put(&splice->batch_by_chunk, key, (uint32_t)splice->batches.count);
    array_push(&splice->batches, (Batch){.grid = grid, .chunk = chunk, .origin = chunk_box(grid, chunk).min});
    return splice->batches.count - 1;
}

// Returns a row that has only its offset filled in.
static inline Row *add_row(Splice *splice, GridId grid, Int3 position)
{
    if (!splice->batches.count || !batch_holds(&splice->batches.items[splice->latest_batch], grid, position))
        splice->latest_batch = find_batch(splice, grid, position);
    Batch *batch = &splice->batches.items[splice->latest_batch];
    splice->row_count++;
    array_reserve(&batch->rows, batch->rows.count + 1);
    Row *row = &batch->rows.items[batch->rows.count++];
    memset(row, 0, sizeof *row);
    for (int axis = 0; axis < 3; axis++)
        row->placement.offset[axis] = (uint16_t)(position.axis[axis] - batch->origin.axis[axis]);
    return row;
}

void splice_put(Splice *splice, GridId grid, BrickId id, const Brick *brick, Fittings *fittings)
{
    Row *row = add_row(splice, grid, brick->position);
    row->id = id;
    row->placement.orientation = brick->orientation;
    row->placement.kind = brick->kind;
    row->traits = brick->traits;
    row->fittings = fittings && !fittings_are_empty(fittings) ? fittings : NULL;
    if (row->fittings)
        array_push(&splice->held, fittings_retain(fittings));
}

void splice_remove(Splice *splice, GridId grid, BrickId id, Int3 position)
{
    Row *row = add_row(splice, grid, position);
    row->id = id;
    row->is_removal = true;
    splice->has_removals = true;
}

typedef struct {
    const World *world;
    Batch *batches;
} Merge;

static void merge_batch(void *context, size_t index)
{
    const Merge *merge = context;
    Batch *batch = &merge->batches[index];
    const Grid *grid = world_grid(merge->world, batch->grid);
    const Chunk *chunk = grid ? grid_chunk(grid, batch->chunk) : NULL;
    const CellList none = {0};
    batch->replacements =
        rows_merge(merge->world->catalog, batch->origin, chunk ? &chunk->cells : &none, &batch->rows);
}

static void count_bricks(World *world, Grid *grid, Chunk *chunk, int64_t added)
{
    world->brick_count += (uint64_t)added;
    grid->brick_count += (uint64_t)added;
    chunk->brick_count += (uint32_t)added;
}

static void take_out_cell(World *world, Grid *grid, Chunk *chunk, size_t index)
{
    const uint32_t slot = chunk->slots.items[index];
    const CellSlot old = world->slots.items[slot];
    count_bricks(world, grid, chunk, -(int64_t)old.cell->count);
    cell_tree_remove(&grid->tree, old.leaf);
    cell_release(old.cell);
    world->slots.items[slot] = (CellSlot){0};
    array_push(&world->unused_slots, slot);

    const size_t after = --chunk->cells.count - index;
    chunk->slots.count--;
    memmove(chunk->cells.items + index, chunk->cells.items + index + 1, after * sizeof *chunk->cells.items);
    memmove(chunk->slots.items + index, chunk->slots.items + index + 1, after * sizeof *chunk->slots.items);
}

static void put_in_cell(World *world, Grid *grid, Chunk *chunk, size_t index, const Cell *cell)
{
    if (!world->unused_slots.count) {
        array_push(&world->unused_slots, (uint32_t)world->slots.count);
        array_push(&world->slots, (CellSlot){0});
    }
    const uint32_t slot = world->unused_slots.items[--world->unused_slots.count];
    world->slots.items[slot] = (CellSlot){cell, grid->id, cell_tree_insert(&grid->tree, cell)};
    count_bricks(world, grid, chunk, cell->count);
    id_table_set_all(&world->slot_by_id, cell->ids, cell->count, slot);

    const size_t after = chunk->cells.count - index;
    array_push(&chunk->cells, NULL);
    array_push(&chunk->slots, 0);
    memmove(chunk->cells.items + index + 1, chunk->cells.items + index, after * sizeof *chunk->cells.items);
    memmove(chunk->slots.items + index + 1, chunk->slots.items + index, after * sizeof *chunk->slots.items);
    chunk->cells.items[index] = cell;
    chunk->slots.items[index] = slot;
}

// The usual case. The cell keeps its slot, so only the new rows' ids need entering.
static void swap_cell(World *world, Grid *grid, Chunk *chunk, const Replacement *replacement, const Row *rows)
{
    const Cell *cell = replacement->cells.items[0];
    const uint32_t slot = chunk->slots.items[replacement->old_index];
    const CellSlot old = world->slots.items[slot];
    count_bricks(world, grid, chunk, (int64_t)cell->count - old.cell->count);
    cell_tree_replace(&grid->tree, old.leaf, cell);
    cell_release(old.cell);
    world->slots.items[slot].cell = chunk->cells.items[replacement->old_index] = cell;
    for (size_t i = replacement->first_row; i < replacement->first_row + replacement->row_count; i++)
        if (!rows[i].is_removal)
            id_table_set(&world->slot_by_id, rows[i].id, slot);
}

static void drop_chunk(Grid *grid, uint32_t index)
{
    Chunk *chunk = &grid->chunks.items[index];
    array_free(&chunk->cells);
    array_free(&chunk->slots);
    map_put(&grid->chunk_by_index, int3_key(grid->chunks.items[grid->chunks.count - 1].index), index);
    map_remove(&grid->chunk_by_index, int3_key(chunk->index));
    array_remove_unordered(&grid->chunks, index);
}

static void install_batch(World *world, const Batch *batch)
{
    Grid *grid = world_open_grid(world, batch->grid);
    uint32_t index = map_get(&grid->chunk_by_index, int3_key(batch->chunk));
    const bool is_new = index == MAP_NONE;
    if (is_new) {
        index = (uint32_t)grid->chunks.count;
        map_put(&grid->chunk_by_index, int3_key(batch->chunk), index);
        array_push(&grid->chunks, (Chunk){.index = batch->chunk});
    }
    Chunk *chunk = &grid->chunks.items[index];
    chunk->revision = world->revision;

    // Last first, so that the earlier indices stay true.
    for (size_t i = batch->replacements.count; i-- > 0;) {
        const Replacement *replacement = &batch->replacements.items[i];
        if (!is_new && replacement->cells.count == 1) {
            swap_cell(world, grid, chunk, replacement, batch->rows.items);
            continue;
        }
        if (!is_new)
            take_out_cell(world, grid, chunk, replacement->old_index);
        for (size_t part = 0; part < replacement->cells.count; part++)
            put_in_cell(world, grid, chunk, replacement->old_index + part, replacement->cells.items[part]);
    }
    if (!chunk->cells.count)
        drop_chunk(grid, index);
}

static void batch_free(Batch *batch)
{
    for (size_t i = 0; i < batch->replacements.count; i++)
        array_free(&batch->replacements.items[i].cells);
    array_free(&batch->replacements);
    array_free(&batch->rows);
}

static size_t count_new_rows(const Batch *batch)
{
    size_t count = 0;
    for (size_t i = 0; i < batch->replacements.count; i++)
        for (size_t j = 0; j < batch->replacements.items[i].cells.count; j++)
            count += batch->replacements.items[i].cells.items[j]->count;
    return count;
}

size_t splice_commit(Splice *splice, World *world, Jobs *jobs)
{
    world->revision++;
    // All removals come first, because a brick that moves is removed in one place and put in another.
    for (size_t i = 0; i < splice->batches.count && splice->has_removals; i++) {
        const RowList *rows = &splice->batches.items[i].rows;
        for (size_t row = 0; row < rows->count; row++)
            if (rows->items[row].is_removal)
                id_table_set(&world->slot_by_id, rows->items[row].id, 0);
    }
    size_t cost = 0;
    // A few chunks at a time: otherwise a change to every cell would hold the whole world twice.
    for (size_t first = 0; first < splice->batches.count; first += BATCHES_PER_ROUND) {
        const size_t left = splice->batches.count - first,
                     count = left < BATCHES_PER_ROUND ? left : BATCHES_PER_ROUND;
        Merge merge = {world, splice->batches.items + first};
        jobs_for_each(jobs, count, merge_batch, &merge);
        for (size_t i = 0; i < count; i++) {
            cost += count_new_rows(&merge.batches[i]);
            install_batch(world, &merge.batches[i]);
            batch_free(&merge.batches[i]);
        }
    }
    splice_free(splice);
    return cost;
}

void splice_free(Splice *splice)
{
    for (size_t i = 0; i < splice->batches.count; i++)
        batch_free(&splice->batches.items[i]);
    array_free(&splice->batches);
    for (size_t i = 0; i < splice->held.count; i++)
        fittings_release(splice->held.items[i]);
    array_free(&splice->held);
    map_free(&splice->batch_by_chunk);
    *splice = (Splice){0};
}
