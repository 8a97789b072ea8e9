#include "client/hints.h"

#include "base/words.h"

typedef struct {
    Hints hints;
    const Play *play;
    const Prospect *prospect;
} Hinting;

static void add(Hinting *to, const char *title, const char *keys)
{
    if (!*keys || to->hints.count == HINTS_MAX)
        return;
    Hint *added = &to->hints.items[to->hints.count++];
    snprintf(added->title, sizeof added->title, "%s", title);
    snprintf(added->keys, sizeof added->keys, "%s", keys);
}

// With no title, the binding's. What has no key is left out.
static void hint(Hinting *to, Action action, const char *title)
{
    char keys[KEYS_TEXT_BYTES];
    keymap_keys(&to->play->preferences.keymap, action, false, keys);
    add(to, title ? title : binding_title(action), keys);
}

static void hint_at_some(Hinting *to, Action action, int first, int end, const char *title)
{
    char keys[KEYS_TEXT_BYTES];
    keymap_some_keys(&to->play->preferences.keymap, action, first, end, keys);
    add(to, title, keys);
}

static void hint_at_mode(Hinting *to, Action action, const char *what, const char *mode)
{
    char title[sizeof to->hints.items->title];
    snprintf(title, sizeof title, "%s: %s", what, mode);
    hint(to, action, title);
}

static void hint_at_steps(Hinting *to, Action action, const char *title)
{
    hint_at_some(to, action, WAY_FORWARD, WAY_UP, title);
    hint_at_some(to, action, WAY_UP, WAY_COUNT, _("Up, down"));
}

static void add_moving(Hinting *to)
{
    const Play *play = to->play;
    const bool is_flying = play->controls.is_flying;
    if (play->player.seat) {
        hint(to, ACTION_WALK, _("Drive"));
        hint(to, ACTION_JUMP, _("Brake, or climb"));
        hint(to, ACTION_CROUCH, _("Dive"));
        hint(to, ACTION_VIEW, play->view.is_third_person ? _("First person") : _("Third person"));
        hint(to, ACTION_GET_UP, NULL);
        return;
    }
    if (building_places(play) & BINDING_IN_FOLLOWING)
        return;
    hint(to, ACTION_WALK, is_flying ? _("Move") : NULL);
    hint(to, ACTION_JUMP, is_flying ? _("Up") : _("Jump"));
    hint(to, ACTION_CROUCH, is_flying ? _("Down") : _("Crouch"));
    hint(to, ACTION_SPRINT, is_flying ? _("Faster") : NULL);
    if (replica_may(&to->play->replica, PERMISSION_FLY))
        hint(to, ACTION_FLY, is_flying ? _("Land") : _("Fly"));
    hint(to, ACTION_VIEW, play->view.is_third_person ? _("First person") : _("Third person"));
}

static void add_letting_go(Hinting *to)
{
    hint(to, ACTION_USE, _("Let go"));
    hint(to, ACTION_MENU, _("Cancel"));
}

static void add_aimed(Hinting *to, const char *picking)
{
    if (!to->prospect->aim.id)
        return;
    hint(to, ACTION_PICK, picking);
    if (toolbox_tool(&to->play->toolbox) != TOOL_HAMMER)
        hint(to, ACTION_DELETE, _("Delete"));
}

