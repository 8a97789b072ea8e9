#include "render/casters.h"

void casters_draw(const Casters *casters, const View *view, GLuint framebuffer, int x, int y)
{
    View whole_pixels = *view;
    const float half_pixels = (float)view->pixels[0] / 2;
    GLint low[2], high[2];
    for (int i = 0; i < 2; i++) {
        low[i] = (GLint)floorf((view->window.min[i] + 1) * half_pixels);
        high[i] = (GLint)ceilf((view->window.max[i] + 1) * half_pixels);
        whole_pixels.window.min[i] = (float)low[i] / half_pixels - 1;
        whole_pixels.window.max[i] = (float)high[i] / half_pixels - 1;
    }
    quad_draws_set_state();
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(x, y, view->pixels[0], view->pixels[1]);
    glScissor(x + low[0], y + low[1], high[0] - low[0], high[1] - low[1]);
    glEnable(GL_SCISSOR_TEST);
    if (view->depth_range > 0)
        glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1.5F, -2);
    glClear(GL_DEPTH_BUFFER_BIT);

    quad_draws_begin(casters->draws, &whole_pixels);
    for (size_t i = 0; i < COUNT_OF(casters->lists) && casters->lists[i]; i++)
        quad_draws_add(casters->draws, casters->lists[i]);
    quad_draws_list(casters->draws, true);
    quad_draws_submit(casters->draws, quad_draws_upload(casters->draws), BATCH_SOLID, casters->programs);

    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_SCISSOR_TEST);
}

void shadow_texture_prepare(GLuint texture)
{
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTextureParameteri(texture, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}
