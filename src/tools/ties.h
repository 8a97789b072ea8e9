// tools/ties.h: which grids lead to which, so that following a chain of joints costs by its length.
#pragma once

#include "base/map.h"
#include "base/memory.h"

typedef struct {
    uint32_t to, next;
} Tie;

// All zero is empty.
typedef struct {
    ARRAY(Tie) list;
    Map first;
} Ties;

void ties_add(Ties *ties, uint32_t from, uint32_t to);
// These walk those from one grid, and give NULL past the last.
const Tie *ties_from(const Ties *ties, uint32_t from);
const Tie *ties_next(const Ties *ties, const Tie *tie);
void ties_free(Ties *ties);
