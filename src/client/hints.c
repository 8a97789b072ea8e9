#include "client/hints.h"

// With no title, the binding's.
static void hint(Hints *hints, Action action, int key_count, const char *title)
{
    Hint *added = &hints->items[hints->count++];
    snprintf(added->title, sizeof added->title, "%s", title ? title : binding_of(action)->title);
    binding_keys(action, key_count, added->keys);
}

static void hint_at_slot(Hints *hints, const Toolbox *toolbox, int slot)
{
    const Tool tool = toolbox->slots[slot].tool;
    Hint *added = &hints->items[hints->count++];
    snprintf(added->title, sizeof added->title, "%s",
             tool == TOOL_PLACER ? "Back to bricks" : tool_title(tool));
    trigger_name(binding_of(ACTION_SLOT)->triggers[slot], added->keys);
}

static void add_moving(Hints *hints, const Play *play)
{
    const bool is_flying = play->controls.is_flying;
    hint(hints, ACTION_WALK, HEADING_COUNT, is_flying ? "Move" : NULL);
    hint(hints, ACTION_JUMP, 1, is_flying ? "Up" : "Jump");
    hint(hints, ACTION_CROUCH, 1, is_flying ? "Down" : "Crouch");
    hint(hints, ACTION_SPRINT, 1, is_flying ? "Faster" : NULL);
    hint(hints, ACTION_FLY, 1, is_flying ? "Land" : "Fly");
    hint(hints, ACTION_VIEW, 1, play->view.is_third_person ? "First person" : "Third person");
}

static void hint_at_mode(Hints *hints, Action action, const char *what, const char *mode)
{
    hint(hints, action, 1, "");
    snprintf(hints->items[hints->count - 1].title, sizeof hints->items->title, "%s: %s", what, mode);
}

static void add_dragging(Hints *hints, const Drag *drag)
{
    if (drag_can_lock_axis(drag))
        hint(hints, ACTION_DELETE, 1, "Next axis");
    if (placement_copies(drag->mode, &drag->stretch.piece))
        hint(hints, ACTION_NEXT_SLOT, 1, "Spacing");
    hint(hints, ACTION_USE, 1, "Let go");
    hint(hints, ACTION_MENU, 1, "Cancel");
}

// The list grows upward, so what comes and goes with the aim is first and the rest stays still.
static void add_building(Hints *hints, const Toolbox *toolbox, const Prospect *prospect)
{
    const Slot *held = &toolbox->slots[toolbox->selected];
    const bool is_placing = held->tool == TOOL_PLACER, is_on_brick = prospect->aim.id != 0;
    if (is_on_brick)
        hint(hints, ACTION_PICK, 1, held->tool == TOOL_PAINTER ? "Copy paint" : "Copy");
    if (is_on_brick && held->tool != TOOL_HAMMER)
        hint(hints, ACTION_DELETE, 1, NULL);
    if (is_placing ? prospect->has_preview : is_on_brick)
        hint(hints, ACTION_USE, 1, tool_verb(held->tool));
    if (is_placing) {
        if (toolbox->hover.kind != HOVER_NONE)
            hint(hints, ACTION_NEXT_SLOT, 1, toolbox->hover.kind == HOVER_FLOATING ? "Distance" : "Offset");
        hint_at_mode(hints, ACTION_PLACEMENT, "Drag", placement_title(toolbox->placement));
        hint_at_mode(hints, ACTION_ALIGNMENT, "Grid", alignment_title(toolbox->alignment.mode));
        hint(hints, ACTION_FLOAT, 1, "Hold: in the air");
        hint(hints, ACTION_PLANE, 1, "Hold: on this plane");
        hint(hints, ACTION_ROTATE, 1, "Rotate");
        hint(hints, ACTION_REORIENT, 1, NULL);
        for (Action action = ACTION_WIDTH; held->piece.is_resizable && action <= ACTION_HEIGHT; action++)
            hint(hints, action, 2, NULL);
    }
    hint(hints, ACTION_BRICKS, 1, NULL);
    hint(hints, ACTION_COLORS, 1, "Colours");
    for (int slot = 0; slot < QUICKBAR_SLOTS; slot++)
        if (is_placing ? toolbox->slots[slot].tool == TOOL_PAINTER : slot == toolbox->piece_slot)
            hint_at_slot(hints, toolbox, slot);
}

static void add_game(Hints *hints, const Replica *replica)
{
    hint(hints, ACTION_UNDO, 1, NULL);
    hint(hints, ACTION_REDO, 1, NULL);
    if (!replica_is_remote(replica))
        hint(hints, ACTION_SAVE, 1, NULL);
    hint(hints, ACTION_CHAT, 1, NULL);
    if (replica_is_remote(replica) || replica->roster.fellows.count > 1)
        hint(hints, ACTION_PLAYERS, 1, NULL);
    hint(hints, ACTION_MENU, 1, "Menu");
    hint(hints, ACTION_HELP, 1, NULL);
}

Hints hints_for(const Play *play, const Prospect *prospect, Group group)
{
    Hints hints = {0};
    if (group == GROUP_MOVING)
        add_moving(&hints, play);
    else if (group == GROUP_BUILDING && play->building.placing.drag.stretch.axis_count)
        add_dragging(&hints, &play->building.placing.drag);
    else if (group == GROUP_BUILDING)
        add_building(&hints, &play->toolbox, prospect);
    else
        add_game(&hints, &play->replica);
    return hints;
}
