#include "server/keeper.h"
#include "server/large_edit.h"

#include "base/text.h"
#include "server/commands/command.h"
#include "server/keeping/places.h"
#include "server/keeping/state.h"
#include "server/keeping/transfers.h"
#include "server/recording/hooks.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define TOPIC "World"

// Takes the session, but not its world.
static void adopt_session(Keeper *keeper, const World *world, Session *session, const ServerOptions *options)
{
    session_free(&keeper->session);
    keeper->saver = saver_create(world, session->target, options);
    keeper->session = *session;
    keeper->session.world = NULL;
    keeper->session.target = (SaveTarget){0};
    *session = (Session){0};
    free(keeper->greeting);
    keeper->greeting = NULL;
    for (size_t i = 0; i < keeper->session.notes.count; i++) {
        char *before = keeper->greeting;
        keeper->greeting =
            text_format("%s%s%s", before ? before : "", before ? ". " : "", keeper->session.notes.items[i]);
        free(before);
    }
}

Keeper *keeper_of_session(const World *world, Session *session, const ServerOptions *options)
{
    Keeper *keeper = NEW(Keeper);
    keeper->worlds = worlds_folder(options);
    keeper->builds = builds_folder(options);
    keeper->transfers = transfers_create();
    adopt_session(keeper, world, session, options);
    return keeper;
}

Err keeper_open(const char *path, const ServerOptions *options, Keeper **out, World **world, Error *error)
{
    Session session;
    TRY(session_open(path, options, &session, error));
    *world = session.world;
    *out = keeper_of_session(session.world, &session, options);
    return ERR_NONE;
}

Keeper *keeper_create(const World *world, const char *save_path, const ServerOptions *options)
{
    Session session = session_for(world, save_path, options);
    return keeper_of_session(world, &session, options);
}

static Err replay(Server *server, Error *error)
{
    Keeper *keeper = server->keeper;
    Session *session = &keeper->session;
    const Err result = recovery_replay(&session->recovery, server->game, error);
    recovery_free(&session->recovery);
    keeper->zones_revision = server->game->zones_revision;
    if (result) {
        error_prefix(error, "%s: the journal of edits cannot be replayed, and is left as it is",
                     session->title);
        return result;
    }
    for (size_t i = 0; i < session->notes.count; i++)
        server_log(server, TOPIC, "%s", session->notes.items[i]);
    return session->needs_save ? saver_request(keeper->saver, AUTOSAVE_DESCRIPTION, error) : ERR_NONE;
}

Err keeper_start(Server *server, Error *error)
{
    Keeper *keeper = server->keeper;
    // That claims the world's name, and tells the host now rather than at the first edit.
    if (server->options.is_dedicated && saver_open_journal(keeper->saver, error) != ERR_NONE) {
        error_prefix(error, "%s%s: its journal of edits cannot be written", saver_folder(keeper->saver),
                     keeper->session.title);
        return ERR_IO;
    }
    return replay(server, error);
}

static void free_keeper(Keeper *keeper)
{
    session_free(&keeper->session);
    transfers_destroy(keeper->transfers);
    array_free(&keeper->tasks.tasks);
    array_free(&keeper->awaiting_start);
    array_free(&keeper->awaiting_end);
    free(keeper->greeting);
    free(keeper->worlds);
    free(keeper->builds);
    free(keeper);
}

void keeper_abandon(Keeper *keeper)
{
    saver_destroy(keeper->saver, false);
    free_keeper(keeper);
}

void keeper_note_zones(Server *server)
{
    Keeper *keeper = server->keeper;
    if (keeper->zones_revision == server->game->zones_revision)
        return;
    keeper->zones_revision = server->game->zones_revision;
    const CarriedFile *file = about_find_file(world_about(server->game->world), ZONES_PATH);
    saver_note_zones(keeper->saver, file ? blob_bytes(file->content) : (Bytes){0});
}

void keeper_note(Server *server, const Deed *deed)
{
    keeper_note_zones(server);
    saver_note_deed(server->keeper->saver, deed, large_edit_record(server));
}

Err keeper_close(Server *server, char **saved_to, Error *error)
{
    Keeper *keeper = server->keeper;
    while (keeper->tasks.tasks.count || keeper->awaiting_start.count || keeper->awaiting_end.count) {
        keeper_wait(keeper);
        keeper_tick(server);
    }
    keeper_note_zones(server);
    const Err result = saver_close(keeper->saver, server->game, saved_to, error);
    free_keeper(keeper);
    return result;
}

