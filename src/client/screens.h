// client/screens.h: describes the interface for whichever screen is open.
#pragma once

#include "client/play.h"

// Text that belongs to a place in the world. It borrows from the Play, until that next advances.
typedef struct {
    const char *text, *note; // the second may be NULL
    Rgb color, dot;
    float opacity;
    float x, y;        // of the middle of its lower edge, as fractions of the screen
    float depth;       // units
    bool stands_clear; // of others that do
    bool is_speaking;  // an icon has the dot's place
} Label;

// What the interface shows of the world: what the tools would do now, and who and what is in view.
typedef struct {
    Aim aim;
    EntityAim entity;
    bool has_preview;
    Preview preview;
    const char *handle;   // the title of the one that is pointed at or held, or NULL
    const ZoneSign *zone; // the smallest that the player is in, or NULL
    ARRAY(Label) labels;  // farthest first
} Prospect;

// One pass, which fills play->ui and acts on `input`. `prospect` may be NULL if it will not be drawn.
void screens_run(Play *play, UiInput input, const Prospect *prospect);
// A pass for one click or key. It also serves the clipboard.
void screens_give(Play *play, UiInput input);

void screen_prepare(Play *play); // when it has just opened
void screen_advance(Play *play);
void screen_finish(Play *play); // before another opens
void screen_back(Play *play);

const char *screen_name(Screen screen);
bool screen_is_form(Screen screen);     // see BINDING_IN_FORMS
bool screen_takes_input(Screen screen); // if not, it does not see keys come up either
bool screen_covers_world(Screen screen);
bool screen_needs_same_world(Screen screen); // it closes when that is replaced

// The parts, for screens.c.
void hud_show(Play *play, const Prospect *prospect);
void hud_show_labels(Play *play, const Prospect *prospect);
void hud_show_toasts(Play *play);
void status_show(Play *play, const ZoneSign *zone);
void statistics_show(Play *play);
void render_view_show(Play *play); // its figures
void traffic_show(Play *play);
void chat_show_recent(Play *play);
void wire_hud_show(Play *play);
void match_hud_show(Play *play);
void widgets_show(Play *play, bool are_buttons_live);
void bits_show(Ui *ui, Rect square, const FigureBit *bits);         // from their side
void terminal_show(Play *play, Rect row, const Terminal *terminal); // with its type or its value
void quickbar_show(Play *play, int *chosen); // a click chooses a slot there, or with NULL, takes it in hand
void tool_widget_show(Play *play, const Prospect *prospect);
void tool_show_picture(Ui *ui, Rect square, Tool tool, Rgb paint);
void emblem_show(Ui *ui, Rect rect);

void loading_screen(Play *play);
void pause_screen(Play *play);
void help_screen(Play *play);
void leaving_screen(Play *play);
void save_failed_screen(Play *play);
void main_screen(Play *play);
void main_screen_prepare(Play *play);
void tutorial_open(Play *play); // their own, where they left it
void catalog_screen(Play *play);
void catalog_screen_prepare(Play *play);
void colors_screen(Play *play);
void colors_screen_prepare(Play *play);
void colors_screen_follow_paint(Play *play); // brings its mixer to the colour in hand
void surfaces_page_show(Play *play, Rect room);
void tools_screen(Play *play);
void tools_screen_prepare(Play *play);
void tools_screen_release(Play *play); // of the key that opened it
void components_screen(Play *play);
void components_screen_prepare(Play *play);
void components_screen_finish(Play *play);
void ports_screen(Play *play);
void ports_screen_prepare(Play *play);
void finder_screen(Play *play);
void finder_screen_prepare(Play *play);
void prefab_screen(Play *play);
void prefab_screen_prepare(Play *play);
void prefab_screen_advance(Play *play);
void prefab_screen_finish(Play *play);
void history_screen(Play *play);
void history_screen_prepare(Play *play);
void history_screen_advance(Play *play);
void time_lapse_screen(Play *play);
void time_lapse_screen_prepare(Play *play);
void time_lapse_screen_advance(Play *play);
void time_lapse_screen_finish(Play *play);
void worlds_screen(Play *play);
void worlds_screen_prepare(Play *play);
void naming_screen(Play *play);
void naming_screen_prepare(Play *play);
void naming_screen_open_for(Play *play, int game); // a row of script/games.h
void revisions_screen(Play *play);
void discard_screen(Play *play);
void discard_screen_open(Play *play, const char *root, const char *path);
void settings_screen(Play *play);
void avatar_screen(Play *play);
void graphics_page_show(Play *play, Rect room);
void preferences_page_show(Play *play, Rect room, PreferencePage page);

bool settings_screen_shows_voice(const Play *play);
void environment_screen(Play *play);
void environment_screen_advance(Play *play);
void environment_screen_finish(Play *play);
void scores_screen(Play *play);
void mode_screen(Play *play);
void mode_screen_prepare(Play *play);
void mode_screen_advance(Play *play);
void mode_screen_finish(Play *play);
void question_screen(Play *play);
void question_screen_finish(Play *play);
void photo_screen(Play *play);
void photo_screen_prepare(Play *play);
void settings_screen_finish(Play *play);
bool settings_screen_listen(Play *play, Trigger trigger, bool is_repeat); // true if it was waiting for a key
void chat_screen(Play *play);
void players_screen(Play *play);
void confirm_screen(Play *play);
void confirm_screen_prepare(Play *play);
void host_screen(Play *play);
void host_screen_prepare(Play *play);
void upload_screen(Play *play);
void upload_screen_prepare(Play *play);
void join_screen(Play *play);
void join_screen_prepare(Play *play);
void connecting_screen(Play *play);
void password_screen(Play *play);
void password_screen_prepare(Play *play);
void key_changed_screen(Play *play);
void disconnected_screen(Play *play);
void gallery_screen(Play *play);
void gallery_screen_prepare(Play *play);
void item_screen(Play *play);
void publish_screen(Play *play);
bool transfer_show(Play *play, Rect row); // to or from a gallery; false if there is none

const char *material_title(MaterialId material);
const char *surface_title(const Packs *packs, const char *surface);
