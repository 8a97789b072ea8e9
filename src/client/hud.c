// What floats over the world while the player plays.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/hints.h"

#include "client/phrases.h"
#include "world/riding.h"
#include <inttypes.h>

enum { HINT_HEIGHT = 24, HINTS_WIDTH = 184, TOOL_HINTS_WIDTH = 250 };

static void show_hints(Play *play, const Prospect *prospect, Group group)
{
    Ui *ui = &play->ui;
    const Hints hints = hints_for(play, prospect, group);
    if (!hints.count || !play->preferences.values[PREFERENCE_SHOWS_HINTS])
        return;
    const float height = (float)hints.count * HINT_HEIGHT + 14;
    Rect room = rect_inset(ui_screen(ui), HUD_MARGIN, HUD_MARGIN);
    room = group == GROUP_MOVING
               ? rect_cut_left(&room, HINTS_WIDTH)
               : rect_cut_right(&room, group == GROUP_GAME ? HINTS_WIDTH : TOOL_HINTS_WIDTH);
    room = group == GROUP_GAME ? rect_cut_top(&room, height) : rect_cut_bottom(&room, height);
    ui_plate(ui, room);
    room = rect_inset(room, 10, 7);
    for (int i = 0; i < hints.count; i++) {
        Rect row = rect_cut_top(&room, HINT_HEIGHT);
        keys_show(ui, &row, hints.items[i].keys);
        ui_text(ui, row, hints.items[i].title, (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT});
    }
}

// Text on a plate that fits it, with a dot of colour before it. Takes its room off the top of `room`.
static void show_notice(Ui *ui, Rect *room, const char *text, Rgba color)
{
    enum { BEFORE = 30, AFTER = 12, PADDING = 14, MOST_HEIGHT = 96 };
    const TextStyle style = TEXT_BODY(ALIGN_LEFT);
    const float width = float_min(ceilf(ui_text_width(ui, text, style)) + 1, room->width - BEFORE - AFTER);
    const float height = ui_paragraph_height(ui, (Rect){0, 0, width, MOST_HEIGHT}, text, style) + PADDING;
    Rect plate = rect_centred(rect_cut_top(room, height), BEFORE + width + AFTER, height);
    ui_plate(ui, plate);
    ui_box(ui, rect_centred(rect_cut_left(&plate, BEFORE), 8, 8), (BoxStyle){.color = color, .radius = 4});
    plate.width = width;
    ui_paragraph(ui, plate, text, style);
}

static void show_crosshair(Ui *ui, const Prospect *prospect)
{
    const Rect dot = rect_centred(ui_screen(ui), 4, 4), ring = rect_centred(ui_screen(ui), 18, 18);
    const Rgba shadow = {0, 0, 0, 110};
    ui_box(ui, rect_inset(dot, -1, -1), (BoxStyle){.color = shadow, .radius = 3});
    ui_box(ui, dot, (BoxStyle){.color = COLOR_WHITE, .radius = 2});
    if (prospect->aim.is_on_something) {
        ui_box(ui, rect_inset(ring, -1, -1), (BoxStyle){.color = shadow, .radius = 10, .border = 3});
        ui_box(ui, ring, (BoxStyle){.color = COLOR_WHITE, .radius = 9, .border = 1});
    }
    if (prospect->has_preview && prospect->preview.obstacle.code != ERR_NONE) {
        Rect room = rect_moved(rect_centred(ui_screen(ui), 600, 0), 0, 76);
        show_notice(ui, &room, sentence_of(prospect->preview.obstacle.message).text, COLOR_BAD);
    }
}

enum { LABEL_BEFORE = 22, LABEL_AFTER = 9, LABEL_MOST_WIDTH = 300 };

static float label_lead(const Label *label)
{
    return label->is_speaking ? LABEL_BEFORE + 10 : LABEL_BEFORE;
}

static TextStyle label_style(const Label *label)
{
    return (TextStyle){13, WEIGHT_BOLD, rgba_of(label->color, 255), ALIGN_LEFT};
}

static Rect label_plate(Ui *ui, const Label *label)
{
    const float note_width = label->note ? ui_text_width(ui, label->note, TEXT_SMALL(ALIGN_LEFT)) : 0;
    const float width =
        label_lead(label) + LABEL_AFTER +
        float_min(ceilf(float_max(ui_text_width(ui, label->text, label_style(label)), note_width)) + 1,
                  LABEL_MOST_WIDTH);
    const float height = label->note ? 39 : 24;
    return (Rect){label->x * ui->width - width / 2, label->y * ui->height - height, width, height};
}

