// render/casters.h: draws depth alone, for every kind of shadow map.
#pragma once

#include "render/quad_draws.h"

// What casts shadows, and what draws it.
typedef struct {
    const DrawableList *lists[2];
    Bounds bounds;
    QuadDraws *draws;
    const GLuint *programs;
} Casters;

// Replaces what the view's window covers, in a part of the framebuffer that starts at that pixel.
void casters_draw(const Casters *casters, const View *view, GLuint framebuffer, int x, int y);
void shadow_texture_prepare(GLuint texture); // makes look-ups compare
