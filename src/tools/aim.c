#include "tools/aim.h"

Aim aim_along(const World *world, Ray ray, float reach, uint16_t flags)
{
    Aim aim = {0};
    if (ray.origin.z >= 0 && ray.direction.z < 0 && ray.origin.z <= -ray.direction.z * reach) {
        reach = ray.origin.z / -ray.direction.z;
        aim = (Aim){.is_on_something = true, .grid = GRID_MAIN, .distance = reach, .normal = vec3(0, 0, 1)};
        aim.point = vec3_add_scaled(ray.origin, ray.direction, reach);
        aim.point.z = 0;
    }
    RayHit hit;
    Brick brick;
    // A brick whose top is level with the ground wins over it, whichever way rounding falls.
    if (world_cast_ray(world, ray, reach + 0.01F, flags, &hit) && world_get(world, hit.brick, &brick))
        aim = (Aim){true, hit.brick, brick, hit.grid, hit.distance, hit.point, hit.normal, {{0}}};
    return aim;
}

Ray ray_in_grid(const World *world, GridId grid, Ray ray)
{
    const Pose pose = world_grid_pose(world, grid);
    return (Ray){pose_unapply(pose, ray.origin), quat_rotate(quat_inverse(pose.rotation), ray.direction)};
}
