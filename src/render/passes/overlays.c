// Decals and outlines.
#include "render/passes/inside.h"

enum { OUTLINE_VERTICES = 12 * 6, OUTLINE_FACE_VERTICES = 6 * 6 }; // the second follow the first

static void draw_outline(const View *view, const Outline *outline)
{
    const Vec3 corner = view_relative(view, outline->frame, vec3_of(outline->box.min));
    const Vec3 size = vec3_of(int3_sub(outline->box.max, outline->box.min)),
               light = rgb_light(outline->color, false);
    const Quat turn = outline->frame.rotation;
    const float values[4][4] = {
        {corner.x, corner.y, corner.z, 0},
        {size.x, size.y, size.z, outline->tint},
        {turn.x, turn.y, turn.z, turn.w},
        {light.x, light.y, light.z, 1 - outline->fade},
    };
    glUniform4fv(UNIFORM_OUTLINE, 4, values[0]);
    glDrawArrays(GL_TRIANGLES, 0, OUTLINE_VERTICES + (outline->tint > 0 ? OUTLINE_FACE_VERTICES : 0));
}

void draw_overlays(Drawing *drawing)
{
    const Frame *frame = drawing->frame;
    pass_aim(pass_canvas(drawing, TARGET_LIGHT), IN_FRONT, BLEND_ALPHA);
    pass_project(drawing, PROGRAM_DECAL);
    decals_draw(&drawing->passes->decals, &drawing->draws->view, frame);
    pass_project(drawing, PROGRAM_OUTLINE);
    for (size_t i = 0; i < frame->outline_count; i++) {
        (frame->outlines[i].shows_through ? glDisable : glEnable)(GL_DEPTH_TEST);
        draw_outline(&drawing->draws->view, &frame->outlines[i]);
    }
}
