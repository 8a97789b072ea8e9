#include "client/x11.h"

#include <SDL3/SDL.h>
#include <sys/socket.h>

typedef int ConnectionNumber(void *display);
typedef void *SetErrorHandler(int (*handler)(void *display, void *event));
typedef void *SetIoErrorHandler(int (*handler)(void *display));
typedef void SetExitHandler(void *display, void (*handler)(void *display, void *context), void *context);

// SDL has Xlib loaded, and keeps it so. Linking to it would make X a need on every desktop.
static SDL_FunctionPointer find_in_xlib(const char *name)
{
    SDL_SharedObject *xlib = SDL_LoadObject("libX11.so.6");
    const SDL_FunctionPointer function = SDL_LoadFunction(xlib, name);
    SDL_UnloadObject(xlib);
    return function;
}

// Only the handler for a lost connection is given a context, so a refused request is made into one. Carrying
// on is no choice: SDL would wait for ever for news of a window that is gone.
static int hang_up(void *display, void *event)
{
    (void)event;
    ConnectionNumber *connection_number = (ConnectionNumber *)find_in_xlib("XConnectionNumber");
    shutdown(connection_number(display), SHUT_RDWR);
    return 0;
}

static int leave_to_exit_handler(void *display)
{
    (void)display;
    return 0;
}

void x11_on_loss(SDL_Window *window, void (*rescue)(void *display, void *context), void *context)
{
    void *display =
        SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_X11_DISPLAY_POINTER, NULL);
    // It came with Xlib 1.7; the others were always there.
    SetExitHandler *set_exit_handler =
        display ? (SetExitHandler *)find_in_xlib("XSetIOErrorExitHandler") : NULL;
    if (!set_exit_handler)
        return;
    set_exit_handler(display, rescue, context);
    ((SetIoErrorHandler *)find_in_xlib("XSetIOErrorHandler"))(leave_to_exit_handler);
    ((SetErrorHandler *)find_in_xlib("XSetErrorHandler"))(hang_up);
}
