#include "client/screens.h"

enum { SLOT_SIZE = 54, SLOT_GAP = 4, BAR_PADDING = 6, BAR_MARGIN = 14, PAINT_GAP = 12 };

#define COLOR_STEEL ((Rgba){205, 212, 224, 255})
#define COLOR_WOOD ((Rgba){214, 150, 84, 255})

// A part of a tool's picture, in points from its middle. No colour means that of the paint.
typedef struct {
    float x, y, width, height, radius;
    Rgba color;
} Stroke;

static void show_tool(Ui *ui, Rect slot, Tool tool, Rgb paint)
{
    const Stroke pictures[TOOL_COUNT][6] = {
        [TOOL_PAINTER] = {{13, -7, 3, 12, 1, COLOR_STEEL},
                          {7, -2, 15, 3, 1, COLOR_STEEL},
                          {0, 1, 3, 9, 1, COLOR_STEEL},
                          {0, 11, 6, 15, 2.5F, COLOR_WOOD},
                          {0, -12, 29, 3, 1, COLOR_STEEL},
                          {-1, -12, 23, 11, 3, {0}}},
        [TOOL_HAMMER] = {{0, 2, 6, 34, 2.5F, COLOR_WOOD},
                         {1, -10, 24, 9, 2, COLOR_STEEL},
                         {-10, -10, 7, 13, 2, COLOR_STEEL}},
    };
    const float angle = 0.6F, x = slot.x + slot.width / 2, y = slot.y + slot.height / 2 + 2;
    for (size_t i = 0; i < COUNT_OF(pictures[tool]) && pictures[tool][i].width > 0; i++) {
        const Stroke *stroke = &pictures[tool][i];
        const Rect centre = {x + stroke->x * cosf(angle) - stroke->y * sinf(angle),
                             y + stroke->x * sinf(angle) + stroke->y * cosf(angle), 0, 0};
        ui_box(ui, rect_centred(centre, stroke->width, stroke->height),
               (BoxStyle){.color = stroke->color.a ? stroke->color : rgba_of(paint, 255),
                          .radius = stroke->radius,
                          .angle = angle});
    }
}

static void show_piece(Play *play, Rect slot, const Piece *piece)
{
    // Small bricks look a little smaller, so that sizes can be told apart at a glance.
    const float size =
        float_min(28 + (float)int_max(piece->half.x, int_max(piece->half.y, piece->half.z)), 44);
    icons_show(&play->icons, &play->ui, rect_moved(rect_centred(slot, size, size), 1, 2), piece,
               paint_srgb(play->toolbox.paint));
}

static void show_key(Ui *ui, Rect slot, Trigger trigger, Rgba color)
{
    char name[KEYS_TEXT_BYTES];
    trigger_name(trigger, name);
    ui_text(ui, (Rect){slot.x + 5, slot.y + 4, slot.width, 12}, name,
            (TextStyle){11, WEIGHT_BOLD, color, ALIGN_LEFT});
}

static void show_slot(Play *play, Rect rect, int index)
{
    Ui *ui = &play->ui;
    Toolbox *toolbox = &play->toolbox;
    const Slot *slot = &toolbox->slots[index];
    const bool is_selected = index == toolbox->selected;
    if (ui_tile(ui, rect, is_selected))
        toolbox_select(toolbox, index);
    if (slot->tool == TOOL_PLACER)
        show_piece(play, rect, &slot->piece);
    else
        show_tool(ui, rect, slot->tool, paint_srgb(toolbox->paint));
    show_key(ui, rect, binding_of(ACTION_SLOT)->triggers[index], is_selected ? COLOR_ACCENT : COLOR_MUTED);
}

static void show_paint(Play *play, Rect rect)
{
    Ui *ui = &play->ui;
    const Paint paint = play->toolbox.paint;
    if (ui_tile(ui, rect, false))
        play_open(play, SCREEN_COLORS);
    const Rect blob = rect_moved(rect_centred(rect, 32, 32), 2, 2);
    ui_box(ui, blob, (BoxStyle){.color = rgba_of(paint_srgb(paint), 255), .radius = 16});
    ui_box(ui, blob, (BoxStyle){.color = COLOR_WHITE, .radius = 16, .border = 2});
    show_key(ui, rect, binding_of(ACTION_COLORS)->triggers[0], COLOR_MUTED);
}

static void show_name(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Toolbox *toolbox = &play->toolbox;
    char name[PIECE_NAME_BYTES];
    const Piece *piece = toolbox_piece(toolbox);
    if (piece)
        piece_name(piece, name);
    else
        snprintf(name, sizeof name, "%s", tool_title(toolbox_tool(toolbox)));
    const char *material =
        toolbox_tool(toolbox) == TOOL_HAMMER ? "" : material_title(toolbox->paint.material);
    const float material_width = *material ? ui_text_width(ui, material, TEXT_SMALL(ALIGN_RIGHT)) + 10 : 0;
    Rect plate =
        rect_centred(room, ui_text_width(ui, name, TEXT_STRONG(ALIGN_LEFT)) + material_width + 24, 28);
    ui_plate(ui, plate);
    plate = rect_inset(plate, 12, 0);
    ui_text(ui, rect_moved(plate, 0, 1), material, TEXT_SMALL(ALIGN_RIGHT));
    ui_text(ui, plate, name, TEXT_STRONG(ALIGN_LEFT));
}

void quickbar_show(Play *play)
{
    Ui *ui = &play->ui;
    const float slots_width = QUICKBAR_SLOTS * (SLOT_SIZE + SLOT_GAP) - SLOT_GAP;
    const float height = SLOT_SIZE + 2 * BAR_PADDING;
    Rect room = rect_inset(ui_screen(ui), 0, BAR_MARGIN);
    Rect bar = rect_centred(rect_cut_bottom(&room, height), slots_width + PAINT_GAP + height, height);
    ui_plate(ui, bar);
    bar = rect_inset(bar, BAR_PADDING, BAR_PADDING);
    const Rect slots = rect_cut_left(&bar, slots_width);
    for (int i = 0; i < QUICKBAR_SLOTS; i++)
        show_slot(play, rect_cell(slots, QUICKBAR_SLOTS, 1, SLOT_GAP, i), i);
    show_paint(play, rect_cut_right(&bar, SLOT_SIZE));
    if (play->screen == SCREEN_PLAYING)
        show_name(play, rect_cut_bottom(&room, 40));
}
