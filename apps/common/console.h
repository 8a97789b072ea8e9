// common/console.h: results go to standard output; messages and progress go to standard error.
#pragma once

#include "base/error.h"
#include "base/progress.h"

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

extern const char program_name[]; // each program defines it

// One line on standard error, made printable, so it may quote paths and text from files.
void console_say(const char *format, ...) PRINTF_LIKE(1, 2);
// Says the error's message. Returns STATUS_FAILED.
int console_fail(const Error *error);

// Like printf, but what could steer a terminal, a newline too, becomes '?'. For text from files.
void console_print_text(const char *format, ...) PRINTF_LIKE(1, 2);

// Prints and releases `value`. The output is ASCII, so it cannot steer a terminal either.
void console_print_json(json_t *value);
// Any bytes as a JSON string: broken UTF-8 becomes U+FFFD. NULL gives null.
json_t *json_of_text(const char *text);

// A bar on standard error. It shows only on a terminal, and only once the work has proved to be long.
typedef struct {
    const char *label;
    int64_t next_draw_at;
    bool is_shown;
} Meter;

Progress meter_start(Meter *meter, const char *label); // `meter` and `label` must outlive the work
void meter_stop(Meter *meter);                         // call it before printing anything else

typedef struct {
    char text[sizeof "YYYY-MM-DD hh:mm:ss"];
} UtcText;
UtcText utc_text(int64_t unix_seconds); // "?" if it does not fit
