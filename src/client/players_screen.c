// The list of players, and what can be done about one of them. Each button says a command.
#include "base/text.h"
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "game/rules.h"

enum { ROW_HEIGHT = 34, SMALL_BUTTON = 34 };

// Those that ask for a yes first.
static const struct {
    const char *title, *command;
    Permission permission;
    const char *explanation;
    const char *amount, *usual_amount; // its caption; NULL: it takes none
    bool takes_reason;
} measures[] = {
    {N_("Kick"), "kick", PERMISSION_KICK, N_("They are sent away, and may come back."), NULL, NULL, true},
    {N_("Ban"), "ban", PERMISSION_BAN, N_("Their key is kept out. /unban ends that."),
     N_("For how long: 30m, 7d or forever"), "1d", true},
    {N_("Roll back"), "rollback", PERMISSION_ROLLBACK,
     N_("All that they did in that time is undone, and everyone else's work stays. You can undo this."),
     N_("Minutes"), "10", false},
    {N_("Clear bricks"), "clearbricks", PERMISSION_CLEAR_OTHERS,
     N_("All their bricks are removed. You can undo this."), NULL, NULL, false},
};

static void command(Play *play, const char *name, const RosterEntry *entry, const char *first,
                    const char *second)
{
    char *line = text_format("/%s %s %s %s", name, uuid_text(entry->lasting_id).text, first, second);
    replica_say(&play->replica, line);
    free(line);
}

static void show_fellow(Play *play, Rect row, const Fellow *fellow)
{
    Ui *ui = &play->ui;
    const RosterEntry *entry = &fellow->entry;
    row = rect_inset(row, 8, 0);
    ui_dot(ui, rect_moved(rect_cut_left(&row, 22), -3, 0), 12, rgba_of(shirt_of(entry->id), 255));
    ping_show(ui, &row, fellow->ping);
    const bool is_muted = preferences_mute(&play->preferences, entry->lasting_id);
    const Rect icon = rect_cut_right(&row, 34);
    if (is_muted || voice_chat_is_speaking(play, entry->id))
        speaker_icon_show(ui, icon, is_muted ? COLOR_BAD : COLOR_GOOD, is_muted);
    const Rect note = rect_cut_right(&row, 130);
    ui_text(ui, note, *entry->role || entry->id != play->replica.player ? TOLD(entry->role) : _("You"),
            TEXT_SMALL(ALIGN_RIGHT));
    ui_text(ui, row, entry->name,
            (TextStyle){14, WEIGHT_BOLD, rgba_of(color_for_name(entry->color), 255), ALIGN_LEFT});
}

static Rect small_row(Rect *room)
{
    const Rect row = rect_cut_top(room, SMALL_BUTTON);
    rect_cut_top(room, BUTTON_GAP);
    return row;
}

static void show_trust(Play *play, Rect *room, const RosterEntry *entry)
{
    static const char *const titles[TRUST_LEVEL_COUNT] = {N_("None"), N_("Build"), N_("Full")};
    static const char *const meanings[TRUST_LEVEL_COUNT] = {
        N_("They cannot touch your work."), N_("They may add to your vehicles and wire from your bricks."),
        N_("They may change and delete your work.")};
    Ui *ui = &play->ui;
    ui_caption(ui, room, _("Your trust in them"));
    const Rect row = small_row(room);
    for (Trust level = 0; level < TRUST_LEVEL_COUNT; level++) {
        const Rect part = row_part(row, TRUST_LEVEL_COUNT, (int)level);
        if (ui_button(ui, part, _(titles[level])))
            command(play, level ? "trust" : "untrust", entry, level ? trust_name(level) : "", "");
        if (level == entry->trust_given)
            ui_box(ui, rect_inset(part, -2, -2), (BoxStyle){.color = COLOR_GOOD, .radius = 10, .border = 2});
    }
    ui_text(ui, rect_cut_top(room, 16), _(meanings[entry->trust_given % TRUST_LEVEL_COUNT]),
            TEXT_SMALL(ALIGN_LEFT));
    char line[64];
    snprintf(line, sizeof line, _("Their trust in you: %s."),
             _(titles[entry->trust_received % TRUST_LEVEL_COUNT]));
    ui_text(ui, rect_cut_top(room, 18), line, TEXT_SMALL(ALIGN_LEFT));
    rect_cut_top(room, 12);
}

static void show_errands(Play *play, Rect row, const RosterEntry *entry)
{
    Ui *ui = &play->ui;
    Replica *replica = &play->replica;
    if (ui_button(ui, row_part(row, 3, 0), _("Whisper"))) {
        char *line = text_format("/w \"%s\" ", entry->name);
        chat_start_draft(&replica->chat, line);
        free(line);
        play_open(play, SCREEN_CHAT);
    }
    const bool goes =
        replica_may(replica, PERMISSION_TELEPORT_SELF) && ui_button(ui, row_part(row, 3, 1), _("Go to"));
    const bool brings =
        replica_may(replica, PERMISSION_TELEPORT_OTHERS) && ui_button(ui, row_part(row, 3, 2), _("Bring"));
    if (goes || brings) {
        command(play, goes ? "tp" : "bring", entry, "", "");
        play_open(play, SCREEN_PLAYING);
    }
}

