// Pictures of other things than the world: icons, and the sky alone.
#include "render/renderer_state.h"
#include "world/survey.h"

#include <string.h>

enum { ICON_SUPERSAMPLING = 3 };

static LightPicture light_of(Film *film)
{
    const Canvas *light = targets_get(&film->targets, TARGET_LIGHT);
    const LightPicture picture = light_picture_create(light->width, light->height);
    glGetTextureImage(light->texture, 0, GL_RGB, GL_FLOAT,
                      light->width * light->height * (GLsizei)sizeof(Vec3), picture.pixels);
    return picture;
}

LightPicture renderer_read_light(Renderer *renderer)
{
    return light_of(&renderer->film);
}

// The caller destroys the canvas.
static Canvas draw_aside(Renderer *renderer, Frame frame, const Graphics *graphics,
                         const DrawableList *drawables, SkyTextures *sky)
{
    const Canvas canvas = canvas_create(frame.width, frame.height);
    frame.framebuffer = canvas.framebuffer;
    frame.is_still = true;
    const View view = film_begin(&renderer->side_film, &frame, graphics);
    pool_bind(&renderer->pool);
    sky_textures_bind(sky, frame.environment, graphics->values[GRAPHICS_CLOUDS] == CLOUDS_DEEP);
    quad_draws_begin(&renderer->draws, &view);
    quad_draws_add(&renderer->draws, drawables);
    passes_draw(&(Drawing){&renderer->passes, &renderer->side_film, &frame, graphics->values,
                           .draws = &renderer->draws, .sky = &sky->sky,
                           .shadows = sky == &renderer->sky ? &renderer->shadows : NULL});
    return canvas;
}

LightPicture renderer_draw_sky(Renderer *renderer, const Frame *frame)
{
    const Graphics graphics = {{[GRAPHICS_SCALE] = 100, [GRAPHICS_CLOUDS] = CLOUDS_DEEP}};
    Environment bare = frame->environment ? *frame->environment : environment_default();
    bare.shows_ground = 0;
    sky_textures_bind(&renderer->sky, &bare, true);
    shadows_follow(&renderer->shadows, renderer->sky.sky.toward, 1e-4F);
    Canvas canvas = draw_aside(renderer,
                               (Frame){frame->camera, frame->width, frame->height, .environment = &bare,
                                       .seconds = frame->seconds, .hides_sun = frame->hides_sun},
                               &graphics, &(DrawableList){0}, &renderer->sky);
    canvas_destroy(&canvas);
    return light_of(&renderer->side_film);
}

static Camera icon_camera(Bounds bounds)
{
    Camera camera = camera_at(vec3_lerp(bounds.min, bounds.max, 0.5F), CAMERA_FRAMING_YAW, radians(-28));
    const Axes axes = axes_of(camera.yaw, camera.pitch);
    const Vec3 size = vec3_sub(bounds.max, bounds.min);
    float across = 0, up = 0;
    for (int axis = 0; axis < 3; axis++) {
        across += size.axis[axis] * fabsf(axes.right.axis[axis]);
        up += size.axis[axis] * fabsf(axes.up.axis[axis]);
    }
    camera.plan_height = float_max(float_max(across, up), 1) * 1.06F;
    return camera;
}

static void draw_icon(Renderer *renderer, const DrawableList *drawables, Bounds bounds, int size,
                      uint8_t *pixels)
{
    const Graphics graphics = {{[GRAPHICS_SCALE] = 100, [GRAPHICS_AMBIENT] = GRADE_FINE}};
    const Environment daylight = environment_default();
    Canvas canvas = draw_aside(renderer,
                               (Frame){icon_camera(bounds), size * ICON_SUPERSAMPLING,
                                       size * ICON_SUPERSAMPLING, .environment = &daylight},
                               &graphics, drawables, &renderer->studio_sky);
    const Picture large = picture_read(canvas.framebuffer, canvas.width, canvas.height);
    const Picture icon = picture_shrink(&large, ICON_SUPERSAMPLING);
    memcpy(pixels, icon.pixels, (size_t)size * (size_t)size * 4);
    free(icon.pixels);
    free(large.pixels);
    canvas_destroy(&canvas);
}

void renderer_draw_icon(Renderer *renderer, const Prop *prop, int size, uint8_t *pixels)
{
    Prop upright = *prop;
    upright.pose = pose_identity();
    renderer_draw_props_icon(renderer, &upright, 1, size, pixels);
}

void renderer_draw_props_icon(Renderer *renderer, const Prop *props, size_t count, int size, uint8_t *pixels)
{
    loose_show_props(&renderer->icon, &renderer->pool, props, count);
    const Bounds bounds = bounds_union(loose_bounds(&renderer->icon, LAYER_OPAQUE),
                                       loose_bounds(&renderer->icon, LAYER_SEE_THROUGH));
    draw_icon(renderer, &renderer->icon.drawables, bounds_union(bounds, (Bounds){0}), size, pixels);
}

void renderer_draw_world_icon(Renderer *renderer, const World *world, int size, uint8_t *pixels)
{
    Guest sitter = {.scene = scene_create(&renderer->pool, renderer->scene.store.jobs)};
    loose_show_entities(&sitter.entities, &renderer->pool, world);
    scene_prepare(&sitter.scene, world, &(Focus){.sharpness = 0}, true);
    const Pose pose = pose_identity();
    guest_place(&sitter, &pose, 1, false);
    const Box extent = world_extent(world);
    draw_icon(renderer, &sitter.placed, box_is_empty(extent) ? (Bounds){0} : bounds_of(extent), size, pixels);
    guest_clear(&sitter);
}
