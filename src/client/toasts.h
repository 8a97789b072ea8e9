// client/toasts.h: short messages that show for a while. Times are nanoseconds as from clock_now().
#pragma once

#include "base/error.h"

#include <stdint.h>
#include <stdio.h>

typedef enum { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_COUNT } Tone;

enum { TOASTS_MAX = 4, TOAST_BYTES = 640 };

typedef struct {
    char text[TOAST_BYTES];
    Tone tone;
    int64_t ends_at;
} Toast;

// All zero is empty.
typedef struct {
    Toast items[TOASTS_MAX]; // oldest first
    int count;
    uint32_t shown[TONE_COUNT]; // so far
    int64_t now;
    FILE *log; // gets every toast, and notes, a line each; may be NULL
} Toasts;

void toasts_advance(Toasts *toasts, int64_t now);
// Starts it with a capital. One that is showing already only stays longer.
void toasts_show(Toasts *toasts, Tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
// For the log alone.
void toasts_note(const Toasts *toasts, const char *format, ...) PRINTF_LIKE(2, 3);

float toast_opacity(const Toasts *toasts, const Toast *toast);
