// render/scene.h: keeps a mesh for every cluster of a world, following its edits.
#pragma once

#include "base/map.h"
#include "render/clusters.h"
#include "render/pool.h"
#include "render/quad_draws.h"
#include "world/edit.h"

typedef struct {
    GridId grid;
    Int3 index;
    Pose pose;          // the grid's
    uint64_t signature; // of its chunks' revisions
    Box bounds;
    ClusterList clusters;
} Region;

typedef struct {
    Pool *pool;
    Jobs *jobs;
    bool keeps_hidden_faces;

    ARRAY(Region) regions;
    Map region_by_key;
    bool is_synced;
    uint64_t world_revision, motion_revision;
    ChangeList changes; // since the last sync
    ARRAY(MeshJob *) running;
    bool is_settled; // no cluster is stale

    // For drawing.
    DrawableList drawables;
    ARRAY(Bounds) damage; // where the picture has changed, in the world's frame; the shadows empty it
    Bounds bounds;
    uint64_t bricks_meshed, bricks_left_out, brick_count;
} Scene;

Scene scene_create(Pool *pool, Jobs *jobs);
// Waits for its jobs. The scene may then be dropped, or used for another world.
void scene_clear(Scene *scene);

// With `wait`, it returns only when all is meshed.
void scene_prepare(Scene *scene, const World *world, Vec3 eye, bool wait);

// Shared with scene_meshing.c.
void scene_mesh_stale(Scene *scene, const World *world, Vec3 eye, bool wait);
void scene_drop_cluster(Scene *scene, const Region *region, Cluster *cluster);
void scene_collect_jobs(Scene *scene, bool wait);
