// The settings, and the keys.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include <string.h>

enum {
    ROW_HEIGHT = 38,
    KEY_WIDTH = 170,
    TABS_WIDTH = 170,
    TAB_GRAPHICS = PREFERENCES_VOICE + 1, // those before it are PreferencePages

    TAB_FIRST_GROUP,
    TAB_COUNT = TAB_FIRST_GROUP + GROUP_COUNT
};

void settings_screen_finish(Play *play)
{
    Adjusting *adjusting = &play->browsing.adjusting;
    if (adjusting->has_changed)
        play_save_preferences(play);
    adjusting->has_changed = adjusting->is_listening = false;
}

bool settings_screen_listen(Play *play, Trigger trigger, bool is_repeat)
{
    Adjusting *adjusting = &play->browsing.adjusting;
    if (!adjusting->is_listening)
        return false;
    const bool is_plain_key = trigger.kind == TRIGGER_KEY && !trigger.modifiers;
    const bool cancels = (is_plain_key && trigger.code == SDL_SCANCODE_ESCAPE) ||
                         (trigger.kind == TRIGGER_PAD && adjusting->column != COLUMN_PAD);
    const bool clears = is_plain_key && trigger.code == SDL_SCANCODE_BACKSPACE;
    char spelling[KEYS_TEXT_BYTES];
    Trigger same;
    trigger_spell(trigger, spelling);
    const bool fits = (trigger.kind == TRIGGER_PAD) == (adjusting->column == COLUMN_PAD) &&
                      trigger_parse(spelling, &same) && trigger_equal(same, trigger);
    if (is_repeat || !(cancels || clears || fits))
        return true;
    adjusting->is_listening = false;
    if (cancels)
        return true;
    const Action loser = keymap_bind(&play->preferences.keymap, adjusting->action, adjusting->variant,
                                     adjusting->column, clears ? (Trigger){0} : trigger);
    if (loser != ACTION_COUNT)
        toasts_show(&play->toasts, TONE_PLAIN, _("that key no longer does this: %s"), binding_title(loser));
    adjusting->has_changed = true;
    return true;
}

bool settings_screen_shows_voice(const Play *play)
{
    return play->screen == SCREEN_SETTINGS && play->browsing.adjusting.tab == PREFERENCES_VOICE;
}

static void show_keys_of(Play *play, Rect row, Action action, int variant)
{
    Ui *ui = &play->ui;
    Adjusting *adjusting = &play->browsing.adjusting;
    const Rect cells = rect_cut_right(&row, COLUMN_COUNT * KEY_WIDTH);
    const char *name = binding_of(action)->variants[variant].name;
    char text[KEYS_TEXT_BYTES];
    snprintf(text, sizeof text, "%s%s%s", binding_title(action), name ? ": " : "", name ? _(name) : "");
    ui_text(ui, row, text, TEXT_BODY(ALIGN_LEFT));
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const Rect cell = row_part(cells, COLUMN_COUNT, column);
        const bool is_asked = adjusting->is_listening && adjusting->action == action &&
                              adjusting->variant == variant && adjusting->column == column;
        trigger_name(play->preferences.keymap.triggers[action][variant][column], text);
        if (action == ACTION_MENU && column == 0) // the way out of any mistake
            ui_text(ui, cell, text, TEXT_NOTE(ALIGN_CENTRE));
        else if (ui_button(ui, cell, is_asked ? _("Press it…") : text))
            *adjusting = (Adjusting){adjusting->tab, adjusting->rows, adjusting->has_changed, true, action,
                                     variant,        column};
    }
}

