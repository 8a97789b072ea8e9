// render/particles.h: the table of effects, and the pool of the nearest sources that are drawn.
#pragma once

#include "render/emitters.h"
#include "render/gl.h"
#include "render/view.h"

// All zero is empty.
typedef struct {
    GLuint layout, buffer;
    int count; // of sources
} Particles;

void particles_choose(Particles *particles, const SprayList lists[2], const View *view, int most);
void particles_draw(const Particles *particles); // with the program in use
void particles_destroy(const Particles *particles);
