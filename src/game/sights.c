#include "game/sights.h"

#include "game/player.h"
#include "world/fields.h"
#include "world/query.h"

#include <string.h>

enum { SAMPLE_COUNT = 2048 };

// Units.
#define VIEW_MIN_RADIUS 35.0F
#define VIEW_MAX_RADIUS 1500.0F // from further off, bricks no longer look like bricks
#define ELBOW_ROOM 80.0F        // what is nearer than this blocks the view
#define CLEAR_SIGHT 700.0F      // up to here, a single brick is easy to make out

static void visit_cells(const World *world, void (*visit)(void *context, const Cell *cell, Pose pose),
                        void *context)
{
    for (size_t g = 0; g < world_grid_count(world); g++) {
        const Grid *grid = world_grid_at(world, g);
        const Pose pose = world_grid_pose(world, grid_id(grid));
        for (size_t c = 0; c < grid_chunk_count(grid) && !grid_is_collapsed(grid); c++) {
            const CellList *cells = &grid_chunk_at(grid, c)->cells;
            for (size_t i = 0; i < cells->count; i++)
                visit(context, cells->items[i], pose);
        }
    }
}

typedef struct {
    const Catalog *catalog;
    KindId kind;
    SpawnPointList found;
} SpawnPoints;

static void collect_spawn_points(void *context, const Cell *cell, Pose pose)
{
    SpawnPoints *points = context;
    for (uint32_t row = 0; row < cell->count; row++) {
        if (cell->placements[row].kind != points->kind)
            continue;
        const Component *settings =
            component_called(points->catalog, cell_fittings(cell, row), "Component_SpawnPoint");
        if (settings && !field_flag(value_of(settings->data), "bEnable", true))
            continue;
        const Brick brick = cell_brick(cell, row);
        Vec3 top = pose_apply(pose, vec3_of(brick.position));
        top.z = bounds_moved(bounds_of(brick_box(points->catalog, &brick)), pose).max.z;
        const Vec3 ahead = quat_rotate(pose.rotation, orient_vec3(brick.orientation, vec3(1, 0, 0)));
        array_push(&points->found, (SpawnPoint){cell->ids[row], top, atan2f(ahead.y, ahead.x)});
    }
}

static int compare_spawn_points(const void *a, const void *b)
{
    return COMPARE(((const SpawnPoint *)a)->id, ((const SpawnPoint *)b)->id);
}

bool is_spawn_point(const Catalog *catalog, KindId kind)
{
    return strcmp(catalog_text(catalog, catalog_kind(catalog, kind)->asset), "B_SpawnPoint") == 0;
}

bool is_goal_point(const Catalog *catalog, KindId kind)
{
    return strcmp(catalog_text(catalog, catalog_kind(catalog, kind)->asset), "B_GoalPoint") == 0;
}

static SpawnPointList find_pads(const World *world, bool (*is_wanted)(const Catalog *catalog, KindId kind))
{
    SpawnPoints points = {.catalog = world_catalog(world)};
    for (; points.kind < catalog_kind_count(points.catalog); points.kind++)
        if (is_wanted(points.catalog, points.kind))
            visit_cells(world, collect_spawn_points, &points);
    array_sort(&points.found, compare_spawn_points);
    return points.found;
}

SpawnPointList find_spawn_points(const World *world)
{
    return find_pads(world, is_spawn_point);
}

SpawnPointList find_goal_points(const World *world)
{
    return find_pads(world, is_goal_point);
}

typedef struct {
    uint64_t stride, next_row;
    ARRAY(Vec3) points;
} Samples;

static void collect_samples(void *context, const Cell *cell, Pose pose)
{
    Samples *samples = context;
    for (; samples->next_row < cell->count; samples->next_row += samples->stride)
        array_push(&samples->points,
                   pose_apply(pose, vec3_of(cell_position(cell, (uint32_t)samples->next_row))));
    samples->next_row -= cell->count;
}

static int compare_floats(const void *a, const void *b)
{
    return COMPARE(*(const float *)a, *(const float *)b);
}

static float percentile(float *values, size_t count, size_t percent)
{
    qsort(values, count, sizeof *values, compare_floats);
    return values[count * percent / 100];
}

static bool is_within(Vec3 a, Vec3 b, float distance)
{
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b)) <= distance * distance;
}

static Vec3 median_of(const Vec3 *points, size_t count)
{
    float *values = NEW_ARRAY(float, count);
    Vec3 median;
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            values[i] = points[i].axis[axis];
        median.axis[axis] = percentile(values, count, 50);
    }
    free(values);
    return median;
}

