// tools/palettes.h: the palettes to choose colours from, and mixing one by hue.
#pragma once

#include "base/color.h"

enum { PALETTE_COUNT = 4, PALETTE_HUES = 14, PALETTE_SHADES = 7 };
const char *palette_title(int palette);
Rgb palette_color(int palette, int hue, int shade);

// Each from 0 to 1.
typedef struct {
    float hue, saturation, value;
} Hsv;
Rgb rgb_of_hsv(Hsv color);
Hsv hsv_of_rgb(Rgb color);
