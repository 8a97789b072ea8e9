#include "client/shot.h"

#include "base/hash.h"
#include "client/zone_signs.h"

#include "client/figure_props.h"
#include "world/water.h"
#include <string.h>

enum {
    MOST_LABELS = 40,
    COLOR_AIMED = 0xffffff,
};

static void add_tool(Shot *shot, const Play *play)
{
    const Sight sight = building_sight(play);
    const Toolbox *toolbox = &play->toolbox;
    Prospect *prospect = &shot->prospect;
    prospect->aim = sight.aim;
    prospect->entity = sight.entity;
    prospect->has_preview = building_preview(play, &sight, &prospect->preview);
    const Drag *drag = &play->building.placing.drag;
    if (drag->is_active) {
        prospect->has_preview = true;
        prospect->preview.obstacle = drag->obstacle;
    }
    const Resizing *resizing = &play->building.selecting.resizing;
    if (resizing->id) {
        prospect->has_preview = true;
        prospect->preview.obstacle = resizing->obstacle;
    }
    if (play->wants_screenshot || play->hides_hud)
        return;
    static const struct {
        void (*add)(Shot *shot, const Play *play, const Sight *sight); // may be NULL
        uint32_t aimed_color;
    } tools[TOOL_COUNT] = {
        [TOOL_PLACER] = {shot_add_placer, COLOR_AIMED},
        [TOOL_PAINTER] = {NULL, COLOR_AIMED},
        [TOOL_HAMMER] = {NULL, COLOR_BLOCKED},
        [TOOL_RESIZER] = {shot_add_resizer, 0xffa030},
        [TOOL_SELECTOR] = {shot_add_selection, COLOR_AIMED},
        [TOOL_APPLICATOR] = {shot_add_x_ray, 0xd070ff},
        [TOOL_CONNECTOR] = {shot_add_connector, COLOR_AIMED},
        [TOOL_MANIPULATOR] = {shot_add_manipulator, COLOR_AIMED},
        [TOOL_DRAFTER] = {shot_add_drafter, COLOR_AIMED},
    };
    const Tool tool = toolbox_tool(toolbox);
    if (tools[tool].add)
        tools[tool].add(shot, play, &sight);
    if (sight.entity.is_round && tool != TOOL_MANIPULATOR)
        shot_add_entity(shot, sight.world, sight.entity.index, tools[tool].aimed_color, false);
    else if (sight.aim.id && tool != TOOL_MANIPULATOR && tool != TOOL_DRAFTER &&
             !play->building.drafting.focus && !drag->is_active && !resizing->id &&
             !play->building.selecting.sliding.grid && !toolbox_is_steered(toolbox))
        array_push(&shot->outlines, (Outline){.frame = world_grid_pose(sight.world, sight.aim.grid),
                                              .box = brick_box(world_catalog(sight.world), &sight.aim.brick),
                                              .color = rgb_hex(tools[tool].aimed_color),
                                              .shows_through = toolbox_sees_through(toolbox, tool)});
}

bool shot_project(const Shot *shot, const Play *play, Vec3 at, Label *label)
{
    const Axes axes = axes_of(shot->camera.yaw, shot->camera.pitch);
    const Vec3 offset = vec3_sub(at, play_ray(play).origin);
    label->depth = vec3_dot(offset, axes.forward);
    if (label->depth < 1 || play->width <= 0)
        return false;
    const float height = 2 * label->depth * tanf(shot->camera.field_of_view / 2);
    label->x = 0.5F + vec3_dot(offset, axes.right) / height * (float)play->height / (float)play->width;
    label->y = 0.5F - vec3_dot(offset, axes.up) / height;
    return label->x > -0.1F && label->x < 1.1F && label->y > 0 && label->y < 1.1F;
}

void shot_add_label(Shot *shot, const Play *play, Vec3 at, Label label)
{
    if (shot_project(shot, play, at, &label))
        array_push(&shot->prospect.labels, label);
}

static int farthest_first(const void *a, const void *b)
{
    return COMPARE(((const Label *)b)->depth, ((const Label *)a)->depth);
}

