#include "client/screens.h"

enum { BUTTON_HEIGHT = 44, BUTTON_GAP = 8 };

void keys_show(Ui *ui, Rect *row, const char *keys)
{
    ui_key_caps(ui, rect_cut_right(row, ui_key_caps_width(ui, keys)), keys);
}

static bool next_button(Ui *ui, Rect *room, const char *label)
{
    const Rect rect = rect_cut_top(room, BUTTON_HEIGHT);
    rect_cut_top(room, BUTTON_GAP);
    return ui_button(ui, rect, label);
}

static float buttons_height(int count)
{
    return (float)(count * (BUTTON_HEIGHT + BUTTON_GAP) - BUTTON_GAP);
}

// A little wall, which is the game's emblem.
static void show_emblem(Ui *ui, Rect rect)
{
    static const struct {
        float column, row;
        uint32_t color;
    } bricks[] = {{0, 2, 0xd8342c}, {2, 2, 0x2c7be0}, {4, 2, 0x3fae58},
                  {1, 1, 0xf4f4f0}, {3, 1, 0xf58220}, {2, 0, 0xffc82e}};
    const float stud = rect.width / 6;
    for (size_t i = 0; i < COUNT_OF(bricks); i++) {
        const Rect brick = {rect.x + stud * bricks[i].column, rect.y + stud * 1.2F * bricks[i].row, 2 * stud,
                            stud * 1.2F};
        ui_brick(ui, rect_inset(brick, 0.5F, 0.5F), 2, rgba_of(rgb_hex(bricks[i].color), 255));
    }
}

static void loading_screen(Play *play)
{
    Ui *ui = &play->ui;
    ui_box(ui, ui_screen(ui), (BoxStyle){.color = COLOR_RAISED, .lower_color = COLOR_PANEL});
    Rect room = rect_centred(ui_screen(ui), 720, 290);
    show_emblem(ui, rect_centred(rect_cut_top(&room, 108), 180, 108));
    ui_text(ui, rect_cut_top(&room, 100), "Brickyard",
            (TextStyle){52, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
    ui_progress_bar(ui, rect_centred(rect_cut_top(&room, 30), 360, 10), play->loaded);
    char line[TOAST_BYTES];
    snprintf(line, sizeof line, "Opening %s", play->title);
    ui_text(ui, rect_cut_top(&room, 36), line, TEXT_BODY(ALIGN_CENTRE));
}

static void pause_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, "Brickyard", 280, buttons_height(5));
    if (next_button(ui, &room, "Resume"))
        play_open(play, SCREEN_PLAYING);
    if (next_button(ui, &room, "Save"))
        replica_ask(&play->replica, MESSAGE_SAVE);
    if (next_button(ui, &room, binding_of(ACTION_RESPAWN)->title)) {
        replica_ask(&play->replica, MESSAGE_RESPAWN);
        play_open(play, SCREEN_PLAYING);
    }
    if (next_button(ui, &room, "Help"))
        play_open(play, SCREEN_HELP);
    if (next_button(ui, &room, play->replica.has_unsaved_changes ? "Save and quit" : "Quit"))
        play_leave(play);
    hud_show_status(play);
}

static void show_group(Ui *ui, Rect column, Group group)
{
    TextStyle heading = TEXT_STRONG(ALIGN_LEFT);
    heading.color = COLOR_ACCENT;
    ui_text(ui, rect_inset(rect_cut_top(&column, 30), 8, 0), group_title(group), heading);
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (binding_of(action)->group != group)
            continue;
        Rect row = rect_cut_top(&column, 30);
        if (count++ % 2 == 0)
            ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 16}, .radius = 6});
        row = rect_inset(row, 8, 0);
        char keys[KEYS_TEXT_BYTES];
        binding_keys(action, BINDING_MAX_TRIGGERS, keys);
        keys_show(ui, &row, keys);
        ui_text(ui, row, binding_of(action)->title, TEXT_BODY(ALIGN_LEFT));
    }
}

static void help_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, "How to play", 990, 450);
    Rect footer = rect_cut_bottom(&room, BUTTON_HEIGHT);
    for (Group group = 0; group < GROUP_COUNT; group++)
        show_group(ui, rect_cell(room, GROUP_COUNT, 1, 24, (int)group), group);
    if (ui_button(ui, rect_cut_right(&footer, 140), "Back"))
        play_open(play, play->screen_before_help);
    ui_text(ui, rect_inset(footer, 8, 0),
            "Move the mouse to look around. Your work is saved as you go, and when you quit.",
            (TextStyle){14, WEIGHT_REGULAR, COLOR_MUTED, ALIGN_LEFT});
}

static void leaving_screen(Play *play)
{
    Ui *ui = &play->ui;
    ui_text(ui, ui_dialog(ui, "Saving", 280, 24), "The game closes when it is done.", TEXT_BODY(ALIGN_LEFT));
}

static void save_failed_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, "Your world could not be saved", 480, 88 + buttons_height(3));
    ui_paragraph(ui, rect_cut_top(&room, 76), play->replica.save_failure.message,
                 (TextStyle){14, WEIGHT_REGULAR, COLOR_BAD, ALIGN_LEFT});
    rect_cut_top(&room, 12);
    if (next_button(ui, &room, "Try again"))
        play_leave(play);
    if (next_button(ui, &room, "Keep playing"))
        play_open(play, SCREEN_PLAYING);
    if (next_button(ui, &room, "Quit, and lose the changes"))
        play->has_ended = true;
}

static const struct {
    const char *name;
    void (*show)(Play *play); // NULL: the head-up display
} screens[SCREEN_COUNT] = {
    [SCREEN_LOADING] = {"loading", loading_screen},
    [SCREEN_PLAYING] = {"playing", NULL},
    [SCREEN_PAUSE] = {"menu", pause_screen},
    [SCREEN_HELP] = {"help", help_screen},
    [SCREEN_BRICKS] = {"bricks", bricks_screen},
    [SCREEN_COLORS] = {"colours", colors_screen},
    [SCREEN_LEAVING] = {"leaving", leaving_screen},
    [SCREEN_SAVE_FAILED] = {"save failed", save_failed_screen},
};

const char *screen_name(Screen screen)
{
    return screens[screen].name;
}

void screens_run(Play *play, UiInput input, const Prospect *prospect)
{
    ui_begin(&play->ui, play->width, play->height, input);
    play->icons.wanted.count = 0;
    if (screens[play->screen].show)
        screens[play->screen].show(play);
    else if (prospect && !play->hides_hud)
        hud_show(play, prospect);
    hud_show_toasts(play);
}
