#include "script/scripts.h"

#include "base/text.h"
#include "formats/mode_file.h"
#include "game/bots.h"
#include "game/match.h"
#include "game/scripting.h"
#include "platform/file.h"
#include "script/state.h"
#include <strings.h>

#define REPL_NAME "console"

Scripts *scripts_create(Game *game, ScriptOptions options)
{
    Scripts *scripts = NEW(Scripts);
    *scripts = (Scripts){game, options, .restarts = game->restarts};
    return scripts;
}

// What it has put into the game goes with it, but what it has built stays.
static void halt(Script *script)
{
    char prefix[16];
    snprintf(prefix, sizeof prefix, "%u:", script->number);
    sandbox_close(script);
    store_flush(script);
    widgets_hide_all(script->game, prefix);
    for (size_t i = 0; i < script->bots.count; i++)
        if (game_find_character(script->game, script->bots.items[i]))
            game_remove_bot(script->game, game_find_character(script->game, script->bots.items[i]));
    while (script->commands.count)
        free(script->commands.items[--script->commands.count]);
    array_free(&script->commands);
    array_free(&script->bots);
}

static void remove_at(Scripts *scripts, size_t index)
{
    Script *script = scripts->list.items[index];
    halt(script);
    json_decref(script->store);
    free(script->store_path);
    blob_release(script->source);
    free(script);
    scripts->list.count--;
    for (; index < scripts->list.count; index++)
        scripts->list.items[index] = scripts->list.items[index + 1];
}

void scripts_destroy(Scripts *scripts)
{
    while (scripts->list.count)
        remove_at(scripts, scripts->list.count - 1);
    array_free(&scripts->list);
    free(scripts);
}

// A script may have the REPL's name.
static size_t find_script(const Scripts *scripts, const char *name, bool is_repl)
{
    size_t index = 0;
    while (index < scripts->list.count && (scripts->list.items[index]->is_repl != is_repl ||
                                           strcmp(scripts->list.items[index]->name, name) != 0))
        index++;
    return index;
}

bool scripts_end(Scripts *scripts, const char *name)
{
    const size_t own = find_script(scripts, name, false),
                 index = own < scripts->list.count ? own : find_script(scripts, name, true);
    if (index == scripts->list.count)
        return false;
    remove_at(scripts, index);
    return true;
}

static bool take_turn(Script *script, lua_CFunction body, void *argument)
{
    const ScriptOptions *options = &script->all->options;
    if (!*script->fault && sandbox_run(script, body, argument)) {
        store_flush(script);
        return true;
    }
    if (options->fail)
        options->fail(options->context, script->name, script->author, script->fault);
    if (script->is_repl && !script->doom)
        *script->fault = 0;
    else
        halt(script);
    return false;
}

static int run_source(lua_State *lua)
{
    const Bytes *source = lua_touserdata(lua, 1);
    push_from_prelude(lua, "start");
    if (load_source(lua, script_of(lua)->name, *source) != LUA_OK)
        return lua_error(lua);
    lua_call(lua, 1, 0);
    return 0;
}

static int run_line(lua_State *lua)
{
    const char *line = lua_touserdata(lua, 1), *expression = lua_pushfstring(lua, "return %s", line);
    if (load_source(lua, REPL_NAME, (Bytes){(const uint8_t *)expression, strlen(expression)}) != LUA_OK &&
        load_source(lua, REPL_NAME, (Bytes){(const uint8_t *)line, strlen(line)}) != LUA_OK)
        return lua_error(lua);
    push_from_prelude(lua, "evaluate");
    lua_insert(lua, -2);
    lua_call(lua, 1, 0);
    return 0;
}

static Script *add_script(Scripts *scripts, const char *name, Uuid author, bool is_repl)
{
    const size_t old = find_script(scripts, name, is_repl);
    if (old < scripts->list.count)
        remove_at(scripts, old);
    Script *script = NEW(Script);
    *script =
        (Script){scripts, scripts->game, .number = ++scripts->started, .author = author, .is_repl = is_repl};
    snprintf(script->name, sizeof script->name, "%s", name);
    text_make_printable(script->name);
    array_push(&scripts->list, script);
    sandbox_open(script);
    return script;
}

Err scripts_start(Scripts *scripts, const char *name, Bytes source, Uuid author, Error *error)
{
    Script *script = add_script(scripts, name, author, false);
    return take_turn(script, run_source, &source) ? ERR_NONE
                                                  : error_set(error, ERR_INVALID, "%s", script->fault);
}

