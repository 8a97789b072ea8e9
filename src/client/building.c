#include "client/building.h"

#include "base/words.h"
#include "client/zone_signs.h"
#include "game/player.h"
#include "platform/clock.h"
#include "wires/equip.h"

#include "client/phrases.h"
#include "tools/assembling.h"
#include <string.h>

// Past these the server is hardly there, and more would only be more to take back.
enum { MOST_WAITING = 64, MOST_UNANSWERED = 512 };
// A shorter press is a click or a tap, however the player moves meanwhile.
#define HOLD_NS (NS_PER_SECOND / 5)

static const struct {
    unsigned place;                                      // whose bindings hold while it is in hand
    bool (*press)(Play *play, Action action, int value); // true if a gesture has taken it. May be NULL
    Err (*carry_out)(Play *play, const Intent *intent, Error *error);
} handling[TOOL_COUNT] = {
    [TOOL_PLACER] = {0, placing_press, building_use_tool},
    [TOOL_PAINTER] = {BINDING_IN_PAINTING, NULL, building_use_tool},
    [TOOL_HAMMER] = {0, NULL, building_use_tool},
    [TOOL_RESIZER] = {BINDING_IN_SELECTING, shaping_press, selecting_carry_out},
    [TOOL_SELECTOR] = {BINDING_IN_SELECTING, NULL, selecting_carry_out},
    [TOOL_APPLICATOR] = {BINDING_IN_APPLYING, NULL, applying_carry_out},
    [TOOL_CONNECTOR] = {BINDING_IN_CONNECTING, connecting_press, connecting_carry_out},
    [TOOL_MANIPULATOR] = {BINDING_IN_MANIPULATING, manipulating_press, manipulating_carry_out},
    [TOOL_DRAFTER] = {0, drafting_press, drafting_carry_out},
};

void building_free(Building *building)
{
    array_free(&building->waiting);
    drag_end(&building->placing.drag);
    selecting_free(&building->selecting);
    applying_free(&building->applying);
}

bool building_cancel(Play *play)
{
    const bool was_dragging = placing_cancel(play), was_holding = manipulating_cancel(play),
               was_drafting = drafting_cancel(play);
    return resizer_cancel(play) || was_dragging || was_holding || was_drafting;
}

void building_forget_world(Play *play)
{
    building_cancel(play);
    selecting_free(&play->building.selecting);
    play->building.waiting.count = 0;
    play->building.applying.brick = play->building.drafting.focus = 0;
    wiring_free(&play->wiring);
    play->toolbox.ghost = (Ghost){0};
}

unsigned building_places(const Play *play)
{
    const Toolbox *toolbox = &play->toolbox;
    const unsigned steering =
        BINDING_IN_STEERING | (control_of(toolbox->control)->is_followed ? BINDING_IN_FOLLOWING : 0U);
    const unsigned anywhere = BINDING_IN_PLAY | (*play->wiring.interacting.prompt ? BINDING_IN_REACH : 0U);
    if (play->player.seat)
        return anywhere | BINDING_IN_SEAT | BINDING_IN_REACH;
    if (fighting_is_armed(play))
        return anywhere | BINDING_IN_FIGHTING;
    return anywhere | handling[toolbox_tool(toolbox)].place | (toolbox_is_steered(toolbox) ? steering : 0);
}

Intent building_intent(const Play *play, Action action, int value)
{
    const Vec3 feet = play->player.position;
    const Bounds body = {vec3_add(feet, vec3(-PLAYER_RADIUS, -PLAYER_RADIUS, 1)),
                         vec3_add(feet, vec3(PLAYER_RADIUS, PLAYER_RADIUS, player_height(&play->player)))};
    return (Intent){action, value,        play_ray(play), play->controls.yaw, play->controls.pitch,
                    body,   play->toolbox};
}

static Tool tool_of(const Intent *intent)
{
    const Tool held = toolbox_tool(&intent->toolbox);
    return intent->action == ACTION_USE ||
                   (handling[held].carry_out != building_use_tool && held != TOOL_DRAFTER)
               ? held
               : TOOL_HAMMER;
}

Sight intent_sight(const Intent *intent, const World *world)
{
    const Tool tool = tool_of(intent);
    Sight sight = {world, toolbox_aim(&intent->toolbox, tool, world, intent->ray), .body = intent->body};
    if (tool != TOOL_PLACER && tool != TOOL_SELECTOR && tool != TOOL_CONNECTOR &&
        !toolbox_sees_through(&intent->toolbox, tool))
        sight.entity = aim_at_entity(world, intent->ray, &sight.aim);
    return sight;
}

Sight building_sight(const Play *play)
{
    const Turning *turning = &play->building.placing.turning;
    const Intent intent = building_intent(play, ACTION_USE, 0);
    return turning->is_pointing ? turning->sight : intent_sight(&intent, play->replica.world);
}

