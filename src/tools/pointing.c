#include "tools/pointing.h"

// Radians.
#define STILL 0.012F
#define STEEP 0.45F         // a line that runs this nearly along the sight of its start
#define STEEP_PENALTY 0.08F // must be so much nearer than the others, or it would leap at the eye

static float angle_between(Vec3 a, Vec3 b)
{
    return atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

// Returns the angle between the view and the nearest point of the half-line.
static float follow(Vec3 start, Vec3 way, Vec3 view, float *length)
{
    const float ahead = vec3_dot(start, way);
    const Vec3 aside = vec3_add_scaled(start, way, -ahead);
    const float apart = vec3_length(aside);
    *length = 0;
    if (apart < 0.001F)
        return angle_between(view, start);
    const float across = vec3_dot(view, aside) / apart, along = vec3_dot(view, way);
    if (across > 0) {
        *length = float_max(apart * along / across - ahead, 0);
        return angle_between(view, vec3_add_scaled(start, way, *length));
    }
    const float to_start = angle_between(view, start), to_end = angle_between(view, way);
    *length = to_end < to_start ? INFINITY : 0;
    return float_min(to_start, to_end);
}

bool point_from(Vec3 from, Ray view, unsigned sides, Pointing *out)
{
    const Vec3 start = vec3_sub(from, view.origin);
    const float moved = angle_between(view.direction, start);
    float least = INFINITY;
    for (Side side = 0; side < SIDE_COUNT && moved >= STILL; side++) {
        const Vec3 way = vec3_of(side_direction(side));
        float length, angle = follow(start, way, view.direction, &length);
        if (!(sides >> side & 1) || length == 0)
            continue;
        const float slant = angle_between(start, way);
        if (slant < STEEP || slant > PI - STEEP)
            angle += STEEP_PENALTY;
        if (angle < least) {
            least = angle;
            *out = (Pointing){side, length};
        }
    }
    return least < INFINITY;
}
