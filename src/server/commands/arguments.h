// server/commands/arguments.h: turns the words of a line into a command's arguments.
#pragma once

#include "server/commands/command.h"

typedef struct {
    char text[COMMAND_MAX_BYTES + 1];
    bool is_unclosed; // it began with a quote, and the line ended first
} Word;

// Takes one word, or all that is between two quotes, where \" is a quote and \\ a backslash. False at the end
// of the line, which is at most COMMAND_MAX_BYTES long.
bool word_next(const char **cursor, Word *out);
Word word_quoted(const char *text); // as it must be typed

typedef struct {
    Argument values[COMMAND_MAX_PARAMETERS];
    Word words[COMMAND_MAX_PARAMETERS]; // that the values point into
    size_t understood;                  // how many were, before a failure
    bool is_miscounted;                 // the failure is that there are too few or too many
} Arguments;

// `rest` follows the command's name.
MUST_USE Err arguments_parse(const Server *server, const Command *command, const char *rest, Arguments *out,
                             Error *error);

bool number_parse(const char *text, int64_t *out); // whole, not negative, and at most 10^15
// "90s", "10m", "1h30m", "7d", "2w", bare minutes, or "forever", which Brickadia writes as -1.
bool duration_parse(const char *text, int64_t *seconds);

typedef struct {
    char text[48];
} DurationText;
DurationText duration_text(int64_t seconds); // "2 h 5 min"
