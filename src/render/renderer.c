#include "render/renderer_state.h"

#include "platform/clock.h"
#include "render/lamp_merging.h"
#include "world/water.h"

#define FADE_SECONDS 0.35F
enum { USUAL_HEIGHT = 720, MOST_GHOST_QUADS = 100000 }; // a larger preview is drawn as it is

void guest_clear(Guest *guest)
{
    scene_clear(&guest->scene);
    loose_clear(&guest->entities, guest->scene.store.pool);
    array_free(&guest->placed);
    guest->key = 0;
}

void guest_place(Guest *guest, const Pose *poses, size_t count, bool as_ghosts)
{
    const DrawableList *lists[] = {&guest->scene.drawables, &guest->entities.drawables};
    uint64_t quads = 0;
    guest->placed.count = 0;
    for (size_t copy = 0; copy < count; copy++)
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (size_t i = 0; i < lists[list]->count; i++) {
                const Drawable *part = &lists[list]->items[i];
                array_push(&guest->placed,
                           (Drawable){part->mesh, pose_mul(poses[copy], part->pose), .scale = part->scale});
                quads += part->mesh->quad_count;
            }
    for (size_t i = 0; i < guest->placed.count; i++)
        guest->placed.items[i].is_ghost = as_ghosts && quads <= MOST_GHOST_QUADS;
}

static Pool pool_for(const Graphics *graphics, const Packs *packs)
{
    return pool_create((uint64_t)graphics->values[GRAPHICS_MEMORY] << 20, packs);
}

Err renderer_create(Jobs *jobs, Renderer **out, Error *error)
{
    TRY(gl_check_version(error));
    Renderer *renderer = NEW(Renderer);
    renderer->graphics = graphics_preset(graphics_preset_for((const char *)glGetString(GL_RENDERER)));
    renderer->height = USUAL_HEIGHT;
    renderer->pool = pool_for(&renderer->graphics, NULL);
    renderer->scene = scene_create(&renderer->pool, jobs);
    renderer->guest.scene = scene_create(&renderer->pool, jobs);
    renderer->entity_bounds = bounds_empty();
    renderer->draws = quad_draws_create();
    renderer->draws.fades = true;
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
    targets_destroy(&renderer->side_film.targets);
    targets_destroy(&renderer->film.targets);
    passes_destroy(&renderer->passes);
    sky_textures_destroy(&renderer->sky);
    sky_textures_destroy(&renderer->studio_sky);
    particles_destroy(&renderer->particles);
    lamp_grid_destroy(&renderer->lamps);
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
    renderer->scene.store.keeps_hidden_faces = renderer->waste.draws_hidden_faces;
    loose_clear(&renderer->entities, &renderer->pool);
    loose_clear(&renderer->props, &renderer->pool);
    loose_clear(&renderer->icon, &renderer->pool);
    renderer->entity_bounds = bounds_empty();
    renderer->film.exposure = 0;
    renderer->film.has_history = false;
    shadows_forget(&renderer->shadows);
    lamp_shadows_destroy(&renderer->lamp_shadows);
    shelter_destroy(&renderer->shelter);
}

void renderer_set_waste(Renderer *renderer, RenderWaste waste)
{
    renderer->waste = waste;
    renderer->draws.draws_out_of_view = waste.draws_out_of_view;
    renderer->draws.draws_full_detail = waste.draws_full_detail;
    renderer_reset(renderer);
}

static void replace_pool(Renderer *renderer, const Graphics *graphics, const Packs *packs)
{
    Packs kept = packs_copy(packs); // they may be the old pool's
    renderer_reset(renderer);
    pool_destroy(&renderer->pool);
    renderer->pool = pool_for(graphics, &kept);
    packs_free(&kept);
}

const Packs *renderer_packs(const Renderer *renderer)
{
    return models_packs(renderer->pool.models);
}

void renderer_set_packs(Renderer *renderer, const Packs *packs)
{
    if (!packs_equal(packs, renderer_packs(renderer)))
        replace_pool(renderer, &renderer->graphics, packs);
}

void renderer_set_graphics(Renderer *renderer, const Graphics *graphics, int height)
{
    if (graphics->values[GRAPHICS_MEMORY] != renderer->graphics.values[GRAPHICS_MEMORY])
        replace_pool(renderer, graphics, renderer_packs(renderer));
    renderer->graphics = *graphics;
    renderer->height = height;
    renderer->draws.detail = (float)graphics->values[GRAPHICS_DETAIL] / 100;
}

