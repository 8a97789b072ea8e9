// The main menu, the menu in a world, and the list of keys.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"

static void show_own_row(Play *play, Rect row)
{
    Ui *ui = &play->ui;
    const int count = 1 + replica_may(&play->replica, PERMISSION_SAVE);
    if (count > 1 && ui_button(ui, row_part(row, count, 0), _("Save")))
        building_press(play, ACTION_SAVE, 0);
    if (ui_button(ui, row_part(row, count, count - 1), binding_title(ACTION_RESPAWN))) {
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
        ui_button(ui, row_part(row, count, 0), _("Download the world"))) {
        replica_say(replica, "/download");
        play_open(play, SCREEN_PLAYING);
    }
    if (replica_may(replica, PERMISSION_UPLOAD_WORLD) &&
        ui_button(ui, row_part(row, count, count - 1), _("Upload a world")))
        play_open(play, SCREEN_UPLOAD);
}

void pause_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    const bool is_remote = replica_is_remote(replica), has_transfers = transfer_count(replica) > 0;
    Rect room = ui_dialog(ui, "Brickyard", 420, rows_height(8 + has_transfers + play->trip.is_scratch));
    if (ui_button(ui, next_row(&room), _("Resume")))
        play_open(play, SCREEN_PLAYING);
    if (play->trip.is_scratch && ui_button(ui, next_row(&room), _("Take it, or leave the preview")))
        visit_open_item(play, &play->visit.previewed);
    show_own_row(play, next_row(&room));

    Rect row = next_row(&room);
    if (is_remote && ui_button(ui, row_part(row, 2, 0), _("Leave the server")))
        play_leave(play, WISH_GO_HOME);
    if (!is_remote &&
        ui_button(ui, row_part(row, 2, 0), play->hosting.port ? _("Hosting") : _("Host this world")))
        play_open(play, SCREEN_HOST);
    if (ui_button(ui, row_part(row, 2, 1), _("Join a server")))
        play_open(play, SCREEN_JOIN);
    if (has_transfers)
        show_transfer_row(play, next_row(&room));

    row = next_row(&room);
    if (ui_button(ui, row_part(row, 3, 0), _("Players")))
        play_open(play, SCREEN_PLAYERS);
    if (ui_button(ui, row_part(row, 3, 1), _("Avatar")))
        play_open(play, SCREEN_AVATAR);
    if (ui_button(ui, row_part(row, 3, 2), _("Help")))
        play_open(play, SCREEN_HELP);
    row = next_row(&room);
    if (ui_button(ui, row_part(row, 3, 0), _("History")))
        play_open(play, SCREEN_HISTORY);
    if (ui_button(ui, row_part(row, 3, 1), _("Finder")))
        play_open(play, SCREEN_FINDER);
    if (ui_button(ui, row_part(row, 3, 2), _("Settings")))
        play_open(play, SCREEN_SETTINGS);
    row = next_row(&room);
    if (ui_button(ui, row_part(row, 3, 0), _("Environment")))
        play_open(play, SCREEN_ENVIRONMENT);
    if (ui_button(ui, row_part(row, 3, 1), _("Game mode")))
        play_open(play, SCREEN_MODE);
    if (ui_button(ui, row_part(row, 3, 2), _("Photo mode")))
        play_open(play, SCREEN_PHOTO);
    row = next_row(&room);
    if (ui_button(ui, row_part(row, 3, 0), _("Your worlds")))
        play_open(play, SCREEN_WORLDS);
    if (ui_button(ui, row_part(row, 3, 1), _("Gallery")))
        play_open(play, SCREEN_GALLERY);
    if (ui_button(ui, row_part(row, 3, 2), _("Main menu")))
        play_leave(play, WISH_MENU);
    if (ui_button(ui, next_row(&room),
                  !is_remote && replica->has_unsaved_changes ? _("Save and quit") : _("Quit")))
        play_leave(play, WISH_NONE);
    status_show(play, NULL);
}

void main_screen_prepare(Play *play)
{
    SaveFiles worlds = {0};
    save_files_list(WORLDS_FOLDER, "", &worlds);
    play->browsing.is_newcomer = !worlds.count;
    save_files_free(&worlds);
}

