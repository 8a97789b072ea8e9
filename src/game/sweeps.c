// The Sweep gates: a ray or a sphere against bricks, entities, players and the ground.
#include "base/color.h"
#include "base/hash.h"
#include "game/ballistics.h"
#include "game/records.h"
#include "physics/brick_colliders.h"
#include "world/query.h"

enum {
    MOST_DISTANCE = 100000,
    MOST_RADIUS = 200,
    LEG_LENGTH = 256,
    MOST_EFFORT = 100000,
    EFFORT_TO_AN_OPERATION = 8,
    EFFORT_OF_A_BRICK = 32
};

#define RAY_RADIUS 0.02F

typedef struct {
    Game *game;
    Ray ray;
    float radius;
    uint16_t flag;
    Collider *ball;
    int64_t effort; // that is left
    // The nearest hit so far, or the reach.
    float distance;
    bool has_hit;
    Vec3 normal, point;
    Signal object;
    GridId grid; // zero: it was no brick
} Sweep;

static void note_hit(Sweep *sweep, float distance, Vec3 normal, Signal object, GridId grid)
{
    sweep->has_hit = true;
    sweep->distance = distance;
    sweep->normal = normal;
    sweep->point = vec3_add_scaled(vec3_add_scaled(sweep->ray.origin, sweep->ray.direction, distance), normal,
                                   -sweep->radius);
    sweep->object = object;
    sweep->grid = grid;
}

static void try_collider(Sweep *sweep, const Collider *collider, Pose pose, Signal object, GridId grid)
{
    Touch touch;
    sweep->effort -= EFFORT_TO_AN_OPERATION;
    if (collider && obstacles_sweep((Obstacles){&(Obstacle){collider, pose, 0}, 1}, sweep->ball, sweep->ray,
                                    sweep->distance, &touch))
        note_hit(sweep, touch.distance, touch.normal, object, grid);
}

static void try_grid(Sweep *sweep, const Grid *grid)
{
    const World *world = sweep->game->world;
    const GridId id = grid_id(grid);
    const Pose pose = world_grid_pose(world, id);
    const Signal object = signal_of_entity(world_entity(world, id) ? id : 0);
    RayHit hit;
    if (sweep->radius == 0) {
        if (grid_cast_ray(world, grid, sweep->ray, sweep->distance, sweep->flag, &sweep->effort, &hit))
            note_hit(sweep, hit.distance, quat_rotate(pose.rotation, hit.normal), object, id);
        return;
    }
    const Ray ray = ray_into(pose, sweep->ray);
    const int32_t margin = (int32_t)sweep->radius + 1;
    BrickColliders *maker = physics_maker(sweep->game->physics);
    float start;
    if (!grid_brick_count(grid) || grid_is_collapsed(grid) ||
        !ray_enters_box(ray, box_grow(grid_bounds(grid), margin), sweep->distance, &start))
        return;
    for (int leg = (int)start / LEG_LENGTH; (float)(leg * LEG_LENGTH) < sweep->distance && sweep->effort > 0;
         leg++) {
        const Vec3 from = vec3_add_scaled(ray.origin, ray.direction, (float)(leg * LEG_LENGTH)),
                   to = vec3_add_scaled(from, ray.direction, LEG_LENGTH);
        const Box box = box_grow(box_enclosing((Bounds){vec3_min(from, to), vec3_max(from, to)}), margin);
        Collider *bricks =
            collider_of_cutout(maker, world, &(Cutout){id, sweep->flag, box, .origin = box.min});
        sweep->effort -= EFFORT_OF_A_BRICK * (int64_t)maker->places.count;
        try_collider(sweep, bricks, (Pose){pose_apply(pose, vec3_of(box.min)), pose.rotation}, object, id);
        collider_release(bricks);
    }
}

static bool detects(const Errand *errand, const char *port)
{
    const Signal *input = errand_input(errand, port);
    return input && input->integer;
}

static bool is_spared(Sweep *sweep, const Errand *errand, Signal object)
{
    const Signal *ignored = errand_input(errand, "IgnoreEntity");
    sweep->effort -= (int64_t)errand->list_count / EFFORT_TO_AN_OPERATION;
    for (size_t i = 0; i < errand->list_count; i++)
        if (errand->list[i].type == SIGNAL_OBJECT && errand->list[i].integer == object.integer)
            return true;
    return ignored && ignored->integer == object.integer;
}

