// A plugin's life, and its lines.
#include "base/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "server/keeping/places.h"
#include "server/plugins/state.h"

#include <strings.h>

enum { LINES_IN_A_TICK = 32, BYTES_IN_A_TICK = 64 << 10, MOST_PLUGINS = 64 };
enum { STOP_TICKS = 2 * TICKS_PER_SECOND, STORE_TICKS = 5 * TICKS_PER_SECOND, CLOSING_ROUNDS = 100 };

void plugin_send(Plugin *plugin, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    plugin->has_missed |= plugin->to.count > PLUGIN_MOST_BYTES;
    char *text = plugin->child && !plugin->has_missed ? json_dumps(message, JSON_COMPACT) : NULL;
    if (text) {
        write_bytes(&plugin->to, text, strlen(text));
        write_u8(&plugin->to, '\n');
    }
    free(text);
    json_decref(message);
}

void plugins_notify(const Server *server, const char *event, json_t *parameters)
{
    for (size_t i = 0; i < plugins_count(server); i++)
        if (server->plugins->list.items[i]->is_ready)
            plugin_send(server->plugins->list.items[i],
                        json_pack("{so sO}", "method", json_of_mended(event), "params", parameters));
    json_decref(parameters);
}

void plugin_log(const Server *server, Plugin *plugin, const char *text)
{
    static const Pace pace = {TICKS_PER_SECOND / 20, 200};
    if (pace_take(pace, &plugin->lines, server->game->tick))
        server_log(server, "Plugin", "%s: %s", plugin->name, text);
}

static void write_store(const Server *server, Plugin *plugin)
{
    Error error;
    if (plugin_store_write(&plugin->store, plugin->folder, &error) != ERR_NONE)
        server_log(server, "Plugin", "%s", error.message);
}

static void end(const Server *server, Plugin *plugin, const char *why)
{
    child_end(plugin->child);
    plugin->child = NULL;
    plugin->is_ready = false;
    snprintf(plugin->state, sizeof plugin->state, "%s", why);
    server_log(server, "Plugin", "%s %s", plugin->name, why);
    write_store(server, plugin);
    array_free(&plugin->to);
    array_free(&plugin->from);
    array_free(&plugin->errors);
}

static Err launch(Plugin *plugin, Error *error)
{
    json_decref(plugin->doc);
    TRY(plugin_read_object(plugin->folder, "doc.json", &plugin->doc, error));
    TRY(plugin_store_read(&plugin->store, plugin->folder, error));
    TRY(child_start("./omegga_plugin", plugin->folder, &plugin->child, error));
    json_t *config = json_object(), *entry;
    const char *key;
    json_object_foreach(json_object_get(plugin->doc, "config"), key, entry)
        json_object_set(config, key, json_object_get(entry, "default"));
    plugin->stops_at = 0;
    plugin->has_missed = false;

    plugin_send(plugin, json_pack("{si ss so}", "id", INIT_ID, "method", "init", "params", config));
    return ERR_NONE;
}

Plugin *plugin_called(const Server *server, const char *name)
{
    for (size_t i = 0; i < plugins_count(server); i++)
        if (strcasecmp(server->plugins->list.items[i]->name, name) == 0)
            return server->plugins->list.items[i];
    return NULL;
}

Err plugins_start(Server *server, const char *name, Error *error)
{
    if (tape_is_replaying(server->tape))
        return error_set(error, ERR_DENIED, "a replay starts no plugin");
    TRY(save_name_check(name, error));
    Plugin *plugin = plugin_called(server, name);
    if (plugin && plugin->child)
        return error_set(error, ERR_INVALID, "%s is running", name);
    if (!plugin) {
        char *all = plugins_folder(&server->options), *folder = text_format("%s/%s", all, name);
        const Err result = !file_exists(folder)
                               ? error_set(error, ERR_MISSING, "there is no folder %s", folder)
                           : plugins_count(server) == MOST_PLUGINS
                               ? error_set(error, ERR_LIMIT, "a server has at most %d plugins", MOST_PLUGINS)
                               : ERR_NONE;
        free(all);
        if (result) {
            free(folder);
            return result;
        }
        plugin = NEW(Plugin);
        *plugin = (Plugin){text_copy(name), folder, .child = NULL};
        server->plugins = server->plugins ? server->plugins : NEW(Plugins);
        array_push(&server->plugins->list, plugin);
    }
    const Err result = launch(plugin, error);
    if (result)
        snprintf(plugin->state, sizeof plugin->state, "did not start: %.170s", error->message);
    return result;
}

