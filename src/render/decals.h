// render/decals.h: draws a frame's decals, in two calls.
#pragma once

#include "render/gl.h"
#include "render/renderer.h"
#include "render/view.h"

typedef struct {
    GLuint layout, buffer;
} Decals;

Decals decals_create(void);
void decals_destroy(const Decals *decals);
// With blending and the depth test on, and the program in use.
void decals_draw(const Decals *decals, const View *view, const Frame *frame);
