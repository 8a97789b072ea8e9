// What floats over the world while the player plays.
#include "client/hints.h"

#include <inttypes.h>

enum { MARGIN = 14, HINT_HEIGHT = 25, HINTS_WIDTH = 176, NUMBER_BYTES = 32 };

static void show_hints(Play *play, const Prospect *prospect, Group group)
{
    Ui *ui = &play->ui;
    const Hints hints = hints_for(play, prospect, group);
    const float height = (float)hints.count * HINT_HEIGHT + 14;
    Rect room = rect_inset(ui_screen(ui), MARGIN, MARGIN);
    room = group == GROUP_MOVING ? rect_cut_left(&room, HINTS_WIDTH) : rect_cut_right(&room, HINTS_WIDTH);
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
        Error reason = prospect->preview.obstacle;
        reason.message[0] = (char)SDL_toupper(reason.message[0]);
        Rect room = rect_moved(rect_centred(ui_screen(ui), 600, 0), 0, 76);
        show_notice(ui, &room, reason.message, COLOR_BAD);
    }
}

// With a comma between thousands.
static const char *format_count(uint64_t count, char out[NUMBER_BYTES])
{
    char *at = out + NUMBER_BYTES;
    *--at = '\0';
    for (int digits = 0; digits == 0 || count > 0; digits++, count /= 10) {
        if (digits > 0 && digits % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + count % 10);
    }
    return at;
}

void hud_show_status(Play *play)
{
    Ui *ui = &play->ui;
    const Replica *replica = &play->replica;
    const uint64_t count = world_brick_count(replica->world);
    const float meshed = play->statistics.render.meshed;
    const uint64_t left_out = play->statistics.render.bricks_left_out;
    char number[NUMBER_BYTES], line[64];
    Rect room = {MARGIN, MARGIN, 224, (meshed < 1 ? 80.0F : 52) + (left_out > 0 ? 17.0F : 0)};
    ui_plate(ui, room);
    room = rect_inset(room, 12, 7);
    ui_text(ui, rect_cut_top(&room, 21), play->title, TEXT_STRONG(ALIGN_LEFT));
    const Rect row = rect_cut_top(&room, 17);
    snprintf(line, sizeof line, "%s brick%s", format_count(count, number), count == 1 ? "" : "s");
    ui_text(ui, row, line, TEXT_SMALL(ALIGN_LEFT));
    if (replica->is_saving || replica->has_unsaved_changes)
        ui_text(ui, row, replica->is_saving ? "Saving…" : "● Unsaved",
                (TextStyle){12, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_RIGHT});
    if (left_out > 0) {
        snprintf(line, sizeof line, "%s not drawn", format_count(left_out, number));
        ui_text(ui, rect_cut_top(&room, 17), line, (TextStyle){12, WEIGHT_BOLD, COLOR_BAD, ALIGN_LEFT});
    }
    if (meshed < 1) {
        snprintf(line, sizeof line, "Filling in %d%%", (int)(meshed * 100));
        ui_text(ui, rect_cut_left(&room, 88), line, TEXT_SMALL(ALIGN_LEFT));
        ui_progress_bar(ui, rect_centred(room, room.width, 6), meshed);
    }
}

PRINTF_LIKE(4, 5) static void show_figure(Ui *ui, Rect *room, const char *title, const char *format, ...)
{
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    const Rect row = rect_cut_top(room, 19);
    ui_text(ui, row, title, TEXT_SMALL(ALIGN_LEFT));
    ui_text(ui, row, value, (TextStyle){12, WEIGHT_BOLD, COLOR_TEXT, ALIGN_RIGHT});
}

static void show_statistics(Play *play)
{
    Ui *ui = &play->ui;
    const Statistics *figures = &play->statistics;
    const Vec3 at = play->player.position;
    char number[NUMBER_BYTES];
    Rect room = {ui->width - MARGIN - 224, MARGIN, 224, 8 * 19 + 16};
    ui_plate(ui, room);
    room = rect_inset(room, 12, 8);
    show_figure(ui, &room, "Frames a second", "%.1f", (double)figures->frames_per_second);
    show_figure(ui, &room, "Updates a second", "%.0f", (double)figures->updates_per_second);
    show_figure(ui, &room, "Frame time", "%.1f ms", (double)figures->frame_milliseconds);
    show_figure(ui, &room, "Quads drawn", "%s", format_count(figures->render.quads_drawn, number));
    show_figure(ui, &room, "Quads stored", "%s", format_count(figures->render.quads_stored, number));
    show_figure(ui, &room, "Draw calls", "%s", format_count(figures->render.draw_calls, number));
    show_figure(ui, &room, "Mesh memory", "%.1f MiB", (double)figures->render.gpu_bytes / (1 << 20));
    show_figure(ui, &room, "Position", "%ld, %ld, %ld", lroundf(at.x), lroundf(at.y), lroundf(at.z));
}

void hud_show_toasts(Play *play)
{
    const Rgba colors[] = {[TONE_PLAIN] = COLOR_ACCENT, [TONE_GOOD] = COLOR_GOOD, [TONE_BAD] = COLOR_BAD};
    Ui *ui = &play->ui;
    Rect room = rect_inset(ui_screen(ui), 252, MARGIN);
    for (int i = play->toasts.count - 1; i >= 0; i--) {
        const Toast *toast = &play->toasts.items[i];
        ui->opacity = toast_opacity(&play->toasts, toast);
        show_notice(ui, &room, toast->text, colors[toast->tone]);
        rect_cut_top(&room, 6);
    }
    ui->opacity = 1;
}

void hud_show(Play *play, const Prospect *prospect)
{
    show_crosshair(&play->ui, prospect);
    hud_show_status(play);
    quickbar_show(play);
    show_hints(play, prospect, GROUP_MOVING);
    show_hints(play, prospect, GROUP_BUILDING);
    if (play->shows_statistics)
        show_statistics(play);
    else
        show_hints(play, prospect, GROUP_GAME);
}
