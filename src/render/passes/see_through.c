// Glass, particles, rain and snow. They come in any order, and layers.frag sorts each pixel's.
#include "render/passes/inside.h"

enum { LAYERS_BINDING = 4, LAYER_BYTES = 16, LAYERS_OF_A_PIXEL = 3, MOST_LAYERS = (1 << 23) - 1 };
enum { RAINDROPS = 14000, SNOWFLAKES = 16000, UNIFORM_RAINDROPS = 1 };

static void begin_layers(Drawing *drawing)
{
    Passes *passes = drawing->passes;
    const Canvas *heads = pass_canvas(drawing, TARGET_LAYERS);
    pass_aim(pass_canvas(drawing, TARGET_LIGHT), IN_FRONT, BLEND_OVER);
    if (drawing->has_layers)
        return;
    drawing->has_layers = true;
    const uint32_t most =
        drawing->settings[GRAPHICS_SORTED_GLASS]
            ? (uint32_t)int_min(heads->width * heads->height * LAYERS_OF_A_PIXEL, MOST_LAYERS)
            : 0;
    if (most >= passes->most_layers) {
        passes->most_layers = most + 1;
        glNamedBufferData(passes->layers, (GLsizeiptr)passes->most_layers * LAYER_BYTES, NULL,
                          GL_DYNAMIC_COPY);
    }
    glNamedBufferSubData(passes->layers, 0, 2 * sizeof most, (uint32_t[]){0, most});
    glClearTexImage(heads->texture, 0, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, LAYERS_BINDING, passes->layers);
    glBindImageTexture(0, heads->texture, 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32UI);
}

void draw_glass(Drawing *drawing)
{
    if (!quad_draws_has(drawing->draws, BATCH_SEE_THROUGH))
        return;
    begin_layers(drawing);
    glEnable(GL_CULL_FACE);
    quad_draws_submit(
        drawing->draws, drawing->commands, BATCH_SEE_THROUGH,
        &drawing->passes->programs[drawing->lamps && drawing->lamps->shown.count ? PROGRAM_LAMPLIT_GLASS_BOX
                                                                                 : PROGRAM_SEE_THROUGH_BOX]);
}

void draw_particles(Drawing *drawing)
{
    if (drawing->particles && drawing->particles->count) {
        begin_layers(drawing);
        pass_project(drawing, PROGRAM_PARTICLES);
        particles_draw(drawing->particles);
    }
    if (drawing_has_weather(drawing) && drawing->draws->view.depth_range == 0) {
        const int drops = (int)(drawing->sky->environment.rain * RAINDROPS),
                  flakes = (int)(drawing->sky->environment.snow * SNOWFLAKES);
        begin_layers(drawing);
        pass_project(drawing, PROGRAM_FALLING);
        glUniform1i(UNIFORM_RAINDROPS, drops);
        glDrawArrays(GL_TRIANGLES, 0, 6 * (drops + flakes));
    }
}

void draw_layers(Drawing *drawing)
{
    if (!drawing->has_layers || !drawing->settings[GRAPHICS_SORTED_GLASS])
        return;
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
    pass_bind(drawing, UNIT_INPUT, TARGET_LAYERS);
    pass_fill(drawing, PROGRAM_LAYERS, TARGET_LIGHT, EVERYWHERE, BLEND_OVER);
}
