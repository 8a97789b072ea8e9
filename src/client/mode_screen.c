// The screen that chooses a game, or makes one from settings alone.
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "formats/mode_file.h"
#include "platform/clock.h"
#include "script/games.h"

enum { WIDTH = 900, ROW_HEIGHT = 38, ROWS = 9, CONTROL_WIDTH = 200, PAGE_HEIGHT = 44 + ROWS * ROW_HEIGHT };
#define REST_NS (NS_PER_SECOND * 2 / 3)

static const ModeField *fields_of_page(const Matching *matching)
{
    return matching->page == MODE_PAGE_RULES ? mode_fields() : team_fields();
}

static void *holder_in(Mode *mode, const Matching *matching)
{
    return matching->page == MODE_PAGE_RULES ? (void *)mode : &mode->teams[matching->team];
}

static bool is_typed(const ModeField *field)
{
    return field->kind == MODE_TEXT || field->kind == MODE_WEAPONS;
}

static void fill_texts(Matching *matching)
{
    Field *text = matching->texts;
    for (const ModeField *field = fields_of_page(matching); field->key; field++)
        if (is_typed(field))
            field_set(text++, mode_field_text(holder_in(&matching->draft, matching), field).text);
}

void mode_screen_prepare(Play *play)
{
    Matching *matching = &play->matching;
    const MatchView *view = &play->replica.match;
    matching->draft = matching->sent = view->modes ? view->mode : mode_default();
    matching->modes = view->modes;
    matching->team = (TeamId)int_min(matching->team, matching->draft.team_count);
    matching->changed_at = 0;
    fill_texts(matching);
}

// The name goes last, since the others' commands use the old one.
void mode_screen_finish(Play *play)
{
    Matching *matching = &play->matching;
    const ModeField *first = fields_of_page(matching), *field = first;
    while (field->key)
        field++;
    while (matching->changed_at && field-- > first) {
        const ModeText text = mode_field_text(holder_in(&matching->draft, matching), field);
        if (strcmp(text.text, mode_field_text(holder_in(&matching->sent, matching), field).text) == 0)
            continue;
        char *change = text_format("%s %s", field->key, *text.text ? text.text : "-");
        if (matching->page == MODE_PAGE_RULES)
            say_with_word(play, "/mode", "set", change);
        else
            say_with_word(play, "/team set", matching->sent.teams[matching->team].name, change);
        free(change);
    }
    matching->sent = matching->draft;
    matching->changed_at = 0;
}

void mode_screen_advance(Play *play)
{
    Matching *matching = &play->matching;
    if (matching->changed_at && !play->pointer.is_held && play->now - matching->changed_at > REST_NS)
        mode_screen_finish(play);
    if (matching->changed_at || matching->modes == play->replica.match.modes)
        return;
    matching->modes = play->replica.match.modes;
    if (!modes_equal(&matching->draft, &play->replica.match.mode))
        mode_screen_prepare(play);
}

static bool show_colors(Ui *ui, Rect control, ModeText *text)
{
    Mode all = mode_default();
    bool is_chosen = false;
    for (int i = 0; !mode_add_team(&all, "", NULL); i++) {
        const Rect tile = rect_inset(rect_cell(control, MOST_TEAMS, 1, 2, i), 0, 7);
        const ModeText color =
            mode_field_text(&all.teams[i + 1], mode_field_find(team_fields(), "color", NULL));
        if (ui_tile(ui, tile, strcmp(color.text, text->text) == 0)) {
            *text = color;
            is_chosen = true;
        }
        ui_dot(ui, tile, 15, rgba_of(all.teams[i + 1].color, 255));
    }
    return is_chosen;
}

