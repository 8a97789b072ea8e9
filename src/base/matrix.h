// base/matrix.h: three by three matrices, as for inertia.
#pragma once

#include "base/vector.h"

typedef struct {
    Vec3 columns[3];
} Mat3;

static inline Mat3 mat3_diagonal(Vec3 v)
{
    return (Mat3){{vec3(v.x, 0, 0), vec3(0, v.y, 0), vec3(0, 0, v.z)}};
}

static inline Vec3 mat3_apply(Mat3 m, Vec3 v)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m.columns[0], v.x), m.columns[1], v.y), m.columns[2],
                           v.z);
}

// a + b * factor
static inline Mat3 mat3_add_scaled(Mat3 a, Mat3 b, float factor)
{
    for (int i = 0; i < 3; i++)
        a.columns[i] = vec3_add_scaled(a.columns[i], b.columns[i], factor);
    return a;
}

// The same tensor, after its body has been turned.
static inline Mat3 mat3_turned(Mat3 m, Quat turn)
{
    Mat3 turned = mat3_diagonal(vec3(1, 1, 1));
    for (int i = 0; i < 3; i++)
        turned.columns[i] =
            quat_rotate(turn, mat3_apply(m, quat_rotate(quat_inverse(turn), turned.columns[i])));
    return turned;
}

// The x for which m x = v. Zero if there is not just one.
static inline Vec3 mat3_solve(Mat3 m, Vec3 v)
{
    const Vec3 *c = m.columns;
    const float determinant = vec3_dot(c[0], vec3_cross(c[1], c[2]));
    const Vec3 x = vec3_scale(vec3(vec3_dot(v, vec3_cross(c[1], c[2])), vec3_dot(v, vec3_cross(c[2], c[0])),
                                   vec3_dot(v, vec3_cross(c[0], c[1]))),
                              1 / determinant);
    return vec3_is_finite(x) ? x : vec3(0, 0, 0);
}
