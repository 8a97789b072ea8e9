#include "render/view.h"

Window window_whole(void)
{
    return (Window){{-1, -1}, {1, 1}};
}

Window window_empty(void)
{
    return (Window){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

bool window_is_empty(Window window)
{
    return window.min[0] >= window.max[0] || window.min[1] >= window.max[1];
}

Window window_common(Window a, Window b)
{
    return (Window){{float_max(a.min[0], b.min[0]), float_max(a.min[1], b.min[1])},
                    {float_min(a.max[0], b.max[0]), float_min(a.max[1], b.max[1])}};
}

Window window_union(Window a, Window b)
{
    return (Window){{float_min(a.min[0], b.min[0]), float_min(a.min[1], b.min[1])},
                    {float_max(a.max[0], b.max[0]), float_max(a.max[1], b.max[1])}};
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
        .near_distance = NEAR_DISTANCE,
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
        if (range > 0)
            matrix.at[axis][2] = -forward / (2 * range);
        else
            matrix.at[axis][3] = forward;
    }
    matrix.at[3][2] = view->near_distance;
    if (range > 0) {
        matrix.at[3][2] = 0.5F; // the eye is halfway through the range
        matrix.at[3][3] = 1;
    }
    for (int i = 0; i < 8; i++)
        matrix.at[i / 2][i % 2] += view->jitter[i % 2] * matrix.at[i / 2][3];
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

LocalView view_from(const View *view, Vec3 origin, Quat rotation, float scale)
{
    const Quat inward = quat_inverse(rotation);
    const Axes axes = {quat_rotate(inward, view->axes.right), quat_rotate(inward, view->axes.up),
                       quat_rotate(inward, view->axes.forward)};
    return (LocalView){view, axes, vec3_scale(quat_rotate(inward, origin), -1 / scale), scale};
}

static Bounds from_eye(const LocalView *local, Bounds bounds)
{
    return (Bounds){vec3_scale(vec3_sub(bounds.min, local->eye), local->scale),
                    vec3_scale(vec3_sub(bounds.max, local->eye), local->scale)};
}

bool view_holds(const LocalView *local, Bounds bounds)
{
    const View *view = local->view;
    const Vec3 across[2] = {local->axes.right, local->axes.up};
    bounds = from_eye(local, bounds);
    for (int side = 0; side < 4; side++) {
        const int i = side / 2;
        const float sign = side & 1 ? -1 : 1;
        const float edge = sign * (side & 1 ? view->window.min[i] : view->window.max[i]) * view->half_size[i];
        const Vec3 outward = vec3_scale(across[i], sign);
        if (view->depth_range > 0
                ? least_along(bounds, outward) > edge
                : least_along(bounds, vec3_add_scaled(outward, local->axes.forward, -edge)) > 0)
            return false;
    }
    return true;
}

float view_distance(const LocalView *local, Bounds bounds)
{
    bounds = from_eye(local, bounds);
    return local->view->depth_range > 0
               ? least_along(bounds, local->axes.forward)
               : vec3_length(vec3_min(vec3_max(vec3(0, 0, 0), bounds.min), bounds.max));
}

float view_pixels_per_unit(const LocalView *local, Bounds bounds)
{
    const View *view = local->view;
    const float distance = view->depth_range > 0 ? 1 : float_max(view_distance(local, bounds), NEAR_DISTANCE);
    return (float)view->pixels[1] / (2 * view->half_size[1]) * local->scale / distance;
}

bool view_may_face(const LocalView *local, Bounds bounds, Bounds normals)
{
    const Bounds away = local->view->depth_range > 0 ? (Bounds){local->axes.forward, local->axes.forward}
                                                     : from_eye(local, bounds);
    float least = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float low = away.min.axis[axis], high = away.max.axis[axis];
        const float first = normals.min.axis[axis], last = normals.max.axis[axis];
        least += float_min(float_min(low * first, low * last), float_min(high * first, high * last));
    }
    return least < 0;
}
