// server/name_cache.h: the latest name of each who has been here, and of accounts from Brickadia's files.
#pragma once

#include "server/player_name.h"
#include "world/uuid.h"

enum { LIMIT_CACHED_NAMES = 10000 }; // of players, and again of accounts

typedef struct {
    Named who;
    uint64_t likeness;
    bool is_imported;
    uint64_t turn; // grows with each name that is put: the lowest has been away longest
} CachedName;

// All zero is empty.
typedef struct {
    ARRAY(CachedName) names;
    UuidIndex index;
    Map players_by_likeness;
    size_t imported_count;
    uint64_t turns;
} NameCache;

void name_cache_free(NameCache *cache);

// These last until the next change. NULL when absent.
const CachedName *name_cache_find(const NameCache *cache, Uuid id);
const CachedName *name_cache_holder(const NameCache *cache, const char *name); // a player, of a like name

// The name is clean. An import never replaces a player's.
void name_cache_put(NameCache *cache, Uuid id, const char *name, bool is_imported);

// Past the limit it forgets a tenth: those of least worth, and among them those who have been away longest.
void name_cache_trim(NameCache *cache, int (*worth)(const void *context, Uuid id), const void *context);
