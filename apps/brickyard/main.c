// The program `brickyard`: picks a command by the first word, and makes sure that its results were written.
#include "apps/brickyard/commands.h"
#include "apps/common/describe.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

const char program_name[] = "brickyard";

// In the order of the help. The one without a name runs when the first word names no other.
static const Command *const commands[] = {
    &play_command,      &join_command,   &info_command,    &convert_command, &new_command,
    &run_command,       &render_command, &check_command,   &repair_command,  &diff_command,
    &revisions_command, &shapes_command, &gallery_command, &bench_command,
};

static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (name && commands[i]->name ? strcmp(commands[i]->name, name) == 0 : commands[i]->name == name)
            return commands[i];
    return NULL;
}

static int print_help(void)
{
    printf("Brickyard, a building sandbox.\n\nUsage:\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        char *synopsis = command_synopsis(commands[i]);
        printf("  brickyard %-17s %s\n", synopsis, commands[i]->summary);
        free(synopsis);
    }
    printf("  brickyard %-17s %s\n", "--version", "Shows the version.");
    const Command *unnamed = find_command(NULL);
    if (unnamed) {
        printf("\nOptions for playing:\n");
        command_print_options(unnamed);
    }
    printf("\n'brickyard COMMAND --help' describes a command.\n"
           "Exit status: 0 for success, 1 for bad input or a failed check, 2 for a wrong call.\n");
    return STATUS_OK;
}

static int refuse_unknown_command(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i]->name && text_distance(word, commands[i]->name) <= 2) {
            console_say("'%s' is neither a command nor a file. Did you mean '%s'?", word, commands[i]->name);
            return STATUS_WRONG_CALL;
        }
    }
    console_say("'%s' is neither a command nor a file (see 'brickyard --help')", word);
    return STATUS_WRONG_CALL;
}

static int dispatch(int count, char **words)
{
    int status;
    if (program_describe(&(Program){"a multiplayer building sandbox", 6, commands, COUNT_OF(commands)}, count,
                         words, &status))
        return status;
    const char *first = count > 1 ? words[1] : "";
    if (strcmp(first, "--version") == 0) {
        printf("Brickyard %s\n", BRICKYARD_VERSION);
        return STATUS_OK;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0) {
        const Command *asked_about = count > 2 ? find_command(words[2]) : NULL;
        return asked_about ? command_run(asked_about, 2, (char *[]){words[2], "--help", NULL}) : print_help();
    }
    const Command *command = find_command(first);
    if (command)
        return command_run(command, count - 1, words + 1);

    const bool is_bare_word = first[0] && first[0] != '-' && !strpbrk(first, "./");
    command = find_command(NULL);
    if (!command || (is_bare_word && !file_exists(first)))
        return refuse_unknown_command(first);
    return command_run(command, count, words);
}

int main(int argc, char **argv)
{
    process_tune_memory();
    signal(SIGXFSZ, SIG_IGN); // a file-size limit is then a failed write like any other
    const int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        console_say("cannot write to standard output: %s", strerror(errno));
        return STATUS_FAILED;
    }
    return status;
}
