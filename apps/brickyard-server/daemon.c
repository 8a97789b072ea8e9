#include "apps/brickyard-server/daemon.h"

#include "apps/brickyard-server/desk.h"
#include "apps/common/command.h"
#include "apps/common/console.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/file_claim.h"
#include "server/service.h"
#include "server/settings_file.h"

#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// Where Brickadia keeps them under its -UserDir. They are only read.
#define BRICKADIA_SETTINGS "Saved/Config/LinuxServer/GameUserSettings.ini"
#define BRICKADIA_WORLDS "Saved/Worlds"

typedef struct {
    const DaemonOptions *options;
    sigset_t stop_signals;
    FileClaim *claim;
    Desk *desk;
    KeyPair keys;
    Jobs *jobs;
    Meter meter;
    Service *service;
} Daemon;

// The signals that stop it stay pending, in every thread, until the loop asks for them. So none interrupts a
// load or a save.
static void take_over_signals(Daemon *daemon)
{
    static const int harmless[] = {SIGPIPE, SIGXFSZ, SIGTTIN, SIGTTOU};
    for (size_t i = 0; i < COUNT_OF(harmless); i++)
        signal(harmless[i], SIG_IGN);
    sigemptyset(&daemon->stop_signals);
    sigaddset(&daemon->stop_signals, SIGTERM);
    sigaddset(&daemon->stop_signals, SIGINT);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // as under nohup
        sigaddset(&daemon->stop_signals, SIGHUP);
    sigprocmask(SIG_BLOCK, &daemon->stop_signals, NULL);
}

static char *data_path(const Daemon *daemon, const char *name)
{
    return text_format("%s/%s", daemon->options->data_folder, name);
}

static Err make_folder(const char *folder, Error *error)
{
    struct stat status;
    const bool is_new = stat(folder, &status) != 0;
    Err result = folder_make(folder, error);
    if (result == ERR_NONE && (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode)))
        result = error_set(error, ERR_IO, "it is not a folder");
    if (result == ERR_NONE && is_new)
        chmod(folder, status.st_mode & (S_IRWXU | S_IRWXG));
    if (result != ERR_NONE)
        error_prefix(error, "%s", folder);
    return result;
}

// The key stands for the folder, in which a world may be saved too.
static Err claim_folder(Daemon *daemon, Error *error)
{
    const char *folder = daemon->options->data_folder;
    TRY(make_folder(folder, error));
    char *key = data_path(daemon, SERVER_KEY_FILE_NAME);
    Err result = key_pair_open(key, &daemon->keys, error);
    if (result == ERR_NONE && !(daemon->claim = file_claim(key)))
        result = error_set(error, ERR_DENIED,
                           "%s: another server is using this folder: choose one with --data", folder);
    free(key);
    return result;
}

// A host who comes from Brickadia keeps their name, and above all their password.
static Err create_settings(const Daemon *daemon, const char *path, Error *error)
{
    Settings settings = settings_dedicated();
    char *theirs = data_path(daemon, BRICKADIA_SETTINGS);
    const bool has_theirs = file_exists(theirs);
    Err result = has_theirs ? settings_read(theirs, &settings, (Log){0}, error) : ERR_NONE;
    result = result ? result : settings_create(path, &settings, error);
    if (result == ERR_NONE)
        desk_say(daemon->desk, "Settings", "wrote %s%s%s", path, has_theirs ? " from " : "",
                 has_theirs ? theirs : "");
    free(theirs);
    return result;
}

static Err read_settings(const Daemon *daemon, Settings *out, Error *error)
{
    *out = settings_dedicated();
    char *path = data_path(daemon, SETTINGS_FILE_NAME);
    Err result = file_exists(path) ? ERR_NONE : create_settings(daemon, path, error);
    result = result ? result : settings_read(path, out, desk_log(daemon->desk), error);
    free(path);
    TRY(result);
    return daemon->options->name ? settings_set(out, "name", daemon->options->name, error) : ERR_NONE;
}

static Err open_folder(Daemon *daemon, Settings *settings, Error *error)
{
    TRY(claim_folder(daemon, error));
    char *logs = data_path(daemon, "Logs");
    Err result = desk_open(logs, &daemon->desk, error);
    result = result ? result : read_settings(daemon, settings, error);
    free(logs);
    return result;
}

