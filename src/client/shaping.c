// The resizer on a part: a click shows its handles, and those are dragged.
#include "client/play.h"
#include "world/survey.h"

PartFocus shaping_focus(const Play *play)
{
    const World *world = play->replica.world;
    PartFocus focus = {.pointed = -1};
    const BrickState state = world_brick_state(world, play->building.drafting.focus, &focus.grid);
    if (!state.exists || !brick_is_part(world_catalog(world), &state.brick))
        return focus;
    const Placed placed = placed_of(world_catalog(world), &state.brick);
    focus.kind = state.brick.kind;
    focus.turn = placed.turn;
    focus.handles = handles_of(&placed);
    focus.pointed =
        handle_pointed_at(&focus.handles, focus.turn, ray_in_grid(world, focus.grid, play_ray(play)));
    return focus;
}

static bool take(Play *play)
{
    Drafting *drafting = &play->building.drafting;
    const World *world = play->replica.world;
    PartFocus focus = shaping_focus(play);
    const Aim aim = building_sight(play).aim;
    if (focus.pointed >= 0) {
        drafting->held =
            (HeldHandle){drafting->focus, focus.kind, focus.grid, focus.handles.items[focus.pointed],
                         ray_in_grid(world, focus.grid, play_ray(play))};
        toasts_note(&play->toasts, "holds a handle: %s", handle_title(&drafting->held.handle));
    } else {
        drafting->focus = aim.id && brick_is_part(world_catalog(world), &aim.brick) ? aim.id : 0;
    }
    if (focus.pointed < 0 && drafting->focus) {
        selector_clear(&play->building.selecting.selector);
        toasts_note(&play->toasts, "%s", "shows a part's handles");
    }
    array_free(&focus.handles);
    return drafting->focus;
}

bool shaping_press(Play *play, Action action, int value)
{
    Drafting *drafting = &play->building.drafting;
    if (action == ACTION_ALIGNMENT && drafting->focus) {
        play->toolbox.snap = (play->toolbox.snap + 1) % SNAP_COUNT;
        return true;
    }
    if (drafting->held.id) {
        drafting->held.id = action == ACTION_UNDO ? 0 : drafting->held.id;
        return action != ACTION_SLOT && action != ACTION_SAVE;
    }
    if (action == ACTION_USE && !play->toolbox.is_resizer_moving && building_is_ready(play) && take(play))
        return true;
    drafting->focus = action == ACTION_DELETE ? 0 : drafting->focus;
    return resizer_press(play, action, value);
}

PartPlan shaping_plan(const Play *play)
{
    const HeldHandle *held = &play->building.drafting.held;
    const World *world = play->replica.world;
    return grip_plan(held, world, ray_in_grid(world, held->grid, play_ray(play)), play->toolbox.snap,
                     drafting_licence(play));
}

void shaping_release(Play *play, Action action)
{
    if (action != ACTION_USE || !play->building.drafting.held.id || !play->replica.world)
        return;
    PartPlan plan = shaping_plan(play);
    Error error;
    building_report(play, drafting_send(play, &plan, NULL, &error), &error);
    part_plan_free(&plan);
    drafting_cancel(play);
}
