// Commands for scripts and plugins.
#include "server/scripting.h"
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/match.h"
#include "game/scripting.h"
#include "platform/file.h"
#include "server/commands/command.h"
#include "server/keeping/places.h"
#include "server/plugins.h"
#include <strings.h>

static void offer_files(const Server *server, Suggestions *suggestions)
{
    char *folder = scripts_folder(&server->options);
    suggest_files(suggestions, folder);
    free(folder);
}

static void offer_scripts(const Server *server, Suggestions *suggestions)
{
    const About *about = world_about(server->game->world);
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        if (*script_name_of(file->path).text)
            suggest(suggestions, script_name_of(file->path).text);
}

static Err evaluate(Call *call, Error *error)
{
    (void)error;
    call_log(call, "lua %s", call->arguments[0].text);
    scripts_evaluate(server_scripts(call->server), call->actor, call->arguments[0].text);
    return ERR_NONE;
}

static int count_scripts(const About *about)
{
    int count = 0;
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        count += *script_name_of(file->path).text != 0;
    return count;
}

static Err list(Call *call, Error *error)
{
    (void)error;
    const Server *server = call->server;
    const Scripts *scripts = server_scripts(server);
    for (size_t i = 0; i < scripts_count(scripts); i++) {
        const ScriptStatus status = scripts_status(scripts, i);
        if (*status.fault)
            call_answer(call, "%s has stopped: %s", status.name, status.fault);
        else
            call_answer(call, "%s runs, with %zu KiB, and %lld of work in a tick.", status.name,
                        status.bytes >> 10, (long long)status.work);
    }
    call_answer(call, "Scripts in this world: %d.%s", count_scripts(world_about(server->game->world)),
                scripting_is_barred(server) ? " They are switched off."
                : scripting_waiting(server) ? " Some wait for /script allow."
                                            : "");
    return ERR_NONE;
}

static Err bring_in(Call *call, const char *file, const char *path, Error *error)
{
    Game *game = call->server->game;
    const ScriptName name = script_name_of(path);
    Buffer bytes = {0};
    if (!*name.text && text_ends_with_any_case(path, ".lua"))
        return error_set(error, ERR_LIMIT, "that name is too long");
    if (*name.text && !about_find_file(world_about(game->world), path) &&
        count_scripts(world_about(game->world)) >= MOST_SCRIPTS)
        return error_set(error, ERR_LIMIT, "a world has at most %d scripts", MOST_SCRIPTS);
    Err result = file_read(file, MODE_MOST_FILE_BYTES, &bytes, error);
    result = tape_outcome(call->server->tape, SOURCE_FILE, result, &bytes, error);
    if (result)
        error_prefix(error, "%s", file);
    else if (*name.text)
        result = script_check(name.text, buffer_bytes(&bytes), error);
    if (!result) {
        about_put_file(world_edit_about(game->world), path, buffer_bytes(&bytes));
        game->file_changes++;
        call_answer(call, "Added %s.%s", path_file_name(file),
                    *name.text ? " It reloads when its file is saved." : "");
    }
    if (!result && *name.text) {
        scripting_approve(call->server, buffer_bytes(&bytes));
        scripting_watch(call->server, file, path, call->caller);
        scripts_end(server_scripts(call->server), name.text);
        scripting_follow(call->server, call->caller);
    }
    array_free(&bytes);
    return result;
}

static Err add(Call *call, Error *error)
{
    static const char *const places[] = {SCRIPTS_FOLDER, MODE_FOLDER, MODE_FOLDER MODE_CHIPS,
                                         MODE_FOLDER PLAYER_CHIPS};
    const char *name = call->arguments[0].text;
    const int64_t place = call->arguments[1].number;
    const bool is_a_prefab = text_ends_with_any_case(name, ".brz") || text_ends_with_any_case(name, ".json");
    const char *ending = is_a_prefab || text_ends_with_any_case(name, ".lua") ? ""
                         : place > 1                                          ? ".brz"
                                                                              : ".lua";
    TRY(save_name_check(name, error));
    if (place)
        TRY(member_check(call->server->game, call->actor, PERMISSION_MODE, error));
    if (strcasecmp(name, MODE_FILE) == 0 || (place > 1 && text_ends_with_any_case(name, ".lua")))
        return error_set(error, ERR_INVALID, "that file cannot go there");
    char *folder = scripts_folder(&call->server->options),
         *file = text_format("%s/%s%s", folder, name, ending),
         *path = text_format("%s%s%s", places[place], name, ending);
    const Err result = bring_in(call, file, path, error);
    if (!result && place > 1)
        match_restart_mode(call->server->game);
    free(folder);
    free(file);
    free(path);
    return result;
}

static const CarriedFile *find_script(const Call *call, Error *error)
{
    const About *about = world_about(call->server->game->world);
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        if (*call->arguments[0].text &&
            strcasecmp(script_name_of(file->path).text, call->arguments[0].text) == 0)
            return file;
    error_record(error, ERR_MISSING, "this world has no script \"%s\"", call->arguments[0].text);
    return NULL;
}

