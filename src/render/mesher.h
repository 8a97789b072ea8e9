// render/mesher.h: a mesh while it is made, for mesh.c and mesh_parts.c.
#pragma once

#include "base/map.h"
#include "render/mesh.h"

enum {
    MOST_DETAILED_QUADS = 1 << 20, // in a mesh; further bricks are boxes. It takes a heap of huge lattices
    FACINGS = 27,
    ANY_FACING = 13, // the direction (0, 0, 0)
    FEW_QUADS = 48,  // a run of fewer costs more to test and draw than culling it by facing saves
    TIERS = 5,       // always drawn; then full and far detail for each size class
    BIN_COUNT = LAYER_COUNT * QUAD_FORMAT_COUNT * TIERS * FACINGS,
};

// A model's face, turned, and ready but for its brick's position and paint.
typedef struct {
    Quad quad;
    uint16_t bin;      // for an opaque brick
    uint8_t side_mask; // the side of its box that it lies in, if any
    Vec3 normal;
    Bounds bounds; // from the brick's centre
    bool faces_anywhere;
} Stamp;

typedef struct {
    uint32_t stamp;
    uint16_t bin;
    Paint paint;
    uint16_t centre[3]; // from the mesh's origin
} Imprint;

typedef struct {
    uint32_t first, count;
} StampRange;

typedef struct {
    ARRAY(Stamp) stamps;
    ARRAY(StampRange) ranges;
    Map range_by_placement;
    ARRAY(Imprint) imprints;
    uint32_t bin_sizes[BIN_COUNT];
    ARRAY(Quad) records; // of parts. Their quads hold indices of these until the mesh is finished
    bool is_far;         // shapes have only their coarse forms
} Mesher;

static inline unsigned bin_of(QuadFormat format, unsigned tier, Int3 facing)
{
    return (format * TIERS + tier) * FACINGS +
           (unsigned)((facing.z + 1) * 9 + (facing.y + 1) * 3 + facing.x + 1);
}

static inline unsigned tier_of(const Mesher *mesher, uint8_t size_class, Detail detail)
{
    return size_class && !mesher->is_far ? size_class * 2U - 1 + detail : 0;
}

void mesher_imprint(Mesher *mesher, uint32_t stamp, Int3 centre, Paint paint); // that from the mesh's origin

// A part among a mesh's bricks.
typedef struct {
    const Shape *shape;
    Orientation orientation;
    Int3 centre; // from the mesh's origin
    Paint paint;
    uint8_t open_leaves;
} PartInMesh;

void mesher_add_part(Mesher *mesher, Models *models, const PartInMesh *part, int level);