// The lists grow upward, so what comes and goes with the aim is first and the rest stays still. Each of these
// returns false during a drag, when no other key works.
static bool add_placer(Hinting *to)
{
    const Toolbox *toolbox = &to->play->toolbox;
    const Piece *piece = &toolbox->slots[toolbox->selected].piece;
    const Drag *drag = &to->play->building.placing.drag;
    const bool is_steered = toolbox_is_steered(toolbox),
               is_followed = is_steered && control_of(toolbox->control)->is_followed;
    const Action stepping =
        is_followed && !to->play->preferences.keymap.shows_pad ? ACTION_LEAD : ACTION_NUDGE;
    if (drag->stretch.axis_count || (drag->is_active && is_steered)) {
        if (is_steered)
            hint_at_steps(to, stepping, _("Stretch"));
        else if (drag_can_lock_axis(drag))
            hint(to, ACTION_DELETE, _("Next axis"));
        if (placement_copies(drag->mode, &drag->stretch.piece))
            hint(to, ACTION_NEXT_SLOT, _("Spacing"));
        add_letting_go(to);
        return false;
    }
    if (!is_steered)
        add_aimed(to, _("Pick"));
    if (to->prospect->has_preview)
        hint(to, ACTION_USE, to->prospect->preview.joint ? _("Put it on the joint") : tool_verb(TOOL_PLACER));
    if (piece->is_loose || (piece->prefab && grid_brick_count(world_grid(piece->prefab->world, GRID_MAIN))))
        hint_at_mode(to, ACTION_LOOSE, _("Placed"), piece->is_loose ? _("loose") : _("fixed"));
    if (piece_is_pointed(piece) && !is_steered)
        hint(to, ACTION_UNPOINT, _("Follow studs"));
    if (toolbox->hover.kind != HOVER_NONE)
        hint(to, ACTION_NEXT_SLOT, toolbox->hover.kind == HOVER_FLOATING ? _("Distance") : _("Offset"));
    if (is_steered) {
        hint(to, is_followed ? ACTION_NEXT_SLOT : ACTION_DELETE,
             is_followed ? _("Zoom") : _("Bring it here"));
        hint_at_steps(to, stepping, _("Step"));
        hint_at_some(to, ACTION_ARCBALL, WAY_FORWARD, WAY_UP, _("Turn"));
    } else {
        hint(to, ACTION_FLOAT, _("Hold: in the air"));
        hint(to, ACTION_PLANE, _("Hold: on this plane"));
    }
    hint(to, ACTION_ROTATE, _("Rotate"));
    hint(to, piece->prefab ? ACTION_MIRROR : ACTION_REORIENT, NULL);
    for (Action action = ACTION_WIDTH; piece->is_resizable && !is_steered && action <= ACTION_HEIGHT;
         action++)
        hint(to, action, NULL);
    const bool is_copied_instead =
        toolbox->placement == PLACEMENT_RESIZE && placement_copies(PLACEMENT_RESIZE, piece);
    hint_at_mode(to, ACTION_MODE, _("Drag"),
                 placement_title(is_copied_instead ? PLACEMENT_ROWS : toolbox->placement));
    hint_at_mode(to, ACTION_ALIGNMENT, _("Grid"), alignment_title(toolbox->alignment.mode));
    hint_at_mode(to, ACTION_CONTROL, _("Control"), _(control_of(toolbox->control)->title));
    return true;
}

static bool add_painter(Hinting *to)
{
    add_aimed(to, _("Pick paint"));
    if (to->prospect->aim.id) {
        hint(to, ACTION_FILL, _("Fill"));
        hint(to, ACTION_USE, tool_verb(TOOL_PAINTER));
    }
    return true;
}

static bool add_hammer(Hinting *to)
{
    add_aimed(to, _("Pick"));
    if (to->prospect->aim.id)
        hint(to, ACTION_USE, tool_verb(TOOL_HAMMER));
    return true;
}

static void add_selection(Hinting *to)
{
    hint_at_steps(to, ACTION_NUDGE, _("Move"));
    hint(to, ACTION_ROTATE, _("Rotate"));
    hint(to, ACTION_MIRROR, NULL);
    hint(to, ACTION_DELETE, _("Select nothing"));
}

