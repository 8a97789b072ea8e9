// physics/mass.h: sums of masses, with their centres and inertia.
#pragma once

#include "physics/colliders.h"

// Kilograms in a cubic unit. Bricks are hollow, so they float with a quarter under water.
#define BRICK_DENSITY 0.001F
#define WATER_DENSITY 0.004F

// Centred on the origin.
static inline Mass mass_of_box(float kilograms, Vec3 half)
{
    const Vec3 s = vec3(half.x * half.x, half.y * half.y, half.z * half.z);
    return (Mass){kilograms, vec3(0, 0, 0),
                  mat3_diagonal(vec3_scale(vec3(s.y + s.z, s.x + s.z, s.x + s.y), kilograms / 3))};
}

static inline Mass mass_scaled(Mass mass, float factor)
{
    return (Mass){mass.kilograms * factor, mass.centre,
                  mat3_add_scaled(mat3_diagonal(vec3(0, 0, 0)), mass.inertia, factor)};
}

static inline Mass mass_moved(Mass mass, Pose pose)
{
    return (Mass){mass.kilograms, pose_apply(pose, mass.centre), mat3_turned(mass.inertia, pose.rotation)};
}

static inline Mat3 mass_inertia_about(Mass mass, Vec3 point)
{
    const Vec3 arm = vec3_sub(mass.centre, point);
    Mat3 shift = mat3_diagonal(vec3_scale(vec3(1, 1, 1), vec3_dot(arm, arm)));
    for (int i = 0; i < 3; i++)
        shift.columns[i] = vec3_add_scaled(shift.columns[i], arm, -arm.axis[i]);
    return mat3_add_scaled(mass.inertia, shift, mass.kilograms);
}

static inline Mass mass_joined(Mass a, Mass b)
{
    if (!(b.kilograms > 0))
        return a;
    const Vec3 centre = vec3_lerp(a.centre, b.centre, b.kilograms / (a.kilograms + b.kilograms));
    return (Mass){a.kilograms + b.kilograms, centre,
                  mat3_add_scaled(mass_inertia_about(a, centre), mass_inertia_about(b, centre), 1)};
}
