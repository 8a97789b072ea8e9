// Opening the player's own world to others.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/host.h"
#include "client/screens.h"

#include <string.h>

enum { SWITCH_HEIGHT = 50 };

static void set_number(Field *field, int number)
{
    char text[16];
    snprintf(text, sizeof text, "%d", number);
    *field = (Field){.most_bytes = 5};
    field_set(field, text);
}

void host_screen_prepare(Play *play)
{
    Hosting *hosting = &play->hosting;
    hosting->problem = (Error){0};
    hosting->settings = host_last_settings();
    hosting->name = (Field){.most_bytes = NAME_MAX_BYTES};
    hosting->password = (Field){.most_bytes = PASSWORD_MAX_BYTES, .is_hidden = true};
    field_set(&hosting->name, hosting->settings.name);
    field_set(&hosting->password, hosting->settings.password);
    set_number(&hosting->most_players, hosting->settings.max_players);
    if (!*hosting->port_field.text)
        set_number(&hosting->port_field, DEFAULT_PORT);
}

static Err read_fields(Hosting *hosting, Error *error)
{
    TRY(settings_set(&hosting->settings, "name", hosting->name.text, error));
    TRY(settings_set(&hosting->settings, "password", hosting->password.text, error));
    TRY(settings_set(&hosting->settings, "max_players", hosting->most_players.text, error));
    char *end;
    const long port = strtol(hosting->port_field.text, &end, 10);
    if (end == hosting->port_field.text || end[strspn(end, " ")] || port < 0 || port > UINT16_MAX)
        return error_set(error, ERR_INVALID, _("a port is a number up to %d, or 0 for any that is free"),
                         UINT16_MAX);
    hosting->wished_port = (uint16_t)port;
    return ERR_NONE;
}

static bool show_fields(Ui *ui, Rect room, Hosting *hosting)
{
    bool is_entered = ui_captioned_field(ui, &room, _("Server's name"), &hosting->name, "") == FIELD_ENTERED;
    is_entered |=
        ui_captioned_field(ui, &room, _("Password"), &hosting->password, _("None")) == FIELD_ENTERED;
    const Rect pair = rect_cut_top(&room, CAPTIONED_FIELD_HEIGHT);
    Rect left = row_part(pair, 2, 0), right = row_part(pair, 2, 1);
    is_entered |=
        ui_captioned_field(ui, &left, _("Most players"), &hosting->most_players, "") == FIELD_ENTERED;
    if (!hosting->port) { // these two are the open port's
        is_entered |=
            ui_captioned_field(ui, &right, _("UDP port"), &hosting->port_field, "") == FIELD_ENTERED;
        ui_switch(ui, rect_cut_top(&room, SWITCH_HEIGHT), _("Listed on your network"),
                  _("Those who search there will find it"), &hosting->settings.is_on_lan_list);
        rect_cut_top(&room, BUTTON_GAP);
    }
    ui_switch(ui, rect_cut_top(&room, SWITCH_HEIGHT), _("Only those you allow"),
              _("/allow NAME admits one who was turned away"), &hosting->settings.needs_allow_list);
    rect_cut_top(&room, BUTTON_GAP);
    ui_switch(ui, rect_cut_top(&room, SWITCH_HEIGHT), _("Voice chat"),
              _("Those who are near each other can talk"), &hosting->settings.has_voice);
    rect_cut_top(&room, BUTTON_GAP);
    ui_switch(ui, rect_cut_top(&room, SWITCH_HEIGHT), _("Voice by team"),
              _("In a game, only their own team hears"), &hosting->settings.has_voice_by_team);
    return is_entered;
}

static void show_directions(Ui *ui, Rect room, const Hosting *hosting)
{
    ui_well(ui, room, false);
    room = rect_inset(room, 16, 14);
    if (hosting->port) {
        ui_caption(ui, &room, _("Friends on your network join at"));
        for (int i = 0; i < hosting->address_count; i++)
            ui_text(ui, rect_cut_top(&room, 26), address_text(&hosting->addresses[i]).text,
                    (TextStyle){18, WEIGHT_BOLD, COLOR_GOOD, ALIGN_LEFT});
        rect_cut_top(&room, 12);
        ui_caption(ui, &room, _("Your server's key"));
        ui_text(ui, rect_cut_top(&room, 20), hosting->fingerprint.text, TEXT_STRONG(ALIGN_LEFT));
        rect_cut_top(&room, 12);
    }
    static const char *const notes[] = {
        N_("From elsewhere, they need your public address, and the port forwarded on your router."),
        N_("Guests can build, but cannot change your bricks or each other's without trust."),
        N_("The list of players lets you trust, kick, ban or roll back any of them."),
    };
    for (size_t i = 0; i < (hosting->port ? 1 : COUNT_OF(notes)); i++) {
        const char *note = _(notes[hosting->port ? 0 : (i + 1) % COUNT_OF(notes)]);
        ui_paragraph(ui, rect_cut_top(&room, ui_paragraph_height(ui, room, note, TEXT_NOTE(ALIGN_LEFT)) + 1),
                     note, TEXT_NOTE(ALIGN_LEFT));
        rect_cut_top(&room, 14);
    }
}

void host_screen(Play *play)
{
    Ui *ui = &play->ui;
    Hosting *hosting = &play->hosting;
    Rect room = ui_dialog(ui, hosting->port ? _("You are hosting") : _("Host this world"), 760,
                          3 * CAPTIONED_FIELD_HEIGHT + 4 * SWITCH_HEIGHT + 3 * BUTTON_GAP + PROBLEM_HEIGHT +
                              BUTTON_HEIGHT);
    Rect footer = rect_cut_bottom(&room, BUTTON_HEIGHT);
    problem_show(ui, rect_cut_bottom(&room, PROBLEM_HEIGHT), &hosting->problem);
    const bool is_entered = show_fields(ui, rect_cell(room, 2, 1, 24, 0), hosting);
    Rect side = rect_cell(room, 2, 1, 24, 1);
    bool is_listed = *hosting->settings.gallery;
    if ((is_listed || visit_has_address(play)) &&
        ui_switch(ui, rect_cut_bottom(&side, SWITCH_HEIGHT), _("Listed in the gallery"),
                  _("Anybody there sees your address"), &is_listed))
        (void)!settings_set(&hosting->settings, "gallery",
                            is_listed ? play->preferences.texts[TEXT_GALLERY].text : "", &hosting->problem);
    rect_cut_bottom(&side, BUTTON_GAP);
    show_directions(ui, side, hosting);

    if (hosting->port && ui_danger_button(ui, rect_cut_left(&footer, 165), _("Stop hosting")))
        play->wish = WISH_STOP_HOSTING;
    const Rect buttons = rect_cut_right(&footer, 338);
    if (ui_button(ui, row_part(buttons, 2, 0), _("Back")))
        screen_back(play);
    if ((ui_button(ui, row_part(buttons, 2, 1), hosting->port ? _("Apply") : _("Start hosting")) ||
         is_entered) &&
        read_fields(hosting, &hosting->problem) == ERR_NONE)
        play->wish = WISH_HOST;
}
