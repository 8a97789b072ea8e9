#include "tools/palettes.h"

#include "base/integer.h"
#include "base/words.h"

#include <stdlib.h>

// Each gives its middle row. The rows above are lighter and those below darker, by that much each.
static const struct {
    const char *title;
    float shading;
    uint32_t hues[PALETTE_HUES];
} palettes[PALETTE_COUNT] = {
    {N_("Classic"),
     0.24F,
     {0x8a8f98, 0xd8342c, 0xf58220, 0xffc82e, 0xa3cc39, 0x3fae58, 0x1fb5a8, 0x45b8f0, 0x2c62d8, 0x7a4fd0,
      0xe055a8, 0xd9b380, 0x8a5632, 0x6f7d4a}},
    {N_("Pastel"),
     0.14F,
     {0xb9b4c2, 0xf4a6a0, 0xf8c49a, 0xfae6a0, 0xd7eba2, 0xa9e2b4, 0xa0e0d8, 0xa8d8f4, 0xa9bcf2, 0xc4b0f0,
      0xf0b2dc, 0xf0dcc0, 0xd2b49c, 0xbcc8a4}},
    {N_("Nature"),
     0.19F,
     {0x7d7f78, 0x8f3f2c, 0xb86a34, 0xc9a648, 0x93a444, 0x5c8c3a, 0x36693c, 0x2f6f68, 0x3f7fa0, 0x4f5f86,
      0x80506c, 0xc8b488, 0x7a5838, 0x54442e}},
    {N_("Town"),
     0.17F,
     {0x85878b, 0x9c4634, 0xb5653e, 0xd2a45c, 0xd8ccac, 0xb0a48e, 0x8c8476, 0x6c7680, 0x485868, 0x4e7c70,
      0x6a2c30, 0xb08850, 0x684630, 0x3a3c42}},
};

const char *palette_title(int palette)
{
    return _(palettes[palette].title);
}

static uint8_t mix(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)lroundf((float)from + (float)(to - from) * fraction);
}

Rgb palette_color(int palette, int hue, int shade)
{
    // Greys go all the way to white and to black.
    const int from_middle = shade - PALETTE_SHADES / 2;
    const float fraction = (float)abs(from_middle) * (hue == 0 ? 1 / 3.0F : palettes[palette].shading);
    const Rgb middle = rgb_hex(palettes[palette].hues[hue]),
              end = rgb_hex(from_middle < 0 ? 0xf8f8f5 : 0x121216);
    return (Rgb){mix(middle.r, end.r, fraction), mix(middle.g, end.g, fraction),
                 mix(middle.b, end.b, fraction)};
}

static uint8_t channel(Hsv color, float phase)
{
    const float along = fmodf(phase + 6 * color.hue, 6);
    return (uint8_t)lroundf(255 * color.value *
                            (1 - color.saturation * float_clamp(float_min(along, 4 - along), 0, 1)));
}

Rgb rgb_of_hsv(Hsv color)
{
    return (Rgb){channel(color, 5), channel(color, 3), channel(color, 1)};
}

Hsv hsv_of_rgb(Rgb color)
{
    const int most = int_max(color.r, int_max(color.g, color.b)),
              range = most - int_min(color.r, int_min(color.g, color.b));
    if (!range)
        return (Hsv){0, 0, (float)most / 255};
    const int sixths =
        most == color.r ? 6 * range + color.g - color.b
                        : (most == color.g ? 2 * range + color.b - color.r : 4 * range + color.r - color.g);
    return (Hsv){(float)(sixths % (6 * range)) / (float)(6 * range), (float)range / (float)most,
                 (float)most / 255};
}
