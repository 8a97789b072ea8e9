// render/mesh_store.h: makes meshes on workers, and keeps one for all clusters that would get the same. So
// copies of a machine share theirs, and an edit that changes nothing visible costs no meshing.
#pragma once

#include "base/map.h"
#include "render/pool.h"
#include "world/world.h"

typedef struct MeshJob MeshJob;

typedef struct {
    Mesh mesh;
    uint64_t key;
    uint32_t references;
    int level;
    MeshJob *job;     // until it is ready
    bool is_left_out; // it did not fit in the pool
} SharedMesh;

// Set the first three; the rest starts as zero. It serves one catalog.
typedef struct {
    Pool *pool;
    Jobs *jobs;
    bool keeps_hidden_faces;
    ARRAY(SharedMesh *) meshes, running;
    Map places;
} MeshStore;

// Gives a reference. `bounds` are those of the cells, which are that grid's. It takes the annexes, which have
// no cells yet.
SharedMesh *mesh_store_request(MeshStore *store, const World *world, GridId grid, const CellList *cells,
                               Box bounds, int level, AnnexList annexes);
void mesh_store_release(MeshStore *store, SharedMesh *shared); // NULL is fine
void mesh_store_await(MeshStore *store, SharedMesh *shared);
void mesh_store_collect(MeshStore *store, bool wait); // uploads what is done
void mesh_store_free(MeshStore *store);               // once all are released. It may be used again