void renderer_note_changes(Renderer *renderer, const ChangeList *changes)
{
    for (size_t i = 0; i < changes->count; i++)
        array_push(&renderer->scene.changes, changes->items[i]);
}

static void damage(Renderer *renderer, Bounds bounds)
{
    shadows_damage(&renderer->shadows, bounds);
    lamp_shadows_damage(&renderer->lamp_shadows, bounds);
    shelter_damage(&renderer->shelter, bounds);
    renderer->film.unchanged_frames = 0;
}

static void show_entities(Renderer *renderer, const World *world)
{
    const uint64_t before = loose_signature(&renderer->entities);
    loose_show_entities(&renderer->entities, &renderer->pool, world);
    if (loose_signature(&renderer->entities) == before)
        return;
    damage(renderer, renderer->entity_bounds);
    renderer->entity_bounds = loose_bounds(&renderer->entities, LAYER_OPAQUE);
    damage(renderer, renderer->entity_bounds);
}

static void prepare(Renderer *renderer, const World *world, const Camera *camera, bool wait)
{
    Scene *scene = &renderer->scene;
    if (!scene->is_synced || scene->world_revision != world_revision(world) ||
        scene->motion_revision != world_motion_revision(world))
        show_entities(renderer, world);
    renderer->water_level = world_water_level(world);
    Focus focus = focus_of(
        camera, renderer->waste.draws_full_detail ? 0 : (float)renderer->height * renderer->draws.detail);
    focus.fade_step = float_max(renderer->elapsed, 1 / 240.0F) / FADE_SECONDS;
    scene_prepare(scene, world, &focus, wait);
    for (size_t i = 0; i < scene->damage.count; i++)
        damage(renderer, scene->damage.items[i]);
    scene->damage.count = 0;
}

void renderer_prepare(Renderer *renderer, const World *world, const Camera *camera)
{
    prepare(renderer, world, camera, false);
}

void renderer_prepare_all(Renderer *renderer, const World *world, const Camera *camera)
{
    prepare(renderer, world, camera, true);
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
    scene_prepare(&guest->scene, world, &(Focus){.sharpness = 0}, false);
    guest->scene.damage.count = 0;
}

static void update_sun_shadows(Renderer *renderer, const Drawing *drawing, const Casters *casters)
{
    const Vec3 eye = camera_eye(&drawing->frame->camera);
    const int grade = drawing->settings[GRAPHICS_SHADOWS];
    const bool passes = drawing->sky->environment.runs > 0 && !drawing->frame->is_still,
               has_turned = shadows_follow(&renderer->shadows, drawing->sky->toward,
                                           !passes ? 1e-4F : radians(grade == GRADE_FINE ? 0.15F : 1));
    renderer->shadows.is_behind = false;
    if (!grade)
        return;
    shadows_update_world(&renderer->shadows, casters, eye, has_turned || drawing->frame->is_still);
    shadows_update_props(&renderer->shadows,
                         &(Casters){{&renderer->props.drawables},
                                    loose_bounds(&renderer->props, LAYER_OPAQUE),
                                    casters->draws,
                                    casters->programs},
                         eye);
}

static void update_maps(Renderer *renderer, Drawing *drawing, const View *view)
{
    const int64_t start = clock_now();
    const Casters casters = {{&renderer->scene.drawables, &renderer->entities.drawables},
                             bounds_union(renderer->scene.bounds, renderer->entity_bounds),
                             &renderer->shadow_draws,
                             &renderer->passes.programs[PROGRAM_SHADOW_BOX]};
    if (drawing_has_weather(drawing))
        drawing->shelter_place = shelter_update(&renderer->shelter, view, &casters);
    if (!drawing->frame->photo) {
        update_sun_shadows(renderer, drawing, &casters);
        lamps_for_view(&renderer->scene.emitters.lamps, view, (size_t)drawing->settings[GRAPHICS_LAMPS],
                       &renderer->lamps.shown);
        lamp_shadows_update(&renderer->lamp_shadows, &renderer->lamps.shown, view,
                            drawing->settings[GRAPHICS_LAMP_SHADOWS], &casters, drawing->frame->is_still);
        lamp_grid_bind(&renderer->lamps, view, &renderer->lamp_shadows);
        drawing->has_lamp_shadows = renderer->lamp_shadows.used;
    }
    if (drawing->times) {
        glFinish();
        drawing->times[PASS_SHADOWS] = (float)clock_seconds_since(start) * 1000;
    }
}

