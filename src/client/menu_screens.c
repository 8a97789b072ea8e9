// The menu, and the list of keys.
#include "client/dialogs.h"
#include "client/screens.h"

static void show_own_row(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    const int count = 1 + replica_may(&play->replica, PERMISSION_SAVE);
    if (count > 1 && ui_button(ui, row_part(row, count, 0), "Save"))
        building_press(play, ACTION_SAVE, 0);
    if (ui_button(ui, row_part(row, count, count - 1), binding_of(ACTION_RESPAWN)->title)) {
        replica_ask(&play->replica, MESSAGE_RESPAWN);
        play_open(play, SCREEN_PLAYING);
    }
}

static int transfer_count(const Replica *replica)
{
    return replica_is_remote(replica) ? replica_may(replica, PERMISSION_DOWNLOAD_WORLD) +
                                            replica_may(replica, PERMISSION_UPLOAD_WORLD)
                                      : 0;
}

static void show_transfer_row(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    Replica *replica = &play->replica;
    const int count = transfer_count(replica);
    if (replica_may(replica, PERMISSION_DOWNLOAD_WORLD) &&
        ui_button(ui, row_part(row, count, 0), "Download the world")) {
        replica_say(replica, "/download");
        play_open(play, SCREEN_PLAYING);
    }
    if (replica_may(replica, PERMISSION_UPLOAD_WORLD) &&
        ui_button(ui, row_part(row, count, count - 1), "Upload a world"))
        play_open(play, SCREEN_UPLOAD);
}

void pause_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    const bool is_remote = replica_is_remote(replica), has_transfers = transfer_count(replica) > 0;
    Rect room = ui_dialog(ui, "Brickyard", 380, rows_height(5 + has_transfers));
    if (ui_button(ui, next_row(&room), "Resume"))
        play_open(play, SCREEN_PLAYING);
    show_own_row(play, next_row(&room));

    Rect row = next_row(&room);
    if (is_remote && ui_button(ui, row_part(row, 2, 0), "Leave the server"))
        play_leave(play, WISH_GO_HOME);
    if (!is_remote && ui_button(ui, row_part(row, 2, 0), play->hosting.port ? "Hosting" : "Host this world"))
        play_open(play, SCREEN_HOST);
    if (ui_button(ui, row_part(row, 2, 1), "Join a server"))
        play_open(play, SCREEN_JOIN);
    if (has_transfers)
        show_transfer_row(play, next_row(&room));

    row = next_row(&room);
    if (ui_button(ui, row_part(row, 2, 0), "Players"))
        play_open(play, SCREEN_PLAYERS);
    if (ui_button(ui, row_part(row, 2, 1), "Help"))
        play_open(play, SCREEN_HELP);
    if (ui_button(ui, next_row(&room), !is_remote && replica->has_unsaved_changes ? "Save and quit" : "Quit"))
        play_leave(play, WISH_NONE);
    status_show(play, NULL);
}

static void show_group(Ui *ui, Rect *column, Group group)
{
    TextStyle heading = TEXT_STRONG(ALIGN_LEFT);
    heading.color = COLOR_ACCENT;
    ui_text(ui, rect_inset(rect_cut_top(column, 30), 8, 0), group_title(group), heading);
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (binding_of(action)->group != group)
            continue;
        Rect row = rect_cut_top(column, 27);
        if (count++ % 2 == 0)
            ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 16}, .radius = 6});
        row = rect_inset(row, 8, 0);
        char keys[KEYS_TEXT_BYTES];
        binding_keys(action, BINDING_MAX_TRIGGERS, keys);
        keys_show(ui, &row, keys);
        ui_text(ui, row, binding_of(action)->title, TEXT_BODY(ALIGN_LEFT));
    }
}

void help_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, "How to play", 1040, 540);
    Rect footer = rect_cut_bottom(&room, BUTTON_HEIGHT);
    Rect columns[] = {rect_cell(room, 3, 1, 24, 0), rect_cell(room, 3, 1, 24, 1),
                      rect_cell(room, 3, 1, 24, 2)};
    for (Group group = 0; group < GROUP_COUNT; group++) {
        Rect *column = &columns[group % COUNT_OF(columns)];
        show_group(ui, column, group);
        rect_cut_top(column, 14);
    }
    if (ui_button(ui, rect_cut_right(&footer, 140), "Back"))
        screen_back(play);
    ui_text(ui, rect_inset(footer, 8, 0),
            "Move the mouse to look around. Your work is saved as you go, and when you quit.",
            TEXT_NOTE(ALIGN_LEFT));
}
