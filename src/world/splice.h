// world/splice.h: gathers brick changes by chunk and writes them into a world's cells. Edits and loaders
// both end here. Private to this layer; nothing here checks its arguments.
#pragma once

#include "world/rows.h"
#include "world/storage.h"

typedef struct {
    GridId grid;
    Int3 chunk, origin;
    RowList rows;
    ReplacementList replacements;
} Batch;

// All zero is empty. Give changes in ascending order of id, and leave the world alone until the commit.
typedef struct {
    ARRAY(Batch) batches;
    Map batch_by_chunk;
    size_t latest_batch, row_count;
    bool has_removals;
    ARRAY(Fittings *) held; // for the rows, since the cell that a brick leaves may go before it arrives
} Splice;

// Adds a brick, or replaces the one with this id and centre. The fittings are retained.
void splice_put(Splice *splice, GridId grid, BrickId id, const Brick *brick, Fittings *fittings);
void splice_remove(Splice *splice, GridId grid, BrickId id, Int3 position);

// Leaves it empty. Returns what it cost: the number of rows in the cells that it made.
size_t splice_commit(Splice *splice, World *world, Jobs *jobs);
void splice_free(Splice *splice);