Err plugins_stop(Server *server, const char *name, Error *error)
{
    Plugin *plugin = plugin_called(server, name);
    if (!plugin || !plugin->child)
        return error_set(error, ERR_MISSING, "no plugin \"%s\" is running", name);
    if (!plugin->stops_at)
        plugin_send(plugin, json_pack("{si ss s[]}", "id", STOP_ID, "method", "stop", "params"));
    plugin->stops_at = plugin->stops_at ? plugin->stops_at : server->game->tick + STOP_TICKS;
    return ERR_NONE;
}

void plugins_open(Server *server)
{
    if (!server->options.data_folder)
        return;
    char *folder = plugins_folder(&server->options);
    FolderListing listing = folder_list(folder);
    for (size_t i = 0; i < listing.count; i++) {
        Error error;
        char *doc = text_format("%s/%s/doc.json", folder, listing.items[i]);
        if (file_exists(doc) && plugins_start(server, listing.items[i], &error))
            server_log(server, "Plugin", "%s did not start: %s", listing.items[i], error.message);
        free(doc);
    }
    folder_listing_free(&listing);
    free(folder);
}

static void take_line(Server *server, Plugin *plugin, const char *line)
{
    line += text_starts_with(line, "\xef\xbb\xbf") ? 3 : 0;
    json_t *message = json_loads(line, 0, NULL);
    const json_int_t id = json_integer_value(json_object_get(message, "id"));
    if (!json_is_object(message)) {
        plugin_log(server, plugin, line); // as a print() for debugging gives
    } else if (json_object_get(message, "method")) {
        Buffer call = {0};
        write_bytes(&call, line, strlen(line));
        tape_bytes(server->tape, SOURCE_PLUGIN, &call);
        array_free(&call);
        plugin_answer(server, plugin, message);
    } else if (id == INIT_ID && !plugin->is_ready) {
        json_decref(plugin->commands);
        plugin->commands =
            json_incref(json_object_get(json_object_get(message, "result"), "registeredCommands"));
        plugin->is_ready = true;
        server_log(server, "Plugin", "%s has started", plugin->name);
        plugin_greet(server, plugin);
    } else if (id == STOP_ID && plugin->stops_at) {
        plugin->stops_at = 1;
    }
    json_decref(message);
}

static void drop_front(Buffer *buffer, size_t count)
{
    if (count)
        memmove(buffer->items, buffer->items + count, buffer->count -= count);
}

// Returns whether there were any. One that writes faster than this takes is held up by its socket.
static bool take_lines(Server *server, Plugin *plugin, bool is_errors)
{
    Buffer *buffer = is_errors ? &plugin->errors : &plugin->from;
    if (!buffer->count || !memchr(buffer->items, '\n', buffer->count))
        child_read(plugin->child, is_errors, BYTES_IN_A_TICK, buffer);
    size_t start = 0;
    uint8_t *end;
    for (int i = 0; (end = memchr(buffer->items + start, '\n', buffer->count - start)) && i < LINES_IN_A_TICK;
         i++) {
        char *line = (char *)buffer->items + start;
        start = (size_t)(end + 1 - buffer->items);
        *(end > (uint8_t *)line && end[-1] == '\r' ? end - 1 : end) = 0;
        if (*line && is_errors)
            plugin_log(server, plugin, line);
        else if (*line)
            take_line(server, plugin, line);
    }
    drop_front(buffer, start);
    return start;
}

