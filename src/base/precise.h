// base/precise.h: vectors of doubles, for what floats would get wrong.
#pragma once

#include "base/vector.h"

typedef union {
    struct {
        double x, y, z;
    };
    double axis[3];
} Precise;

static inline Precise precise_of(Vec3 a)
{
    return (Precise){{a.x, a.y, a.z}};
}

static inline Vec3 precise_round(Precise a)
{
    return vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline Precise precise_add(Precise a, Precise b)
{
    return (Precise){{a.x + b.x, a.y + b.y, a.z + b.z}};
}

static inline Precise precise_sub(Precise a, Precise b)
{
    return (Precise){{a.x - b.x, a.y - b.y, a.z - b.z}};
}

static inline Precise precise_scale(Precise a, double factor)
{
    return (Precise){{a.x * factor, a.y * factor, a.z * factor}};
}

// a + b * factor
static inline Precise precise_add_scaled(Precise a, Precise b, double factor)
{
    return precise_add(a, precise_scale(b, factor));
}

static inline double precise_dot(Precise a, Precise b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise precise_cross(Precise a, Precise b)
{
    return (Precise){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
}

static inline double precise_length(Precise a)
{
    return sqrt(precise_dot(a, a));
}

// Zero stays zero.
static inline Precise precise_normalize(Precise a)
{
    const double length = precise_length(a);
    return length > 0 ? (Precise){{a.x / length, a.y / length, a.z / length}} : a;
}
