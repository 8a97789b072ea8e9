// The API of data that lasts. Each script's is one JSON object among the world's files.
#include "base/text.h"
#include "formats/json_node.h"
#include "script/state.h"

// Modes may have scripts of one name, so theirs is named after the mode too.
static char *store_path(const Script *script)
{
    const bool is_modes = text_starts_with(script->name, MODE_SCRIPT_PREFIX);
    char *name = text_format("%s%s", is_modes ? script->game->mode.name : "",
                             script->name + (is_modes ? strlen(MODE_SCRIPT_PREFIX) - 1 : 0));
    for (char *slash = name; (slash = strpbrk(slash, "/\\"));)
        *slash = '.';
    char *path = text_format("World/0/Brickyard/Stored/%s.json", name);
    free(name);
    return path;
}

static size_t size_of(const char *key, const json_t *value)
{
    return value ? strlen(key) + 4 + json_dumpb(value, NULL, 0, JSON_COMPACT | JSON_ENCODE_ANY) : 0;
}

static json_t *open_store(lua_State *lua, Script *script)
{
    if (script->store)
        return script->store;
    free(script->store_path);
    script->store_path = store_path(script);
    const CarriedFile *file = about_find_file(world_about(script->game->world), script->store_path);
    json_t *store = NULL;
    Error error = {.message = "it is too large, or no object"};
    script->store_bytes = file ? blob_bytes(file->content).size : 0;
    if (file && (script->store_bytes > 4UL * SCRIPT_MOST_STORED_BYTES ||
                 json_parse(blob_bytes(file->content), &store, &error) || !json_is_object(store))) {
        json_decref(store);
        script_fail(lua, "what this script has stored does not read, and is kept as it is: %s",
                    error.message);
    }
    return script->store = store ? store : json_object();
}

void store_flush(Script *script)
{
    if (!script->has_stored)
        return;
    char *text = json_dumps(script->store, JSON_COMPACT | JSON_SORT_KEYS);
    about_put_file(world_edit_about(script->game->world), script->store_path,
                   (Bytes){(uint8_t *)text, strlen(text)});
    free(text);
    script->game->file_changes++;
    script->has_stored = false;
}

BINDING(get)
{
    const json_t *value = json_object_get(open_store(lua, script), luaL_checkstring(lua, 1));
    lua_settop(lua, 2);
    if (value)
        push_json(lua, value);
    return 1;
}

BINDING(set)
{
    const char *key = luaL_checkstring(lua, 1);
    json_t *store = open_store(lua, script), *value = lua_isnoneornil(lua, 2) ? NULL : check_json(lua, 2);
    const size_t old = size_of(key, json_object_get(store, key)),
                 bytes = script->store_bytes - (old < script->store_bytes ? old : script->store_bytes) +
                         size_of(key, value);
    sandbox_charge(lua, (double)(old + strlen(key) + (script->has_stored ? 0 : bytes)));
    if (value && bytes > SCRIPT_MOST_STORED_BYTES)
        script_fail(lua, "a script stores at most %d KiB", SCRIPT_MOST_STORED_BYTES >> 10);
    if (value && json_object_set(store, key, value))
        script_fail(lua, "a key is not UTF-8");
    if (!value)
        json_object_del(store, key);
    script->store_bytes = bytes;
    script->has_stored = true;
    return 0;
}

BINDING(list_keys)
{
    json_t *store = open_store(lua, script), *value;
    const char *key;
    lua_Integer count = 0;
    sandbox_charge(lua, 10 * (double)json_object_size(store));
    lua_newtable(lua);
    json_object_foreach(store, key, value)
    {
        lua_pushstring(lua, key);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

// clang-format off
const Binding store_bindings[] = {
    {"store.get", "key: string, otherwise?: any", "any", "A copy of what this script has stored under that key.", get, .cost = 30},
    {"store.set", "key: string, value: any", "", "Keeps a boolean, a number, a text or a table of those, in the world's save. Nil removes it.", set, .cost = 100},
    {"store.keys", "", "string[]", "All that it has.", list_keys, .cost = 0},
    {0},
};
// clang-format on
