#include "render/scene.h"

#include "base/hash.h"

Scene scene_create(Pool *pool, Jobs *jobs)
{
    return (Scene){.pool = pool, .jobs = jobs, .bounds = bounds_empty()};
}

void scene_clear(Scene *scene)
{
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        for (size_t j = 0; j < region->clusters.count; j++)
            scene_drop_cluster(scene, region, region->clusters.items[j]);
        array_free(&region->clusters);
    }
    scene_collect_jobs(scene, true);
    array_free(&scene->regions);
    map_free(&scene->region_by_key);
    array_free(&scene->changes);
    array_free(&scene->running);
    array_free(&scene->drawables);
    array_free(&scene->damage);
    *scene = scene_create(scene->pool, scene->jobs);
}

static uint64_t region_key(GridId grid, Int3 index)
{
    return hash_join(int3_key(index), grid);
}

static size_t open_region(Scene *scene, GridId grid, Int3 index)
{
    const uint32_t found = map_get(&scene->region_by_key, region_key(grid, index));
    if (found != MAP_NONE)
        return found;
    map_put(&scene->region_by_key, region_key(grid, index), (uint32_t)scene->regions.count);
    array_push(&scene->regions,
               (Region){.grid = grid, .index = index, .pose = pose_identity(), .bounds = box_empty()});
    return scene->regions.count - 1;
}

// Clusters whose cells are unchanged keep their meshes. The others that have one retire.
static void regroup(Scene *scene, Region *region, const Grid *grid)
{
    ClusterList clusters = {0};
    if (grid)
        clusters_make(grid, region->index, &clusters);
    Map by_identity = {0};
    region->bounds = box_empty();
    for (size_t i = 0; i < clusters.count; i++) {
        map_put(&by_identity, clusters.items[i]->identity, (uint32_t)i);
        clusters.items[i]->is_urgent = scene->is_synced;
    }
    for (size_t i = 0; i < region->clusters.count; i++) {
        Cluster *old = region->clusters.items[i];
        const uint32_t twin = old->is_retired ? MAP_NONE : map_get(&by_identity, old->identity);
        if (twin < clusters.count) {
            cluster_destroy(clusters.items[twin]);
            clusters.items[twin] = old;
        } else if (old->has_mesh) {
            old->is_retired = true;
            old->is_stale = old->is_urgent = false;
            array_push(&clusters, old);
        } else {
            scene_drop_cluster(scene, region, old);
        }
    }
    for (size_t i = 0; i < clusters.count; i++)
        region->bounds = box_union(region->bounds, clusters.items[i]->bounds);
    map_free(&by_identity);
    array_free(&region->clusters);
    region->clusters = clusters;
}

static void move_region(Scene *scene, Region *region, Pose pose)
{
    if (hash_bytes(&pose, sizeof pose) == hash_bytes(&region->pose, sizeof pose))
        return;
    array_push(&scene->damage, bounds_moved(bounds_of(region->bounds), region->pose));
    array_push(&scene->damage, bounds_moved(bounds_of(region->bounds), pose));
    region->pose = pose;
}

// A brick that changes may cover or bare the faces of its neighbours in other clusters.
static void mark_neighbours(Region *region, const ChangeList *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (change->grid != region->grid || !box_touches(change->box, region->bounds))
            continue;
        for (size_t j = 0; j < region->clusters.count; j++) {
            Cluster *cluster = region->clusters.items[j];
            if (!cluster->is_retired && box_touches(change->box, cluster->bounds)) {
                cluster->is_stale = true;
                cluster->is_urgent |= cluster->has_mesh;
            }
        }
    }
}

static void sync_regions(Scene *scene, const World *world)
{
    ARRAY(uint64_t) signatures = {0};
    scene->brick_count = 0;
    for (size_t i = 0; i < world_grid_count(world); i++) {
        const Grid *grid = world_grid_at(world, i);
        if (grid_is_collapsed(grid))
            continue;
        scene->brick_count += grid_brick_count(grid);
        for (size_t j = 0; j < grid_chunk_count(grid); j++) {
            const Chunk *chunk = grid_chunk_at(grid, j);
            const size_t region = open_region(scene, grid_id(grid), region_of_chunk(chunk->index));
            while (signatures.count <= region)
                array_push(&signatures, 0);
            signatures.items[region] += hash_join(chunk->revision, int3_key(chunk->index));
        }
    }
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        const uint64_t signature = i < signatures.count ? signatures.items[i] : 0;
        if (signature != region->signature)
            regroup(scene, region, signature ? world_grid(world, region->grid) : NULL);
        region->signature = signature;
        if (signature)
            move_region(scene, region, world_grid_pose(world, region->grid));
        mark_neighbours(region, &scene->changes);
    }
    array_free(&signatures);
    scene->changes.count = 0;
    scene->is_synced = true;
    scene->is_settled = false;
    scene->world_revision = world_revision(world);
    scene->bounds = world_bounds(world);
}

static void drop_retired_once_replaced(Scene *scene, Region *region)
{
    for (size_t i = 0; i < region->clusters.count; i++)
        if (region->clusters.items[i]->is_urgent && !region->clusters.items[i]->has_mesh)
            return;
    size_t kept = 0;
    for (size_t i = 0; i < region->clusters.count; i++) {
        Cluster *cluster = region->clusters.items[i];
        if (cluster->is_retired)
            scene_drop_cluster(scene, region, cluster);
        else
            region->clusters.items[kept++] = cluster;
    }
    region->clusters.count = kept;
}

static void list_drawables(Scene *scene)
{
    scene->drawables.count = 0;
    scene->bricks_meshed = scene->bricks_left_out = 0;
    scene->is_settled = !scene->running.count;
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        drop_retired_once_replaced(scene, region);
        for (size_t j = 0; j < region->clusters.count; j++) {
            const Cluster *cluster = region->clusters.items[j];
            scene->is_settled &= !cluster->is_stale;
            scene->bricks_meshed += cluster->has_mesh ? cluster->brick_count : 0;
            scene->bricks_left_out += cluster->is_left_out ? cluster->brick_count : 0;
            if (cluster->mesh.quad_count)
                array_push(&scene->drawables, (Drawable){&cluster->mesh, region->pose, 1});
        }
    }
}

static void follow_motion(Scene *scene, const World *world)
{
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        if (region->signature && region->grid != GRID_MAIN)
            move_region(scene, region, world_grid_pose(world, region->grid));
    }
    scene->bounds = world_bounds(world);
    if (scene->is_settled)
        list_drawables(scene);
}

void scene_prepare(Scene *scene, const World *world, Vec3 eye, bool wait)
{
    if (!scene->is_synced || scene->world_revision != world_revision(world) || scene->changes.count)
        sync_regions(scene, world);
    else if (scene->motion_revision != world_motion_revision(world))
        follow_motion(scene, world);
    scene->motion_revision = world_motion_revision(world);
    if (scene->is_settled)
        return;
    scene_mesh_stale(scene, world, eye, wait);
    list_drawables(scene);
}
