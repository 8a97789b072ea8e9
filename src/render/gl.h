// render/gl.h: OpenGL 4.5, and the few helpers that every pass needs.
#pragma once

#include "base/error.h"

#include <epoxy/gl.h>
#include <stdbool.h>

// Says so if the current context is older than 4.5.
MUST_USE Err gl_check_version(Error *error);
bool gl_is_software(void);

enum { SHADER_MAX_PARTS = 8 };

// Each stage is its parts joined in order, after a #version line that they leave out.
// A program that only writes depth has no fragment parts.
typedef struct {
    const char *name; // for errors
    const char *vertex[SHADER_MAX_PARTS], *fragment[SHADER_MAX_PARTS];
    const char *compute[SHADER_MAX_PARTS]; // in place of both
} ProgramSource;

MUST_USE Err gl_program_create(const ProgramSource *source, GLuint *out, Error *error);

// One level, clamped at its edges.
GLuint gl_texture_create(GLenum format, int width, int height, GLint filter);
// Any of the textures may be 0.
GLuint gl_framebuffer_create(GLuint color, GLuint second_color, GLuint depth);

// A vertex array whose attributes are that many vec4 for each instance, packed in the buffer.
GLuint gl_instance_layout_create(GLuint buffer, size_t vec4_count);

// Somewhere to draw a frame when there is no window.
typedef struct {
    GLuint framebuffer, texture;
    int width, height;
} Canvas;

Canvas canvas_create(int width, int height);
void canvas_destroy(Canvas *canvas);
