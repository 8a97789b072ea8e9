// render/targets.h: the pictures that one frame passes through.
#pragma once

#include "render/gl.h"

// All zero is empty.
typedef struct {
    int width, height;
    GLuint albedo, normal, depth;                                       // of opaque surfaces
    GLuint raw_ambient, ambient;                                        // at half the size
    GLuint light;                                                       // linear, unbounded
    GLuint toned;                                                       // sRGB, before its edges are smoothed
    GLuint to_surfaces, to_raw_ambient, to_ambient, to_light, to_toned; // framebuffers
} Targets;

void targets_resize(Targets *targets, int width, int height); // does nothing if they have that size
void targets_destroy(Targets *targets);

static inline int half_size_of(int pixels)
{
    return (pixels + 1) / 2;
}
