// The program `brickyard-server`: turns its words and its environment into DaemonOptions.
#include "apps/brickyard-server/daemon.h"
#include "apps/common/command.h"
#include "apps/common/console.h"
#include "apps/common/describe.h"
#include "base/text.h"
#include "net/address.h"
#include "platform/file.h"
#include "platform/process.h"
#include "server/settings.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

const char program_name[] = "brickyard-server";

// How hosts launch Brickadia: -Name or -Name=VALUE, in any letter case.
static const struct {
    const char *flag;
    const char *option; // ours for the same; NULL: it is ignored
} launch_flags[] = {
    {"-World", "world"}, {"-port", "port"}, {"-UserDir", "data"},   {"-MultiHome", "bind"},
    {"-log", NULL},      {"-Token", NULL},  {"-Environment", NULL}, {"-NotInstalled", NULL},
};

// Each stands in for an option that is not given.
static const struct {
    const char *variable, *option;
} variables[] = {{"BRICKADIA_PORT", "port"}, {"BRICKADIA_WORLD", "world"}};

static int refuse_empty_values(const Call *call)
{
    for (const Option *option = call->command->options; option->name; option++) {
        const char *value = call_option(call, option->name);
        if (option->value && value && !*value)
            return call_refuse(call, "--%s needs a value", option->name);
    }
    return STATUS_OK;
}

static int run(const Call *call)
{
    if (call_option(call, "version")) {
        printf("Brickyard %s\n", BRICKYARD_VERSION);
        return STATUS_OK;
    }
    int64_t port = DEFAULT_PORT;
    if (refuse_empty_values(call) != STATUS_OK || !call_integer(call, "port", 0, UINT16_MAX, &port))
        return STATUS_WRONG_CALL;
    Error error;
    const char *name = call_option(call, "name"), *folder = call_option(call, "data");
    if (name && settings_set(&(Settings){0}, "name", name, &error) != ERR_NONE)
        return call_refuse(call, "--%s", error.message);

    char *usual_folder = user_data_path("server");
    const int status = daemon_run(&(DaemonOptions){.data_folder = folder ? folder : usual_folder,
                                                   .world = call_option(call, "world"),
                                                   .bind = call_option(call, "bind"),
                                                   .port = (uint16_t)port,
                                                   .name = name,
                                                   .bars_scripts = call_option(call, "no-scripts"),
                                                   .recording_path = call_option(call, "record"),
                                                   .ignored = call->context});
    free(usual_folder);
    return status;
}

static const Command server_command_line = {
    .summary = "Hosts a Brickyard world, until it gets the command 'stop', Ctrl+C or SIGTERM.",
    .details =
        "It reads commands from standard input: try 'help'. Its settings are in the data folder.\n"
        "Brickadia's -World=, -port= and -UserDir= work too, as do BRICKADIA_WORLD and BRICKADIA_PORT.",
    .options = {{"world", "FILE", "A save of any format, or a world's name. Default: the server's own world.",
                 0},
                {"port", "N", "The UDP port; 0 takes any that is free. Default: 7777.", 0},
                {"bind", "ADDR", "The IPv4 address to listen on. Default: all of them.", 0},
                {"data", "DIR", "The data folder. Default: ~/.local/share/brickyard/server.", 0},
                {"name", "TEXT", "The server's name, for this run.", 0},
                {"no-scripts", NULL, "Leaves worlds' scripts switched off, until 'script on'.", 0},
                {"record", "FILE",
                 "Writes all that reaches it to that new file, for 'brickyard run --replay'.", 0},
                {"version", NULL, "Shows the version.", 0}},
    .run = run,
};

typedef struct {
    ARRAY(char *) words;
    const char *ignored[COUNT_OF(launch_flags) + 1];
} Launch;

// Launchers that use no shell leave the quotes in.
static char *option_word(const char *option, const char *value)
{
    const size_t length = strlen(value);
    const bool is_quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    return text_format("--%s=%.*s", option, (int)length - 2 * is_quoted, value + is_quoted);
}

// Only the flag's name is kept, since a token is a secret.
static void ignore(Launch *launch, const char *flag)
{
    const char **place = launch->ignored;
    while (*place && *place != flag)
        place++;
    *place = flag;
}

static void add_word(Launch *launch, const char *word)
{
    const size_t length = strcspn(word, "=");
    for (size_t i = 0; i < COUNT_OF(launch_flags); i++) {
        const char *flag = launch_flags[i].flag, *option = launch_flags[i].option;
        if (length != strlen(flag) || strncasecmp(word, flag, length) != 0)
            continue;
        if (!option)
            ignore(launch, flag);
        else if (word[length])
            array_push(&launch->words, option_word(option, word + length + 1));
        else
            array_push(&launch->words, text_format("--%s", option));
        return;
    }
    array_push(&launch->words, text_copy(word));
}

// Else the first file to be opened would be read as the console, or have the log written into it.
static void fill_closed_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv)
{
    process_tune_memory();
    fill_closed_streams();
    int status;
    if (program_describe(
            &(Program){"hosts a Brickyard world", 6, (const Command *[]){&server_command_line}, 1}, argc,
            argv, &status))
        return status;
    Launch launch = {0};
    array_push(&launch.words, text_copy(program_name));
    // They come first, because the last of an option counts.
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i].variable);
        if (value && *value)
            array_push(&launch.words, option_word(variables[i].option, value));
    }
    for (int i = 1; i < argc; i++)
        add_word(&launch, argv[i]);
    const int count = (int)launch.words.count;
    array_push(&launch.words, NULL);

    status = command_run_with(&server_command_line, count, launch.words.items, launch.ignored);
    for (int i = 0; i < count; i++)
        free(launch.words.items[i]);
    array_free(&launch.words);
    return status;
}
