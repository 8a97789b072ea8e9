// world/id_table.h: a number for each brick, such as the cell slot that it is in.
//
// It takes four bytes a brick, in pages that copies share until one writes, and that go when they empty.
#pragma once

#include "base/memory.h"
#include "world/brick.h"

typedef struct IdPage IdPage;
typedef ARRAY(IdPage *) IdPageList;

// All zero is empty.
typedef struct {
    IdPageList ranges[2]; // below LIMIT_BRICK_IDS, and from there on, so that the gap costs nothing
} IdTable;

// Slot zero means that there is no such brick.
uint32_t id_table_get(const IdTable *table, BrickId id);
void id_table_set(IdTable *table, BrickId id, uint32_t slot);
void id_table_set_all(IdTable *table, const BrickId *ids, size_t count, uint32_t slot); // not slot zero

IdTable id_table_copy(const IdTable *table);
void id_table_free(IdTable *table);
