#include "client/placing.h"

#include "client/play.h"
#include "game/player.h"
#include "tools/assembling.h"
#include "tools/pointing.h"

enum { NEAREST_ZOOM = -6, FARTHEST_ZOOM = 14 };

bool placing_cancel(Play *play)
{
    const bool was_dragging = play->building.placing.drag.is_active;
    drag_end(&play->building.placing.drag);
    play->building.placing.turning = (Turning){0};
    play->toolbox.hover = (Hover){0};
    return was_dragging;
}

// Of the grid that the piece would go on.
static Quat grid_rotation(const Play *play)
{
    const Sight sight = building_sight(play);
    const GridId aimed = sight.aim.is_on_something ? sight.aim.grid : GRID_MAIN;
    return world_grid_pose(sight.world, toolbox_is_steered(&play->toolbox) ? play->toolbox.ghost.grid : aimed)
        .rotation;
}

static Side side_for(const Play *play, Way way)
{
    return side_as_seen(grid_rotation(play), play->controls.yaw, way);
}

// Dragging

static void follow_drag(Play *play)
{
    Drag *drag = &play->building.placing.drag;
    const Bounds body = building_sight(play).body;
    const Box before = drag->layout.bounds;
    if (toolbox_is_steered(&play->toolbox))
        drag_review(drag, play->replica.world, body);
    else
        drag_follow(drag, play->replica.world, building_gesture_view(play, NULL), body);
    building_note_drag(play, before, drag->layout.bounds);
    // A frame may go around a zone, so each brick counts, and not their bounds.
    for (size_t i = 0; i < drag->layout.positions.count && drag->obstacle.code == ERR_NONE; i++)
        (void)!building_check_rules(play, drag->grid,
                                    piece_box(&drag->layout.piece, drag->layout.positions.items[i]),
                                    &drag->obstacle);
}

// False if it is a plain click: one that has nothing to rest on, or must wait for an undo.
static bool start_drag(Play *play)
{
    Placing *placing = &play->building.placing;
    const Sight sight = building_sight(play);
    Preview preview;
    if (!building_is_ready(play) || placing->turning.is_pointing ||
        !building_preview(play, &sight, &preview) || (preview.joint && piece_is_round(&preview.piece)))
        return false;
    // Where the piece is not under the crosshair, as off a plane, the drag still starts from the crosshair.
    const Ray view = ray_in_grid(sight.world, preview.grid, play_ray(play));
    const bool is_steered = toolbox_is_steered(&play->toolbox);
    drag_start(&placing->drag, play->toolbox.placement, &preview,
               is_steered ? vec3_of(preview.brick.position)
                          : vec3_add_scaled(view.origin, view.direction, sight.aim.distance),
               !is_steered && play->toolbox.hover.kind == HOVER_NONE);
    placing->turning = (Turning){0};
    building_begin_gesture(play);
    return true;
}

static void finish_drag(Play *play)
{
    Drag *drag = &play->building.placing.drag;
    follow_drag(play);
    Edit edit = {0};
    Error error;
    const Err result = drag_to_edit(drag, play->replica.world, &edit, &error);
    if (result != ERR_NONE)
        edit_free(&edit);
    building_report(play, result, &error);
    building_place(play, edit, drag_manner(drag), &drag->layout.piece, drag->grid,
                   mirror_true_id(play->replica.mirror, drag->joint));
    drag_end(drag);
}

static bool steer_drag(Play *play, Action action, int value)
{
    Drag *drag = &play->building.placing.drag;
    if (action == ACTION_NUDGE || action == ACTION_LEAD) {
        drag_step(drag, side_for(play, (Way)value));
    } else if (action == ACTION_DELETE && !toolbox_is_steered(&play->toolbox)) {
        follow_drag(play);
        drag_lock_axis(drag);
    } else if (action == ACTION_NEXT_SLOT && placement_copies(drag->mode, &drag->stretch.piece)) {
        drag_space(drag, -value);
    } else if (action == ACTION_UNDO || action == ACTION_SLOT) {
        drag_end(drag);
    }
    return action != ACTION_SLOT && action != ACTION_SAVE;
}

// Turning

static void start_turning(Play *play, Piece *piece)
{
    const Sight sight = building_sight(play);
    const Ray view = ray_in_grid(sight.world, sight.aim.grid, play_ray(play));
    play->building.placing.turning =
        (Turning){.is_held = sight.aim.is_on_something || toolbox_is_steered(&play->toolbox),
                  .sight = sight,
                  .pivot = vec3_add_scaled(view.origin, view.direction, sight.aim.distance),
                  .before = piece->orientation};
    building_begin_gesture(play);
    piece_rotate(piece); // it is a tap, for now
}

static void point_top(const Turning *turning, Piece *piece, Side side)
{
    piece->orientation = (Orientation)(side * 4 + turning->before % 4U);
    piece->is_pointed = true;
}

