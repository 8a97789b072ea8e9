// render/mesh.h: turns bricks into quads, sorted so that a pass can skip whole runs of them. It makes no
// OpenGL calls, so any thread may mesh.
#pragma once

#include "render/models.h"
#include "render/quad.h"
#include "world/cell.h"

typedef enum { LAYER_OPAQUE, LAYER_SEE_THROUGH, LAYER_COUNT } Layer;

enum { RUN_MAX_QUADS = 256 };

// Neighbouring quads that face about the same way, and are drawn or skipped together.
typedef struct {
    uint32_t first, count;
    uint8_t layer, format;
    uint8_t size_class, detail; // see Model.size_class
    Bounds bounds;              // from the mesh's origin
    Bounds normals;             // the range of their normals
} Run;

typedef struct {
    Int3 origin;   // in the grid's frame
    Bounds bounds; // from the origin
    ARRAY(Run) runs;
    uint32_t quad_count, texel_count; // the second counts the records of parts too, which follow the quads
    Quad *quads;                      // until they are uploaded
    uint32_t pool_first;              // from then on
} Mesh;

// The centres of a mesh's bricks must lie within this many units of each other on each axis.
enum { MESH_SPAN = 16384 };

// Level 0 has all detail, and level 1 only the coarse forms of shapes. Above that, small bricks become
// voxels.
enum { MESH_FIRST_VOXELS = 2, MESH_COARSEST = 8 };

// Units: the size of what a level may get wrong, which is that of its voxels.
static inline int32_t mesh_grain(int level)
{
    return level < MESH_FIRST_VOXELS ? 8 * level : 8 << level;
}

// Another grid's bricks, which become voxels of a mesh too.
typedef struct {
    GridId grid;
    CellList cells;
    Pose pose; // in the mesh's grid
} Annex;
typedef ARRAY(Annex) AnnexList;

// `around` lists the cells that touch these, to leave out the faces that they hide. NULL keeps every face.
Mesh mesh_cells(Models *models, const Catalog *catalog, const CellList *cells, const CellList *around,
                int level, const AnnexList *annexes);
// One model or part, centred on zero.
Mesh mesh_model(const Model *model, Paint paint);
Mesh mesh_part(Models *models, const Shape *shape, Paint paint);
void mesh_free(Mesh *mesh);
