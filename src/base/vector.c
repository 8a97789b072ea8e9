#include "base/vector.h"

Quat quat_about(Vec3 unit_axis, float angle)
{
    const Vec3 v = vec3_scale(unit_axis, sinf(angle / 2));
    return (Quat){v.x, v.y, v.z, cosf(angle / 2)};
}

bool quat_is_finite(Quat q)
{
    return vec3_is_finite(vec3(q.x, q.y, q.z)) && isfinite(q.w);
}

Vec3 direction_of(float yaw, float pitch)
{
    return vec3(cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), sinf(pitch));
}

Pose pose_mul(Pose parent, Pose child)
{
    return (Pose){pose_apply(parent, child.position), quat_mul(parent.rotation, child.rotation)};
}

Pose pose_inverse(Pose pose)
{
    return (Pose){pose_unapply(pose, vec3(0, 0, 0)), quat_inverse(pose.rotation)};
}

Ray ray_into(Pose frame, Ray ray)
{
    return (Ray){pose_unapply(frame, ray.origin), quat_rotate(quat_inverse(frame.rotation), ray.direction)};
}

Bounds bounds_empty(void)
{
    return (Bounds){vec3(INFINITY, INFINITY, INFINITY), vec3(-INFINITY, -INFINITY, -INFINITY)};
}

Bounds bounds_of(Box box)
{
    return box_is_empty(box) ? bounds_empty() : (Bounds){vec3_of(box.min), vec3_of(box.max)};
}

Bounds bounds_moved(Bounds bounds, Pose pose)
{
    if (bounds_is_empty(bounds))
        return bounds;
    Bounds moved = bounds_empty();
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 local =
            vec3(corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                 corner & 4 ? bounds.max.z : bounds.min.z);
        const Vec3 point = pose_apply(pose, local);
        moved = bounds_union(moved, (Bounds){point, point});
    }
    return moved;
}

Box box_enclosing(Bounds bounds)
{
    const float limit = 1 << 30;
    Box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min.axis[axis] = (int32_t)floorf(float_clamp(bounds.min.axis[axis], -limit, limit));
        box.max.axis[axis] = (int32_t)ceilf(float_clamp(bounds.max.axis[axis], -limit, limit));
    }
    return box;
}

Quat quat_of_turn(Vec3 turn)
{
    const float angle = vec3_length(turn);
    return angle > 0 ? quat_about(vec3_scale(turn, 1 / angle), angle) : quat_identity();
}

Vec3 turn_between(Quat from, Quat to)
{
    const Quat q = quat_mul(to, quat_inverse(from));
    const Vec3 axis = vec3(q.x, q.y, q.z);
    return vec3_scale(vec3_normalize(axis), copysignf(2 * atan2f(vec3_length(axis), fabsf(q.w)), q.w));
}

bool poses_equal(Pose a, Pose b)
{
    const Quat p = a.rotation, q = b.rotation;
    return vec3_equal(a.position, b.position) && p.x == q.x && p.y == q.y && p.z == q.z && p.w == q.w;
}

Pose pose_between(Pose from, Pose to, float share)
{
    const Vec3 turn = vec3_scale(turn_between(from.rotation, to.rotation), share);
    return (Pose){vec3_lerp(from.position, to.position, share),
                  quat_normalize(quat_mul(quat_of_turn(turn), from.rotation))};
}
