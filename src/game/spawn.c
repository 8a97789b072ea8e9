#include "game/spawn.h"

#include "world/query.h"

#include <string.h>

enum { SAMPLE_COUNT = 2048, BEARINGS = 12, MAX_SPAWN_POINTS_TRIED = 256 };

// Units.
#define VIEW_MIN_RADIUS 60.0F
#define VIEW_MAX_RADIUS 1500.0F // from further off, bricks no longer look like bricks
#define ELBOW_ROOM 80.0F        // what is nearer than this blocks the view

typedef struct {
    const World *world;
    const Player *player;
    const SpawnOptions *options;
} Search;

// Settles `feet` onto what is under it. The start is raised because a slope meets the rim before the feet.
static bool find_free_footing(const Search *search, Vec3 *feet)
{
    Vec3 found = vec3_add(*feet, vec3(0, 0, 0.25F));
    if (!player_find_footing(search->player, &found, 2)) {
        found.z += 2 * PLAYER_STEP_HEIGHT;
        if (!player_find_footing(search->player, &found, 3 * PLAYER_STEP_HEIGHT))
            return false;
    }
    for (size_t i = 0; i < search->options->other_count; i++) {
        const Vec3 apart = vec3_sub(search->options->others[i], found);
        if (fabsf(apart.z) < PLAYER_HEIGHT && hypotf(apart.x, apart.y) < 2 * PLAYER_RADIUS + 1)
            return false;
    }
    *feet = found;
    return true;
}

static void visit_cells(const World *world, void (*visit)(void *context, const Cell *cell, Pose pose),
                        void *context)
{
    for (size_t g = 0; g < world_grid_count(world); g++) {
        const Grid *grid = world_grid_at(world, g);
        const Pose pose = world_grid_pose(world, grid_id(grid));
        for (size_t c = 0; c < grid_chunk_count(grid); c++) {
            const CellList *cells = &grid_chunk_at(grid, c)->cells;
            for (size_t i = 0; i < cells->count; i++)
                visit(context, cells->items[i], pose);
        }
    }
}

typedef struct {
    BrickId id;
    Vec3 top;
    float yaw;
} SpawnPoint;

typedef struct {
    const Catalog *catalog;
    KindId kind;
    ARRAY(SpawnPoint) found;
} SpawnPoints;

