// The player's steps of undo, and a time-lapse of what has been built since they came.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/screens.h"
#include "platform/clock.h"
#include "world/survey.h"

enum { PANEL_WIDTH = 330, ROW_HEIGHT = 30, SITE_MARGIN = 15 };
#define ASKING_NS (NS_PER_SECOND / 4)
#define LAPSE_SECONDS 12.0F // for the whole, unless that would be slower than
#define LEAST_RATE 3.0F     // frames a second
#define ORBIT_RATE 0.12F    // radians a second

void history_screen_prepare(Play *play)
{
    Recalling *recalling = &play->browsing.recalling;
    *recalling = (Recalling){.shown_done = UINT32_MAX};
}

// One at a time, since asking again after a refusal would skip that step for good.
void history_screen_advance(Play *play)
{
    Recalling *recalling = &play->browsing.recalling;
    Replica *replica = &play->replica;
    if (replica->refusals != recalling->refusals)
        recalling->steps_left = 0;
    if (recalling->steps_left && building_is_ready(play)) {
        building_press(play, recalling->steps_left < 0 ? ACTION_UNDO : ACTION_REDO, 0);
        recalling->steps_left += recalling->steps_left < 0 ? 1 : -1;
    }
    if (play->now - recalling->asked_at >= ASKING_NS) {
        link_send(replica->link, &(Message){.kind = MESSAGE_RECALL}, NULL);
        recalling->asked_at = play->now;
    }
}

static void describe_step(DeltaTally step, char *out, size_t room)
{
    static const char *const verbs[TALLY_COUNT] = {[TALLY_ADDED] = N_("Placed"),
                                                   [TALLY_REMOVED] = N_("Deleted"),
                                                   [TALLY_MOVED] = N_("Moved or resized"),
                                                   [TALLY_PAINTED] = N_("Painted"),
                                                   [TALLY_FITTED] = N_("Changed parts of")};
    *out = 0;
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++) {
        if (!step.of[kind])
            continue;
        char part[96];
        snprintf(part, sizeof part, PLURAL("%s %s brick", "%s %s bricks", step.of[kind]), _(verbs[kind]),
                 count_text(step.of[kind]).text);
        SDL_strlcat(out, *out ? " · " : "", room);
        SDL_strlcat(out, part, room);
    }
}

// The latest is on top, and the last row is the state before them all.
static void show_steps(Play *play, Rect room)
{
    Ui *ui = &play->ui;
    Recalling *recalling = &play->browsing.recalling;
    const Timeline *timeline = &play->replica.timeline;
    const int count = (int)timeline->steps.count, present = count - (int)timeline->done;
    if (recalling->shown_done != timeline->done)
        recalling->list = (List){int_clamp(recalling->list.first, present - 10, present), present, false};
    recalling->shown_done = timeline->done;
    const ListView view = ui_list(ui, room, &recalling->list, count + 1, ROW_HEIGHT, "");
    for (int i = view.first; i < view.end; i++) {
        char text[256];
        snprintf(text, sizeof text, "%s", _("The start"));
        if (i < count)
            describe_step(timeline->steps.items[count - 1 - i], text, sizeof text);
        Rect row = rect_inset(list_row(&view, i), 4, 0);
        ui_dot(ui, rect_cut_left(&row, 22), i == present ? 10 : 5, i == present ? COLOR_ACCENT : COLOR_FAINT);
        ui_text(ui, row, text,
                (TextStyle){14, i == present ? WEIGHT_BOLD : WEIGHT_REGULAR,
                            i < present ? COLOR_FAINT : COLOR_TEXT, ALIGN_LEFT});
    }
    if ((view.is_opened || (view.is_picked && ui->input.clicked)) && !recalling->steps_left &&
        building_is_ready(play)) {
        recalling->steps_left = present - recalling->list.chosen;
        recalling->refusals = play->replica.refusals;
    }
}