static bool add_drafter(Hinting *to)
{
    const Toolbox *toolbox = &to->play->toolbox;
    const Pattern *pattern = &toolbox->slots[toolbox->selected].pattern;
    const bool has_started = to->play->building.drafting.sketch.count,
               is_by_points = toolbox->draws_by_points && pattern_takes_points(pattern);
    if (has_started)
        hint(to, ACTION_DELETE,
             is_by_points && pattern->family == FAMILY_BUILDING && pattern->kind == FORM_WALL
                 ? _("Stop here")
                 : _("Back a point"));
    else
        add_aimed(to, _("Pick"));
    hint(to, ACTION_USE,
         is_by_points                         ? (has_started ? _("Next point") : _("First point"))
         : pattern->family == FAMILY_OPENINGS ? _("Cut")
         : pattern->family != FAMILY_BUILDING ? tool_verb(TOOL_PLACER)
         : has_started                        ? _("End here")
                                              : _("Start here"));
    for (int i = 0; i < PATTERN_DIALS; i++) {
        const PatternDial dial = pattern_dial(pattern, i);
        char value[24];
        snprintf(value, sizeof value, "%d%s", dial.value, dial.title ? dial.unit : "");
        if (dial.title)
            hint_at_mode(to, (Action)(ACTION_WIDTH + i), dial.title, value);
    }
    if (pattern_turns(pattern))
        hint(to, ACTION_ROTATE, _("Rotate"));
    if (pattern_flip_title(pattern))
        hint(to, ACTION_REORIENT, pattern_flip_title(pattern));
    if (pattern_takes_points(pattern))
        hint_at_mode(to, ACTION_MODE, _("Draw"),
                     is_by_points                         ? _("point by point")
                     : pattern->family == FAMILY_OPENINGS ? _("one click")
                                                          : _("two clicks"));
    hint_at_mode(to, ACTION_ALIGNMENT, _("Snap"), snap_title(toolbox->snap));
    if (pattern->family != FAMILY_OPENINGS)
        hint(to, ACTION_COLORS, _("Colour and surface"));
    return true;
}

static bool add_handles(Hinting *to)
{
    const bool is_held = to->play->building.drafting.held.id;
    if (is_held)
        add_letting_go(to);
    else
        hint(to, ACTION_USE, to->prospect->handle ? _("Hold: drag this handle") : _("Take another part"));
    hint_at_mode(to, ACTION_ALIGNMENT, _("Snap"), snap_title(to->play->toolbox.snap));
    return !is_held;
}

static bool add_resizer(Hinting *to)
{
    const Selecting *selecting = &to->play->building.selecting;
    const bool is_moving = to->play->toolbox.is_resizer_moving;
    if (to->play->building.drafting.focus)
        return add_handles(to);
    if (selecting->resizing.id || selecting->sliding.grid) {
        hint(to, selecting->resizing.id ? ACTION_NEXT_SLOT : ACTION_DELETE,
             selecting->resizing.id ? _("Larger, smaller") : _("Next axis"));
        add_letting_go(to);
        return false;
    }
    if (to->prospect->entity.is_round) {
        hint(to, ACTION_DELETE, _("Smaller"));
        hint(to, ACTION_USE, _("Larger"));
    } else if (to->prospect->aim.id) {
        hint(to, ACTION_USE,
             is_moving ? _("Drag it")
             : brick_is_part(world_catalog(to->play->replica.world), &to->prospect->aim.brick)
                 ? _("Show its handles")
                 : tool_verb(TOOL_RESIZER));
    }
    if (!selection_is_empty(&selecting->selector.all))
        add_selection(to);
    hint_at_mode(to, ACTION_MODE, _("Drag"), is_moving ? _("move") : _("resize"));
    hint_at_mode(to, ACTION_ALIGNMENT, _("Grid"), alignment_title(to->play->toolbox.alignment.mode));
    return true;
}

