#include "client/remains.h"

#include "base/hash.h"
#include "physics/space.h"
#include "tools/aim.h"

enum { MOST_SHARDS = 600, LEAST_HALF = 5 }; // the second as modelled: eyes and buttons just go

#define LIFETIME 4.0F // seconds
#define SHRINKING 0.5F
#define LONGEST_STEP 0.05F
#define BOUNCE 0.35F
#define RESTING_SPEED 25.0F

static Vec3 random_way(Random *random, float size)
{
    Vec3 way;
    for (int axis = 0; axis < 3; axis++)
        way.axis[axis] = (2 * random_unit(random) - 1) * size;
    return way;
}

void remains_add(Remains *remains, const PropList *figure, Vec3 centre, Vec3 velocity)
{
    Random random = {hash_bytes(&centre, sizeof centre)};
    for (const Prop *prop = figure->items; prop < array_end(figure) && remains->count < MOST_SHARDS; prop++) {
        if (int_max(prop->half.x, int_max(prop->half.y, prop->half.z)) < LEAST_HALF)
            continue;
        const Vec3 burst =
            vec3_add(vec3_add_scaled(vec3(0, 0, 150), vec3_sub(prop->pose.position, centre), 4),
                     random_way(&random, 70));
        array_push(remains, (Shard){*prop, vec3_add_scaled(burst, vec3_no_longer_than(velocity, 600), 0.3F),
                                    random_way(&random, 9), 0});
    }
}

// As a ball that fits inside it would.
static void fly(Shard *shard, const World *world, float seconds)
{
    Pose *pose = &shard->prop.pose;
    shard->velocity.z -= GRAVITY * seconds;
    const Int3 half = shard->prop.half;
    const float radius = (float)int_min(half.x, int_min(half.y, half.z)) * shard->prop.scale,
                way = vec3_length(shard->velocity) * seconds;
    const Ray ray = {pose->position, vec3_normalize(shard->velocity)};
    const Aim aim = aim_at_solids(world, ray, way + radius, BRICK_STOPS_PLAYER);
    pose->position = vec3_add_scaled(ray.origin, ray.direction,
                                     aim.is_on_something ? float_max(aim.distance - radius, 0) : way);
    pose->rotation = quat_normalize(quat_mul(quat_of_turn(vec3_scale(shard->spin, seconds)), pose->rotation));
    if (!aim.is_on_something)
        return;
    const Vec3 normal = quat_rotate(world_grid_pose(world, aim.grid).rotation, aim.normal);
    const float approach = vec3_dot(shard->velocity, normal);
    shard->velocity = vec3_add_scaled(vec3_scale(vec3_add_scaled(shard->velocity, normal, -approach), 0.6F),
                                      normal, -BOUNCE * approach);
    shard->spin = vec3_scale(shard->spin, 0.5F);
    if (normal.z > 0.7F && vec3_length(shard->velocity) < RESTING_SPEED)
        shard->velocity = shard->spin = vec3(0, 0, 0);
}

void remains_advance(Remains *remains, const World *world, float seconds)
{
    size_t kept = 0;
    for (size_t i = 0; i < remains->count; i++) {
        Shard shard = remains->items[i];
        shard.age += seconds;
        if (seconds > 0 && vec3_length(shard.spin) > 0)
            fly(&shard, world, float_min(seconds, LONGEST_STEP));
        if (shard.age < LIFETIME)
            remains->items[kept++] = shard;
    }
    remains->count = kept;
}

void remains_show(const Remains *remains, PropList *out)
{
    for (size_t i = 0; i < remains->count; i++) {
        Prop prop = remains->items[i].prop;
        prop.scale *= float_clamp((LIFETIME - remains->items[i].age) / SHRINKING, 0.01F, 1);
        array_push(out, prop);
    }
}
