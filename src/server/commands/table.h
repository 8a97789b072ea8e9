// server/commands/table.h: all the rows, and what can be said of one without running it.
#pragma once

#include "server/commands/command.h"

const CommandGroup *command_group_at(size_t index); // NULL past the last
const Command *command_at(size_t index);            // the same, through all groups

typedef struct {
    char text[64];
} CommandName;

// One of the parts of "a|b|c". False past the last.
bool alternative_at(const char *alternatives, size_t index, CommandName *out);
CommandName command_name(const Command *command); // the usual one

const char *command_skip_slash(const char *line);  // and the spaces before it
const char *command_skip_prefix(const char *name); // "br."
// What follows the command's name in the line, or NULL if the line starts with none of its names.
const char *command_match(const Command *command, const char *line);

size_t command_parameter_count(const Command *command);
// `client` is NULL for the console.
MUST_USE Err command_check_caller(const Server *server, const Client *client, const Command *command,
                                  Error *error);
bool command_is_for(const Server *server, const Client *client, const Command *command);

typedef struct {
    char text[256];
} Usage;
Usage command_usage(const Command *command); // "kick PLAYER [REASON]"

char *commands_as_markdown(void); // the tables of docs/server-commands.md; free() it