// The first has the focus.
static void show_beginnings(Play *play, Rect *room)
{
    Ui *ui = &play->ui;
    const bool is_new = play->browsing.is_newcomer;
    char place[sizeof play->trip.place + 32];
    snprintf(place, sizeof place, _("in %s"), play->trip.place);
    const bool takes_first = ui_button(ui, rect_cut_top(room, 60), is_new ? _("Learn to build") : _("Play"));
    ui_text(ui, rect_cut_top(room, 36), is_new ? _("a tutorial of eight short stations") : place,
            TEXT_NOTE(ALIGN_CENTRE));
    rect_cut_top(room, 6);
    const bool takes_second = ui_button(ui, next_row(room), is_new ? _("Play") : _("Tutorial"));
    if (is_new ? takes_first : takes_second)
        tutorial_open(play);
    else if (takes_first || takes_second)
        play->wish = WISH_GO_HOME;
}

void main_screen(Play *play)
{
    static const struct {
        const char *title;
        Screen screen;
    } ways[] = {{N_("Avatar"), SCREEN_AVATAR}, {N_("Settings"), SCREEN_SETTINGS}, {N_("Help"), SCREEN_HELP}};
    Ui *ui = &play->ui;
    Rect screen = ui_screen(ui);
    const Rect panel = rect_cut_left(&screen, 420);
    ui_box(ui, panel, (BoxStyle){.color = {32, 41, 64, 236}, .lower_color = {18, 24, 40, 244}});
    Rect room = rect_centred(panel, 320, 604);
    emblem_show(ui, rect_centred(rect_cut_top(&room, 100), 160, 96));
    ui_text(ui, rect_cut_top(&room, 84), "Brickyard", (TextStyle){50, WEIGHT_BOLD, COLOR_TEXT, ALIGN_CENTRE});
    show_beginnings(play, &room);
    const Rect places = next_row(&room);
    if (ui_button(ui, row_part(places, 2, 0), _("Your worlds")))
        play_open(play, SCREEN_WORLDS);
    if (ui_button(ui, row_part(places, 2, 1), _("Gallery")))
        play_open(play, SCREEN_GALLERY);
    if (ui_button(ui, next_row(&room), _("A game with bots")))
        naming_screen_open_for(play, 0);
    if (ui_button(ui, next_row(&room), _("Join a server")))
        play_open(play, SCREEN_JOIN);
    const Rect row = next_row(&room);
    for (int i = 0; i < (int)COUNT_OF(ways); i++)
        if (ui_button(ui, row_part(row, COUNT_OF(ways), i), _(ways[i].title)))
            play_open(play, ways[i].screen);
    if (ui_button(ui, next_row(&room), _("Quit")))
        play_leave(play, WISH_NONE);
    ui_text(ui, (Rect){panel.x, ui->height - 28, panel.width, 20}, BRICKYARD_VERSION,
            (TextStyle){12, WEIGHT_REGULAR, COLOR_FAINT, ALIGN_CENTRE});
}

static void show_group(Play *play, Rect column, Group group)
{
    Ui *ui = &play->ui;
    ui_text(ui, rect_inset(rect_cut_top(&column, 30), 8, 0), group_title(group),
            (TextStyle){15, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_LEFT});
    int count = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        char keys[KEYS_TEXT_BYTES];
        keymap_keys(&play->preferences.keymap, action, true, keys);
        if (binding_of(action)->group != group || !*keys)
            continue;
        Rect row = rect_cut_top(&column, 27);
        if (count++ % 2 == 0)
            ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 16}, .radius = 6});
        row = rect_inset(row, 8, 0);
        keys_show(ui, &row, keys);
        ui_text(ui, row, binding_title(action), (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT});
    }
}

// The steps end with NULL.
static void show_steps(Ui *ui, Rect room, const char *title, const char *const *steps)
{
    ui_caption(ui, &room, title);
    for (size_t i = 0; steps[i]; i++) {
        Rect row = rect_cut_top(&room, 56);
        ui_text(ui, rect_cut_left(&row, 30), (char[]){(char)('1' + i), 0},
                (TextStyle){20, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_LEFT});
        ui_paragraph(ui, row, _(steps[i]), TEXT_BODY(ALIGN_LEFT));
    }
}