bool building_is_ready(const Play *play)
{
    return !play->building.waiting.count && !play->replica.awaited &&
           mirror_unanswered(play->replica.mirror) < MOST_UNANSWERED;
}

void building_begin_gesture(Play *play)
{
    play->building.began_at = play->now;
    play->building.first_view = play_ray(play);
}

Ray building_gesture_view(const Play *play, bool *is_held)
{
    const bool is_long = play->now - play->building.began_at >= HOLD_NS;
    if (is_held)
        *is_held = is_long;
    return is_long ? play_ray(play) : play->building.first_view;
}

void building_note_drag(Play *play, Box before, Box after)
{
    const Int3 size = int3_sub(after.max, after.min);
    if (!box_equal(before, after))
        toasts_note(&play->toasts, "dragged to %d x %d x %d", size.x, size.y, size.z);
}

void building_place(Play *play, Edit edit, EditManner manner, const Piece *piece, GridId grid, BrickId joint)
{
    Error error;
    Err result = piece->prefab ? ERR_NONE : equip_new_bricks(play->replica.world, &edit, &error);
    result = result ? result : assemble(play->replica.world, piece, grid, joint, &edit, &error);
    if (result != ERR_NONE)
        edit_free(&edit);
    building_report(play, result, &error);
    building_send(play, edit, manner);
}

void building_send(Play *play, Edit edit, EditManner manner)
{
    if (!edit.steps.count) {
        edit_free(&edit);
        return;
    }
    const Cue cue = cue_of_edit(play->replica.world, &edit);
    hearing_take_cue(play, &cue);
    replica_send_edit(&play->replica, edit, manner);
    play->figure.reaching = 1;
}

void building_report(Play *play, Err result, const Error *error)
{
    if (result != ERR_NONE)
        toasts_show(&play->toasts, TONE_BAD, "%s", error->message);
}

Err building_check_rules(const Play *play, GridId grid, Box box, Error *error)
{
    const Replica *replica = &play->replica;
    if (!replica_may(replica, PERMISSION_PLACE))
        return error_set(error, ERR_DENIED, _("you may not %s"),
                         TOLD(permission_info(PERMISSION_PLACE)->help));
    const ZoneSign *zone = zone_in_the_way(
        &replica->zones, box_enclosing(bounds_moved(bounds_of(box), world_grid_pose(replica->world, grid))));
    return zone && !replica_may(replica, PERMISSION_IGNORE_ZONES)
               ? error_set(error, ERR_DENIED, _("you may not build in the zone %s"), zone->name)
               : ERR_NONE;
}

static Err check_rules(const Play *play, const Preview *preview, Error *error)
{
    return building_check_rules(play, preview->grid, piece_box(&preview->piece, preview->brick.position),
                                error);
}

bool building_preview(const Play *play, const Sight *sight, Preview *out)
{
    if (!toolbox_preview(&play->toolbox, sight, out))
        return false;
    if (out->obstacle.code == ERR_NONE)
        check_rules(play, out, &out->obstacle);
    return true;
}

static Err pick(Play *play, const Sight *sight, Error *error)
{
    TRY(toolbox_pick(&play->toolbox, sight, error));
    Piece *piece = toolbox_piece(&play->toolbox);
    if (piece)
        carrying_keep_asset(&play->carrying, piece);
    return ERR_NONE;
}

static Err make_edit(const Play *play, const Intent *intent, const Sight *sight, Edit *edit, Error *error)
{
    const Tool tool = tool_of(intent);
    Preview preview;
    if (intent->action == ACTION_FILL && sight->aim.id)
        return paint_fill(intent->toolbox.paint, sight->world, sight->aim.id, edit, error);
    if (tool == TOOL_PLACER && toolbox_preview(&intent->toolbox, sight, &preview))
        TRY(check_rules(play, &preview, error));
    return toolbox_use(&intent->toolbox, tool, sight, edit, error);
}

Err building_use_tool(Play *play, const Intent *intent, Error *error)
{
    const Action action = intent->action;
    Sight sight = intent_sight(intent, play->replica.world);
    sight.packs = &play->replica.store.packs;
    if (action == ACTION_PICK)
        return pick(play, &sight, error);
    if (action != ACTION_USE && action != ACTION_DELETE && action != ACTION_FILL)
        return action == ACTION_MODE
                   ? ERR_NONE
                   : error_set(error, ERR_INVALID, _("take a brick from the quickbar first"));
    Edit edit = {0};
    const Err result = make_edit(play, intent, &sight, &edit, error);
    if (result != ERR_NONE)
        edit_free(&edit);
    const Tool tool = tool_of(intent);
    Preview preview;
    if (tool == TOOL_PLACER && toolbox_preview(&intent->toolbox, &sight, &preview))
        building_place(play, edit, (EditManner){.is_copy = preview.piece.prefab}, &preview.piece,
                       preview.grid, preview.joint);
    else
        building_send(play, edit,
                      (EditManner){.stroke = tool == TOOL_PAINTER ? (uint32_t)intent->value : 0,
                                   .keeps_motion = sight.entity.is_round});
    play->building.last_painted = sight.aim.id;
    return result;
}