static bool add_selector(Hinting *to)
{
    const Selector *selector = &to->play->building.selecting.selector;
    const bool has_some = !selection_is_empty(&selector->all);
    if (selector->mode == SELECT_BOX ? to->prospect->aim.is_on_something : to->prospect->aim.id) {
        if (has_some) {
            hint(to, ACTION_SUBTRACT, _("Remove"));
            hint(to, ACTION_ADD, _("Add"));
        }
        hint(to, ACTION_USE,
             selector->box_grid && selector->mode == SELECT_BOX ? _("Widen the box")
                                                                : tool_verb(TOOL_SELECTOR));
    }
    if (has_some) {
        add_selection(to);
        hint(to, ACTION_REPAINT, _("Repaint"));
        hint(to, ACTION_ERASE, _("Delete"));
        hint(to, ACTION_CUT, NULL);
        hint(to, ACTION_COPY, NULL);
        hint(to, ACTION_PREFAB, NULL);
        hint(to, ACTION_MICROCHIP, _("Make a microchip"));
    } else {
        hint(to, ACTION_PASTE, NULL);
    }
    hint_at_mode(to, ACTION_MODE, _("Select"), select_mode_title(selector->mode));
    return true;
}

static bool add_applicator(Hinting *to)
{
    if (to->prospect->aim.id) {
        if (to->play->building.applying.copied.count)
            hint(to, ACTION_DELETE, _("Give it the picked"));
        hint(to, ACTION_PICK, _("Pick components"));
        hint(to, ACTION_USE, tool_verb(TOOL_APPLICATOR));
    }
    hint_at_mode(to, ACTION_X_RAY, _("X-ray"), to->play->toolbox.has_x_ray ? _("on") : _("off"));
    return true;
}

static bool add_connector(Hinting *to)
{
    const Connecting *connecting = &to->play->wiring.connecting;
    const Readout *readout = &to->play->wiring.readout;
    const bool has_wire = connecting->held.brick;
    if (connecting->offered.count > 1) {
        hint(to, ACTION_PORTS, NULL);
        hint(to, ACTION_NEXT_SLOT, _("Another port"));
    }
    if (connecting->offered.count) {
        hint(to, has_wire ? ACTION_MULTI_CONNECT : ACTION_PROBE, has_wire ? _("Connect more") : _("Probe"));
        hint(to, ACTION_USE, has_wire ? tool_verb(TOOL_CONNECTOR) : _("Start a wire"));
    }
    if (has_wire || connecting->offered.count)
        hint(to, ACTION_DELETE, has_wire ? _("Drop the wire") : _("Cut its wires"));
    if (!has_wire && connecting->last.brick)
        hint(to, ACTION_PICK, _("The last port again"));
    hint_at_mode(to, ACTION_X_RAY, _("X-ray"), to->play->toolbox.has_x_ray ? _("on") : _("off"));
    if (!replica_may(&to->play->replica, PERMISSION_WIRE_CLOCK))
        return true;
    char speed[16];
    snprintf(speed, sizeof speed, "× %u", readout->speed ? readout->speed : 1);
    hint(to, ACTION_WIRE_PAUSE, readout->is_paused ? _("Run circuits") : _("Pause circuits"));
    hint(to, ACTION_WIRE_STEP, _("One tick"));
    hint_at_mode(to, ACTION_MODE, _("Speed"), speed);
    return true;
}

static bool add_manipulator(Hinting *to)
{
    const Manipulating *manipulating = &to->play->building.manipulating;
    const Entity *entity =
        world_entity(to->play->replica.world,
                     manipulating->held.index ? manipulating->held.index : to->prospect->entity.index);
    if (manipulating->marked) {
        hint(to, ACTION_USE, _("Attach it to this joint"));
        hint(to, ACTION_MENU, _("Cancel"));
        return false;
    }
    if (entity)
        hint(to, ACTION_FREEZE, entity->is_frozen ? _("Thaw") : _("Freeze"));
    if (manipulating->held.index) {
        hint(to, ACTION_ATTACH, _("Attach"));
        hint(to, ACTION_NEXT_SLOT, _("Distance"));
        hint_at_some(to, ACTION_NUDGE, WAY_FORWARD, WAY_UP, _("Turn"));
        hint(to, ACTION_ROTATE, _("Rotate"));
        hint(to, ACTION_UNPOINT, _("Square it up"));
        return false;
    }
    if (entity) {
        hint(to, ACTION_ATTACH, NULL);
        hint(to, ACTION_SEND_HOME, NULL);
        hint(to, ACTION_PICK, _("Settings"));
        hint(to, ACTION_ERASE, _("Delete"));
        hint(to, ACTION_USE, tool_verb(TOOL_MANIPULATOR));
    }
    hint(to, ACTION_BODY_VIEW, NULL);
    hint(to, ACTION_FINDER, NULL);
    return true;
}

