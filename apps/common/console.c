#include "apps/common/console.h"

#include "apps/common/command.h"
#include "base/bytes.h"
#include "base/text.h"
#include "base/vector.h"
#include "platform/clock.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

PRINTF_LIKE(2, 0) static void print_printable(FILE *stream, const char *format, va_list arguments)
{
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    text_make_printable(text);
    fputs(text, stream);
    free(text);
}

void console_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program_name);
    print_printable(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

int console_fail(const Error *error)
{
    console_say("%s", error->message);
    return STATUS_FAILED;
}

void console_print_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_printable(stdout, format, arguments);
    va_end(arguments);
}

void console_print_json(json_t *value)
{
    // main() reports a failed write.
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(value);
}

json_t *json_of_text(const char *text)
{
    if (!text)
        return json_null();
    Buffer valid = {0};
    while (*text) {
        char encoded[4];
        write_bytes(&valid, encoded, text_encode(text_next(&text), encoded));
    }
    write_u8(&valid, 0);
    json_t *string = json_string((const char *)valid.items);
    array_free(&valid);
    return string;
}

static void draw_meter(void *context, float fraction)
{
    static const char full[] = "##############################";
    const int width = (int)sizeof full - 1;
    Meter *meter = context;
    if (clock_now() < meter->next_draw_at)
        return;
    const float done = float_clamp(fraction, 0, 1);
    fprintf(stderr, "\r%s [%-*.*s] %3d%%", meter->label, width, (int)(done * (float)width), full,
            (int)(done * 100));
    meter->next_draw_at = clock_now() + NS_PER_SECOND / 10;
    meter->is_shown = true;
}

Progress meter_start(Meter *meter, const char *label)
{
    *meter = (Meter){.label = label, .next_draw_at = clock_now() + NS_PER_SECOND / 4};
    return isatty(STDERR_FILENO) ? (Progress){draw_meter, meter} : (Progress){0};
}

void meter_stop(Meter *meter)
{
    if (meter->is_shown)
        fputs("\r\033[K", stderr);
    meter->is_shown = false;
}

UtcText utc_text(int64_t unix_seconds)
{
    struct tm parts;
    UtcText when;
    return gmtime_r(&(time_t){unix_seconds}, &parts) &&
                   strftime(when.text, sizeof when.text, "%Y-%m-%d %H:%M:%S", &parts)
               ? when
               : (UtcText){"?"};
}
