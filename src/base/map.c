#include "base/map.h"

#include "base/hash.h"
#include "base/memory.h"

#include <assert.h>

struct MapEntry {
    uint64_t key;
    uint32_t value_plus_one; // zero: unused
};

static size_t home_of(const Map *map, uint64_t key)
{
    return hash_u64(key) & (map->capacity - 1);
}

// The entry that holds `key`, or the unused one where it would go.
static MapEntry *probe(const Map *map, uint64_t key)
{
    size_t at = home_of(map, key);
    while (map->entries[at].value_plus_one && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(Map *map)
{
    const Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = NEW_ARRAY(MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].value_plus_one)
            *probe(map, old.entries[i].key) = old.entries[i];
    free(old.entries);
}

uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? probe(map, key)->value_plus_one - 1 : MAP_NONE;
}

void map_put(Map *map, uint64_t key, uint32_t value)
{
    assert(value != MAP_NONE);
    if (map->count * 2 >= map->capacity)
        grow(map);
    MapEntry *entry = probe(map, key);
    map->count += !entry->value_plus_one;
    *entry = (MapEntry){key, value + 1};
}

void map_remove(Map *map, uint64_t key)
{
    if (map_get(map, key) == MAP_NONE)
        return;
    // Later entries of the run move back into the gap, so no tombstones are needed.
    const size_t mask = map->capacity - 1;
    size_t gap = (size_t)(probe(map, key) - map->entries);
    for (size_t at = (gap + 1) & mask; map->entries[at].value_plus_one; at = (at + 1) & mask) {
        if (((at - home_of(map, map->entries[at].key)) & mask) >= ((at - gap) & mask)) {
            map->entries[gap] = map->entries[at];
            gap = at;
        }
    }
    map->entries[gap] = (MapEntry){0};
    map->count--;
}

Map map_copy(const Map *map)
{
    if (!map->count)
        return (Map){0};
    return (Map){mem_copy(map->entries, map->capacity, sizeof(MapEntry)), map->count, map->capacity};
}

void map_free(Map *map)
{
    free(map->entries);
    *map = (Map){0};
}
