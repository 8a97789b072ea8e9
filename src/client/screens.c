#include "client/screens.h"

#include "ui/widgets.h"

#include <SDL3/SDL_clipboard.h>
#include <string.h>

enum {
    IS_FORM = 1 << 0,
    COVERS_WORLD = 1 << 1,
    SHOWS_LABELS = 1 << 2,
    NEEDS_SAME_WORLD = 1 << 3,
    TAKES_NO_INPUT = 1 << 4,
};

static const struct {
    const char *name;
    void (*show)(Play *play); // NULL: the head-up display
    Screen back;
    unsigned flags;
    // Each may be NULL.
    void (*prepare)(Play *play), (*advance)(Play *play), (*finish)(Play *play);
} screens[SCREEN_COUNT] = {
    [SCREEN_LOADING] = {"loading", loading_screen, SCREEN_LOADING, COVERS_WORLD | TAKES_NO_INPUT,
                        .prepare = NULL},
    [SCREEN_PLAYING] = {"playing", NULL, SCREEN_PAUSE, SHOWS_LABELS, .prepare = NULL},
    [SCREEN_PAUSE] = {"menu", pause_screen, SCREEN_PLAYING, 0, .prepare = NULL},
    [SCREEN_HELP] = {"help", help_screen, SCREEN_PLAYING, IS_FORM, .prepare = NULL},
    [SCREEN_BRICKS] = {"catalog", catalog_screen, SCREEN_PLAYING, IS_FORM, .prepare = catalog_screen_prepare},
    [SCREEN_COLORS] = {"colours", colors_screen, SCREEN_PLAYING, 0, .prepare = colors_screen_prepare},
    [SCREEN_TOOLS] = {"tools", tools_screen, SCREEN_PLAYING, 0, .prepare = tools_screen_prepare},
    [SCREEN_COMPONENTS] = {"components", components_screen, SCREEN_PLAYING, IS_FORM | NEEDS_SAME_WORLD,
                           components_screen_prepare, NULL, components_screen_finish},
    [SCREEN_PORTS] = {"ports", ports_screen, SCREEN_PLAYING, IS_FORM | NEEDS_SAME_WORLD,
                      .prepare = ports_screen_prepare},
    [SCREEN_FINDER] = {"finder", finder_screen, SCREEN_PLAYING, NEEDS_SAME_WORLD,
                       .prepare = finder_screen_prepare},
    [SCREEN_ENVIRONMENT] = {"environment", environment_screen, SCREEN_PLAYING, NEEDS_SAME_WORLD, NULL,
                            environment_screen_advance, environment_screen_finish},
    [SCREEN_SCORES] = {"scores", scores_screen, SCREEN_PLAYING, NEEDS_SAME_WORLD, .prepare = NULL},
    [SCREEN_MODE] = {"game mode", mode_screen, SCREEN_PLAYING, IS_FORM | NEEDS_SAME_WORLD,
                     mode_screen_prepare, mode_screen_advance, mode_screen_finish},
    [SCREEN_QUESTION] = {"question", question_screen, SCREEN_PLAYING, IS_FORM | NEEDS_SAME_WORLD,
                         .finish = question_screen_finish},
    [SCREEN_PHOTO] = {"photo", photo_screen, SCREEN_PLAYING, NEEDS_SAME_WORLD,
                      .prepare = photo_screen_prepare},
    [SCREEN_PREFAB] = {"prefab", prefab_screen, SCREEN_PLAYING, IS_FORM | NEEDS_SAME_WORLD,
                       prefab_screen_prepare, prefab_screen_advance, prefab_screen_finish},
    [SCREEN_HISTORY] = {"history", history_screen, SCREEN_PLAYING, NEEDS_SAME_WORLD, history_screen_prepare,
                        history_screen_advance, NULL},
    [SCREEN_TIME_LAPSE] = {"time-lapse", time_lapse_screen, SCREEN_HISTORY, NEEDS_SAME_WORLD,
                           time_lapse_screen_prepare, time_lapse_screen_advance, time_lapse_screen_finish},
    [SCREEN_MAIN] = {"main menu", main_screen, SCREEN_MAIN, IS_FORM, .prepare = main_screen_prepare},
    [SCREEN_WORLDS] = {"worlds", worlds_screen, SCREEN_PAUSE, IS_FORM, .prepare = worlds_screen_prepare},
    [SCREEN_NEW_WORLD] = {"new world", naming_screen, SCREEN_WORLDS, IS_FORM,
                          .prepare = naming_screen_prepare},
    [SCREEN_NEW_FOLDER] = {"new folder", naming_screen, SCREEN_WORLDS, IS_FORM,
                           .prepare = naming_screen_prepare},
    [SCREEN_REVISIONS] = {"revisions", revisions_screen, SCREEN_WORLDS, IS_FORM, .prepare = NULL},
    [SCREEN_DISCARD] = {"discard", discard_screen, SCREEN_WORLDS, IS_FORM, .prepare = NULL},
    [SCREEN_SETTINGS] = {"settings", settings_screen, SCREEN_PAUSE, IS_FORM,
                         .finish = settings_screen_finish},
    [SCREEN_AVATAR] = {"avatar", avatar_screen, SCREEN_PAUSE, IS_FORM, .prepare = fitting_open},
    [SCREEN_LEAVING] = {"leaving", leaving_screen, SCREEN_LEAVING, TAKES_NO_INPUT, .prepare = NULL},
    [SCREEN_SAVE_FAILED] = {"save failed", save_failed_screen, SCREEN_PLAYING, 0, .prepare = NULL},
    [SCREEN_CHAT] = {"chat", chat_screen, SCREEN_PLAYING, IS_FORM | SHOWS_LABELS, .prepare = NULL},
    [SCREEN_PLAYERS] = {"players", players_screen, SCREEN_PLAYING, IS_FORM, .prepare = NULL},
    [SCREEN_CONFIRM] = {"confirm", confirm_screen, SCREEN_PLAYERS, IS_FORM,
                        .prepare = confirm_screen_prepare},
    [SCREEN_HOST] = {"host", host_screen, SCREEN_PAUSE, IS_FORM, .prepare = host_screen_prepare},
    [SCREEN_UPLOAD] = {"upload", upload_screen, SCREEN_PAUSE, IS_FORM, .prepare = upload_screen_prepare},
    [SCREEN_JOIN] = {"join", join_screen, SCREEN_PAUSE, IS_FORM, .prepare = join_screen_prepare},
    [SCREEN_CONNECTING] = {"connecting", connecting_screen, SCREEN_JOIN, IS_FORM | COVERS_WORLD,
                           .prepare = NULL},
    [SCREEN_PASSWORD] = {"password", password_screen, SCREEN_JOIN, IS_FORM,
                         .prepare = password_screen_prepare},
    [SCREEN_KEY_CHANGED] = {"key changed", key_changed_screen, SCREEN_JOIN, IS_FORM, .prepare = NULL},
    [SCREEN_DISCONNECTED] = {"disconnected", disconnected_screen, SCREEN_JOIN, IS_FORM, .prepare = NULL},
    [SCREEN_GALLERY] = {"gallery", gallery_screen, SCREEN_PAUSE, IS_FORM, .prepare = gallery_screen_prepare},
    [SCREEN_ITEM] = {"item", item_screen, SCREEN_GALLERY, IS_FORM, .prepare = NULL},
    [SCREEN_PUBLISH] = {"publish", publish_screen, SCREEN_GALLERY, IS_FORM, .finish = offering_free},
};

