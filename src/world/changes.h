// world/changes.h: gathers the boxes of changed bricks into few. Private to this layer.
#pragma once

#include "base/map.h"
#include "world/edit.h"

// Set `list`, leave the rest zero, and map_free() `by_block` afterwards.
typedef struct {
    ChangeList *list; // may be NULL
    Map by_block;
    Int3 latest_block;
    size_t latest; // one more than its index in the list
} ChangeGatherer;

void changes_add(ChangeGatherer *changes, GridId grid, Box box);
