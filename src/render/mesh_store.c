#include "render/mesh_store.h"

#include "base/hash.h"
#include "world/parts/part.h"
#include "world/query.h"

struct MeshJob {
    JobGroup group;
    Models *models;
    Catalog *catalog;
    CellList cells, around; // retained
    AnnexList annexes;      // likewise
    bool keeps_hidden_faces;
    int level;
    Mesh mesh;
};

static void run_job(void *context)
{
    MeshJob *job = context;
    job->mesh = mesh_cells(job->models, job->catalog, &job->cells,
                           job->keeps_hidden_faces ? NULL : &job->around, job->level, &job->annexes);
}

// Of all that a mesh takes from the bricks that touch `bounds`.
static uint64_t hash_looks(const Catalog *catalog, const CellList *cells, Box bounds)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < cells->count; i++) {
        const Cell *cell = cells->items[i];
        for (uint32_t group = 0; group < cell_group_count(cell); group++)
            for (uint32_t row = group * CELL_GROUP;
                 box_touches(cell->group_bounds[group], bounds) && row < cell_group_end(cell, group); row++) {
                const Traits *traits = &cell->traits[row];
                const uint64_t look = (uint64_t)traits->color.r << 56 | (uint64_t)traits->color.g << 48 |
                                      (uint64_t)traits->color.b << 40 | (uint64_t)traits->intensity << 32 |
                                      (uint64_t)traits->flags << 16 | (uint64_t)traits->material << 8 |
                                      cell->placements[row].orientation;
                const uint64_t open = cell->part_count ? leaves_open(catalog, cell_fittings(cell, row)) : 0;
                sum += hash_join(
                    hash_join(int3_key(cell_position(cell, row)), open << 32 | cell->placements[row].kind),
                    look);
            }
    }
    return sum;
}

// Gives them their cells, and returns their hash.
static uint64_t fill_annexes(const World *world, AnnexList *annexes)
{
    uint64_t sum = 0;
    for (Annex *annex = annexes->items; annex < array_end(annexes); annex++) {
        const Grid *grid = world_grid(world, annex->grid);
        grid_find_cells(grid, grid_bounds(grid), &annex->cells);
        for (size_t i = 0; i < annex->cells.count; i++)
            cell_retain(annex->cells.items[i]);
        uint64_t hash = hash_looks(world_catalog(world), &annex->cells, grid_bounds(grid));
        for (int axis = 0; axis < 3; axis++) { // rounded, so that copies agree
            const Vec3 point =
                pose_apply(annex->pose, vec3_scale(vec3_of(side_direction((Side)(2 * axis))), 50));
            hash = hash_join(hash, int3_key(int3((int32_t)lroundf(point.x), (int32_t)lroundf(point.y),
                                                 (int32_t)lroundf(point.z))));
        }
        sum += hash;
    }
    return sum;
}

static void release_annexes(AnnexList *annexes)
{
    for (size_t i = 0; i < annexes->count; i++)
        cell_list_release(&annexes->items[i].cells);
    array_free(annexes);
}

SharedMesh *mesh_store_request(MeshStore *store, const World *world, GridId grid, const CellList *cells,
                               Box bounds, int level, AnnexList annexes)
{
    CellList around = {0};
    grid_find_cells(world_grid(world, grid), bounds, &around);
    const uint64_t key =
        hash_join(hash_join(hash_looks(world_catalog(world), cells, bounds),
                            hash_looks(world_catalog(world), &around, bounds)),
                  hash_bytes(&bounds, sizeof bounds) + (uint64_t)level + fill_annexes(world, &annexes));
    const uint32_t at = map_get(&store->places, key);
    if (at < store->meshes.count) {
        array_free(&around);
        release_annexes(&annexes);
        store->meshes.items[at]->references++;
        return store->meshes.items[at];
    }
    MeshJob *job = NEW(MeshJob);
    *job = (MeshJob){.models = store->pool->models,
                     .catalog = catalog_retain(world_catalog(world)),
                     .around = around,
                     .annexes = annexes,
                     .keeps_hidden_faces = store->keeps_hidden_faces,
                     .level = level};
    array_copy(&job->cells, cells);
    for (size_t i = 0; i < cells->count + around.count; i++)
        cell_retain(i < cells->count ? cells->items[i] : around.items[i - cells->count]);
    SharedMesh *shared = NEW(SharedMesh);
    *shared = (SharedMesh){.key = key, .references = 2, .level = level, .job = job}; // one is the job's
    map_put(&store->places, key, (uint32_t)store->meshes.count);
    array_push(&store->meshes, shared);
    array_push(&store->running, shared);
    jobs_submit(store->jobs, &job->group, run_job, job);
    return shared;
}

void mesh_store_release(MeshStore *store, SharedMesh *shared)
{
    if (!shared || --shared->references)
        return;
    const uint32_t at = map_get(&store->places, shared->key);
    array_remove_unordered(&store->meshes, at);
    if (at < store->meshes.count)
        map_put(&store->places, store->meshes.items[at]->key, at);
    map_remove(&store->places, shared->key);
    pool_release(store->pool, &shared->mesh);
    free(shared);
}

void mesh_store_await(MeshStore *store, SharedMesh *shared)
{
    if (shared->job)
        jobs_wait(store->jobs, &shared->job->group);
}

void mesh_store_collect(MeshStore *store, bool wait)
{
    size_t kept = 0;
    for (size_t i = 0; i < store->running.count; i++) {
        SharedMesh *shared = store->running.items[i];
        MeshJob *job = shared->job;
        if (wait)
            mesh_store_await(store, shared);
        if (!jobs_done(&job->group)) {
            store->running.items[kept++] = shared;
            continue;
        }
        shared->mesh = job->mesh;
        shared->is_left_out = !pool_upload(store->pool, &shared->mesh);
        shared->job = NULL;
        cell_list_release(&job->cells);
        cell_list_release(&job->around);
        release_annexes(&job->annexes);
        catalog_release(job->catalog);
        free(job);
        mesh_store_release(store, shared);
    }
    store->running.count = kept;
}

void mesh_store_free(MeshStore *store)
{
    mesh_store_collect(store, true);
    array_free(&store->meshes);
    array_free(&store->running);
    map_free(&store->places);
}
