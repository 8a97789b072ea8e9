// The player's worlds: choosing one, making one, its revisions, and discarding it.
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "game/starter.h"
#include "platform/file.h"
#include "server/keeping/places.h"

#include "client/phrases.h"
#include "formats/mode_file.h"
#include "game/hamlet.h"
#include "platform/clock.h"
#include "script/games.h"
#include <string.h>

enum { ROW_HEIGHT = 36 };
enum { START_BARE, START_BRICKS, START_PARTS, START_GAMES }; // the games follow
enum { START_COLUMNS = 3, START_ROWS = 4, ABOUT_HEIGHT = 44, STARTS_HEIGHT = 168 + ABOUT_HEIGHT };

static const char *folder_of(const Filing *filing)
{
    return filing->folder ? filing->folder : "";
}

void worlds_screen_prepare(Play *play)
{
    Filing *filing = &play->browsing.filing;
    filing->problem = (Error){0};
    if (*filing->search.text)
        save_files_search(WORLDS_FOLDER, filing->search.text, &filing->files);
    else
        save_files_list(WORLDS_FOLDER, folder_of(filing), &filing->files);
}

// Takes the text.
static void go_into(Play *play, char *folder)
{
    Filing *filing = &play->browsing.filing;
    free(filing->folder);
    filing->folder = folder;
    filing->list = (List){0};
    field_set(&filing->search, "");
    worlds_screen_prepare(play);
}

static void go_up(Play *play)
{
    const char *folder = play->browsing.filing.folder;
    char *trimmed = text_from_bytes(folder, strlen(folder) - 1);
    go_into(play, path_folder(trimmed));
    free(trimmed);
}

// Takes the text.
static void open_world(Play *play, char *whole_path)
{
    snprintf(play->trip.file, sizeof play->trip.file, "%s", whole_path);
    free(whole_path);
    play_leave(play, WISH_OPEN);
}

static void show_file(Ui *ui, Rect row, const SaveFile *file, size_t known)
{
    row = rect_inset(row, 10, 0);
    const Rect picture = rect_centred(rect_cut_left(&row, 24), 20, 13);
    rect_cut_left(&row, 8);
    char text[256];
    if (file->is_folder) {
        ui_box(ui, (Rect){picture.x, picture.y - 3, 9, 6}, (BoxStyle){.color = COLOR_MUTED, .radius = 2});
        ui_box(ui, picture, (BoxStyle){.color = COLOR_MUTED, .radius = 2});
    } else {
        ui_brick(ui, rect_moved(picture, 0, 1), 2, COLOR_ACCENT);
        snprintf(text, sizeof text, file->bytes < 1000000 ? _("%.0f kB") : _("%.1f MB"),
                 (double)file->bytes / (file->bytes < 1000000 ? 1e3 : 1e6));
        ui_text(ui, rect_cut_right(&row, 80), text, TEXT_SMALL(ALIGN_RIGHT));
        ui_text(ui, rect_cut_right(&row, 130), time_text(file->changed_at).text, TEXT_SMALL(ALIGN_RIGHT));
    }
    const char *name = file->path + known;
    const size_t hidden =
        file->is_folder ? 1 : (text_ends_with_any_case(name, WORLD_EXTENSION) ? strlen(WORLD_EXTENSION) : 0);
    snprintf(text, sizeof text, "%.*s", (int)(strlen(name) - hidden), name);
    text_make_printable(text);
    ui_text(ui, row, text, TEXT_STRONG(ALIGN_LEFT));
}

static void show_revisions_of(Play *play, const SaveFile *file)
{
    Filing *filing = &play->browsing.filing;
    char *whole = save_file_path(WORLDS_FOLDER, file->path);
    revision_list_free(&filing->revisions);
    filing->revision_list = (List){0};
    if (world_file_revisions(whole, &filing->revisions, &filing->problem) == ERR_NONE)
        play_open(play, SCREEN_REVISIONS);
    free(whole);
}

