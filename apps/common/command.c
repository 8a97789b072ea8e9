#include "apps/common/command.h"

#include "apps/common/console.h"
#include "base/text.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What getopt_long returns for a word that is no option, and for an option that has no letter.
enum { CODE_OPERAND = 1, CODE_FIRST_LONG = 256 };

size_t command_option_count(const Command *command)
{
    size_t count = 0;
    while (count < COMMAND_MAX_OPTIONS && command->options[count].name)
        count++;
    return count;
}

static int option_code(const Command *command, size_t index)
{
    return command->options[index].letter ? command->options[index].letter : CODE_FIRST_LONG + (int)index;
}

char *command_synopsis(const Command *command)
{
    char *synopsis = text_copy(command->name ? command->name : "");
    for (size_t i = 0; i < COMMAND_MAX_OPERANDS && command->operands[i]; i++) {
        char *longer = text_format("%s%s%s", synopsis, synopsis[0] ? " " : "", command->operands[i]);
        free(synopsis);
        synopsis = longer;
    }
    return synopsis;
}

static void print_option(const Option *option)
{
    const char letter[] = {'-', option->letter, ',', '\0'};
    const int width = printf("  %3s --%s %s", option->letter ? letter : "", option->name,
                             option->value ? option->value : "");
    enum { HELP_COLUMN = 26 };
    if (width < HELP_COLUMN)
        printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
    else
        printf("\n%*s%s\n", HELP_COLUMN, "", option->help);
}

void command_print_options(const Command *command)
{
    for (size_t i = 0; i < command_option_count(command); i++)
        print_option(&command->options[i]);
    print_option(&(Option){.name = "help", .help = "Shows this help.", .letter = 'h'});
}

static void print_help(const Command *command)
{
    char *synopsis = command_synopsis(command);
    printf("Usage: %s %s%s[OPTIONS]\n\n%s\n", program_name, synopsis, *synopsis ? " " : "", command->summary);
    free(synopsis);
    if (command->details)
        printf("%s\n", command->details);
    if (command->print_choices) {
        putchar('\n');
        command->print_choices();
    }
    printf("\nOptions:\n");
    command_print_options(command);
}

int call_refuse(const Call *call, const char *format, ...)
{
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *name = call->command->name;
    console_say("%s (see '%s %s%s--help')", cause, program_name, name ? name : "", name ? " " : "");
    return STATUS_WRONG_CALL;
}

static int take_operand(Call *call, const char *word)
{
    for (size_t i = 0; i < COMMAND_MAX_OPERANDS && call->command->operands[i]; i++) {
        if (!call->operands[i]) {
            call->operands[i] = word;
            return STATUS_OK;
        }
    }
    return call_refuse(call, "unexpected argument '%s'", word);
}

// `word` is the one that getopt_long was reading.
static int take_code(Call *call, int code, const char *word)
{
    if (code == CODE_OPERAND)
        return take_operand(call, optarg);
    if (code == ':')
        return call_refuse(call, "%s needs a value", word);
    for (size_t i = 0; i < command_option_count(call->command); i++) {
        if (option_code(call->command, i) == code) {
            call->is_repeated[i] = call->values[i];
            call->values[i] = call->command->options[i].value ? optarg : "";
            return STATUS_OK;
        }
    }
    return call_refuse(call, "unknown option '%s'", word);
}

static int parse(Call *call, int word_count, char **words, bool *wants_help)
{
    struct option longs[COMMAND_MAX_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    // The dash yields operands in order, whatever POSIXLY_CORRECT says; the colon silences getopt's messages.
    char letters[2 * COMMAND_MAX_OPTIONS + 4] = "-:h", *end = letters + strlen(letters);
    for (size_t i = 0; i < command_option_count(call->command); i++) {
        const Option *option = &call->command->options[i];
        longs[i + 1] = (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                                       option_code(call->command, i)};
        if (option->letter)
            *end++ = option->letter;
        if (option->letter && option->value)
            *end++ = ':';
    }

    int status = STATUS_OK;
    while (status == STATUS_OK && !*wants_help) {
        const char *word = words[optind];
        const int code = getopt_long(word_count, words, letters, longs, NULL);
        if (code == -1)
            break;
        *wants_help = code == 'h';
        if (!*wants_help)
            status = take_code(call, code, word);
    }
    for (int i = optind; i < word_count && status == STATUS_OK && !*wants_help; i++)
        status = take_operand(call, words[i]);
    return status;
}

int command_run(const Command *command, int word_count, char **words)
{
    return command_run_with(command, word_count, words, NULL);
}

int command_run_with(const Command *command, int word_count, char **words, const void *context)
{
    Call call = {.command = command, .context = context};
    bool wants_help = false;
    const int status = parse(&call, word_count, words, &wants_help);
    if (status != STATUS_OK)
        return status;
    if (wants_help) {
        print_help(command);
        return STATUS_OK;
    }
    for (size_t i = 0; i < COMMAND_MAX_OPERANDS && command->operands[i]; i++)
        if (!call.operands[i] && command->operands[i][0] != '[')
            return call_refuse(&call, "%s is missing", command->operands[i]);
    return command->run(&call);
}

static size_t index_of(const Call *call, const char *name)
{
    const size_t count = command_option_count(call->command);
    size_t index = 0;
    while (index < count && strcmp(call->command->options[index].name, name) != 0)
        index++;
    assert(index < count);
    return index;
}

const char *call_option(const Call *call, const char *name)
{
    return call->values[index_of(call, name)];
}

bool call_repeats(const Call *call, const char *name)
{
    return call->is_repeated[index_of(call, name)];
}

bool call_integer(const Call *call, const char *name, int64_t least, int64_t most, int64_t *out)
{
    const char *text = call_option(call, name);
    if (!text)
        return true;
    char *end;
    errno = 0;
    const long long value = strtoll(text, &end, 10);
    if (end == text || *end || errno || value < least || value > most) {
        call_refuse(call, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'", name, least,
                    most, text);
        return false;
    }
    *out = value;
    return true;
}

bool call_size(const Call *call, const char *name, int least, int most, int *width, int *height)
{
    const char *text = call_option(call, name);
    if (!text)
        return true;
    char *end;
    const long across = strtol(text, &end, 10),
               down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : -1;
    if (*end || across < least || across > most || down < least || down > most) {
        call_refuse(call, "--%s takes a size such as 1280x720, each side from %d to %d, not '%s'", name,
                    least, most, text);
        return false;
    }
    *width = (int)across;
    *height = (int)down;
    return true;
}
