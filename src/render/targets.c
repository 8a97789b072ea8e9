#include "render/targets.h"

#include "base/integer.h"

void targets_resize(Targets *targets, int width, int height, const Quality *quality)
{
    if (targets->width == width && targets->height == height && targets->quality == quality)
        return;
    targets_destroy(targets);
    const int ambient_width = int_ceil_div(width, quality->ambient_step),
              ambient_height = int_ceil_div(height, quality->ambient_step);
    *targets = (Targets){
        .width = width,
        .height = height,
        .quality = quality,
        .albedo = gl_texture_create(GL_RGBA8, width, height, GL_NEAREST),
        .normal = gl_texture_create(quality->normal_format, width, height, GL_NEAREST),
        .depth = gl_texture_create(GL_DEPTH_COMPONENT32F, width, height, GL_NEAREST),
        .raw_ambient = gl_texture_create(GL_RG32F, ambient_width, ambient_height, GL_NEAREST),
        .ambient = gl_texture_create(GL_R8, ambient_width, ambient_height, GL_LINEAR),
        .light = gl_texture_create(GL_RGBA16F, width, height, GL_NEAREST),
        .toned = gl_texture_create(GL_RGBA8, width, height, GL_LINEAR),
    };
    targets->to_surfaces = gl_framebuffer_create(targets->albedo, targets->normal, targets->depth);
    targets->to_raw_ambient = gl_framebuffer_create(targets->raw_ambient, 0, 0);
    targets->to_ambient = gl_framebuffer_create(targets->ambient, 0, 0);
    targets->to_light = gl_framebuffer_create(targets->light, 0, targets->depth);
    targets->to_toned = gl_framebuffer_create(targets->toned, 0, 0);
}

void targets_destroy(Targets *targets)
{
    glDeleteFramebuffers(5, (GLuint[]){targets->to_surfaces, targets->to_raw_ambient, targets->to_ambient,
                                       targets->to_light, targets->to_toned});
    glDeleteTextures(7, (GLuint[]){targets->albedo, targets->normal, targets->depth, targets->raw_ambient,
                                   targets->ambient, targets->light, targets->toned});
    *targets = (Targets){0};
}
