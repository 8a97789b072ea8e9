#include "game/ballistics.h"

#include "base/hash.h"
#include "game/player.h"
#include "world/riding.h"

enum { MOST_EFFORT = 200000 }; // of a ray, among heaps of bricks
#define TICK (1.0F / TICKS_PER_SECOND)
#define NAVIGATION_CONSTANT 4.0F
#define LIFT_OFF 0.5F // units from what a projectile has hit

Stature stature_of(const PlayerState *state)
{
    return (Stature){state->position, state->seat ? SEATED_EYE_HEIGHT + PLAYER_HEIGHT - PLAYER_EYE_HEIGHT
                                                  : player_height(state)};
}

Vec3 stature_middle(Stature stature)
{
    return vec3_add(stature.feet, vec3(0, 0, 0.55F * stature.height));
}

float weapon_girth(const Weapon *weapon)
{
    return weapon->strike == STRIKE_BLOW ? 8 : weapon->strike == STRIKE_PROJECTILE ? 3 : 1;
}

bool ray_meets_stature(Ray ray, Stature stature, float girth, float reach, float *distance)
{
    const Vec3 from = vec3_sub(ray.origin, stature.feet), way = ray.direction;
    const float radius = PLAYER_RADIUS + girth, level = way.x * way.x + way.y * way.y;
    float enters = 0, leaves = reach;
    const float nearest = level > 1e-9F ? -(from.x * way.x + from.y * way.y) / level : 0,
                x = from.x + nearest * way.x, y = from.y + nearest * way.y,
                room = radius * radius - x * x - y * y;
    if (room < 0 || stature.height == 0)
        return false;
    if (level > 1e-9F) {
        enters = float_max(enters, nearest - sqrtf(room / level));
        leaves = float_min(leaves, nearest + sqrtf(room / level));
    }
    const float climb = fabsf(way.z) > 1e-9F ? way.z : 1e-9F, low = (-girth - from.z) / climb,
                high = (stature.height + girth - from.z) / climb;
    *distance = float_max(enters, float_min(low, high));
    return *distance <= float_min(leaves, float_max(low, high));
}

Vec3 scattered(Vec3 way, float cone, uint64_t seed)
{
    Random random = {seed};
    const Vec3 aside = vec3_normalize(vec3_cross(way, fabsf(way.z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    const Vec3 axis = quat_rotate(quat_about(way, 2 * PI * random_unit(&random)), aside);
    return quat_rotate(quat_about(axis, cone * sqrtf(random_unit(&random))), way);
}

Ray pellet_ray(const Weapon *weapon, Ray aim, uint32_t shot_number, int pellet)
{
    return (Ray){aim.origin,
                 scattered(aim.direction, radians(weapon->spread), hash_join(shot_number, (uint64_t)pellet))};
}

Impact scenery_impact(const World *world, Ray ray, float reach)
{
    Impact impact = {.distance = reach};
    if (ray.direction.z < 0 && ray.origin.z <= -ray.direction.z * reach)
        impact = (Impact){true, float_max(-ray.origin.z / ray.direction.z, 0), .normal = vec3(0, 0, 1)};
    RayHit hit;
    int64_t effort = MOST_EFFORT + (int64_t)world_grid_count(world);
    if (world_cast_ray_sparingly(world, ray, impact.distance, BRICK_STOPS_WEAPON, &effort, &hit))
        impact =
            (Impact){true, hit.distance, quat_rotate(world_grid_pose(world, hit.grid).rotation, hit.normal),
                     hit.brick, hit.grid == GRID_MAIN ? 0 : hit.grid};
    return impact;
}

bool is_in_plain_sight(const World *world, Vec3 from, Vec3 to)
{
    const Vec3 way = vec3_sub(to, from);
    return vec3_length(way) < 0.01F ||
           !scenery_impact(world, (Ray){from, vec3_normalize(way)}, vec3_length(way)).is_hit;
}

bool hand_meets_brick(const World *world, Vec3 eye, Vec3 point, float reach, RayHit *hit)
{
    const Vec3 way = vec3_sub(point, eye);
    return vec3_length(way) >= 0.01F &&
           world_cast_ray(world, (Ray){eye, vec3_normalize(way)}, reach, BRICK_STOPS_INTERACTION, hit);
}

uint32_t flight_number(PlayerId shooter, uint32_t shot_number)
{
    return (uint32_t)hash_join(shooter, shot_number);
}

Impact flight_advance(const World *world, Flight *flight)
{
    const Missile *missile = &weapon_at(flight->weapon)->missile;
    flight->age++;
    flight->velocity.z -= missile->weight * GRAVITY * TICK;
    const Ray ray = {flight->position, vec3_normalize(flight->velocity)};
    const float stride = vec3_length(flight->velocity) * TICK;
    Impact impact = stride > 0 ? scenery_impact(world, ray, stride) : (Impact){0};
    flight->position = vec3_add_scaled(ray.origin, ray.direction,
                                       impact.is_hit ? float_max(impact.distance - LIFT_OFF, 0) : stride);
    if (impact.is_hit && missile->bounce > 0) {
        const Vec3 into = vec3_scale(impact.normal, vec3_dot(flight->velocity, impact.normal));
        flight->velocity =
            vec3_add_scaled(vec3_scale(vec3_sub(flight->velocity, into), 0.6F), into, -missile->bounce);
        impact.is_hit = false;
    }
    return impact;
}

void flight_guide(Flight *flight, Vec3 target, Vec3 target_velocity)
{
    const Vec3 line = vec3_sub(target, flight->position), toward = vec3_normalize(line),
               ahead = vec3_normalize(flight->velocity);
    const float agility = weapon_at(flight->weapon)->missile.agility, speed = vec3_length(flight->velocity);
    const Vec3 line_spin = vec3_scale(vec3_cross(line, vec3_sub(target_velocity, flight->velocity)),
                                      1 / float_max(vec3_dot(line, line), 1));
    Vec3 pull = vec3_scale(vec3_cross(line_spin, flight->velocity), NAVIGATION_CONSTANT);
    // The line to a target that is behind hardly turns, so it must first come about.
    if (vec3_dot(toward, ahead) < 0.5F)
        pull = vec3_scale(vec3_normalize(vec3_add(vec3_add_scaled(toward, ahead, -vec3_dot(toward, ahead)),
                                                  vec3(0.001F, 0, 0.01F))),
                          agility);
    flight->velocity = vec3_scale(
        vec3_normalize(vec3_add_scaled(flight->velocity, vec3_no_longer_than(pull, agility), TICK)), speed);
}
