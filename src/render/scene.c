#include "render/scene.h"

#include "base/hash.h"

Scene scene_create(Pool *pool, Jobs *jobs)
{
    return (Scene){.store = {.pool = pool, .jobs = jobs}, .coarseness = 1, .bounds = bounds_empty()};
}

void scene_clear(Scene *scene)
{
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        for (size_t j = 0; j < region->clusters.count; j++)
            scene_drop_cluster(scene, region, region->clusters.items[j]);
        array_free(&region->clusters);
    }
    mesh_store_free(&scene->store);
    array_free(&scene->regions);
    map_free(&scene->region_by_key);
    array_free(&scene->changes);
    emitters_free(&scene->emitters);
    array_free(&scene->drawables);
    array_free(&scene->damage);
    *scene = scene_create(scene->store.pool, scene->store.jobs);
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
static void regroup(Scene *scene, Region *region, const Catalog *catalog, const Grid *grid)
{
    ClusterList clusters = {0};
    if (grid)
        clusters_make(grid, region->index, &clusters);
    Map by_identity = {0};
    region->bounds = box_empty();
    for (size_t i = 0; i < clusters.count; i++) {
        map_put(&by_identity, clusters.items[i]->identity, (uint32_t)i);
        clusters.items[i]->is_urgent = scene->is_synced;
        clusters.items[i]->level = -1;
    }
    for (size_t i = 0; i < region->clusters.count; i++) {
        Cluster *old = region->clusters.items[i];
        const uint32_t twin = old->is_retired ? MAP_NONE : map_get(&by_identity, old->identity);
        if (twin < clusters.count) {
            cluster_destroy(clusters.items[twin]);
            clusters.items[twin] = old;
        } else if (old->shown) {
            old->is_retired = true;
            old->is_stale = old->is_urgent = false;
            array_push(&clusters, old);
        } else {
            if (cluster_is_edited(old)) // never shown, so its successor owes these shadows
                array_push(&scene->changes, (Change){region->grid, old->edited});
            scene_drop_cluster(scene, region, old);
        }
    }
    for (size_t i = 0; i < clusters.count; i++) {
        Cluster *cluster = clusters.items[i];
        region->bounds = box_union(region->bounds, cluster->bounds);
        if (cluster->level < 0) {
            emitters_find(catalog, &cluster->cells, &cluster->emitters);
            cluster_find_held(cluster, catalog);
        }
        cluster->level = int_max(cluster->level, 0);
    }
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

static void note_edit(Region *region, Box box)
{
    int level = -1;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < region->clusters.count; i++) {
            Cluster *cluster = region->clusters.items[i];
            if (!box_touches(box, cluster->bounds))
                continue;
            if (pass == 0 && cluster->shown)
                level =
                    level < 0 || level == cluster->shown->level ? cluster->shown->level : MESH_COARSEST + 1;
            if (pass == 1) {
                cluster->edited = cluster_is_edited(cluster) ? box_union(cluster->edited, box) : box;
                cluster->edited_level = level;
            }
        }
    }
}

