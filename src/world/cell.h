// world/cell.h: up to 2,048 neighbouring bricks of one chunk, in packed columns.
//
// A cell never changes: an edit replaces it. So any thread may read one that it has retained, copies of a
// world share them, and a cache built from a cell is fresh for as long as the world holds that cell.
#pragma once

#include "world/catalog.h"
#include "world/fittings.h"

enum {
    CHUNK_SIZE = 2048,    // units
    CELL_CAPACITY = 2048, // passed only by bricks that share one centre
    PART_WEIGHT = 31,     // a part takes up so much more of that, as it takes so much longer to mesh
    CELL_GROUP = 32,      // rows that share a box in the cell's own index
};

typedef struct {
    uint16_t offset[3]; // of the centre from the cell's origin
    Orientation orientation;
    KindId kind;
} Placement;

typedef struct __attribute__((packed, aligned(4))) {
    uint32_t row;
    Fittings *fittings;
} FittedRow;

// Rows follow a Z-order curve through their centres, and then their ids. That order depends on nothing
// else, so a chunk that is saved and loaded keeps it.
typedef struct {
    atomic_uint references;
    uint32_t count, part_count;
    Int3 origin; // the least corner of its chunk
    Box bounds;  // of the bricks' boxes, which may overhang the chunk
    Box *group_bounds;
    BrickId *ids;
    Placement *placements;
    Traits *traits;
    ARRAY(FittedRow) fitted; // by ascending row
} Cell;

typedef ARRAY(const Cell *) CellList;

// For this layer, to fill in before anything else sees it.
Cell *cell_allocate(Int3 origin, size_t count); // its columns are not cleared
Cell *cell_clone(const Cell *cell);

const Cell *cell_retain(const Cell *cell);
void cell_release(const Cell *cell);
void cell_list_release(CellList *cells); // releases each, and frees the list

static inline uint32_t cell_group_count(const Cell *cell)
{
    return (cell->count + CELL_GROUP - 1) / CELL_GROUP;
}

// One past the group's last row.
static inline uint32_t cell_group_end(const Cell *cell, uint32_t group)
{
    return (group + 1) * CELL_GROUP < cell->count ? (group + 1) * CELL_GROUP : cell->count;
}

static inline Int3 cell_position(const Cell *cell, uint32_t row)
{
    const uint16_t *offset = cell->placements[row].offset;
    return int3_add(cell->origin, int3(offset[0], offset[1], offset[2]));
}

static inline Brick cell_brick(const Cell *cell, uint32_t row)
{
    const Placement *placement = &cell->placements[row];
    return (Brick){cell_position(cell, row), placement->kind, cell->traits[row], placement->orientation};
}

Box cell_brick_box(const Cell *cell, const Catalog *catalog, uint32_t row);
Fittings *cell_fittings(const Cell *cell, uint32_t row); // borrowed; NULL for most bricks
