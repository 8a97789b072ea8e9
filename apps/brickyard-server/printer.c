#include "apps/brickyard-server/printer.h"

#include "base/bytes.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/thread.h"
#include "server/log_file.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WAITING_BYTES = 4 << 20 };

struct Printer {
    void (*show)(void *context, const char *lines);
    void *context;
    Thread *thread;
    atomic_size_t pieces_shown;
    atomic_bool has_ended;

    Mutex *mutex; // for the rest
    Condition *has_work;
    Buffer waiting;
    size_t lines_left_out; // after those that wait
    bool should_stop;
};

void print_directly(const char *text)
{
    for (size_t left = strlen(text); left;) {
        const ssize_t written = write(STDOUT_FILENO, text, left);
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

// In small pieces, so that a slow reader can be told from one who has stalled.
static void show_in_pieces(Printer *printer, const char *text, size_t size)
{
    while (size) {
        const char *last = size > PIPE_BUF ? memchr(text + PIPE_BUF, '\n', size - PIPE_BUF) : NULL;
        const size_t length = last ? (size_t)(last + 1 - text) : size;
        char *piece = text_from_bytes(text, length);
        printer->show(printer->context, piece);
        free(piece);
        printer->pieces_shown++;
        text += length;
        size -= length;
    }
}

static void note_gap(Buffer *lines, size_t count)
{
    char *text = text_format("%zu lines are only in the log file, as nothing was reading this", count);
    char *line = log_line_format(clock_unix_milliseconds(), 0, "Console", text);
    write_bytes(lines, line, strlen(line));
    free(line);
    free(text);
}

static void print_until_stopped(void *context)
{
    Printer *printer = context;
    for (bool is_last = false; !is_last;) {
        mutex_lock(printer->mutex);
        while (!printer->waiting.count && !printer->should_stop)
            condition_wait(printer->has_work, printer->mutex);
        Buffer lines = printer->waiting;
        if (printer->lines_left_out)
            note_gap(&lines, printer->lines_left_out);
        printer->waiting = (Buffer){0};
        printer->lines_left_out = 0;
        is_last = printer->should_stop;
        mutex_unlock(printer->mutex);
        show_in_pieces(printer, (const char *)lines.items, lines.count);
        array_free(&lines);
    }
    printer->has_ended = true;
}

Printer *printer_start(void (*show)(void *context, const char *lines), void *context)
{
    Printer *printer = NEW(Printer);
    printer->show = show;
    printer->context = context;
    printer->mutex = mutex_create();
    printer->has_work = condition_create();
    printer->thread = thread_start(print_until_stopped, printer);
    return printer;
}

void printer_add(Printer *printer, const char *line)
{
    mutex_lock(printer->mutex);
    if (printer->waiting.count < MOST_WAITING_BYTES)
        write_bytes(&printer->waiting, line, strlen(line));
    else
        printer->lines_left_out++;
    condition_wake_all(printer->has_work);
    mutex_unlock(printer->mutex);
}

bool printer_stop(Printer *printer)
{
    mutex_lock(printer->mutex);
    printer->should_stop = true;
    condition_wake_all(printer->has_work);
    mutex_unlock(printer->mutex);
    size_t shown = printer->pieces_shown;
    for (int64_t shown_at = clock_now(); !printer->has_ended;) {
        if (shown != printer->pieces_shown) {
            shown = printer->pieces_shown;
            shown_at = clock_now();
        }
        if (clock_seconds_since(shown_at) > 2)
            return false;
        clock_sleep_until(clock_now() + NS_PER_SECOND / 1000);
    }
    thread_join(printer->thread);
    condition_destroy(printer->has_work);
    mutex_destroy(printer->mutex);
    free(printer);
    return true;
}
