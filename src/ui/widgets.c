#include "ui/widgets.h"

#include <stdio.h>
#include <string.h>

#define COLOR_BLACK ((Rgba){0, 0, 0, 255})
#define KEY_CAP_TEXT ((TextStyle){11, WEIGHT_BOLD, COLOR_INK, ALIGN_CENTRE})

enum { KEY_CAP_GAP = 3, KEY_NAME_BYTES = 48 };

void ui_plate(Ui *ui, Rect rect)
{
    Rgba color = COLOR_PANEL;
    color.a = 214;
    ui_box(ui, rect, (BoxStyle){.color = color, .radius = 10});
    ui_box(ui, rect, (BoxStyle){.color = {255, 255, 255, 26}, .radius = 10, .border = 1});
}

static void draw_studs(Ui *ui, Rect body, int count, Rgba color)
{
    const float pitch = body.width / (float)count, height = pitch * 0.2F;
    for (int i = 0; i < count; i++) {
        const Rect stud = {body.x + pitch * ((float)i + 0.2F), body.y - height, pitch * 0.6F, height * 2};
        ui_box(ui, stud, (BoxStyle){rgba_mix(color, COLOR_WHITE, 0.1F), color, .radius = height * 0.4F});
    }
}

void ui_brick(Ui *ui, Rect rect, int studs, Rgba color)
{
    draw_studs(ui, rect, studs, rgba_mix(color, COLOR_BLACK, 0.1F));
    ui_box(ui, rect, (BoxStyle){color, rgba_mix(color, COLOR_BLACK, 0.16F), .radius = rect.height * 0.12F});
}

Rect ui_dialog(Ui *ui, const char *title, float width, float height)
{
    const Rect panel =
        rect_centred(ui_screen(ui), width + 2 * DIALOG_PADDING, height + 2 * DIALOG_PADDING + DIALOG_HEADING);
    const Rgba top = rgba_mix(COLOR_PANEL, COLOR_RAISED, 0.35F);
    ui_box(ui, ui_screen(ui), (BoxStyle){.color = {8, 12, 24, 110}});
    ui_box(ui, rect_moved(panel, 0, 10), (BoxStyle){.color = {0, 0, 0, 120}, .radius = 24, .blur = 24});
    draw_studs(ui, rect_inset(panel, 10, 0), (int)(panel.width / 56), top);
    ui_box(ui, panel, (BoxStyle){top, COLOR_PANEL, .radius = 14});

    Rect room = rect_inset(panel, DIALOG_PADDING, DIALOG_PADDING);
    Rect heading = rect_cut_top(&room, DIALOG_HEADING);
    heading.height = 26;
    ui_brick(ui, rect_moved(rect_inset(rect_cut_left(&heading, 28), 0, 5), 0, 1), 2, COLOR_ACCENT);
    rect_cut_left(&heading, 12);
    ui_text(ui, heading, title, TEXT_TITLE(ALIGN_LEFT));
    return room;
}

// A face with a darker edge under it, like a key or a brick seen from a little above.
static Rect draw_raised(Ui *ui, Rect rect, Rgba color, float radius, float depth)
{
    ui_box(ui, rect, (BoxStyle){.color = rgba_mix(color, COLOR_BLACK, 0.35F), .radius = radius});
    rect.height -= depth;
    ui_box(ui, rect, (BoxStyle){rgba_mix(color, COLOR_WHITE, 0.06F), color, .radius = radius});
    return rect;
}

bool ui_button(Ui *ui, Rect rect, const char *label)
{
    const int index = ui->focusable_count++;
    if (ui_is_hovered(ui, rect))
        ui->focus = index;
    const bool has_focus = ui->focus == index;
    TextStyle style = TEXT_STRONG(ALIGN_CENTRE);
    style.color = has_focus ? COLOR_INK : COLOR_TEXT;
    ui_text(ui, draw_raised(ui, rect, has_focus ? COLOR_ACCENT : COLOR_RAISED, 8, 3), label, style);
    return ui_is_clicked(ui, rect) || (has_focus && ui->input.activated);
}

bool ui_tile(Ui *ui, Rect rect, bool is_chosen)
{
    const uint8_t strength = is_chosen || ui_is_hovered(ui, rect) ? 64 : 28;
    ui_box(ui, rect, (BoxStyle){.color = {170, 195, 255, strength}, .radius = 8});
    if (is_chosen)
        ui_box(ui, rect, (BoxStyle){.color = COLOR_ACCENT, .radius = 8, .border = 2});
    return ui_is_clicked(ui, rect);
}

void ui_progress_bar(Ui *ui, Rect rect, float fraction)
{
    ui_box(ui, rect, (BoxStyle){.color = COLOR_RAISED, .radius = rect.height / 2});
    rect.width = float_clamp(rect.width * fraction, rect.height, rect.width);
    ui_box(ui, rect, (BoxStyle){.color = COLOR_ACCENT, .radius = rect.height / 2});
}

// Takes the first name off `keys`, and returns the width of its cap.
static float next_cap(Ui *ui, const char **keys, char name[KEY_NAME_BYTES])
{
    const size_t length = strcspn(*keys, "\t");
    snprintf(name, KEY_NAME_BYTES, "%.*s", (int)length, *keys);
    *keys += length + ((*keys)[length] != '\0');
    return float_max(ceilf(ui_text_width(ui, name, KEY_CAP_TEXT)) + 10, KEY_CAP_HEIGHT + 1);
}

float ui_key_caps_width(Ui *ui, const char *keys)
{
    float width = 0;
    for (char name[KEY_NAME_BYTES]; *keys;)
        width += next_cap(ui, &keys, name) + KEY_CAP_GAP;
    return float_max(width - KEY_CAP_GAP, 0);
}

void ui_key_caps(Ui *ui, Rect rect, const char *keys)
{
    rect = rect_centred(rect, rect.width, KEY_CAP_HEIGHT);
    for (char name[KEY_NAME_BYTES]; *keys;) {
        const Rect cap = rect_cut_left(&rect, next_cap(ui, &keys, name));
        ui_text(ui, draw_raised(ui, cap, (Rgba){226, 232, 243, 255}, 5, 2), name, KEY_CAP_TEXT);
        rect_cut_left(&rect, KEY_CAP_GAP);
    }
}
