// Records the colour, normal and depth of all that is opaque.
#include "render/passes/inside.h"

enum { GROUND_RINGS = 7, RING_VERTICES = 4 * 6 };

// Rings in which studs are too small to show get a cheaper shader.
static void draw_ground(const Drawing *drawing)
{
    const View *view = &drawing->draws->view;
    const float height = (float)view->eye[2], largest_pixel_for_studs = 5; // units, as in patterns.glsl
    int studded = 0;
    for (; studded < GROUND_RINGS && drawing->sky->environment.has_studs > 0; studded++) {
        const float inner =
            studded ? (64 + height) * exp2f((float)(studded - 1) * 2.5F) : 0; // as in ground.vert
        const Bounds nearest = {vec3(inner, 0, -height), vec3(inner, 0, -height)};
        const LocalView local = view_from(view, vec3(0, 0, 0), quat_identity(), 1);
        if (view_pixels_per_unit(&local, nearest) * largest_pixel_for_studs < 0.8F)
            break;
    }
    glDisable(GL_CULL_FACE);
    pass_project(drawing, PROGRAM_GROUND);
    glDrawArrays(GL_TRIANGLES, 0, studded * RING_VERTICES);
    pass_project(drawing, PROGRAM_FAR_GROUND);
    glDrawArrays(GL_TRIANGLES, studded * RING_VERTICES, (GROUND_RINGS - studded) * RING_VERTICES);
}

static void submit_opaque(const Drawing *drawing)
{
    quad_draws_submit(drawing->draws, drawing->commands, BATCH_SOLID,
                      &drawing->passes->programs[PROGRAM_SURFACE_BOX]);
    quad_draws_submit(drawing->draws, drawing->commands, BATCH_FADING,
                      &drawing->passes->programs[PROGRAM_FADING_BOX]);
}

void draw_surfaces(Drawing *drawing)
{
    QuadDraws *draws = drawing->draws;
    const GLuint *programs = drawing->passes->programs;
    pass_aim(pass_canvas(drawing, TARGET_ALBEDO), IN_FRONT, BLEND_NONE);
    quad_draws_set_state();
    glClear(GL_DEPTH_BUFFER_BIT);
    quad_draws_list(draws, !drawing->occlusion);
    if (drawing->occlusion &&
        occlusion_first_round(drawing->occlusion, programs, draws, &drawing->commands)) {
        submit_opaque(drawing);
        glTextureBarrier(); // the depth is read while it is still attached
        drawing->commands = occlusion_second_round(drawing->occlusion, programs, draws,
                                                   pass_canvas(drawing, TARGET_DEPTH)->texture);
    } else {
        drawing->commands = quad_draws_upload(draws);
    }
    submit_opaque(drawing);
    if (drawing->shadows && draws->view.eye[2] > 0 && drawing->sky->environment.shows_ground > 0)
        draw_ground(drawing);
    glTextureBarrier(); // later passes read these while they are attached
    pass_bind(drawing, UNIT_ALBEDO, TARGET_ALBEDO);
    pass_bind(drawing, UNIT_NORMAL, TARGET_NORMAL);
    pass_bind(drawing, UNIT_DEPTH, TARGET_DEPTH);
}

bool drawing_has_weather(const Drawing *drawing)
{
    return drawing->settings[GRAPHICS_WEATHER] &&
           drawing->sky->environment.rain + drawing->sky->environment.snow > 0;
}

void draw_weather(Drawing *drawing)
{
    if (!drawing_has_weather(drawing))
        return;
    pass_fill(drawing, PROGRAM_WEATHER, TARGET_ALBEDO, ON_SURFACES, BLEND_NONE);
}
