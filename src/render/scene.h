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

// How finely a world is to be meshed.
typedef struct {
    Vec3 eye;
    float sharpness; // pixels a unit: at distance 1, unless parallel. Zero: all is at full detail
    bool is_parallel;
    float fade_step; // how far fades go on, as a share of the whole
} Focus;

Focus focus_of(const Camera *camera, float height); // in pixels

typedef struct {
    MeshStore store;
    Focus reviewed;   // when levels were last chosen
    float coarseness; // 1, or more for want of memory
    Vec3 pressed_at;  // where the eye was when that last rose
    bool has_overflowed;

    ARRAY(Region) regions;
    Map region_by_key;
    bool is_synced;
    uint64_t world_revision, motion_revision;
    ChangeList changes; // since the last sync
    bool is_settled;    // no cluster is stale

    // For drawing.
    DrawableList drawables;
    Emitters emitters;    // in the world's frame
    ARRAY(Bounds) damage; // where the picture has changed, in the world's frame; the shadows empty it
    Bounds bounds;
    uint64_t bricks_meshed, bricks_left_out, brick_count, cluster_count;
} Scene;

Scene scene_create(Pool *pool, Jobs *jobs);
// Waits for its jobs. The scene may then be dropped, or used for another world.
void scene_clear(Scene *scene);

// With `wait`, it returns only when all is meshed.
void scene_prepare(Scene *scene, const World *world, const Focus *focus, bool wait);

// Shared with scene_meshing.c.
void scene_mesh_stale(Scene *scene, const World *world, const Focus *focus, bool wait);
void scene_drop_cluster(Scene *scene, const Region *region, Cluster *cluster);
void scene_review_levels(Scene *scene, const World *world, const Focus *focus);

// annexes.c
void cluster_find_held(Cluster *cluster, const Catalog *catalog);
void scene_find_annexes(Scene *scene);
// Those that a mesh of that level should have now. `out` may be NULL. The result changes when they do.
uint64_t cluster_annexes(const Cluster *cluster, const Region *region, const World *world, int level,
                         AnnexList *out);
