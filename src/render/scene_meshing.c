// The scene's meshes: at what level each cluster should be, which to ask for first, and putting them on show.
#include "render/scene.h"

enum {
    JOBS_PER_WORKER = 48, // enough to keep the workers busy through a slow frame
    // An edit that touches no more clusters than this shows in the very next frame, and all at once.
    MOST_MESHED_AT_ONCE = 8,
    REVIEW_STEP = 200,   // units that the eye moves before levels are chosen again
    EASING_STEP = 2000,  // and before more detail is tried, after memory ran short
    LEAST_DISTANCE = 50, // so that with enough coarseness even the nearest have voxels
};
#define GRAIN_PIXELS 2.0F // the most that a level's grain takes on the screen
#define LEVEL_SLACK 1.15F // keeps a cluster at a border from going to and fro
#define MOST_COARSENESS 1e5F

typedef struct {
    Cluster *cluster;
    const Region *region;
    float distance;
} Candidate;

typedef ARRAY(Candidate) CandidateList;

// For its mesh that comes, or that goes.
static void report_damage(Scene *scene, const Region *region, const Cluster *cluster, bool is_coming)
{
    const int level = (is_coming ? cluster->coming : cluster->shown)->level;
    const bool is_partial = cluster_is_edited(cluster) && cluster->edited_level == level &&
                            (!cluster->shown || cluster->shown->level == level);
    const Box box = is_partial ? box_grow(cluster->edited, 2 * mesh_grain(level)) : cluster->bounds;
    array_push(&scene->damage, bounds_moved(bounds_of(box), region->pose));
    for (size_t i = 0; !is_partial && i < region->clusters.count && is_coming; i++) // it may replace them
        if (region->clusters.items[i]->is_retired && box_touches(box, region->clusters.items[i]->bounds))
            region->clusters.items[i]->edited = (Box){0};
}

static void release(Scene *scene, SharedMesh **shared)
{
    mesh_store_release(&scene->store, *shared);
    *shared = NULL;
}

void scene_drop_cluster(Scene *scene, const Region *region, Cluster *cluster)
{
    if (cluster->shown)
        report_damage(scene, region, cluster, false);
    release(scene, &cluster->shown);
    release(scene, &cluster->coming);
    release(scene, &cluster->going);
    cluster_destroy(cluster);
}

Focus focus_of(const Camera *camera, float height)
{
    const bool is_parallel = camera->plan_height > 0;
    return (Focus){camera_eye(camera),
                   height / (is_parallel ? camera->plan_height : 2 * tanf(camera->field_of_view / 2)),
                   is_parallel, 1};
}

static float distance_to(const Cluster *cluster, Vec3 eye)
{
    return vec3_length(
        vec3_sub(vec3_min(vec3_max(eye, vec3_of(cluster->bounds.min)), vec3_of(cluster->bounds.max)), eye));
}

static int level_for(const Scene *scene, const Focus *focus, const Cluster *cluster, float distance,
                     float slack)
{
    const float pixels_per_unit =
        focus->sharpness / (focus->is_parallel ? 1 : float_max(distance, LEAST_DISTANCE));
    int level = cluster->least_level;
    while (focus->sharpness > 0 && level < MESH_COARSEST &&
           (float)mesh_grain(level + 1) * pixels_per_unit <= GRAIN_PIXELS * scene->coarseness * slack)
        level++;
    return level;
}

// Returns whether it has changed.
static bool mind_memory(Scene *scene, const Focus *focus)
{
    const Pool *pool = scene->store.pool;
    if (scene->store.running.count || !pool->most_quads || focus->sharpness == 0)
        return false;
    const float fill = (float)pool->texel_count / (float)pool->most_quads;
    const bool is_short = (scene->has_overflowed || fill > 0.9F) && scene->coarseness < MOST_COARSENESS;
    const bool is_easy = scene->coarseness > 1 && fill < 0.4F &&
                         vec3_length(vec3_sub(focus->eye, scene->pressed_at)) > EASING_STEP;
    scene->has_overflowed = false;
    if (!is_short && !is_easy)
        return false;
    scene->coarseness = is_short ? scene->coarseness * 1.5F : float_max(scene->coarseness / 1.5F, 1);
    scene->pressed_at = is_short ? focus->eye : scene->pressed_at;
    scene->is_settled = false;
    return true;
}

