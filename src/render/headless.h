// render/headless.h: an OpenGL context with no window and no display. Draw on a Canvas (render/gl.h).
#pragma once

#include "base/error.h"

typedef struct Headless Headless;

// Makes it current on this thread. Says why if there is no OpenGL 4.5.
MUST_USE Err headless_create(Headless **out, Error *error);
void headless_destroy(Headless *headless);
