// render/pool.h: the GPU's copies of all quads and of the model table, each one buffer texture.
#pragma once

#include "render/gl.h"
#include "render/mesh.h"

typedef struct {
    GLuint buffer, texture;
    uint32_t capacity; // texels of 16 bytes
} TexelBuffer;

typedef struct {
    uint32_t first, count;
} Gap;

typedef struct {
    Models *models;
    TexelBuffer quads, corners;
    uint32_t most_texels; // the driver's limit; zero: the pool has no GPU, and meshes keep their quads
    uint32_t most_quads;
    uint32_t corner_texels;
    ARRAY(Gap) gaps; // unused parts of `quads`, in order, and never adjacent
    uint64_t texel_count, quad_count, box_quad_count;
    GLuint skins;
    uint32_t skins_sent, skin_room;
} Pool;

Pool pool_create(uint64_t most_bytes, const Packs *packs); // bytes of quads. The packs may be NULL
void pool_destroy(Pool *pool);

// Moves the mesh's quads to the GPU. If there is no room, it empties the mesh and returns false.
bool pool_upload(Pool *pool, Mesh *mesh);
void pool_release(Pool *pool, Mesh *mesh); // also frees the mesh

// Sends any new models and skins, and binds the textures for the quad shaders.
void pool_bind(Pool *pool);

uint64_t pool_bytes(const Pool *pool);
