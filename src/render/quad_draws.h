// render/quad_draws.h: culls meshes for one view, and draws what is left with one call for each quad format.
#pragma once

#include "render/gl.h"
#include "render/mesh.h"
#include "render/view.h"

typedef struct {
    const Mesh *mesh;
    Pose pose;
    float scale;
    float faded;   // the share of its pixels that are left out. Below zero, only those that this would leave
                   // out show
    uint32_t tint; // 0xbbggrr, which may be shown in place of its own colours; zero: none
    bool is_ghost; // all of it is see-through
} Drawable;

typedef ARRAY(Drawable) DrawableList;

typedef struct SeenMesh SeenMesh;

// As OpenGL lays out an indirect draw.
typedef struct {
    uint32_t index_count, instance_count, first_index;
    int32_t base_vertex;
    uint32_t base_instance; // its mesh's frame
} DrawCommand;

// Where the GPU finds the listed draws' commands, and their 16-bit indices.
typedef struct {
    GLuint buffer, indices;
    size_t offset, stride; // bytes
} Commands;

typedef struct {
    size_t first, count;
} CommandRange;

// Quads that one program draws. Fading ones are opaque, but leave some pixels to another level of detail.
typedef enum { BATCH_SOLID, BATCH_FADING, BATCH_SEE_THROUGH, BATCH_COUNT } Batch;

typedef struct MeshFrame MeshFrame;
typedef struct ListedRun ListedRun;

typedef struct {
    GLuint vertex_array, indices, frames_buffer, commands_buffer;
    View view;
    bool draws_out_of_view, draws_full_detail, shows_tints;
    bool fades;   // else the nearer level of detail is drawn whole
    float detail; // 1 is the usual
    ARRAY(MeshFrame) frames;
    ARRAY(ListedRun) runs[BATCH_COUNT][QUAD_FORMAT_COUNT];
    ARRAY(SeenMesh) seen;
    ARRAY(DrawCommand) commands;
    ARRAY(Bounds) bounds; // of each command's run, unless they were joined
    CommandRange ranges[BATCH_COUNT][QUAD_FORMAT_COUNT];
    uint64_t quads_listed, draw_calls; // since quad_draws_begin()
} QuadDraws;

QuadDraws quad_draws_create(void);
void quad_draws_destroy(QuadDraws *draws);

void quad_draws_begin(QuadDraws *draws, const View *view);
void quad_draws_add(QuadDraws *draws, const DrawableList *drawables);
// Lists the draws: opaque ones nearest first, and see-through ones farthest first. With `joined`,
// runs that follow each other become one draw, which is cheaper but leaves nothing for occlusion to work on.
void quad_draws_list(QuadDraws *draws, bool joined);
Commands quad_draws_upload(const QuadDraws *draws); // to draw every quad that is listed
void quad_draws_submit(QuadDraws *draws, Commands commands, Batch batch,
                       const GLuint programs[QUAD_FORMAT_COUNT]);
bool quad_draws_has(const QuadDraws *draws, Batch batch);
// What drawing opaque quads needs, whatever state the caller left.
void quad_draws_set_state(void);