static void collect_spawn_points(void *context, const Cell *cell, Pose pose)
{
    SpawnPoints *points = context;
    for (uint32_t row = 0; row < cell->count; row++) {
        if (cell->placements[row].kind != points->kind)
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

static bool find_spawn_point_kind(const Catalog *catalog, KindId *out)
{
    for (*out = 0; *out < catalog_kind_count(catalog); ++*out)
        if (strcmp(catalog_text(catalog, catalog_kind(catalog, *out)->asset), "B_SpawnPoint") == 0)
            return true;
    return false;
}

static bool spawn_on_point(const Search *search, PlayerState *out)
{
    // The middle of every pad comes first, and then room beside whoever stands there.
    static const Int3 places[] = {{{0, 0, 0}}, {{0, 20, 0}}, {{0, -20, 0}}, {{-20, 0, 0}}, {{20, 0, 0}}};
    SpawnPoints points = {.catalog = world_catalog(search->world)};
    if (find_spawn_point_kind(points.catalog, &points.kind))
        visit_cells(search->world, collect_spawn_points, &points);
    array_sort(&points.found, compare_spawn_points);
    const size_t count = points.found.count;
    const size_t tried = count < MAX_SPAWN_POINTS_TRIED ? count : MAX_SPAWN_POINTS_TRIED;
    bool is_found = false;
    for (size_t i = 0; i < tried * (search->options->other_count ? COUNT_OF(places) : 1) && !is_found; i++) {
        const SpawnPoint *point = &points.found.items[(search->options->turn + i % tried) % count];
        Vec3 feet = vec3_add(point->top, vec3_of(places[i / tried]));
        is_found = find_free_footing(search, &feet);
        *out = player_state_at(feet, point->yaw, 0);
    }
    array_free(&points.found);
    return is_found;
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

// The bulk of a build. Medians find it whatever lies far out.
typedef struct {
    Vec3 focus;
    float radius;
} Subject;

static Subject subject_of(const Vec3 *points, size_t count)
{
    float *values = NEW_ARRAY(float, count);
    Vec3 median, nearest = points[0];
    for (int axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < count; i++)
            values[i] = points[i].axis[axis];
        median.axis[axis] = percentile(values, count, 50);
    }
    // Between two builds, the median may lie in the middle of nowhere.
    for (size_t i = 0; i < count; i++)
        if (vec3_length(vec3_sub(points[i], median)) < vec3_length(vec3_sub(nearest, median)))
            nearest = points[i];
    const Vec3 focus = vec3_length(vec3_sub(nearest, median)) > VIEW_MAX_RADIUS ? nearest : median;
    for (size_t i = 0; i < count; i++)
        values[i] = vec3_length(vec3_sub(points[i], focus));
    const float radius = float_clamp(percentile(values, count, 80), VIEW_MIN_RADIUS, VIEW_MAX_RADIUS);
    free(values);
    return (Subject){focus, radius};
}

static Subject find_subject(const World *world)
{
    Samples samples = {.stride = world_brick_count(world) / SAMPLE_COUNT + 1};
    visit_cells(world, collect_samples, &samples);
    Subject subject = {vec3(0, 0, PLAYER_EYE_HEIGHT), VIEW_MIN_RADIUS};
    if (samples.points.count)
        subject = subject_of(samples.points.items, samples.points.count);
    array_free(&samples.points);
    return subject;
}

// Where something dropped from the sky would come to rest.
static Vec3 surface_at(const World *world, float x, float y, float sky)
{
    const float edge = LIMIT_BOUNDARY - 2 * PLAYER_RADIUS;
    const Ray down = {vec3(float_clamp(x, -edge, edge), float_clamp(y, -edge, edge), sky), vec3(0, 0, -1)};
    RayHit hit;
    const bool is_covered = world_cast_ray(world, down, sky, BRICK_STOPS_PLAYER, &hit);
    return vec3(down.origin.x, down.origin.y, is_covered ? sky - hit.distance : 0);
}

static PlayerState facing(Vec3 feet, Vec3 focus)
{
    const Vec3 way = vec3_sub(focus, vec3_add(feet, vec3(0, 0, PLAYER_EYE_HEIGHT)));
    const float pitch = float_clamp(atan2f(way.z, hypotf(way.x, way.y)), radians(-20), radians(20));
    return player_state_at(feet, atan2f(way.y, way.x), pitch);
}

// A good view shows bricks in much of the picture, at many distances, and has nothing right in front.
static float judge_view(const World *world, const PlayerState *state, Subject subject)
{
    const float good_distance = float_max(subject.radius, ELBOW_ROOM);
    float score = 0;
    for (int row = -1; row <= 3; row++) {
        float last_distance = 0;
        for (int column = -4; column <= 4; column++) {
            const float yaw = state->yaw + radians(9) * (float)column;
            const Ray ray = {player_eye(state), direction_of(yaw, state->pitch + radians(7) * (float)row)};
            RayHit hit;
            const bool sees_brick = world_cast_ray(world, ray, 4 * good_distance, BRICK_VISIBLE, &hit);
            const float distance = sees_brick ? hit.distance : 4 * good_distance;
            if (sees_brick)
                score += distance < ELBOW_ROOM ? -2 : float_min(distance / good_distance, 1);
            if (column > -4 && fabsf(distance - last_distance) > 0.2F * distance)
                score += 0.5F;
            last_distance = distance;
        }
    }
    return score;
}

static PlayerState spawn_with_view(const Search *search)
{
    static const float rings[] = {2.0F, 1.5F, 1.1F, 0.7F, 0.3F}; // in radii of the subject
    const Subject subject = find_subject(search->world);
    const float sky =
        float_clamp(world_bounds(search->world).max.z + 1, 1, LIMIT_BOUNDARY - 2 * PLAYER_HEIGHT);
    // With no footing anywhere, the player falls from above the build.
    PlayerState best =
        facing(surface_at(search->world, subject.focus.x, subject.focus.y, sky), subject.focus);
    best.position.z = sky;
    float best_score = -INFINITY;
    for (size_t ring = 0; ring < COUNT_OF(rings); ring++) {
        for (int bearing = 0; bearing < BEARINGS; bearing++) {
            const Vec3 away = direction_of(PI + 2 * PI * (float)bearing / BEARINGS, 0);
            const Vec3 spot = vec3_add_scaled(subject.focus, away, rings[ring] * subject.radius);
            Vec3 feet = surface_at(search->world, spot.x, spot.y, sky);
            if (!find_free_footing(search, &feet))
                continue;
            const PlayerState state = facing(feet, subject.focus);
            const float score = judge_view(search->world, &state, subject);
            if (score > best_score) {
                best = state;
                best_score = score;
            }
        }
    }
    return best;
}

PlayerState spawn_choose(const World *world, const Player *player, const SpawnOptions *options)
{
    const Search search = {world, player, options};
    PlayerState state;
    return spawn_on_point(&search, &state) ? state : spawn_with_view(&search);
}