// The caller frees it. A name that is found nowhere is left as it is, for the error to name.
static char *find_world(const Daemon *daemon)
{
    static const char *const folders[] = {"Worlds", BRICKADIA_WORLDS};
    const char *world = daemon->options->world;
    struct stat status;
    const bool is_path = strchr(world, '/') || (stat(world, &status) == 0 && !S_ISDIR(status.st_mode));
    for (size_t i = 0; i < COUNT_OF(folders) && !is_path; i++) {
        char *path = text_format("%s/%s/%s%s", daemon->options->data_folder, folders[i], world,
                                 text_ends_with_any_case(world, ".brdb") ? "" : ".brdb");
        if (file_exists(path))
            return path;
        free(path);
    }
    return text_copy(world);
}

static Err start(Daemon *daemon, Error *error)
{
    const DaemonOptions *options = daemon->options;
    Settings settings;
    TRY(open_folder(daemon, &settings, error));
    daemon->jobs = jobs_create(0);
    daemon->service = service_create(&(ServerOptions){.jobs = daemon->jobs,
                                                      .progress = meter_start(&daemon->meter, "Loading"),
                                                      .settings = &settings,
                                                      .data_folder = options->data_folder,
                                                      .bars_scripts = options->bars_scripts,
                                                      .recording_path = options->recording_path,
                                                      .log = desk_log(daemon->desk),
                                                      .is_dedicated = true});
    TRY(service_listen(daemon->service, options->bind, options->port, &daemon->keys, error));
    char *path = options->world ? find_world(daemon) : NULL;
    const Err result = service_load(daemon->service, path, error);
    meter_stop(&daemon->meter);
    daemon->meter.next_draw_at = INT64_MAX; // a later load must not draw over the console
    free(path);
    return result;
}

static void announce(const Daemon *daemon)
{
    const DaemonOptions *options = daemon->options;
    const Server *server = service_server(daemon->service);
    for (const char *const *flag = options->ignored; *flag; flag++)
        desk_say(daemon->desk, "Init", "%s is ignored: Brickyard has no use for it", *flag);
    desk_say(daemon->desk, "Init", "Brickyard %s hosts the world \"%s\" as \"%s\", with its data in %s",
             BRICKYARD_VERSION, server_title(server), server_settings(server)->name, options->data_folder);
    desk_say(daemon->desk, "Net", "listening on %s:%u (UDP), key %s",
             options->bind ? options->bind : "0.0.0.0", service_port(daemon->service),
             key_fingerprint(&daemon->keys.public_key).text);
    desk_say(
        daemon->desk, "Init",
        "to become admin, join and then type here: grantrole Admin YOURNAME ('help' lists the commands)");
}

static void serve(Daemon *daemon)
{
    Service *service = daemon->service;
    Server *server = service_server(service);
    while (!server_was_told_to_stop(server)) {
        const int number = sigtimedwait(&daemon->stop_signals, NULL, &(struct timespec){0});
        if (number > 0) {
            desk_say(daemon->desk, "Exit", "stopping on SIG%s", sigabbrev_np(number));
            return;
        }
        desk_serve(daemon->desk, server, service_step_count(service));
        for (int due = service_take_due(service); due > 0; due--)
            service_step(service);
        clock_sleep_until(service_deadline(service));
    }
}

static Err host(Daemon *daemon, Error *error)
{
    announce(daemon);
    desk_begin(daemon->desk);
    serve(daemon);
    char *saved_to = NULL;
    const Err result = service_close(daemon->service, &saved_to, error);
    daemon->service = NULL;
    if (result == ERR_NONE)
        desk_say(daemon->desk, "Exit", "stopped%s%s", saved_to ? "; the world is in " : "",
                 saved_to ? saved_to : "");
    free(saved_to);
    return result;
}

int daemon_run(const DaemonOptions *options)
{
    Daemon daemon = {.options = options};
    take_over_signals(&daemon);
    Error error;
    Err result = start(&daemon, &error);
    result = result ? result : host(&daemon, &error);
    if (daemon.service)
        (void)!service_close(daemon.service, NULL, NULL); // it never had a world
    if (result != ERR_NONE && daemon.desk)
        desk_say(daemon.desk, "Exit", "failed: %s", error.message);
    if (daemon.jobs)
        jobs_destroy(daemon.jobs);
    file_claim_release(daemon.claim);

    const bool has_stalled = daemon.desk && !desk_close(daemon.desk);
    if (result != ERR_NONE && (!has_stalled || poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0))
        console_fail(&error);
    const int status = result == ERR_NONE ? STATUS_OK : STATUS_FAILED;
    if (has_stalled)
        _Exit(status);
    return status;
}
