// world/rows.h: unpacked rows of one chunk, and how they become cells. Private to this layer.
#pragma once

#include "world/cell.h"

typedef struct {
    Placement placement;
    Traits traits;
    BrickId id;
    bool is_removal;    // takes away the row with this id and place
    Fittings *fittings; // borrowed
} Row;

typedef ARRAY(Row) RowList;

// One cell gives way to any number, none included.
typedef struct {
    size_t old_index;            // in the chunk; for a new chunk, zero
    CellList cells;              // one reference each
    size_t first_row, row_count; // the changes that went into it
} Replacement;

typedef ARRAY(Replacement) ReplacementList;

// Sorts `changes`, which must come in ascending order of id, and merges them into a chunk's cells. A row with
// the id and place of an existing one replaces it. It changes nothing else, so any thread may call it.
ReplacementList rows_merge(const Catalog *catalog, Int3 origin, const CellList *cells, RowList *changes);
