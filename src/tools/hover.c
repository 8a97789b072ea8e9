#include "tools/hover.h"

enum { NEAREST = 40, USUAL_DISTANCE = 120, FARTHEST_KEPT = 600 }; // units
#define FLOATING_STEP 1.12F

Hover hover_floating(const Aim *aim)
{
    const bool keeps = aim->is_on_something && aim->distance <= FARTHEST_KEPT;
    return (Hover){.kind = HOVER_FLOATING,
                   .distance = keeps ? float_max(aim->distance, NEAREST) : USUAL_DISTANCE};
}

Hover hover_plane(const Preview *preview)
{
    return (Hover){.kind = HOVER_PLANE, .grid = preview->grid, .lattice = preview->lattice};
}

void hover_step(Hover *hover, int steps)
{
    if (hover->kind == HOVER_FLOATING)
        hover->distance =
            float_clamp(hover->distance * powf(FLOATING_STEP, (float)steps), NEAREST, TOOL_REACH);
    else
        hover->offset = int_clamp(hover->offset + steps * hover->lattice.cell.axis[hover->lattice.side / 2],
                                  -TOOL_REACH, TOOL_REACH);
}

static Aim aim_in_air(Ray ray, float distance, Int3 cell)
{
    Aim aim = {.is_on_something = true,
               .grid = GRID_MAIN,
               .distance = distance,
               .normal = vec3(0, 0, 1),
               .up = SIDE_Z_POS};
    aim.point = vec3_add_scaled(ray.origin, ray.direction, distance);
    aim.anchor.z = int_max(int_floor_div((int32_t)floorf(aim.point.z), cell.z) * cell.z, 0);
    aim.point.z = (float)aim.anchor.z;
    return aim;
}

Aim hover_aim(const Hover *hover, const World *world, Ray ray, Int3 cell)
{
    if (hover->kind == HOVER_FLOATING)
        return aim_in_air(ray, hover->distance, cell);
    const int axis = (int)hover->lattice.side / 2;
    const Int3 normal = side_direction(hover->lattice.side);
    ray = ray_in_grid(world, hover->grid, ray);
    // The crosshair stays on the surface that was locked, and the piece goes straight above or below it.
    const float distance =
        ((float)hover->lattice.origin.axis[axis] - ray.origin.axis[axis]) / ray.direction.axis[axis];
    if (!(distance > 0 && distance <= TOOL_REACH) || !world_takes_bricks(world, hover->grid))
        return (Aim){0};
    Aim aim = {.is_on_something = true,
               .grid = hover->grid,
               .distance = distance,
               .normal = vec3_of(normal),
               .up = hover->lattice.up};
    aim.anchor = int3_add(hover->lattice.origin, int3_scale(normal, hover->offset));
    aim.point = vec3_add_scaled(ray.origin, ray.direction, distance);
    aim.point.axis[axis] = (float)aim.anchor.axis[axis];
    return aim;
}
