// client/pack_store.h: the content packs of the server that is being played on, from it or from the cache.
#pragma once

#include "client/toasts.h"
#include "net/file_transfer.h"
#include "world/parts/pack.h"

enum { PACK_CACHE_KEPT = 48 };

typedef struct {
    Packs packs; // the first is the game's own
    bool has_offer;
    ChunkHashList awaited;
    Buffer coming;
    FileProgress progress;
} PackStore;

PackStore pack_store_create(void);
void pack_store_free(PackStore *store);
// It acts on PACKS and PACK. A pack that is refused costs only its props and surfaces.
void pack_store_take(PackStore *store, const Message *message, Link *link, Toasts *toasts);
