// What floats over the world while the player plays.
#include "client/screens.h"

#include <inttypes.h>

enum { MARGIN = 14, HINT_HEIGHT = 25, HINTS_MAX = 12, NUMBER_BYTES = 32 };

typedef struct {
    Action action;
    int key_count;
    const char *title; // NULL: the binding's
} Hint;

typedef struct {
    Hint items[HINTS_MAX];
    int count;
} Hints;

static void hint(Hints *hints, Action action, int key_count, const char *title)
{
    hints->items[hints->count++] = (Hint){action, key_count, title ? title : binding_of(action)->title};
}

static Hints moving_hints(const Play *play)
{
    const bool is_flying = play->controls.is_flying;
    Hints hints = {0};
    hint(&hints, ACTION_WALK, HEADING_COUNT, is_flying ? "Move" : NULL);
    hint(&hints, ACTION_JUMP, 1, is_flying ? "Up" : "Jump");
    hint(&hints, ACTION_CROUCH, 1, is_flying ? "Down" : "Crouch");
    hint(&hints, ACTION_SPRINT, 1, is_flying ? "Faster" : NULL);
    hint(&hints, ACTION_FLY, 1, is_flying ? "Land" : "Fly");
    hint(&hints, ACTION_VIEW, 1, play->view.is_third_person ? "First person" : "Third person");
    hint(&hints, ACTION_HELP, 1, NULL);
    return hints;
}

// The list grows upward, so what comes and goes with the aim is first and the rest stays still.
static Hints building_hints(Play *play, const Prospect *prospect)
{
    const Tool tool = toolbox_tool(&play->toolbox);
    const Piece *piece = toolbox_piece(&play->toolbox);
    const bool is_on_brick = prospect->aim.id != 0;
    Hints hints = {0};
    if (is_on_brick)
        hint(&hints, ACTION_PICK, 1, tool == TOOL_PAINTER ? "Copy colour" : "Copy");
    if (is_on_brick && tool != TOOL_HAMMER)
        hint(&hints, ACTION_DELETE, 1, NULL);
    if (piece ? prospect->has_preview : is_on_brick)
        hint(&hints, ACTION_USE, 1, tool_verb(tool));
    if (piece) {
        hint(&hints, ACTION_ROTATE, 1, NULL);
        hint(&hints, ACTION_REORIENT, 1, NULL);
    }
    for (Action action = ACTION_WIDTH; piece && piece->is_resizable && action <= ACTION_HEIGHT; action++)
        hint(&hints, action, 2, NULL);
    hint(&hints, ACTION_BRICKS, 1, NULL);
    if (play->replica.has_edited)
        hint(&hints, ACTION_UNDO, 1, NULL);
    return hints;
}

static void show_hints(Ui *ui, const Hints *hints, Align corner)
{
    Rect room = rect_inset(ui_screen(ui), MARGIN, MARGIN);
    room = corner == ALIGN_LEFT ? rect_cut_left(&room, 176) : rect_cut_right(&room, 176);
    room = rect_cut_bottom(&room, (float)hints->count * HINT_HEIGHT + 14);
    ui_plate(ui, room);
    room = rect_inset(room, 10, 7);
    for (int i = 0; i < hints->count; i++) {
        Rect row = rect_cut_top(&room, HINT_HEIGHT);
        keys_show(ui, &row, hints->items[i].action, hints->items[i].key_count);
        ui_text(ui, row, hints->items[i].title, (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT});
    }
}

// A line of text on a plate that fits it, in the middle of `room`, with a dot of colour before it.
static void show_notice(Ui *ui, Rect room, const char *text, Rgba color)
{
    const float wanted = ui_text_width(ui, text, TEXT_BODY(ALIGN_LEFT)) + 44;
    Rect plate = rect_centred(room, float_min(wanted, room.width), room.height);
    ui_plate(ui, plate);
    ui_box(ui, rect_centred(rect_cut_left(&plate, 30), 8, 8), (BoxStyle){.color = color, .radius = 4});
    rect_cut_right(&plate, 12);
    ui_paragraph(ui, plate, text, TEXT_BODY(ALIGN_LEFT));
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
        show_notice(ui, rect_moved(rect_centred(ui_screen(ui), 600, 28), 0, 90), reason.message, COLOR_BAD);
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
    char number[NUMBER_BYTES], line[64];
    Rect room = {MARGIN, MARGIN, 224, meshed < 1 ? 80 : 52};
    ui_plate(ui, room);
    room = rect_inset(room, 12, 7);
    ui_text(ui, rect_cut_top(&room, 21), play->title, TEXT_STRONG(ALIGN_LEFT));
    const Rect row = rect_cut_top(&room, 17);
    snprintf(line, sizeof line, "%s brick%s", format_count(count, number), count == 1 ? "" : "s");
    ui_text(ui, row, line, TEXT_SMALL(ALIGN_LEFT));
    if (replica->is_saving || replica->has_unsaved_changes)
        ui_text(ui, row, replica->is_saving ? "Saving…" : "● Unsaved",
                (TextStyle){12, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_RIGHT});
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
        const bool is_long = ui_text_width(ui, toast->text, TEXT_BODY(ALIGN_LEFT)) + 44 > room.width;
        ui->opacity = toast_opacity(&play->toasts, toast);
        show_notice(ui, rect_cut_top(&room, is_long ? 52 : 34), toast->text, colors[toast->tone]);
        rect_cut_top(&room, 6);
    }
    ui->opacity = 1;
}

void hud_show(Play *play, const Prospect *prospect)
{
    const Hints moving = moving_hints(play), building = building_hints(play, prospect);
    show_crosshair(&play->ui, prospect);
    hud_show_status(play);
    quickbar_show(play);
    show_hints(&play->ui, &moving, ALIGN_LEFT);
    show_hints(&play->ui, &building, ALIGN_RIGHT);
    if (play->shows_statistics)
        show_statistics(play);
}
