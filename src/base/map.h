// base/map.h: a hash map from 64-bit keys to indices. All zero is empty. It has no order, so it offers no
// iteration: keep the values in an array, and their indices here.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MAP_NONE UINT32_MAX

typedef struct MapEntry MapEntry;

typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

uint32_t map_get(const Map *map, uint64_t key);       // MAP_NONE when absent
void map_put(Map *map, uint64_t key, uint32_t value); // any value but MAP_NONE
void map_remove(Map *map, uint64_t key);
Map map_copy(const Map *map);
void map_free(Map *map); // leaves it empty
