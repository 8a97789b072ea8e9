#include "render/headless.h"

#include "base/memory.h"

#include <epoxy/egl.h>

enum { MOST_DEVICES = 8 };

struct Headless {
    EGLDisplay display;
    EGLContext context;
};

static bool try_display(Headless *headless, EGLenum platform, void *device)
{
    static const EGLint wanted[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        4,
        EGL_CONTEXT_MINOR_VERSION,
        5, //
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    EGLContext context = eglBindAPI(EGL_OPENGL_API)
                             ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted)
                             : EGL_NO_CONTEXT;
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    *headless = (Headless){display, context};
    return true;
}

// Some drivers, NVIDIA's among them, are reached only as devices.
static bool try_graphics_cards(Headless *headless)
{
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device") ||
        !eglQueryDevicesEXT(MOST_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        const bool is_software =
            extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
        if (!is_software && try_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

static bool try_surfaceless(Headless *headless)
{
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless") &&
           try_display(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

Err headless_create(Headless **out, Error *error)
{
    Headless headless;
    if (!epoxy_has_egl())
        return error_set(error, ERR_UNSUPPORTED,
                         "drawing without a window needs EGL (libEGL.so.1), which is missing");
    if (!try_graphics_cards(&headless) && !try_surfaceless(&headless))
        return error_set(error, ERR_UNSUPPORTED, "no EGL driver here offers OpenGL 4.5 without a window");
    *out = mem_copy(&headless, 1, sizeof headless);
    return ERR_NONE;
}

void headless_destroy(Headless *headless)
{
    if (!headless)
        return;
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(headless->display, headless->context);
    eglTerminate(headless->display);
    free(headless);
}
