// formats/glb_scene.h: what a .glb holds, and the JSON that describes it. For glb*.c and pack/gltf*.c.
#pragma once

#include "world/catalog.h"

#define GLB_METRES_PER_UNIT 0.01F

// OpenGL's numbers, which glTF borrows.
enum { TYPE_U8 = 5121, TYPE_U16 = 5123, TYPE_U32 = 5125, TYPE_FLOAT = 5126 };
enum { TARGET_VERTICES = 34962, TARGET_INDICES = 34963 };

typedef struct {
    Vec3 position, normal;
    uint16_t color[4];
} GlbVertex;

// The faces of one node that have one material. Its vertices and then its indices lie in the buffer, after
// those of the part before.
typedef struct {
    MaterialId material;
    uint64_t vertex_count, index_count;
    Bounds bounds;
} GlbPart;

typedef struct {
    char *name;
    Pose pose; // the world's own
    float scale;
    ARRAY(GlbPart) parts;
} GlbNode;

static inline Vec3 glb_direction(Vec3 in_world)
{
    return vec3(in_world.x, in_world.z, in_world.y);
}

static inline Vec3 glb_point(Vec3 in_world)
{
    return vec3_scale(glb_direction(in_world), GLB_METRES_PER_UNIT);
}

// The caller frees it.
char *glb_describe(const Catalog *catalog, const GlbNode *nodes, size_t node_count);
