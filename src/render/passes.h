// render/passes.h: takes culled meshes to a finished picture.
//
// Opaque surfaces are drawn first and lit afterwards, once a pixel: most bricks are a few pixels large, and
// rasterisers shade such triangles several times over. See-through ones are lit as they are drawn.
#pragma once

#include "render/decals.h"
#include "render/occlusion.h"
#include "render/renderer.h"
#include "render/shadows.h"
#include "render/targets.h"

typedef struct {
    GLuint programs[PROGRAM_COUNT];
    Decals decals;
    GLuint uniforms, no_attributes;
    bool is_software;
} Passes;

MUST_USE Err passes_create(Passes *passes, Error *error); // even after a failure, passes_destroy() them
void passes_destroy(Passes *passes);

// Sets the state that drawing opaque quads needs, whatever the caller left.
void passes_begin_opaque(void);

typedef struct {
    Targets *targets;
    QuadDraws *draws;       // with its meshes added
    Occlusion *occlusion;   // NULL draws them all
    const Shadows *shadows; // NULL also leaves out the sky and the ground, for a clear background
    float water_level;      // zero: none
} Stage;

void passes_draw(const Passes *passes, const Stage *stage, const Frame *frame);