static size_t count_around(const Vec3 *points, size_t count, Vec3 centre)
{
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += is_within(points[i], centre, VIEW_MAX_RADIUS);
    return found;
}

// A world may hold many builds. This keeps the points around its middle, or around a much denser place if
// there is one, and returns how many they are.
static size_t keep_main_build(Vec3 *points, size_t count)
{
    Vec3 centre = median_of(points, count);
    size_t most = 2 * count_around(points, count, centre), kept = 0;
    for (size_t i = 0; i < count; i += count / 256 + 1) {
        const size_t around = count_around(points, count, points[i]);
        if (around > most) {
            most = around;
            centre = points[i];
        }
    }
    for (size_t i = 0; i < count; i++)
        if (is_within(points[i], centre, 2 * VIEW_MAX_RADIUS))
            points[kept++] = points[i];
    return kept;
}

static void pick_evenly(const Vec3 *points, size_t count, Vec3 picked[SUBJECT_LANDMARKS])
{
    for (size_t i = 0; i < SUBJECT_LANDMARKS; i++)
        picked[i] = points[(2 * i + 1) * count / SUBJECT_LANDMARKS / 2];
}

static Showpiece subject_of(Vec3 *points, size_t count)
{
    Showpiece subject;
    pick_evenly(points, count, subject.outposts);
    count = keep_main_build(points, count);
    pick_evenly(points, count, subject.landmarks);
    subject.focus = median_of(points, count);
    float *distances = NEW_ARRAY(float, count);
    for (size_t i = 0; i < count; i++)
        distances[i] = vec3_length(vec3_sub(points[i], subject.focus));
    subject.radius = float_clamp(percentile(distances, count, 80), VIEW_MIN_RADIUS, VIEW_MAX_RADIUS);
    free(distances);
    return subject;
}

Showpiece find_subject(const World *world)
{
    Samples samples = {.stride = world_brick_count(world) / SAMPLE_COUNT + 1};
    visit_cells(world, collect_samples, &samples);
    Showpiece subject = {.focus = vec3(0, 0, PLAYER_EYE_HEIGHT), .radius = VIEW_MIN_RADIUS};
    if (samples.points.count)
        subject = subject_of(samples.points.items, samples.points.count);
    array_free(&samples.points);
    return subject;
}

// Looks along a grid of rays across the picture.
static float judge_picture(const World *world, const PlayerState *viewer, float good_distance,
                           int64_t *effort)
{
    float score = 0;
    for (int row = -1; row <= 3; row++) {
        RayHit last = {0};
        for (int column = -4; column <= 4; column++) {
            const float yaw = viewer->yaw + radians(10) * (float)column;
            const Ray ray = {player_eye(viewer), direction_of(yaw, viewer->pitch + radians(7) * (float)row)};
            RayHit hit = {.distance = 4 * good_distance};
            if (world_cast_ray_sparingly(world, ray, hit.distance, BRICK_VISIBLE, effort, &hit)) {
                const bool is_in_the_way = hit.distance < ELBOW_ROOM, is_underside = hit.normal.z < -0.5F;
                if (is_in_the_way || is_underside)
                    score -= 1;
                else if (hit.brick != last.brick) // one huge brick is not much to look at
                    score += float_min(hit.distance / good_distance, 1) / 2;
            }
            if (column > -4 && fabsf(hit.distance - last.distance) > 0.2F * hit.distance)
                score += 0.25F;
            last = hit;
        }
    }
    return score;
}

// Looks straight at bricks, which also finds a build too thin for a grid of rays.
static float judge_landmarks(const World *world, const PlayerState *viewer, const Showpiece *subject,
                             int64_t *effort)
{
    const Vec3 eye = player_eye(viewer), ahead = direction_of(viewer->yaw, viewer->pitch);
    float score = 0;
    for (size_t i = 0; i < SUBJECT_LANDMARKS; i++) {
        const Vec3 way = vec3_sub(subject->landmarks[i], eye);
        const Ray ray = {eye, vec3_normalize(way)};
        const float distance = vec3_length(way);
        RayHit hit;
        if (vec3_dot(ray.direction, ahead) > cosf(radians(35)) &&
            !world_cast_ray_sparingly(world, ray, 0.8F * distance, BRICK_VISIBLE, effort, &hit))
            score += CLEAR_SIGHT / float_max(distance, CLEAR_SIGHT);
    }
    return score;
}

float judge_view(const World *world, const PlayerState *viewer, const Showpiece *subject, int64_t *effort)
{
    return judge_picture(world, viewer, float_max(subject->radius, ELBOW_ROOM), effort) +
           judge_landmarks(world, viewer, subject, effort);
}
