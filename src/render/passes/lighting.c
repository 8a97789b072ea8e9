// Lights the recorded surfaces.
#include "render/passes/inside.h"

void draw_ambient(Drawing *drawing)
{
    if (!drawing->settings[GRAPHICS_AMBIENT])
        return;
    pass_fill(drawing, PROGRAM_AMBIENT, TARGET_RAW_AMBIENT, EVERYWHERE, BLEND_NONE);
    pass_bind(drawing, UNIT_INPUT, TARGET_RAW_AMBIENT);
    pass_fill(drawing, PROGRAM_AMBIENT_BLUR, TARGET_AMBIENT, EVERYWHERE, BLEND_NONE);
    pass_bind(drawing, UNIT_INPUT, TARGET_AMBIENT);
}

void draw_sunlight(Drawing *drawing)
{
    const LightPicture *photo = drawing->frame->photo;
    const Canvas *light = pass_canvas(drawing, TARGET_LIGHT);
    if (!photo)
        pass_fill(drawing, drawing->settings[GRAPHICS_AMBIENT] ? PROGRAM_OCCLUDED_LIGHT : PROGRAM_LIGHT,
                  TARGET_LIGHT, ON_SURFACES, BLEND_NONE);
    else if (photo->width == light->width && photo->height == light->height)
        glTextureSubImage2D(light->texture, 0, 0, 0, photo->width, photo->height, GL_RGB, GL_FLOAT,
                            photo->pixels);
}

void draw_lamps(Drawing *drawing)
{
    if (!drawing->lamps || !drawing->lamps->shown.count)
        return;
    pass_aim(pass_canvas(drawing, TARGET_LIGHT), IN_FRONT, BLEND_ADD);
    pass_use(drawing, drawing->has_lamp_shadows ? PROGRAM_SHADOWED_LAMPS : PROGRAM_LAMPS);
    glDrawArrays(GL_TRIANGLES, 0, 6 * LAMP_CELLS_ACROSS * LAMP_CELLS_UP);
}

void draw_bounce(Drawing *drawing)
{
    if (!drawing->settings[GRAPHICS_BOUNCE])
        return;
    pass_bind(drawing, UNIT_INPUT, TARGET_LIGHT);
    pass_fill(drawing, PROGRAM_BOUNCE, TARGET_RAW_BOUNCE, EVERYWHERE, BLEND_NONE);
    pass_bind(drawing, UNIT_INPUT, TARGET_RAW_BOUNCE);
    pass_fill(drawing, PROGRAM_BOUNCE_BLUR, TARGET_BOUNCE, EVERYWHERE, BLEND_NONE);
    pass_bind(drawing, UNIT_INPUT, TARGET_BOUNCE);
    pass_fill(drawing, PROGRAM_ADD_BOUNCE, TARGET_LIGHT, ON_SURFACES, BLEND_ADD);
}
