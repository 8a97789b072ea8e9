// The sky, clouds and water, and what is mirrored.
#include "render/passes/inside.h"

enum { UNIFORM_MIRROR_STEPS = 1, UNIFORM_WAVE_HEIGHT, MIRROR_STEPS = 28 };

// A map has no view of the sky, and would only be hidden by clouds.
static int clouds_of(const Drawing *drawing)
{
    return drawing->sky->cover > 0 && drawing->draws->view.depth_range == 0
               ? drawing->settings[GRAPHICS_CLOUDS]
               : CLOUDS_OFF;
}

void draw_sky(Drawing *drawing)
{
    const Program clear = drawing->sky->stars > 0 ? PROGRAM_NIGHT_SKY : PROGRAM_SKY;
    pass_fill(drawing, clear + (clouds_of(drawing) == CLOUDS_FLAT), TARGET_LIGHT, ON_SKY, BLEND_NONE);
}

void draw_clouds(Drawing *drawing)
{
    if (clouds_of(drawing) != CLOUDS_DEEP)
        return;
    pass_fill(drawing, PROGRAM_MARCH_CLOUDS, TARGET_CLOUDS, EVERYWHERE, BLEND_NONE);
    pass_bind(drawing, UNIT_INPUT, TARGET_CLOUDS);
    pass_fill(drawing, PROGRAM_LAY_CLOUDS, TARGET_LIGHT, EVERYWHERE, BLEND_OVER);
}

static void begin_mirroring(const Drawing *drawing, Program program)
{
    const Canvas *light = pass_canvas(drawing, TARGET_LIGHT), *copy = pass_canvas(drawing, TARGET_LIGHT_COPY);
    glCopyImageSubData(light->texture, GL_TEXTURE_2D, 0, 0, 0, 0, copy->texture, GL_TEXTURE_2D, 0, 0, 0, 0,
                       light->width, light->height, 1);
    glBindTextureUnit(UNIT_INPUT, copy->texture);
    pass_use(drawing, program);
    glUniform1i(UNIFORM_MIRROR_STEPS, drawing->settings[GRAPHICS_REFLECTIONS] ? MIRROR_STEPS : 0);
}

void draw_reflections(Drawing *drawing)
{
    if (!drawing->settings[GRAPHICS_REFLECTIONS])
        return;
    begin_mirroring(drawing, PROGRAM_REFLECTIONS);
    pass_fill(drawing, PROGRAM_REFLECTIONS, TARGET_LIGHT, ON_SURFACES, BLEND_ADD);
}

void draw_water(Drawing *drawing)
{
    if (drawing->water_level <= 0)
        return;
    begin_mirroring(drawing, PROGRAM_WATER);
    glUniform1f(UNIFORM_WAVE_HEIGHT, (float)drawing->settings[GRAPHICS_WAVES]);
    pass_fill(drawing, PROGRAM_WATER, TARGET_LIGHT, EVERYWHERE, BLEND_NONE);
}