static void serve(Server *server, Plugin *plugin)
{
    int status;
    char why[64];
    const bool has_ended = child_has_ended(plugin->child, &status),
               has_spoken = take_lines(server, plugin, false),
               has_complained = take_lines(server, plugin, true);
    drop_front(&plugin->to, child_write(plugin->child, buffer_bytes(&plugin->to)));
    snprintf(why, sizeof why, "has ended, with status %d", status);
    if (plugin->stops_at && server->game->tick >= plugin->stops_at)
        end(server, plugin, "has stopped");
    else if (has_ended && !has_spoken && !has_complained)
        end(server, plugin, why);
    else if (plugin->has_missed)
        end(server, plugin, "was ended: it does not read what it is sent");
    else if (plugin->from.count > PLUGIN_MOST_BYTES || plugin->errors.count > PLUGIN_MOST_BYTES)
        end(server, plugin, "was ended: a line of its is longer than 1 MiB");
}

// Returns whether any still runs.
static bool serve_all(Server *server)
{
    bool is_any = false;
    for (size_t i = 0; i < plugins_count(server); i++) {
        Plugin *plugin = server->plugins->list.items[i];
        if (plugin->child)
            serve(server, plugin);
        if (server->game->tick % STORE_TICKS == 0)
            write_store(server, plugin);
        is_any |= plugin->child != NULL;
    }
    return is_any;
}

// One stand-in, which has no process, makes the calls of all.
static void replay_calls(Server *server)
{
    Buffer line = {0};
    for (tape_bytes(server->tape, SOURCE_PLUGIN, &line); line.count;
         tape_bytes(server->tape, SOURCE_PLUGIN, &line)) {
        Plugin plugin = {(char *)"a plugin", .store.values = json_object()};
        json_t *message = json_loadb((const char *)line.items, line.count, 0, NULL);
        plugin_answer(server, &plugin, message);
        json_decref(message);
        json_decref(plugin.store.values);
    }
    array_free(&line);
}

void plugins_tick(Server *server)
{
    if (tape_is_replaying(server->tape))
        replay_calls(server);
    if (server->plugins)
        plugins_tell_news(server);
    serve_all(server);
}

void plugins_close(Server *server)
{
    for (size_t i = 0; i < plugins_count(server); i++)
        (void)!plugins_stop(server, server->plugins->list.items[i]->name, NULL);
    for (int round = 0; round < CLOSING_ROUNDS && serve_all(server); round++)
        clock_sleep_until(clock_now() + NS_PER_SECOND / CLOSING_ROUNDS);
    for (size_t i = 0; i < plugins_count(server); i++)
        if (server->plugins->list.items[i]->child)
            end(server, server->plugins->list.items[i], "was ended: it did not stop in time");
    while (plugins_count(server)) {
        Plugin *plugin = server->plugins->list.items[--server->plugins->list.count];
        json_decref(plugin->doc);
        json_decref(plugin->commands);
        json_decref(plugin->store.values);
        free(plugin->name);
        free(plugin->folder);
        free(plugin);
    }
    if (server->plugins)
        array_free(&server->plugins->list);
    free(server->plugins);
    server->plugins = NULL;
}

bool plugins_have_command(const Server *server, const char *line)
{
    const size_t length = strcspn(line, " ");
    for (size_t i = 0; i < plugins_count(server); i++) {
        const Plugin *plugin = server->plugins->list.items[i];
        for (size_t j = 0; plugin->is_ready && j < json_array_size(plugin->commands); j++) {
            const char *name = json_string_value(json_array_get(plugin->commands, j));
            if (name && strlen(name) == length && strncasecmp(name, line, length) == 0)
                return true;
        }
    }
    return false;
}

size_t plugins_count(const Server *server)
{
    return server->plugins ? server->plugins->list.count : 0;
}

PluginText plugins_describe(const Server *server, size_t index)
{
    const Plugin *plugin = server->plugins->list.items[index];
    const char *about = json_string_value(json_object_get(plugin->doc, "description"));
    PluginText out;
    snprintf(out.text, sizeof out.text, "%s %s. %s", plugin->name,
             !plugin->child     ? plugin->state
             : plugin->is_ready ? "runs"
                                : "has not answered yet",
             about ? about : "");
    return out;
}
