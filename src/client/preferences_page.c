// The pages of the settings that have rows of client/preferences.h: general, sound and voice.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/language.h"
#include "client/screens.h"

enum { ROW_HEIGHT = 45, CONTROL_WIDTH = 440, FIGURE_WIDTH = 76 };

// They are looked up at each step, so one that was just plugged in is among them.
static DeviceName choice_after(TextPreference which, const DeviceName *present, int step)
{
    DeviceList ring = which == TEXT_LANGUAGE ? (DeviceList){0} : audio_devices(which == TEXT_MICROPHONE);
    for (size_t i = 0; which == TEXT_LANGUAGE && language_at(i); i++) {
        array_push(&ring, (DeviceName){""});
        snprintf(ring.items[i].text, DEVICE_NAME_BYTES, "%s", language_at(i)->code);
    }
    array_push(&ring, (DeviceName){""});
    size_t place = 0;
    while (place + 1 < ring.count && strcmp(ring.items[place].text, present->text) != 0)
        place++;
    const DeviceName next = ring.items[(place + (step < 0 ? ring.count - 1 : 1)) % ring.count];
    array_free(&ring);
    return next;
}

static bool show_text_row(Play *play, Rect row, TextPreference which)
{
    static const char *const titles[TEXT_COUNT] = {N_("Language"), N_("Sound device"), N_("Microphone")};
    DeviceName *choice = &play->preferences.texts[which];
    const Language *language = which == TEXT_LANGUAGE ? language_find(choice->text) : NULL;
    const Rect control = rect_cut_right(&row, CONTROL_WIDTH);
    ui_text(&play->ui, row, _(titles[which]), TEXT_BODY(ALIGN_LEFT));
    const int step =
        stepper_show(&play->ui, control,
                     language                                         ? language->title
                     : *choice->text                                  ? choice->text
                     : which == TEXT_SPEAKERS && !play->hearing.mixer ? _("There is none")
                                                                      : _("As the system has it"),
                     false);
    if (step)
        *choice = choice_after(which, choice, step);
    return step;
}

static bool show_value_row(Ui *ui, Rect row, const PreferenceInfo *info, int *value)
{
    Rect control = rect_cut_right(&row, CONTROL_WIDTH);
    ui_text(ui, row, _(info->title), TEXT_BODY(ALIGN_LEFT));
    bool is_on = *value;
    float number = (float)*value;
    char text[32];
    snprintf(text, sizeof text, "%d%s", *value, info->unit ? info->unit : "");
    if (info->unit)
        ui_text(ui, rect_cut_right(&control, FIGURE_WIDTH), text, TEXT_STRONG(ALIGN_RIGHT));
    const bool has_changed =
        info->unit ? ui_slider(ui, control, &number, (float)info->least, (float)info->most, (float)info->step)
                   : ui_toggle(ui, control, &is_on);
    *value = info->unit ? (int)lroundf(number) : is_on;
    return has_changed;
}

// It lies under the slider of the threshold, on the same scale.
static void show_meter(Play *play, Rect row, Rect note)
{
    Ui *ui = &play->ui;
    const int *values = play->preferences.values;
    const float level = play->voice.speech ? speech_level(play->voice.speech) : SPEECH_SILENCE;
    Rect control = rect_cut_right(&row, CONTROL_WIDTH);
    rect_cut_right(&control, FIGURE_WIDTH);
    ui_text(ui, row, _("What it hears now"), TEXT_BODY(ALIGN_LEFT));
    Rect bar = rect_centred(control, control.width - 18, 12);
    ui_box(ui, bar, (BoxStyle){.color = COLOR_RAISED, .radius = 4});
    const Rect mark = {bar.x + bar.width * (1 - (float)values[PREFERENCE_VOICE_THRESHOLD] / SPEECH_SILENCE) -
                           1,
                       bar.y - 4, 2, 20};
    bar.width = roundf(bar.width * (1 - level / SPEECH_SILENCE));
    ui_box(ui, bar,
           (BoxStyle){.color = level > (float)values[PREFERENCE_VOICE_THRESHOLD] ? COLOR_GOOD : COLOR_FAINT,
                      .radius = 4});
    ui_box(ui, mark, (BoxStyle){.color = COLOR_WHITE});
    char keys[KEYS_TEXT_BYTES], text[2 * KEYS_TEXT_BYTES];
    keymap_keys(&play->preferences.keymap, ACTION_TALK, false, keys);
    snprintf(text, sizeof text, _("Hold %s to talk. The list of players lets you mute any of them."), keys);
    ui_text(ui, note,
            !values[PREFERENCE_MICROPHONE] ? _("Your microphone stays closed until you turn it on here.")
            : !play->voice.speech          ? _("No microphone was found.")
            : values[PREFERENCE_DETECTS_VOICE]
                ? _("Those who are near hear you whenever the bar passes the mark.")
                : text,
            TEXT_NOTE(ALIGN_LEFT));
}

void preferences_page_show(Play *play, Rect room, PreferencePage page)
{
    static const SoundId samples[SOUND_CATEGORY_COUNT] = {SOUND_PLACE,  SOUND_STEP_WOOD, SOUND_THUD,
                                                          SOUND_PISTOL, SOUND_WATER,     SOUND_CALM_TUNE,
                                                          SOUND_CHIME,  SOUND_NONE};
    Ui *ui = &play->ui;
    int *values = play->preferences.values, rows = 0;
    values[PREFERENCE_FULLSCREEN] = play->wants_fullscreen;
    bool has_changed = show_text_row(play, striped_row(ui, &room, ROW_HEIGHT, rows++), (TextPreference)page);
    for (Preference each = 0; each < PREFERENCE_COUNT; each++) {
        const PreferenceInfo *info = preference_info(each);
        if (info->page != page ||
            !show_value_row(ui, striped_row(ui, &room, ROW_HEIGHT, rows++), info, &values[each]))
            continue;
        has_changed = true;
        if (page == PREFERENCES_SOUND)
            hearing_sample(play, (Clip){.stock = samples[int_clamp((int)each - PREFERENCE_FIRST_VOLUME, 0,
                                                                   SOUND_CATEGORY_COUNT - 1)]});
    }
    if (page == PREFERENCES_VOICE) {
        const Rect row = striped_row(ui, &room, ROW_HEIGHT, rows);
        show_meter(play, row, rect_inset(rect_cut_top(&room, ROW_HEIGHT), 10, 0));
    }
    play->browsing.adjusting.has_changed |= has_changed;
    // Not during a drag, or the slider would move from under the pointer.
    if (ui->grabbed.width == 0 || !ui->input.is_held)
        play_apply_preferences(play);
}
