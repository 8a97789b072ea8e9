// render/sky_textures.h: the sky's table and the clouds' patterns, on the GPU.
#pragma once

#include "render/gl.h"
#include "render/sky.h"

// All zero is empty.
typedef struct {
    Sky sky;
    GLuint table, pattern, billows;
} SkyTextures;

// Makes what is missing or out of date, and binds it.
void sky_textures_bind(SkyTextures *textures, const Environment *environment, bool with_billows);
void sky_textures_destroy(SkyTextures *textures);
