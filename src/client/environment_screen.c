// The editor of the sky, the weather and the ground. A change shows at once, and is sent when the hand rests.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "platform/clock.h"
#include "world/water.h"

#include <string.h>

enum {
    PANEL_WIDTH = 470,
    ROW_HEIGHT = 36,
    MOST_ROWS = 7,
    CONTROL_WIDTH = 270,
    PRESET_COLUMNS = 5,
    MOST_WATER = 1000
};
#define REST_NS (NS_PER_SECOND / 3)
#define ANSWER_NS (2 * NS_PER_SECOND) // for which what was sent shows in place of the server's

Environment play_environment(const Play *play)
{
    const Weathering *weathering = &play->weathering;
    if (play->screen == SCREEN_PHOTO)
        return play->photographing.environment;
    if (!play->replica.world || !play->replica.knows_environment)
        return environment_default();
    return weathering->is_unsent || play->now < weathering->shows_until ? weathering->draft
                                                                        : play->replica.environment;
}

void environment_screen_finish(Play *play)
{
    Weathering *weathering = &play->weathering;
    if (!weathering->is_unsent || !play->replica.world) {
        weathering->is_unsent = false;
        return;
    }
    char line[512] = "/environment";
    const size_t start = strlen(line);
    for (size_t i = 0, length = start; i < environment_field_count() && length < sizeof line; i++) {
        const EnvironmentField *field = environment_field_at(i);
        const EnvironmentText text = environment_text(&weathering->draft, field);
        if (strcmp(text.text, environment_text(&weathering->before, field).text) != 0)
            length += (size_t)snprintf(line + length, sizeof line - length, " %s=%s", field->key, text.text);
    }
    if (line[start])
        replica_say(&play->replica, line);
    snprintf(line, sizeof line, "/water %.0f", (double)weathering->water);
    if (weathering->water != world_water_level(play->replica.world))
        replica_say(&play->replica, line);
    weathering->is_unsent = false;
    weathering->shows_until = play->now + ANSWER_NS;
}

void environment_screen_advance(Play *play)
{
    if (!play->pointer.is_held && play->now - play->weathering.changed_at > REST_NS)
        environment_screen_finish(play);
}

static bool show_color(Ui *ui, Rect control, float *light)
{
    bool has_changed = false;
    const Rect swatch = rect_inset(rect_cut_right(&control, 40), 6, 4);
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++) {
        float value = linear_to_srgb(light[i]);
        if (ui_slider(ui, rect_cell(control, 3, 1, 2, i), &value, 0, 1, 0.02F)) {
            light[i] = srgb_to_linear(value);
            has_changed = true;
        }
        bytes[i] = (uint8_t)(float_clamp(value, 0, 1) * 255);
    }
    ui_box(ui, swatch, (BoxStyle){.color = {bytes[0], bytes[1], bytes[2], 255}, .radius = 5});
    return has_changed;
}

static bool show_number(Ui *ui, Rect control, float *value, float least, float most, float step)
{
    char text[24];
    snprintf(text, sizeof text, "%.4g", (double)(roundf(*value * 100) / 100));
    ui_text(ui, rect_cut_right(&control, 46), text, TEXT_STRONG(ALIGN_RIGHT));
    return ui_slider(ui, control, value, least, most, step);
}

static Rect titled_row(Ui *ui, Rect *room, int index, const char *title)
{
    Rect row = striped_row(ui, room, ROW_HEIGHT, index);
    const Rect control = rect_cut_right(&row, CONTROL_WIDTH);
    ui_text(ui, row, title, TEXT_BODY(ALIGN_LEFT));
    return control;
}

static bool show_page(Ui *ui, Rect room, EnvironmentPage page, Environment *environment, float *water)
{
    bool has_changed = false;
    int rows = 0;
    for (size_t i = 0; i < environment_field_count(); i++) {
        const EnvironmentField *field = environment_field_at(i);
        if (field->page != page)
            continue;
        const Rect control = titled_row(ui, &room, rows++, _(field->title));
        float *value = environment_floats(environment, field);
        bool is_on = *value > 0;
        has_changed |= field->kind == ENVIRONMENT_COLOR ? show_color(ui, control, value)
                       : field->kind == ENVIRONMENT_FLAG
                           ? ui_toggle(ui, control, &is_on)
                           : show_number(ui, control, value, field->least, field->most, field->step);
        *value = field->kind == ENVIRONMENT_FLAG ? (float)is_on : *value;
    }
    if (page == PAGE_GROUND)
        has_changed |= show_number(ui, titled_row(ui, &room, rows, _("The water's level")), water, 0,
                                   float_max(*water, MOST_WATER), 4);
    return has_changed;
}

static bool show_presets(Ui *ui, Rect area, Environment *environment)
{
    bool has_changed = false;
    for (int i = 0; environment_preset_at((size_t)i); i++) {
        const EnvironmentPreset *preset = environment_preset_at((size_t)i);
        const bool is_a_time = i < PRESET_COLUMNS - 1;
        const Rect row = rect_cell(area, 1, 2, 6, !is_a_time);
        if (ui_button(
                ui, rect_cell(row, PRESET_COLUMNS - is_a_time, 1, 6, is_a_time ? i : i + 1 - PRESET_COLUMNS),
                _(preset->title)))
            has_changed = environment_apply(environment, preset->settings, NULL) == ERR_NONE;
    }
    return has_changed;
}

void environment_screen(Play *play)
{
    static const char *const pages[PAGE_COUNT] = {N_("Time"), N_("Sky"), N_("Weather"), N_("Ground")};
    Ui *ui = &play->ui;
    Weathering *weathering = &play->weathering;
    Rect room = side_panel(ui, _("Environment"), PANEL_WIDTH,
                           74 + 14 + 32 + 8 + MOST_ROWS * ROW_HEIGHT + rows_height(1) + 12);
    const Rect footer = footer_row(&room);
    const Environment before = play_environment(play);
    Environment environment = before;
    float water = weathering->is_unsent || play->now < weathering->shows_until
                      ? weathering->water
                      : world_water_level(play->replica.world);
    bool has_changed = show_presets(ui, rect_cut_top(&room, 74), &environment);
    rect_cut_top(&room, 14);
    const Rect tabs = rect_cut_top(&room, 32);
    for (EnvironmentPage page = 0; page < PAGE_COUNT; page++)
        weathering->page =
            ui_tab(ui, rect_cell(tabs, PAGE_COUNT, 1, 6, (int)page), _(pages[page]), page == weathering->page)
                ? page
                : weathering->page;
    rect_cut_top(&room, 8);
    has_changed |= show_page(ui, room, weathering->page, &environment, &water);
    if (has_changed && !replica_may(&play->replica, PERMISSION_ENVIRONMENT))
        toasts_show(&play->toasts, TONE_BAD, "%s", _("you may not change the environment here"));
    else if (has_changed)
        *weathering = (Weathering){weathering->page,
                                   weathering->is_unsent ? weathering->before : before,
                                   environment,
                                   water,
                                   true,
                                   play->now,
                                   0};
    for (int i = 0; i < 2; i++)
        if (ui_button(ui, row_part(footer, 3, i), i ? _("Reset") : _("Undo"))) {
            environment_screen_finish(play);
            weathering->shows_until = 0;
            replica_say(&play->replica, i ? "/environment reset" : "/environment undo");
        }
    if (ui_button(ui, row_part(footer, 3, 2), _("Done")))
        screen_back(play);
}