static void follow_turning(Play *play, Piece *piece)
{
    Turning *turning = &play->building.placing.turning;
    bool is_held;
    const Ray view =
        ray_in_grid(play->replica.world, turning->sight.aim.grid, building_gesture_view(play, &is_held));
    Pointing pointing;
    if (!is_held || !point_from(turning->pivot, view, ALL_SIDES, &pointing))
        return;
    turning->is_pointing = true;
    point_top(turning, piece, pointing.side);
}

// As it shows, which may be on its side for the sake of studs.
static Orientation shown_orientation(const Play *play, const Piece *piece)
{
    const Sight sight = building_sight(play);
    Preview preview;
    return toolbox_preview(&play->toolbox, &sight, &preview) ? preview.piece.orientation : piece->orientation;
}

static void turn_as_seen(const Play *play, Piece *piece, Way way)
{
    const Orientation turn = arcball_turn(grid_rotation(play), play->controls.yaw, play->controls.pitch, way);
    piece->orientation = orientation_compose(turn, shown_orientation(play, piece));
    piece->is_pointed = true;
}

// From left to right.
static Err mirror_piece(Play *play, Piece *piece, Error *error)
{
    const Side across =
        orient_side(orientation_inverse(shown_orientation(play, piece)), side_for(play, WAY_RIGHT));
    Piece image;
    if (piece->prefab) {
        Prefab *prefab;
        TRY(prefab_mirrored(piece->prefab, (int)across / 2, &prefab, error));
        image = carrying_take_prefab(play, prefab);
    } else {
        Shifter shifter = {.catalog = world_catalog(play->replica.world)};
        Brick brick = {.orientation = ORIENTATION_UPRIGHT};
        Err result = piece_kind(piece, shifter.catalog, &brick.kind, error);
        result = result ? result : shift_brick(&shifter, shift_mirroring((int)across / 2), &brick, error);
        shifter_free(&shifter);
        TRY(result);
        image = piece_of_brick(shifter.catalog, &brick);
        carrying_keep_asset(&play->carrying, &image);
    }
    image.orientation = orientation_compose(piece->orientation, image.orientation);
    image.is_pointed = piece->is_pointed;
    if (image.prefab) // the saved one keeps its slot
        toolbox_borrow(&play->toolbox, image);
    else
        *piece = image;
    return ERR_NONE;
}

// Width is across the view and height is up, however the piece, or the grid that it would go on, is turned.
static Err resize_piece(const Play *play, Piece *piece, Dimension dimension, int steps, Error *error)
{
    Piece shown = *piece;
    shown.orientation = shown_orientation(play, piece);
    return piece_resize(piece, piece_axis_as_seen(&shown, grid_rotation(play), play->controls.yaw, dimension),
                        steps, error);
}

// Steering

// At the crosshair, or in the air if that is on nothing.
static void put_ghost_out(Play *play, Piece *piece)
{
    Toolbox aiming = play->toolbox;
    aiming.ghost = (Ghost){0};
    Sight sight = building_sight(play);
    if (!sight.aim.is_on_something) {
        aiming.hover = hover_floating(&sight.aim);
        sight.aim = toolbox_aim(&aiming, TOOL_PLACER, sight.world, play_ray(play));
    }
    Preview preview;
    if (!toolbox_preview(&aiming, &sight, &preview))
        return;
    play->toolbox.ghost = ghost_at(&preview);
    piece->orientation = preview.piece.orientation;
}

static void keep_ghost(Play *play)
{
    Toolbox *toolbox = &play->toolbox;
    Piece *piece = toolbox_piece(toolbox);
    const Control *control = control_of(toolbox->control);
    if (!control->is_steered)
        toolbox->ghost = (Ghost){0};
    else if (piece && (!world_takes_bricks(play->replica.world, toolbox->ghost.grid) ||
                       (toolbox->hover.kind && !control->is_followed)))
        put_ghost_out(play, piece);
    else if (piece)
        ghost_fit(&toolbox->ghost, piece, toolbox->alignment);
}

static bool steer_ghost(Play *play, Piece *piece, Action action, int value)
{
    Placing *placing = &play->building.placing;
    const bool steps = action == ACTION_NUDGE || action == ACTION_LEAD,
               is_followed = control_of(play->toolbox.control)->is_followed;
    if (steps && placing->turning.is_held)
        point_top(&placing->turning, piece, side_for(play, (Way)value));
    else if (steps)
        ghost_step(&play->toolbox.ghost, play->replica.world, player_eye(&play->player),
                   side_for(play, (Way)value));
    else if (action == ACTION_NEXT_SLOT && is_followed)
        placing->zoom = int_clamp(placing->zoom + value, NEAREST_ZOOM, FARTHEST_ZOOM);
    else if (action == ACTION_DELETE && !is_followed)
        put_ghost_out(play, piece);
    else
        return false;
    return true;
}

