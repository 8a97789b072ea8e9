#include "server/chunk_log.h"

#include "base/hash.h"

#include <string.h>

enum {
    MAX_IDS = 8192,
    ALWAYS_PATCH_IDS = 256,
    PATCH_COST = 6, // a brick in a patch takes about this many times its bytes in a chunk
    // Workers are given no more than this, so that a save need not queue behind a whole world.
    MAX_RUNNING = 256,
    MAX_RUNNING_CELLS = 256,
};

static uint32_t open_log(ChunkLogs *logs, GridId grid, Int3 index)
{
    uint64_t key = hash_join(grid, int3_key(index));
    for (uint32_t at; (at = map_get(&logs->by_place, key)) < logs->logs.count; key++)
        if (logs->logs.items[at].grid == grid && int3_equal(logs->logs.items[at].index, index))
            return at;
    map_put(&logs->by_place, key, (uint32_t)logs->logs.count);
    array_push(&logs->logs, (ChunkLog){.grid = grid, .index = index, .bounds = chunk_box(grid, index)});
    return (uint32_t)logs->logs.count - 1;
}

static const Chunk *chunk_of(const ChunkLogs *logs, const ChunkLog *log)
{
    const Grid *grid = world_grid(logs->world, log->grid);
    return grid ? grid_chunk(grid, log->index) : NULL;
}

static void measure(const ChunkLogs *logs, ChunkLog *log)
{
    const Chunk *chunk = chunk_of(logs, log);
    log->brick_count = chunk ? chunk->brick_count : 0;
    for (size_t i = 0; chunk && i < chunk->cells.count; i++)
        log->bounds = box_union(i ? log->bounds : box_empty(), chunk->cells.items[i]->bounds);
}

ChunkLogs chunk_logs_create(const World *world, Jobs *jobs)
{
    ChunkLogs logs = {.world = world, .jobs = jobs};
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        for (size_t j = 0; j < grid_chunk_count(grid); j++)
            open_log(&logs, grid_id(grid), grid_chunk_at(grid, j)->index);
    }
    for (size_t i = 0; i < logs.logs.count; i++)
        measure(&logs, &logs.logs.items[i]);
    return logs;
}

static void free_packing(Jobs *jobs, Packing *packing)
{
    if (!packing)
        return;
    jobs_wait(jobs, &packing->job);
    cell_list_release(&packing->cells);
    catalog_release(packing->catalog);
    packed_chunk_free(&packing->packed);
    free(packing);
}

void chunk_logs_free(ChunkLogs *logs)
{
    for (size_t i = 0; i < logs->logs.count; i++) {
        free_packing(logs->jobs, logs->logs.items[i].packing);
        array_free(&logs->logs.items[i].ids);
    }
    array_free(&logs->logs);
    array_free(&logs->running);
    map_free(&logs->by_place);
}

static void append(ChunkLog *log, BrickId id)
{
    if (log->ids.count == MAX_IDS) {
        log->ids.count -= MAX_IDS / 2;
        log->start += MAX_IDS / 2;
        memmove(log->ids.items, log->ids.items + MAX_IDS / 2, log->ids.count * sizeof id);
    }
    array_push(&log->ids, id);
}

void chunk_logs_note(ChunkLogs *logs, const MarkList *marks, ChunkIndexList *grown)
{
    Map seen = {0};
    uint32_t index = 0;
    for (size_t i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[i];
        const bool is_same_chunk =
            i && mark->grid == mark[-1].grid && int3_equal(mark->chunk, mark[-1].chunk);
        index = is_same_chunk ? index : open_log(logs, mark->grid, mark->chunk);
        append(&logs->logs.items[index], mark->id);
        if (!is_same_chunk && map_get(&seen, index) == MAP_NONE) {
            map_put(&seen, index, 0);
            array_push(grown, index);
            measure(logs, &logs->logs.items[index]);
        }
    }
    map_free(&seen);
}

bool chunk_log_can_patch(const ChunkLog *log, uint64_t position)
{
    const uint64_t behind = chunk_log_end(log) - position;
    return position >= log->start && (behind <= ALWAYS_PATCH_IDS || behind * PATCH_COST < log->brick_count);
}

const Packing *chunk_log_packing(const ChunkLog *log)
{
    return log->packing && jobs_done(&log->packing->job) ? log->packing : NULL;
}

static void pack(void *context)
{
    Packing *packing = context;
    packing->packed =
        chunk_pack(packing->catalog, packing->packed.grid, packing->packed.index, &packing->cells);
}

// Lets go of the cells of those that are done, and counts the others'.
static size_t count_running_cells(ChunkLogs *logs)
{
    size_t cells = 0;
    for (size_t i = logs->running.count; i-- > 0;) {
        Packing *packing = logs->running.items[i];
        if (jobs_done(&packing->job)) {
            cell_list_release(&packing->cells);
            array_remove_unordered(&logs->running, i);
        } else {
            cells += packing->cells.count;
        }
    }
    return cells;
}

void chunk_log_pack(ChunkLogs *logs, ChunkLog *log)
{
    // In this order, so that a packing which is replaced has left the list.
    if ((log->packing && !chunk_log_packing(log)) || count_running_cells(logs) >= MAX_RUNNING_CELLS ||
        logs->running.count >= MAX_RUNNING)
        return;
    free_packing(logs->jobs, log->packing);
    Packing *packing = log->packing = NEW(Packing);
    packing->position = chunk_log_end(log);
    packing->catalog = catalog_retain(world_catalog(logs->world));
    packing->packed = (PackedChunk){.grid = log->grid, .index = log->index};
    const Chunk *chunk = chunk_of(logs, log);
    for (size_t i = 0; chunk && i < chunk->cells.count; i++)
        array_push(&packing->cells, cell_retain(chunk->cells.items[i]));
    array_push(&logs->running, packing);
    jobs_submit(logs->jobs, &packing->job, pack, packing);
}
