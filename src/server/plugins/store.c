#include "server/plugins/store.h"

#include "base/text.h"
#include "platform/file.h"

#define STORE_FILE "store.json"

enum { MOST_FILE_BYTES = 4 * STORE_MOST_BYTES }; // someone may have indented it

Err plugin_read_object(const char *folder, const char *name, json_t **out, Error *error)
{
    char *path = text_format("%s/%s", folder, name);
    Buffer bytes = {0};
    *out = file_exists(path) ? NULL : json_object();
    Err result = *out ? ERR_NONE : file_read(path, MOST_FILE_BYTES, &bytes, error);
    result = result || *out ? result : json_parse(buffer_bytes(&bytes), out, error);
    result = result || json_is_object(*out) ? result : error_set(error, ERR_INVALID, "it must be an object");
    if (result) {
        error_prefix(error, "%s", name);
        json_decref(*out);
        *out = NULL;
    }
    array_free(&bytes);
    free(path);
    return result;
}

// With its colon and its comma.
static size_t entry_bytes(const char *key, const json_t *value)
{
    if (!value)
        return 0;
    json_t *quoted = json_string(key);
    const size_t flags = JSON_COMPACT | JSON_ENCODE_ANY,
                 bytes = json_dumpb(quoted, NULL, 0, flags) + json_dumpb(value, NULL, 0, flags) + 2;
    json_decref(quoted);
    return bytes;
}

Err plugin_store_read(PluginStore *store, const char *folder, Error *error)
{
    if (store->is_unsaved)
        return ERR_NONE;
    json_decref(store->values);
    *store = (PluginStore){0};
    TRY(plugin_read_object(folder, STORE_FILE, &store->values, error));
    const char *key;
    json_t *value;
    json_object_foreach(store->values, key, value) store->bytes += entry_bytes(key, value);
    return ERR_NONE;
}

Err plugin_store_write(PluginStore *store, const char *folder, Error *error)
{
    if (!store->is_unsaved)
        return ERR_NONE;
    char *path = text_format("%s/" STORE_FILE, folder),
         *text = json_dumps(store->values, JSON_COMPACT | JSON_SORT_KEYS);
    const Err result = file_write(path, (Bytes){(uint8_t *)text, strlen(text)}, error);
    if (result)
        error_prefix(error, "%s", path);
    store->is_unsaved = result != ERR_NONE;
    free(path);
    free(text);
    return result;
}

Err plugin_store_put(PluginStore *store, const char *key, json_t *value, Error *error)
{
    const size_t bytes =
        store->bytes - entry_bytes(key, json_object_get(store->values, key)) + entry_bytes(key, value);
    if (bytes > STORE_MOST_BYTES && bytes > store->bytes)
        return error_set(error, ERR_LIMIT, "a plugin stores at most 1 MiB here");
    if (value)
        json_object_set(store->values, key, value);
    else
        json_object_del(store->values, key);
    store->bytes = bytes;
    store->is_unsaved = true;
    return ERR_NONE;
}

void plugin_store_wipe(PluginStore *store)
{
    json_object_clear(store->values);
    store->bytes = 0;
    store->is_unsaved = true;
}
