#include "client/building.h"

#include "base/text.h"
#include "client/zone_signs.h"
#include "game/player.h"

#include <string.h>

// Past these the server is hardly there, and more would only be more to take back.
enum { MOST_WAITING = 64, MOST_UNANSWERED = 512 };

void building_free(Building *building)
{
    for (size_t i = 0; i < building->assets.count; i++)
        free(building->assets.items[i]);
    array_free(&building->assets);
    array_free(&building->waiting);
    drag_end(&building->placing.drag);
}

static Intent intent_now(const Play *play, Action action)
{
    const Vec3 feet = play->player.position;
    return (Intent){action,
                    play_ray(play),
                    {vec3_add(feet, vec3(-PLAYER_RADIUS, -PLAYER_RADIUS, 1)),
                     vec3_add(feet, vec3(PLAYER_RADIUS, PLAYER_RADIUS, player_height(&play->player)))},
                    play->toolbox};
}

static Tool tool_of(const Intent *intent)
{
    return intent->action == ACTION_USE ? toolbox_tool(&intent->toolbox) : TOOL_HAMMER;
}

static Sight sight_of(const World *world, const Intent *intent)
{
    return (Sight){world, toolbox_aim(&intent->toolbox, tool_of(intent), world, intent->ray), intent->body};
}

Sight building_sight(const Play *play)
{
    const Turning *turning = &play->building.placing.turning;
    const Intent intent = intent_now(play, ACTION_USE);
    return turning->is_pointing ? turning->sight : sight_of(play->replica.world, &intent);
}

bool building_is_ready(const Play *play)
{
    return !play->building.waiting.count && !play->replica.awaited_undo &&
           mirror_unanswered(play->replica.mirror) < MOST_UNANSWERED;
}

Err building_check_rules(const Play *play, GridId grid, Box box, Error *error)
{
    const Replica *replica = &play->replica;
    if (!replica_may(replica, PERMISSION_PLACE))
        return error_set(error, ERR_DENIED, "you may not %s", permission_info(PERMISSION_PLACE)->help);
    const ZoneSign *zone = zone_in_the_way(
        &replica->zones, box_enclosing(bounds_moved(bounds_of(box), world_grid_pose(replica->world, grid))));
    return zone && !replica_may(replica, PERMISSION_IGNORE_ZONES)
               ? error_set(error, ERR_DENIED, "you may not build in the zone %s", zone->name)
               : ERR_NONE;
}

static Err check_rules(const Play *play, const Preview *preview, Error *error)
{
    return building_check_rules(play, preview->grid,
                                brick_box(world_catalog(play->replica.world), &preview->brick), error);
}

bool building_preview(const Play *play, const Sight *sight, Preview *out)
{
    if (!toolbox_preview(&play->toolbox, sight, out))
        return false;
    if (out->obstacle.code == ERR_NONE)
        check_rules(play, out, &out->obstacle);
    return true;
}

static Err use_tool(Play *play, const Intent *intent, Error *error)
{
    const Tool tool = tool_of(intent);
    const Sight sight = sight_of(play->replica.world, intent);
    Preview preview;
    if (tool == TOOL_PLACER && toolbox_preview(&intent->toolbox, &sight, &preview))
        TRY(check_rules(play, &preview, error));
    Edit edit = {0};
    const Err result = toolbox_use(&intent->toolbox, tool, &sight, &edit, error);
    if (edit.steps.count > 0) {
        replica_send_edit(&play->replica, edit_copy(&edit), (EditManner){0});
        play->figure.reaching = 1;
    }
    play->building.last_painted = sight.aim.id;
    edit_free(&edit);
    return result;
}