static void show_keys(Play *play, Rect room, Group group)
{
    static const char *const headings[COLUMN_COUNT] = {N_("First key"), N_("Second key"), N_("Gamepad")};
    Ui *ui = &play->ui;
    List *rows = &play->browsing.adjusting.rows;
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        count += binding_of(action)->group == group ? binding_variant_count(action) : 0;
    Rect heading = rect_cut_top(&room, 22);
    const int fitting = (int)(room.height / ROW_HEIGHT);
    ui_scroll(ui, &room, rows, count, fitting);
    heading.width = room.width - 10;
    heading = rect_cut_right(&heading, COLUMN_COUNT * KEY_WIDTH);
    for (int column = 0; column < COLUMN_COUNT; column++)
        ui_text(ui, row_part(heading, COLUMN_COUNT, column), _(headings[column]), TEXT_SMALL(ALIGN_CENTRE));
    int index = 0;
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int variant = 0; binding_of(action)->group == group && variant < binding_variant_count(action);
             variant++, index++)
            if (index >= rows->first && index < rows->first + fitting)
                show_keys_of(play, striped_row(ui, &room, ROW_HEIGHT, index), action, variant);
}

static void reset_tab(Play *play, int tab)
{
    const Preferences usual = preferences_default();
    for (Preference each = 0; each < PREFERENCE_COUNT; each++)
        if ((int)preference_info(each)->page == tab)
            play->preferences.values[each] = usual.values[each];
    if (tab < TAB_GRAPHICS)
        play->preferences.texts[tab] = usual.texts[tab];
    if (tab == TAB_GRAPHICS)
        memcpy(play->preferences.graphics, usual.graphics, sizeof usual.graphics);
    for (Action action = 0; action < ACTION_COUNT; action++)
        for (int i = 0; (int)binding_of(action)->group + TAB_FIRST_GROUP == tab &&
                        i < BINDING_MAX_VARIANTS * COLUMN_COUNT;
             i++)
            keymap_bind(&play->preferences.keymap, action, i / COLUMN_COUNT, i % COLUMN_COUNT,
                        usual.keymap.triggers[action][i / COLUMN_COUNT][i % COLUMN_COUNT]);
    play->browsing.adjusting.has_changed = true;
    if (tab < TAB_GRAPHICS)
        play_apply_preferences(play);
}

void settings_screen(Play *play)
{
    Ui *ui = &play->ui;
    Adjusting *adjusting = &play->browsing.adjusting;
    static const char *const titles[TAB_FIRST_GROUP] = {N_("General"), N_("Sound"), N_("Voice"),
                                                        N_("Graphics")};
    Rect room = ui_dialog(ui, _("Settings"), 1136, 510);
    Rect tabs = rect_cut_left(&room, TABS_WIDTH);
    rect_cut_left(&room, 18);
    Rect footer = footer_row(&room);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        if (tab == TAB_FIRST_GROUP) {
            rect_cut_top(&tabs, 10);
            ui_caption(ui, &tabs, _("Keys"));
        }
        if (ui_tab(ui, rect_cut_top(&tabs, 33),
                   tab < TAB_FIRST_GROUP ? _(titles[tab]) : group_title((Group)(tab - TAB_FIRST_GROUP)),
                   tab == adjusting->tab))
            *adjusting = (Adjusting){.tab = tab, .has_changed = adjusting->has_changed};
        rect_cut_top(&tabs, 4);
    }
    if (adjusting->tab < TAB_GRAPHICS)
        preferences_page_show(play, room, (PreferencePage)adjusting->tab);
    else if (adjusting->tab == TAB_GRAPHICS)
        graphics_page_show(play, room);
    else
        show_keys(play, room, (Group)(adjusting->tab - TAB_FIRST_GROUP));
    const Rect buttons = rect_cut_right(&footer, 360);
    if (adjusting->tab >= TAB_FIRST_GROUP)
        ui_text(ui, footer,
                adjusting->is_listening ? _("Press a key or a chord. Backspace clears it, and Esc keeps it.")
                                        : _("Click a key to change it."),
                TEXT_NOTE(ALIGN_LEFT));
    if (ui_button(ui, row_part(buttons, 2, 0), _("Reset this page")))
        reset_tab(play, adjusting->tab);
    if (ui_button(ui, row_part(buttons, 2, 1), _("Done")))
        screen_back(play);
}