static void add_meshes(Renderer *renderer, const Frame *frame, const View *view)
{
    QuadDraws *draws = &renderer->draws;
    draws->shows_tints = frame->tints_clusters;
    quad_draws_begin(draws, view);
    quad_draws_add(draws, &renderer->props.drawables);
    guest_place(&renderer->guest, frame->guest_poses, frame->guest_count, true);
    quad_draws_add(draws, &renderer->guest.placed);
    quad_draws_add(draws, &renderer->entities.drawables);
    quad_draws_add(draws, &renderer->scene.drawables);
}

void renderer_draw(Renderer *renderer, const Frame *frame)
{
    Graphics graphics = renderer->graphics;
    int *settings = graphics.values;
    if (frame->is_still || frame->photo) {
        settings[GRAPHICS_SCALE] = 100;
        settings[GRAPHICS_SMOOTHING] = SMOOTHING_OFF;
    }
    renderer->elapsed = (float)fmin(fmax(frame->seconds - renderer->seconds, 0), 1);
    renderer->seconds = frame->seconds;
    renderer->last_frame = (RenderStats){0};
    const bool culls = settings[GRAPHICS_OCCLUSION] && !renderer->waste.draws_out_of_view;
    Drawing drawing = {&renderer->passes,
                       &renderer->film,
                       frame,
                       settings,
                       renderer->elapsed,
                       &renderer->draws,
                       culls ? &renderer->occlusion : NULL,
                       &renderer->sky.sky,
                       &renderer->shadows,
                       &renderer->lamps,
                       .particles = &renderer->particles,
                       .water_level = renderer->water_level,
                       .times = frame->is_timed ? renderer->last_frame.pass_ms : NULL};
    const View view = film_begin(&renderer->film, frame, &graphics);
    loose_show_props(&renderer->props, &renderer->pool, frame->props, frame->prop_count);
    pool_bind(&renderer->pool);
    sky_textures_bind(&renderer->sky,
                      frame->environment ? frame->environment : (Environment[]){environment_default()},
                      settings[GRAPHICS_CLOUDS] == CLOUDS_DEEP);
    update_maps(renderer, &drawing, &view);
    particles_choose(&renderer->particles, (SprayList[]){renderer->scene.emitters.sprays, frame->bursts},
                     &view, settings[GRAPHICS_PARTICLES]);
    add_meshes(renderer, frame, &view);
    passes_draw(&drawing);

    RenderStats *stats = &renderer->last_frame;
    stats->is_settled =
        drawing_is_settled(&drawing) && !renderer->shadows.is_behind && !renderer->lamp_shadows.is_behind;
    stats->quads_in_view = renderer->draws.quads_listed;
    stats->quads_drawn = culls ? 0 : stats->quads_in_view;
    stats->draws = renderer->draws.commands.count;
    stats->draw_calls = renderer->draws.draw_calls;
}

RenderStats renderer_stats(const Renderer *renderer)
{
    const Scene *scene = &renderer->scene;
    const Pool *pool = &renderer->pool;
    RenderStats stats = renderer->last_frame;
    stats.meshed = scene->bricks_meshed < scene->brick_count
                       ? (float)scene->bricks_meshed / (float)scene->brick_count
                       : 1;
    stats.is_settled &= scene->is_settled && (!renderer->guest.key || renderer->guest.scene.is_settled);
    stats.quads_drawn =
        stats.quads_drawn || !stats.quads_in_view ? stats.quads_drawn : *renderer->occlusion.quads_drawn;
    stats.bricks_left_out = scene->bricks_left_out;
    stats.quads_stored = pool->quad_count;
    stats.box_quads_stored = pool->box_quad_count;
    stats.box_quad_bytes = pool->box_quad_count * sizeof(Quad);
    stats.gpu_bytes = pool_bytes(pool) + renderer->occlusion.index_bytes;
    stats.memory_fill = (float)pool->texel_count / (float)pool->most_quads;
    stats.is_coarsened = scene->coarseness > 1;
    stats.clusters = scene->cluster_count;
    stats.meshes = scene->store.meshes.count;
    stats.model_faces = pool->corner_texels / (4 * sizeof(ModelCorner) / sizeof(Quad));
    for (Detail detail = 0; detail < DETAIL_COUNT; detail++)
        stats.spinner_templates[detail] = models_most_templates(pool->models, detail);
    stats.lamps = scene->emitters.lamps.count;
    stats.lamps_shown = renderer->lamps.shown.count;
    stats.lamp_shadows = (uint64_t)renderer->lamp_shadows.used;
    stats.sprays_shown = (uint64_t)renderer->particles.count;
    return stats;
}
