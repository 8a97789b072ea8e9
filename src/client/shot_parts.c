// What a shot shows of the drafter, and of a part's handles.
#include "client/dialogs.h"
#include "client/shot.h"
#include "world/parts/modelling.h"

enum {
    COLOR_LINE = 0xffe27a,
    COLOR_SNAPPED = 0x4ade6a,
    COLOR_HANDLE = 0xffa030,
    COLOR_OPENING = 0x38d0ff,
    RING_STEPS = 40
};

static void add_line(Shot *shot, Pose frame, Vec3 from, Vec3 to, uint32_t color)
{
    array_push(&shot->decals,
               (Decal){pose_apply(frame, from), quat_rotate(frame.rotation, vec3_sub(to, from)),
                       .half_width = 0.25F, .color = rgb_hex(color), .opacity = 235});
}

// It keeps its size on the screen.
static void add_knob(Shot *shot, const Play *play, Pose frame, Vec3 at, uint32_t color, float size)
{
    const Vec3 point = pose_apply(frame, at);
    const Axes axes = axes_of(shot->camera.yaw, shot->camera.pitch);
    for (int is_inner = 0; is_inner < 2; is_inner++) {
        const float half =
            vec3_length(vec3_sub(point, play_ray(play).origin)) * (size - (is_inner ? 0.004F : 0));
        const Vec3 across = vec3_scale(vec3_add(axes.right, axes.up), half),
                   down = vec3_scale(vec3_sub(axes.right, axes.up), half);
        array_push(&shot->decals, (Decal){vec3_add_scaled(point, axes.right, -half), across, down,
                                          .color = rgb_hex(is_inner ? color : 0x181f32), .opacity = 255});
    }
}

static void add_text(Shot *shot, const Play *play, Vec3 at, size_t slot, const char *text)
{
    snprintf(shot->measures[slot], sizeof shot->measures[slot], "%s", text);
    shot_add_label(shot, play, at,
                   (Label){.text = shot->measures[slot],
                           .color = {246, 248, 252},
                           .dot = rgb_hex(COLOR_LINE),
                           .opacity = 1,
                           .stands_clear = true});
}

static void add_ghost(Shot *shot, Pose frame, const Placed *placed, Rgb color)
{
    Shape *shape;
    Int3 centre;
    if (form_shape(&placed->form, &shape, &centre, NULL) != ERR_NONE)
        return;
    array_push(&shot->part_shapes, shape);
    const Pose in_grid = {vec3_of(orient_int3(placed->turn, centre)), orientation_quat(placed->turn)};
    array_push(&shot->props,
               (Prop){shape, shape->size, pose_mul(frame, in_grid), .color = color, .is_ghost = true});
}

static void add_plan(Shot *shot, const Play *play, const PartPlan *plan, Rgb color)
{
    const Pose frame = world_grid_pose(play->replica.world, plan->grid);
    const uint32_t line = plan->obstacle.code ? COLOR_BLOCKED : COLOR_LINE;
    for (const PartChange *each = plan->changes.items; each < array_end(&plan->changes); each++)
        if (!each->is_side_effect)
            add_ghost(shot, frame, &each->placed, plan->obstacle.code ? rgb_hex(COLOR_BLOCKED) : color);
    for (size_t i = 1; i < plan->outline.count; i++)
        add_line(shot, frame, plan->outline.items[i - 1], plan->outline.items[i], line);
    if (plan->has_point)
        add_knob(shot, play, frame, plan->point, plan->is_on_end ? COLOR_SNAPPED : line,
                 plan->is_on_end ? 0.02F : 0.015F);
    for (size_t i = 0; i < plan->measures.count && i < COUNT_OF(shot->measures); i++) {
        const Measure *measure = &plan->measures.items[i];
        char text[sizeof *shot->measures];
        if (measure->unit)
            snprintf(text, sizeof text, "%d%s", measure->value, measure->unit);
        else
            snprintf(text, sizeof text, "%s", length_text(measure->value, false).text);
        add_text(shot, play, pose_apply(frame, measure->at), i, text);
    }
    shot->prospect.has_preview = plan->has_point || plan->changes.count;
    shot->prospect.preview.obstacle = plan->obstacle;
}

void shot_add_drafter(Shot *shot, const Play *play, const Sight *sight)
{
    (void)sight;
    const Intent intent = building_intent(play, ACTION_USE, 0);
    Outlook outlook = drafting_outlook(play, &intent);
    add_plan(shot, play, &outlook.plan,
             paint_srgb(play->toolbox.slots[play->toolbox.selected].pattern.paint));
    part_plan_free(&outlook.plan);
}

static void add_handle(Shot *shot, const Play *play, Pose frame, const Handle *handle, bool is_pointed)
{
    const uint32_t color = handle->kind == HANDLE_MOVE || handle->kind == HANDLE_ANGLE
                               ? axis_color(handle->index)
                           : handle->kind >= HANDLE_OPENING ? COLOR_OPENING
                           : handle->kind == HANDLE_CORNER  ? COLOR_LINE
                                                            : COLOR_HANDLE;
    if (handle->kind == HANDLE_MOVE || (handle->kind == HANDLE_LENGTH && is_pointed))
        add_line(shot, frame, handle->pivot, handle->at, color);
    const Quat step = quat_about(handle->way, 2 * PI / RING_STEPS);
    Vec3 arm = vec3_sub(handle->at, handle->pivot);
    for (int i = 0; handle->kind == HANDLE_ANGLE && i < RING_STEPS; i++, arm = quat_rotate(step, arm))
        add_line(shot, frame, vec3_add(handle->pivot, arm), vec3_add(handle->pivot, quat_rotate(step, arm)),
                 color);
    add_knob(shot, play, frame, handle->at, is_pointed ? 0xffffff : color, is_pointed ? 0.026F : 0.018F);
}

void shot_add_resizer(Shot *shot, const Play *play, const Sight *sight)
{
    const HeldHandle *held = &play->building.drafting.held;
    PartFocus focus = shaping_focus(play);
    const Pose frame =
        pose_mul(world_grid_pose(sight->world, focus.grid), (Pose){.rotation = orientation_quat(focus.turn)});
    if (held->id) {
        PartPlan plan = shaping_plan(play);
        add_plan(shot, play, &plan, rgb_hex(COLOR_HANDLE));
        add_handle(shot, play, frame, &held->handle, true);
        part_plan_free(&plan);
    } else if (!focus.handles.count) {
        shot_add_selection(shot, play, sight);
    }
    for (size_t i = 0; !held->id && i < focus.handles.count; i++)
        add_handle(shot, play, frame, &focus.handles.items[i], (int)i == focus.pointed);
    shot->prospect.handle = held->id             ? handle_title(&held->handle)
                            : focus.pointed >= 0 ? handle_title(&focus.handles.items[focus.pointed])
                                                 : NULL;
    array_free(&focus.handles);
}