static void show_commands(Play *play, Rect side, const SaveFile *chosen, bool opens)
{
    Ui *ui = &play->ui;
    opens |= chosen && ui_button(ui, next_row(&side), _("Open"));
    const bool recalls = chosen && text_ends_with_any_case(chosen->path, WORLD_EXTENSION) &&
                         ui_button(ui, next_row(&side), _("Revisions"));
    const bool discards = chosen && ui_danger_button(ui, next_row(&side), _("Delete"));
    const Rect back = footer_row(&side), folder = footer_row(&side), world = footer_row(&side);
    const bool makes_world = ui_button(ui, world, _("New world")),
               makes_folder = ui_button(ui, folder, _("New folder"));
    if (ui_button(ui, back, _("Back")))
        screen_back(play);
    else if (makes_world || makes_folder)
        play_open(play, makes_world ? SCREEN_NEW_WORLD : SCREEN_NEW_FOLDER);
    else if (discards)
        discard_screen_open(play, WORLDS_FOLDER, chosen->path);
    else if (recalls)
        show_revisions_of(play, chosen);
    else if (opens && chosen && chosen->is_folder)
        go_into(play, text_copy(chosen->path));
    else if (opens && chosen)
        open_world(play, save_file_path(WORLDS_FOLDER, chosen->path));
}

void worlds_screen(Play *play)
{
    Ui *ui = &play->ui;
    Filing *filing = &play->browsing.filing;
    Rect room = ui_dialog(ui, _("Your worlds"), 860, 460);
    const Rect side = rect_cut_right(&room, 170);
    rect_cut_right(&room, 16);
    Rect top = rect_cut_top(&room, FIELD_HEIGHT);
    const bool is_inside = *folder_of(filing) && !*filing->search.text;
    const Rect up = rect_cut_left(&top, is_inside ? 240 : 0);
    const FieldEvent event = ui_field(ui, top, &filing->search, _("Search all folders"));
    if (event == FIELD_CHANGED) {
        filing->list = (List){0};
        worlds_screen_prepare(play);
    }
    rect_cut_top(&room, 10);
    if (filing->problem.code)
        problem_show(ui, rect_cut_bottom(&room, PROBLEM_HEIGHT), &filing->problem);
    const ListView view = ui_list(
        ui, room, &filing->list, (int)filing->files.count, ROW_HEIGHT,
        *filing->search.text ? _("Nothing has those words.")
                             : _("There is no world here yet. You can also drop a save on this window."));
    for (int i = view.first; i < view.end; i++)
        show_file(ui, list_row(&view, i), &filing->files.items[i],
                  *filing->search.text ? 0 : strlen(folder_of(filing)));
    char label[256];
    snprintf(label, sizeof label, "←  %s", folder_of(filing));
    if (is_inside && ui_button(ui, (Rect){up.x, up.y, up.width - BUTTON_GAP, up.height}, label))
        go_up(play);
    else
        show_commands(play, side, filing->files.count ? &filing->files.items[filing->list.chosen] : NULL,
                      view.is_opened || event == FIELD_ENTERED);
}

void naming_screen_prepare(Play *play)
{
    play->browsing.filing.name = (Field){.most_bytes = 80};
    play->browsing.filing.problem = (Error){0};
}

static const char *start_title(int start)
{
    static const char *const starts[START_GAMES] = {N_("Bare ground"), N_("Brick village"), N_("Hamlet")};
    const StockGame *game = start < START_GAMES ? NULL : stock_game_at((size_t)(start - START_GAMES));
    return start < START_GAMES ? _(starts[start]) : game ? _(game->title) : NULL;
}

// One who types no name gets that of what they start from, with a number if it is taken.
static void name_after_start(Filing *filing)
{
    for (int number = 1; !*filing->name.text; number++) {
        char *name = number > 1 ? text_format("%s %d", start_title(filing->start), number)
                                : text_copy(start_title(filing->start)),
             *inner = text_format("%s%s" WORLD_EXTENSION, folder_of(filing), name),
             *whole = save_file_path(WORLDS_FOLDER, inner);
        if (!file_exists(whole))
            field_set(&filing->name, name);
        free(whole);
        free(inner);
        free(name);
    }
}

