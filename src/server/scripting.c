#include "server/scripting.h"

#include "base/hash.h"
#include "base/text.h"
#include "formats/mode_file.h"
#include "game/scripting.h"
#include "platform/file.h"
#include "script/games.h"
#include "server/chat.h"
#include "server/commands/command.h"

#include <sodium.h>

enum { WATCH_TICKS = TICKS_PER_SECOND / 2, MOST_APPROVED_BYTES = 4 << 20 };

typedef struct {
    char *file, *path;
    Uuid author;
    uint64_t hash;  // of the file, as last seen
    bool is_broken; // it then did not compile
} WatchedFile;

typedef struct Scripting {
    Scripts *scripts;
    Buffer approved; // a line for each hash, and then a zero
    ARRAY(WatchedFile) watched;
    bool is_barred;
    int waiting;
    uint64_t restarts;
    PlayerId asked; // everybody up to them has been, if they may answer
} Scripting;

typedef struct {
    char text[2 * crypto_generichash_BYTES + 1];
} Fingerprint;

static Fingerprint fingerprint_of(Bytes source)
{
    uint8_t hash[crypto_generichash_BYTES];
    Fingerprint out;
    crypto_generichash(hash, sizeof hash, source.data, source.size, NULL, 0);
    sodium_bin2hex(out.text, sizeof out.text, hash, sizeof hash);
    return out;
}

static bool is_approved(const Scripting *scripting, Bytes source)
{
    return stock_game_has_script(source) ||
           strstr((const char *)scripting->approved.items, fingerprint_of(source).text);
}

static bool approves(void *context, Bytes source)
{
    const Scripting *scripting = ((Server *)context)->scripting;
    return !scripting->is_barred && is_approved(scripting, source);
}

void scripting_approve(Server *server, Bytes source)
{
    Buffer *approved = &server->scripting->approved;
    if (is_approved(server->scripting, source))
        return;
    approved->count--;
    write_bytes(approved, fingerprint_of(source).text, sizeof(Fingerprint) - 1);
    write_bytes(approved, "\n", 2);
    if (!server->options.data_folder)
        return;
    Error error;
    char *path = text_format("%s/" APPROVED_FILE_NAME, server->options.data_folder);
    if (folder_make(server->options.data_folder, &error) ||
        file_write(path, (Bytes){approved->items, approved->count - 1}, &error))
        server_log(server, "Script", "%s: %s. The approval lasts until the server stops", path,
                   error.message);
    free(path);
}

static void print(void *context, const char *script, Uuid author, const char *text)
{
    const Server *server = context;
    server_log(server, "Script", "%s: %s", script, text);
    if (caller_client(server, author))
        chat_tell(server, caller_client(server, author), LINE_ANSWER, text);
}

static bool may_script(const Server *server, const Client *client)
{
    return client->member && member_may(server->game, client->member, PERMISSION_SCRIPTS);
}

// One that came with the world has no author here, so all who could mend it are told.
static void fail(void *context, const char *script, Uuid author, const char *text)
{
    const Server *server = context;
    const Client *own = caller_client(server, author);
    char *line =
        strcmp(script, "console") == 0 ? text_copy(text) : text_format("A script has stopped: %s", text);
    server_log(server, "Script", "%s", line);
    for (size_t i = 0; i < server->clients.count; i++)
        if (own ? server->clients.items[i] == own : may_script(server, server->clients.items[i]))
            chat_tell(server, server->clients.items[i], LINE_ERROR, line);
    free(line);
}

static void chat(void *context, PlayerId listener, const char *text)
{
    const Server *server = context;
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (client->member && (!listener || client->member->id == listener))
            chat_tell(server, client, LINE_NEWS, text);
    }
    if (!listener)
        server_log(server, "Script", "says: %s", text);
}

static uint64_t pass_reading(void *context, uint64_t reading)
{
    return tape_number(((Server *)context)->tape, SOURCE_CLOCK, reading);
}

void scripting_follow(Server *server, Uuid author)
{
    Scripting *scripting = server->scripting;
    const int before = scripting->waiting, refused = scripts_follow_world(scripting->scripts, author);
    scripting->restarts = server->game->restarts;
    scripting->waiting = scripting->is_barred ? 0 : refused;
    if (scripting->waiting > before) {
        scripting->asked = 0;
        server_log(
            server, "Script",
            "this world has scripts that are new here, and do not run: see 'script list' and 'script allow'");
    }
    if (!scripting->waiting)
        widgets_hide_all(server->game, APPROVAL_WIDGET);
}

void scripting_enter_world(Server *server)
{
    server->scripting->scripts = scripts_create(
        server->game, (ScriptOptions){print, fail, chat, approves, server,
                                      .seed = (uint64_t)server->game->now, .pass_reading = pass_reading});
    scripting_follow(server, CONSOLE);
    if (server->game->mode_problem.code)
        server_log(server, "Game", "the world's mode is off, and is kept as it is: %s",
                   server->game->mode_problem.message);
}

void scripting_leave_world(Server *server)
{
    Scripting *scripting = server->scripting;
    if (scripting->scripts)
        scripts_destroy(scripting->scripts);
    for (size_t i = 0; i < scripting->watched.count; i++) {
        free(scripting->watched.items[i].file);
        free(scripting->watched.items[i].path);
    }
    array_free(&scripting->watched);
    scripting->scripts = NULL;
    scripting->waiting = 0;
}

