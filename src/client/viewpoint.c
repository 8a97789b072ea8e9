#include "client/viewpoint.h"

#include "tools/aim.h"
#include "world/query.h"

// Units.
enum { BOOM_BACK = 116, BOOM_RIGHT = 26, BOOM_UP = 6, CLEARANCE = 4, NEAREST_FIGURE = 24, HEAD_ROOM = 12 };

#define BOOMS_PER_SECOND 3.5F

static Vec3 shoulder(float yaw)
{
    return vec3_add_scaled(vec3(0, 0, BOOM_UP), direction_of(yaw + PI / 2, 0), BOOM_RIGHT);
}

static Vec3 full_boom(const Viewpoint *view, float yaw, float pitch)
{
    if (view->vehicle_size > 0)
        return vec3_add_scaled(vec3(0, 0, 0.05F * view->vehicle_size), direction_of(yaw, pitch),
                               -BOOM_BACK / 2.0F - view->vehicle_size);
    return vec3_add_scaled(shoulder(yaw), direction_of(yaw, pitch), -BOOM_BACK);
}

static float free_part(const World *world, Vec3 from, Vec3 way)
{
    const float length = vec3_length(way);
    const Aim aim = aim_along(world, (Ray){from, vec3_normalize(way)}, length + CLEARANCE, BRICK_VISIBLE);
    return aim.is_on_something ? float_max(aim.distance - CLEARANCE, 0) / length : 1;
}

// How much of the boom is free.
static float free_fraction(const World *world, Vec3 eye, float yaw, float pitch)
{
    const Vec3 boom = full_boom(&(Viewpoint){0}, yaw, pitch);
    float fraction = free_part(world, eye, boom);
    // Rays to points around its end keep the edges of the picture out of walls.
    for (Side side = 0; side < SIDE_COUNT; side++)
        fraction = float_min(
            fraction, free_part(world, eye, vec3_add_scaled(boom, vec3_of(side_direction(side)), CLEARANCE)));
    // The boom may pass through a window that the crosshair's own line misses.
    const Vec3 pivot = vec3_add_scaled(eye, shoulder(yaw), fraction);
    return float_min(fraction, free_part(world, pivot, vec3_sub(boom, shoulder(yaw))));
}

// Only what stands still is in the way of a driver's camera.
static float free_fraction_of_driver(const World *world, Vec3 eye, Vec3 boom)
{
    const float length = vec3_length(boom),
                over_ground = boom.z < 0 ? float_max(eye.z - CLEARANCE, 0) / -boom.z : 1;
    RayHit hit;
    const bool is_blocked =
        grid_cast_ray(world, world_grid(world, GRID_MAIN), (Ray){eye, vec3_normalize(boom)},
                      length + 2 * CLEARANCE, BRICK_VISIBLE, &(int64_t){INT64_MAX}, &hit);
    return float_min(over_ground, is_blocked ? float_max(hit.distance - 2 * CLEARANCE, 0) / length : 1);
}

float viewpoint_ride(Viewpoint *view, const World *world, const PlayerState *state)
{
    const Quat rotation = world_grid_pose(world, state->carrier).rotation;
    const float turn = state->carrier && state->carrier == view->carrier
                           ? turn_between(view->carrier_rotation, rotation).z
                           : 0;
    view->carrier = state->carrier;
    view->carrier_rotation = rotation;
    const Grid *vehicle = state->seat && state->carrier ? world_grid(world, state->carrier) : NULL;
    if (vehicle && view->vehicle_size == 0) {
        view->was_third_person = view->is_third_person;
        view->is_third_person = true;
    } else if (!vehicle && view->vehicle_size > 0) {
        view->is_third_person = view->was_third_person;
    }
    view->vehicle_size =
        vehicle
            ? float_clamp(vec3_length(vec3_of(int3_sub(grid_bounds(vehicle).max, grid_bounds(vehicle).min))),
                          100, 4000)
            : 0;
    return turn;
}

void viewpoint_advance(Viewpoint *view, const World *world, Vec3 eye, float yaw, float pitch, float seconds)
{
    const float step = seconds * BOOMS_PER_SECOND;
    view->boom = float_clamp(view->boom + (view->is_third_person ? step : -2 * step), 0, 1);
    if (view->boom > 0)
        view->boom =
            float_min(view->boom, view->vehicle_size > 0
                                      ? free_fraction_of_driver(world, eye, full_boom(view, yaw, pitch))
                                      : free_fraction(world, eye, yaw, pitch));
}

void viewpoint_circle(Viewpoint *view, Vec3 eye, Vec3 focus, float distance, float seconds)
{
    if (view->distance == 0) { // from where the camera is
        view->focus = focus;
        view->distance = float_max(vec3_length(vec3_sub(focus, eye)), 1);
    }
    const bool is_there = vec3_length(vec3_sub(focus, view->focus)) + fabsf(distance - view->distance) < 0.1F;
    const float share = is_there ? 1 : 1 - expf(-12 * seconds);
    view->focus = vec3_lerp(view->focus, focus, share);
    view->distance += (distance - view->distance) * share;
}

Ray viewpoint_ray(const Viewpoint *view, Vec3 eye, float yaw, float pitch)
{
    if (view->distance > 0) {
        const Vec3 origin = vec3_add_scaled(view->focus, direction_of(yaw, pitch), -view->distance);
        return (Ray){vec3(origin.x, origin.y, float_max(origin.z, CLEARANCE)), direction_of(yaw, pitch)};
    }
    return (Ray){vec3_add_scaled(eye, full_boom(view, yaw, pitch), view->boom), direction_of(yaw, pitch)};
}

bool viewpoint_shows_figure(const Viewpoint *view)
{
    return view->distance > 0 || view->boom * BOOM_BACK > NEAREST_FIGURE;
}

bool viewpoint_is_behind_head(const Viewpoint *view)
{
    return view->distance > 0 || (view->boom * BOOM_RIGHT < HEAD_ROOM && view->vehicle_size == 0);
}