static MessageKind request_for(Action action)
{
    static const MessageKind requests[ACTION_COUNT] = {
        [ACTION_UNDO] = MESSAGE_UNDO, [ACTION_REDO] = MESSAGE_REDO, [ACTION_SAVE] = MESSAGE_SAVE};
    return requests[action];
}

static Err carry_out(Play *play, const Intent *intent, Error *error)
{
    if (request_for(intent->action)) {
        replica_ask(&play->replica, request_for(intent->action));
        return ERR_NONE;
    }
    if (intent->action == ACTION_INTERACT)
        return interacting_carry_out(play, intent, error);
    if (binding_of(intent->action)->group == GROUP_SELECTING &&
        !(intent->action == ACTION_ERASE && toolbox_tool(&intent->toolbox) == TOOL_MANIPULATOR))
        return selecting_carry_out(play, intent, error);
    return handling[toolbox_tool(&intent->toolbox)].carry_out(play, intent, error);
}

static void carry_out_waiting(Play *play)
{
    Building *building = &play->building;
    while (building->waiting.count > 0) {
        const Intent first = building->waiting.items[0];
        if (!request_for(first.action) && play->replica.awaited)
            return;
        memmove(building->waiting.items, building->waiting.items + 1,
                --building->waiting.count * sizeof first);
        Error error;
        building_report(play, carry_out(play, &first, &error), &error);
    }
}

static void intend(Play *play, Action action, int value)
{
    Building *building = &play->building;
    if (action == ACTION_NUDGE && building->waiting.count > 1) // a held key would run on long after
        return;
    if (building->waiting.count >= MOST_WAITING ||
        mirror_unanswered(play->replica.mirror) >= MOST_UNANSWERED) {
        toasts_show(&play->toasts, TONE_BAD, "%s", _("the server has yet to answer your earlier changes"));
        return;
    }
    const Intent intent = building_intent(play, action, value);
    array_push(&building->waiting, intent);
    carry_out_waiting(play);
}

static void change_slot(Play *play, Action action, int value)
{
    Toolbox *toolbox = &play->toolbox;
    const int from = toolbox->selected == TEMPORARY_SLOT ? (value > 0 ? -1 : 0) : toolbox->selected;
    if (action == ACTION_KEEP)
        toolbox_put(toolbox, value, toolbox->slots[toolbox->selected]);
    else
        toolbox_select(toolbox, value + (action == ACTION_SLOT ? 0 : from));
    play->controls.held[ACTION_USE] = 0;
    play->building.placing.turning = (Turning){0};
    resizer_cancel(play);
}

void building_press(Play *play, Action action, int value)
{
    Toolbox *toolbox = &play->toolbox;
    const Tool tool = toolbox_tool(toolbox);
    if (play->player.seat && action != ACTION_INTERACT &&
        !request_for(action)) // the buttons are the vehicle's
        return;
    if (action != ACTION_INTERACT && handling[tool].press && handling[tool].press(play, action, value))
        return;
    if (action == ACTION_SLOT || action == ACTION_NEXT_SLOT || action == ACTION_KEEP)
        change_slot(play, action, value);
    else if (action == ACTION_ALIGNMENT)
        alignment_next(&toolbox->alignment);
    else if (action == ACTION_PASTE)
        selecting_paste(play);
    else if (action == ACTION_USE && tool == TOOL_PAINTER)
        intend(play, action, (int)(play->building.stroke = play->building.stroke % INT32_MAX + 1));
    else
        intend(play, action, value);
}

void building_release(Play *play, Action action)
{
    placing_release(play, action);
    resizer_release(play, action);
    shaping_release(play, action);
    manipulating_release(play, action);
}

void building_advance(Play *play)
{
    if (!play->replica.awaited)
        play->building.awaited_since = play->now;
    carry_out_waiting(play);
    if (fighting_is_armed(play)) {
        movement_put_ghost(play->replica.movement, NULL);
        return;
    }
    placing_advance(play);
    selecting_advance(play);
    manipulating_advance(play);
    drafting_advance(play);
    const Sight sight = building_sight(play);
    // Each brick once, so that one which the server refuses is not asked for again and again. A stroke may
    // cross the sky without complaint.
    if (play->controls.held[ACTION_USE] && toolbox_tool(&play->toolbox) == TOOL_PAINTER &&
        !play->player.seat && !sight.entity.is_round && sight.aim.id &&
        sight.aim.id != mirror_true_id(play->replica.mirror, play->building.last_painted) &&
        !play->replica.awaited)
        intend(play, ACTION_USE, (int)play->building.stroke);
    const GhostBrick ghost = placing_ghost(play, &sight);
    movement_put_ghost(play->replica.movement, &ghost);
}