void scripting_open(Server *server)
{
    Scripting *scripting = server->scripting = NEW(Scripting);
    scripting->is_barred = server->options.bars_scripts;
    if (server->options.data_folder) {
        char *path = text_format("%s/" APPROVED_FILE_NAME, server->options.data_folder);
        (void)!file_read(path, MOST_APPROVED_BYTES, &scripting->approved, NULL); // then it asks again
        free(path);
    }
    write_u8(&scripting->approved, 0);
}

void scripting_close(Server *server)
{
    scripting_leave_world(server);
    array_free(&server->scripting->approved);
    free(server->scripting);
}

Scripts *server_scripts(const Server *server)
{
    return server->scripting->scripts;
}

bool scripting_is_barred(const Server *server)
{
    return server->scripting->is_barred;
}

void scripting_bar(Server *server, bool is_barred)
{
    Scripts *scripts = server_scripts(server);
    server->scripting->is_barred = is_barred;
    while (is_barred && scripts_count(scripts))
        scripts_end(scripts, scripts_status(scripts, 0).name);
    scripting_follow(server, CONSOLE);
}

int scripting_waiting(const Server *server)
{
    return server->scripting->waiting;
}

void scripting_approve_world(Server *server, Uuid author)
{
    const About *about = world_about(server->game->world);
    for (const CarriedFile *file = about->files.items; file < array_end(&about->files); file++)
        if (*script_name_of(file->path).text)
            scripting_approve(server, blob_bytes(file->content));
    scripting_follow(server, author);
}

// Whether it is not as last seen.
static bool reread(const Server *server, WatchedFile *watched, Buffer *bytes)
{
    // An editor may have emptied it, to write it anew.
    if (file_read(watched->file, SCRIPT_MOST_SOURCE_BYTES, bytes, NULL) != ERR_NONE ||
        hash_bytes(bytes->items, bytes->count) == watched->hash)
        bytes->count = 0;
    tape_bytes(server->tape, SOURCE_FILE, bytes);
    if (bytes->count)
        watched->hash = hash_bytes(bytes->items, bytes->count);
    return bytes->count;
}

void scripting_watch(Server *server, const char *file, const char *path_in_world, Uuid author)
{
    Scripting *scripting = server->scripting;
    WatchedFile watched = {text_copy(file), text_copy(path_in_world), .author = author};
    Buffer bytes = {0};
    reread(server, &watched, &bytes);
    array_free(&bytes);
    for (size_t i = scripting->watched.count; i--;) {
        if (strcmp(scripting->watched.items[i].path, path_in_world) != 0)
            continue;
        free(scripting->watched.items[i].file);
        free(scripting->watched.items[i].path);
        array_remove_unordered(&scripting->watched, i);
    }
    array_push(&scripting->watched, watched);
}

// One that does not compile leaves the old one running.
static void reload_if_changed(Server *server, WatchedFile *watched)
{
    const CarriedFile *file = about_find_file(world_about(server->game->world), watched->path);
    const ScriptName name = script_name_of(watched->path);
    Buffer bytes = {0};
    Error error;
    // The world's may have been replaced since, by another mode's.
    if (!file ||
        !(watched->is_broken ||
          hash_bytes(blob_bytes(file->content).data, blob_bytes(file->content).size) == watched->hash) ||
        !reread(server, watched, &bytes)) {
        array_free(&bytes);
        return;
    }
    watched->is_broken = script_check(name.text, buffer_bytes(&bytes), &error) != ERR_NONE;
    if (watched->is_broken) {
        caller_answer(server, watched->author, LINE_ERROR, "Not reloaded: %s", error.message);
    } else {
        about_put_file(world_edit_about(server->game->world), watched->path, buffer_bytes(&bytes));
        server->game->file_changes++;
        scripting_approve(server, buffer_bytes(&bytes));
        caller_answer(server, watched->author, LINE_ANSWER, "Reloaded %s.", name.text);
        scripting_follow(server, watched->author);
    }
    array_free(&bytes);
}

static void ask_newcomers(Server *server)
{
    static const Widget question = {APPROVAL_WIDGET,
                                    WIDGET_DIALOG,
                                    "This world has scripts that you have not run before. They can change "
                                    "the world and its players, and cannot reach your files or the network.",
                                    "Run this world's scripts?",
                                    .choices = {"Not now", "Run them"},
                                    .size = 16};
    for (size_t i = 0; i < server->clients.count; i++) {
        const Client *client = server->clients.items[i];
        if (may_script(server, client) && client->member->id > server->scripting->asked)
            (void)!widget_show(server->game, client->member, &question, NULL);
    }
    server->scripting->asked = server->game->last_player;
}

void scripting_tick(Server *server)
{
    Scripting *scripting = server->scripting;
    const Game *game = server->game;
    if (scripting->restarts != game->restarts)
        scripting_follow(server, CONSOLE);
    for (size_t i = 0; game->tick % WATCH_TICKS == 0 && i < scripting->watched.count; i++)
        reload_if_changed(server, &scripting->watched.items[i]);
    for (const News *news = game->news.items; news < array_end(&game->news); news++) {
        const Member *member = news->kind == NEWS_PRESS ? game_find_character(game, news->who) : NULL;
        if (member && news->number == 2 && strcmp(news->text, APPROVAL_WIDGET) == 0 &&
            member_may(game, member, PERMISSION_SCRIPTS))
            scripting_approve_world(server, member->uuid);
    }
    if (scripting->waiting && scripting->asked != game->last_player)
        ask_newcomers(server);
    scripts_tick(scripting->scripts);
}
