// render/picture.h: pixels in memory, and files of them.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

#include "base/vector.h"
#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t *pixels; // red, green, blue and alpha in sRGB, top row first; free() them
} Picture;

Picture picture_create(int width, int height);
// From an OpenGL framebuffer; 0 is the window's back buffer.
Picture picture_read(unsigned framebuffer, int width, int height);
MUST_USE Err picture_encode_png(const Picture *picture, Buffer *out, Error *error); // `out` starts empty
bool picture_decode_png(Bytes file, Picture *out); // false if it is damaged, or over 4,096 pixels on a side
MUST_USE Err picture_write_png(const Picture *picture, const char *path, Error *error);

// Averages each square of factor * factor pixels in linear light, weighted by alpha.
Picture picture_shrink(const Picture *picture, int factor);

// The share of pixels in which a channel is off by more than 8 of 255. They must be of one size.
double picture_difference(const Picture *a, const Picture *b);

typedef struct {
    int width, height;
    Vec3 *pixels; // linear light, bottom row first; free() them
} LightPicture;

LightPicture light_picture_create(int width, int height);
LightPicture light_picture_shrink(const LightPicture *picture, int factor);
MUST_USE Err light_picture_write_hdr(const LightPicture *picture, const char *path,
                                     Error *error); // Radiance's format
