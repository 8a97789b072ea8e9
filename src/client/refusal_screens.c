// The screens for when a server does not let the player in, or stay.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

void password_screen_prepare(Play *play)
{
    play->joining.password = (Field){.most_bytes = PASSWORD_MAX_BYTES, .is_hidden = true};
}

void password_screen(Play *play)
{
    Ui *ui = &play->ui;
    Trip *trip = &play->trip;
    const bool was_wrong = *trip->hello.password;
    Rect room = ui_dialog(ui, _("This server has a password"), 420,
                          CAPTIONED_FIELD_HEIGHT + (was_wrong ? 30.0F : 6) + BUTTON_HEIGHT);
    const bool is_entered =
        ui_captioned_field(ui, &room, trip->place, &play->joining.password, _("Password")) == FIELD_ENTERED;
    const Rect row = footer_row(&room);
    if (was_wrong)
        problem_show(ui, rect_moved(room, 2, -4), &trip->failure);
    if (ui_button(ui, row_part(row, 2, 0), _("Cancel")))
        screen_back(play);
    if (ui_button(ui, row_part(row, 2, 1), _("Join")) || is_entered) {
        snprintf(trip->hello.password, sizeof trip->hello.password, "%.*s", PASSWORD_MAX_BYTES,
                 play->joining.password.text);
        play->wish = WISH_JOIN;
    }
}

static void show_key(Ui *ui, Rect room, const char *caption, const PublicKey *key, Rgba color)
{
    ui_caption(ui, &room, caption);
    ui_well(ui, room, false);
    ui_text(ui, room, key_fingerprint(key).text, (TextStyle){15, WEIGHT_BOLD, color, ALIGN_CENTRE});
}

void key_changed_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Trip *trip = &play->trip;
    Rect room = ui_dialog(ui, _("This server's key has changed"), 560, 232);
    ui_text(ui, rect_cut_top(&room, 22), trip->place, TEXT_STRONG(ALIGN_LEFT));
    ui_paragraph(
        ui, rect_cut_top(&room, 72),
        _("Either its host has set it up anew, or someone else is posing as it. It has been sent neither "
          "your "
          "identity nor a password. Ask the host for the key that their server prints when it starts."),
        TEXT_NOTE(ALIGN_LEFT));
    rect_cut_top(&room, 8);
    const Rect keys = rect_cut_top(&room, 62), row = footer_row(&room);
    show_key(ui, row_part(keys, 2, 0), _("It was"), &trip->known_key, COLOR_MUTED);
    show_key(ui, row_part(keys, 2, 1), _("It is now"), &trip->server_key, COLOR_ACCENT);
    if (ui_button(ui, row_part(row, 2, 0), _("Stay away")))
        screen_back(play);
    if (ui_danger_button(ui, row_part(row, 2, 1), _("Trust the new key and join")))
        play->wish = WISH_TRUST_AND_JOIN;
}

void disconnected_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Trip *trip = &play->trip;
    const char *title = !trip->is_remote    ? _("Your world cannot be opened")
                        : trip->has_arrived ? _("Disconnected")
                                            : _("Could not join");
    Rect room = ui_dialog(ui, title, 440, 98 + rows_height(3));
    ui_text(ui, rect_cut_top(&room, 22), trip->place, TEXT_STRONG(ALIGN_LEFT));
    problem_show(ui, rect_cut_top(&room, 64), &trip->failure);
    rect_cut_top(&room, 12);
    if (ui_button(ui, next_row(&room),
                  trip->has_arrived && trip->is_remote ? _("Join again") : _("Try again")))
        play->wish = trip->is_remote ? WISH_JOIN : (*trip->file ? WISH_OPEN : WISH_GO_HOME);
    const Rect row = next_row(&room);
    if (ui_button(ui, row_part(row, 2, 0), trip->is_remote ? _("Another server") : _("Another world")))
        play_open(play, trip->is_remote ? SCREEN_JOIN : SCREEN_WORLDS);
    if (ui_button(ui, row_part(row, 2, 1), _("Your own world")))
        play->wish = WISH_GO_HOME;
    const Rect last = next_row(&room);
    if (ui_button(ui, row_part(last, 2, 0), _("Main menu")))
        play->wish = WISH_MENU;
    if (ui_button(ui, row_part(last, 2, 1), _("Quit")))
        play_leave(play, WISH_NONE);
}
