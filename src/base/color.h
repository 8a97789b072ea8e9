// base/color.h: colour bytes, and the sRGB curve.
#pragma once

#include "base/vector.h"

typedef struct {
    uint8_t r, g, b;
} Rgb;

float srgb_to_linear(float value);
float linear_to_srgb(float value);
bool rgb_parse(const char *text, Rgb *out); // "rrggbb" or "rgb", with or without a #

static inline Rgb rgb_hex(uint32_t hex)
{
    return (Rgb){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex};
}

// Linear light from 0 to 1. `is_linear` says how the bytes are stored.
Vec3 rgb_light(Rgb color, bool is_linear);

// Converting bytes loses levels either way, so do it only where a format forces it.
Rgb rgb_to_linear(Rgb srgb);
Rgb rgb_to_srgb(Rgb linear);
