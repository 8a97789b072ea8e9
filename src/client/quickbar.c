#include "client/screens.h"

#include "client/dialogs.h"

enum { SLOT_SIZE = 54, SLOT_GAP = 4, BAR_PADDING = 6, PAINT_GAP = 12 };

static void show_piece(Play *play, Rect slot, const Piece *piece)
{
    // Small bricks look a little smaller, so that sizes can be told apart at a glance.
    const float size =
        float_min(28 + (float)int_max(piece->half.x, int_max(piece->half.y, piece->half.z)), 44);
    icons_show(&play->icons, &play->ui, rect_moved(rect_centred(slot, size, size), 1, 2), piece,
               paint_srgb(play->toolbox.paint));
}

static void show_key(Play *play, Rect slot, Action action, int variant, Rgba color)
{
    char name[KEYS_TEXT_BYTES];
    keymap_some_keys(&play->preferences.keymap, action, variant, variant + 1, name);
    ui_text(&play->ui, (Rect){slot.x + 5, slot.y + 4, slot.width - 8, 12}, name,
            (TextStyle){11, WEIGHT_BOLD, color, ALIGN_LEFT});
}

static bool show_slot(Play *play, Rect rect, int index, bool is_selected)
{
    const Slot *slot = &play->toolbox.slots[index];
    const bool is_clicked = ui_tile(&play->ui, rect, is_selected);
    if (slot->tool == TOOL_PLACER)
        show_piece(play, rect, &slot->piece);
    else if (slot->tool == TOOL_DRAFTER)
        icons_show_pattern(&play->icons, &play->ui, rect_moved(rect_centred(rect, 42, 42), 1, 2),
                           &slot->pattern);
    else
        tool_show_picture(&play->ui, rect, slot->tool, paint_srgb(play->toolbox.paint));
    if (index != TEMPORARY_SLOT)
        show_key(play, rect, ACTION_SLOT, index, is_selected ? COLOR_ACCENT : COLOR_MUTED);
    return is_clicked;
}

static void show_paint(Play *play, Rect rect)
{
    Ui *ui = &play->ui;
    if (ui_tile(ui, rect, false))
        play_open(play, SCREEN_COLORS);
    const Rect blob = rect_moved(rect_centred(rect, 32, 32), 2, 2);
    ui_box(ui, blob,
           (BoxStyle){.color = rgba_of(paint_srgb(*toolbox_paint(&play->toolbox)), 255), .radius = 16});
    ui_box(ui, blob, (BoxStyle){.color = COLOR_WHITE, .radius = 16, .border = 2});
    show_key(play, rect, ACTION_COLORS, 0, COLOR_MUTED);
}

void quickbar_show(Play *play, int *chosen)
{
    Ui *ui = &play->ui;
    Toolbox *toolbox = &play->toolbox;
    const float slots_width = QUICKBAR_SLOTS * (SLOT_SIZE + SLOT_GAP) - SLOT_GAP;
    Rect room = rect_inset(ui_screen(ui), 0, HUD_MARGIN);
    Rect bar = rect_centred(rect_cut_bottom(&room, QUICKBAR_HEIGHT),
                            slots_width + PAINT_GAP + QUICKBAR_HEIGHT, QUICKBAR_HEIGHT);
    if (toolbox->selected == TEMPORARY_SLOT && !chosen) {
        const Rect plate = {bar.x - QUICKBAR_HEIGHT - SLOT_GAP, bar.y, QUICKBAR_HEIGHT, QUICKBAR_HEIGHT};
        ui_plate(ui, plate);
        show_slot(play, rect_inset(plate, BAR_PADDING, BAR_PADDING), TEMPORARY_SLOT, true);
    }
    ui_plate(ui, bar);
    bar = rect_inset(bar, BAR_PADDING, BAR_PADDING);
    const Rect slots = rect_cut_left(&bar, slots_width);
    for (int i = 0; i < QUICKBAR_SLOTS; i++) {
        if (!show_slot(play, rect_cell(slots, QUICKBAR_SLOTS, 1, SLOT_GAP, i), i,
                       i == (chosen ? *chosen : toolbox->selected)))
            continue;
        if (chosen)
            *chosen = i;
        else
            toolbox_select(toolbox, i);
    }
    show_paint(play, rect_cut_right(&bar, SLOT_SIZE));
}
