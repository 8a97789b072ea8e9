#include "client/window.h"

#include "base/integer.h"
#include "platform/clock.h"

#include <SDL3/SDL.h>
#include <string.h>

static Err start_video(Error *error)
{
    SDL_SetAppMetadata("Brickyard", BRICKYARD_VERSION, "brickyard");
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0"); // closing may still be called off
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    const char *asked_for = SDL_GetHint(SDL_HINT_VIDEO_DRIVER);
    const bool may_be_unseen = asked_for && *asked_for;
    const char *driver = SDL_Init(SDL_INIT_VIDEO) ? SDL_GetCurrentVideoDriver() : NULL;
    // With no display SDL falls back on a driver that shows nothing.
    if (!driver || (!may_be_unseen && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)))
        return error_set(error, ERR_UNSUPPORTED,
                         "there is no display to open a window on; 'brickyard render' needs none");
    return ERR_NONE;
}

static Err create(Window *window, int width, int height, bool is_fullscreen, Error *error)
{
    TRY(start_video(error));
    SDL_InitSubSystem(SDL_INIT_GAMEPAD); // the game plays without
    if (width == 0) {
        SDL_Rect room = {0, 0, 1280, 720};
        SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room);
        width = int_min(int_max(room.w * 3 / 4, 1280), room.w);
        height = int_min(width * 9 / 16, room.h);
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the renderer has its own
    window->handle =
        SDL_CreateWindow("Brickyard", width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY |
                             (is_fullscreen ? SDL_WINDOW_FULLSCREEN : 0));
    if (!window->handle)
        return error_set(error, ERR_UNSUPPORTED, "cannot open a window with OpenGL: %s", SDL_GetError());
    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return error_set(error, ERR_UNSUPPORTED, "the graphics driver does not offer OpenGL 4.5: %s",
                         SDL_GetError());
    SDL_GL_MakeCurrent(window->handle, NULL);
    return ERR_NONE;
}

Err window_open(Window *window, int width, int height, bool is_fullscreen, Error *error)
{
    *window = (Window){0};
    const Err result = create(window, width, height, is_fullscreen, error);
    if (result != ERR_NONE)
        window_close(window);
    return result;
}

void window_close(Window *window)
{
    if (window->context)
        SDL_GL_DestroyContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
    *window = (Window){0};
}

void window_follow_gamepads(const SDL_Event *event)
{
    if (event->type == SDL_EVENT_GAMEPAD_ADDED)
        SDL_OpenGamepad(event->gdevice.which);
    else if (event->type == SDL_EVENT_GAMEPAD_REMOVED)
        SDL_CloseGamepad(SDL_GetGamepadFromID(event->gdevice.which));
}

bool window_can_be_seen(const Window *window)
{
    return !(SDL_GetWindowFlags(window->handle) &
             (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED | SDL_WINDOW_HIDDEN));
}

int64_t window_refresh_period(const Window *window)
{
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->handle));
    return (int64_t)(NS_PER_SECOND / (mode && mode->refresh_rate >= 20 ? (double)mode->refresh_rate : 60));
}

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

// SDL leaks D-Bus's error message where there is no session bus, as under CI.
const char *__lsan_default_suppressions(void)
{
    // The first is glibc's, when any library calls newlocale() while $LOCPATH is set.
    return "leak:__argz_add_sep\n"
           "leak:libdbus-1.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}
#endif