void scene_review_levels(Scene *scene, const World *world, const Focus *focus)
{
    const bool has_adapted = mind_memory(scene, focus);
    if (scene->is_settled && focus->sharpness == scene->reviewed.sharpness &&
        vec3_length(vec3_sub(focus->eye, scene->reviewed.eye)) < REVIEW_STEP)
        return;
    scene->reviewed = *focus;
    for (const Region *region = scene->regions.items; region < array_end(&scene->regions); region++) {
        const Vec3 eye = pose_unapply(region->pose, focus->eye);
        for (size_t i = 0; i < region->clusters.count; i++) {
            Cluster *cluster = region->clusters.items[i];
            const float distance = distance_to(cluster, eye);
            cluster->least_level =
                has_adapted && scene->coarseness < MOST_COARSENESS ? 0 : cluster->least_level;
            cluster->is_stale |=
                !cluster->is_retired &&
                (cluster->level < level_for(scene, focus, cluster, distance, 1 / LEVEL_SLACK) ||
                 cluster->level > level_for(scene, focus, cluster, distance, LEVEL_SLACK) ||
                 cluster->annex_signature != cluster_annexes(cluster, region, world, cluster->level, NULL));
            scene->is_settled &= !cluster->is_stale;
        }
    }
}

// What did not fit is asked for again, more coarsely. Its old mesh makes room, if that is the finer.
static void put_on_show(Scene *scene, const Region *region, Cluster *cluster, bool fades)
{
    SharedMesh *coming = cluster->coming;
    release(scene, &cluster->going);
    if (coming->is_left_out && coming->level < MESH_COARSEST && !cluster->is_retired) {
        scene->has_overflowed = cluster->is_stale = true;
        cluster->least_level = coming->level + 1;
        if (cluster->shown && cluster->shown->level < coming->level)
            release(scene, &cluster->shown);
        release(scene, &cluster->coming);
        return;
    }
    if (cluster->shown != coming)
        report_damage(scene, region, cluster, true);
    if (!cluster->is_stale)
        cluster->edited = (Box){0};
    cluster->going = cluster->shown;
    cluster->faded_in = 0;
    if (!fades || (cluster->going && cluster->going->level == coming->level))
        release(scene, &cluster->going);
    cluster->shown = coming;
    array_free(&cluster->annexed);
    cluster->annexed = cluster->annexing;
    cluster->annexing = (GridList){0};
    cluster->coming = NULL;
    cluster->is_urgent &= cluster->is_stale;
}

static void take_results(Scene *scene, float fade_step, bool wait)
{
    mesh_store_collect(&scene->store, wait);
    for (const Region *region = scene->regions.items; region < array_end(&scene->regions); region++)
        for (size_t i = 0; i < region->clusters.count; i++) {
            Cluster *cluster = region->clusters.items[i];
            if (cluster->coming && !cluster->coming->job)
                put_on_show(scene, region, cluster, !wait);
            cluster->faded_in += fade_step;
            if (cluster->faded_in >= 1 || wait)
                release(scene, &cluster->going);
        }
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
    for (const Region *region = scene->regions.items; region < array_end(&scene->regions); region++)
        for (size_t i = 0; i < region->clusters.count; i++) {
            Cluster *cluster = region->clusters.items[i];
            if (cluster->is_stale)
                array_push(&stale, (Candidate){cluster, region,
                                               distance_to(cluster, pose_unapply(region->pose, eye))});
        }
    array_sort(&stale, compare_candidates);
    return stale;
}

static void request(Scene *scene, const World *world, const Focus *focus, Candidate candidate)
{
    Cluster *cluster = candidate.cluster;
    release(scene, &cluster->coming);
    cluster->level = level_for(scene, focus, cluster, candidate.distance, 1);
    AnnexList annexes = {0};
    cluster->annex_signature = cluster_annexes(cluster, candidate.region, world, cluster->level, &annexes);
    cluster->annexing.count = 0;
    for (size_t i = 0; i < annexes.count; i++)
        array_push(&cluster->annexing, annexes.items[i].grid);
    cluster->coming = mesh_store_request(&scene->store, world, candidate.region->grid, &cluster->cells,
                                         cluster->bounds, cluster->level, annexes);
    cluster->is_stale = false;
}

// Returns how many it meshed.
static size_t mesh_small_edit_now(Scene *scene, const World *world, const Focus *focus,
                                  const CandidateList *stale)
{
    size_t count = 0;
    while (count < stale->count && stale->items[count].cluster->is_urgent)
        count++;
    if (!count || count > MOST_MESHED_AT_ONCE)
        return 0;
    for (size_t i = 0; i < count; i++)
        request(scene, world, focus, stale->items[i]);
    for (size_t i = 0; i < count; i++)
        mesh_store_await(&scene->store, stale->items[i].cluster->coming);
    take_results(scene, 0, false);
    return count;
}

void scene_mesh_stale(Scene *scene, const World *world, const Focus *focus, bool wait)
{
    take_results(scene, focus->fade_step, wait);
    CandidateList stale = find_stale(scene, focus->eye);
    const size_t most_running = (size_t)jobs_worker_count(scene->store.jobs) * JOBS_PER_WORKER;
    for (size_t i = mesh_small_edit_now(scene, world, focus, &stale);
         i < stale.count && scene->store.running.count < most_running; i++)
        // A running job gets to finish, or a place that is edited in every frame would never show.
        if (!stale.items[i].cluster->coming)
            request(scene, world, focus, stale.items[i]);
    array_free(&stale);
}