const char *screen_name(Screen screen)
{
    return screens[screen].name;
}

bool screen_is_form(Screen screen)
{
    return screens[screen].flags & IS_FORM;
}

bool screen_takes_input(Screen screen)
{
    return !(screens[screen].flags & TAKES_NO_INPUT);
}

bool screen_needs_same_world(Screen screen)
{
    return screens[screen].flags & NEEDS_SAME_WORLD;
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

void screen_advance(Play *play)
{
    if (screens[play->screen].advance)
        screens[play->screen].advance(play);
}

void screen_finish(Play *play)
{
    if (screens[play->screen].finish)
        screens[play->screen].finish(play);
}

static Screen screen_behind(const Play *play)
{
    const char *root = play->browsing.filing.doomed_root;
    if (play->screen == SCREEN_DISCARD && root && strcmp(root, PREFABS_FOLDER) == 0)
        return SCREEN_BRICKS;
    return play->screen == SCREEN_HELP ? play->screen_before : screens[play->screen].back;
}

void screen_back(Play *play)
{
    const Screen back = screen_behind(play);
    if (play->screen == SCREEN_CONNECTING)
        play->wish = WISH_CANCEL;
    if (back == play->screen)
        return;
    if (play->replica.world || (back != SCREEN_PAUSE && back != SCREEN_PLAYING))
        play_open(play, back);
    else if (play->backdrop)
        play_open(play, SCREEN_MAIN);
    else
        play->wish = WISH_MENU;
}

void screens_run(Play *play, UiInput input, const Prospect *prospect)
{
    Ui *ui = &play->ui;
    ui_begin(ui, play->width, play->height, input);
    play->icons.wanted.count = 0;
    if (!play_shown_world(play) || screen_covers_world(play->screen))
        ui_box(ui, ui_screen(ui), (BoxStyle){.color = COLOR_RAISED, .lower_color = COLOR_PANEL});
    if (prospect && !play->hides_hud && screens[play->screen].flags & SHOWS_LABELS)
        hud_show_labels(play, prospect);
    if (screens[play->screen].show)
        screens[play->screen].show(play);
    else if (prospect && !play->hides_hud)
        hud_show(play, prospect);
    hud_show_toasts(play);
    if (play->controls.pad.moves_pointer && play->screen != SCREEN_PLAYING && play->screen != SCREEN_TOOLS) {
        const Rect at = {input.pointer_x / ui->scale, input.pointer_y / ui->scale, 0, 0};
        ui_dot(ui, at, 18, COLOR_INK);
        ui_dot(ui, at, 13, COLOR_WHITE);
    }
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
