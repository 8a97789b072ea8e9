// common/describe.h: a program's manual page and its shell completions, from the rows of its commands.
#pragma once

#include "apps/common/command.h"

typedef struct {
    const char *summary; // what follows its name on a manual page
    int section;         // of the manual
    const Command *const *commands;
    size_t command_count;
} Program;

// Serves `PROGRAM --describe man|bash|zsh|fish`. False if the words ask for something else.
bool program_describe(const Program *program, int word_count, char **words, int *status);
