// base/vector.h: float points, rotations, poses and rays.
#pragma once

#include "base/integer.h"

#include <math.h>

#define PI 3.14159265358979323846F
#define FULL_TURN 6.28318530717958647692 // radians, for sums of doubles

typedef union {
    struct {
        float x, y, z;
    };
    float axis[3];
} Vec3;

// Rotates by q v q*.
typedef struct {
    float x, y, z, w;
} Quat;

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

typedef struct {
    Vec3 origin, direction; // the direction has length 1
} Ray;

// Float bounds; empty when min > max.
typedef struct {
    Vec3 min, max;
} Bounds;

// Unlike fminf and fmaxf these compile to one instruction. They return `b` if either is NaN.
static inline float float_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float float_max(float a, float b)
{
    return a > b ? a : b;
}

static inline float float_clamp(float value, float least, float most)
{
    return float_min(float_max(value, least), most);
}

static inline float radians(float degrees)
{
    return degrees * (PI / 180);
}

static inline Vec3 vec3(float x, float y, float z)
{
    return (Vec3){{x, y, z}};
}

static inline Vec3 vec3_of(Int3 a)
{
    return vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 a, float factor)
{
    return vec3(a.x * factor, a.y * factor, a.z * factor);
}

// a + b * factor
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor)
{
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float t)
{
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b)
{
    return vec3(float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z));
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b)
{
    return vec3(float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z));
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(Vec3 a)
{
    return sqrtf(vec3_dot(a, a));
}

// Zero stays zero.
static inline Vec3 vec3_normalize(Vec3 a)
{
    const float length = vec3_length(a);
    return length > 0 ? vec3_scale(a, 1 / length) : a;
}

static inline Vec3 vec3_no_longer_than(Vec3 a, float limit)
{
    const float length = vec3_length(a);
    return length > limit ? vec3_scale(a, limit / length) : a;
}

static inline bool vec3_equal(Vec3 a, Vec3 b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vec3_is_finite(Vec3 a)
{
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline Quat quat_identity(void)
{
    return (Quat){0, 0, 0, 1};
}

static inline Quat quat_inverse(Quat q)
{
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline Vec3 quat_rotate(Quat q, Vec3 v)
{
    const Vec3 axis = vec3(q.x, q.y, q.z), twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

Quat quat_about(Vec3 unit_axis, float angle); // radians

static inline Quat quat_mul(Quat second, Quat first)
{
    const Vec3 a = vec3(second.x, second.y, second.z), b = vec3(first.x, first.y, first.z);
    const Vec3 v = vec3_add_scaled(vec3_add_scaled(vec3_cross(a, b), b, second.w), a, first.w);
    return (Quat){v.x, v.y, v.z, second.w * first.w - vec3_dot(a, b)};
}

// Zero becomes the identity.
static inline Quat quat_normalize(Quat q)
{
    const float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 1e-6F) || !isfinite(length))
        return quat_identity();
    return (Quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

// A turn is along its axis, and as long as its angle in radians.
Quat quat_of_turn(Vec3 turn);
Vec3 turn_between(Quat from, Quat to); // the shorter way round, in the frame that both are in
bool quat_is_finite(Quat q);

// Radians. Yaw 0 faces +X and grows toward +Y, which is to the right; pitch grows upward.
Vec3 direction_of(float yaw, float pitch);

static inline Pose pose_identity(void)
{
    return (Pose){vec3(0, 0, 0), quat_identity()};
}

static inline Vec3 pose_apply(Pose pose, Vec3 local)
{
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline Vec3 pose_unapply(Pose pose, Vec3 point)
{
    return quat_rotate(quat_inverse(pose.rotation), vec3_sub(point, pose.position));
}

Pose pose_mul(Pose parent, Pose child);
Pose pose_inverse(Pose pose);
bool poses_equal(Pose a, Pose b);
Pose pose_between(Pose from, Pose to, float share);
Ray ray_into(Pose frame, Ray ray); // the same ray in that frame's coordinates

// Finds the distance, from 0 to `reach`, at which the ray is first inside the box.
static inline bool ray_enters_box(Ray ray, Box box, float reach, float *distance)
{
    float enter = 0, leave = reach;
    for (int axis = 0; axis < 3; axis++) {
        const float to_min = (float)box.min.axis[axis] - ray.origin.axis[axis];
        const float to_max = (float)box.max.axis[axis] - ray.origin.axis[axis];
        const float speed = ray.direction.axis[axis];
        if (speed == 0) {
            if (to_min > 0 || to_max < 0)
                return false;
            continue;
        }
        enter = float_max(enter, (speed > 0 ? to_min : to_max) / speed);
        leave = float_min(leave, (speed > 0 ? to_max : to_min) / speed);
    }
    *distance = enter;
    return enter <= leave;
}

static inline bool bounds_hold(Bounds bounds, Vec3 point)
{
    return vec3_equal(point, vec3_min(vec3_max(point, bounds.min), bounds.max));
}

Bounds bounds_empty(void);

static inline bool bounds_is_empty(Bounds bounds)
{
    return bounds.min.x > bounds.max.x;
}

Bounds bounds_of(Box box);

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}

Bounds bounds_moved(Bounds bounds, Pose pose); // encloses the moved bounds
Box box_enclosing(Bounds bounds);              // clamped to 2^30 either way
