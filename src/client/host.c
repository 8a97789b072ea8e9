#include "client/host.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/pacer.h"
#include "platform/thread.h"

struct Host {
    const char *path;
    ServerOptions options;
    JobGroup loading;
    Jobs *loader;
    _Atomic float fraction;
    // What the load yields.
    Server *server;
    Error failure;
    char *title;

    Mutex *mutex; // held to start or stop the ticker
    Thread *ticker;
    atomic_bool should_stop;
};

static void note_progress(void *context, float fraction)
{
    Host *host = context;
    host->fraction = fraction;
}

static void load(void *context)
{
    Host *host = context;
    if (server_open(host->path, &host->options, &host->server, &host->failure) == ERR_NONE)
        host->title = text_copy(server_title(host->server));
}

static void tick_until_stopped(void *context)
{
    Host *host = context;
    Pacer pacer = pacer_start(TICKS_PER_SECOND, clock_now());
    while (!host->should_stop) {
        for (int due = pacer_take(&pacer, clock_now()); due > 0; due--)
            server_tick(host->server);
        clock_sleep_until(pacer_deadline(&pacer));
    }
}

Host *host_start(const char *path, ServerOptions options)
{
    Host *host = NEW(Host);
    host->path = path;
    host->options = options;
    host->options.progress = (Progress){note_progress, host};
    host->mutex = mutex_create();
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
    mutex_lock(host->mutex);
    const bool has_stopped = host->should_stop;
    if (!has_stopped) {
        *link = server_connect(host->server, local_id());
        *title = host->title;
        host->ticker = thread_start(tick_until_stopped, host);
    }
    mutex_unlock(host->mutex);
    return has_stopped ? error_set(error, ERR_IO, "the server has gone") : ERR_NONE;
}

Err host_stop(Host *host, char **saved_to, Error *error)
{
    Err result = ERR_NONE;
    mutex_lock(host->mutex);
    if (!atomic_exchange(&host->should_stop, true)) {
        jobs_wait(host->loader, &host->loading);
        if (host->ticker)
            thread_join(host->ticker);
        if (host->title)
            result = server_close(host->server, saved_to, error);
    }
    mutex_unlock(host->mutex);
    return result;
}

void host_destroy(Host *host)
{
    jobs_destroy(host->loader);
    mutex_destroy(host->mutex);
    free(host->title);
    free(host);
}
