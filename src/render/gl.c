#include "render/gl.h"

#include <string.h>

Err gl_check_version(Error *error)
{
    if (epoxy_is_desktop_gl() && epoxy_gl_version() >= 45)
        return ERR_NONE;
    return error_set(error, ERR_UNSUPPORTED, "Brickyard needs OpenGL 4.5, and this driver offers %s",
                     (const char *)glGetString(GL_VERSION));
}

bool gl_is_software(void)
{
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name && (strstr(name, "llvmpipe") || strstr(name, "softpipe"));
}

static Err attach_stage(GLuint program, GLenum stage, const char *const *parts, const char *name,
                        Error *error)
{
    const char *texts[SHADER_MAX_PARTS + 1] = {"#version 450 core\n"};
    GLsizei count = 1;
    for (; count <= SHADER_MAX_PARTS && parts[count - 1]; count++)
        texts[count] = parts[count - 1];
    if (count == 1)
        return ERR_NONE;

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, texts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it goes with the program
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return ERR_NONE;
    char log[400];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return error_set(error, ERR_UNSUPPORTED, "the graphics driver refused the %s shader: %s", name, log);
}

static Err link_program(GLuint program, const ProgramSource *source, Error *error)
{
    TRY(attach_stage(program, GL_VERTEX_SHADER, source->vertex, source->name, error));
    TRY(attach_stage(program, GL_FRAGMENT_SHADER, source->fragment, source->name, error));
    TRY(attach_stage(program, GL_COMPUTE_SHADER, source->compute, source->name, error));
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return ERR_NONE;
    char log[400];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return error_set(error, ERR_UNSUPPORTED, "the graphics driver cannot link the %s shader: %s",
                     source->name, log);
}

Err gl_program_create(const ProgramSource *source, GLuint *out, Error *error)
{
    const GLuint program = glCreateProgram();
    const Err result = link_program(program, source, error);
    if (result != ERR_NONE)
        glDeleteProgram(program);
    *out = result == ERR_NONE ? program : 0;
    return result;
}

GLuint gl_texture_create(GLenum format, int width, int height, GLint filter)
{
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, format, width, height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, filter);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

GLuint gl_framebuffer_create(GLuint color, GLuint second_color, GLuint depth)
{
    GLuint framebuffer;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT1, second_color, 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    const GLenum outputs[] = {color ? GL_COLOR_ATTACHMENT0 : GL_NONE, GL_COLOR_ATTACHMENT1};
    glNamedFramebufferDrawBuffers(framebuffer, second_color ? 2 : 1, outputs);
    return framebuffer;
}

GLuint gl_instance_layout_create(GLuint buffer, size_t vec4_count)
{
    GLuint layout;
    glCreateVertexArrays(1, &layout);
    glVertexArrayVertexBuffer(layout, 0, buffer, 0, (GLsizei)(vec4_count * sizeof(float[4])));
    glVertexArrayBindingDivisor(layout, 0, 1);
    for (GLuint i = 0; i < vec4_count; i++) {
        glEnableVertexArrayAttrib(layout, i);
        glVertexArrayAttribBinding(layout, i, 0);
        glVertexArrayAttribFormat(layout, i, 4, GL_FLOAT, GL_FALSE, i * (GLuint)sizeof(float[4]));
    }
    return layout;
}

Canvas canvas_create(int width, int height)
{
    const GLuint texture = gl_texture_create(GL_RGBA8, width, height, GL_NEAREST);
    return (Canvas){gl_framebuffer_create(texture, 0, 0), texture, width, height};
}

void canvas_destroy(Canvas *canvas)
{
    glDeleteFramebuffers(1, &canvas->framebuffer);
    glDeleteTextures(1, &canvas->texture);
    *canvas = (Canvas){0};
}

#ifdef __SANITIZE_ADDRESS__
// Graphics drivers keep memory in their globals. Once unloaded they would seem to have leaked it, so under
// the sanitizer they stay loaded, and what is reported is ours.
int dlclose(void *library);
int dlclose(void *library)
{
    (void)library;
    return 0;
}
#endif
