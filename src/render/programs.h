// render/programs.h: the renderer's shader programs.
#pragma once

#include "render/gl.h"

// The quad programs come in pairs, in the order of QuadFormat.
typedef enum {
    PROGRAM_SHADOW_BOX,
    PROGRAM_SHADOW_MODEL,
    PROGRAM_SURFACE_BOX,
    PROGRAM_SURFACE_MODEL,
    PROGRAM_SEE_THROUGH_BOX,
    PROGRAM_SEE_THROUGH_MODEL,
    PROGRAM_DEPTH_PYRAMID,
    PROGRAM_FIRST_ROUND,
    PROGRAM_SECOND_ROUND_BOX,
    PROGRAM_SECOND_ROUND_MODEL,
    PROGRAM_GROUND,
    PROGRAM_FAR_GROUND,
    PROGRAM_AMBIENT,
    PROGRAM_AMBIENT_BLUR,
    PROGRAM_LIGHT,
    PROGRAM_SKY,
    PROGRAM_OUTLINE,
    PROGRAM_DECAL,
    PROGRAM_TONE,
    PROGRAM_SMOOTH,
    PROGRAM_COUNT,
} Program;

// `programs` starts as all zero. Even after a failure, programs_destroy() them.
MUST_USE Err programs_create(GLuint programs[PROGRAM_COUNT], Error *error);
void programs_destroy(const GLuint programs[PROGRAM_COUNT]);