static void show_measures(Play *play, Rect room, const RosterEntry *entry)
{
    Ui *ui = &play->ui;
    Rect row = {0};
    for (int i = 0, count = 0; i < (int)COUNT_OF(measures); i++) {
        if (!replica_may(&play->replica, measures[i].permission))
            continue;
        if (count == 0)
            ui_caption(ui, &room, _("Moderation"));
        row = count % 2 ? row : small_row(&room);
        if (ui_danger_button(ui, row_part(row, 2, count++ % 2), _(measures[i].title))) {
            play->moderating.chosen = *entry;
            play->moderating.measure = i;
            play_open(play, SCREEN_CONFIRM);
        }
    }
}

static void show_chosen(Play *play, Rect room, const RosterEntry *entry)
{
    Ui *ui = &play->ui;
    ui_text(ui, rect_cut_top(&room, 26), entry->name, (TextStyle){18, WEIGHT_BOLD, COLOR_TEXT, ALIGN_LEFT});
    ui_text(ui, rect_cut_top(&room, 18), uuid_text(entry->lasting_id).text, TEXT_SMALL(ALIGN_LEFT));
    rect_cut_top(&room, 14);
    if (entry->id == play->replica.player) {
        ui_paragraph(ui, rect_cut_top(&room, 60),
                     play->replica.roster.fellows.count > 1
                         ? _("This is you. Choose someone else to trust them, whisper or go to them.")
                         : _("This is you, and nobody else is here."),
                     TEXT_NOTE(ALIGN_LEFT));
        return;
    }
    show_trust(play, &room, entry);
    show_errands(play, small_row(&room), entry);
    const bool is_muted = preferences_mute(&play->preferences, entry->lasting_id);
    if (ui_button(ui, small_row(&room),
                  is_muted ? _("Hear their voice again") : _("Mute their voice, for you")))
        voice_chat_set_muted(play, entry->lasting_id, !is_muted);
    rect_cut_top(&room, 12);
    show_measures(play, room, entry);
}

// The choice stays with its player while others come and go, so that no click lands on the wrong one.
static void follow_choice(Moderating *moderating, const Roster *roster)
{
    const Fellow *fellow = roster_find(roster, moderating->chosen.id);
    moderating->list.chosen = fellow ? (int)(fellow - roster->fellows.items) : 0;
}

void players_screen(Play *play)
{
    Ui *ui = &play->ui;
    const Roster *roster = &play->replica.roster;
    Moderating *moderating = &play->moderating;
    if (ui->input.skips_rows) { // the key that opened it
        screen_back(play);
        return;
    }
    if (ui->input.side_step)
        ui->focus = int_max(int_min(ui->focus + ui->input.side_step, play->moderating.stops - 1), 0);
    char title[32];
    snprintf(title, sizeof title, _("Players: %zu"), roster->fellows.count);
    Rect room = ui_dialog(ui, title, 800, 10 + 13 * ROW_HEIGHT);
    Rect side = rect_cut_right(&room, 330);
    rect_cut_right(&room, 24);
    Rect footer = footer_row(&side);

    follow_choice(moderating, roster);
    const ListView view = ui_list(ui, room, &moderating->list, (int)roster->fellows.count, ROW_HEIGHT, "");
    for (int i = view.first; i < view.end; i++)
        show_fellow(play, list_row(&view, i), &roster->fellows.items[i]);
    if (roster->fellows.count > 0) {
        moderating->chosen = roster->fellows.items[moderating->list.chosen].entry;
        show_chosen(play, side, &moderating->chosen);
    }
    if (ui_button(ui, rect_cut_right(&footer, 120), _("Done")))
        screen_back(play);
    moderating->stops = ui->focusable_count;
}

void confirm_screen_prepare(Play *play)
{
    Moderating *moderating = &play->moderating;
    const char *usual = measures[moderating->measure].usual_amount;
    moderating->amount = (Field){.most_bytes = 16};
    moderating->reason = (Field){.most_bytes = 200};
    field_set(&moderating->amount, usual ? usual : "");
    moderating->amount.anchor = 0;
}

void confirm_screen(Play *play)
{
    Ui *ui = &play->ui;
    Moderating *moderating = &play->moderating;
    const int index = moderating->measure,
              fields = (measures[index].amount != NULL) + measures[index].takes_reason;
    char title[128];
    snprintf(title, sizeof title, "%s: %s", _(measures[index].title), moderating->chosen.name);
    Rect room =
        ui_dialog(ui, title, 440, (float)(52 + fields * CAPTIONED_FIELD_HEIGHT + BUTTON_HEIGHT + BUTTON_GAP));
    ui_paragraph(ui, rect_cut_top(&room, 40), _(measures[index].explanation), TEXT_NOTE(ALIGN_LEFT));
    rect_cut_top(&room, 12);
    bool is_confirmed = false;
    if (measures[index].amount)
        is_confirmed |= ui_captioned_field(ui, &room, _(measures[index].amount), &moderating->amount, "") ==
                        FIELD_ENTERED;
    if (measures[index].takes_reason)
        is_confirmed |= ui_captioned_field(ui, &room, _("Reason, which they are told"), &moderating->reason,
                                           "") == FIELD_ENTERED;
    const Rect row = footer_row(&room);
    if (ui_button(ui, row_part(row, 2, 0), _("Cancel")))
        screen_back(play);
    if (ui_danger_button(ui, row_part(row, 2, 1), _(measures[index].title)) || is_confirmed) {
        const char *amount = *moderating->amount.text || !measures[index].amount
                                 ? moderating->amount.text
                                 : measures[index].usual_amount;
        command(play, measures[index].command, &moderating->chosen, amount, moderating->reason.text);
        play_open(play, SCREEN_PLAYING);
    }
}
