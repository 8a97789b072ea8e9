// formats/tree/store.h: writes a world as a tree of files, and from then on only what has changed in it.
#pragma once

#include "formats/save.h"
#include "formats/tree/tables.h"
#include "formats/tree/tree.h"

typedef struct Store Store;

// For a tree that holds nothing yet.
Store *store_create(const World *world);
// For a tree of ours that holds `world` as it is now. Takes the tree's tables.
Store *store_resume(const World *world, Tables *tables);
void store_destroy(Store *store);

// Sends the sink all that differs from the last commit. Memory stays at a few chunks' worth.
MUST_USE Err store_write(Store *store, const World *world, TreeSink sink, const WriteOptions *options,
                         uint32_t *chunks_written, Error *error);
// Says that all of the last store_write() has reached the tree.
void store_commit(Store *store);
