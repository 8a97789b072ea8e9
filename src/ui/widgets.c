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

static bool is_pressed(Ui *ui, Rect rect, bool has_focus)
{
    const bool is_so = ui_is_clicked(ui, rect) || (has_focus && ui_take_activation(ui));
    ui->presses += is_so;
    return is_so;
}

static bool run_button(Ui *ui, Rect rect, const char *label, Rgba label_color, Rgba focus_color)
{
    const bool has_focus = ui_take_focus(ui, rect, true);
    const Rgba resting = rgba_mix(COLOR_RAISED, COLOR_WHITE, ui_is_hovered(ui, rect) ? 0.15F : 0);
    const TextStyle style = {rect.height < 36 ? 13 : 15, WEIGHT_BOLD, has_focus ? COLOR_INK : label_color,
                             ALIGN_CENTRE};
    const Rect face = draw_raised(ui, rect, has_focus ? focus_color : resting, 8, 3);
    ui_text(ui, rect_inset(face, 4, 0), label, style);
    return is_pressed(ui, rect, has_focus);
}

bool ui_button(Ui *ui, Rect rect, const char *label)
{
    return run_button(ui, rect, label, COLOR_TEXT, COLOR_ACCENT);
}

bool ui_danger_button(Ui *ui, Rect rect, const char *label)
{
    return run_button(ui, rect, label, rgba_mix(COLOR_BAD, COLOR_WHITE, 0.35F), COLOR_BAD);
}

static void draw_switch(Ui *ui, Rect *room, bool is_on)
{
    Rect track = rect_centred(rect_cut_right(room, 42), 42, 24);
    ui_box(ui, track, (BoxStyle){.color = is_on ? COLOR_GOOD : COLOR_FAINT, .radius = 12});
    ui_dot(ui, is_on ? rect_cut_right(&track, 24) : rect_cut_left(&track, 24), 18, COLOR_WHITE);
}

bool ui_toggle(Ui *ui, Rect rect, bool *is_on)
{
    const bool has_focus = ui_take_focus(ui, rect, true);
    const bool is_flipped = is_pressed(ui, rect, has_focus);
    *is_on ^= is_flipped;
    Rect room = rect_inset(rect, 4, 0), halo = rect;
    if (has_focus)
        ui_box(ui, rect_centred(rect_cut_right(&halo, 50), 50, 32),
               (BoxStyle){.color = COLOR_ACCENT, .radius = 16, .border = 2});
    draw_switch(ui, &room, *is_on);
    return is_flipped;
}

bool ui_slider(Ui *ui, Rect rect, float *value, float least, float most, float step)
{
    enum { KNOB = 18 };
    const float before = *value;
    const bool has_focus = ui_take_focus(ui, rect, false);
    const Rect track = rect_centred(rect, rect.width - KNOB, 6);
    float across, down;
    if (ui_is_dragged(ui, rect, &across, &down))
        *value =
            least + step * roundf((across * rect.width - KNOB / 2.0F) / track.width * (most - least) / step);
    else if (has_focus)
        *value += step * (float)ui->input.side_step;
    *value = float_clamp(*value, least, most);
    const float fraction = most > least ? (*value - least) / (most - least) : 0;
    ui_progress_bar(ui, track, fraction);
    const Rect knob = {track.x + fraction * track.width, track.y, 0, track.height};
    ui_dot(ui, knob, KNOB, has_focus ? COLOR_ACCENT : COLOR_WHITE);
    return *value != before;
}

bool ui_tab(Ui *ui, Rect rect, const char *label, bool is_chosen)
{
    const bool has_focus = ui_take_focus(ui, rect, false);
    const bool is_clicked = ui_tile(ui, rect, is_chosen);
    if (has_focus && !is_chosen)
        ui_box(ui, rect, (BoxStyle){.color = COLOR_MUTED, .radius = 8, .border = 1});
    ui_text(ui, rect_inset(rect, 6, 0), label,
            (TextStyle){14, WEIGHT_BOLD, is_chosen ? COLOR_ACCENT : COLOR_TEXT, ALIGN_CENTRE});
    return is_clicked || is_pressed(ui, rect, has_focus);
}

bool ui_switch(Ui *ui, Rect rect, const char *label, const char *note, bool *is_on)
{
    const bool has_focus = ui_take_focus(ui, rect, true);
    const bool is_flipped = is_pressed(ui, rect, has_focus);
    *is_on ^= is_flipped;
    ui_box(ui, rect, (BoxStyle){.color = {170, 195, 255, 16}, .radius = 8});
    if (has_focus)
        ui_box(ui, rect, (BoxStyle){.color = COLOR_ACCENT, .radius = 8, .border = 2});
    Rect room = rect_centred(rect, rect.width - 24, 36);
    draw_switch(ui, &room, *is_on);
    ui_text(ui, rect_cut_top(&room, 19), label, TEXT_BODY(ALIGN_LEFT));
    ui_text(ui, room, note, TEXT_SMALL(ALIGN_LEFT));
    return is_flipped;
}

void ui_well(Ui *ui, Rect rect, bool has_focus)
{
    ui_box(ui, rect, (BoxStyle){.color = {13, 18, 32, 240}, .radius = 8});
    ui_box(ui, rect,
           (BoxStyle){
               .color = has_focus ? COLOR_ACCENT : COLOR_RAISED, .radius = 8, .border = has_focus ? 2 : 1});
}

void ui_caption(Ui *ui, Rect *room, const char *text)
{
    ui_text(ui, rect_moved(rect_cut_top(room, 22), 2, -2), text,
            (TextStyle){12, WEIGHT_BOLD, COLOR_MUTED, ALIGN_LEFT});
}

void ui_dot(Ui *ui, Rect within, float size, Rgba color)
{
    ui_box(ui, rect_centred(within, size, size), (BoxStyle){.color = color, .radius = size / 2});
}

bool ui_tile(Ui *ui, Rect rect, bool is_chosen)
{
    const uint8_t strength = is_chosen || ui_is_hovered(ui, rect) ? 64 : 28;
    ui_box(ui, rect, (BoxStyle){.color = {170, 195, 255, strength}, .radius = 8});
    if (is_chosen)
        ui_box(ui, rect, (BoxStyle){.color = COLOR_ACCENT, .radius = 8, .border = 2});
    return is_pressed(ui, rect, false);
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
