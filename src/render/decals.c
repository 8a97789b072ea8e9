#include "render/decals.h"

#include "render/bindings.h"

// As content/shaders/decal.vert takes it.
typedef struct {
    float origin[4], across[4], down[4], source[4], tint[4];
} Instance;

Decals decals_create(void)
{
    Decals decals;
    glCreateBuffers(1, &decals.buffer);
    decals.layout = gl_instance_layout_create(decals.buffer, sizeof(Instance) / sizeof(Vec4));
    return decals;
}

void decals_destroy(const Decals *decals)
{
    glDeleteVertexArrays(1, &decals->layout);
    glDeleteBuffers(1, &decals->buffer);
}

static Instance instance_of(const View *view, const Decal *decal)
{
    const Vec3 at = view_relative(view, pose_identity(), decal->origin),
               light = rgb_light(decal->color, false);
    const float *source = decal->source;
    return (Instance){{at.x, at.y, at.z, decal->half_width},
                      {decal->across.x, decal->across.y, decal->across.z},
                      {decal->down.x, decal->down.y, decal->down.z},
                      {source[0], source[1], source[2], source[3]},
                      {light.x, light.y, light.z, (float)decal->opacity / 255}};
}

void decals_draw(const Decals *decals, const View *view, const Frame *frame)
{
    if (!frame->decal_count)
        return;
    Instance *instances = mem_resize(NULL, frame->decal_count, sizeof *instances);
    for (size_t i = 0; i < frame->decal_count; i++)
        instances[i] = instance_of(view, &frame->decals[i]);
    glNamedBufferData(decals->buffer, (GLsizeiptr)(frame->decal_count * sizeof *instances), instances,
                      GL_STREAM_DRAW);
    free(instances);
    glBindTextureUnit(UNIT_INPUT, frame->atlas);
    glBindVertexArray(decals->layout);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)frame->decals_in_depth);
    glDisable(GL_DEPTH_TEST);
    glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4,
                                      (GLsizei)(frame->decal_count - frame->decals_in_depth),
                                      (GLuint)frame->decals_in_depth);
    glEnable(GL_DEPTH_TEST);
}
