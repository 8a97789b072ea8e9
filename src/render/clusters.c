#include "render/clusters.h"

#include "base/hash.h"

typedef ARRAY(const Chunk *) ChunkList;

Int3 region_of_chunk(Int3 chunk)
{
    return int3(int_floor_div(chunk.x, REGION_CHUNKS), int_floor_div(chunk.y, REGION_CHUNKS),
                int_floor_div(chunk.z, REGION_CHUNKS));
}

static uint32_t weight_of(const Cell *cell)
{
    return cell->count + PART_WEIGHT * cell->part_count;
}

// `open` is the cluster being filled, or NULL. Returns the one that took the cell.
static Cluster *add_cell(Cluster *open, const Cell *cell, ClusterList *out)
{
    if (!open || open->weight + weight_of(cell) > CLUSTER_BRICKS) {
        open = NEW(Cluster);
        open->bounds = box_empty();
        open->is_stale = true;
        array_push(out, open);
    }
    array_push(&open->cells, cell_retain(cell));
    open->identity = hash_join(open->identity, (uintptr_t)cell);
    open->bounds = box_union(open->bounds, cell->bounds);
    open->brick_count += cell->count;
    open->weight += weight_of(cell);
    return open;
}

// `span` is the width, in chunks, of the cube that holds them.
static void divide(const ChunkList *chunks, int32_t span, ClusterList *out)
{
    uint64_t bricks = 0;
    for (size_t i = 0; i < chunks->count && bricks <= CLUSTER_BRICKS; i++)
        for (size_t cell = 0; cell < chunks->items[i]->cells.count; cell++)
            bricks += weight_of(chunks->items[i]->cells.items[cell]);
    if (bricks <= CLUSTER_BRICKS || span == 1) {
        Cluster *open = NULL;
        for (size_t i = 0; i < chunks->count; i++)
            for (size_t cell = 0; cell < chunks->items[i]->cells.count; cell++)
                open = add_cell(open, chunks->items[i]->cells.items[cell], out);
        return;
    }
    const int32_t half = span / 2;
    ChunkList eighths[8] = {0};
    for (size_t i = 0; i < chunks->count; i++) {
        const Int3 index = chunks->items[i]->index;
        ChunkList *eighth =
            &eighths[(index.x & half ? 1 : 0) + (index.y & half ? 2 : 0) + (index.z & half ? 4 : 0)];
        array_push(eighth, chunks->items[i]);
    }
    for (int i = 0; i < 8; i++) {
        divide(&eighths[i], half, out);
        array_free(&eighths[i]);
    }
}

void clusters_make(const Grid *grid, Int3 region, ClusterList *out)
{
    ChunkList chunks = {0};
    for (int i = 0; i < REGION_CHUNKS * REGION_CHUNKS * REGION_CHUNKS; i++) {
        const Int3 within =
            int3(i % REGION_CHUNKS, i / REGION_CHUNKS % REGION_CHUNKS, i / (REGION_CHUNKS * REGION_CHUNKS));
        const Chunk *chunk = grid_chunk(grid, int3_add(int3_scale(region, REGION_CHUNKS), within));
        if (chunk)
            array_push(&chunks, chunk);
    }
    divide(&chunks, REGION_CHUNKS, out);
    array_free(&chunks);
}

void cluster_destroy(Cluster *cluster)
{
    cell_list_release(&cluster->cells);
    emitters_free(&cluster->emitters);
    array_free(&cluster->held);
    array_free(&cluster->annexable);
    array_free(&cluster->annexing);
    array_free(&cluster->annexed);
    free(cluster);
}