// Returns whether the person has changed it, to `text`.
static bool show_control(Ui *ui, Rect control, const void *holder, const ModeField *field, Field *typed,
                         ModeText *text)
{
    *text = mode_field_text(holder, field);
    if (field->kind == MODE_COLOR)
        return show_colors(ui, control, text);
    if (is_typed(field)) {
        ui_field(ui, rect_inset(control, 0, 4), typed, field->kind == MODE_WEAPONS ? "pistol,sword" : "");
        const bool differs = strncmp(typed->text, text->text, (size_t)field->most) != 0;
        snprintf(text->text, sizeof text->text, "%.*s", field->most, typed->text);
        return differs;
    }
    const int32_t before = mode_field_number(holder, field);
    int32_t number = before;
    if (field->kind == MODE_FLAG) {
        bool is_on = before;
        ui_toggle(ui, control, &is_on);
        number = is_on;
    } else if (field->kind == MODE_NUMBER) {
        const float step = field->slider > 400 ? 15 : field->slider > 100 ? 10 : 1;
        float value = (float)before;
        ui_text(ui, rect_cut_right(&control, 44), text->text, TEXT_STRONG(ALIGN_RIGHT));
        if (ui_slider(ui, control, &value, 0, (float)int_max(field->slider, before), step))
            number = int_max((int32_t)(roundf(value / step) * step), field->least);
    }
    for (int i = 0; field->kind == MODE_CHOICE && i <= field->most; i++)
        number = ui_tab(ui, rect_inset(rect_cell(control, field->most + 1, 1, 4, i), 0, 5),
                        _(field->choices[i]), i == before)
                     ? i
                     : number;
    if (field->kind == MODE_CHOICE)
        snprintf(text->text, sizeof text->text, "%s", field->choices[number]);
    else
        snprintf(text->text, sizeof text->text, "%d", number);
    return number != before;
}

static void show_fields(Play *play, Rect room, Rect note)
{
    Ui *ui = &play->ui;
    Matching *matching = &play->matching;
    Rect columns[] = {rect_cell(room, 2, 1, 16, 0), rect_cell(room, 2, 1, 16, 1)};
    Field *typed = matching->texts;
    Error problem = {0};
    const char *help =
        replica_may(&play->replica, PERMISSION_MODE) ? "" : _("You may not change the game mode here.");
    for (const ModeField *first = fields_of_page(matching), *field = first; field->key;
         typed += is_typed(field++)) {
        Rect row = striped_row(ui, &columns[(field - first) / ROWS], ROW_HEIGHT, (int)(field - first));
        help = !*help && ui_is_hovered(ui, row) ? field->help : help;
        const Rect control = rect_cut_right(&row, field->kind == MODE_FLAG ? 60
                                                  : is_typed(field)        ? 300
                                                                           : CONTROL_WIDTH);
        ui_text(ui, row, _(field->title), TEXT_BODY(ALIGN_LEFT));
        Mode changed = matching->draft;
        ModeText text;
        if (show_control(ui, control, holder_in(&changed, matching), field, typed, &text) &&
            replica_may(&play->replica, PERMISSION_MODE) &&
            !mode_field_set(holder_in(&changed, matching), field, text.text, &problem) &&
            !mode_check(&changed, &problem)) {
            matching->draft = changed;
            matching->changed_at = play->now;
        }
    }
    if (problem.code)
        problem_show(ui, note, &problem);
    else
        ui_text(ui, note, TOLD(help), TEXT_NOTE(ALIGN_LEFT));
}

static void turn_to(Play *play, ModePage page, int team)
{
    mode_screen_finish(play);
    play->matching.page = page;
    play->matching.team = (TeamId)team;
    fill_texts(&play->matching);
}

