// render/clusters.h: groups a grid's cells into clusters, the units of meshing and culling.
//
// Space divides into regions of 8 x 8 x 8 chunks. Where a region, or an eighth of one, and so on, holds few
// bricks, it is one cluster. A fuller chunk has a cluster for each cell, or for each run of small ones.
#pragma once

#include "render/emitters.h"
#include "render/mesh_store.h"

enum { REGION_CHUNKS = MESH_SPAN / CHUNK_SIZE, CLUSTER_BRICKS = CELL_CAPACITY };

typedef ARRAY(GridId) GridList;

typedef struct {
    CellList cells;    // retained
    uint64_t identity; // of exactly those cells
    Box bounds;
    uint32_t brick_count, weight;

    Emitters emitters;
    // See annexes.c: the grids on its own rigid joints; those and theirs; and those in `coming` and in
    // `shown`.
    GridList held, annexable, annexing, annexed;
    uint64_t annex_signature;

    // Each is a reference, or NULL: what is drawn, what will replace that, and what that is fading in over.
    SharedMesh *shown, *coming, *going;
    float faded_in;
    int level;       // that was last asked for
    int least_level; // since a finer mesh did not fit
    bool is_stale;   // it has no mesh yet, a neighbour has changed, or another level is due
    bool is_urgent;  // an edit made it stale, in a place that was on show
    bool is_retired; // its cells have left the world; it is drawn until their successors are
    // Where edits have touched it since it was last shown, and the level of what was on show there. Shadows
    // are drawn again only there. With no volume, that is not known.
    Box edited;
    int edited_level;
} Cluster;

static inline bool cluster_is_edited(const Cluster *cluster)
{
    return cluster->edited.max.x > cluster->edited.min.x;
}

typedef ARRAY(Cluster *) ClusterList;

Int3 region_of_chunk(Int3 chunk);
// Appends the region's clusters, all stale.
void clusters_make(const Grid *grid, Int3 region, ClusterList *out);
void cluster_destroy(Cluster *cluster); // its meshes must be gone
