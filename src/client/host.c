#include "client/host.h"

#include "base/text.h"
#include "base/words.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/file_claim.h"
#include "platform/thread.h"
#include "server/service.h"
#include "server/settings_file.h"

#include <string.h>

#define FOLDER "hosting"

struct Host {
    const char *path;
    ServerOptions options;
    Settings first_settings;
    char *folder;
    JobGroup loading;
    Jobs *loader;
    _Atomic float fraction;
    // What the load yields.
    Service *service;
    Error failure;
    Error folder_failure; // it runs without its roles and bans
    Error warning;
    char *title;

    Mutex *mutex;        // held to start or stop the ticker, or the port
    Mutex *service_turn; // held to use the service while the ticker runs
    Thread *ticker;
    atomic_bool should_stop;

    // While it is open to others.
    _Atomic uint16_t port;
    PublicKey key;
    FileClaim *claim; // of the key, which stands for the folder
};

static Err read_settings(Settings *out, Error *error)
{
    *out = settings_default();
    char *path = user_data_path(FOLDER "/" SETTINGS_FILE_NAME);
    const Err result = file_exists(path) ? settings_read(path, out, (Log){0}, error) : ERR_NONE;
    free(path);
    return result;
}

Settings host_last_settings(void)
{
    Settings settings;
    return read_settings(&settings, NULL) == ERR_NONE ? settings : settings_default();
}

static void note_progress(void *context, float fraction)
{
    Host *host = context;
    host->fraction = fraction;
}

static bool try_to_load(Host *host, const char *data_folder)
{
    host->options.data_folder = data_folder;
    Service *service = service_create(&host->options);
    if (service_load(service, host->path, &host->failure) == ERR_NONE)
        host->service = service;
    else
        (void)!service_close(service, NULL, NULL); // it has nothing to save
    return host->service;
}

// An error names its file, which tells the folder's from the world's.
static void load(void *context)
{
    Host *host = context;
    if (!try_to_load(host, host->folder) && strstr(host->failure.message, "/" FOLDER "/")) {
        host->warning = host->folder_failure = host->failure;
        error_prefix(&host->warning, "%s", _("roles and bans are not in use"));
        try_to_load(host, NULL);
    }
    if (host->service)
        host->title = text_copy(server_title(service_server(host->service)));
}

static void tick_until_stopped(void *context)
{
    Host *host = context;
    while (!host->should_stop) {
        mutex_lock(host->service_turn);
        for (int due = service_take_due(host->service); due > 0; due--)
            service_step(host->service);
        const int64_t deadline = service_deadline(host->service);
        mutex_unlock(host->service_turn);
        // A server that cannot keep up must still let go for long enough that the window gets its turn.
        const int64_t soonest = clock_now() + NS_PER_SECOND / 2000;
        clock_sleep_until(deadline > soonest ? deadline : soonest);
    }
}

Host *host_start(const char *path, ServerOptions options)
{
    Host *host = NEW(Host);
    host->path = path;
    host->folder = user_data_path(FOLDER);
    if (options.settings)
        host->first_settings = *options.settings;
    else if (read_settings(&host->first_settings, &host->warning) != ERR_NONE)
        error_prefix(&host->warning, "%s", _("the default settings are in use"));
    host->options = options;
    host->options.settings = &host->first_settings;
    host->options.progress = (Progress){note_progress, host};
    host->mutex = mutex_create();
    host->service_turn = mutex_create();
    host->loader = jobs_create(1);
    jobs_submit(host->loader, &host->loading, load, host);
    return host;
}

bool host_has_loaded(const Host *host, float *fraction)
{
    *fraction = host->fraction;
    return jobs_done(&host->loading);
}

Err host_connect(Host *host, Link **link, const char **title, Error *error)
{
    jobs_wait(host->loader, &host->loading);
    if (!host->title)
        return error_set(error, host->failure.code, "%s", host->failure.message);
    KeyPair keys;
    if (local_keys(&keys, &host->warning) != ERR_NONE)
        error_prefix(&host->warning, "%s", _("what you build now will not be marked as yours"));
    mutex_lock(host->mutex);
    const bool has_stopped = host->should_stop;
    if (!has_stopped) {
        *link = server_connect(service_server(host->service), local_id());
        *title = host->title;
        host->ticker = thread_start(tick_until_stopped, host);
    }
    mutex_unlock(host->mutex);
    return has_stopped ? error_set(error, ERR_IO, _("the server has gone")) : ERR_NONE;
}

const char *host_warning(const Host *host)
{
    return host->warning.code ? host->warning.message : NULL;
}

// Others

static void forget_port(Host *host)
{
    host->port = 0;
    file_claim_release(host->claim);
    host->claim = NULL;
}

// Two games that shared the folder would overwrite each other's bans.
static Err claim_folder(Host *host, KeyPair *keys, Error *error)
{
    if (host->folder_failure.code)
        return error_set(error, host->folder_failure.code,
                         "mend or remove this file, and open the world again: %s",
                         host->folder_failure.message);
    char *path = text_format("%s/" SERVER_KEY_FILE_NAME, host->folder);
    const Err result = key_pair_open(path, keys, error);
    host->claim = result == ERR_NONE ? file_claim(path) : NULL;
    free(path);
    TRY(result);
    return host->claim ? ERR_NONE
                       : error_set(error, ERR_DENIED, _("another game of yours is hosting already"));
}

static Err open_port(Host *host, const Settings *settings, const char *bind, uint16_t port, Error *error)
{
    KeyPair keys;
    TRY(claim_folder(host, &keys, error));
    mutex_lock(host->service_turn);
    const Err result = service_listen_with(host->service, settings, bind, port, &keys, error);
    host->key = keys.public_key;
    host->port = service_port(host->service);
    mutex_unlock(host->service_turn);
    if (result != ERR_NONE)
        forget_port(host);
    return result;
}

Err host_open_to_others(Host *host, const Settings *settings, const char *bind, uint16_t port, Error *error)
{
    TRY(settings_check(settings, error));
    Err result = ERR_NONE;
    mutex_lock(host->mutex);
    if (!host->ticker || host->should_stop) {
        result = error_set(error, ERR_INVALID, _("no world is open"));
    } else if (host->port) {
        mutex_lock(host->service_turn);
        server_set_settings(service_server(host->service), settings);
        mutex_unlock(host->service_turn);
    } else {
        result = open_port(host, settings, bind, port, error);
    }
    mutex_unlock(host->mutex);
    return result;
}

void host_close_to_others(Host *host)
{
    mutex_lock(host->mutex);
    if (host->port) {
        mutex_lock(host->service_turn);
        service_stop_listening(host->service);
        mutex_unlock(host->service_turn);
        forget_port(host);
    }
    mutex_unlock(host->mutex);
}

uint16_t host_port(const Host *host)
{
    return host->port;
}

KeyText host_fingerprint(const Host *host)
{
    return host->port ? key_fingerprint(&host->key) : (KeyText){0};
}

Err host_stop(Host *host, char **saved_to, Error *error)
{
    Err result = ERR_NONE;
    mutex_lock(host->mutex);
    if (!atomic_exchange(&host->should_stop, true)) {
        jobs_wait(host->loader, &host->loading);
        if (host->ticker)
            thread_join(host->ticker);
        if (host->service)
            result = service_close(host->service, saved_to, error);
        forget_port(host);
    }
    mutex_unlock(host->mutex);
    return result;
}

void host_destroy(Host *host)
{
    jobs_destroy(host->loader);
    mutex_destroy(host->service_turn);
    mutex_destroy(host->mutex);
    free(host->folder);
    free(host->title);
    free(host);
}
