// The program `brickyard-gallery`.
#include "apps/common/command.h"
#include "apps/common/console.h"
#include "apps/common/describe.h"
#include "base/text.h"
#include "gallery/gallery.h"
#include "net/signature.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/process.h"

#include <signal.h>
#include <time.h>

const char program_name[] = "brickyard-gallery";

enum { USUAL_PORT = 7780 };

static void log_line(const char *line)
{
    char when[32] = "";
    strftime(when, sizeof when, "%Y-%m-%dT%H:%M:%SZ",
             gmtime_r(&(time_t){clock_unix_seconds()}, &(struct tm){0}));
    fprintf(stderr, "%s %s\n", when, line);
}

static bool are_keys(const char *list)
{
    for (size_t length; (length = strcspn(list += strspn(list, ", "), ", ")); list += length)
        if (length != 64 || strspn(list, "0123456789abcdef") != 64)
            return false;
    return true;
}

static int serve(const GalleryOptions *options)
{
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigprocmask(SIG_BLOCK, &endings, NULL); // before there are threads
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    Gallery *gallery;
    Error error;
    if (gallery_start(options, &gallery, &error) != ERR_NONE)
        return console_fail(&error);
    const bool is_six = strchr(options->bind, ':');
    printf("listening on http://%s%s%s:%u\n", is_six ? "[" : "", options->bind, is_six ? "]" : "",
           gallery_port(gallery));
    fflush(stdout);
    sigwait(&endings, &(int){0});
    gallery_stop(gallery);
    return STATUS_OK;
}

static int run(const Call *call)
{
    if (call_option(call, "version")) {
        printf("Brickyard %s\n", BRICKYARD_VERSION);
        return STATUS_OK;
    }
    int64_t port = USUAL_PORT, patience = 10;
    const char *address = call_option(call, "database"), *moderators = call_option(call, "moderators");
    if (!call_integer(call, "port", 0, UINT16_MAX, &port) ||
        !call_integer(call, "patience", 1, 50, &patience))
        return STATUS_WRONG_CALL;
    if (address && !text_starts_with(address, "postgresql://") && !text_starts_with(address, "postgres://"))
        return call_refuse(call, "--database takes an address that begins with postgresql://");
    if (moderators && !are_keys(moderators))
        return call_refuse(
            call, "--moderators takes keys as 'brickyard gallery key' prints them, with commas between");
    char *folder =
             call_option(call, "data") ? text_copy(call_option(call, "data")) : user_data_path("gallery"),
         *file = text_format("%s/gallery.sqlite", folder);
    Error error;
    int status;
    if (!address && folder_make(folder, &error) != ERR_NONE) {
        error_prefix(&error, "%s", folder);
        status = console_fail(&error);
    } else {
        status = serve(&(GalleryOptions){
            address ? address : file, call_option(call, "bind") ? call_option(call, "bind") : "127.0.0.1",
            (uint16_t)port, moderators, call_option(call, "host"), call_option(call, "behind-proxy"),
            (int)patience, "/proc/self/exe", log_line});
    }
    free(file);
    free(folder);
    return status;
}

static const Command command_line = {
    .summary =
        "Serves a gallery of worlds, prefabs and game modes, and a list of servers, until Ctrl+C or SIGTERM.",
    .options = {{"port", "N", "The TCP port; 0 takes any that is free. Default: 7780.", 0},
                {"bind", "ADDR", "The IP address to listen on. Default: 127.0.0.1.", 0},
                {"data", "DIR", "Holds the SQLite database. Default: ~/.local/share/brickyard/gallery.", 0},
                {"database", "URL", "A postgresql:// address, instead. Any number of copies may share it.",
                 0},
                {"moderators", "KEYS", "Who may hide, delete and ban, with commas between.", 0},
                {"host", "NAME", "Takes only changes that are signed for this host, as in its address.", 0},
                {"behind-proxy", NULL, "Takes each client's address from X-Forwarded-For.", 0},
                {"patience", "SECONDS", "How long a request may stall. Default: 10.", 0},
                {"version", NULL, "Shows the version.", 0}},
    .run = run,
};

int main(int argc, char **argv)
{
    if (argc == 4 && strcmp(argv[1], "--check") == 0)
        return inspection_main(argv[2], argv[3]);
    process_tune_memory();
    int status;
    const Program program = {"serves a gallery of Brickyard builds and servers", 6,
                             (const Command *[]){&command_line}, 1};
    return program_describe(&program, argc, argv, &status) ? status : command_run(&command_line, argc, argv);
}
