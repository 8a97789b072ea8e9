// What scripts put on the screen: texts, bars and buttons, and their dialogs.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "world/emblems.h"

enum {
    STACK_TOP = 150,
    STACK_WIDTH = 340,
    LEAST_WIDTH = 120,
    MOST_WIDTH = 620,
    BAR_WIDTH = 200,
    PADDING = 10,
    QUESTION_WIDTH = 520
};

static void show_widget(Play *play, const Widget *widget, float *stack, bool is_live)
{
    Ui *ui = &play->ui;
    const TextStyle style = {
        widget->size, WEIGHT_BOLD,
        rgba_of(widget->kind == WIDGET_BAR ? (Rgb){255, 255, 255} : color_for_name(widget->color), 255),
        ALIGN_LEFT};
    const FigureBit *icon = icon_bits(widget->icon);
    const bool is_a_button = widget->kind == WIDGET_BUTTON, is_a_bar = widget->kind == WIDGET_BAR;
    char keys[KEYS_TEXT_BYTES] = "";
    if (is_a_button)
        keymap_keys(&play->preferences.keymap, ACTION_PLAYERS, false, keys);
    else
        keymap_keys_named(&play->preferences.keymap, widget->keys, keys);
    const float line = (float)widget->size + 14,
                beside = 2 * PADDING + (icon ? line : 0) + (*keys ? ui_key_caps_width(ui, keys) + 16 : 0),
                words =
                    float_min(ceilf(ui_text_width(ui, widget->text, style)) + 1,
                              widget->is_placed ? MOST_WIDTH : float_max(STACK_WIDTH - beside, LEAST_WIDTH)),
                lines = float_max(
                    ui_paragraph_height(ui, (Rect){0, 0, words, 4 * line}, widget->text, style) + 10, line),
                height = lines + (is_a_bar ? 12.0F : 0),
                width = float_max(beside + words, is_a_bar ? BAR_WIDTH : 0);
    Rect plate = {widget->is_placed ? float_clamp(widget->at.x * ui->width - width / 2, HUD_MARGIN,
                                                  ui->width - HUD_MARGIN - width)
                                    : HUD_MARGIN,
                  widget->is_placed ? float_clamp(widget->at.y * ui->height - height / 2, HUD_MARGIN,
                                                  ui->height - HUD_MARGIN - height)
                                    : *stack,
                  width, height};
    *stack += widget->is_placed ? 0 : height + 6;
    if (is_a_button && is_live) {
        if (ui_button(ui, plate, widget->text)) {
            matching_press(play, widget, 0);
            play_open(play, SCREEN_PLAYING);
        }
        return;
    }
    ui_plate(ui, plate);
    plate = rect_inset(plate, PADDING, 0);
    Rect row = rect_cut_top(&plate, lines);
    if (*keys)
        keys_show(ui, &row, keys);
    if (icon)
        bits_show(ui, rect_moved(rect_centred(rect_cut_left(&row, line), line, line), -4, 0), icon);
    row.width = words;
    ui_paragraph(ui, row, widget->text, style);
    plate.height = 6;
    if (is_a_bar)
        ui_box(ui, plate, (BoxStyle){.color = COLOR_RAISED, .radius = 3});
    plate.width *= float_clamp(widget->amount, 0, 1);
    if (is_a_bar)
        ui_box(ui, plate, (BoxStyle){.color = rgba_of(widget->color, 255), .radius = 3});
}

void widgets_show(Play *play, bool are_buttons_live)
{
    const WidgetList *all = &play->replica.match.widgets;
    float stack = STACK_TOP;
    for (const Widget *widget = all->items; widget < array_end(all); widget++)
        if (widget->kind <= WIDGET_BUTTON &&
            (!are_buttons_live || widget->kind == WIDGET_BUTTON || !widget->is_placed))
            show_widget(play, widget, &stack, are_buttons_live);
}

void question_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Widget *dialog = match_view_widget(&play->replica.match, WIDGET_DIALOG);
    if (!dialog)
        return;
    int count = 0;
    while (count < MOST_CHOICES && *dialog->choices[count])
        count++;
    const TextStyle style = {16, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT};
    const float words = ui_paragraph_height(ui, (Rect){0, 0, QUESTION_WIDTH, 240}, dialog->text, style) + 20;
    Rect room = ui_dialog(ui,
                          *dialog->title                   ? dialog->title
                          : play->replica.match.mode.is_on ? TOLD(play->replica.match.mode.name)
                                                           : _("A script asks"),
                          QUESTION_WIDTH, words + rows_height((count + 1) / 2));
    ui_paragraph(ui, rect_moved(rect_cut_top(&room, words), 0, -8), dialog->text, style);
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        row = i % 2 ? row : next_row(&room);
        if (ui_button(ui, row_part(row, i + 1 == count && i % 2 == 0 ? 1 : 2, i % 2), dialog->choices[i])) {
            matching_press(play, dialog, i + 1);
            play_open(play, SCREEN_PLAYING);
        }
    }
}

void question_screen_finish(Play *play)
{
    const Widget *dialog = match_view_widget(&play->replica.match, WIDGET_DIALOG);
    if (dialog && !*play->matching.answered)
        matching_press(play, dialog, 0);
}
