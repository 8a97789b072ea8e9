// render/skins.h: the pictures of parts' surfaces, which become the layers of one texture array.
//
// Each is made when it is first asked for. Any thread may ask, and a skin lasts as long as the table.
#pragma once

#include "world/parts/pack.h"

enum { SKIN_SIZE = 256, SKINS_MOST = 127 };

// content/shaders/surface.frag reads them.
typedef struct {
    float period; // units
    // The root of the shade over SURFACE_MOST_SHADE, and the share that takes paint. Then the slopes along X
    // and Y, from -2 to 2, and how matt it is.
    uint8_t layers[2][SKIN_SIZE][SKIN_SIZE][4];
} Skin;

typedef struct Skins Skins;

Skins *skins_create(void);
void skins_destroy(Skins *skins);
// Its number, from 1. Zero is plain, as is one whose pack is missing or whose picture is damaged.
uint32_t skins_find(Skins *skins, const Packs *packs, const char *surface);
uint32_t skins_count(const Skins *skins);
const Skin *skins_at(const Skins *skins, uint32_t number);

typedef struct {
    Vec3 color;
    float slopes[2], matt;
} SkinSample;
SkinSample skin_sample(const Skin *skin, float x, float y, Vec3 paint); // in periods, and linear light

// Half a period each way, lit from above: size * size pixels of sRGB and alpha, top row first.
void surface_draw_swatch(const Packs *packs, const char *surface, Rgb paint, int size, uint8_t *pixels);