bool placing_focus(const Play *play, Vec3 *focus, float *distance)
{
    const Toolbox *toolbox = &play->toolbox;
    if (!toolbox_is_steered(toolbox) || !control_of(toolbox->control)->is_followed)
        return false;
    const Placing *placing = &play->building.placing;
    const Bounds box = bounds_of(placing->drag.is_active ? placing->drag.layout.bounds : toolbox->ghost.box);
    *focus = pose_apply(world_grid_pose(play->replica.world, toolbox->ghost.grid),
                        vec3_lerp(box.min, box.max, 0.5F));
    *distance = (80 + vec3_length(vec3_sub(box.max, box.min))) * powf(1.15F, (float)placing->zoom);
    return true;
}

static void start_hovering(Play *play, Action action)
{
    play->toolbox.hover = (Hover){0};
    const Sight sight = building_sight(play);
    Preview preview;
    if (action == ACTION_FLOAT) {
        play->toolbox.hover = hover_floating(&sight.aim);
    } else if (toolbox_preview(&play->toolbox, &sight, &preview)) {
        const int axis = (int)preview.lattice.side / 2; // a steered ghost may have left its surface
        const Box box = piece_box(&preview.piece, preview.brick.position);
        preview.lattice.origin.axis[axis] = (preview.lattice.side & 1 ? box.max : box.min).axis[axis];
        play->toolbox.hover = hover_plane(&preview);
    }
}

static bool shape_piece(Play *play, Piece *piece, Action action, int value)
{
    Error error;
    if (action == ACTION_ROTATE)
        start_turning(play, piece);
    else if (action == ACTION_REORIENT)
        piece_reorient(piece);
    else if (action == ACTION_ARCBALL)
        turn_as_seen(play, piece, (Way)value);
    else if (action == ACTION_MIRROR)
        building_report(play, mirror_piece(play, piece, &error), &error);
    else if (action >= ACTION_WIDTH && action <= ACTION_HEIGHT)
        building_report(play, resize_piece(play, piece, (Dimension)(action - ACTION_WIDTH), value, &error),
                        &error);
    else if (action == ACTION_LOOSE)
        piece->is_loose = !piece->is_loose;
    else if (action == ACTION_UNPOINT)
        piece->orientation = ORIENTATION_UPRIGHT + piece->orientation % 4;
    else
        return false;
    piece->is_pointed &= action != ACTION_UNPOINT;
    return true;
}

static bool change_mode(Play *play, const Piece *piece, Action action, int value)
{
    Toolbox *toolbox = &play->toolbox;
    if (action == ACTION_NEXT_SLOT && toolbox->hover.kind != HOVER_NONE)
        hover_step(&toolbox->hover, -value);
    else if (action == ACTION_FLOAT || action == ACTION_PLANE)
        start_hovering(play, action);
    else if (action == ACTION_MODE)
        toolbox->placement = (toolbox->placement + 1) % PLACEMENT_COUNT;
    else if (action == ACTION_CONTROL)
        toolbox->control = (toolbox->control + 1) % CONTROL_COUNT;
    else if (action == ACTION_OWN_ALIGNMENT)
        alignment_adopt(&toolbox->alignment, piece);
    else
        return false;
    return true;
}

bool placing_press(Play *play, Action action, int value)
{
    Piece *piece = toolbox_piece(&play->toolbox);
    if (play->building.placing.drag.is_active)
        return steer_drag(play, action, value);
    keep_ghost(play);
    if (action == ACTION_USE)
        return start_drag(play);
    const bool is_taken = change_mode(play, piece, action, value) ||
                          (toolbox_is_steered(&play->toolbox) && steer_ghost(play, piece, action, value)) ||
                          shape_piece(play, piece, action, value);
    keep_ghost(play);
    return is_taken;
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
    else if (placing->turning.is_held && !toolbox_is_steered(&play->toolbox))
        follow_turning(play, piece);
    else
        keep_ghost(play);
}

// A prefab shows as its box.
static GhostBrick ghost_of(const Play *play, const Piece *piece, GridId grid, Int3 position)
{
    return (GhostBrick){.shape = piece->prefab ? shape_find("PB_DefaultMicroBrick") : piece->shape,
                        .half = piece->half,
                        .position = position,
                        .grid = grid,
                        .orientation = piece->orientation,
                        .color = paint_srgb(play->toolbox.paint)};
}

GhostBrick placing_ghost(const Play *play, const Sight *sight)
{
    const Drag *drag = &play->building.placing.drag;
    if (drag->is_active)
        return ghost_of(play, &drag->layout.piece, drag->grid,
                        drag->layout.positions.items[drag->layout.positions.count - 1]);
    Preview preview;
    if (play->screen != SCREEN_PLAYING || play->player.seat || !building_preview(play, sight, &preview) ||
        preview.obstacle.code != ERR_NONE)
        return (GhostBrick){0};
    return ghost_of(play, &preview.piece, preview.grid, preview.brick.position);
}
