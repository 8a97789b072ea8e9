#include "render/photo/inside.h"

enum { SIDE_PIXELS = 64, MOST_DOUBLED_PIXELS = 1920 * 1080 };

static Camera camera_toward(Side side)
{
    static const float turns[SIDE_COUNT][2] = {{0, 0},       {PI, 0},     {PI / 2, 0},
                                               {-PI / 2, 0}, {0, PI / 2}, {0, -PI / 2}};
    return (Camera){.yaw = turns[side][0], .pitch = turns[side][1], .field_of_view = PI / 2};
}

Heavens *heavens_capture(Renderer *renderer, const Frame *frame)
{
    Heavens *heavens = NEW(Heavens);
    sky_make(&heavens->sky, frame->environment ? frame->environment : (Environment[]){environment_default()});
    Frame large = *frame;
    const int factor = frame->width * frame->height <= MOST_DOUBLED_PIXELS ? 2 : 1;
    large.width *= factor;
    large.height *= factor;
    heavens->backdrop = renderer_draw_sky(renderer, &large);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Frame small = {
            camera_toward(side),       SIDE_PIXELS,      SIDE_PIXELS, .environment = frame->environment,
            .seconds = frame->seconds, .hides_sun = true};
        for (int axis = 0; axis < 3; axis++)
            small.camera.position[axis] = frame->camera.position[axis];
        heavens->sides[side] = renderer_draw_sky(renderer, &small);
    }
    return heavens;
}

void heavens_destroy(Heavens *heavens)
{
    free(heavens->backdrop.pixels);
    for (Side side = 0; side < SIDE_COUNT; side++)
        free(heavens->sides[side].pixels);
    free(heavens);
}

// From -1 to 1 across it.
static Vec3 light_at(const LightPicture *picture, float across, float up)
{
    const int x = (int)float_clamp((across + 1) / 2 * (float)picture->width, 0, (float)picture->width - 1),
              y = (int)float_clamp((up + 1) / 2 * (float)picture->height, 0, (float)picture->height - 1);
    return picture->pixels[y * picture->width + x];
}

Vec3 heavens_toward(const Heavens *heavens, Vec3 direction)
{
    const Side side = side_nearest(direction);
    const Vec3 forward = vec3_of(side_direction(side)),
               right = side >= SIDE_Z_POS ? vec3(0, 1, 0) : vec3(-forward.y, forward.x, 0);
    const float ahead = vec3_dot(direction, forward);
    return light_at(&heavens->sides[side], vec3_dot(direction, right) / ahead,
                    vec3_dot(direction, vec3_cross(forward, right)) / ahead);
}

Vec3 heavens_behind(const Heavens *heavens, const View *view, Vec3 direction)
{
    const float ahead = float_max(vec3_dot(direction, view->axes.forward), 1e-3F);
    return light_at(&heavens->backdrop, vec3_dot(direction, view->axes.right) / ahead / view->half_size[0],
                    vec3_dot(direction, view->axes.up) / ahead / view->half_size[1]);
}
