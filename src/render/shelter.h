// render/shelter.h: a map of the world around the eye from above, which keeps rain and snow out of houses.
#pragma once

#include "render/bindings.h"
#include "render/casters.h"

// All zero is empty.
typedef struct {
    GLuint texture, framebuffer;
    View view; // its window is what must be drawn again
} Shelter;

void shelter_damage(Shelter *shelter, Bounds bounds);
// Binds it, and returns where the eye is in it.
Vec4 shelter_update(Shelter *shelter, const View *view, const Casters *casters);
void shelter_destroy(Shelter *shelter); // leaves it empty