static void add_weapon(Hinting *to)
{
    const Weapon *weapon = fighting_weapon(to->play);
    const bool shoots = weapon && (weapon->strike == STRIKE_BULLET || weapon->strike == STRIKE_PROJECTILE);
    if (weapon)
        hint(to, ACTION_USE,
             weapon->strike == STRIKE_BLOW ? _("Strike")
             : !shoots                     ? _("Heal")
             : weapon->charge              ? _("Hold, and let fly")
                                           : _("Fire"));
    if (shoots)
        hint(to, ACTION_DELETE, _("Hold: take aim"));
    if (weapon && weapon->ammo)
        hint(to, ACTION_RELOAD, NULL);
    if (!matching_bars_building(to->play))
        hint(to, ACTION_WEAPONS, _("Back to building"));
}

static void add_building(Hinting *to)
{
    static bool (*const adders[TOOL_COUNT])(Hinting * to) = {
        [TOOL_PLACER] = add_placer,       [TOOL_PAINTER] = add_painter,
        [TOOL_HAMMER] = add_hammer,       [TOOL_RESIZER] = add_resizer,
        [TOOL_SELECTOR] = add_selector,   [TOOL_APPLICATOR] = add_applicator,
        [TOOL_CONNECTOR] = add_connector, [TOOL_MANIPULATOR] = add_manipulator,
        [TOOL_DRAFTER] = add_drafter};
    if (fighting_is_armed(to->play)) {
        add_weapon(to);
        return;
    }
    TrainPart part;
    if (to->play->gear_view.inspects || train_part_of(to->play->replica.world, to->prospect->aim.id, &part))
        hint(to, ACTION_GEAR_VIEW, to->play->gear_view.inspects ? _("Stop inspecting") : NULL);
    if (!adders[toolbox_tool(&to->play->toolbox)](to))
        return;
    if (to->play->toolbox.selected == TEMPORARY_SLOT)
        hint(to, ACTION_KEEP, NULL);
    if (!arms_are_empty(&to->play->fighting.arms))
        hint(to, ACTION_WEAPONS, _("Weapons"));
    hint(to, ACTION_BRICKS, NULL);
    hint(to, ACTION_TOOLS, NULL);
}

static void add_game(Hinting *to)
{
    const Replica *replica = &to->play->replica;
    if (!replica->match.mode.is_on || replica_may(replica, PERMISSION_UNDO)) {
        hint(to, ACTION_UNDO, NULL);
        hint(to, ACTION_REDO, NULL);
    }
    if (!replica_is_remote(replica))
        hint(to, ACTION_SAVE, NULL);
    hint(to, ACTION_CHAT, NULL);
    if (to->play->replica.voice_rules.range && to->play->replica.roster.fellows.count > 1)
        hint(to, ACTION_TALK, NULL);
    if (matching_has_scores(to->play))
        hint(to, ACTION_PLAYERS, _("Scores and teams"));
    else if (replica_is_remote(replica) || replica->roster.fellows.count > 1)
        hint(to, ACTION_PLAYERS, NULL);
    hint(to, ACTION_MENU, _("Menu"));
    hint(to, ACTION_HELP, NULL);
}

Hints hints_for(const Play *play, const Prospect *prospect, Group group)
{
    Hinting hinting = {.play = play, .prospect = prospect};
    (group == GROUP_MOVING ? add_moving : (group == GROUP_BUILDING ? add_building : add_game))(&hinting);
    return hinting.hints;
}