void history_screen(Play *play)
{
    Ui *ui = &play->ui;
    Rect screen = rect_inset(ui_screen(ui), HUD_MARGIN, HUD_MARGIN),
         room = rect_cut_right(&screen, PANEL_WIDTH);
    ui_plate(ui, room);
    room = rect_inset(room, 16, 14);
    ui_text(ui, rect_cut_top(&room, 34), _("History"), TEXT_TITLE(ALIGN_LEFT));
    ui_text(ui, rect_cut_top(&room, 30), _("Click a step to go back or forward to it."),
            TEXT_NOTE(ALIGN_LEFT));
    rect_cut_top(&room, 6);
    const Rect row = footer_row(&room);
    show_steps(play, room);
    status_show(play, NULL);
    if (ui_button(ui, row_part(row, 2, 0), _("Time-lapse"))) {
        if (!mirror_shows_guesses(play->replica.mirror) && replica_arrived(&play->replica) >= 1)
            reel_record(&play->replica.reel, play->replica.world, true);
        if (play->replica.reel.frames.count > 1)
            play_open(play, SCREEN_TIME_LAPSE);
        else
            toasts_show(&play->toasts, TONE_PLAIN, "%s", _("nothing has been built since you came"));
    }
    if (ui_button(ui, row_part(row, 2, 1), _("Done")))
        screen_back(play);
}

static void show_frame(Play *play, size_t frame)
{
    Recalling *recalling = &play->browsing.recalling;
    if (play->replica.changes.count < REPLICA_MAX_CHANGES / 2)
        reel_differences(&play->replica.reel, recalling->frame, frame, &play->replica.changes);
    recalling->frame = frame;
}

void time_lapse_screen_prepare(Play *play)
{
    Reel *reel = &play->replica.reel;
    Recalling *recalling = &play->browsing.recalling;
    *recalling = (Recalling){.frame = reel->frames.count,
                             .is_playing = true,
                             .yaw = play->controls.yaw,
                             .advanced_at = play->now,
                             .site = box_empty()};
    for (size_t i = 0; i < reel->frames.count; i++) {
        const ReelFrame *frame = &reel->frames.items[i];
        for (size_t at = 0; at < frame->changes.count; at++) {
            const Change change = frame->changes.items[at];
            recalling->site =
                box_union(recalling->site, carried_box(world_catalog(frame->world),
                                                       world_entity(frame->world, change.grid), change.box));
        }
    }
    recalling->site = box_grow(box_is_empty(recalling->site) ? (Box){0} : recalling->site, SITE_MARGIN);
    reel->is_held = true;
    show_frame(play, 0);
}

void time_lapse_screen_finish(Play *play)
{
    show_frame(play, play->replica.reel.frames.count);
    play->replica.reel.is_held = false;
}

void time_lapse_screen_advance(Play *play)
{
    Recalling *recalling = &play->browsing.recalling;
    const float seconds = (float)(play->now - recalling->advanced_at) / NS_PER_SECOND,
                last = (float)play->replica.reel.frames.count - 1;
    recalling->advanced_at = play->now;
    if (recalling->is_playing) {
        recalling->position =
            float_min(recalling->position + seconds * float_max(last / LAPSE_SECONDS, LEAST_RATE), last);
        recalling->yaw += seconds * ORBIT_RATE;
        recalling->is_playing = recalling->position < last;
    }
    show_frame(play, (size_t)float_max(recalling->position, 0));
}

void time_lapse_screen(Play *play)
{
    Ui *ui = &play->ui;
    Recalling *recalling = &play->browsing.recalling;
    const float last = float_max((float)play->replica.reel.frames.count - 1, 0);
    Rect screen = rect_inset(ui_screen(ui), HUD_MARGIN, HUD_MARGIN),
         room = rect_centred(rect_cut_bottom(&screen, 68), 860, 68);
    ui_plate(ui, room);
    room = rect_inset(room, 12, 12);
    const bool is_over = recalling->position >= last;
    if (ui_button(ui, rect_cut_left(&room, 110),
                  recalling->is_playing ? _("Pause") : (is_over ? _("Again") : _("Play")))) {
        recalling->is_playing = !recalling->is_playing;
        recalling->position = is_over ? 0 : recalling->position;
    }
    const Rect back = rect_cut_right(&room, 110);
    char count[64];
    const uint64_t bricks = world_brick_count(play_shown_world(play));
    snprintf(count, sizeof count, PLURAL("%s brick", "%s bricks", bricks), count_text(bricks).text);
    ui_text(ui, rect_cut_right(&room, 140), count, TEXT_BODY(ALIGN_CENTRE));
    if (ui_slider(ui, rect_inset(room, 12, 0), &recalling->position, 0, last, 1))
        recalling->is_playing = false;
    if (ui_button(ui, back, _("Back")))
        screen_back(play);
}