// In a game of one's own, play goes on.
static const Error *fault_that_stops_edits(const Server *server)
{
    return server->options.is_dedicated ? saver_fault(server->keeper->saver) : NULL;
}

static Err check_edit(const Server *server, Error *error)
{
    if (server->keeper->tasks.is_replacing_world)
        return error_set(error, ERR_DENIED, "the world is being replaced");
    const Error *fault = fault_that_stops_edits(server);
    return fault
               ? error_set(error, ERR_IO, "nothing can be changed until a save succeeds: %s", fault->message)
               : ERR_NONE;
}

Err keeper_check_edit(Server *server, Error *error)
{
    return tape_outcome(server->tape, SOURCE_KEEPER, check_edit(server, error), NULL, error);
}

Err keeper_confirm_edit(Server *server, Error *error)
{
    const Error *fault = fault_that_stops_edits(server);
    return fault ? error_set(error, ERR_IO, "that was done, but may not last: %s", fault->message) : ERR_NONE;
}

// Cuts the server's folders out of the paths in the text.
static void hide_folders(const Keeper *keeper, char *text)
{
    char *worlds = text_format("%s/", keeper->worlds), *builds = text_format("%s/", keeper->builds);
    const char *const folders[] = {worlds, builds, saver_folder(keeper->saver)};
    char *out = text;
    while (*text) {
        size_t longest = 0;
        for (size_t i = 0; i < COUNT_OF(folders); i++)
            if (text_starts_with(text, folders[i]) && strlen(folders[i]) > longest)
                longest = strlen(folders[i]);
        if (longest)
            text += longest;
        else
            *out++ = *text++;
    }
    *out = 0;
    free(builds);
    free(worlds);
}

