// Finds the row that a line means, runs it, and answers.
#include "server/commands/command.h"

#include "base/text.h"
#include "game/match.h"
#include "game/wiring.h"
#include "server/chat.h"
#include "server/commands/arguments.h"
#include "server/commands/help.h"
#include "server/commands/table.h"
#include "server/keeper.h"
#include "server/people.h"
#include "server/plugins.h"
#include "server/scripting.h"
#include "server/talk_state.h"
#include "server/throttle.h"

#include <stdarg.h>
#include <stdio.h>

static const Pace costly_for_one = {10 * TICKS_PER_SECOND, 4}, costly_for_all = {TICKS_PER_SECOND, 8};

Client *caller_client(const Server *server, Uuid caller)
{
    for (size_t i = 0; i < server->clients.count; i++)
        if (server->clients.items[i]->member && uuid_equal(server->clients.items[i]->peer.id, caller))
            return server->clients.items[i];
    return NULL;
}

PRINTF_LIKE(4, 0)
static void answer(const Server *server, Uuid caller, LineKind kind, const char *format, va_list arguments)
{
    char text[MESSAGE_MAX_TEXT_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    const Client *client = caller_client(server, caller);
    if (client)
        chat_tell(server, client, kind, text);
    else if (uuid_is_zero(caller))
        server_log(server, "Console", "%s%s", kind == LINE_ERROR ? "Error: " : "", text);
    else
        server_log(server, "Command", "for %s, who has left: %s", people_name(server, caller).name, text);
}

void call_answer(const Call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    answer(call->server, call->caller, LINE_ANSWER, format, arguments);
    va_end(arguments);
}

void caller_answer(const Server *server, Uuid caller, LineKind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    answer(server, caller, kind, format, arguments);
    va_end(arguments);
}

Err call_confirm(const Call *call, Error *error, const char *format, ...)
{
    char text[MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Err result = clerk_save(call->server->talk->clerk, error);
    if (result == ERR_NONE) {
        call_answer(call, "%s", text);
        return ERR_NONE;
    }
    error_prefix(error, "%s That is in force, but is not saved", text);
    call_log(call, "%s", error->message);
    return result;
}

void call_log(const Call *call, const char *format, ...)
{
    char text[MESSAGE_MAX_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    server_log(call->server, "Command", "[CallerId: %s] %s: %s", uuid_text(call->caller).text,
               people_name(call->server, call->caller).name, text);
}

Err call_check_outranks(const Call *call, const Argument *player, Error *error)
{
    const Rules *rules = call->server->rules;
    const Uuid linked = rules_resolve(rules, player->id);
    if (uuid_equal(linked, call->caller))
        return error_set(error, ERR_DENIED, "you cannot do that to yourself");
    if (rules_check_outranks(rules, call->caller, player->id, NULL) != ERR_NONE ||
        rules_check_outranks(rules, call->caller, linked, NULL) != ERR_NONE)
        return error_set(error, ERR_DENIED, "%s does not rank below you", player->text);
    return ERR_NONE;
}

Err call_check_self_or_outranks(const Call *call, const Argument *player, Error *error)
{
    return uuid_equal(player->id, call->caller) ? ERR_NONE : call_check_outranks(call, player, error);
}

// Of several rows that do not fit, the caller most likely meant the one with the highest of these.
static size_t closeness(const char *line, const char *rest, const Arguments *arguments, bool is_allowed)
{
    const size_t fit = 2 * arguments->understood + !arguments->is_miscounted;
    return ((size_t)(rest - line) * 2 + is_allowed) * 2 * (COMMAND_MAX_PARAMETERS + 1) + fit;
}

static Err choose(const Call *call, const char *line, const Command **out, Arguments *arguments, Error *error)
{
    size_t closest = 0;
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        const char *rest = command_match(command, line);
        if (!rest)
            continue;
        Error misfit, denial;
        const bool is_allowed =
            command_check_caller(call->server, call->client, command, &denial) == ERR_NONE;
        if (arguments_parse(call->server, command, rest, arguments, &misfit) == ERR_NONE) {
            *out = command;
            return is_allowed ? ERR_NONE : error_set(error, denial.code, "%s", denial.message);
        }
        const size_t score = closeness(line, rest, arguments, is_allowed);
        if (score <= closest)
            continue;
        closest = score;
        if (!is_allowed)
            *error = denial;
        else if (misfit.code == ERR_INVALID)
            error_record(error, misfit.code, "%s. Usage: /%s", misfit.message, command_usage(command).text);
        else
            *error = misfit;
    }
    if (!closest)
        help_with_unknown(call, line, error);
    return ERR_INVALID;
}

// By address and for all together, since keys cost nothing. Strangers cannot use up a moderator's turn.
static Err check_pace(const Call *call, Error *error)
{
    const Server *server = call->server;
    if (member_may(server->game, call->actor, PERMISSION_IGNORE_QUOTAS) ||
        member_may(server->game, call->actor, PERMISSION_KICK))
        return ERR_NONE;
    const uint64_t tick = server->game->tick;
    Due *own = due_of_address(&server->talk->costly_by_address, call->client->peer.address);
    const int wait = int_max(pace_seconds_left(costly_for_one, *own, tick),
                             pace_seconds_left(costly_for_all, server->talk->costly, tick));
    if (wait)
        return error_set(error, ERR_LIMIT, "that command is hard work for the server: wait %d s", wait);
    TRY(throttle_allow_steps(server, call->client, 0, error));
    pace_take(costly_for_one, own, tick);
    pace_take(costly_for_all, &server->talk->costly, tick);
    return ERR_NONE;
}

static bool is_ours(const char *line)
{
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (command_match(command, line))
            return true;
    return false;
}

// To the gates, scripts and plugins that have a command of that name. Returns whether there is any.
static bool pass_on(const Call *call, const char *line)
{
    Server *server = call->server;
    const bool is_scripted =
        scripts_have_command(server_scripts(server), line) ||
        tape_number(server->tape, SOURCE_PLUGIN_COMMAND, plugins_have_command(server, line));
    if (is_scripted)
        game_report(server->game, (News){NEWS_COMMAND, .who = call->actor ? call->actor->id : 0}, line);
    return (call->actor && game_run_wired_command(server->game, call->actor, line)) || is_scripted;
}

static Err run(Call *call, const char *line, Error *error)
{
    if (!is_ours(line) && pass_on(call, command_skip_slash(line)))
        return ERR_NONE;
    const Command *command = NULL;
    Arguments arguments;
    TRY(choose(call, line, &command, &arguments, error));
    memcpy(call->arguments, arguments.values, sizeof call->arguments);
    if (command->flags & COMMAND_EDITS)
        TRY(keeper_check_edit(call->server, error));
    if (command->flags & COMMAND_COSTLY)
        TRY(check_pace(call, error));
    TRY(command->run(call, error));
    if (command->flags & COMMAND_LOGGED)
        call_log(call, "%s", command_skip_slash(line));
    return ERR_NONE;
}

// As a console or a script may send it: with tabs, and a line's end.
static void tidy(char *line)
{
    for (size_t length = strlen(line); length && strchr(" \t\r\n", line[length - 1]);)
        line[--length] = 0;
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    text_make_printable(line);
}

Err command_execute(Server *server, Client *client, const char *line)
{
    Call call = {.server = server, .client = client, .actor = client ? client->member : NULL};
    call.caller = actor_id(call.actor);
    char *tidied = text_copy(line);
    tidy(tidied);
    Error error = {0};
    Err result = ERR_NONE;
    if (strlen(tidied) > COMMAND_MAX_BYTES)
        result = error_set(&error, ERR_LIMIT, "a command has at most %d bytes", COMMAND_MAX_BYTES);
    else if (*tidied)
        result = run(&call, tidied, &error);
    if (result != ERR_NONE)
        caller_answer(server, call.caller, LINE_ERROR, "%s", error.message);
    free(tidied);
    return result;
}
