#include "server/commands/help.h"

#include "server/commands/listing.h"
#include "server/commands/table.h"

#include <stdio.h>
#include <strings.h>

// How many letters must be added, dropped, changed or swapped. Both are shorter than a CommandName.
static int distance(const char *a, const char *b)
{
    int table[sizeof(CommandName)][sizeof(CommandName)];
    const int rows = (int)strlen(a), columns = (int)strlen(b);
    int best = 0;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            best = i + j;
            if (i && j)
                best = int_min(int_min(table[i - 1][j], table[i][j - 1]) + 1,
                               table[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && !strncasecmp(a + i - 1, b + j - 2, 1) &&
                !strncasecmp(a + i - 2, b + j - 1, 1))
                best = int_min(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return best;
}

static CommandName first_word(const char *line)
{
    CommandName word;
    line = command_skip_prefix(command_skip_slash(line));
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(line, " "), line);
    return word;
}

void help_with_unknown(const Call *call, const char *line, Error *error)
{
    const CommandName typed = first_word(line);
    CommandName name, nearest = {""};
    int least = strlen(typed.text) > 4 ? 3 : 2;
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        if (!command_is_for(call->server, call->client, command))
            continue;
        for (size_t alias = 0; alternative_at(command->names, alias, &name); alias++) {
            const CommandName word = first_word(name.text);
            if (abs((int)strlen(word.text) - (int)strlen(typed.text)) >= least)
                continue;
            const int away = distance(typed.text, word.text);
            if (away < least) {
                least = away;
                nearest = word;
            }
        }
    }
    if (!least)
        error_record(error, ERR_INVALID, "/%s needs one of the words that /help %s lists", nearest.text,
                     nearest.text);
    else if (nearest.text[0])
        error_record(error, ERR_MISSING, "there is no command /%s: did you mean /%s?", typed.text,
                     nearest.text);
    else
        error_record(error, ERR_MISSING, "there is no command /%s: /help lists yours", typed.text);
}

static Err list_commands(Call *call, Error *error)
{
    (void)error;
    const CommandGroup *group;
    for (size_t i = 0; (group = command_group_at(i)); i++) {
        Listing listing = {.call = call, .title = group->title};
        CommandName last = {""};
        for (const Command *command = group->rows; command < group->rows + group->count; command++) {
            if (!command_is_for(call->server, call->client, command) ||
                strcmp(command_name(command).text, last.text) == 0)
                continue;
            last = command_name(command);
            listing_add(&listing, "%s", last.text);
        }
        listing_end(&listing, NULL);
    }
    call_answer(call, "/help NAME explains one.");
    return ERR_NONE;
}

static void explain_row(const Call *call, const Command *command)
{
    Error denial;
    const bool is_allowed = command_check_caller(call->server, call->client, command, &denial) == ERR_NONE;
    call_answer(call, "/%s: %s%s%s%s", command_usage(command).text, command->help, is_allowed ? "" : " (But ",
                is_allowed ? "" : denial.message, is_allowed ? "" : ".)");
    Listing aliases = {.call = call, .title = "  Also"};
    CommandName alias;
    for (size_t i = 1; alternative_at(command->names, i, &alias); i++)
        listing_add(&aliases, "%s", alias.text);
    listing_end(&aliases, NULL);
}

static Err explain(Call *call, Error *error)
{
    const char *name = call->arguments[0].text;
    bool is_found = false;
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        const char *rest = command_match(command, name);
        const bool is_of_family =
            strcasecmp(first_word(command_name(command).text).text, command_skip_slash(name)) == 0;
        if ((rest && !*rest) || is_of_family) {
            explain_row(call, command);
            is_found = true;
        }
    }
    if (is_found)
        return ERR_NONE;
    help_with_unknown(call, name, error);
    return ERR_MISSING;
}

static void offer_commands(const Server *server, Suggestions *suggestions)
{
    const Command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (command_is_for(server, suggestions_caller(suggestions), command))
            suggest(suggestions, command_name(command).text);
}

// clang-format off
static const Command rows[] = {
    {"help|?", FOR_ANYONE, 0, list_commands, "Lists the commands that you may use.", {{0}}},
    {"help|?", FOR_ANYONE, 0, explain, "Explains a command.", {{"NAME", ARGUMENT_TEXT, .offer = offer_commands}}},
};
// clang-format on

const CommandGroup help_commands = {"Help", rows, COUNT_OF(rows)};
