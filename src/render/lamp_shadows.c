#include "render/lamp_shadows.h"

#include "render/bindings.h"

enum { FACE_PIXELS = 256, MOST_IN_A_FRAME = 2 };
#define FACE_SLOPE 1.02F // as in lamps.glsl: a little over a right angle, so that filters stay on one face

void lamp_shadows_damage(LampShadows *shadows, Bounds bounds)
{
    for (ShadowedLamp *row = shadows->rows; row < shadows->rows + MOST_LAMP_SHADOWS; row++)
        row->is_damaged |=
            !bounds_is_empty(bounds) &&
            vec3_length(vec3_sub(vec3_min(vec3_max(row->lamp.position, bounds.min), bounds.max),
                                 row->lamp.position)) < row->lamp.radius;
}

// A brick may have both a point light and a spot light.
static bool is_same_lamp(const Lamp *a, const Lamp *b)
{
    return a->brick == b->brick && (a->outer_cosine < -1) == (b->outer_cosine < -1);
}

int lamp_shadow_row(const LampShadows *shadows, const Lamp *lamp)
{
    for (int row = 0; lamp->casts_shadows && row < MOST_LAMP_SHADOWS; row++)
        if (is_same_lamp(&shadows->rows[row].lamp, lamp))
            return row;
    return -1;
}

static void draw_cube(LampShadows *shadows, int row, const Lamp *lamp, const Casters *casters)
{
    if (!shadows->texture) {
        shadows->texture = gl_texture_create(GL_DEPTH_COMPONENT32F, SIDE_COUNT * FACE_PIXELS,
                                             MOST_LAMP_SHADOWS * FACE_PIXELS, GL_LINEAR);
        shadow_texture_prepare(shadows->texture);
        shadows->framebuffer = gl_framebuffer_create(0, 0, shadows->texture);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const View view = {{lamp->position.x, lamp->position.y, lamp->position.z},
                           {vec3_of(side_direction((Side)((side + 2) % 6))),
                            vec3_of(side_direction((Side)((side / 2 + 2) % 3 * 2))),
                            vec3_of(side_direction(side))},
                           {FACE_SLOPE, FACE_SLOPE},
                           .pixels = {FACE_PIXELS, FACE_PIXELS},
                           .window = window_whole(),
                           .near_distance = lamp->housing,
                           .reach = lamp->radius};
        casters_draw(casters, &view, shadows->framebuffer, (int)side * FACE_PIXELS, row * FACE_PIXELS);
    }
    shadows->rows[row] = (ShadowedLamp){*lamp, false};
}

void lamp_shadows_update(LampShadows *shadows, const LampList *shown, const View *view, int most,
                         const Casters *casters, bool all)
{
    Lamp wanted[MOST_LAMP_SHADOWS];
    bool is_kept[MOST_LAMP_SHADOWS] = {0};
    int count = 0, drawn = 0;
    for (const Lamp *lamp = shown->items; lamp < array_end(shown) && count < most; lamp++) {
        if (!lamp->casts_shadows)
            continue;
        wanted[count] = *lamp;
        for (int axis = 0; axis < 3; axis++)
            wanted[count].position.axis[axis] = (float)(lamp->position.axis[axis] + view->eye[axis]);
        const int row = lamp_shadow_row(shadows, &wanted[count++]);
        if (row >= 0)
            is_kept[row] = true;
    }
    for (int row = 0; row < MOST_LAMP_SHADOWS; row++)
        shadows->rows[row].lamp.brick *= is_kept[row];
    shadows->is_behind = false;
    shadows->used = count;
    shadows->next_turn = (shadows->next_turn + MOST_IN_A_FRAME) % int_max(count, 1);
    for (int i = 0; i < count; i++) {
        const Lamp *lamp = &wanted[(i + shadows->next_turn) % count];
        int row = lamp_shadow_row(shadows, lamp);
        const ShadowedLamp *old = &shadows->rows[int_max(row, 0)];
        if (row >= 0 && !old->is_damaged && old->lamp.radius == lamp->radius &&
            vec3_length(vec3_sub(old->lamp.position, lamp->position)) < 0.1F)
            continue;
        shadows->is_behind = !all && drawn++ >= MOST_IN_A_FRAME;
        if (shadows->is_behind)
            break;
        for (int spare = 0; row < 0 && spare < MOST_LAMP_SHADOWS; spare++)
            row = shadows->rows[spare].lamp.brick ? row : spare;
        draw_cube(shadows, int_max(row, 0), lamp, casters);
    }
    glBindTextureUnit(UNIT_LAMP_SHADOWS, shadows->texture);
}

void lamp_shadows_destroy(LampShadows *shadows)
{
    glDeleteFramebuffers(1, &shadows->framebuffer);
    glDeleteTextures(1, &shadows->texture);
    *shadows = (LampShadows){0};
}
