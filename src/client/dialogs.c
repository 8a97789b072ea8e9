#include "client/dialogs.h"
#include "base/words.h"
#include "tools/applicator.h"
#include "wires/gate_names.h"
#include "world/component_types.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

Rect next_row(Rect *room)
{
    const Rect row = rect_cut_top(room, BUTTON_HEIGHT);
    rect_cut_top(room, BUTTON_GAP);
    return row;
}

Rect footer_row(Rect *room)
{
    const Rect row = rect_cut_bottom(room, BUTTON_HEIGHT);
    rect_cut_bottom(room, BUTTON_GAP);
    return row;
}

float rows_height(int count)
{
    return (float)(count * (BUTTON_HEIGHT + BUTTON_GAP) - BUTTON_GAP);
}

Rect row_part(Rect row, int parts, int index)
{
    return rect_cell(row, parts, 1, BUTTON_GAP, index);
}

void keys_show(Ui *ui, Rect *row, const char *keys)
{
    ui_key_caps(ui, rect_cut_right(row, ui_key_caps_width(ui, keys)), keys);
}

void problem_show(Ui *ui, Rect rect, const Error *problem)
{
    if (problem->code == ERR_NONE)
        return;
    ui_paragraph(ui, rect, sentence_of(problem->message).text,
                 (TextStyle){14, WEIGHT_REGULAR, COLOR_BAD, ALIGN_LEFT});
}

void figure_show(Ui *ui, Rect *room, const char *title, const char *format, ...)
{
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    const Rect row = rect_cut_top(room, FIGURE_HEIGHT);
    ui_text(ui, row, title, TEXT_SMALL(ALIGN_LEFT));
    ui_text(ui, row, value, (TextStyle){12, WEIGHT_BOLD, COLOR_TEXT, ALIGN_RIGHT});
}

CountText count_text(uint64_t count)
{
    CountText reversed = {0}, out = {0};
    size_t length = 0;
    for (int digits = 0; digits == 0 || count > 0; digits++, count /= 10) {
        if (digits > 0 && digits % 3 == 0)
            reversed.text[length++] = ',';
        reversed.text[length++] = (char)('0' + count % 10);
    }
    for (size_t i = 0; i < length; i++)
        out.text[i] = reversed.text[length - 1 - i];
    return out;
}

CountText length_text(int32_t units, bool is_height)
{
    const int32_t each = is_height ? 4 : 10, count = units % each ? units : units / each;
    CountText out;
    snprintf(out.text, sizeof out.text,
             units % each ? PLURAL("%d unit", "%d units", count)
                          : (is_height ? PLURAL("%d plate", "%d plates", count)
                                       : PLURAL("%d stud", "%d studs", count)),
             count);
    return out;
}

CountText time_text(int64_t unix_seconds)
{
    CountText out = {0};
    const time_t moment = (time_t)unix_seconds;
    struct tm parts;
    if (localtime_r(&moment, &parts))
        strftime(out.text, sizeof out.text, "%Y-%m-%d %H:%M", &parts);
    return out;
}

void ping_show(Ui *ui, Rect *row, int milliseconds)
{
    static const int limits[] = {INT32_MAX, 400, 200, 80}; // under which each bar is lit
    const Rgba color = milliseconds < limits[2]   ? COLOR_GOOD
                       : milliseconds < limits[1] ? COLOR_ACCENT
                                                  : COLOR_BAD;
    Rect bars = rect_centred(rect_cut_right(row, 16), 16, 12);
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        Rect bar = rect_inset(rect_cut_left(&bars, 4), 0.5F, 0);
        const bool is_lit = milliseconds >= 0 && milliseconds < limits[i];
        ui_box(ui, rect_cut_bottom(&bar, 3 * (float)(i + 1)),
               (BoxStyle){.color = is_lit ? color : COLOR_FAINT});
    }
    char text[32] = "";
    if (milliseconds >= 0)
        snprintf(text, sizeof text, "%d ms", milliseconds);
    ui_text(ui, rect_moved(rect_cut_right(row, 58), -6, 0), text, TEXT_SMALL(ALIGN_RIGHT));
}

Rect striped_row(Ui *ui, Rect *room, float height, int index)
{
    const Rect row = rect_cut_top(room, height);
    if (index % 2 == 0)
        ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 14}, .radius = 6});
    return rect_inset(row, 10, 3);
}

Rect side_panel(Ui *ui, const char *title, float width, float height)
{
    const Rect panel = {ui->width - HUD_MARGIN - width, HUD_MARGIN, width, height + 62};
    ui_box(ui, panel, (BoxStyle){.color = {24, 31, 50, 240}, .radius = 12});
    Rect room = rect_inset(panel, 14, 12);
    ui_text(ui, rect_cut_top(&room, 30), title, TEXT_TITLE(ALIGN_LEFT));
    rect_cut_top(&room, 8);
    return room;
}

int stepper_show(Ui *ui, Rect rect, const char *text, bool is_count)
{
    int step = -ui_button(ui, rect_cut_left(&rect, 34), is_count ? "−" : "←");
    step += ui_button(ui, rect_cut_right(&rect, 34), is_count ? "+" : "→");
    ui_text(ui, rect, text, TEXT_BODY(ALIGN_CENTRE));
    return step;
}

Phrase fitting_title(const char *type)
{
    char title[PROPERTY_TITLE_BYTES];
    component_title(type, title);
    const Gate *gate = component_type_find(type) ? NULL : gate_find(type);
    return phrase_of(gate ? gate_title(gate).text : title);
}