static void keep_nearest_labels(Prospect *prospect)
{
    array_sort(&prospect->labels, farthest_first);
    if (prospect->labels.count <= MOST_LABELS)
        return;
    memmove(prospect->labels.items, prospect->labels.items + prospect->labels.count - MOST_LABELS,
            MOST_LABELS * sizeof(Label));
    prospect->labels.count = MOST_LABELS;
}

static void add_world(Shot *shot, Play *play)
{
    shot_add_streaks(shot, play);
    shot_add_circuits(shot, play);
    const size_t first_own = shot->props.count;
    if (viewpoint_shows_figure(&play->view) && !vitals_are_dead(play->health.own) &&
        !matching_add_disguise(play, play->replica.player, play->player.position, play->figure.yaw,
                               &shot->props)) {
        Looks looks = own_looks(play);
        looks.outfit = match_view_outfit(&play->replica.match, play->replica.player, &looks.outfit);
        figure_add_props(&play->figure, &play->player, &looks, 0, &shot->props);
    }
    for (size_t i = first_own; i < shot->props.count; i++)
        shot->props.items[i].is_ghost = viewpoint_is_behind_head(&play->view);
    shot_add_others(shot, play);
    shot_add_weapons(shot, play);
    shot_add_widgets(shot, play);
    remains_show(&play->health.remains, &shot->props);
    if (!play->wants_screenshot && !play->hides_hud)
        zone_signs_add(shot, play);
    if (play->shows_traffic)
        shot_add_pulses(shot, play);
    shot_add_bodies(shot, play);
    shot_add_gears(shot, play);
    if (play->render_view == RENDER_VIEW_LIGHTS) {
        lamp_view_update(&play->lamp_view, play->replica.world);
        lamp_view_add_decals(&play->lamp_view, camera_eye(&shot->camera), &shot->decals);
    }
    bursts_show(&play->bursts, play->now, &shot->bursts);
    if (play->screen == SCREEN_PLAYING && !play->player.seat && !vitals_are_dead(play->health.own) &&
        !fighting_is_armed(play))
        add_tool(shot, play);
    else if (play->screen == SCREEN_TOOLS && building_places(play) & BINDING_IN_SELECTING)
        shot_add_selection(shot, play, &(Sight){.world = play->replica.world});
    keep_nearest_labels(&shot->prospect);
}

// Motion far below a pixel is not worth a frame.
static uint64_t hash_floats(uint64_t hash, const float *values, size_t count, float steps_per_unit)
{
    for (size_t i = 0; i < count; i++)
        hash = hash_join(hash, (uint64_t)llroundf(values[i] * steps_per_unit));
    return hash;
}

static uint64_t hash_pose(uint64_t hash, Pose pose, Rgb color)
{
    const float rotation[] = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    hash = hash_join(hash, hash_bytes(&color, sizeof color));
    return hash_floats(hash_floats(hash, pose.position.axis, 3, 64), rotation, 4, 16384);
}

