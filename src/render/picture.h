// render/picture.h: pixels in memory, and PNG files of them.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct {
    int width, height;
    uint8_t *pixels; // red, green, blue and alpha in sRGB, top row first; free() them
} Picture;

Picture picture_create(int width, int height);
// From an OpenGL framebuffer; 0 is the window's back buffer.
Picture picture_read(unsigned framebuffer, int width, int height);
MUST_USE Err picture_write_png(const Picture *picture, const char *path, Error *error);
