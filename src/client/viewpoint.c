#include "client/viewpoint.h"

#include "tools/aim.h"

// Units.
enum { BOOM_BACK = 116, BOOM_RIGHT = 26, BOOM_UP = 6, CLEARANCE = 4, NEAREST_FIGURE = 24 };

#define BOOMS_PER_SECOND 3.5F

static Vec3 full_boom(float yaw, float pitch)
{
    const Vec3 back = vec3_scale(direction_of(yaw, pitch), -BOOM_BACK);
    return vec3_add(vec3_add_scaled(back, direction_of(yaw + PI / 2, 0), BOOM_RIGHT), vec3(0, 0, BOOM_UP));
}

// How much of the boom is free. Rays to points around its end keep the edges of the picture out of walls too.
static float free_fraction(const World *world, Vec3 eye, Vec3 boom)
{
    float fraction = 1;
    for (Side side = 0; side <= SIDE_COUNT; side++) {
        const Vec3 to =
            side == SIDE_COUNT ? boom : vec3_add_scaled(boom, vec3_of(side_direction(side)), CLEARANCE);
        const float length = vec3_length(to);
        const Aim aim = aim_along(world, (Ray){eye, vec3_normalize(to)}, length + CLEARANCE, BRICK_VISIBLE);
        if (aim.is_on_something)
            fraction = float_min(fraction, float_max(aim.distance - CLEARANCE, 0) / length);
    }
    return fraction;
}

void viewpoint_advance(Viewpoint *view, const World *world, Vec3 eye, float yaw, float pitch, float seconds)
{
    const float step = seconds * BOOMS_PER_SECOND;
    view->boom = float_clamp(view->boom + (view->is_third_person ? step : -2 * step), 0, 1);
    if (view->boom > 0)
        view->boom = float_min(view->boom, free_fraction(world, eye, full_boom(yaw, pitch)));
}

Ray viewpoint_ray(const Viewpoint *view, Vec3 eye, float yaw, float pitch)
{
    return (Ray){vec3_add_scaled(eye, full_boom(yaw, pitch), view->boom), direction_of(yaw, pitch)};
}

bool viewpoint_shows_figure(const Viewpoint *view)
{
    return view->boom * BOOM_BACK > NEAREST_FIGURE;
}
