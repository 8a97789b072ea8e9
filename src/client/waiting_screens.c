// The screens that show while a world is opened, fetched or saved.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

// A little wall, which is the game's emblem.
void emblem_show(Ui *ui, Rect rect)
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

// Returns the room under it.
static Rect show_progress(Ui *ui, float fraction, const char *verb, const char *place)
{
    Rect room = rect_centred(ui_screen(ui), 720, 290);
    emblem_show(ui, rect_centred(rect_cut_top(&room, 108), 180, 108));
    ui_text(ui, rect_cut_top(&room, 100), "Brickyard",
            (TextStyle){52, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
    ui_progress_bar(ui, rect_centred(rect_cut_top(&room, 30), 360, 10), fraction);
    char line[TOAST_BYTES];
    snprintf(line, sizeof line, "%s %s", verb, place);
    ui_text(ui, rect_cut_top(&room, 36), line, TEXT_BODY(ALIGN_CENTRE));
    room.height = 100;
    return room;
}

void loading_screen(Play *play)
{
    show_progress(&play->ui, play->loaded, _("Opening"), play->trip.place);
}

void connecting_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    Rect room =
        show_progress(ui, replica_arrived(replica), replica->world ? _("Fetching") : _("Connecting to"),
                      replica->world ? replica->title : play->trip.place);
    char line[128] = "";
    const JoinProgress progress = replica->world ? mirror_progress(replica->mirror) : (JoinProgress){0};
    if (progress.bricks_in_all > 1) { // it is 1 until the server has said
        snprintf(line, sizeof line, _("%s of %s bricks. You can play once the nearest have come."),
                 count_text(progress.bricks_in_all - progress.bricks_left).text,
                 count_text(progress.bricks_in_all).text);
    }
    ui_text(ui, rect_cut_top(&room, 20), line, TEXT_SMALL(ALIGN_CENTRE));
    if (ui_button(ui, rect_centred(room, 140, BUTTON_HEIGHT), _("Cancel")))
        screen_back(play);
}

void leaving_screen(Play *play)
{
    Ui *ui = &play->ui;
    const bool is_remote = replica_is_remote(&play->replica);
    ui_text(ui, ui_dialog(ui, is_remote ? _("Leaving") : _("Saving"), 300, 24),
            is_remote                               ? _("Your last changes are on their way.")
            : play->wish_after_leaving == WISH_NONE ? _("The game closes when it is done.")
                                                    : _("You will leave when it is done."),
            TEXT_BODY(ALIGN_LEFT));
}

void save_failed_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, _("Your world could not be saved"), 480, 88 + rows_height(3));
    problem_show(ui, rect_cut_top(&room, 76), &play->replica.save_failure);
    rect_cut_top(&room, 12);
    if (ui_button(ui, next_row(&room), _("Try again")))
        play_leave(play, play->wish_after_leaving);
    if (ui_button(ui, next_row(&room), _("Keep playing")))
        play_open(play, SCREEN_PLAYING);
    if (ui_danger_button(ui, next_row(&room), _("Leave without saving")))
        play_leave_now(play);
}
