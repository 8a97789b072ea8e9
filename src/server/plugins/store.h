// server/plugins/store.h: the values that a plugin keeps between runs, in `store.json` in its folder.
#pragma once

#include "formats/json_node.h"

enum { STORE_MOST_BYTES = 1 << 20 }; // as its file has them

// All zero is one that has not been read.
typedef struct {
    json_t *values; // an object
    size_t bytes;
    bool is_unsaved;
} PluginStore;

// A file that is absent reads as an empty object. The error names the file, and `out` is then NULL.
MUST_USE Err plugin_read_object(const char *folder, const char *name, json_t **out, Error *error);

// One that could not be written stays as it is, since it is newer than its file.
MUST_USE Err plugin_store_read(PluginStore *store, const char *folder, Error *error);
MUST_USE Err plugin_store_write(PluginStore *store, const char *folder, Error *error); // if it has changed

// A NULL value removes the key. The store takes a reference of its own.
MUST_USE Err plugin_store_put(PluginStore *store, const char *key, json_t *value, Error *error);
void plugin_store_wipe(PluginStore *store);
