// What shows of a round: the teams' scores and the clock, its beginning and its end, and the leaderboard.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "platform/clock.h"
#include "world/emblems.h"

enum {
    CHIP_WIDTH = 132,
    CLOCK_WIDTH = 84,
    STRIP_HEIGHT = 34,
    ROW_HEIGHT = 28,
    BOARD_WIDTH = 680,
    BOARD_ROWS = 11,
    COLUMN_WIDTH = 66
};
#define OPENING_SECONDS 6.0F

static int count_in(const MatchView *view, int team)
{
    int count = 0;
    for (size_t i = 0; i < view->standings.rows.count; i++)
        count += view->standings.rows.items[i].team == team && !view->standings.rows.items[i].is_out;
    return count;
}

static void show_chip(Ui *ui, Rect chip, const char *title, int figure, Rgb color, bool is_own)
{
    char text[16];
    snprintf(text, sizeof text, "%d", figure);
    ui_plate(ui, chip);
    ui_box(ui, (Rect){chip.x + 4, chip.y + chip.height - 5, chip.width - 8, 3},
           (BoxStyle){.color = rgba_of(color, 255), .radius = 1.5F});
    if (is_own)
        ui_box(ui, chip,
               (BoxStyle){.color = rgba_of(color_for_name(color), 255), .radius = 8, .border = 1.5F});
    chip = rect_moved(rect_inset(chip, 10, 0), 0, -1);
    const TextStyle style = {18, WEIGHT_BOLD, COLOR_TEXT, ALIGN_RIGHT};
    ui_text(ui, rect_cut_right(&chip, ui_text_width(ui, text, style) + 6), text, style);
    ui_text(ui, chip, TOLD(title), TEXT_BODY(ALIGN_LEFT));
}

// Where the last one in wins, what counts is how many are left.
static void show_strip(Play *play, Standing own)
{
    Ui *ui = &play->ui;
    const MatchView *view = &play->replica.match;
    const Mode *mode = &view->mode;
    const int seconds =
                  view->standings.round.phase == ROUND_PLAYING ? match_view_seconds(view, play->now) : -1,
              chips = mode->team_count + (!mode->team_count && (mode->last_wins || mode->score_to_win));
    const float each = float_min(CHIP_WIDTH, 560 / (float)int_max(chips, 1)),
                width = (float)chips * (each + 6) + (seconds >= 0 ? CLOCK_WIDTH + 6 : 0) - 6;
    Rect strip = {(ui->width - width) / 2, HUD_MARGIN, width + 6, STRIP_HEIGHT};
    for (int i = 0; i <= chips; i++) {
        if (i == (chips + 1) / 2 && seconds >= 0) {
            char clock[24];
            const Rect plate = rect_cut_left(&strip, CLOCK_WIDTH);
            snprintf(clock, sizeof clock, "%d:%02d", seconds / 60, seconds % 60);
            ui_plate(ui, plate);
            ui_text(ui, plate, clock,
                    (TextStyle){18, WEIGHT_BOLD, seconds <= 10 ? COLOR_BAD : COLOR_TEXT, ALIGN_CENTRE});
            rect_cut_left(&strip, 6);
        }
        if (i == chips)
            break;
        const int team = mode->team_count ? i + 1 : TEAM_NONE;
        show_chip(ui, rect_cut_left(&strip, each),
                  team              ? mode->teams[team].name
                  : mode->last_wins ? _("Still in")
                                    : _("Score"),
                  mode->last_wins
                      ? count_in(view, team)
                      : (team ? view->standings.round.team_scores[team] : own.scores).of[COLUMN_SCORE],
                  mode->teams[team].color, team && team == own.team);
        rect_cut_left(&strip, 6);
    }
}

