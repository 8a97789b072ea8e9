#include "net/listener_thread.h"

#include "base/text.h"
#include "platform/clock.h"
#include "platform/thread.h"

#include <stdatomic.h>
#include <string.h>

#define LEAD_NS (2 * NS_PER_SECOND / 1000) // by which receiving comes before a tick
#define PATIENCE_NS (NS_PER_SECOND / 50)   // for a tick to end, after which it sends and receives anyway

enum { MOST_LINES = 1024 }; // that wait for a tick

typedef struct {
    Pipe *pipe;
    Peer peer;
} Arrival;

struct ListenerThread {
    Listener *listener; // the thread's, while that runs
    Thread *thread;
    uint16_t port;
    void (*log)(void *context, const char *line);
    void *log_context;
    _Atomic int64_t cpu;

    Mutex *mutex; // guards the rest
    Condition *asked;
    bool should_send, should_stop;
    int64_t next_tick;
    ServerInfo info;
    ARRAY(Arrival) arrivals;
    ARRAY(char *) lines;
};

static void keep_line(void *context, const char *line)
{
    ListenerThread *self = context;
    mutex_lock(self->mutex);
    if (self->lines.count < MOST_LINES)
        array_push(&self->lines, text_copy(line));
    mutex_unlock(self->mutex);
}

static void pass_lines_on(ListenerThread *self)
{
    mutex_lock(self->mutex);
    char **lines = self->lines.items;
    const size_t count = self->lines.count;
    memset(&self->lines, 0, sizeof self->lines);
    mutex_unlock(self->mutex);
    for (size_t i = 0; i < count; i++) {
        if (self->log)
            self->log(self->log_context, lines[i]);
        free(lines[i]);
    }
    free((void *)lines);
}

static void run(void *context)
{
    ListenerThread *self = context;
    int64_t wake_at = clock_now();
    bool has_sent = false; // since it last received
    mutex_lock(self->mutex);
    while (!self->should_stop) {
        const int64_t now = clock_now();
        if (!self->should_send && now < wake_at) {
            condition_wait_until(self->asked, self->mutex, wake_at);
            continue;
        }
        // Never two sends in a row, or a server that is catching up would not hear of anything.
        const bool is_asked = self->should_send, receives = !is_asked || has_sent;
        const bool sends = is_asked || !has_sent;
        wake_at = is_asked ? self->next_tick - LEAD_NS : now + PATIENCE_NS;
        has_sent = is_asked;
        self->should_send = false;
        listener_set_info(self->listener, &self->info);
        mutex_unlock(self->mutex);

        if (receives)
            listener_receive(self->listener, now);
        if (sends || listener_has_backlog(self->listener))
            listener_send(self->listener, clock_now());
        self->cpu = clock_thread_cpu();

        mutex_lock(self->mutex);
        for (Arrival arrival; listener_accept(self->listener, &arrival.pipe, &arrival.peer);)
            array_push(&self->arrivals, arrival);
    }
    mutex_unlock(self->mutex);
}

static void deallocate(ListenerThread *self)
{
    pass_lines_on(self);
    array_free(&self->arrivals);
    condition_destroy(self->asked);
    mutex_destroy(self->mutex);
    free(self);
}

Err listener_thread_start(const ListenerOptions *options, ListenerThread **out, Error *error)
{
    ListenerThread *self = NEW(ListenerThread);
    self->log = options->log;
    self->log_context = options->log_context;
    self->info = options->info;
    self->mutex = mutex_create();
    self->asked = condition_create();
    ListenerOptions own = *options;
    own.log = keep_line;
    own.log_context = self;
    const Err result = listener_open(&own, &self->listener, error);
    if (result != ERR_NONE) {
        deallocate(self);
        return result;
    }
    self->port = listener_port(self->listener);
    self->thread = thread_start(run, self);
    *out = self;
    return ERR_NONE;
}

uint16_t listener_thread_port(const ListenerThread *thread)
{
    return thread->port;
}

int64_t listener_thread_cpu(const ListenerThread *thread)
{
    return thread->cpu;
}

bool listener_thread_accept(ListenerThread *thread, Pipe **pipe, Peer *peer)
{
    mutex_lock(thread->mutex);
    Arrival *arrivals = thread->arrivals.items;
    const bool has_one = thread->arrivals.count > 0;
    if (has_one) {
        *pipe = arrivals->pipe;
        *peer = arrivals->peer;
        memmove(arrivals, arrivals + 1, --thread->arrivals.count * sizeof *arrivals);
    }
    mutex_unlock(thread->mutex);
    return has_one;
}

void listener_thread_flush(ListenerThread *thread, const ServerInfo *info, int64_t next_tick)
{
    mutex_lock(thread->mutex);
    thread->info = *info;
    thread->next_tick = next_tick;
    thread->should_send = true;
    mutex_unlock(thread->mutex);
    condition_wake_all(thread->asked);
    pass_lines_on(thread);
}

void listener_thread_stop(ListenerThread *thread)
{
    if (!thread)
        return;
    mutex_lock(thread->mutex);
    thread->should_stop = true;
    mutex_unlock(thread->mutex);
    condition_wake_all(thread->asked);
    thread_join(thread->thread);
    listener_close(thread->listener);
    for (size_t i = 0; i < thread->arrivals.count; i++)
        pipe_close(thread->arrivals.items[i].pipe, NULL);
    deallocate(thread);
}
