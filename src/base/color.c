#include "base/color.h"

#include <stdlib.h>
#include <string.h>

float srgb_to_linear(float value)
{
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float value)
{
    return value <= 0.0031308F ? value * 12.92F : 1.055F * powf(value, 1 / 2.4F) - 0.055F;
}

Vec3 rgb_light(Rgb color, bool is_linear)
{
    const Vec3 unit = vec3_scale(vec3(color.r, color.g, color.b), 1 / 255.0F);
    return is_linear ? unit : vec3(srgb_to_linear(unit.x), srgb_to_linear(unit.y), srgb_to_linear(unit.z));
}

static uint8_t through(float (*curve)(float), uint8_t byte)
{
    return (uint8_t)lroundf(curve((float)byte / 255) * 255);
}

Rgb rgb_to_linear(Rgb srgb)
{
    return (Rgb){through(srgb_to_linear, srgb.r), through(srgb_to_linear, srgb.g),
                 through(srgb_to_linear, srgb.b)};
}

Rgb rgb_to_srgb(Rgb linear)
{
    return (Rgb){through(linear_to_srgb, linear.r), through(linear_to_srgb, linear.g),
                 through(linear_to_srgb, linear.b)};
}

bool rgb_parse(const char *text, Rgb *out)
{
    text += strspn(text, " ");
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 3 && digits != 6) || text[digits + strspn(text + digits, " ")])
        return false;
    const uint32_t number = (uint32_t)strtoul(text, NULL, 16);
    *out = rgb_hex(digits == 6 ? number
                               : ((number & 0xf00) << 8 | (number & 0xf0) << 4 | (number & 0xf)) * 0x11);
    return true;
}
