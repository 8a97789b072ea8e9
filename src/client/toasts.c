#include "client/toasts.h"

#include "base/text.h"
#include "base/vector.h"
#include "client/phrases.h"
#include "platform/clock.h"

#include <stdarg.h>
#include <string.h>

#define FADE_SECONDS 0.25F

static void drop(Toasts *toasts, int index)
{
    toasts->count--;
    memmove(&toasts->items[index], &toasts->items[index + 1],
            (size_t)(toasts->count - index) * sizeof(Toast));
}

void toasts_advance(Toasts *toasts, int64_t now)
{
    toasts->now = now;
    for (int i = toasts->count - 1; i >= 0; i--)
        if (toasts->items[i].ends_at <= now)
            drop(toasts, i);
}

PRINTF_LIKE(3, 0)
static void format_and_log(const Toasts *toasts, char out[TOAST_BYTES], const char *format, va_list arguments)
{
    vsnprintf(out, TOAST_BYTES, format, arguments);
    text_make_printable(out);
    if (toasts->log)
        fprintf(toasts->log, "%s\n", out);
}

void toasts_show(Toasts *toasts, Tone tone, const char *format, ...)
{
    Toast toast = {.tone = tone};
    va_list arguments;
    va_start(arguments, format);
    format_and_log(toasts, toast.text, format, arguments);
    va_end(arguments);
    snprintf(toast.text, sizeof toast.text, "%.*s", TOAST_BYTES - 1, sentence_of(toast.text).text);
    text_make_printable(toast.text);
    // Long enough to read: two seconds, and one more for every twenty letters.
    toast.ends_at = toasts->now + 2 * NS_PER_SECOND + (int64_t)strlen(toast.text) * NS_PER_SECOND / 20;

    for (int i = toasts->count - 1; i >= 0; i--)
        if (strcmp(toasts->items[i].text, toast.text) == 0)
            drop(toasts, i);
    if (toasts->count == TOASTS_MAX)
        drop(toasts, 0);
    toasts->items[toasts->count++] = toast;
    toasts->shown[tone]++;
}

void toasts_note(const Toasts *toasts, const char *format, ...)
{
    char text[TOAST_BYTES];
    va_list arguments;
    va_start(arguments, format);
    format_and_log(toasts, text, format, arguments);
    va_end(arguments);
}

float toast_opacity(const Toasts *toasts, const Toast *toast)
{
    return float_clamp((float)(toast->ends_at - toasts->now) / NS_PER_SECOND / FADE_SECONDS, 0, 1);
}
