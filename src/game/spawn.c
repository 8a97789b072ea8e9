#include "game/spawn.h"

#include "game/sights.h"
#include "world/query.h"

enum { BEARINGS = 12, MAX_SPAWN_POINTS_TRIED = 64, CROWD_RINGS = 8 };
// For all rays together. Real builds take a few million; a heap of overlapping bricks would take billions.
enum { MOST_EFFORT = 30 * 1000 * 1000 };

#define GOOD_VIEW 14.0F // by judge_view()

// Units.
#define REMOTE 10000.0F
#define ARMS_LENGTH (2.0F * PLAYER_RADIUS + 2)

typedef struct {
    const World *world;
    const Player *player;
    Showpiece subject;
    int64_t effort;
    PlayerState best;
    float best_score; // minus infinity until there is a best
} Search;

// Settles `feet` onto what is under it. The start is raised because a slope meets the rim before the feet.
static bool find_free_footing(const Player *player, Vec3 *feet)
{
    Vec3 found = vec3_add(*feet, vec3(0, 0, 0.25F));
    if (!player_find_footing(player, &found, 2)) {
        found.z += 2 * PLAYER_STEP_HEIGHT;
        if (!player_find_footing(player, &found, 3 * PLAYER_STEP_HEIGHT))
            return false;
    }
    *feet = found;
    return true;
}

static void consider(Search *search, PlayerState state)
{
    const float score = judge_view(search->world, &state, &search->subject, &search->effort);
    // A view that ran out of effort only seems clear, but any footing is better than none.
    if (search->effort > 0 ? score > search->best_score : isinf(search->best_score)) {
        search->best = state;
        search->best_score = score;
    }
}

static void consider_spawn_points(Search *search)
{
    SpawnPointList points = find_spawn_points(search->world);
    for (size_t i = 0; i < points.count && search->effort > 0;
         i += points.count / MAX_SPAWN_POINTS_TRIED + 1) {
        PlayerState state = player_state_at(points.items[i].top, points.items[i].yaw, 0);
        // A minigame's lobby is often a cell far from the build, which only its script lets one leave.
        const bool is_lobby = vec3_length(vec3_sub(state.position, search->subject.focus)) > REMOTE &&
                              judge_view(search->world, &state, &search->subject, &search->effort) < 0;
        if (!is_lobby && find_free_footing(search->player, &state.position))
            consider(search, state);
    }
    array_free(&points);
    if (isinf(search->best_score) || search->best_score >= 0)
        return;
    PlayerState turned = search->best; // it faces a wall
    for (int turn = 1; turn < 4; turn++) {
        turned.yaw += PI / 2;
        consider(search, turned);
    }
}

// Where something dropped from there would come to rest.
static Vec3 surface_under(Search *search, Vec3 from)
{
    const float edge = LIMIT_BOUNDARY - 2 * PLAYER_RADIUS;
    const Ray down = {vec3_min(vec3_max(from, vec3(-edge, -edge, 1)), vec3(edge, edge, edge - PLAYER_HEIGHT)),
                      vec3(0, 0, -1)};
    RayHit hit = {.distance = down.origin.z};
    world_cast_ray_sparingly(search->world, down, hit.distance, BRICK_STOPS_PLAYER, &search->effort, &hit);
    return vec3_add_scaled(down.origin, down.direction, hit.distance);
}

static PlayerState facing(Vec3 feet, Vec3 focus)
{
    const Vec3 way = vec3_sub(focus, vec3_add(feet, vec3(0, 0, PLAYER_EYE_HEIGHT)));
    const float pitch = float_clamp(atan2f(way.z, hypotf(way.x, way.y)), radians(-20), radians(20));
    return player_state_at(feet, atan2f(way.y, way.x), pitch);
}

static void consider_spot(Search *search, Vec3 spot, Vec3 focus, float height)
{
    if (search->effort <= 0)
        return;
    Vec3 feet = surface_under(search, vec3(spot.x, spot.y, height));
    if (find_free_footing(search->player, &feet))
        consider(search, facing(feet, focus));
}

static void consider_viewpoints(Search *search)
{
    static const float rings[] = {3.0F, 2.2F, 1.6F, 1.1F, 0.7F, 0.3F}; // in radii of the subject
    const Showpiece *subject = &search->subject;
    const float sky =
        float_clamp(world_bounds(search->world).max.z + 1, 1, LIMIT_BOUNDARY - 2 * PLAYER_HEIGHT);
    // With no footing anywhere, the player falls from above the build.
    search->best = player_state_at(vec3(subject->focus.x, subject->focus.y, sky), 0, 0);
    for (int bearing = 0; bearing < BEARINGS; bearing++) {
        const Vec3 away = direction_of(PI + 2 * PI * (float)bearing / BEARINGS, 0);
        for (size_t ring = 0; ring < COUNT_OF(rings); ring++)
            consider_spot(search, vec3_add_scaled(subject->focus, away, rings[ring] * subject->radius),
                          subject->focus, sky);
        // A sparse build is best seen from close by one of its parts.
        const Vec3 landmark = subject->landmarks[bearing * SUBJECT_LANDMARKS / BEARINGS];
        consider_spot(search, vec3_add_scaled(landmark, away, 3 * PLAYER_HEIGHT), landmark, sky);
    }
}

// For a build that is all roofs and walls from outside.
static void consider_rooms(Search *search)
{
    for (int i = 0; i < SUBJECT_LANDMARKS; i++) {
        const Vec3 outpost = search->subject.outposts[i];
        for (int side = 0; side < 4; side++) {
            const Vec3 spot =
                vec3_add_scaled(outpost, direction_of(PI / 2 * (float)side, 0), 3 * PLAYER_HEIGHT);
            consider_spot(search, spot, outpost, outpost.z + PLAYER_HEIGHT);
        }
    }
}

static PlayerState choose(const World *world, const Player *player)
{
    Search search = {world, player, find_subject(world), MOST_EFFORT, .best_score = -INFINITY};
    consider_spawn_points(&search);
    if (!isinf(search.best_score))
        return search.best;
    consider_viewpoints(&search);
    if (search.best_score < GOOD_VIEW)
        consider_rooms(&search);
    return search.best;
}

static bool is_crowded(Vec3 feet, const Vec3 *others, size_t other_count)
{
    for (size_t i = 0; i < other_count; i++) {
        const Vec3 apart = vec3_sub(others[i], feet);
        if (fabsf(apart.z) < PLAYER_HEIGHT && hypotf(apart.x, apart.y) < ARMS_LENGTH - 1)
            return true;
    }
    return false;
}

PlayerState spawn_enter(Spawn *spawn, const World *world, const Player *player, const Vec3 *others,
                        size_t other_count)
{
    if (!spawn->is_chosen || !find_free_footing(player, &spawn->state.position))
        *spawn = (Spawn){true, choose(world, player), spawn->knows_pads};
    PlayerState state = spawn->state;
    if (!is_crowded(state.position, others, other_count))
        return state;
    for (int ring = 1; ring <= CROWD_RINGS; ring++) {
        for (int place = 0; place < 6 * ring; place++) {
            const Vec3 away = direction_of(state.yaw + PI / 2 + 2 * PI * (float)place / (float)(6 * ring), 0);
            state.position = vec3_add_scaled(spawn->state.position, away, ARMS_LENGTH * (float)ring);
            if (find_free_footing(player, &state.position) &&
                !is_crowded(state.position, others, other_count))
                return state;
        }
    }
    return spawn->state; // the bodies will push each other apart
}
