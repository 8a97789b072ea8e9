// render/quad_draws.h: culls meshes for one view, and draws what is left with one call for each quad format.
#pragma once

#include "render/gl.h"
#include "render/mesh.h"
#include "render/view.h"

typedef struct {
    const Mesh *mesh;
    Pose pose;
    float scale;
} Drawable;

typedef ARRAY(Drawable) DrawableList;

typedef struct SeenMesh SeenMesh;

// As OpenGL lays out an indirect draw.
typedef struct {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance;
} DrawCommand;

typedef struct {
    GLuint vertex_array, indices, frames_buffer, commands_buffer;
    View view;
    bool draws_out_of_view, draws_full_detail;
    ARRAY(SeenMesh) seen;
    ARRAY(DrawCommand) commands;
    uint64_t quads_drawn, draws, draw_calls; // since quad_draws_begin()
} QuadDraws;

QuadDraws quad_draws_create(void);
void quad_draws_destroy(QuadDraws *draws);

void quad_draws_begin(QuadDraws *draws, const View *view);
void quad_draws_add(QuadDraws *draws, const DrawableList *drawables);
// Opaque meshes go nearest first, and see-through ones farthest first.
void quad_draws_submit(QuadDraws *draws, Layer layer, const GLuint programs[QUAD_FORMAT_COUNT]);
