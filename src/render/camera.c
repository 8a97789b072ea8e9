#include "render/camera.h"

#define USUAL_FIELD_OF_VIEW radians(62)
#define FRAMING_FIELD_OF_VIEW radians(36)
#define FRAMING_PITCH radians(-26)
#define FRAMING_FILL 0.9F // of the picture

Axes axes_of(float yaw, float pitch)
{
    const Vec3 forward = direction_of(yaw, pitch), right = vec3(-sinf(yaw), cosf(yaw), 0);
    return (Axes){right, vec3_cross(forward, right), forward};
}

Camera camera_at(Vec3 position, float yaw, float pitch)
{
    return (Camera){{position.x, position.y, position.z}, yaw, pitch, USUAL_FIELD_OF_VIEW, 0};
}

// The greatest dot product of `direction` with a point of the parts.
static float reach_along(const Bounds *parts, size_t count, Vec3 direction)
{
    float reach = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        float sum = 0;
        for (int axis = 0; axis < 3; axis++)
            sum += float_max(parts[i].min.axis[axis] * direction.axis[axis],
                             parts[i].max.axis[axis] * direction.axis[axis]);
        reach = float_max(reach, sum);
    }
    return reach;
}

Camera camera_framing(const Bounds *parts, size_t count, float aspect, float yaw)
{
    const Bounds patch_of_ground = {vec3(-100, -100, 0), vec3(100, 100, 0)};
    if (count == 0) {
        parts = &patch_of_ground;
        count = 1;
    }
    // Two opposite planes of the view are pushed against the parts. Where they meet is where the eye may be.
    const Axes axes = axes_of(yaw, FRAMING_PITCH);
    const Vec3 across[2] = {axes.right, axes.up};
    Vec3 eye = vec3(0, 0, 0);
    float advance = -reach_along(parts, count, vec3_scale(axes.forward, -1)) - 10;
    for (int i = 0; i < 2; i++) {
        const float slope = tanf(FRAMING_FIELD_OF_VIEW / 2) * FRAMING_FILL * (i == 0 ? aspect : 1);
        const float high = reach_along(parts, count, vec3_add_scaled(across[i], axes.forward, -slope));
        const float low =
            reach_along(parts, count, vec3_add_scaled(vec3_scale(across[i], -1), axes.forward, -slope));
        eye = vec3_add_scaled(eye, across[i], (high - low) / 2);
        advance = float_min(advance, -(high + low) / (2 * slope));
    }
    Camera camera = camera_at(vec3_add_scaled(eye, axes.forward, advance), yaw, FRAMING_PITCH);
    camera.field_of_view = FRAMING_FIELD_OF_VIEW;
    return camera;
}

Camera camera_above(Bounds bounds, float aspect)
{
    if (bounds_is_empty(bounds))
        bounds = (Bounds){vec3(-100, -100, 0), vec3(100, 100, 0)};
    const Vec3 centre = vec3_lerp(bounds.min, bounds.max, 0.5F), size = vec3_sub(bounds.max, bounds.min);
    Camera camera = camera_at(vec3(centre.x, centre.y, float_max(bounds.max.z, 0) + 10), -PI / 2, -PI / 2);
    camera.plan_height = float_max(float_max(size.y, size.x / aspect), 10) * 1.04F;
    return camera;
}
