#include "net/dialer_thread.h"

#include "platform/clock.h"
#include "platform/thread.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

// After waking, so that the messages of one frame, or the acknowledgements of one burst, share a datagram.
enum { GATHER_NS = 500000 };

struct DialerThread {
    Thread *thread;
    Mutex *mutex; // guards the dialer's status
    Dialer *dialer;
    int bell; // an eventfd
    atomic_bool is_stopping;
};

static void ring(void *context)
{
    const DialerThread *thread = context;
    eventfd_write(thread->bell, 1);
}

static void run(void *context)
{
    DialerThread *thread = context;
    while (!thread->is_stopping) {
        mutex_lock(thread->mutex);
        dialer_pump(thread->dialer, clock_now());
        mutex_unlock(thread->mutex);

        struct pollfd sources[] = {{.fd = thread->bell, .events = POLLIN},
                                   {.fd = dialer_socket(thread->dialer), .events = POLLIN}};
        poll(sources, COUNT_OF(sources), dialer_sleep_ms(thread->dialer));
        clock_sleep_until(clock_now() + GATHER_NS);
        eventfd_t rings;
        eventfd_read(thread->bell, &rings);
    }
}

Err dialer_thread_start(const DialerOptions *options, DialerThread **out, Pipe **pipe, Error *error)
{
    const int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bell < 0)
        return error_set(error, ERR_IO, "cannot start to connect: %s", strerror(errno));
    Dialer *dialer;
    const Err result = dialer_open(options, &dialer, pipe, error);
    if (result != ERR_NONE) {
        close(bell);
        return result;
    }
    DialerThread *thread = NEW(DialerThread);
    thread->mutex = mutex_create();
    thread->dialer = dialer;
    thread->bell = bell;
    dialer_watch(dialer, ring, thread);
    thread->thread = thread_start(run, thread);
    *out = thread;
    return ERR_NONE;
}

void dialer_thread_stop(DialerThread *thread)
{
    if (!thread)
        return;
    thread->is_stopping = true;
    ring(thread);
    thread_join(thread->thread);
    dialer_close(thread->dialer);
    close(thread->bell);
    mutex_destroy(thread->mutex);
    free(thread);
}

DialerStatus dialer_thread_status(DialerThread *thread)
{
    mutex_lock(thread->mutex);
    const DialerStatus status = dialer_status(thread->dialer);
    mutex_unlock(thread->mutex);
    return status;
}
