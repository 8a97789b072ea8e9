#include "client/screens.h"

#include "ui/widgets.h"

#include <SDL3/SDL_clipboard.h>

enum {
    IS_FORM = 1 << 0,
    COVERS_WORLD = 1 << 1,
    SHOWS_LABELS = 1 << 2,
};

static const struct {
    const char *name;
    void (*show)(Play *play); // NULL: the head-up display
    Screen back;
    unsigned flags;
    void (*prepare)(Play *play); // may be NULL
} screens[SCREEN_COUNT] = {
    [SCREEN_LOADING] = {"loading", loading_screen, SCREEN_LOADING, COVERS_WORLD, NULL},
    [SCREEN_PLAYING] = {"playing", NULL, SCREEN_PAUSE, SHOWS_LABELS, NULL},
    [SCREEN_PAUSE] = {"menu", pause_screen, SCREEN_PLAYING, 0, NULL},
    [SCREEN_HELP] = {"help", help_screen, SCREEN_PLAYING, 0, NULL},
    [SCREEN_BRICKS] = {"bricks", bricks_screen, SCREEN_PLAYING, 0, NULL},
    [SCREEN_COLORS] = {"colours", colors_screen, SCREEN_PLAYING, 0, NULL},
    [SCREEN_LEAVING] = {"leaving", leaving_screen, SCREEN_LEAVING, 0, NULL},
    [SCREEN_SAVE_FAILED] = {"save failed", save_failed_screen, SCREEN_PLAYING, 0, NULL},
    [SCREEN_CHAT] = {"chat", chat_screen, SCREEN_PLAYING, IS_FORM | SHOWS_LABELS, NULL},
    [SCREEN_PLAYERS] = {"players", players_screen, SCREEN_PLAYING, IS_FORM, NULL},
    [SCREEN_CONFIRM] = {"confirm", confirm_screen, SCREEN_PLAYERS, IS_FORM, confirm_screen_prepare},
    [SCREEN_HOST] = {"host", host_screen, SCREEN_PAUSE, IS_FORM, host_screen_prepare},
    [SCREEN_UPLOAD] = {"upload", upload_screen, SCREEN_PAUSE, IS_FORM, upload_screen_prepare},
    [SCREEN_JOIN] = {"join", join_screen, SCREEN_PAUSE, IS_FORM, join_screen_prepare},
    [SCREEN_CONNECTING] = {"connecting", connecting_screen, SCREEN_JOIN, IS_FORM | COVERS_WORLD, NULL},
    [SCREEN_PASSWORD] = {"password", password_screen, SCREEN_JOIN, IS_FORM, password_screen_prepare},
    [SCREEN_KEY_CHANGED] = {"key changed", key_changed_screen, SCREEN_JOIN, IS_FORM, NULL},
    [SCREEN_DISCONNECTED] = {"disconnected", disconnected_screen, SCREEN_JOIN, IS_FORM, NULL},
};

const char *screen_name(Screen screen)
{
    return screens[screen].name;
}

bool screen_is_form(Screen screen)
{
    return screens[screen].flags & IS_FORM;
}

bool screen_covers_world(Screen screen)
{
    return screens[screen].flags & COVERS_WORLD;
}

void screen_prepare(Play *play)
{
    if (screens[play->screen].prepare)
        screens[play->screen].prepare(play);
}

void screen_back(Play *play)
{
    const Screen back = play->screen == SCREEN_HELP ? play->screen_before_help : screens[play->screen].back;
    if (play->screen == SCREEN_CONNECTING)
        play->wish = WISH_CANCEL;
    if (back != play->screen && (play->replica.world || back == SCREEN_JOIN))
        play_open(play, back);
}

void screens_run(Play *play, UiInput input, const Prospect *prospect)
{
    Ui *ui = &play->ui;
    ui_begin(ui, play->width, play->height, input);
    play->icons.wanted.count = 0;
    if (!play->replica.world || screen_covers_world(play->screen))
        ui_box(ui, ui_screen(ui), (BoxStyle){.color = COLOR_RAISED, .lower_color = COLOR_PANEL});
    if (prospect && !play->hides_hud && screens[play->screen].flags & SHOWS_LABELS)
        hud_show_labels(play, prospect);
    if (screens[play->screen].show)
        screens[play->screen].show(play);
    else if (prospect && !play->hides_hud)
        hud_show(play, prospect);
    hud_show_toasts(play);
}

void screens_give(Play *play, UiInput input)
{
    // A screen that has just opened has yet to count its widgets, which the focus moves among.
    if (!play->ui.focusable_count)
        screens_run(play, (UiInput){0}, NULL);
    screens_run(play, input, NULL);
    if (play->ui.copied)
        SDL_SetClipboardText(play->ui.copied);
    free(play->ui.copied);
    play->ui.copied = NULL;
}
