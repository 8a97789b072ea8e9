#include "base/dense_map.h"

#include <string.h>

uint32_t *dense_slot(DenseMap *map, uint32_t key)
{
    uint32_t block = map_get(&map->by_block, key / DENSE_BLOCK);
    if (block == MAP_NONE) {
        block = (uint32_t)map->values.count;
        map_put(&map->by_block, key / DENSE_BLOCK, block);
        array_reserve(&map->values, map->values.count + DENSE_BLOCK);
        memset(map->values.items + block, 0xff, DENSE_BLOCK * sizeof(uint32_t));
        map->values.count += DENSE_BLOCK;
    }
    return &map->values.items[block + key % DENSE_BLOCK];
}

void dense_free(DenseMap *map)
{
    map_free(&map->by_block);
    array_free(&map->values);
}
