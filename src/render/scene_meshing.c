// The scene's meshing jobs: which to start, and taking in their results.
#include "render/scene.h"
#include "world/query.h"

enum {
    JOBS_PER_WORKER = 48, // enough to keep the workers busy through a slow frame
    // An edit that touches no more clusters than this shows in the very next frame, and all at once.
    MOST_MESHED_AT_ONCE = 8,
};

struct MeshJob {
    JobGroup group;
    Cluster *cluster; // NULL once nobody wants the result
    size_t region;
    Models *models;
    Catalog *catalog;
    CellList cells, around; // retained
    bool keeps_hidden_faces;
    Mesh mesh;
};

typedef struct {
    Cluster *cluster;
    size_t region;
    float distance;
} Candidate;

typedef ARRAY(Candidate) CandidateList;

static void report_damage(Scene *scene, const Region *region, const Cluster *cluster)
{
    array_push(&scene->damage, bounds_moved(bounds_of(cluster->bounds), region->pose));
}

void scene_drop_cluster(Scene *scene, const Region *region, Cluster *cluster)
{
    if (cluster->job)
        cluster->job->cluster = NULL;
    if (cluster->has_mesh)
        report_damage(scene, region, cluster);
    pool_release(scene->pool, &cluster->mesh);
    cluster_destroy(cluster);
}

static void run_job(void *context)
{
    MeshJob *job = context;
    job->mesh =
        mesh_cells(job->models, job->catalog, &job->cells, job->keeps_hidden_faces ? NULL : &job->around);
}

static MeshJob *make_job(const Scene *scene, const World *world, Candidate candidate)
{
    Cluster *cluster = candidate.cluster;
    MeshJob *job = NEW(MeshJob);
    job->cluster = cluster;
    job->region = candidate.region;
    job->models = scene->pool->models;
    job->catalog = catalog_retain(world_catalog(world));
    job->keeps_hidden_faces = scene->keeps_hidden_faces;
    array_copy(&job->cells, &cluster->cells);
    grid_find_cells(world_grid(world, scene->regions.items[candidate.region].grid), cluster->bounds,
                    &job->around);
    for (size_t i = 0; i < job->cells.count; i++)
        cell_retain(job->cells.items[i]);
    for (size_t i = 0; i < job->around.count; i++)
        cell_retain(job->around.items[i]);

    if (cluster->job)
        cluster->job->cluster = NULL;
    cluster->job = job;
    cluster->is_stale = false;
    return job;
}

static void finish_job(Scene *scene, MeshJob *job)
{
    Cluster *cluster = job->cluster;
    if (cluster) {
        pool_release(scene->pool, &cluster->mesh);
        cluster->mesh = job->mesh;
        cluster->is_left_out = !pool_upload(scene->pool, &cluster->mesh);
        cluster->has_mesh = true;
        cluster->is_urgent &= cluster->is_stale;
        cluster->job = NULL;
        report_damage(scene, &scene->regions.items[job->region], cluster);
    } else {
        mesh_free(&job->mesh);
    }
    cell_list_release(&job->cells);
    cell_list_release(&job->around);
    catalog_release(job->catalog);
    free(job);
}

void scene_collect_jobs(Scene *scene, bool wait)
{
    size_t kept = 0;
    for (size_t i = 0; i < scene->running.count; i++) {
        MeshJob *job = scene->running.items[i];
        if (wait)
            jobs_wait(scene->jobs, &job->group);
        if (jobs_done(&job->group))
            finish_job(scene, job);
        else
            scene->running.items[kept++] = job;
    }
    scene->running.count = kept;
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *first = a, *second = b;
    const int urgency = COMPARE(second->cluster->is_urgent, first->cluster->is_urgent);
    return urgency ? urgency : COMPARE(first->distance, second->distance);
}

// Urgent ones first, then by distance.
static CandidateList find_stale(const Scene *scene, Vec3 eye)
{
    CandidateList stale = {0};
    for (size_t i = 0; i < scene->regions.count; i++) {
        const Region *region = &scene->regions.items[i];
        const Vec3 local = pose_unapply(region->pose, eye);
        for (size_t j = 0; j < region->clusters.count; j++) {
            Cluster *cluster = region->clusters.items[j];
            const Vec3 nearest =
                vec3_min(vec3_max(local, vec3_of(cluster->bounds.min)), vec3_of(cluster->bounds.max));
            if (cluster->is_stale)
                array_push(&stale, (Candidate){cluster, i, vec3_length(vec3_sub(nearest, local))});
        }
    }
    array_sort(&stale, compare_candidates);
    return stale;
}

static void run_job_at(void *context, size_t index)
{
    run_job(((MeshJob **)context)[index]);
}

// Returns how many it meshed.
static size_t mesh_small_edit_now(Scene *scene, const World *world, const CandidateList *stale)
{
    size_t count = 0;
    while (count < stale->count && stale->items[count].cluster->is_urgent)
        count++;
    if (count > MOST_MESHED_AT_ONCE)
        return 0;
    MeshJob *jobs[MOST_MESHED_AT_ONCE];
    for (size_t i = 0; i < count; i++)
        jobs[i] = make_job(scene, world, stale->items[i]);
    jobs_for_each(scene->jobs, count, run_job_at, jobs);
    for (size_t i = 0; i < count; i++)
        finish_job(scene, jobs[i]);
    return count;
}

void scene_mesh_stale(Scene *scene, const World *world, Vec3 eye, bool wait)
{
    scene_collect_jobs(scene, wait);
    CandidateList stale = find_stale(scene, eye);
    const size_t most_running = (size_t)jobs_worker_count(scene->jobs) * JOBS_PER_WORKER;
    for (size_t i = mesh_small_edit_now(scene, world, &stale); i < stale.count; i++) {
        if (scene->running.count >= most_running && !wait)
            break;
        if (scene->running.count >= most_running)
            scene_collect_jobs(scene, true);
        // Its running job gets to finish, or a place that is edited in every frame would never show.
        if (stale.items[i].cluster->job)
            continue;
        MeshJob *job = make_job(scene, world, stale.items[i]);
        array_push(&scene->running, job);
        jobs_submit(scene->jobs, &job->group, run_job, job);
    }
    array_free(&stale);
    if (wait)
        scene_collect_jobs(scene, true);
}
