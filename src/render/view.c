#include "render/view.h"

#define NEAR_DISTANCE 0.5F // units

Window window_whole(void)
{
    return (Window){{-1, -1}, {1, 1}};
}

View view_of(const Camera *camera, int width, int height)
{
    const bool is_parallel = camera->plan_height > 0;
    const float half_height = is_parallel ? camera->plan_height / 2 : tanf(camera->field_of_view / 2);
    return (View){
        .eye = {camera->position[0], camera->position[1], camera->position[2]},
        .axes = axes_of(camera->yaw, camera->pitch),
        .half_size = {half_height * (float)width / (float)height, half_height},
        .depth_range = is_parallel ? 2 * camera->plan_height + 2 * fabsf((float)camera->position[2]) : 0,
        .pixels = {width, height},
        .window = window_whole(),
    };
}

Matrix view_projection(const View *view)
{
    const float range = view->depth_range;
    Matrix matrix = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float forward = view->axes.forward.axis[axis];
        matrix.at[axis][0] = view->axes.right.axis[axis] / view->half_size[0];
        matrix.at[axis][1] = view->axes.up.axis[axis] / view->half_size[1];
        matrix.at[axis][2] = range > 0 ? -forward / (2 * range) : 0;
        matrix.at[axis][3] = range > 0 ? 0 : forward;
    }
    matrix.at[3][2] = range > 0 ? 0.5F : NEAR_DISTANCE;
    matrix.at[3][3] = range > 0 ? 1 : 0;
    return matrix;
}

Matrix view_unprojection(const View *view)
{
    const float range = view->depth_range;
    Matrix matrix = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float forward = view->axes.forward.axis[axis];
        matrix.at[0][axis] = view->axes.right.axis[axis] * view->half_size[0];
        matrix.at[1][axis] = view->axes.up.axis[axis] * view->half_size[1];
        matrix.at[2][axis] = -2 * range * forward;
        matrix.at[3][axis] = range > 0 ? range * forward : forward;
    }
    matrix.at[2][3] = range > 0 ? 0 : 1 / NEAR_DISTANCE;
    matrix.at[3][3] = range > 0 ? 1 : 0;
    return matrix;
}

Vec3 view_relative(const View *view, Pose frame, Vec3 local)
{
    const Vec3 turned = quat_rotate(frame.rotation, local);
    Vec3 relative;
    for (int axis = 0; axis < 3; axis++)
        relative.axis[axis] =
            (float)((double)frame.position.axis[axis] + turned.axis[axis] - view->eye[axis]);
    return relative;
}

// The least dot product of `direction` with a point of the bounds.
static float least_along(Bounds bounds, Vec3 direction)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += float_min(bounds.min.axis[axis] * direction.axis[axis],
                         bounds.max.axis[axis] * direction.axis[axis]);
    return sum;
}

// `from_eye` and `axes` are in the same frame.
static bool is_in_window(const View *view, Axes axes, Bounds from_eye)
{
    const Vec3 across[2] = {axes.right, axes.up};
    for (int side = 0; side < 4; side++) {
        const int i = side / 2;
        const float sign = side & 1 ? -1 : 1;
        const float edge = sign * (side & 1 ? view->window.min[i] : view->window.max[i]) * view->half_size[i];
        const Vec3 outward = vec3_scale(across[i], sign);
        if (view->depth_range > 0 ? least_along(from_eye, outward) > edge
                                  : least_along(from_eye, vec3_add_scaled(outward, axes.forward, -edge)) > 0)
            return false;
    }
    return true;
}

Sighting view_sight(const View *view, Vec3 origin, Quat rotation, Bounds bounds)
{
    const Quat inward = quat_inverse(rotation);
    const Axes axes = {quat_rotate(inward, view->axes.right), quat_rotate(inward, view->axes.up),
                       quat_rotate(inward, view->axes.forward)};
    const Vec3 offset = quat_rotate(inward, origin);
    const Bounds from_eye = {vec3_add(bounds.min, offset), vec3_add(bounds.max, offset)};

    Sighting sighting = {
        .is_in_view = is_in_window(view, axes, from_eye),
        .pixels_per_unit = (float)view->pixels[1] / (2 * view->half_size[1]),
    };
    if (view->depth_range > 0) {
        sighting.to_eye.min = sighting.to_eye.max = vec3_scale(axes.forward, -1);
        sighting.distance = least_along(from_eye, axes.forward);
    } else {
        sighting.to_eye = (Bounds){vec3_scale(from_eye.max, -1), vec3_scale(from_eye.min, -1)};
        sighting.distance = vec3_length(vec3_min(vec3_max(vec3(0, 0, 0), from_eye.min), from_eye.max));
        sighting.pixels_per_unit /= float_max(sighting.distance, NEAR_DISTANCE);
    }
    return sighting;
}

bool sighting_may_see(const Sighting *sighting, Bounds normals)
{
    float most = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float low = sighting->to_eye.min.axis[axis], high = sighting->to_eye.max.axis[axis];
        const float least = normals.min.axis[axis], greatest = normals.max.axis[axis];
        most += float_max(float_max(low * least, low * greatest), float_max(high * least, high * greatest));
    }
    return most > 0;
}
