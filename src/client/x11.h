// client/x11.h: Xlib ends the process when the display or the window is taken away. This gets a word in
// first.
#pragma once

#include <SDL3/SDL_video.h>

// `rescue` is called instead, on whichever thread notices, and must end the process itself.
// Does nothing where the window is not X's.
void x11_on_loss(SDL_Window *window, void (*rescue)(void *display, void *context), void *context);
