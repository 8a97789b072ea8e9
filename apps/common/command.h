// common/command.h: a command is one row: its operands, its options, its help and what it does.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { STATUS_OK, STATUS_FAILED, STATUS_WRONG_CALL };
enum { COMMAND_MAX_OPERANDS = 4, COMMAND_MAX_OPTIONS = 16 };

typedef struct {
    const char *name;  // without the dashes
    const char *value; // what the help calls its value, such as "N"; NULL for a flag
    const char *help;
    char letter; // its short form; zero: none
} Option;

typedef struct Call Call;

typedef struct {
    const char *name;                           // NULL for what a program does with no word
    const char *operands[COMMAND_MAX_OPERANDS]; // such as "FILE"; one in [brackets] may be left out
    const char *summary;                        // one line
    const char *details;                        // for --help; may be NULL
    void (*print_choices)(void);                // lists what an operand may be, for --help; may be NULL
    Option options[COMMAND_MAX_OPTIONS];        // every command also has --help
    int (*run)(const Call *call);               // returns a STATUS_
} Command;

// The words that a command was given. They are borrowed from argv.
struct Call {
    const Command *command;
    const char *operands[COMMAND_MAX_OPERANDS]; // NULL where left out
    const char *values[COMMAND_MAX_OPTIONS];
    bool is_repeated[COMMAND_MAX_OPTIONS];
    const void *context; // from command_run_with()
};

// Parses the words after words[0], then runs the command or prints its help. Returns a STATUS_.
int command_run(const Command *command, int word_count, char **words);
int command_run_with(const Command *command, int word_count, char **words, const void *context);

// Its name and operands, such as "convert IN OUT". The caller frees it.
char *command_synopsis(const Command *command);
void command_print_options(const Command *command);
size_t command_option_count(const Command *command);

// The option's value, "" for a flag, or NULL when it was not given. The command must have that option.
const char *call_option(const Call *call, const char *name);
bool call_repeats(const Call *call, const char *name); // call_option() then gives the last
// Leaves `out` alone if the option was not given. False after saying what is wrong with its value.
bool call_integer(const Call *call, const char *name, int64_t least, int64_t most, int64_t *out);
// The same for "WIDTHxHEIGHT".
bool call_size(const Call *call, const char *name, int least, int most, int *width, int *height);

// Says what is wrong and where the help is. Returns STATUS_WRONG_CALL.
int call_refuse(const Call *call, const char *format, ...) __attribute__((format(printf, 2, 3)));