static uint64_t hash_shot(const Shot *shot, const Play *play)
{
    const Camera *camera = &shot->camera;
    const float place[] = {(float)camera->position[0], (float)camera->position[1], (float)camera->position[2],
                           (float)play->width, (float)play->height};
    uint64_t hash = hash_bytes(play->ui.quads.items, play->ui.quads.count * sizeof(UiQuad));
    hash = hash_floats(hash, place, COUNT_OF(place), 64);
    hash = hash_floats(hash, (float[]){camera->yaw, camera->pitch, camera->field_of_view}, 3, 16384);
    const World *world = play_shown_world(play);
    Environment stepped = shot->environment;
    stepped.time = roundf(stepped.time * 100);
    hash = hash_join(hash_join(hash, hash_bytes(&stepped, sizeof stepped)),
                     hash_bytes(&shot->graphics, sizeof shot->graphics));
    hash = hash_join(hash_join(hash, play->render_view), shot->bursts.count);
    hash = hash_join(hash, world ? hash_join(world_revision(world), world_motion_revision(world)) : 0);
    for (size_t i = 0; i < shot->prefab_poses.count; i++)
        hash = hash_pose(hash_join(hash, shot->prefab->key), shot->prefab_poses.items[i], (Rgb){0});
    hash = hash_join(hash_join(hash, play->replica.welcomes), world ? (uint64_t)world_water_level(world) : 0);
    hash = hash_join(hash_join(hash, hash_bytes(shot->decals.items, shot->decals.count * sizeof(Decal))),
                     shot->decals_in_depth);
    for (size_t i = 0; i < shot->props.count; i++) {
        const Prop *prop = &shot->props.items[i];
        hash = hash_pose(hash_join(hash_join(hash, shape_is_part(prop->shape) ? hash_text(prop->shape->asset)
                                                                              : (uintptr_t)prop->shape),
                                   int3_key(prop->half)),
                         prop->pose, prop->color);
        hash = hash_floats(hash, &prop->scale, 1, 1024);
    }
    for (size_t i = 0; i < shot->outlines.count; i++) {
        const Outline *outline = &shot->outlines.items[i];
        hash = hash_pose(hash_join(hash, hash_bytes(&outline->box, sizeof outline->box)), outline->frame,
                         outline->color);
        hash = hash_floats(hash, (float[]){outline->fade, outline->tint}, 2, 128);
    }
    return hash;
}

static Camera camera_of(const Play *play)
{
    const float aspect = (float)int_max(play->width, 1) / (float)int_max(play->height, 1);
    if (play->screen == SCREEN_AVATAR)
        return fitting_camera(play);
    if (play->screen == SCREEN_PHOTO)
        return play->photographing.camera;
    if (play->screen == SCREEN_TIME_LAPSE) {
        const Bounds site = bounds_of(play->browsing.recalling.site);
        return camera_framing(&site, 1, aspect, play->browsing.recalling.yaw);
    }
    if (!play->replica.world) // the village, beside the main menu
        return camera_at(vec3(-150, -190, 250), radians(-6), radians(-11));
    Camera camera = camera_at(play_ray(play).origin, play->controls.yaw, play->controls.pitch);
    camera.field_of_view = radians((float)play->preferences.values[PREFERENCE_FIELD_OF_VIEW]);
    if (fighting_zoom(play) > 1)
        camera.field_of_view = 2 * atanf(tanf(camera.field_of_view / 2) / fighting_zoom(play));
    return camera;
}

static void free_part_shapes(Shot *shot)
{
    for (size_t i = 0; i < shot->part_shapes.count; i++)
        free(shot->part_shapes.items[i]);
    array_free(&shot->part_shapes);
}

void shot_compose(Shot *shot, Play *play)
{
    free_part_shapes(shot);
    shot->decals.count = shot->decals_in_depth = 0;
    shot->props.count = shot->outlines.count = shot->prefab_poses.count = shot->bursts.count = 0;
    shot->environment = play->screen == SCREEN_AVATAR ? environment_default() : play_environment(play);
    shot->graphics = preferences_graphics(&play->preferences);
    const Piece *piece =
        play->replica.world && !fighting_is_armed(play) ? toolbox_piece(&play->toolbox) : NULL;
    shot->prefab = piece ? piece->prefab : NULL;
    shot->camera = camera_of(play);
    shot->prospect = (Prospect){.labels = shot->prospect.labels};
    shot->prospect.labels.count = 0;
    shot->is_world_covered = !play_shown_world(play) || screen_covers_world(play->screen);
    // The pass would empty a full atlas, under the letters that are in the world.
    if (play->ui.atlas.is_full)
        atlas_free(&play->ui.atlas);
    if (!shot->is_world_covered && play_shown_world(play) == play->replica.world)
        add_world(shot, play);
    if (play->screen == SCREEN_AVATAR)
        fitting_add_props(play, &shot->props);
    screens_run(play, play->pointer, &shot->prospect);
    shot->hash = hash_shot(shot, play);
}

void shot_free(Shot *shot)
{
    free_part_shapes(shot);
    array_free(&shot->props);
    array_free(&shot->bursts);
    array_free(&shot->prospect.labels);
    array_free(&shot->outlines);
    array_free(&shot->decals);
    array_free(&shot->prefab_poses);
}
