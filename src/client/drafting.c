#include "client/drafting.h"

#include "client/play.h"

Licence drafting_licence(const Play *play)
{
    const Replica *replica = &play->replica;
    return (Licence){replica->id, !replica_may(replica, PERMISSION_IGNORE_TRUST),
                     !replica_may(replica, PERMISSION_EDIT_PUBLIC)};
}

Outlook drafting_outlook(const Play *play, const Intent *intent)
{
    const Toolbox *toolbox = &intent->toolbox;
    const World *world = play->replica.world;
    const Aiming aiming = {world,
                           aim_along(world, intent->ray, TOOL_REACH, 0),
                           intent->ray,
                           &toolbox->slots[toolbox->selected].pattern,
                           toolbox->snap,
                           toolbox->draws_by_points,
                           drafting_licence(play)};
    Outlook outlook = sketch_outlook(&play->building.drafting.sketch, &aiming);
    PartPlan *plan = &outlook.plan;
    const Vec3 at = plan->has_point ? plan->point : aiming.aim.point;
    if (!plan->obstacle.code && aiming.pattern->family != FAMILY_OPENINGS)
        (void)!building_check_rules(play, plan->grid, box_grow(box_enclosing((Bounds){at, at}), 1),
                                    &plan->obstacle);
    return outlook;
}

Err drafting_send(Play *play, const PartPlan *plan, const Pattern *pattern, Error *error)
{
    Edit edit = {0};
    TRY(part_plan_to_edit(
        plan, play->replica.world, pattern ? pattern->paint : (Paint){0},
        pattern ? packs_composition(&play->replica.store.packs, pattern->composition) : NULL, &edit, error));
    building_send(play, edit, (EditManner){0});
    return ERR_NONE;
}

static Err draw(Play *play, const Intent *intent, Error *error)
{
    Drafting *drafting = &play->building.drafting;
    const Pattern *pattern = &intent->toolbox.slots[intent->toolbox.selected].pattern;
    Outlook outlook = drafting_outlook(play, intent);
    const PartPlan *plan = &outlook.plan;
    const Err result =
        outlook.is_made || plan->obstacle.code ? drafting_send(play, plan, pattern, error) : ERR_NONE;
    if (result == ERR_NONE) {
        drafting->sketch = outlook.after;
        memcpy(drafting->sketched, pattern->key, sizeof drafting->sketched);
    }
    if (result == ERR_NONE && !outlook.is_made)
        toasts_note(&play->toasts, "point %d: %.0f %.0f %.0f", drafting->sketch.count, (double)plan->point.x,
                    (double)plan->point.y, (double)plan->point.z);
    part_plan_free(&outlook.plan);
    return result;
}

Err drafting_carry_out(Play *play, const Intent *intent, Error *error)
{
    Sketch *sketch = &play->building.drafting.sketch;
    const Pattern *pattern = &intent->toolbox.slots[intent->toolbox.selected].pattern;
    if (intent->action == ACTION_USE)
        return draw(play, intent, error);
    if (intent->action == ACTION_DELETE && sketch->count) { // walls stand already, so their run just ends
        sketch->count =
            pattern->family == FAMILY_BUILDING && pattern->kind == FORM_WALL ? 0 : sketch->count - 1;
        return ERR_NONE;
    }
    return intent->action == ACTION_DELETE || intent->action == ACTION_PICK
               ? building_use_tool(play, intent, error)
               : ERR_NONE;
}

bool drafting_press(Play *play, Action action, int value)
{
    Toolbox *toolbox = &play->toolbox;
    Pattern *pattern = toolbox_pattern(toolbox);
    if (action == ACTION_MODE || action == ACTION_UNDO)
        drafting_cancel(play);
    if (action >= ACTION_WIDTH && action <= ACTION_HEIGHT)
        pattern_adjust(pattern, (int)(action - ACTION_WIDTH), value);
    else if (action == ACTION_ROTATE)
        pattern->turn = within_half_turn(pattern->turn + SNAP_DEGREES);
    else if (action == ACTION_REORIENT)
        pattern->is_flipped = !pattern->is_flipped;
    else if (action == ACTION_MODE)
        toolbox->draws_by_points = !toolbox->draws_by_points;
    else if (action == ACTION_ALIGNMENT)
        toolbox->snap = (toolbox->snap + 1) % SNAP_COUNT;
    else
        return false;
    return true;
}

bool drafting_cancel(Play *play)
{
    Drafting *drafting = &play->building.drafting;
    const bool was_busy = drafting->sketch.count || drafting->held.id;
    drafting->sketch.count = 0;
    drafting->held.id = 0;
    return was_busy;
}

void drafting_advance(Play *play)
{
    Drafting *drafting = &play->building.drafting;
    const Mirror *mirror = play->replica.mirror;
    const Pattern *pattern = toolbox_pattern(&play->toolbox);
    if (!pattern || strcmp(pattern->key, drafting->sketched) != 0 ||
        !world_takes_bricks(play->replica.world, drafting->sketch.grid))
        drafting->sketch.count = 0;
    if (toolbox_tool(&play->toolbox) != TOOL_RESIZER || play->toolbox.is_resizer_moving)
        drafting->focus = drafting->held.id = 0;
    drafting->sketch.host = mirror_true_id(mirror, drafting->sketch.host);
    drafting->focus = mirror_true_id(mirror, drafting->focus);
    drafting->held.id = mirror_true_id(mirror, drafting->held.id);
}
