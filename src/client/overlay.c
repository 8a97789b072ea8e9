#include "client/overlay.h"

#include "content.h"
#include "render/gl.h"

struct Overlay {
    GLuint program, layout, quads, atlas;
    GLsizei quad_count;
};

// In the order of the shader's inputs. Each has four numbers.
static const struct {
    GLenum type;
    GLuint offset;
} attributes[] = {
    {GL_FLOAT, offsetof(UiQuad, rect)},
    {GL_FLOAT, offsetof(UiQuad, source)},
    {GL_UNSIGNED_BYTE, offsetof(UiQuad, style.color)},
    {GL_UNSIGNED_BYTE, offsetof(UiQuad, style.lower_color)},
    {GL_FLOAT, offsetof(UiQuad, style.radius)},
};

Err overlay_create(Overlay **out, Error *error)
{
    GLuint program;
    const ProgramSource source = {"overlay", .vertex = {content_shaders_overlay_vert},
                                  .fragment = {content_shaders_overlay_frag}};
    TRY(gl_program_create(&source, &program, error));
    Overlay *overlay = NEW(Overlay);
    overlay->program = program;
    overlay->atlas = gl_texture_create(GL_RGBA8, ATLAS_SIZE, ATLAS_SIZE, GL_LINEAR);

    glCreateBuffers(1, &overlay->quads);
    glCreateVertexArrays(1, &overlay->layout);
    glVertexArrayVertexBuffer(overlay->layout, 0, overlay->quads, 0, sizeof(UiQuad));
    glVertexArrayBindingDivisor(overlay->layout, 0, 1);
    for (GLuint i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexArrayAttrib(overlay->layout, i);
        glVertexArrayAttribBinding(overlay->layout, i, 0);
        glVertexArrayAttribFormat(overlay->layout, i, 4, attributes[i].type, attributes[i].type != GL_FLOAT,
                                  attributes[i].offset);
    }
    *out = overlay;
    return ERR_NONE;
}

void overlay_destroy(Overlay *overlay)
{
    glDeleteProgram(overlay->program);
    glDeleteVertexArrays(1, &overlay->layout);
    glDeleteBuffers(1, &overlay->quads);
    glDeleteTextures(1, &overlay->atlas);
    free(overlay);
}

void overlay_take(Overlay *overlay, Ui *ui)
{
    Atlas *atlas = &ui->atlas;
    if (atlas->changed_to > atlas->changed_from)
        glTextureSubImage2D(overlay->atlas, 0, 0, atlas->changed_from, ATLAS_SIZE,
                            atlas->changed_to - atlas->changed_from, GL_RGBA, GL_UNSIGNED_BYTE,
                            atlas->pixels + 4 * ATLAS_SIZE * atlas->changed_from);
    atlas->changed_from = atlas->changed_to = 0;
    overlay->quad_count = (GLsizei)ui->quads.count;
    glNamedBufferData(overlay->quads, (GLsizeiptr)(ui->quads.count * sizeof(UiQuad)), ui->quads.items,
                      GL_STREAM_DRAW);
}

void overlay_draw(const Overlay *overlay, int width, int height)
{
    glViewport(0, 0, width, height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(overlay->program);
    glUniform2f(0, (float)width, (float)height);
    glBindTextureUnit(0, overlay->atlas);
    glBindVertexArray(overlay->layout);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, overlay->quad_count);
    glDisable(GL_BLEND);
}

unsigned overlay_atlas(const Overlay *overlay)
{
    return overlay->atlas;
}