// Upward, until it covers none of those.
static Rect moved_clear(Rect plate, const Rect *others, size_t count)
{
    for (size_t i = 0; i < count;) {
        const Rect other = others[i++];
        if (plate.x < other.x + other.width && other.x < plate.x + plate.width &&
            plate.y < other.y + other.height && other.y < plate.y + plate.height) {
            plate.y = other.y - plate.height - 2;
            i = 0;
        }
    }
    return plate;
}

static void show_label(Ui *ui, const Label *label, Rect plate)
{
    const float width = plate.width - label_lead(label) - LABEL_AFTER;
    ui->opacity = label->opacity;
    ui_plate(ui, plate);
    Rect row = rect_cut_top(&plate, 24);
    const Rect lead = rect_cut_left(&row, label_lead(label));
    if (label->is_speaking)
        speaker_icon_show(ui, lead, COLOR_GOOD, false);
    else
        ui_dot(ui, lead, 8, rgba_of(label->dot, 255));
    ui_text(ui, (Rect){row.x, row.y, width, row.height}, label->text, label_style(label));
    if (label->note)
        ui_text(ui, (Rect){row.x, plate.y - 4, width, 15}, label->note, TEXT_SMALL(ALIGN_LEFT));
    ui->opacity = 1;
}

void hud_show_labels(Play *play, const Prospect *prospect)
{
    ARRAY(Rect) taken = {0};
    for (size_t i = 0; i < prospect->labels.count; i++) {
        const Label *label = &prospect->labels.items[i];
        Rect plate = label_plate(&play->ui, label);
        if (label->stands_clear) {
            plate = moved_clear(plate, taken.items, taken.count);
            array_push(&taken, plate);
        }
        show_label(&play->ui, label, plate);
    }
    array_free(&taken);
}

static void show_silence(Play *play)
{
    char line[64];
    snprintf(line, sizeof line, _("The server has not answered for %.0f s"), (double)play->gauge.silence);
    Rect room = rect_moved(rect_centred(ui_screen(&play->ui), 600, 0), 0, -110);
    show_notice(&play->ui, &room, line, COLOR_BAD);
}

void hud_show_toasts(Play *play)
{
    const Rgba colors[] = {[TONE_PLAIN] = COLOR_ACCENT, [TONE_GOOD] = COLOR_GOOD, [TONE_BAD] = COLOR_BAD};
    Ui *ui = &play->ui;
    Rect room = rect_inset(ui_screen(ui), 268, HUD_MARGIN);
    rect_cut_top(&room, play->replica.match.mode.is_on ? 42 : 0); // the scores
    for (int i = play->toasts.count - 1; i >= 0; i--) {
        const Toast *toast = &play->toasts.items[i];
        ui->opacity = toast_opacity(&play->toasts, toast);
        show_notice(ui, &room, toast->text, colors[toast->tone]);
        rect_cut_top(&room, 6);
    }
    ui->opacity = 1;
}

static void show_speed(Play *play)
{
    Ui *ui = &play->ui;
    char speed[32];
    snprintf(speed, sizeof speed, "%.0f",
             (double)vec3_length(riding_velocity(play->replica.world, &play->player)) / 10);
    Rect plate = rect_centred((Rect){0, ui->height - HUD_MARGIN - 64, ui->width, 64}, 132, 64);
    ui_plate(ui, plate);
    ui_text(ui, rect_moved(rect_cut_top(&plate, 38), 0, 3), speed, TEXT_TITLE(ALIGN_CENTRE));
    ui_text(ui, rect_moved(plate, 0, -4), _("studs a second"), TEXT_SMALL(ALIGN_CENTRE));
}

void hud_show(Play *play, const Prospect *prospect)
{
    health_show(play);
    weapon_hud_show_news(play);
    match_hud_show(play);
    widgets_show(play, false);
    voice_hud_show(play);
    if (vitals_are_dead(play->health.own)) {
        chat_show_recent(play);
        return;
    }
    if (fighting_is_armed(play))
        weapon_hud_show(play);
    show_crosshair(&play->ui, prospect);
    if (play->gauge.lag == LAG_SILENT && replica_is_remote(&play->replica))
        show_silence(play);
    status_show(play, prospect->zone);
    wire_hud_show(play);
    chat_show_recent(play);
    if (fighting_is_armed(play)) {
        show_hints(play, prospect, GROUP_BUILDING);
    } else if (!play->player.seat) {
        quickbar_show(play, NULL);
        tool_widget_show(play, prospect);
        if (!play->shows_statistics) // whose graph needs the room
            show_hints(play, prospect, GROUP_BUILDING);
    } else if (play->player.carrier) {
        show_speed(play);
    }
    show_hints(play, prospect, GROUP_MOVING);
    if (play->shows_traffic)
        traffic_show(play);
    else if (play->shows_statistics)
        statistics_show(play);
    else if (play->render_view)
        render_view_show(play);
    else
        show_hints(play, prospect, GROUP_GAME);
}
