// The resizer's drags: of one brick's face, or of the selection.
#include "base/words.h"
#include "client/play.h"

bool resizer_cancel(Play *play)
{
    Selecting *selecting = &play->building.selecting;
    const bool was_dragging = selecting->resizing.id || selecting->sliding.grid;
    selecting->resizing = (Resizing){0};
    selecting->sliding = (Sliding){0};
    return was_dragging;
}

void resizer_advance(Play *play)
{
    Selecting *selecting = &play->building.selecting;
    const Ray view = building_gesture_view(play, NULL);
    selecting->resizing.id = mirror_true_id(play->replica.mirror, selecting->resizing.id);
    Resizing *resizing = &selecting->resizing;
    if (resizing->id) {
        const Box before = piece_box(&resizing->piece, resizing->position);
        resizing_follow(resizing, play->replica.world, view);
        building_note_drag(play, before, piece_box(&resizing->piece, resizing->position));
    } else if (selecting->sliding.grid) {
        sliding_follow(&selecting->sliding, play->replica.world, view);
    }
}

static Err start(Play *play, Error *error)
{
    Selecting *selecting = &play->building.selecting;
    const Sight sight = building_sight(play);
    const Aim *aim = &sight.aim;
    if (!building_is_ready(play))
        return error_set(error, ERR_LIMIT, _("the server has yet to answer your earlier changes"));
    if (!aim->id)
        return error_set(error, ERR_MISSING, _("aim at a brick nearby"));
    selecting_review(play);
    if (!play->toolbox.is_resizer_moving || !selection_has(&selecting->selector.all, aim->grid, aim->id)) {
        selector_take(&selecting->selector, sight.world, aim->grid, aim->id);
        selecting_review(play);
    }
    building_begin_gesture(play);
    if (!play->toolbox.is_resizer_moving)
        return resizing_start(&selecting->resizing, sight.world, aim, play->toolbox.alignment, error);
    const GridId grid = selecting->selector.all.part.grid;
    const Ray view = ray_in_grid(sight.world, grid, play_ray(play));
    selecting->sliding = (Sliding){grid, vec3_add_scaled(view.origin, view.direction, aim->distance),
                                   .cell = selecting_cell(selecting, play->toolbox.alignment)};
    return ERR_NONE;
}

static Err resize_round(Play *play, uint32_t index, int steps, Error *error)
{
    Edit edit = {0};
    TRY(entity_resize(play->replica.world, world_entity(play->replica.world, index), steps, &edit, error));
    building_send(play, edit, (EditManner){.keeps_motion = true});
    return ERR_NONE;
}

bool resizer_press(Play *play, Action action, int value)
{
    Selecting *selecting = &play->building.selecting;
    Error error;
    if (selecting->resizing.id || selecting->sliding.grid) {
        resizer_advance(play);
        if (action == ACTION_NEXT_SLOT && selecting->resizing.id)
            resizing_step(&selecting->resizing, play->replica.world, -value);
        else if (action == ACTION_DELETE)
            selecting->sliding.locked = selecting->sliding.offset;
        else if (action == ACTION_UNDO)
            resizer_cancel(play);
        return action != ACTION_SLOT && action != ACTION_SAVE;
    }
    const EntityAim aimed = building_sight(play).entity;
    if (aimed.is_round && (action == ACTION_USE || action == ACTION_DELETE)) {
        building_report(play, resize_round(play, aimed.index, action == ACTION_USE ? 1 : -1, &error), &error);
        return true;
    }
    if (action == ACTION_USE)
        building_report(play, start(play, &error), &error);
    else if (action == ACTION_MODE)
        play->toolbox.is_resizer_moving = !play->toolbox.is_resizer_moving;
    return action == ACTION_USE || action == ACTION_MODE;
}

static Err finish(Play *play, Error *error)
{
    Selecting *selecting = &play->building.selecting;
    if (selecting->resizing.id) {
        Edit edit = {0};
        TRY(resizing_to_edit(&selecting->resizing, play->replica.world, &edit, error));
        building_send(play, edit, (EditManner){0});
    } else if (!int3_equal(selecting->sliding.offset, int3(0, 0, 0))) {
        selecting_review(play);
        TRY(selecting_shift(play, shift_by(selecting->sliding.offset), error));
    }
    return ERR_NONE;
}

void resizer_release(Play *play, Action action)
{
    if (action != ACTION_USE || !play->replica.world)
        return;
    resizer_advance(play);
    Error error;
    building_report(play, finish(play, &error), &error);
    resizer_cancel(play);
}
