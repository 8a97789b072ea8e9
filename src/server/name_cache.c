#include "server/name_cache.h"

#include <stdio.h>

void name_cache_free(NameCache *cache)
{
    array_free(&cache->names);
    uuid_index_free(&cache->index);
    map_free(&cache->players_by_likeness);
    *cache = (NameCache){0};
}

static const CachedName *name_at(const NameCache *cache, uint32_t index)
{
    return index == MAP_NONE ? NULL : &cache->names.items[index];
}

const CachedName *name_cache_find(const NameCache *cache, Uuid id)
{
    return name_at(cache, uuid_index_find(&cache->index, id));
}

const CachedName *name_cache_holder(const NameCache *cache, const char *name)
{
    return name_at(cache, map_get(&cache->players_by_likeness, name_likeness(name)));
}

void name_cache_put(NameCache *cache, Uuid id, const char *name, bool is_imported)
{
    const uint32_t index = uuid_index_add(&cache->index, id);
    if (index == cache->names.count) {
        array_push(&cache->names, (CachedName){.who.id = id, .is_imported = true});
        cache->imported_count++;
    }
    CachedName *entry = &cache->names.items[index];
    if (is_imported && !entry->is_imported)
        return;
    if (map_get(&cache->players_by_likeness, entry->likeness) == index)
        map_remove(&cache->players_by_likeness, entry->likeness);
    cache->imported_count -= entry->is_imported && !is_imported;
    snprintf(entry->who.name, sizeof entry->who.name, "%s", name);
    entry->likeness = name_likeness(name);
    entry->is_imported = is_imported;
    entry->turn = ++cache->turns;
    if (!is_imported)
        map_put(&cache->players_by_likeness, entry->likeness, index);
}

typedef struct {
    int worth;
    const CachedName *name;
} Weighed;

static int by_turn(const void *a, const void *b)
{
    return COMPARE(((const Weighed *)a)->name->turn, ((const Weighed *)b)->name->turn);
}

static int by_worth(const void *a, const void *b)
{
    const int order = COMPARE(((const Weighed *)a)->worth, ((const Weighed *)b)->worth);
    return order ? order : by_turn(a, b);
}

static size_t excess(size_t count)
{
    return count > LIMIT_CACHED_NAMES ? count - (LIMIT_CACHED_NAMES - LIMIT_CACHED_NAMES / 10) : 0;
}

void name_cache_trim(NameCache *cache, int (*worth)(const void *context, Uuid id), const void *context)
{
    size_t to_forget[] = {excess(cache->names.count - cache->imported_count), excess(cache->imported_count)};
    if (!to_forget[false] && !to_forget[true])
        return;
    ARRAY(Weighed) all = {0}, kept = {0};
    for (size_t i = 0; i < cache->names.count; i++)
        array_push(&all, (Weighed){worth(context, cache->names.items[i].who.id), &cache->names.items[i]});
    array_sort(&all, by_worth);
    for (size_t i = 0; i < all.count; i++) {
        size_t *left = &to_forget[all.items[i].name->is_imported];
        if (*left)
            --*left;
        else
            array_push(&kept, all.items[i]);
    }
    array_sort(&kept, by_turn);
    NameCache fresh = {0};
    for (size_t i = 0; i < kept.count; i++) {
        const CachedName *name = kept.items[i].name;
        name_cache_put(&fresh, name->who.id, name->who.name, name->is_imported);
    }
    array_free(&all);
    array_free(&kept);
    name_cache_free(cache);
    *cache = fresh;
}
