// render/passes.h: takes culled meshes to a finished picture, by the table of passes in passes/passes.c.
//
// Opaque surfaces are drawn first and lit afterwards, once a pixel: most bricks are a few pixels large, and
// rasterisers shade such triangles several times over. See-through ones are lit as they are drawn. Each
// effect is a pass of its own, since a software rasteriser runs both sides of every branch.
#pragma once

#include "render/decals.h"
#include "render/lamp_grid.h"
#include "render/occlusion.h"
#include "render/particles.h"
#include "render/renderer.h"
#include "render/shadows.h"
#include "render/sky_textures.h"
#include "render/targets.h"

typedef struct {
    GLuint programs[PROGRAM_COUNT];
    Decals decals;
    GLuint uniforms, no_attributes;
    GLuint layers; // see layers.glsl
    uint32_t most_layers;
    GLuint meter;
    const volatile float *metered; // the brightness of the last frame that the GPU has finished
    uint32_t meter_delay;          // frames that a driver may have queued behind that one
} Passes;

MUST_USE Err passes_create(Passes *passes, Error *error); // even after a failure, passes_destroy() them
void passes_destroy(Passes *passes);

// What one frame leaves to the next. All zero is fresh.
typedef struct {
    Targets targets;
    float exposure, wanted_exposure;
    View view;
    bool has_history;
    uint32_t frames, unchanged_frames;
} Film;

typedef struct {
    Passes *passes;
    Film *film;
    const Frame *frame;
    const int *settings;  // by GraphicsSetting
    float elapsed;        // seconds since the last frame
    QuadDraws *draws;     // with its meshes added
    Occlusion *occlusion; // NULL draws them all
    const Sky *sky;
    const Shadows *shadows; // NULL also leaves out the sky and the ground, for a clear background
    const LampGrid *lamps;
    bool has_lamp_shadows;
    const Particles *particles;
    Vec4 shelter_place;
    float water_level; // zero: none
    float *times;      // milliseconds, by RenderPass; NULL: they are not measured

    // For the passes themselves.
    Commands commands; // of the see-through quads
    bool has_layers;
} Drawing;

// Sizes the film, and gives the view that its next frame is to have.
View film_begin(Film *film, const Frame *frame, const Graphics *graphics);
void passes_draw(Drawing *drawing);
bool drawing_is_settled(const Drawing *drawing); // afterwards: another such frame would look the same
bool drawing_has_weather(const Drawing *drawing);
