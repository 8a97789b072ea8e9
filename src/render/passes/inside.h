// render/passes/inside.h: what the passes share. Each sets the state that it needs.
#pragma once

#include "render/passes.h"

typedef enum {
    BLEND_NONE,
    BLEND_ADD,
    BLEND_OVER, // the shader gives the light that it adds, and the share of each colour that it lets through
    BLEND_ALPHA,
} Blend;

// Which pixels are drawn. The screen's triangle lies at the far end, so the depth test parts surfaces from
// sky.
typedef enum {
    EVERYWHERE = GL_ALWAYS,
    ON_SURFACES = GL_LESS,
    ON_SKY = GL_EQUAL,
    IN_FRONT = GL_GREATER
} Where;

void pass_aim(const Canvas *canvas, Where where, Blend blend);
void pass_use(const Drawing *drawing, Program program);     // with no vertex attributes
void pass_project(const Drawing *drawing, Program program); // uses it, and gives it the view's projection
void pass_fill(const Drawing *drawing, Program program, Target target, Where where, Blend blend);
const Canvas *pass_canvas(const Drawing *drawing, Target target);
void pass_bind(const Drawing *drawing, GLuint unit, Target target);

void bind_uniforms(const Drawing *drawing);

void draw_surfaces(Drawing *drawing);
void draw_weather(Drawing *drawing);

void draw_ambient(Drawing *drawing);
void draw_sunlight(Drawing *drawing);
void draw_lamps(Drawing *drawing);
void draw_bounce(Drawing *drawing);

void draw_sky(Drawing *drawing);
void draw_clouds(Drawing *drawing);
void draw_reflections(Drawing *drawing);
void draw_water(Drawing *drawing);

void draw_glass(Drawing *drawing);
void draw_particles(Drawing *drawing);
void draw_layers(Drawing *drawing);

void draw_overlays(Drawing *drawing);

void meter_light(Drawing *drawing);
void draw_bloom(Drawing *drawing);
void draw_tone(Drawing *drawing);
void draw_smoothing(Drawing *drawing);
