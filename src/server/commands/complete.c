// What a line could become.
#include "base/text.h"
#include "platform/folder.h"
#include "server/commands/arguments.h"
#include "server/commands/table.h"
#include "server/people.h"
#include "server/player_name.h"

struct Suggestions {
    const Client *caller;
    const char *line;
    size_t kept;       // bytes of the line that come before the value
    const char *typed; // of the value
    const Command *command;
    bool is_verbatim; // it needs no quotes
    CompletionList *out;
};

static void add(CompletionList *out, char *line, const Command *command)
{
    bool is_wanted = out->count < COMPLETIONS_MAX && strlen(line) <= COMMAND_MAX_BYTES;
    for (size_t i = 0; i < out->count; i++)
        is_wanted &= strcmp(out->items[i].line, line) != 0;
    if (is_wanted)
        array_push(out,
                   (Completion){line, text_format("%s: %s", command_usage(command).text, command->help)});
    else
        free(line);
}

void suggest(Suggestions *suggestions, const char *value)
{
    if (suggestions->out->count >= COMPLETIONS_MAX || !name_starts_with(value, suggestions->typed))
        return;
    add(suggestions->out,
        text_format("%.*s%s", (int)suggestions->kept, suggestions->line,
                    suggestions->is_verbatim ? value : word_quoted(value).text),
        suggestions->command);
}

void suggest_files(Suggestions *suggestions, const char *folder)
{
    FolderListing listing = folder_list(folder);
    for (size_t i = 0; i < listing.count; i++)
        suggest(suggestions, listing.items[i]);
    folder_listing_free(&listing);
}

const Client *suggestions_caller(const Suggestions *suggestions)
{
    return suggestions->caller;
}

static void suggest_each(Suggestions *suggestions, const char *alternatives)
{
    CommandName value;
    for (size_t i = 0; alternative_at(alternatives, i, &value); i++)
        suggest(suggestions, value.text);
}

static void suggest_person(void *context, Uuid id, const char *name, Acquaintance acquaintance)
{
    (void)id;
    (void)acquaintance;
    suggest(context, name);
}

static void suggest_values(const Server *server, const Parameter *parameter, Suggestions *suggestions)
{
    // Those who are away may be thousands, so they are offered to those with a role, once a letter is typed.
    const Uuid caller = suggestions->caller ? suggestions->caller->peer.id : CONSOLE;
    const bool is_narrowed = *suggestions->typed && parameter->kind != ARGUMENT_PRESENT &&
                             rules_rank(server->rules, caller) > RANK_DEFAULT;
    if (parameter->offer)
        parameter->offer(server, suggestions);
    switch (parameter->kind) {
    case ARGUMENT_CHOICE:
        suggest_each(suggestions, parameter->choices);
        break;
    case ARGUMENT_FLAG:
        suggest_each(suggestions, "on|off");
        break;
    case ARGUMENT_DURATION:
        suggest_each(suggestions, "10m|1h|1d|7d|forever");
        break;
    case ARGUMENT_PLAYER:
    case ARGUMENT_PRESENT:
    case ARGUMENT_OWNER:
    case ARGUMENT_ACCOUNT:
        people_visit(server, is_narrowed ? KNOWN_BY_IMPORT : KNOWN_AS_PRESENT, suggest_person, suggestions);
        if (parameter->kind == ARGUMENT_OWNER)
            suggest(suggestions, "public");
        break;
    case ARGUMENT_ROLE:
        for (size_t i = 0; i < rules_role_count(server->rules); i++)
            suggest(suggestions, rules_role_at(server->rules, i)->name);
        break;
    case ARGUMENT_PERMISSION:
        for (Permission permission = 0; permission < PERMISSION_COUNT; permission++)
            suggest(suggestions, permission_info(permission)->key);
        break;
    case ARGUMENT_ZONE:
        for (size_t i = 0; i < server->game->zones.list.count; i++)
            suggest(suggestions, server->game->zones.list.items[i].name);
        break;
    default:
        break;
    }
}

// False if the line has gone past the command's last parameter.
static bool complete_argument(const Server *server, const char *rest, Suggestions suggestions)
{
    for (size_t i = 0; i < command_parameter_count(suggestions.command); i++) {
        const Parameter *parameter = &suggestions.command->parameters[i];
        for (int part = 0; part < (parameter->kind == ARGUMENT_POSITION ? 3 : 1); part++) {
            const char *start = rest + strspn(rest, " ");
            Word word = {0};
            const bool is_last = !word_next(&rest, &word) || !*rest;
            if (!is_last && parameter->kind != ARGUMENT_TEXT)
                continue;
            suggestions.kept = (size_t)(start - suggestions.line);
            suggestions.is_verbatim = parameter->kind == ARGUMENT_TEXT;
            suggestions.typed = suggestions.is_verbatim ? start : word.text;
            suggest_values(server, parameter, &suggestions);
            return true;
        }
    }
    return false;
}

// Offers the first of the command's names that fits, in the spelling that was begun.
static void complete_name(Suggestions suggestions)
{
    suggestions.typed = command_skip_prefix(command_skip_slash(suggestions.line));
    suggestions.kept = (size_t)(suggestions.typed - suggestions.line);
    suggestions.is_verbatim = true;
    CommandName name;
    for (size_t i = 0; alternative_at(suggestions.command->names, i, &name); i++) {
        if (name_starts_with(command_skip_prefix(name.text), suggestions.typed)) {
            suggest(&suggestions, command_skip_prefix(name.text));
            return;
        }
    }
}

void command_complete(const Server *server, const Client *client, const char *line, CompletionList *out)
{
    if (strlen(line) > COMMAND_MAX_BYTES)
        return;
    char *printable = text_copy(line);
    text_make_printable(printable);
    const Command *command, *being_typed = NULL;
    for (size_t i = 0; (command = command_at(i)); i++) {
        if (!command_is_for(server, client, command))
            continue;
        const Suggestions suggestions = {.caller = client, .line = printable, .command = command, .out = out};
        const char *rest = command_match(command, printable);
        if (!rest || !*rest)
            complete_name(suggestions);
        else if (complete_argument(server, rest, suggestions) && !being_typed)
            being_typed = command;
    }
    if (!out->count && being_typed) // for its hint
        add(out, text_copy(printable), being_typed);
    free(printable);
}
