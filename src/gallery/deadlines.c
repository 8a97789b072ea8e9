#include "gallery/deadlines.h"

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <sys/socket.h>

struct Watch {
    Deadlines *deadlines;
    size_t place;
    int socket;
    int64_t deadline;
    bool is_shut;
};

struct Deadlines {
    Thread *thread;
    Mutex *mutex;
    Condition *stopped;
    bool should_stop;
    ARRAY(Watch *) watches;
};

static void shut(Watch *watch)
{
    static const char answer[] =
        "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Type: application/json\r\n"
        "Content-Length: 39\r\n\r\n{\"error\":\"the request came too slowly\"}";
    (void)!send(watch->socket, answer, sizeof answer - 1, MSG_DONTWAIT | MSG_NOSIGNAL);
    shutdown(watch->socket, SHUT_RDWR);
    watch->is_shut = true;
}

static void patrol(void *context)
{
    Deadlines *deadlines = context;
    mutex_lock(deadlines->mutex);
    while (!deadlines->should_stop) {
        const int64_t now = clock_now();
        for (size_t i = 0; i < deadlines->watches.count; i++) {
            Watch *watch = deadlines->watches.items[i];
            if (watch->deadline && watch->deadline < now && !watch->is_shut)
                shut(watch);
        }
        condition_wait_until(deadlines->stopped, deadlines->mutex, now + NS_PER_SECOND / 4);
    }
    mutex_unlock(deadlines->mutex);
}

Deadlines *deadlines_start(void)
{
    Deadlines *deadlines = NEW(Deadlines);
    *deadlines = (Deadlines){.mutex = mutex_create(), .stopped = condition_create()};
    deadlines->thread = thread_start(patrol, deadlines);
    return deadlines;
}

void deadlines_stop(Deadlines *deadlines)
{
    mutex_lock(deadlines->mutex);
    deadlines->should_stop = true;
    condition_wake_all(deadlines->stopped);
    mutex_unlock(deadlines->mutex);
    thread_join(deadlines->thread);
    condition_destroy(deadlines->stopped);
    mutex_destroy(deadlines->mutex);
    array_free(&deadlines->watches);
    free(deadlines);
}

Watch *watch_begin(Deadlines *deadlines, int socket)
{
    Watch *watch = NEW(Watch);
    mutex_lock(deadlines->mutex);
    *watch = (Watch){deadlines, deadlines->watches.count, .socket = socket};
    array_push(&deadlines->watches, watch);
    mutex_unlock(deadlines->mutex);
    return watch;
}

void watch_end(Watch *watch)
{
    Deadlines *deadlines = watch->deadlines;
    mutex_lock(deadlines->mutex);
    array_end(&deadlines->watches)[-1]->place = watch->place;
    array_remove_unordered(&deadlines->watches, watch->place);
    mutex_unlock(deadlines->mutex);
    free(watch);
}

bool watch_set(Watch *watch, int64_t deadline)
{
    mutex_lock(watch->deadlines->mutex);
    watch->deadline = deadline;
    const bool is_open = !watch->is_shut;
    mutex_unlock(watch->deadlines->mutex);
    return is_open;
}