static void show_banner(Play *play, const char *title, Rgba color, const char *text, const char *note)
{
    Ui *ui = &play->ui;
    const TextStyle style = {16, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_CENTRE};
    const Phrase said = phrase_among(&play->replica.roster, text);
    const float words = ui_paragraph_height(ui, (Rect){0, 0, 520, 66}, said.text, style);
    Rect plate = {(ui->width - 560) / 2, 150, 560, (*note ? 94.0F : 78.0F) + words};
    ui_plate(ui, plate);
    plate = rect_inset(plate, 20, 8);
    ui_text(ui, rect_cut_top(&plate, 50), TOLD(title), (TextStyle){32, WEIGHT_BOLD, color, ALIGN_CENTRE});
    ui_paragraph(ui, rect_cut_top(&plate, words), said.text, style);
    ui_text(ui, plate, note, TEXT_NOTE(ALIGN_CENTRE));
}

static void show_phase(Play *play, Standing own)
{
    const MatchView *view = &play->replica.match;
    const Round *round = &view->standings.round;
    const float age = (float)(play->now - view->phase_at) / NS_PER_SECOND;
    char note[2 * PHRASE_BYTES];
    if (round->phase == ROUND_OVER) {
        const bool has_won =
                       round->winner.team ? round->winner.team == own.team : round->winner.player == own.id,
                   is_neutral = own.team == TEAM_BUILDERS;
        snprintf(note, sizeof note, _("The next round begins in %d"),
                 int_max(match_view_seconds(view, play->now), 1));
        show_banner(play,
                    has_won      ? _("You won!")
                    : is_neutral ? _("The round is over")
                                 : _("You lost"),
                    has_won      ? COLOR_GOOD
                    : is_neutral ? COLOR_TEXT
                                 : COLOR_BAD,
                    round->verdict, note);
    } else if (round->phase == ROUND_WAITING && own.team != TEAM_BUILDERS) {
        snprintf(note, sizeof note, _("People needed: %d"), view->mode.least_players);
        show_banner(play, view->mode.name, COLOR_TEXT, _("Waiting for players"), note);
    } else if (round->phase == ROUND_PLAYING && age < OPENING_SECONDS) {
        snprintf(note, sizeof note, own.team ? _("Round %u. Your team: %s") : _("Round %u%.0s"), round->round,
                 TOLD(view->mode.teams[own.team].name));
        play->ui.opacity = float_min(OPENING_SECONDS - age, 1);
        show_banner(play, view->mode.name,
                    own.team ? rgba_of(color_for_name(view->mode.teams[own.team].color), 255) : COLOR_ACCENT,
                    view->mode.about, own.team || round->round > 1 ? note : "");
        play->ui.opacity = 1;
    }
}

static void show_lives(Ui *ui, int lives)
{
    Rect plate = {HUD_MARGIN, 112, 84, 32};
    ui_plate(ui, plate);
    bits_show(ui, rect_moved(rect_cut_left(&plate, 32), 6, 0), icon_bits("heart"));
    char text[16];
    snprintf(text, sizeof text, "× %d", lives);
    ui_text(ui, plate, text, TEXT_STRONG(ALIGN_CENTRE));
}

void match_hud_show(Play *play)
{
    const MatchView *view = &play->replica.match;
    const Standing own = match_view_standing(view, play->replica.player);
    if (!view->mode.is_on)
        return;
    show_strip(play, own);
    show_phase(play, own);
    if (own.lives && view->mode.teams[own.team].lives != 1)
        show_lives(&play->ui, own.lives);
}

static int by_team_and_score(const void *first, const void *second)
{
    const Standing *a = first, *b = second;
    return a->team != b->team ? COMPARE(a->team, b->team)
           : a->scores.of[COLUMN_SCORE] != b->scores.of[COLUMN_SCORE]
               ? COMPARE(b->scores.of[COLUMN_SCORE], a->scores.of[COLUMN_SCORE])
               : COMPARE(a->id, b->id);
}

