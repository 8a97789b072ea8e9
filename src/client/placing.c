#include "client/placing.h"

#include "client/play.h"
#include "platform/clock.h"
#include "tools/pointing.h"

// A shorter press is a click or a tap, however the player moves meanwhile.
#define HOLD_NS (NS_PER_SECOND / 5)

void placing_cancel(Play *play)
{
    drag_end(&play->building.placing.drag);
    play->building.placing.turning = (Turning){0};
    play->toolbox.hover = (Hover){0};
}

static bool is_held_long(const Play *play)
{
    return play->now - play->building.placing.began_at >= HOLD_NS;
}

static void follow_drag(Play *play)
{
    Placing *placing = &play->building.placing;
    Drag *drag = &placing->drag;
    drag_follow(drag, play->replica.world, is_held_long(play) ? play_ray(play) : placing->first_view,
                building_sight(play).body);
    // A frame may go around a zone, so each brick counts, and not their bounds.
    const Int3 half = orient_extents(drag->layout.piece.orientation, drag->layout.piece.half);
    for (size_t i = 0; i < drag->layout.positions.count && drag->obstacle.code == ERR_NONE; i++)
        (void)!building_check_rules(play, drag->grid, box_around(drag->layout.positions.items[i], half),
                                    &drag->obstacle);
}

// False if it is a plain click: one that has nothing to rest on, or must wait for an undo.
static bool start_drag(Play *play, const Piece *piece)
{
    Placing *placing = &play->building.placing;
    const Sight sight = building_sight(play);
    Preview preview;
    if (!building_is_ready(play) || placing->turning.is_pointing || !building_preview(play, &sight, &preview))
        return false;
    // Where the piece is not under the crosshair, as off a plane, the drag still starts from the crosshair.
    const Ray view = ray_in_grid(sight.world, preview.grid, play_ray(play));
    drag_start(&placing->drag, play->toolbox.placement, piece, &preview,
               vec3_add_scaled(view.origin, view.direction, sight.aim.distance),
               play->toolbox.hover.kind == HOVER_NONE);
    placing->turning = (Turning){0};
    placing->began_at = play->now;
    placing->first_view = play_ray(play);
    return true;
}

static void finish_drag(Play *play)
{
    Drag *drag = &play->building.placing.drag;
    follow_drag(play);
    Edit edit = {0};
    Error error;
    if (drag_to_edit(drag, play->replica.world, &edit, &error) == ERR_NONE) {
        replica_send_edit(&play->replica, edit_copy(&edit), (EditManner){0});
        play->figure.reaching = 1;
    } else {
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
    }
    edit_free(&edit);
    drag_end(drag);
}

static bool steer_drag(Play *play, Action action, int value)
{
    Drag *drag = &play->building.placing.drag;
    if (action == ACTION_DELETE) {
        follow_drag(play);
        drag_lock_axis(drag);
    } else if (action == ACTION_NEXT_SLOT && placement_copies(drag->mode, &drag->stretch.piece)) {
        drag_space(drag, -value);
    } else if (action == ACTION_UNDO || action == ACTION_SLOT) {
        drag_end(drag);
    }
    return action != ACTION_SLOT && action != ACTION_SAVE;
}

static void start_turning(Play *play, const Piece *piece)
{
    Placing *placing = &play->building.placing;
    const Sight sight = building_sight(play);
    const Ray view = ray_in_grid(sight.world, sight.aim.grid, play_ray(play));
    placing->turning = (Turning){.is_held = sight.aim.is_on_something,
                                 .sight = sight,
                                 .pivot = vec3_add_scaled(view.origin, view.direction, sight.aim.distance),
                                 .before = piece->orientation};
    placing->began_at = play->now;
}

static void follow_turning(Play *play, Piece *piece)
{
    Turning *turning = &play->building.placing.turning;
    const Ray view = ray_in_grid(play->replica.world, turning->sight.aim.grid, play_ray(play));
    Pointing pointing;
    if (!is_held_long(play) || !point_from(turning->pivot, view, ALL_SIDES, &pointing))
        return;
    turning->is_pointing = true;
    piece->orientation = (Orientation)(pointing.side * 4 + turning->before % 4U);
}

static void start_hovering(Play *play, Action action)
{
    play->toolbox.hover = (Hover){0};
    const Sight sight = building_sight(play);
    Preview preview;
    if (action == ACTION_FLOAT)
        play->toolbox.hover = hover_floating(&sight.aim);
    else if (toolbox_preview(&play->toolbox, &sight, &preview))
        play->toolbox.hover = hover_plane(&preview);
}

bool placing_press(Play *play, Action action, int value)
{
    Toolbox *toolbox = &play->toolbox;
    const Piece *piece = toolbox_piece(toolbox);
    if (play->building.placing.drag.is_active)
        return steer_drag(play, action, value);
    if (!piece)
        return false;
    if (action == ACTION_USE)
        return start_drag(play, piece);
    if (action == ACTION_ROTATE) {
        start_turning(play, piece);
        return false; // it is a tap, for now
    }
    if (action == ACTION_NEXT_SLOT && toolbox->hover.kind != HOVER_NONE)
        hover_step(&toolbox->hover, -value);
    else if (action == ACTION_FLOAT || action == ACTION_PLANE)
        start_hovering(play, action);
    else if (action == ACTION_PLACEMENT)
        toolbox->placement = (toolbox->placement + 1) % PLACEMENT_COUNT;
    else if (action == ACTION_ALIGNMENT)
        alignment_next(&toolbox->alignment);
    else if (action == ACTION_OWN_ALIGNMENT)
        alignment_adopt(&toolbox->alignment, piece);
    else
        return false;
    return true;
}

void placing_release(Play *play, Action action)
{
    Placing *placing = &play->building.placing;
    const HoverKind hover = play->toolbox.hover.kind;
    if (action == ACTION_USE && placing->drag.is_active)
        finish_drag(play);
    else if (action == ACTION_ROTATE)
        placing->turning = (Turning){0};
    else if ((action == ACTION_FLOAT && hover == HOVER_FLOATING) ||
             (action == ACTION_PLANE && hover == HOVER_PLANE))
        play->toolbox.hover = (Hover){0};
}

void placing_advance(Play *play)
{
    Placing *placing = &play->building.placing;
    Piece *piece = toolbox_piece(&play->toolbox);
    if (!piece)
        placing_cancel(play);
    else if (placing->drag.is_active)
        follow_drag(play);
    else if (placing->turning.is_held)
        follow_turning(play, piece);
}
