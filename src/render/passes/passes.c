#include "render/passes/inside.h"

#include "base/words.h"
#include "platform/clock.h"

// A photo brings its own light, in place of the passes that it replaces.
static const struct {
    const char *title;
    void (*draw)(Drawing *drawing); // NULL: it is the renderer's own work
    bool is_in_photos;
} rows[RENDER_PASS_COUNT] = {
    [PASS_SHADOWS] = {N_("Shadow maps"), NULL, false},
    [PASS_SURFACES] = {N_("Surfaces"), draw_surfaces, true},
    [PASS_WEATHER] = {N_("Wet and snow"), draw_weather, false},
    [PASS_AMBIENT] = {N_("Ambient occlusion"), draw_ambient, false},
    [PASS_SUNLIGHT] = {N_("Sunlight"), draw_sunlight, true},
    [PASS_LAMPS] = {N_("Lights"), draw_lamps, false},
    [PASS_SKY] = {N_("Sky"), draw_sky, false},
    [PASS_BOUNCE] = {N_("Bounced light"), draw_bounce, false},
    [PASS_CLOUDS] = {N_("Clouds"), draw_clouds, false},
    [PASS_REFLECTIONS] = {N_("Reflections"), draw_reflections, false},
    [PASS_WATER] = {N_("Water"), draw_water, false},
    [PASS_GLASS] = {N_("Glass"), draw_glass, false},
    [PASS_PARTICLES] = {N_("Particles"), draw_particles, true},
    [PASS_LAYERS] = {N_("Sorting"), draw_layers, true},
    [PASS_EXPOSURE] = {N_("Exposure"), meter_light, true},
    [PASS_BLOOM] = {N_("Bloom"), draw_bloom, true},
    [PASS_OVERLAYS] = {N_("Outlines"), draw_overlays, true},
    [PASS_TONE] = {N_("Tone"), draw_tone, true},
    [PASS_SMOOTHING] = {N_("Anti-aliasing"), draw_smoothing, true},
};

const char *render_pass_title(RenderPass pass)
{
    return rows[pass].title;
}

Err passes_create(Passes *passes, Error *error)
{
    *passes = (Passes){.decals = decals_create(), .meter_delay = gl_is_software() ? 0 : 4};
    glCreateVertexArrays(1, &passes->no_attributes);
    glCreateBuffers(1, &passes->uniforms);
    glCreateBuffers(1, &passes->layers);
    glCreateBuffers(1, &passes->meter);
    const GLbitfield always_mapped = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    glNamedBufferStorage(passes->meter, sizeof(float), &(float){0}, always_mapped);
    passes->metered = glMapNamedBufferRange(passes->meter, 0, sizeof(float), always_mapped);
    return programs_create(passes->programs, error);
}

void passes_destroy(Passes *passes)
{
    decals_destroy(&passes->decals);
    programs_destroy(passes->programs);
    glDeleteBuffers(3, (GLuint[]){passes->uniforms, passes->layers, passes->meter});
    glDeleteVertexArrays(1, &passes->no_attributes);
}

void pass_aim(const Canvas *canvas, Where where, Blend blend)
{
    // A function of two sources, left on, blanks llvmpipe's next frame even while blending is off.
    static const GLenum functions[][4] = {
        [BLEND_NONE] = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        [BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [BLEND_OVER] = {GL_ONE, GL_SRC1_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [BLEND_ALPHA] = {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    };
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glViewport(0, 0, canvas->width, canvas->height);
    (blend == BLEND_NONE ? glDisable : glEnable)(GL_BLEND);
    glBlendFuncSeparate(functions[blend][0], functions[blend][1], functions[blend][2], functions[blend][3]);
    (where == EVERYWHERE ? glDisable : glEnable)(GL_DEPTH_TEST);
    glDepthFunc(where);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
}

void pass_use(const Drawing *drawing, Program program)
{
    glUseProgram(drawing->passes->programs[program]);
    glBindVertexArray(drawing->passes->no_attributes);
}

void pass_project(const Drawing *drawing, Program program)
{
    const Matrix projection = view_projection(&drawing->draws->view);
    pass_use(drawing, program);
    glUniformMatrix4fv(UNIFORM_PROJECTION, 1, GL_FALSE, projection.at[0]);
}

const Canvas *pass_canvas(const Drawing *drawing, Target target)
{
    return targets_get(&drawing->film->targets, target);
}

void pass_bind(const Drawing *drawing, GLuint unit, Target target)
{
    glBindTextureUnit(unit, pass_canvas(drawing, target)->texture);
}

void pass_fill(const Drawing *drawing, Program program, Target target, Where where, Blend blend)
{
    pass_aim(pass_canvas(drawing, target), where, blend);
    pass_use(drawing, program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void passes_draw(Drawing *drawing)
{
    bind_uniforms(drawing);
    for (RenderPass pass = 0; pass < RENDER_PASS_COUNT; pass++) {
        if (!rows[pass].draw || (drawing->frame->photo && !rows[pass].is_in_photos))
            continue;
        const int64_t start = clock_now();
        rows[pass].draw(drawing);
        if (drawing->times) {
            glFinish();
            drawing->times[pass] = (float)clock_seconds_since(start) * 1000;
        }
    }
}