// A row with no id is its team's.
static void show_row(Play *play, Rect row, const Standing *standing)
{
    Ui *ui = &play->ui;
    const MatchView *view = &play->replica.match;
    const Fellow *fellow = roster_find(&play->replica.roster, standing->id);
    const Team *team = &view->mode.teams[standing->team];
    TextStyle style = {14, standing->id ? WEIGHT_REGULAR : WEIGHT_BOLD,
                       !standing->id                          ? rgba_of(color_for_name(team->color), 255)
                       : standing->id == play->replica.player ? COLOR_ACCENT
                       : standing->is_out                     ? COLOR_FAINT
                                                              : COLOR_TEXT,
                       ALIGN_RIGHT};
    for (int column = view->standings.round.column_count; column--;) {
        char text[16];
        snprintf(text, sizeof text, "%d", standing->scores.of[column]);
        ui_text(ui, rect_cut_right(&row, COLUMN_WIDTH), text, style);
    }
    ui_text(ui, rect_cut_right(&row, 60), standing->is_out ? _("is out") : "", TEXT_SMALL(ALIGN_RIGHT));
    style.align = ALIGN_LEFT;
    rect_cut_left(&row, standing->id && standing->team ? 14 : 0);
    ui_text(ui, row, !standing->id ? TOLD(team->name) : fellow ? fellow->entry.name : "", style);
}

static void show_board(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    const MatchView *view = &play->replica.match;
    const Round *round = &view->standings.round;
    ARRAY(Standing) people = {0}, rows = {0};
    array_copy(&people, &view->standings.rows);
    array_sort(&people, by_team_and_score);
    for (size_t i = 0; i < people.count; i++) {
        const TeamId team = people.items[i].team;
        if (team && (!i || people.items[i - 1].team != team))
            array_push(&rows, (Standing){.team = team, .scores = round->team_scores[team]});
        array_push(&rows, people.items[i]);
    }
    Rect heading = rect_cut_top(&room, 22);
    ui_scroll(ui, &room, &play->matching.scores, (int)rows.count, BOARD_ROWS);
    heading = rect_inset((Rect){room.x, heading.y, room.width, heading.height}, 10, 0);
    for (int column = round->column_count; column--;)
        ui_text(ui, rect_cut_right(&heading, COLUMN_WIDTH), TOLD(round->columns[column]),
                TEXT_SMALL(ALIGN_RIGHT));
    for (int i = 0, first = play->matching.scores.first;
         rows.items && i < BOARD_ROWS && first + i < (int)rows.count; i++)
        show_row(play, striped_row(ui, &room, ROW_HEIGHT, i), &rows.items[first + i]);
    array_free(&people);
    array_free(&rows);
}

static void show_teams(Play *play, Rect row)
{
    const Mode *mode = &play->replica.match.mode;
    const TeamId own = match_view_standing(&play->replica.match, play->replica.player).team;
    const int sides = int_max(mode->team_count, 1),
              count = sides + replica_may(&play->replica, PERMISSION_MODE);
    for (int i = 0; mode->is_on && count > 1 && i < count; i++) {
        const int team = i == sides ? TEAM_BUILDERS : mode->team_count ? i + 1 : TEAM_NONE;
        if (!ui_tab(&play->ui, rect_cell(row, count, 1, 6, i), TOLD(mode->teams[team].name), team == own) ||
            team == own)
            continue;
        say_with_word(play, "/team join", mode->teams[team].name, "");
        play_open(play, SCREEN_PLAYING);
    }
}

void scores_screen(Play *play)
{
    Ui *ui = &play->ui;
    const MatchView *view = &play->replica.match;
    char title[2 * PHRASE_BYTES];
    snprintf(title, sizeof title, _("%s, round %u"), TOLD(view->mode.name), view->standings.round.round);
    Rect room = ui_dialog(ui, view->mode.is_on ? title : _("Scores"), BOARD_WIDTH,
                          40 + 22 + BOARD_ROWS * ROW_HEIGHT + 52 + rows_height(1));
    const Rect footer = footer_row(&room), teams = rect_cut_bottom(&room, 34);
    ui_paragraph(ui, rect_cut_top(&room, 40), TOLD(view->mode.about), TEXT_NOTE(ALIGN_LEFT));
    show_board(play, room);
    if (ui_button(ui, row_part(footer, 3, 0), _("Back")))
        screen_back(play);
    if (ui_button(ui, row_part(footer, 3, 1), _("Players")))
        play_open(play, SCREEN_PLAYERS);
    if (ui_button(ui, row_part(footer, 3, 2), _("Game mode")))
        play_open(play, SCREEN_MODE);
    show_teams(play, teams);
    widgets_show(play, true);
}