// Beside a file of that name, if that differs.
static Err write_out(Call *call, const CarriedFile *script, Error *error)
{
    char *folder = scripts_folder(&call->server->options), *stem = path_stem(script->path), *file = NULL;
    Err result = save_name_check(stem, error);
    bool is_there = false;
    for (int number = 1; !result && !is_there && (!file || file_exists(file)); number++) {
        Buffer old = {0};
        free(file);
        file = number > 1 ? text_format("%s/%s %d.lua", folder, stem, number)
                          : text_format("%s/%s.lua", folder, stem);
        is_there = !file_read(file, MODE_MOST_FILE_BYTES, &old, NULL) &&
                   bytes_equal(buffer_bytes(&old), blob_bytes(script->content));
        array_free(&old);
    }
    result = result ? result : folder_make(folder, error);
    result = result || is_there ? result : file_write(file, blob_bytes(script->content), error);
    result = tape_outcome(call->server->tape, SOURCE_FILE, result, NULL, error);
    if (!result) {
        scripting_watch(call->server, file, script->path, call->caller);
        call_answer(call, "Its text is in %s", file);
    }
    free(folder);
    free(stem);
    free(file);
    return result;
}

static Err edit(Call *call, Error *error)
{
    const CarriedFile *script = find_script(call, error);
    return script ? write_out(call, script, error) : ERR_MISSING;
}

static Err remove_one(Call *call, Error *error)
{
    TRY(edit(call, error));
    char *path = text_copy(find_script(call, error)->path);
    about_remove_file(world_edit_about(call->server->game->world), path);
    free(path);
    call->server->game->file_changes++;
    scripting_follow(call->server, call->caller);
    call_answer(call, "Removed it from the world.");
    return ERR_NONE;
}

static Err restart(Call *call, Error *error)
{
    const CarriedFile *script = find_script(call, error);
    if (!script)
        return ERR_MISSING;
    scripts_end(server_scripts(call->server), script_name_of(script->path).text);
    scripting_follow(call->server, call->caller);
    return list(call, error);
}

static Err allow(Call *call, Error *error)
{
    scripting_approve_world(call->server, call->caller);
    return list(call, error);
}

static Err switch_all(Call *call, Error *error)
{
    scripting_bar(call->server, call->arguments[0].number);
    return list(call, error);
}

static Err press(Call *call, Error *error)
{
    return widget_press(call->server->game, call->actor, call->arguments[0].text, call->arguments[1].number,
                        error);
}

static Err list_plugins(Call *call, Error *error)
{
    (void)error;
    for (size_t i = 0; i < plugins_count(call->server); i++)
        call_answer(call, "%s", plugins_describe(call->server, i).text);
    call_answer(call, "Plugins: %zu.", plugins_count(call->server));
    return ERR_NONE;
}

static Err start_plugin(Call *call, Error *error)
{
    TRY(plugins_start(call->server, call->arguments[0].text, error));
    call_answer(call, "Started %s.", call->arguments[0].text);
    return ERR_NONE;
}

static Err stop_plugin(Call *call, Error *error)
{
    TRY(plugins_stop(call->server, call->arguments[0].text, error));
    call_answer(call, "Asked %s to stop.", call->arguments[0].text);
    return ERR_NONE;
}

// clang-format off
#define SCRIPT {{"NAME", ARGUMENT_WORD, .offer = offer_scripts}}
static const Command rows[] = {
    {"lua", PERMISSION_SCRIPTS, COMMAND_EDITS, evaluate, "Runs a line of Lua, and shows its values.", {TAKES("CODE", ARGUMENT_TEXT)}},
    {"script list|scripts", PERMISSION_SCRIPTS, 0, list, "Lists the scripts, with their costs or their errors.", {{0}}},
    {"script add", PERMISSION_SCRIPTS, COMMAND_LOGGED, add, "Puts a script or a prefab from the folder `scripts` into the world or its mode, or a microchip into the mode.",
     {{"FILE", ARGUMENT_WORD, .offer = offer_files}, {"PLACE", ARGUMENT_CHOICE, true, .choices = "world|mode|chips|player-chips"}}},
    {"script edit", PERMISSION_SCRIPTS, COMMAND_LOGGED, edit, "Writes one of the world's to that folder, to be read or changed.", SCRIPT},
    {"script remove", PERMISSION_SCRIPTS, COMMAND_LOGGED, remove_one, "The same, and takes it out of the world.", SCRIPT},
    {"script restart", PERMISSION_SCRIPTS, COMMAND_LOGGED, restart, "Starts it anew.", SCRIPT},
    {"script allow", PERMISSION_SCRIPTS, COMMAND_LOGGED, allow, "Lets this world's scripts run here, from now on.", {{0}}},
    {"script", PERMISSION_SCRIPTS, COMMAND_LOGGED, switch_all, "Switches worlds' scripts on or off, until the server stops.", {{"STATE", ARGUMENT_CHOICE, .choices = "on|off"}}},
    {"press", FOR_ANYONE, COMMAND_IN_GAME, press, "Presses a script's button on your screen, as a click does.", {TAKES("ID", ARGUMENT_WORD), MAY_TAKE("CHOICE", ARGUMENT_NUMBER)}},
    {"plugin list|plugins", FOR_THE_HOST, 0, list_plugins, "Lists the plugins.", {{0}}},
    {"plugin start", FOR_THE_HOST, COMMAND_LOGGED, start_plugin, "Starts one that is in the folder `plugins`.", {TAKES("NAME", ARGUMENT_WORD)}},
    {"plugin stop", FOR_THE_HOST, COMMAND_LOGGED, stop_plugin, "Stops one.", {TAKES("NAME", ARGUMENT_WORD)}},
};
// clang-format on

const CommandGroup scripting_commands = {"Scripts and plugins", rows, COUNT_OF(rows)};
