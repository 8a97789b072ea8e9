// render/passes.h: takes culled meshes to a finished picture.
//
// Opaque surfaces are drawn first and lit afterwards, once a pixel: most bricks are a few pixels large, and
// rasterisers shade such triangles several times over. See-through ones are lit as they are drawn.
#pragma once

#include "render/programs.h"
#include "render/renderer.h"
#include "render/shadows.h"
#include "render/targets.h"

typedef struct {
    GLuint programs[PROGRAM_COUNT];
    GLuint uniforms, no_attributes;
} Passes;

MUST_USE Err passes_create(Passes *passes, Error *error); // even after a failure, passes_destroy() them
void passes_destroy(Passes *passes);

// Sets the state that drawing opaque quads needs, whatever the caller left.
void passes_begin_opaque(void);

// With `shadows`, the frame has a sun with shadows, a sky and a ground. Without, the background is clear.
void passes_draw(const Passes *passes, Targets *targets, QuadDraws *draws, const Shadows *shadows,
                 const Frame *frame);
