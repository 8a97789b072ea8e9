// net/transport/sparing_log.h: a log that strangers cannot fill. It counts the lines that it leaves out.
#pragma once

#include "base/error.h"
#include "net/transport/rate.h"

#include <stddef.h>

typedef struct {
    void (*write)(void *context, const char *line); // may be NULL
    void *context;
    double lines_per_second, burst;
    Rate rate;
    size_t left_out;
    int64_t first_left_out_ns;
} SparingLog;

void sparing_log(SparingLog *log, int64_t now_ns, const char *format, ...) PRINTF_LIKE(3, 4);
// Says how many lines were left out, at most every ten seconds.
void sparing_log_catch_up(SparingLog *log, int64_t now_ns);