static void show_team_tabs(Play *play, Rect row)
{
    static const char *const names[MOST_TEAMS] = {"Red",    "Blue",   "Green", "Yellow",
                                                  "Purple", "Orange", "Cyan",  "Pink"};
    Ui *ui = &play->ui;
    Matching *matching = &play->matching;
    const Mode *mode = &matching->draft;
    const Rect buttons = rect_cut_right(&row, 230);
    for (int team = 0; team <= mode->team_count; team++)
        if (ui_tab(ui, rect_cell(rect_inset(row, 0, 2), int_max(mode->team_count + 1, 5), 1, 6, team),
                   TOLD(mode->teams[team].name), team == matching->team))
            turn_to(play, MODE_PAGE_TEAMS, team);
    if (ui_button(ui, rect_inset(row_part(buttons, 2, 0), 4, 0), _("Add a team"))) {
        int free_name = mode->team_count % MOST_TEAMS;
        for (int tries = 0; tries < MOST_TEAMS && !mode_find_team(mode, names[free_name], &(TeamId){0}, NULL);
             tries++)
            free_name = (free_name + 1) % MOST_TEAMS;
        mode_screen_finish(play);
        say_with_word(play, "/team add", names[free_name], "");
    }
    if (matching->team && ui_button(ui, row_part(buttons, 2, 1), _("Remove"))) {
        mode_screen_finish(play);
        say_with_word(play, "/team remove", mode->teams[matching->team].name, "");
    }
}

static void show_games(Play *play, Rect room, Rect note)
{
    Ui *ui = &play->ui;
    for (int i = 0; strcmp(stock_game_at((size_t)i)->key, TUTORIAL_KEY) != 0; i++) {
        const StockGame *game = stock_game_at((size_t)i);
        Mode mode;
        if (mode_parse((Bytes){(const uint8_t *)game->settings, strlen(game->settings)}, &mode, NULL))
            continue;
        Rect card = rect_cell(room, 3, 2, 10, i);
        ui_well(ui, card, play->matching.draft.is_on && strcmp(mode.name, play->matching.draft.name) == 0);
        card = rect_inset(card, 14, 10);
        ui_text(ui, rect_cut_top(&card, 28), _(game->title), TEXT_STRONG(ALIGN_LEFT));
        const Rect row = rect_cut_bottom(&card, 36);
        ui_paragraph(ui, card, TOLD(mode.about), TEXT_NOTE(ALIGN_LEFT));
        if (ui_button(ui, row_part(row, 2, 0), _("Play it here"))) {
            say_with_word(play, "/mode use", game->key, "");
            play_open(play, SCREEN_PLAYING);
        }
        if (!replica_is_remote(&play->replica) && ui_button(ui, row_part(row, 2, 1), _("On its map")))
            naming_screen_open_for(play, i);
    }
    ui_text(ui, note,
            _("Or make your own under Rules and Teams. Here, players start from this world's spawn points."),
            TEXT_NOTE(ALIGN_LEFT));
}

void mode_screen(Play *play)
{
    static const char *const pages[MODE_PAGE_COUNT] = {N_("Games"), N_("Rules"), N_("Teams")};
    Ui *ui = &play->ui;
    Matching *matching = &play->matching;
    Rect room = ui_dialog(ui, _("Game mode"), WIDTH, 44 + PAGE_HEIGHT + PROBLEM_HEIGHT + rows_height(1) + 8);
    const Rect footer = footer_row(&room), note = rect_cut_bottom(&room, PROBLEM_HEIGHT),
               tabs = rect_cut_top(&room, 32);
    rect_cut_top(&room, 12);
    for (ModePage page = 0; page < MODE_PAGE_COUNT; page++)
        if (ui_tab(ui, rect_cell(tabs, MODE_PAGE_COUNT, 1, 6, (int)page), _(pages[page]),
                   page == matching->page))
            turn_to(play, page, matching->team);
    if (matching->page == MODE_PAGE_TEAMS)
        show_team_tabs(play, rect_inset(rect_moved(rect_cut_top(&room, 44), 0, -4), 0, 4));
    (matching->page == MODE_PAGE_GAMES ? show_games : show_fields)(play, room, note);
    static const struct {
        const char *title, *command;
    } buttons[] = {
        {N_("Undo"), "/mode undo"}, {N_("No game"), "/mode clear"}, {N_("Next round"), "/round next"}};
    for (int i = 0; i < (int)COUNT_OF(buttons); i++)
        if (ui_button(ui, row_part(footer, 4, i), _(buttons[i].title))) {
            mode_screen_finish(play);
            replica_say(&play->replica, buttons[i].command);
        }
    if (ui_button(ui, row_part(footer, 4, 3), _("Done")))
        screen_back(play);
}