static void show_car_steps(Ui *ui, Rect room)
{
    static const char *const steps[] = {
        N_("Take the chassis from the quickbar, and place it. It floats, frozen, while you build on it."),
        N_("Put two wheel joints on each of its long sides, and a wheel on each joint."),
        N_("Put a seat and an engine on top. The car goes the way that the seat faces."),
        N_("Sit down, which thaws it, and drive with the walking keys."),
        N_("The manipulator, among the tools, picks it up, freezes it and sends it home."),
        N_("The catalog has finished vehicles too."),
        NULL};
    show_steps(ui, room, _("A first car"), steps);
}

static void show_fight_steps(Ui *ui, Rect room)
{
    static const char *const steps[] = {
        N_("Open any brick with the applicator, add an Item spawn, and choose its weapon. Land, and walk "
           "into it. Or type /give rifle."),
        N_("Place a Bot spawn point, from Game pads in the catalog. Open it with the applicator, and take "
           "the preset Guard."),
        N_("With a weapon drawn, the left button fires and the right one takes aim. The number keys choose "
           "among your weapons."),
        N_("Whoever flies with no weapon drawn is building, and nothing hurts them."), NULL};
    show_steps(ui, room, _("A first fight"), steps);
}

static void show_wiring_steps(Ui *ui, Rect room)
{
    static const char *const steps[] = {
        N_("Place a switch, from Machines in the catalog, and any gates that you need, from Gates."),
        N_("Take the connector from the tools. Click the switch, and then the brick or the gate that it "
           "should work. The wheel chooses among a brick's ports."),
        N_("With a wire in hand, the right button drops it. With none, it cuts the wires of the port that "
           "you aim at. The middle button starts where the last wire did."),
        N_("The applicator sets the inputs that have no wire, and names pins."),
        N_("Select gates with the selector, and make a microchip of them. Open it to go on building "
           "inside."),
        NULL};
    show_steps(ui, room, _("A first circuit"), steps);
}

void help_screen(Play *play)
{
    static const struct {
        const char *title;
        Group groups[3];
        void (*show_steps)(Ui *ui, Rect room); // may be NULL
    } pages[] = {{N_("Building"), {GROUP_BUILDING, GROUP_PLACING, GROUP_SELECTING}, NULL},
                 {N_("Wiring"), {GROUP_WIRING, GROUP_COUNT, GROUP_COUNT}, show_wiring_steps},
                 {N_("Machines"), {GROUP_MACHINES, GROUP_COUNT, GROUP_COUNT}, show_car_steps},
                 {N_("Weapons"), {GROUP_WEAPONS, GROUP_COUNT, GROUP_COUNT}, show_fight_steps},
                 {N_("The rest"), {GROUP_MOVING, GROUP_GAME, GROUP_TOGETHER}, NULL}};
    Ui *ui = &play->ui;
    Rect room = ui_dialog(ui, _("How to play"), 1120, 550);
    Rect footer = rect_cut_bottom(&room, BUTTON_HEIGHT);
    if (pages[play->browsing.help_page].show_steps)
        pages[play->browsing.help_page].show_steps(
            ui, (Rect){room.x + room.width / 3 + 16, room.y, room.width * 2 / 3 - 16, room.height});
    for (int i = 0; i < 3 && pages[play->browsing.help_page].groups[i] < GROUP_COUNT; i++)
        show_group(play, rect_cell(room, 3, 1, 16, i), pages[play->browsing.help_page].groups[i]);
    if (ui_button(ui, rect_cut_right(&footer, 140), _("Back")))
        screen_back(play);
    for (int page = 0; page < (int)COUNT_OF(pages); page++) {
        if (ui_tab(ui, rect_inset(rect_cut_left(&footer, 104), 3, 3), _(pages[page].title),
                   page == play->browsing.help_page))
            play->browsing.help_page = page;
    }
    ui_text(ui, rect_inset(footer, 16, 0), _("The mouse looks around. Your work is saved as you go."),
            TEXT_NOTE(ALIGN_LEFT));
}