void scripts_evaluate(Scripts *scripts, const Member *actor, const char *line)
{
    const size_t index = find_script(scripts, REPL_NAME, true);
    Script *script = index < scripts->list.count && scripts->list.items[index]->lua
                         ? scripts->list.items[index]
                         : add_script(scripts, REPL_NAME, CONSOLE, true);
    script->author = actor_id(actor);
    script->stroke = 1U << 31 | ++scripts->started;
    take_turn(script, run_line, (void *)line);
}

ScriptName script_name_of(const char *path)
{
    ScriptName name = {""};
    const char *file = path_file_name(path);
    const bool is_modes = text_starts_with(path, MODE_FOLDER) && file == path + strlen(MODE_FOLDER);
    if ((is_modes || (text_starts_with(path, SCRIPTS_FOLDER) && file == path + strlen(SCRIPTS_FOLDER))) &&
        text_ends_with_any_case(file, ".lua") && strlen(file) + sizeof MODE_SCRIPT_PREFIX < sizeof name.text)
        snprintf(name.text, sizeof name.text, "%s%.*s", is_modes ? MODE_SCRIPT_PREFIX : "",
                 (int)strlen(file) - 4, file);
    text_make_printable(name.text);
    return name;
}

static bool is_in_world(const Script *script)
{
    const About *about = world_about(script->game->world);
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        if (strcmp(script_name_of(file->path).text, script->name) == 0)
            return bytes_equal(blob_bytes(file->content), blob_bytes(script->source));
    return false;
}

int scripts_follow_world(Scripts *scripts, Uuid author)
{
    Game *game = scripts->game;
    const ScriptOptions *options = &scripts->options;
    for (size_t i = scripts->list.count; i--;) {
        const Script *script = scripts->list.items[i];
        if (script->source && (!is_in_world(script) || (scripts->restarts != game->restarts &&
                                                        text_starts_with(script->name, MODE_SCRIPT_PREFIX))))
            remove_at(scripts, i);
    }
    scripts->restarts = game->restarts;
    int refused = 0;
    bool has_new_rules = false;
    // Those that start may store data, which adds files.
    for (size_t i = 0, seen = 0; i < world_about(game->world)->files.count && seen < MOST_SCRIPTS; i++) {
        const CarriedFile file = world_about(game->world)->files.items[i];
        const ScriptName name = script_name_of(file.path);
        const bool is_modes = text_starts_with(name.text, MODE_SCRIPT_PREFIX);
        seen += *name.text != 0;
        if (!*name.text || find_script(scripts, name.text, false) < scripts->list.count ||
            (is_modes && !game->mode.is_on))
            continue;
        if (options->approves && !options->approves(options->context, blob_bytes(file.content))) {
            refused++;
            continue;
        }
        Script *script = add_script(scripts, name.text, author, false);
        script->source = blob_retain(file.content);
        take_turn(script, run_source, (Bytes[]){blob_bytes(script->source)});
        has_new_rules |= is_modes;
    }
    if (has_new_rules && game->round.phase > ROUND_WAITING) // they must hear a round begin
        match_start_round(game);
    return refused;
}

void scripts_tick(Scripts *scripts)
{
    int64_t running = 0;
    for (size_t i = 0; i < scripts->list.count; i++)
        running += scripts->list.items[i]->lua != NULL;
    scripts->effort = int_max((int)scripts->effort - EFFORT_IN_A_TICK, 0);
    for (size_t i = 0; i < scripts->list.count; i++) {
        Script *script = scripts->list.items[i];
        if (!script->lua)
            continue;
        sandbox_refill(script, running > 0 ? running : 1);
        take_turn(script, events_dispatch, NULL);
    }
}

bool scripts_have_command(const Scripts *scripts, const char *line)
{
    const size_t length = strcspn(line, " ");
    for (size_t i = 0; i < scripts->list.count; i++)
        for (size_t j = 0; j < scripts->list.items[i]->commands.count; j++) {
            const char *name = scripts->list.items[i]->commands.items[j];
            if (strlen(name) == length && strncasecmp(name, line, length) == 0)
                return true;
        }
    return false;
}

size_t scripts_count(const Scripts *scripts)
{
    return scripts->list.count;
}

ScriptStatus scripts_status(const Scripts *scripts, size_t index)
{
    const Script *script = scripts->list.items[index];
    return (ScriptStatus){script->name, script->fault, script->bytes, script->spent};
}

Err script_check(const char *name, Bytes source, Error *error)
{
    lua_State *lua = luaL_newstate();
    const Err result = load_source(lua, name, source) == LUA_OK
                           ? ERR_NONE
                           : error_set(error, ERR_INVALID, "%s", lua_tostring(lua, -1));
    lua_close(lua);
    return result;
}
