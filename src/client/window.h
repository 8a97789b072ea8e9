// client/window.h: SDL, a window and its OpenGL 4.5 core context. Main thread only.
#pragma once

#include "base/error.h"

#include <SDL3/SDL_events.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context; // current on no thread at first
} Window;

// A width of zero picks a size that suits the display. After a failure there is nothing to close.
MUST_USE Err window_open(Window *window, int width, int height, bool is_fullscreen, Error *error);
void window_close(Window *window);

void window_follow_gamepads(const SDL_Event *event); // opens them as they come, so that they send events
bool window_can_be_seen(const Window *window);
int64_t window_refresh_period(const Window *window); // nanoseconds