static void show_starts(Ui *ui, Rect room, Filing *filing)
{
    Mode mode = {.about = ""};
    const char *settings =
        filing->start < START_GAMES ? NULL : stock_game_at((size_t)(filing->start - START_GAMES))->settings;
    if (settings && mode_parse((Bytes){(const uint8_t *)settings, strlen(settings)}, &mode, NULL) == ERR_NONE)
        ui_paragraph(ui, rect_cut_bottom(&room, ABOUT_HEIGHT), TOLD(mode.about), TEXT_NOTE(ALIGN_LEFT));
    else
        ui_paragraph(ui, rect_cut_bottom(&room, ABOUT_HEIGHT),
                     _("For building freely. The others are games, in which bots make up the numbers."),
                     TEXT_NOTE(ALIGN_LEFT));
    for (int start = 0; start_title(start); start++)
        if (ui_tab(ui, rect_cell(rect_inset(room, 0, 8), START_COLUMNS, START_ROWS, 6, start),
                   start_title(start), start == filing->start))
            filing->start = start;
}

static Err make_world(Play *play, Error *error)
{
    Filing *filing = &play->browsing.filing;
    World *world = filing->start == START_PARTS    ? hamlet_create()
                   : filing->start == START_BRICKS ? starter_world_create(NULL)
                   : filing->start == START_BARE   ? world_create()
                                                   : NULL;
    if (!world)
        TRY(stock_game_world(stock_game_at((size_t)(filing->start - START_GAMES)),
                             (uint64_t)clock_unix_seconds(), &world, error));
    name_after_start(filing);
    About *about = world_edit_about(world);
    free(about->name);
    about->name = text_copy(filing->name.text);
    char *path;
    const Err result = save_file_create(folder_of(filing), filing->name.text, world, &path, error);
    world_destroy(world);
    if (result == ERR_NONE)
        open_world(play, path);
    return result;
}

static Err open_tutorial(Play *play, Error *error)
{
    const StockGame *game = stock_game_find(TUTORIAL_KEY, NULL);
    char *path = save_file_path(WORLDS_FOLDER, "Tutorial" WORLD_EXTENSION);
    World *world;
    if (!file_exists(path)) {
        free(path);
        TRY(stock_game_world(game, 0, &world, error));
        const Err result = save_file_create("", "Tutorial", world, &path, error);
        world_destroy(world);
        TRY(result);
    }
    open_world(play, path);
    return ERR_NONE;
}

void tutorial_open(Play *play)
{
    Error error;
    building_report(play, open_tutorial(play, &error), &error);
}

static Err make_folder(Play *play, Error *error)
{
    Filing *filing = &play->browsing.filing;
    TRY(save_name_check(filing->name.text, error));
    char *inner = text_format("%s%s/", folder_of(filing), filing->name.text),
         *whole = save_file_path(WORLDS_FOLDER, inner);
    const Err result = folder_make(whole, error);
    free(whole);
    if (result != ERR_NONE) {
        free(inner);
        return result;
    }
    go_into(play, inner);
    screen_back(play);
    return ERR_NONE;
}

void naming_screen_open_for(Play *play, int game)
{
    play_open(play, SCREEN_NEW_WORLD);
    play->browsing.filing.start = START_GAMES + game;
}

