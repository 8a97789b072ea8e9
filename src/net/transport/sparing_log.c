#include "net/transport/sparing_log.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

enum { CATCH_UP_SECONDS = 10 };

void sparing_log(SparingLog *log, int64_t now_ns, const char *format, ...)
{
    if (!log->write)
        return;
    if (!rate_take(&log->rate, 1, log->lines_per_second, log->burst, now_ns)) {
        if (log->left_out++ == 0)
            log->first_left_out_ns = now_ns;
        return;
    }
    char line[640];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    text_make_printable(line);
    log->write(log->context, line);
}

void sparing_log_catch_up(SparingLog *log, int64_t now_ns)
{
    if (!log->left_out || seconds_between(log->first_left_out_ns, now_ns) < CATCH_UP_SECONDS)
        return;
    char line[80];
    snprintf(line, sizeof line, "%zu more connections were refused or dropped", log->left_out);
    log->left_out = 0;
    log->write(log->context, line);
}
