// Fills the block of scene.glsl.
#include "render/passes/inside.h"

#include "render/shades.h"

enum {
    GROUND_PERIOD = 2560,   // units after which the patterns of the ground, of waves and of rain repeat
    CLOUD_PERIOD = 163840,  // as in sky.glsl
    CLOUD_SPEED = 3,        // times the wind's at the ground
    ANIMATION_PERIOD = 3600 // seconds, after which floats would be too coarse
};

static void put_sky(const Drawing *drawing, const View *view, SceneUniforms *out)
{
    const Sky *sky = drawing->sky;
    const Environment *environment = &sky->environment;
    const Vec3 bearing = vec3_normalize(vec3(sky->sun.x, sky->sun.y, 0));
    const bool is_parallel = view->depth_range > 0, has_weather = drawing_has_weather(drawing);
    float cloud_shift[2];
    for (int i = 0; i < 2; i++)
        cloud_shift[i] = (float)fmod(view->eye[i] - drawing->frame->seconds * sky->wind.axis[i] * CLOUD_SPEED,
                                     CLOUD_PERIOD);
    out->ground_color = (Vec4){environment->ground_color, environment->has_studs};
    out->water_color = (Vec4){environment->water_color, drawing->water_level - out->eye_height};
    out->weather =
        (Vec4){vec3(has_weather ? environment->rain : 0, has_weather ? environment->snow : 0, sky->wind.x),
               sky->wind.y};
    out->sun_disc =
        (Vec4){sky->sun, drawing->frame->hides_sun || sky->sun.z < -0.04F ? 0 : 30 * (1 - sky->gloom)};
    out->moon_disc = (Vec4){sky->moon, environment->moon_phase / 29.5F * 2 * PI};
    out->cloud_light = (Vec4){sky->cloud_light, sky->stars};
    out->cloud_layer = (Vec4){
        vec3(cloud_shift[0], cloud_shift[1],
             0.5F + 0.45F * (0.5F - sky->cover) - 0.2F * sky->gloom + 0.3F * shade_step(0.1F, 0, sky->cover)),
        sky->gloom};
    out->direct = (Vec4){sky->direct, is_parallel ? 0 : sky->fog};
    out->skylight = (Vec4){sky->skylight, is_parallel ? 1e12F : sky_haze_distance(out->eye_height)};
    out->groundlight = (Vec4){sky->groundlight, out->eye_height};
    out->haze_toward = (Vec4){sky->haze_toward, bearing.x};
    out->haze_away = (Vec4){sky->haze_away, bearing.y};
}

void bind_uniforms(const Drawing *drawing)
{
    static const int32_t cascade_taps[] = {[GRADE_OFF] = 0, [GRADE_COARSE] = 1, [GRADE_FINE] = 4};
    const View *view = &drawing->draws->view;
    const Vec3 right = view->axes.right, up = view->axes.up, forward = view->axes.forward;
    const Vec3 studio_light = vec3_normalize(vec3(-0.15F, 0.6F, 0.8F));
    SceneUniforms uniforms = {
        .right = {right.x, right.y, right.z},
        .depth_range = view->depth_range,
        .up = {up.x, up.y, up.z},
        .near_distance = NEAR_DISTANCE,
        .forward = {forward.x, forward.y, forward.z},
        .is_parallel = view->depth_range > 0,
        .sun_axes[2] = {studio_light.x, studio_light.y, studio_light.z},
        .ground_shift = {(float)fmod(view->eye[0], GROUND_PERIOD), (float)fmod(view->eye[1], GROUND_PERIOD)},
        .eye_height = (float)view->eye[2],
        .pixel_size = 2 * view->half_size[1] / (float)view->pixels[1],
        .pixels = {(float)view->pixels[0], (float)view->pixels[1]},
        .has_backdrop = drawing->shadows != NULL,
        .is_smoothed = drawing->settings[GRAPHICS_SMOOTHING] == SMOOTHING_EDGES,
        .ambient_taps = drawing->settings[GRAPHICS_AMBIENT] == GRADE_FINE ? 9 : 5,
        .ambient_step = drawing->film->targets.ambient_step,
        .cascade_taps = drawing->shadows ? cascade_taps[drawing->settings[GRAPHICS_SHADOWS]] : 0,
        .jitter = {view->jitter[0], view->jitter[1]},
        .seconds = (float)fmod(drawing->frame->seconds, ANIMATION_PERIOD),
        .exposure = drawing->film->exposure > 0 ? drawing->film->exposure : 1,
        .shelter_place = drawing->shelter_place,
    };
    put_sky(drawing, view, &uniforms);
    if (drawing->shadows)
        shadows_bind(drawing->shadows, view, &uniforms);
    glNamedBufferData(drawing->passes->uniforms, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, drawing->passes->uniforms);
}
