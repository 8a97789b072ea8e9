#include "net/pipe.h"

#include "platform/thread.h"

typedef struct Waiting {
    struct Waiting *next;
    Parcel parcel;
} Waiting;

typedef struct Pair Pair;

struct Pipe {
    Pair *pair;
    bool is_closed, is_relayed;
    Error reason;          // for closing
    Waiting *first, *last; // to be received here
    size_t unread_bytes, limit;
    Traffic traffic;
    void (*wake)(void *context);
    void *wake_context;
};

struct Pair {
    Mutex *mutex; // guards both ends
    Pipe ends[2];
};

static Pipe *other_end(const Pipe *pipe)
{
    return &pipe->pair->ends[pipe == &pipe->pair->ends[0]];
}

static void wake_if_watching(const Pipe *pipe)
{
    if (pipe->wake && !pipe->is_closed)
        pipe->wake(pipe->wake_context);
}

void parcel_free(Parcel *parcel)
{
    array_free(&parcel->bytes);
    world_destroy(parcel->world);
    parcel->world = NULL;
}

void pipe_create_pair(Pipe **first, Pipe **second)
{
    Pair *pair = NEW(Pair);
    pair->mutex = mutex_create();
    pair->ends[0] = pair->ends[1] = (Pipe){.pair = pair, .limit = PIPE_FIRST_LIMIT};
    *first = &pair->ends[0];
    *second = &pair->ends[1];
}

void pipe_close(Pipe *pipe, const char *reason)
{
    Pair *pair = pipe->pair;
    mutex_lock(pair->mutex);
    pipe->is_closed = true;
    if (reason)
        error_record(&pipe->reason, ERR_IO, "%s", reason);
    Waiting *unread = pipe->first;
    pipe->unread_bytes = 0;
    wake_if_watching(other_end(pipe));
    const bool is_last = other_end(pipe)->is_closed;
    mutex_unlock(pair->mutex);
    while (unread) {
        Waiting *next = unread->next;
        parcel_free(&unread->parcel);
        free(unread);
        unread = next;
    }
    if (is_last) {
        mutex_destroy(pair->mutex);
        free(pair);
    }
}

void pipe_send(Pipe *pipe, Parcel parcel)
{
    mutex_lock(pipe->pair->mutex);
    Pipe *receiver = other_end(pipe);
    const bool is_wanted = !receiver->is_closed;
    if (is_wanted) {
        Waiting *waiting = mem_copy(&(Waiting){.parcel = parcel}, 1, sizeof *waiting);
        *(receiver->first ? &receiver->last->next : &receiver->first) = waiting;
        receiver->last = waiting;
        receiver->unread_bytes += parcel.bytes.count;
        pipe->traffic.bytes_sent += pipe->is_relayed ? 0 : parcel.bytes.count;
        wake_if_watching(receiver);
    }
    mutex_unlock(pipe->pair->mutex);
    if (!is_wanted)
        parcel_free(&parcel);
}

PipeResult pipe_receive(Pipe *pipe, Parcel *out, Error *error)
{
    mutex_lock(pipe->pair->mutex);
    Waiting *waiting = pipe->first;
    const PipeResult result = waiting ? PIPE_PARCEL : other_end(pipe)->is_closed ? PIPE_CLOSED : PIPE_EMPTY;
    *out = waiting ? waiting->parcel : (Parcel){0};
    if (waiting) {
        pipe->first = waiting->next;
        pipe->unread_bytes -= out->bytes.count;
        pipe->traffic.bytes_received += pipe->is_relayed ? 0 : out->bytes.count;
    }
    if (result == PIPE_CLOSED && error)
        *error = other_end(pipe)->reason;
    mutex_unlock(pipe->pair->mutex);
    free(waiting);
    return result;
}

bool pipe_has_news(const Pipe *pipe)
{
    mutex_lock(pipe->pair->mutex);
    const bool has_news = pipe->first || other_end(pipe)->is_closed;
    mutex_unlock(pipe->pair->mutex);
    return has_news;
}

void pipe_set_limit(Pipe *pipe, size_t message_bytes)
{
    mutex_lock(pipe->pair->mutex);
    pipe->limit = message_bytes;
    mutex_unlock(pipe->pair->mutex);
}

Traffic pipe_traffic(const Pipe *pipe)
{
    mutex_lock(pipe->pair->mutex);
    Traffic traffic = pipe->traffic;
    traffic.backlog += other_end(pipe)->unread_bytes;
    mutex_unlock(pipe->pair->mutex);
    return traffic;
}

size_t pipe_other_limit(const Pipe *pipe)
{
    mutex_lock(pipe->pair->mutex);
    const size_t limit = other_end(pipe)->limit;
    mutex_unlock(pipe->pair->mutex);
    return limit;
}

size_t pipe_other_unread_bytes(const Pipe *pipe)
{
    mutex_lock(pipe->pair->mutex);
    const size_t bytes = other_end(pipe)->unread_bytes;
    mutex_unlock(pipe->pair->mutex);
    return bytes;
}

void pipe_report_traffic(Pipe *pipe, Traffic traffic)
{
    mutex_lock(pipe->pair->mutex);
    other_end(pipe)->is_relayed = true;
    other_end(pipe)->traffic = traffic;
    mutex_unlock(pipe->pair->mutex);
}

void pipe_watch(Pipe *pipe, void (*wake)(void *context), void *context)
{
    mutex_lock(pipe->pair->mutex);
    pipe->wake = wake;
    pipe->wake_context = context;
    mutex_unlock(pipe->pair->mutex);
}
