// render/targets.h: the pictures that one frame passes through.
#pragma once

#include "render/gl.h"

// What a frame spends on its look.
typedef struct {
    int ambient_taps, ambient_step, cascade_taps;
    GLenum normal_format;
} Quality;

// All zero is empty.
typedef struct {
    int width, height;
    const Quality *quality;
    GLuint albedo, normal, depth; // of opaque surfaces
    GLuint raw_ambient, ambient;  // with a texel for each square of ambient_step pixels
    GLuint light;                 // linear, unbounded
    GLuint toned;                 // sRGB, before its edges are smoothed
    GLuint to_surfaces, to_raw_ambient, to_ambient, to_light, to_toned; // framebuffers
} Targets;

// Does nothing if they have that size and quality, which must outlive them.
void targets_resize(Targets *targets, int width, int height, const Quality *quality);
void targets_destroy(Targets *targets);
