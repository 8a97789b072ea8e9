// world/parts/surfaces.h: what parts are made of: masonry, timber, tile and so on. Each is a pattern that
// repeats, worked out from a row of the table in surfaces.c. Pure.
#pragma once

#include "base/color.h"

enum { SURFACE_PERIOD = 80, STOCK_SURFACE_NONE = -1 }; // units

int stock_surface_count(void);
int stock_surface_find(const char *name);
const char *stock_surface_name(int index);  // in saves: never renamed
const char *stock_surface_title(int index); // not yet translated
Rgb stock_surface_color(int index);         // the paint that suits it

typedef struct {
    float shade;  // multiplies linear light; about 1, and at most SURFACE_MOST_SHADE
    float tint;   // the share that takes the paint. The rest, such as mortar, is grey
    float height; // units
    float matt;   // from 0 to 1
} Texel;
#define SURFACE_MOST_SHADE 1.5F

// X runs along a wall and Y up it, each from 0 to 1 over a period.
Texel stock_surface_at(int index, float x, float y);