static void carry_out(Play *play, const Intent *intent)
{
    static const MessageKind requests[ACTION_COUNT] = {
        [ACTION_UNDO] = MESSAGE_UNDO, [ACTION_REDO] = MESSAGE_REDO, [ACTION_SAVE] = MESSAGE_SAVE};
    Error error;
    if (requests[intent->action])
        replica_ask(&play->replica, requests[intent->action]);
    else if (use_tool(play, intent, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
}

static void carry_out_waiting(Play *play)
{
    Building *building = &play->building;
    while (building->waiting.count > 0) {
        const Intent first = building->waiting.items[0];
        if ((binding_of(first.action)->flags & BINDING_AIMS) && play->replica.awaited_undo)
            return;
        memmove(building->waiting.items, building->waiting.items + 1,
                --building->waiting.count * sizeof first);
        carry_out(play, &first);
    }
}

static Err intend(Play *play, Action action, Error *error)
{
    if (play->building.waiting.count >= MOST_WAITING ||
        mirror_unanswered(play->replica.mirror) >= MOST_UNANSWERED)
        return error_set(error, ERR_LIMIT, "the server has yet to answer your earlier changes");
    array_push(&play->building.waiting, intent_now(play, action));
    carry_out_waiting(play);
    return ERR_NONE;
}

static const char *keep_asset(Building *building, const char *asset)
{
    for (size_t i = 0; i < building->assets.count; i++)
        if (strcmp(building->assets.items[i], asset) == 0)
            return building->assets.items[i];
    char *copy = text_copy(asset);
    array_push(&building->assets, copy);
    return copy;
}

static Err pick(Play *play, Error *error)
{
    const Intent intent = intent_now(play, ACTION_PICK);
    const Sight sight = sight_of(play->replica.world, &intent);
    TRY(toolbox_pick(&play->toolbox, &sight, error));
    Piece *piece = toolbox_piece(&play->toolbox);
    if (piece)
        piece->asset = keep_asset(&play->building, piece->asset);
    return ERR_NONE;
}

// Width is across the view and height is up, however the piece, or the grid that it would go on, is turned.
static Err resize_piece(const Play *play, Piece *piece, Dimension dimension, int steps, Error *error)
{
    const Sight sight = building_sight(play);
    const Quat grid =
        world_grid_pose(sight.world, sight.aim.is_on_something ? sight.aim.grid : GRID_MAIN).rotation;
    return piece_resize(piece, piece_axis_as_seen(piece, grid, play->controls.yaw, dimension), steps, error);
}

static Err shape_piece(Play *play, Action action, int value, Error *error)
{
    Piece *piece = toolbox_piece(&play->toolbox);
    if (!piece)
        return error_set(error, ERR_INVALID, "take a brick from the quickbar first");
    if (action == ACTION_ROTATE)
        piece_rotate(piece);
    else if (action == ACTION_REORIENT)
        piece_reorient(piece);
    else
        return resize_piece(play, piece, (Dimension)(action - ACTION_WIDTH), value, error);
    return ERR_NONE;
}

static Err press(Play *play, Action action, int value, Error *error)
{
    switch (action) {
    case ACTION_USE:
    case ACTION_DELETE:
    case ACTION_UNDO:
    case ACTION_REDO:
    case ACTION_SAVE:
        return intend(play, action, error);
    case ACTION_PICK:
        return pick(play, error);
    case ACTION_SLOT:
    case ACTION_NEXT_SLOT:
        toolbox_select(&play->toolbox, value + (action == ACTION_SLOT ? 0 : play->toolbox.selected));
        play->controls.held[ACTION_USE] = 0;
        play->building.placing.turning = (Turning){0};
        return ERR_NONE;
    default:
        return shape_piece(play, action, value, error);
    }
}

void building_press(Play *play, Action action, int value)
{
    Error error;
    if (!placing_press(play, action, value) && press(play, action, value, &error) != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", error.message);
}

static GhostBrick ghost_of(const Play *play, const Sight *sight)
{
    const Drag *drag = &play->building.placing.drag;
    if (drag->is_active)
        return (GhostBrick){.shape = drag->layout.piece.shape,
                            .half = drag->layout.piece.half,
                            .position = drag->layout.positions.items[drag->layout.positions.count - 1],
                            .grid = drag->grid,
                            .orientation = drag->layout.piece.orientation,
                            .color = paint_srgb(play->toolbox.paint)};
    Preview preview;
    if (play->screen != SCREEN_PLAYING || !building_preview(play, sight, &preview) ||
        preview.obstacle.code != ERR_NONE)
        return (GhostBrick){0};
    const Kind *kind = catalog_kind(world_catalog(sight->world), preview.brick.kind);
    return (GhostBrick){.shape = kind->shape,
                        .half = kind->half,
                        .position = preview.brick.position,
                        .grid = preview.grid,
                        .orientation = preview.brick.orientation,
                        .color = paint_srgb(play->toolbox.paint)};
}

void building_advance(Play *play)
{
    carry_out_waiting(play);
    placing_advance(play);
    const Sight sight = building_sight(play);
    // Each brick once, so that one which the server refuses is not asked for again and again. A stroke may
    // cross the sky without complaint.
    if (play->controls.held[ACTION_USE] && toolbox_tool(&play->toolbox) == TOOL_PAINTER && sight.aim.id &&
        sight.aim.id != play->building.last_painted && !play->replica.awaited_undo)
        building_press(play, ACTION_USE, 0);
    const GhostBrick ghost = ghost_of(play, &sight);
    movement_put_ghost(play->replica.movement, &ghost);
}
