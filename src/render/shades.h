// render/shades.h: sums with linear light.
#pragma once

#include "base/vector.h"

static inline Vec3 shade_grey(float light)
{
    return vec3(light, light, light);
}

static inline Vec3 shade_mul(Vec3 a, Vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

static inline float shade_brightness(Vec3 light)
{
    return vec3_dot(light, vec3(0.25F, 0.6F, 0.15F));
}

static inline float shade_peak(Vec3 light)
{
    return float_max(light.x, float_max(light.y, light.z));
}

// Smoothly from 0 at `from` to 1 at `to`, which may be the lower.
static inline float shade_step(float from, float to, float value)
{
    const float share = float_clamp((value - from) / (to - from), 0, 1);
    return share * share * (3 - 2 * share);
}