// A brick that changes may cover or bare the faces of its neighbours in other clusters.
static void mark_neighbours(Region *region, const ChangeList *changes)
{
    for (size_t i = 0; i < changes->count; i++) {
        const Change *change = &changes->items[i];
        if (change->grid != region->grid || !box_touches(change->box, region->bounds))
            continue;
        note_edit(region, change->box);
        for (size_t j = 0; j < region->clusters.count; j++) {
            Cluster *cluster = region->clusters.items[j];
            if (!cluster->is_retired && box_touches(change->box, cluster->bounds)) {
                cluster->is_stale = true;
                cluster->is_urgent |= cluster->shown != NULL;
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
            regroup(scene, region, world_catalog(world), signature ? world_grid(world, region->grid) : NULL);
        region->signature = signature;
        if (signature)
            move_region(scene, region, world_grid_pose(world, region->grid));
        mark_neighbours(region, &scene->changes);
    }
    array_free(&signatures);
    scene_find_annexes(scene);
    scene->changes.count = 0;
    scene->is_synced = true;
    scene->is_settled = false;
    scene->world_revision = world_revision(world);
    scene->bounds = world_bounds(world);
}

static void drop_retired_once_replaced(Scene *scene, Region *region)
{
    for (size_t i = 0; i < region->clusters.count; i++)
        if (region->clusters.items[i]->is_urgent && !region->clusters.items[i]->shown)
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

// Grids come and go for as long as a spawner runs, and each frame walks all regions.
static void drop_empty_regions(Scene *scene)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        if (!region->signature && !region->clusters.count) {
            map_remove(&scene->region_by_key, region_key(region->grid, region->index));
            array_free(&region->clusters);
            continue;
        }
        if (kept < i)
            map_put(&scene->region_by_key, region_key(region->grid, region->index), (uint32_t)kept);
        scene->regions.items[kept++] = *region;
    }
    scene->regions.count = kept;
}

static void list_cluster(Scene *scene, const Region *region, const Cluster *cluster, bool is_annexed)
{
    const uint32_t tint =
        (uint32_t)(hash_join(int3_key(cluster->bounds.min), region->grid) & 0xbfbfbf) + 0x404040;
    scene->is_settled &= !cluster->is_stale && !cluster->coming && !cluster->going;
    scene->cluster_count += !cluster->is_retired;
    if (!cluster->is_retired)
        emitters_place(&cluster->emitters, region->pose, &scene->emitters);
    if (!cluster->shown)
        return;
    scene->bricks_meshed += cluster->brick_count;
    scene->bricks_left_out += cluster->shown->is_left_out ? cluster->brick_count : 0;
    if (is_annexed)
        return;
    if (cluster->shown->mesh.quad_count)
        array_push(&scene->drawables, (Drawable){&cluster->shown->mesh, region->pose, 1,
                                                 cluster->going ? 1 - cluster->faded_in : 0, tint, false});
    if (cluster->going && cluster->going->mesh.quad_count)
        array_push(&scene->drawables,
                   (Drawable){&cluster->going->mesh, region->pose, 1, cluster->faded_in - 1, tint, false});
}

static void list_drawables(Scene *scene)
{
    scene->drawables.count = scene->emitters.lamps.count = scene->emitters.sprays.count = 0;
    scene->bricks_meshed = scene->bricks_left_out = scene->cluster_count = 0;
    scene->is_settled = !scene->store.running.count;
    Map annexed = {0};
    for (Region *region = scene->regions.items; region < array_end(&scene->regions); region++) {
        drop_retired_once_replaced(scene, region);
        for (size_t i = 0; i < region->clusters.count; i++)
            for (size_t at = 0;
                 region->clusters.items[i]->shown && at < region->clusters.items[i]->annexed.count; at++)
                map_put(&annexed, region->clusters.items[i]->annexed.items[at], 0);
    }
    drop_empty_regions(scene);
    for (const Region *region = scene->regions.items; region < array_end(&scene->regions); region++)
        for (size_t i = 0; i < region->clusters.count; i++)
            list_cluster(scene, region, region->clusters.items[i],
                         map_get(&annexed, region->grid) != MAP_NONE);
    map_free(&annexed);
}

static void follow_motion(Scene *scene, const World *world)
{
    for (size_t i = 0; i < scene->regions.count; i++) {
        Region *region = &scene->regions.items[i];
        if (region->signature && region->grid != GRID_MAIN)
            move_region(scene, region, world_grid_pose(world, region->grid));
    }
    scene->bounds = world_bounds(world);
    scene->is_settled = false;
}

void scene_prepare(Scene *scene, const World *world, const Focus *focus, bool wait)
{
    if (!scene->is_synced || scene->world_revision != world_revision(world) || scene->changes.count)
        sync_regions(scene, world);
    else if (scene->motion_revision != world_motion_revision(world))
        follow_motion(scene, world);
    scene->motion_revision = world_motion_revision(world);
    do {
        scene_review_levels(scene, world, focus);
        if (scene->is_settled)
            return;
        scene_mesh_stale(scene, world, focus, wait);
        list_drawables(scene);
    } while (wait);
}
