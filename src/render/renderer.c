#include "render/renderer.h"
#include "world/survey.h"

#include "render/loose.h"
#include "render/passes.h"
#include "render/picture.h"
#include "render/scene.h"

#include "world/water.h"
#include <string.h>

enum { ICON_SUPERSAMPLING = 3 };

// A world that is drawn apart from the main one.
typedef struct {
    Scene scene;
    Loose entities;
    uint64_t key; // zero: none
    DrawableList placed;
} Guest;

struct Renderer {
    Guest guest;
    RenderWaste waste;
    Pool pool;
    Scene scene;
    Loose entities, props, icon;
    Bounds entity_bounds;
    float water_level;
    QuadDraws draws, shadow_draws;
    Occlusion occlusion;
    Shadows shadows;
    Passes passes;
    Targets targets, icon_targets;
    RenderStats last_frame;
};

static void guest_clear(Guest *guest)
{
    scene_clear(&guest->scene);
    loose_clear(&guest->entities, guest->scene.pool);
    array_free(&guest->placed);
    guest->key = 0;
}

static void guest_place(Guest *guest, const Pose *poses, size_t count)
{
    const DrawableList *lists[] = {&guest->scene.drawables, &guest->entities.drawables};
    guest->placed.count = 0;
    for (size_t copy = 0; copy < count; copy++)
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (size_t i = 0; i < lists[list]->count; i++) {
                const Drawable *part = &lists[list]->items[i];
                array_push(&guest->placed,
                           (Drawable){part->mesh, pose_mul(poses[copy], part->pose), part->scale});
            }
}

Err renderer_create(Jobs *jobs, Renderer **out, Error *error)
{
    TRY(gl_check_version(error));
    Renderer *renderer = NEW(Renderer);
    renderer->pool = pool_create();
    renderer->scene = scene_create(&renderer->pool, jobs);
    renderer->guest.scene = scene_create(&renderer->pool, jobs);
    renderer->entity_bounds = bounds_empty();
    renderer->draws = quad_draws_create();
    renderer->shadow_draws = quad_draws_create();
    renderer->occlusion = occlusion_create();
    renderer->shadows = shadows_create();
    const Err result = passes_create(&renderer->passes, error);
    if (result == ERR_NONE)
        *out = renderer;
    else
        renderer_destroy(renderer);
    return result;
}

void renderer_destroy(Renderer *renderer)
{
    if (!renderer)
        return;
    renderer_reset(renderer);
    targets_destroy(&renderer->icon_targets);
    targets_destroy(&renderer->targets);
    passes_destroy(&renderer->passes);
    occlusion_destroy(&renderer->occlusion);
    shadows_destroy(&renderer->shadows);
    quad_draws_destroy(&renderer->shadow_draws);
    quad_draws_destroy(&renderer->draws);
    pool_destroy(&renderer->pool);
    free(renderer);
}

void renderer_reset(Renderer *renderer)
{
    scene_clear(&renderer->scene);
    guest_clear(&renderer->guest);
    renderer->scene.keeps_hidden_faces = renderer->waste.draws_hidden_faces;
    loose_clear(&renderer->entities, &renderer->pool);
    loose_clear(&renderer->props, &renderer->pool);
    loose_clear(&renderer->icon, &renderer->pool);
    renderer->entity_bounds = bounds_empty();
    shadows_forget(&renderer->shadows);
}

void renderer_set_waste(Renderer *renderer, RenderWaste waste)
{
    renderer->waste = waste;
    renderer->draws.draws_out_of_view = waste.draws_out_of_view;
    renderer->draws.draws_full_detail = waste.draws_full_detail;
    renderer_reset(renderer);
}

void renderer_note_changes(Renderer *renderer, const ChangeList *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        array_push(&renderer->scene.changes, changes->items[i]);
}

static Vec3 eye_of(const Camera *camera)
{
    return vec3((float)camera->position[0], (float)camera->position[1], (float)camera->position[2]);
}

static void show_entities(Renderer *renderer, const World *world)
{
    const uint64_t before = loose_signature(&renderer->entities);
    loose_show_entities(&renderer->entities, &renderer->pool, world);
    if (loose_signature(&renderer->entities) == before)
        return;
    shadows_damage(&renderer->shadows, renderer->entity_bounds);
    renderer->entity_bounds = loose_bounds(&renderer->entities, LAYER_OPAQUE);
    shadows_damage(&renderer->shadows, renderer->entity_bounds);
}

static void prepare(Renderer *renderer, const World *world, const Camera *camera, bool wait)
{
    Scene *scene = &renderer->scene;
    if (!scene->is_synced || scene->world_revision != world_revision(world) ||
        scene->motion_revision != world_motion_revision(world))
        show_entities(renderer, world);
    renderer->water_level = world_water_level(world);
    scene_prepare(scene, world, eye_of(camera), wait);
    for (size_t i = 0; i < scene->damage.count; i++)
        shadows_damage(&renderer->shadows, scene->damage.items[i]);
    scene->damage.count = 0;
}

static void update_world_shadows(Renderer *renderer, const Camera *camera, bool all)
{
    const Casters casters = {
        .lists = {&renderer->scene.drawables, &renderer->entities.drawables},
        .bounds = bounds_union(renderer->scene.bounds, renderer->entity_bounds),
        .draws = &renderer->shadow_draws,
        .programs = &renderer->passes.programs[PROGRAM_SHADOW_BOX],
    };
    pool_bind(&renderer->pool);
    passes_begin_opaque();
    shadows_update_world(&renderer->shadows, &casters, eye_of(camera), all);
}

