#include "render/shelter.h"

enum { PIXELS = 1024, HALF_WIDTH = 2048, STEP = 512, DEPTH_RANGE = 65536 }; // the last as in shelter.glsl

void shelter_damage(Shelter *shelter, Bounds bounds)
{
    View *view = &shelter->view;
    const Window window = {{(bounds.min.x - (float)view->eye[0]) / HALF_WIDTH,
                            ((float)view->eye[1] - bounds.max.y) / HALF_WIDTH},
                           {(bounds.max.x - (float)view->eye[0]) / HALF_WIDTH,
                            ((float)view->eye[1] - bounds.min.y) / HALF_WIDTH}};
    if (!window_is_empty(window_common(window, window_whole())))
        view->window = window_union(view->window, window_common(window, window_whole()));
}

Vec4 shelter_update(Shelter *shelter, const View *view, const Casters *casters)
{
    bool is_off = !shelter->texture;
    if (is_off) {
        shelter->texture = gl_texture_create(GL_DEPTH_COMPONENT32F, PIXELS, PIXELS, GL_LINEAR);
        shadow_texture_prepare(shelter->texture);
        shelter->framebuffer = gl_framebuffer_create(0, 0, shelter->texture);
    }
    for (int axis = 0; axis < 3; axis++)
        is_off |= fabs(view->eye[axis] - shelter->view.eye[axis]) > (axis < 2 ? STEP : DEPTH_RANGE / 4.0);
    if (is_off)
        shelter->view = (View){
            {round(view->eye[0] / STEP) * STEP, round(view->eye[1] / STEP) * STEP, round(view->eye[2])},
            {vec3(1, 0, 0), vec3(0, -1, 0), vec3(0, 0, -1)},
            {HALF_WIDTH, HALF_WIDTH},
            DEPTH_RANGE,
            {PIXELS, PIXELS},
            .window = window_whole()};
    if (!window_is_empty(shelter->view.window))
        casters_draw(casters, &shelter->view, shelter->framebuffer, 0, 0);
    shelter->view.window = window_empty();
    glBindTextureUnit(UNIT_SHELTER, shelter->texture);
    Vec4 place = {.w = HALF_WIDTH};
    for (int axis = 0; axis < 3; axis++)
        place.xyz.axis[axis] = (float)(view->eye[axis] - shelter->view.eye[axis]);
    return place;
}

void shelter_destroy(Shelter *shelter)
{
    glDeleteFramebuffers(1, &shelter->framebuffer);
    glDeleteTextures(1, &shelter->texture);
    *shelter = (Shelter){0};
}