void naming_screen(Play *play)
{
    Ui *ui = &play->ui;
    Filing *filing = &play->browsing.filing;
    const bool is_world = play->screen == SCREEN_NEW_WORLD;
    Rect room = ui_dialog(ui, is_world ? _("New world") : _("New folder"), 560,
                          CAPTIONED_FIELD_HEIGHT + (is_world ? (float)STARTS_HEIGHT : 0) + PROBLEM_HEIGHT +
                              BUTTON_HEIGHT);
    const bool is_entered = ui_captioned_field(ui, &room, _("Name"), &filing->name,
                                               is_world ? start_title(filing->start) : "") == FIELD_ENTERED;
    if (is_world)
        show_starts(ui, rect_cut_top(&room, STARTS_HEIGHT), filing);
    const Rect row = rect_cut_bottom(&room, BUTTON_HEIGHT);
    problem_show(ui, room, &filing->problem);
    if (ui_button(ui, row_part(row, 2, 0), _("Cancel")))
        screen_back(play);
    if (ui_button(ui, row_part(row, 2, 1), _("Create")) || is_entered)
        (void)!(is_world ? make_world(play, &filing->problem) : make_folder(play, &filing->problem));
}

void revisions_screen(Play *play)
{
    Ui *ui = &play->ui;
    Filing *filing = &play->browsing.filing;
    const RevisionList *revisions = &filing->revisions;
    Rect room = ui_dialog(ui, _("Revisions"), 620, 420);
    Rect footer = footer_row(&room);
    const Rect note = rect_cut_bottom(&room, PROBLEM_HEIGHT);
    if (filing->problem.code)
        problem_show(ui, note, &filing->problem);
    else
        ui_text(ui, note, _("A revision opens as a copy, so the world keeps all of them."),
                TEXT_NOTE(ALIGN_LEFT));
    const ListView view =
        ui_list(ui, room, &filing->revision_list, (int)revisions->count, 30, _("It has none."));
    for (int i = view.first; i < view.end; i++) {
        const Revision *revision = &revisions->items[revisions->count - 1 - (size_t)i];
        Rect row = rect_inset(list_row(&view, i), 10, 0);
        ui_text(ui, rect_cut_left(&row, 56), count_text((uint64_t)revision->id).text, TEXT_NOTE(ALIGN_LEFT));
        ui_text(ui, rect_cut_right(&row, 150), time_text(revision->created_at).text, TEXT_NOTE(ALIGN_RIGHT));
        ui_text(ui, row, TOLD(revision->description), TEXT_BODY(ALIGN_LEFT));
    }
    footer = rect_cut_right(&footer, 340);
    const bool opens = ui_button(ui, row_part(footer, 2, 1), _("Open a copy")) || view.is_opened;
    char *path;
    if (ui_button(ui, row_part(footer, 2, 0), _("Back")))
        screen_back(play);
    else if (opens && revisions->count &&
             save_file_copy_revision(
                 filing->files.items[filing->list.chosen].path,
                 revisions->items[revisions->count - 1 - (size_t)filing->revision_list.chosen].id, &path,
                 &filing->problem) == ERR_NONE)
        open_world(play, path);
}

void discard_screen_open(Play *play, const char *root, const char *path)
{
    Filing *filing = &play->browsing.filing;
    free(filing->doomed);
    filing->doomed = text_copy(path);
    filing->doomed_root = root;
    filing->problem = (Error){0};
    play_open(play, SCREEN_DISCARD);
}

void discard_screen(Play *play)
{
    Ui *ui = &play->ui;
    Filing *filing = &play->browsing.filing;
    Rect room = ui_dialog(ui, _("Delete this?"), 460, 130);
    ui_text(ui, rect_cut_top(&room, 26), filing->doomed ? filing->doomed : "", TEXT_STRONG(ALIGN_LEFT));
    const Rect row = footer_row(&room);
    if (filing->problem.code)
        problem_show(ui, room, &filing->problem);
    else
        ui_paragraph(ui, room, _("A save goes to the folder \"trash\" in the game's data folder."),
                     TEXT_NOTE(ALIGN_LEFT));
    const bool cancels = ui_button(ui, row_part(row, 2, 0), _("Cancel"));
    if ((ui_danger_button(ui, row_part(row, 2, 1), _("Delete")) &&
         save_file_discard(filing->doomed_root, filing->doomed, &filing->problem) == ERR_NONE) ||
        cancels)
        screen_back(play);
}