static void try_all(Sweep *sweep, const Errand *errand, GridId own_grid)
{
    Game *game = sweep->game;
    const bool spares_own =
                   !errand_input(errand, "bIgnoreOwningGrid") || detects(errand, "bIgnoreOwningGrid"),
               feels_entities = detects(errand, "bDetectPhysics");
    const float height = sweep->ray.origin.z - sweep->radius;
    if (detects(errand, "bDetectMap") && height >= 0 && sweep->ray.direction.z < 0 &&
        height <= -sweep->ray.direction.z * sweep->distance)
        note_hit(sweep, -height / sweep->ray.direction.z, vec3(0, 0, 1), signal_of_entity(0), 0);
    for (size_t i = 0; i < world_grid_count(game->world) && sweep->effort > 0; i++) {
        const GridId id = grid_id(world_grid_at(game->world, i));
        if (id == GRID_MAIN ? detects(errand, "bDetectBricks")
                            : feels_entities && !is_spared(sweep, errand, signal_of_entity(id)) &&
                                  !(spares_own && id == own_grid))
            try_grid(sweep, world_grid_at(game->world, i));
    }
    for (size_t i = 0; feels_entities && i < world_entity_count(game->world) && sweep->effort-- > 0; i++) {
        const Entity *entity = world_entity_at(game->world, i);
        BrickColliders *maker = physics_maker(game->physics);
        if (!is_spared(sweep, errand, signal_of_entity(entity->index)) &&
            round_half(maker, world_catalog(game->world), entity).x > 0)
            try_collider(sweep, collider_of_round(maker, world_catalog(game->world), entity),
                         entity_pose(entity), signal_of_entity(entity->index), 0);
    }
    for (size_t i = 0; detects(errand, "bDetectPlayers1") && i < game->characters.count; i++) {
        const Player *player = &game->characters.items[i]->player;
        const Pose pose = {vec3_add(player->state.position, vec3(0, 0, player_height(&player->state) / 2)),
                           quat_identity()};
        if (!player->is_absent && !is_spared(sweep, errand, signal_of_player(game->characters.items[i]->id)))
            try_collider(sweep,
                         player->state.stance & STANCE_CROUCHING ? player->crouching : player->standing, pose,
                         signal_of_player(game->characters.items[i]->id), 0);
    }
}

static Signal color_at_hit(Sweep *sweep)
{
    const World *world = sweep->game->world;
    const Ray inward = {vec3_add(sweep->point, sweep->normal), vec3_scale(sweep->normal, -1)};
    RayHit hit;
    Brick brick;
    if (!sweep->grid ||
        !grid_cast_ray(world, world_grid(world, sweep->grid), inward, 2, sweep->flag, &(int64_t){MOST_EFFORT},
                       &hit) ||
        !world_get(world, hit.brick, &brick))
        return signal_parts(SIGNAL_COLOR, 0, 0, 0, 0);
    const Vec3 light = rgb_light(brick.traits.color, brick.traits.flags & BRICK_LINEAR_COLOR);
    return signal_parts(SIGNAL_COLOR, light.x, light.y, light.z, 1);
}

static Ray ray_of(Game *game, const Errand *errand, Pose place, float radius)
{
    const Signal *direction = errand_input(errand, "Direction");
    Brick own;
    if (direction->type == SIGNAL_ENUM && world_get(game->world, errand->brick, &own)) {
        const Side side = (Side)((uint64_t)direction->integer % SIDE_COUNT);
        const Vec3 way = quat_rotate(place.rotation, vec3_of(side_direction(side)));
        const int32_t half = catalog_kind(world_catalog(game->world), own.kind)->half.axis[side / 2];
        return (Ray){vec3_add_scaled(place.position, way, (float)half + radius + RAY_RADIUS), way};
    }
    const Ray ray = {vec3_of_signal(errand_input(errand, "Origin")),
                     vec3_normalize(vec3_of_signal(direction))};
    return detects(errand, "bRelative") ? ray_into(pose_inverse(place), ray) : ray;
}

void errand_sweep(Game *game, Errand *errand)
{
    static const uint16_t channels[] = {BRICK_STOPS_PHYSICS, BRICK_STOPS_WEAPON, BRICK_STOPS_INTERACTION,
                                        BRICK_STOPS_TOOL,    BRICK_STOPS_PLAYER, BRICK_STOPS_PLAYER1,
                                        BRICK_STOPS_PLAYER2, BRICK_STOPS_PLAYER3};
    const uint64_t channel = (uint64_t)errand_input(errand, "CollisionChannel")->integer;
    Sweep sweep = {
        game, .radius = (float)fmin(fmax(errand_input(errand, "Radius")->parts[0], 0), MOST_RADIUS),
        .flag = channel < COUNT_OF(channels) ? channels[channel] : BRICK_STOPS_TOOL, .effort = MOST_EFFORT,
        .distance = (float)fmin(fmax(errand_input(errand, "Distance")->parts[0], 0), MOST_DISTANCE)};
    Pose place;
    const GridId own_grid = errand_place(game, errand->brick, &place);
    sweep.ray = ray_of(game, errand, place, sweep.radius);
    const Signal *cone = errand_input(errand, "SpreadConeAngle");
    if (cone && cone->parts[0] > 0)
        sweep.ray.direction = scattered(sweep.ray.direction, radians((float)fmin(cone->parts[0], 180)),
                                        hash_join(errand->seed, circuit_counts(game->circuit).ticks));
    sweep.ball = collider_sphere(float_max(sweep.radius, RAY_RADIUS));
    if (vec3_length(sweep.ray.direction) > 0.5F && sweep.distance > 0)
        try_all(&sweep, errand, own_grid);
    collider_release(sweep.ball);
    errand->operations += (size_t)(MOST_EFFORT - sweep.effort) / EFFORT_TO_AN_OPERATION;
    errand_give(errand, sweep.has_hit ? "Hit" : "Miss", signal_bool(true));
    errand_give(errand, "HitDistance", signal_float(sweep.distance));
    errand_give(errand, "HitLocation",
                signal_of_vec3(sweep.has_hit
                                   ? sweep.point
                                   : vec3_add_scaled(sweep.ray.origin, sweep.ray.direction, sweep.distance)));
    errand_give(errand, "HitNormal", signal_of_vec3(sweep.normal));
    errand_give(errand, "HitEntity", sweep.has_hit ? sweep.object : signal_of_entity(0));
    errand_give(errand, "HitColor", color_at_hit(&sweep));
}
