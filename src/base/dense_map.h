// base/dense_map.h: as base/map.h, for 32-bit keys that mostly come in runs, as the ids of bricks do.
// Neighbouring keys share a cache line, which makes it several times quicker for those. All zero is empty.
#pragma once

#include "base/map.h"
#include "base/memory.h"

enum { DENSE_BLOCK = 16 };

typedef struct {
    Map by_block;
    ARRAY(uint32_t) values; // in blocks
} DenseMap;

static inline uint32_t dense_get(const DenseMap *map, uint32_t key) // MAP_NONE when absent
{
    const uint32_t block = map_get(&map->by_block, key / DENSE_BLOCK);
    return block < map->values.count ? map->values.items[block + key % DENSE_BLOCK] : MAP_NONE;
}
// Where the key's value is, which is MAP_NONE if it is new. The pointer lasts until the next call.
uint32_t *dense_slot(DenseMap *map, uint32_t key);
void dense_free(DenseMap *map); // leaves it empty