void renderer_prepare(Renderer *renderer, const World *world, const Camera *camera)
{
    prepare(renderer, world, camera, false);
}

void renderer_prepare_all(Renderer *renderer, const World *world, const Camera *camera)
{
    prepare(renderer, world, camera, true);
    update_world_shadows(renderer, camera, true);
}

void renderer_prepare_guest(Renderer *renderer, const World *world, uint64_t key)
{
    Guest *guest = &renderer->guest;
    if (guest->key != (world ? key | 1 : 0))
        guest_clear(guest);
    if (!world)
        return;
    if (!guest->key)
        loose_show_entities(&guest->entities, &renderer->pool, world);
    guest->key = key | 1;
    scene_prepare(&guest->scene, world, vec3(0, 0, 0), false);
    guest->scene.damage.count = 0;
}

void renderer_draw(Renderer *renderer, const Frame *frame)
{
    loose_show_props(&renderer->props, &renderer->pool, frame->props, frame->prop_count);
    update_world_shadows(renderer, &frame->camera, false);
    const Casters props = {
        .lists = {&renderer->props.drawables},
        .bounds = loose_bounds(&renderer->props, LAYER_OPAQUE),
        .draws = &renderer->shadow_draws,
        .programs = &renderer->passes.programs[PROGRAM_SHADOW_BOX],
    };
    shadows_update_props(&renderer->shadows, &props, eye_of(&frame->camera));

    QuadDraws *draws = &renderer->draws;
    const View view = view_of(&frame->camera, frame->width, frame->height);
    quad_draws_begin(draws, &view);
    quad_draws_add(draws, &renderer->props.drawables);
    guest_place(&renderer->guest, frame->guest_poses, frame->guest_count);
    quad_draws_add(draws, &renderer->guest.placed);
    quad_draws_add(draws, &renderer->entities.drawables);
    quad_draws_add(draws, &renderer->scene.drawables);
    Occlusion *occlusion = renderer->waste.draws_out_of_view ? NULL : &renderer->occlusion;
    passes_draw(&renderer->passes,
                &(Stage){&renderer->targets, draws, occlusion, &renderer->shadows, renderer->water_level},
                frame);
    renderer->last_frame = (RenderStats){.quads_in_view = draws->quads_listed,
                                         .draws = draws->commands.count,
                                         .draw_calls = draws->draw_calls};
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
    pool_bind(&renderer->pool);
    Canvas canvas = canvas_create(size * ICON_SUPERSAMPLING, size * ICON_SUPERSAMPLING);
    const Frame frame = {.camera = icon_camera(bounds),
                         .width = canvas.width,
                         .height = canvas.height,
                         .framebuffer = canvas.framebuffer,
                         .is_still = true};
    const View view = view_of(&frame.camera, frame.width, frame.height);
    quad_draws_begin(&renderer->draws, &view);
    quad_draws_add(&renderer->draws, drawables);
    passes_draw(&renderer->passes, &(Stage){.targets = &renderer->icon_targets, .draws = &renderer->draws},
                &frame);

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
    loose_show_props(&renderer->icon, &renderer->pool, &upright, 1);
    const Bounds bounds = bounds_union(loose_bounds(&renderer->icon, LAYER_OPAQUE),
                                       loose_bounds(&renderer->icon, LAYER_SEE_THROUGH));
    draw_icon(renderer, &renderer->icon.drawables, bounds_union(bounds, (Bounds){0}), size, pixels);
}

void renderer_draw_world_icon(Renderer *renderer, const World *world, int size, uint8_t *pixels)
{
    Guest sitter = {.scene = scene_create(&renderer->pool, renderer->scene.jobs)};
    loose_show_entities(&sitter.entities, &renderer->pool, world);
    scene_prepare(&sitter.scene, world, vec3(0, 0, 0), true);
    const Pose pose = pose_identity();
    guest_place(&sitter, &pose, 1);
    const Box extent = world_extent(world);
    draw_icon(renderer, &sitter.placed, box_is_empty(extent) ? (Bounds){0} : bounds_of(extent), size, pixels);
    guest_clear(&sitter);
}

RenderStats renderer_stats(const Renderer *renderer)
{
    const Scene *scene = &renderer->scene;
    RenderStats stats = renderer->last_frame;
    stats.meshed = scene->bricks_meshed < scene->brick_count
                       ? (float)scene->bricks_meshed / (float)scene->brick_count
                       : 1;
    stats.is_settled = scene->is_settled && !renderer->shadows.is_behind &&
                       (!renderer->guest.key || renderer->guest.scene.is_settled);
    stats.quads_drawn =
        renderer->waste.draws_out_of_view ? stats.quads_in_view : *renderer->occlusion.quads_drawn;
    stats.bricks_left_out = scene->bricks_left_out;
    stats.quads_stored = renderer->pool.quad_count;
    stats.box_quads_stored = renderer->pool.box_quad_count;
    stats.box_quad_bytes = renderer->pool.box_quad_count * sizeof(Quad);
    stats.gpu_bytes = pool_bytes(&renderer->pool) + renderer->occlusion.index_bytes;
    stats.clusters = scene->drawables.count;
    return stats;
}
