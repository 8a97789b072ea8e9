#include "server/commands/table.h"

#include <assert.h>
#include <stdio.h>
#include <strings.h>

extern const CommandGroup help_commands;
extern const CommandGroup chat_commands;
extern const CommandGroup travel_commands;
extern const CommandGroup arming_commands;
extern const CommandGroup playing_commands;
extern const CommandGroup scripting_commands;
extern const CommandGroup trust_commands;
extern const CommandGroup report_commands;
extern const CommandGroup clearing_commands;
extern const CommandGroup guarding_commands;
extern const CommandGroup role_commands;
extern const CommandGroup zone_commands;
extern const CommandGroup wiring_commands;
extern const CommandGroup environment_commands;
extern const CommandGroup world_commands;
extern const CommandGroup running_commands;

static const CommandGroup *const groups[] = {
    &help_commands,    &chat_commands,      &travel_commands,   &arming_commands,
    &trust_commands,   &report_commands,    &clearing_commands, &guarding_commands,
    &role_commands,    &zone_commands,      &wiring_commands,   &environment_commands,
    &playing_commands, &scripting_commands, &world_commands,    &running_commands,
};

const CommandGroup *command_group_at(size_t index)
{
    return index < COUNT_OF(groups) ? groups[index] : NULL;
}

const Command *command_at(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (index < groups[i]->count)
            return &groups[i]->rows[index];
        index -= groups[i]->count;
    }
    return NULL;
}

bool alternative_at(const char *alternatives, size_t index, CommandName *out)
{
    for (; index; index--) {
        alternatives = strchr(alternatives, '|');
        if (!alternatives)
            return false;
        alternatives++;
    }
    const size_t length = strcspn(alternatives, "|");
    assert(length < sizeof out->text);
    memcpy(out->text, alternatives, length);
    out->text[length] = 0;
    return true;
}

CommandName command_name(const Command *command)
{
    CommandName name;
    alternative_at(command->names, 0, &name);
    return name;
}

const char *command_skip_slash(const char *line)
{
    line += strspn(line, " ");
    return line + (*line == '/');
}

const char *command_skip_prefix(const char *name)
{
    return strncasecmp(name, "br.", 3) == 0 ? name + 3 : name;
}

static const char *match_name(const char *name, const char *line)
{
    while (*name) {
        const size_t length = strcspn(name, " ");
        if (strncasecmp(name, line, length) != 0 || (line[length] && line[length] != ' '))
            return NULL;
        name += length + (name[length] == ' ');
        line += length;
        if (*name)
            line += strspn(line, " ");
    }
    return line;
}

const char *command_match(const Command *command, const char *line)
{
    line = command_skip_prefix(command_skip_slash(line));
    CommandName name;
    for (size_t i = 0; alternative_at(command->names, i, &name); i++) {
        const char *rest = match_name(command_skip_prefix(name.text), line);
        if (rest)
            return rest;
    }
    return NULL;
}

size_t command_parameter_count(const Command *command)
{
    size_t count = 0;
    while (count < COMMAND_MAX_PARAMETERS && command->parameters[count].name)
        count++;
    return count;
}

Err command_check_caller(const Server *server, const Client *client, const Command *command, Error *error)
{
    if (!client && command->flags & COMMAND_IN_GAME)
        return error_set(error, ERR_INVALID, "%s is for a player in the game", command_usage(command).text);
    if (!client || command->permission == FOR_ANYONE)
        return ERR_NONE;
    if (command->permission != FOR_THE_HOST)
        return member_check(server->game, client->member, command->permission, error);
    return client_is_host(client) ? ERR_NONE
                                  : error_set(error, ERR_DENIED, "only the console and the host may do that");
}

bool command_is_for(const Server *server, const Client *client, const Command *command)
{
    return command_check_caller(server, client, command, NULL) == ERR_NONE;
}

Usage command_usage(const Command *command)
{
    Usage usage;
    snprintf(usage.text, sizeof usage.text, "%s", command_name(command).text);
    bool is_optional = false;
    for (size_t i = 0; i < command_parameter_count(command); i++) {
        const Parameter *parameter = &command->parameters[i];
        const size_t length = strlen(usage.text);
        is_optional |= parameter->is_optional;
        snprintf(usage.text + length, sizeof usage.text - length, is_optional ? " [%s]" : " %s",
                 parameter->choices ? parameter->choices : parameter->name);
    }
    return usage;
}

static void write_text(Buffer *out, const char *text)
{
    write_bytes(out, text, strlen(text));
}

static void write_cell(Buffer *out, const char *text)
{
    for (; *text; text++)
        write_text(out, *text == '|' ? "\\|" : (char[]){*text, 0});
}

static void write_row(Buffer *out, const Command *command)
{
    write_text(out, "| `");
    write_cell(out, command_usage(command).text);
    write_text(out, "` | ");
    write_text(out, command->permission == FOR_ANYONE     ? "none"
                    : command->permission == FOR_THE_HOST ? "console or host"
                                                          : permission_info(command->permission)->key);
    write_text(out, " | ");
    write_cell(out, command->help);
    CommandName alias;
    for (size_t i = 1; alternative_at(command->names, i, &alias); i++) {
        write_text(out, i == 1 ? " Also `" : ", `");
        write_text(out, alias.text);
        write_text(out, "`");
    }
    write_text(out, " |\n");
}

char *commands_as_markdown(void)
{
    Buffer out = {0};
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        write_text(&out, "\n### ");
        write_text(&out, groups[i]->title);
        write_text(&out, "\n\n| Command | Permission | Does |\n|---|---|---|\n");
        for (size_t row = 0; row < groups[i]->count; row++)
            write_row(&out, &groups[i]->rows[row]);
    }
    write_u8(&out, 0);
    return (char *)out.items;
}
