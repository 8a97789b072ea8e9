// The page of the settings that has the graphics.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

#include <string.h>

enum { ROW_HEIGHT = 39, ROWS = (GRAPHICS_SETTING_COUNT + 1) / 2, CONTROL_WIDTH = 256, LEAST_MEMORY = 64 };

static int show_setting(Ui *ui, Rect row, GraphicsSetting setting, int value)
{
    const GraphicsInfo *info = graphics_info(setting);
    Rect control = rect_cut_right(&row, CONTROL_WIDTH);
    ui_text(ui, row, _(info->title), TEXT_BODY(ALIGN_LEFT));
    if (info->choices[0]) {
        for (int choice = 0, shown = value; choice <= info->most; choice++)
            value = ui_tab(ui, rect_cell(control, info->most + 1, 1, 4, choice), _(info->choices[choice]),
                           choice == shown)
                        ? choice
                        : value;
        return value;
    }
    bool is_on = value;
    if (!info->unit)
        return ui_toggle(ui, control, &is_on) ? is_on : value;
    char text[32];
    float number = (float)value;
    snprintf(text, sizeof text, "%d%s", value, info->unit);
    ui_text(ui, rect_cut_right(&control, 84), text, TEXT_STRONG(ALIGN_RIGHT));
    const bool is_memory = setting == GRAPHICS_MEMORY;
    return ui_slider(ui, control, &number, (float)(is_memory ? LEAST_MEMORY : info->least), (float)info->most,
                     (float)(is_memory ? LEAST_MEMORY : info->step))
               ? (int)lroundf(number)
               : value;
}

void graphics_page_show(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    const Graphics before = preferences_graphics(&play->preferences);
    Graphics graphics = before;
    Rect presets = rect_cut_top(&room, 34);
    ui_text(ui, rect_inset(rect_cut_left(&presets, 200), 10, 0), _("Preset"), TEXT_STRONG(ALIGN_LEFT));
    for (GraphicsPreset preset = 0; preset < PRESET_COUNT; preset++)
        if (ui_tab(ui, rect_cell(presets, PRESET_COUNT, 1, 6, (int)preset), _(graphics_preset_title(preset)),
                   preset == graphics_preset_of(&before)))
            graphics = graphics_preset(preset);
    rect_cut_top(&room, 12);
    Rect columns[] = {rect_cell(room, 2, 1, 16, 0), rect_cell(room, 2, 1, 16, 1)};
    for (int each = 0; each < GRAPHICS_SETTING_COUNT; each++)
        graphics.values[each] =
            show_setting(ui, striped_row(ui, &columns[each / ROWS], ROW_HEIGHT, each % ROWS),
                         (GraphicsSetting)each, graphics.values[each]);
    if (memcmp(&graphics, &before, sizeof graphics) == 0)
        return;
    memcpy(play->preferences.graphics, graphics.values, sizeof graphics.values);
    play->browsing.adjusting.has_changed = true;
}
