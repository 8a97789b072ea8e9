// What has been said, at the left of the screen, and the line for saying more.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/phrases.h"
#include "client/screens.h"
#include "platform/clock.h"

#include <string.h>

enum {
    WIDTH = 470,
    FLOOR = 186, // above the screen's bottom edge, which clears the hints
    PADDING = 10,
    LINE_HEIGHT = 20,
    RECENT_LINES = 8,
    OPEN_LINES = 18,
    MOST_OFFERS = 8,
    OFFER_HEIGHT = 24,
    SHOWN_SECONDS = 12,
};

// One line on the screen. What is heard may take several.
typedef struct {
    const Heard *heard;
    const char *start;
    size_t length;
} Line;
typedef ARRAY(Line) LineList;

typedef struct {
    char text[NAME_MAX_BYTES + 16];
} Prefix;

static Prefix prefix_of(const Heard *heard)
{
    Prefix prefix = {0};
    if (*heard->line.speaker)
        snprintf(prefix.text, sizeof prefix.text, "%s%s:", heard->line.speaker,
                 heard->line.kind == LINE_WHISPER ? _(" whispers") : "");
    return prefix;
}

static TextStyle prefix_style(const Heard *heard)
{
    return (TextStyle){14, WEIGHT_BOLD, rgba_of(color_for_name(heard->line.color), 255), ALIGN_LEFT};
}

static float prefix_width(Ui *ui, const Heard *heard)
{
    const Prefix prefix = prefix_of(heard);
    return *prefix.text
               ? float_min(ceilf(ui_text_width(ui, prefix.text, prefix_style(heard))) + 5, WIDTH / 2.0F)
               : 0;
}

static TextStyle style_of(const Heard *heard)
{
    const Rgba colors[LINE_KIND_COUNT] = {[LINE_SAID] = COLOR_TEXT,
                                          [LINE_WHISPER] = {226, 178, 255, 255},
                                          [LINE_NEWS] = COLOR_ACCENT,
                                          [LINE_ANSWER] = {178, 214, 255, 255},
                                          [LINE_ERROR] = COLOR_BAD};
    return (TextStyle){14, WEIGHT_REGULAR, colors[heard->line.kind], ALIGN_LEFT};
}

// A player's later lines are indented, so that none of them can pass for a line of someone else's.
static float indent_of(Ui *ui, const Heard *heard, bool is_first)
{
    return is_first ? prefix_width(ui, heard) : 16;
}

// Appends its lines, the last first.
static void add_lines(Ui *ui, const Heard *heard, LineList *lines)
{
    const size_t first = lines->count;
    const char *at = heard->text;
    do {
        const float width = WIDTH - 2 * PADDING - indent_of(ui, heard, at == heard->text);
        const size_t length = *at ? ui_line_length(ui, at, width - 1, style_of(heard)) : 0;
        array_push(lines, (Line){heard, at, length});
        at += length + strspn(at + length, " ");
    } while (*at);
    for (size_t low = first, high = lines->count - 1; low < high; low++, high--) {
        const Line line = lines->items[low];
        lines->items[low] = lines->items[high];
        lines->items[high] = line;
    }
}

static float width_of(Ui *ui, const Line *line)
{
    char text[MESSAGE_MAX_TEXT_BYTES + 1];
    snprintf(text, sizeof text, "%.*s", (int)line->length, line->start);
    return indent_of(ui, line->heard, line->start == line->heard->text) +
           ceilf(ui_text_width(ui, text, style_of(line->heard))) + 1;
}

static void show_line(Ui *ui, Rect row, const Line *line)
{
    const Heard *heard = line->heard;
    const bool is_first = line->start == heard->text;
    const Rect indent = rect_cut_left(&row, indent_of(ui, heard, is_first));
    if (is_first && indent.width > 0)
        ui_text(ui, indent, prefix_of(heard).text, prefix_style(heard));
    char text[MESSAGE_MAX_TEXT_BYTES + 1];
    snprintf(text, sizeof text, "%.*s", (int)line->length, line->start);
    ui_text(ui, row, text, style_of(heard));
}

static float freshness(const Play *play, const Heard *heard)
{
    return float_clamp(2 * (SHOWN_SECONDS - (float)(play->now - heard->heard_at) / NS_PER_SECOND), 0, 1);
}