void keeper_answer(const Server *server, Uuid caller, LineKind kind, const char *format, ...)
{
    char line[MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const Client *client = caller_client(server, caller);
    if (client && kind == LINE_ERROR)
        server_log(server, TOPIC, "for %s: %s", client->name, line);
    if (client && !client_is_host(client))
        hide_folders(server->keeper, line);
    caller_answer(server, caller, kind, "%s", line);
}

void keeper_announce(const Server *server, const char *format, ...)
{
    char line[MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    server_log(server, TOPIC, "%s", line);
    server_broadcast(server, &(Message){.kind = MESSAGE_LINE, .line.kind = LINE_NEWS, .text = line});
}

static void send_notice(const Server *server, const Client *client, const char *text)
{
    server_send(server, client, &(Message){.kind = MESSAGE_NOTICE, .text = (char *)text});
}

static void send_status(const Server *server, const Client *client)
{
    if (!client->member || !member_may(server->game, client->member, PERMISSION_SAVE))
        return;
    Message status = saver_status(server->keeper->saver);
    status.text = text_copy(status.text ? status.text : "");
    if (!client_is_host(client))
        hide_folders(server->keeper, status.text);
    server_send(server, client, &status);
    free(status.text);
}

static void report_save(Server *server)
{
    Keeper *keeper = server->keeper;
    const Message status = saver_status(keeper->saver);
    const bool has_failed = status.save.phase == SAVE_FAILED;
    char *report = saver_report(keeper->saver);
    server_log(server, TOPIC, "%s", report);
    free(report);
    for (size_t i = 0; i < keeper->awaiting_end.count; i++)
        if (caller_client(server, keeper->awaiting_end.items[i])) // the log has it already
            keeper_answer(server, keeper->awaiting_end.items[i], has_failed ? LINE_ERROR : LINE_ANSWER,
                          "%s %s", has_failed ? "the save failed:" : "saved to", status.text);
    keeper->awaiting_end.count = 0;
    if (has_failed)
        tasks_note_failed_save(server, status.text);
}

static void tell_of_fault(Server *server)
{
    Keeper *keeper = server->keeper;
    const Error *fault = saver_fault(keeper->saver);
    if (keeper->has_told_of_fault == (fault != NULL))
        return;
    keeper->has_told_of_fault = fault != NULL;
    if (server->options.is_dedicated) {
        keeper_announce(server, "%s%s", fault ? "Building is paused: " : "Building can go on",
                        fault ? fault->message : "");
    } else if (fault) {
        char *warning = text_format("Warning: %s. A crash would lose what is not saved", fault->message);
        server_log(server, TOPIC, "%s", warning);
        for (size_t i = 0; i < server->clients.count; i++)
            if (server->clients.items[i]->member && client_is_host(server->clients.items[i]))
                send_notice(server, server->clients.items[i], warning);
        free(warning);
    }
}

void keeper_tick(Server *server)
{
    Keeper *keeper = server->keeper;
    keeper_note_zones(server);
    const SaverNews news = saver_tick(keeper->saver, server->game, !keeper->tasks.background.is_out);
    for (size_t i = 0; news && i < server->clients.count; i++)
        send_status(server, server->clients.items[i]);
    if (news == SAVER_STARTED) {
        const UuidList empty = keeper->awaiting_end;
        keeper->awaiting_end = keeper->awaiting_start;
        keeper->awaiting_start = empty;
    } else if (news == SAVER_ENDED) {
        report_save(server);
    }
    tell_of_fault(server);
    if (tape_is_replaying(server->tape))
        recording_replay_tasks(server);
    else if (!server->game->is_staging) // a task may change the world
        tasks_tick(server);
    transfers_tick(server);
    server->game->holds_wires = tape_number(server->tape, SOURCE_HELD, keeper->tasks.is_replacing_world);
}

Err keeper_save_for(Server *server, Uuid caller, Error *error)
{
    UuidList *awaiting = &server->keeper->awaiting_start;
    TRY(saver_request(server->keeper->saver, MANUAL_DESCRIPTION, error));
    for (size_t i = 0; i < awaiting->count; i++)
        if (uuid_equal(awaiting->items[i], caller))
            return ERR_NONE;
    array_push(awaiting, caller);
    return ERR_NONE;
}

static void prepare_world(Server *server)
{
    Keeper *keeper = server->keeper;
    Error error;
    if (replay(server, &error) != ERR_NONE) {
        saver_destroy(keeper->saver, false);
        keeper->saver = saver_create(server->game->world, (SaveTarget){0}, &server->options);
        server_log(server, TOPIC, "%s", error.message);
    }
    // A save that was asked for meanwhile is the new world's.
    if (keeper->awaiting_start.count && saver_request(keeper->saver, MANUAL_DESCRIPTION, &error) != ERR_NONE)
        while (keeper->awaiting_start.count)
            keeper_answer(server, keeper->awaiting_start.items[--keeper->awaiting_start.count], LINE_ERROR,
                          "%s", error.message);
}

void keeper_switch_world(Server *server, Session *session)
{
    recording_note_world(server, session);
    World *world = session->world;
    saver_destroy(server->keeper->saver, true);
    if (session->target.file && !session->target.claim) // the old saver had it
        session->target.claim = file_claim(world_file_path(session->target.file));
    adopt_session(server->keeper, world, session, &server->options);
    server_replace_world(server, world, prepare_world);
}

void keeper_switch_file(Server *server, Session *session)
{
    saver_destroy(server->keeper->saver, true);
    adopt_session(server->keeper, server->game->world, session, &server->options);
}

void keeper_welcome(Server *server, Client *client)
{
    const Keeper *keeper = server->keeper;
    send_status(server, client);
    if (keeper->session.is_unkept)
        send_notice(server, client, "This world was uploaded, and what is built in it will not be kept");
    else if (keeper->greeting && client_is_host(client))
        send_notice(server, client, keeper->greeting);
}

void keeper_part(Server *server, Client *client)
{
    transfers_part(server, client);
}

Err keeper_take(Server *server, Client *client, const Message *message, Error *error)
{
    if (message->kind == MESSAGE_UPLOAD)
        return transfers_take_piece(server, client, &message->piece, error);
    TRY(member_check(server->game, client->member, PERMISSION_SAVE, error));
    return saver_request(server->keeper->saver, MANUAL_DESCRIPTION, error);
}

const char *keeper_title(const Keeper *keeper)
{
    return keeper->session.title;
}

bool keeper_is_journalling(Keeper *keeper)
{
    return saver_is_journalling(keeper->saver);
}

void keeper_wait(Keeper *keeper)
{
    saver_wait(keeper->saver);
    background_wait(&keeper->tasks.background);
}
