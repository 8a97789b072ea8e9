// Sub-grids that hang rigidly from a cluster, with no wire to move them, are merged into its voxels from
// afar. Nearby they keep their own meshes, since a quad cannot be turned freely within one; all share a
// multi-draw anyway.
#include "base/hash.h"
#include "render/scene.h"
#include "world/mechanisms.h"

enum { LARGEST = 600, FARTHEST = 1000, DEEPEST = 16 }; // units across, units from the cluster, and joints

void cluster_find_held(Cluster *cluster, const Catalog *catalog)
{
    for (size_t i = 0; i < cluster->cells.count; i++)
        for (const FittedRow *row = cluster->cells.items[i]->fitted.items;
             row < array_end(&cluster->cells.items[i]->fitted); row++) {
            const Mechanism *joint = row->fittings->joints.count && !row->fittings->wires.count
                                         ? joint_in(catalog, row->fittings, &(const Component *){NULL})
                                         : NULL;
            if (joint && (joint->role == JOINT_FIXED || joint->role == JOINT_RIGID))
                array_push(&cluster->held, row->fittings->joints.items[0].entity);
        }
}

typedef struct {
    GridId held, holder;
    Cluster *cluster;
} Hold;

void scene_find_annexes(Scene *scene)
{
    ARRAY(Hold) holds = {0};
    Map places = {0};
    for (const Region *region = scene->regions.items; region < array_end(&scene->regions); region++)
        for (size_t i = 0; i < region->clusters.count; i++) {
            Cluster *cluster = region->clusters.items[i];
            cluster->annexable.count = 0;
            for (size_t at = 0; at < cluster->held.count && !cluster->is_retired; at++) {
                map_put(&places, cluster->held.items[at], (uint32_t)holds.count);
                array_push(&holds, (Hold){cluster->held.items[at], region->grid, cluster});
            }
        }
    for (size_t i = 0; i < holds.count; i++) {
        const Hold *root = &holds.items[i];
        for (int depth = 0; depth < DEEPEST && map_get(&places, root->holder) != MAP_NONE; depth++)
            root = &holds.items[map_get(&places, root->holder)];
        if (map_get(&places, root->holder) == MAP_NONE && map_get(&places, holds.items[i].held) == i)
            array_push(&root->cluster->annexable, holds.items[i].held);
    }
    array_free(&holds);
    map_free(&places);
}

uint64_t cluster_annexes(const Cluster *cluster, const Region *region, const World *world, int level,
                         AnnexList *out)
{
    uint64_t signature = 0;
    for (size_t i = 0; i < cluster->annexable.count && level >= MESH_FIRST_VOXELS; i++) {
        const Grid *grid = world_grid(world, cluster->annexable.items[i]);
        if (!grid || !grid_brick_count(grid) || grid_is_collapsed(grid))
            continue;
        const Annex annex = {grid_id(grid), .pose = pose_mul(pose_inverse(region->pose),
                                                             world_grid_pose(world, grid_id(grid)))};
        const Box box = box_enclosing(bounds_moved(bounds_of(grid_bounds(grid)), annex.pose)),
                  room = box_grow(cluster->bounds, FARTHEST);
        if (vec3_length(vec3_sub(vec3_of(box.max), vec3_of(box.min))) > LARGEST ||
            !box_equal(box_union(room, box), room))
            continue;
        for (int axis = 0; axis < 6; axis++) // so that a part which settles a little changes nothing
            signature = hash_join(signature,
                                  (uint64_t)int_floor_div((axis < 3 ? box.min : box.max).axis[axis % 3] + 3,
                                                          mesh_grain(level) / 2));
        for (size_t chunk = 0; chunk < grid_chunk_count(grid); chunk++)
            signature += hash_join(grid_chunk_at(grid, chunk)->revision, annex.grid);
        if (out)
            array_push(out, annex);
    }
    return signature;
}