static void show_heard(Play *play, bool is_open)
{
    Ui *ui = &play->ui;
    const Chat *chat = &play->replica.chat;
    const size_t most = is_open ? OPEN_LINES : RECENT_LINES;
    LineList lines = {0};
    for (size_t i = chat->heard.count - (is_open ? (size_t)chat->scrolled : 0);
         i-- > 0 && lines.count < most;) {
        if (!is_open && freshness(play, &chat->heard.items[i]) == 0)
            break;
        add_lines(ui, &chat->heard.items[i], &lines);
    }
    const size_t count = lines.count < most ? lines.count : most;
    const float height = (float)count * LINE_HEIGHT + PADDING;
    Rect room = {HUD_MARGIN, ui->height - FLOOR - height, is_open ? WIDTH : 0, height};
    for (size_t i = 0; i < count && room.width < WIDTH; i++)
        room.width = float_clamp(width_of(ui, &lines.items[i]) + 2 * PADDING, room.width, WIDTH);
    for (size_t i = 0; i < count; i++) {
        ui->opacity = is_open ? 1 : freshness(play, lines.items[i].heard);
        if (i == 0) {
            ui_plate(ui, room);
            room = rect_inset(room, PADDING, PADDING / 2.0F);
        }
        show_line(ui, rect_cut_bottom(&room, LINE_HEIGHT), &lines.items[i]);
    }
    ui->opacity = 1;
    array_free(&lines);
}

void chat_show_recent(Play *play)
{
    show_heard(play, false);
}

// Less the command's name, if the offer is only that.
static const char *hint_of(const Completion *offer)
{
    const char *name = offer->line + (*offer->line == '/');
    const size_t length = strlen(name);
    return strncmp(offer->hint, name, length) == 0 ? offer->hint + length + strspn(offer->hint + length, ": ")
                                                   : offer->hint;
}

static void show_offers(Ui *ui, const Chat *chat)
{
    const int count = int_min((int)chat->offers.count, MOST_OFFERS),
              first = int_max(chat->offer - count + 1, 0);
    if (count == 0)
        return;
    const float height = (float)(count * OFFER_HEIGHT + PADDING);
    Rect room = {HUD_MARGIN, ui->height - FLOOR - height, 760, height};
    ui_well(ui, room, false);
    ui_well(ui, room, false); // twice, to hide the lines under it
    room = rect_inset(room, PADDING / 2.0F, PADDING / 2.0F);
    for (int i = first; i < first + count; i++) {
        const Completion *offer = &chat->offers.items[i];
        Rect row = rect_cut_top(&room, OFFER_HEIGHT);
        if (i == chat->offer)
            ui_box(ui, row, (BoxStyle){.color = {170, 195, 255, 48}, .radius = 6});
        row = rect_inset(row, 6, 0);
        const TextStyle style = {13, WEIGHT_BOLD, COLOR_TEXT, ALIGN_LEFT};
        const float width = float_clamp(ui_text_width(ui, offer->line, style) + 16, 170, WIDTH);
        ui_text(ui, rect_cut_left(&row, width), offer->line, style);
        ui_text(ui, row, TOLD(hint_of(offer)), TEXT_SMALL(ALIGN_LEFT));
    }
}

static void follow_keys(Chat *chat, const UiInput *input)
{
    if (input->focus_step && input->skips_rows)
        chat_complete(chat, input->focus_step);
    else if (input->focus_step)
        chat_recall(chat, input->focus_step);
    chat->scrolled = int_max(int_min(chat->scrolled - input->scroll, (int)chat->heard.count - 1), 0);
}

void chat_screen(Play *play)
{
    Ui *ui = &play->ui;
    Chat *chat = &play->replica.chat;
    follow_keys(chat, &ui->input);
    ui->input.focus_step = 0; // or the field would select its text, as when the focus arrives
    status_show(play, NULL);
    show_heard(play, true);
    show_offers(ui, chat);
    const FieldEvent event = ui_field(ui, (Rect){HUD_MARGIN, ui->height - FLOOR + 6, WIDTH, FIELD_HEIGHT},
                                      &chat->draft, _("Say something, or type / for commands"));
    if (event == FIELD_CHANGED)
        chat_note_typing(chat);
    if (event != FIELD_ENTERED)
        return;
    const char *line = chat_finish_draft(chat);
    if (line)
        replica_say(&play->replica, line);
    play_open(play, SCREEN_PLAYING);
}
