// What the head-up display shows of circuits: prompts, their texts, ports with their values, and waveforms.
#include "base/words.h"
#include "client/dialogs.h"
#include "client/markup.h"
#include "client/phrases.h"
#include "client/screens.h"

#include <math.h>

enum {
    ROW_HEIGHT = 22,
    MOST_ROWS = 9,
    PORTS_WIDTH = 372,
    WAVE_WIDTH = 420,
    WAVE_HEIGHT = 40,
    WAVE_TICKS = 240
};

static TextStyle style_of(const Ui *ui, const ScreenText *text, const Span *span)
{
    // Its sizes are those of a screen 1080 pixels high.
    return (TextStyle){
        float_clamp(span->size > 0 ? span->size : (float)text->size, 6, 96) * 1.5F * ui->height / 1080,
        span->is_bold ? WEIGHT_BOLD : WEIGHT_REGULAR, rgba_of(span->color, text->opacity), ALIGN_LEFT};
}

static void show_text(Ui *ui, const ScreenText *text)
{
    SpanList spans = markup_read(
        strlen(text->text) < PHRASE_BYTES && !strchr(text->text, '\n') ? TOLD(text->text) : text->text,
        text->color);
    const float scale = ui->height / 1080, height = 1.25F * style_of(ui, text, &(Span){0}).size;
    const float top =
        text->anchor[1] *
            (ui->height - height * (float)(spans.count ? spans.items[spans.count - 1].line + 1 : 0)) +
        text->position[1] * scale;
    for (size_t first = 0, end; first < spans.count; first = end) {
        float x = text->anchor[0] * ui->width + text->position[0] * scale;
        for (end = first; end < spans.count && spans.items[end].line == spans.items[first].line; end++)
            x -= text->anchor[0] *
                 ui_text_width(ui, spans.items[end].text, style_of(ui, text, &spans.items[end]));
        for (const Span *span = spans.items + first; span < spans.items + end; span++) {
            TextStyle style = style_of(ui, text, span), shadow = style;
            const Rect rect = {x, top + height * (float)span->line, ui_text_width(ui, span->text, style) + 1,
                               height};
            shadow.color = (Rgba){0, 0, 0, (uint8_t)(text->opacity * 2 / 3)};
            ui_text(ui, rect_moved(rect, 1.5F, 1.5F), span->text, shadow);
            ui_text(ui, rect, span->text, style);
            x += rect.width - 1;
        }
    }
    array_free(&spans);
}

static void show_prompt(Play *play)
{
    Ui *ui = &play->ui;
    const char *prompt = play->wiring.interacting.prompt;
    char keys[KEYS_TEXT_BYTES];
    keymap_keys(&play->preferences.keymap, ACTION_INTERACT, false, keys);
    const float caps = ui_key_caps_width(ui, keys) + 8,
                width = float_min(ceilf(ui_text_width(ui, prompt, TEXT_STRONG(ALIGN_LEFT))) + 1, 400);
    Rect plate = rect_moved(rect_centred(ui_screen(ui), caps + width + 20, 32), 0, 112);
    ui_plate(ui, plate);
    plate = rect_inset(plate, 10, 0);
    ui_key_caps(ui, rect_cut_left(&plate, caps), keys);
    ui_text(ui, plate, prompt, TEXT_STRONG(ALIGN_LEFT));
}

void terminal_show(Play *play, Rect row, const Terminal *terminal)
{
    Ui *ui = &play->ui;
    const WireReading *value = readout_of_terminal(play, terminal);
    const bool has_value = value && !value->is_hidden && *value->text;
    const SignalType type = has_value && terminal->type >= SIGNAL_MATH && value->type < SIGNAL_MATH
                                ? (SignalType)value->type
                                : terminal->type;
    ui_text(ui, rect_cut_left(&row, 26), terminal->is_output ? _("out") : _("in"),
            (TextStyle){11, WEIGHT_BOLD, COLOR_MUTED, ALIGN_LEFT});
    ui_dot(ui, rect_cut_left(&row, 12), 9, rgba_of(signal_color(type), 255));
    rect_cut_left(&row, 5);
    const Phrase type_name = phrase_of(signal_type_name(type));
    const char *note = has_value                   ? value->text
                       : value && value->is_hidden ? _("not trusted")
                                                   : type_name.text;
    const TextStyle style = {13, has_value ? WEIGHT_BOLD : WEIGHT_REGULAR,
                             has_value ? COLOR_ACCENT : COLOR_MUTED, ALIGN_RIGHT};
    ui_text(ui, rect_cut_right(&row, float_min(ceilf(ui_text_width(ui, note, style)) + 8, row.width / 2)),
            note, style);
    ui_text(ui, row, TOLD(terminal->title.text), (TextStyle){13, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT});
}

static void show_ports(Play *play)
{
    Ui *ui = &play->ui;
    const Connecting *connecting = &play->wiring.connecting;
    const int count = (int)connecting->offered.count, shown = int_min(count, MOST_ROWS),
              first = int_max(int_min((int)connecting->chosen - MOST_ROWS / 2, count - shown), 0);
    const float height = (float)(shown + (count > shown)) * ROW_HEIGHT + 12;
    Rect room = {ui->width / 2 + 44, ui->height / 2 - 30 - height, PORTS_WIDTH, height};
    ui_plate(ui, room);
    room = rect_inset(room, 6, 6);
    for (int i = first; i < first + shown; i++) {
        const Rect row = rect_cut_top(&room, ROW_HEIGHT);
        if (i == (int)connecting->chosen)
            ui_box(ui, row, (BoxStyle){.color = COLOR_ACCENT, .radius = 5, .border = 1.5F});
        terminal_show(play, rect_inset(row, 6, 0), &connecting->offered.items[i]);
    }
    char place[48];
    snprintf(place, sizeof place, _("%d of %d"), (int)connecting->chosen + 1, count);
    if (count > shown)
        ui_text(ui, room, place, TEXT_SMALL(ALIGN_CENTRE));
}

// Time runs to the right, and ends now.
static void show_wave(Ui *ui, Rect rect, const Probe *probe, uint64_t now, float ticks)
{
    const ProbeSample *samples = probe->samples.items;
    size_t first = probe->samples.count - 1;
    while (first && (float)(now - samples[first].tick) < ticks)
        first--;
    float least = 0, most = 0;
    for (size_t i = first; i < probe->samples.count; i++) {
        least = float_min(least, float_max(samples[i].reading.number, -1e37F));
        most = float_max(most, float_min(samples[i].reading.number, 1e37F));
    }
    const BoxStyle line = {
        .color = rgba_of(signal_color((SignalType)samples[probe->samples.count - 1].reading.type), 255)};
    float end = rect.width, later = 0;
    for (size_t i = probe->samples.count; i-- > first;) {
        const float start = float_max(rect.width * (1 - ((float)(now - samples[i].tick) + 1) / ticks), 0);
        const float y =
            rect.y +
            (rect.height - 2) *
                (most > least ? float_clamp((most - samples[i].reading.number) / (most - least), 0, 1) : 1);
        ui_box(ui, (Rect){rect.x + start, y, float_max(end - start, 1), 2}, line);
        if (i + 1 < probe->samples.count)
            ui_box(ui, (Rect){rect.x + end - 0.75F, float_min(y, later), 1.5F, fabsf(y - later) + 2}, line);
        end = start;
        later = y;
    }
}

static void show_probes(Play *play)
{
    Ui *ui = &play->ui;
    const Readout *readout = &play->wiring.readout;
    // Single steps need a closer look.
    const float ticks = readout->is_paused ? WAVE_TICKS / 6.0F : WAVE_TICKS;
    Rect room = {HUD_MARGIN, 96, WAVE_WIDTH, (float)readout->probes.count * WAVE_HEIGHT + 34};
    ui_plate(ui, room);
    room = rect_inset(room, 10, 6);
    char line[96];
    snprintf(line, sizeof line, _("The last %.0f ticks, up to %llu"), (double)ticks,
             (unsigned long long)readout->tick);
    ui_text(ui, rect_cut_bottom(&room, 20), line, TEXT_SMALL(ALIGN_RIGHT));
    for (size_t i = 0; i < readout->probes.count; i++) {
        const Probe *probe = &readout->probes.items[i];
        const WireReading *last =
            probe->samples.count ? &probe->samples.items[probe->samples.count - 1].reading : NULL;
        Rect row = rect_inset(rect_cut_top(&room, WAVE_HEIGHT), 0, 3), words = rect_cut_left(&row, 140);
        words.width -= 8;
        ui_text(ui, rect_cut_top(&words, 17), TOLD(probe->title.text), TEXT_SMALL(ALIGN_LEFT));
        ui_text(ui, words,
                !last             ? ""
                : last->is_hidden ? _("not trusted")
                                  : last->text,
                (TextStyle){13, WEIGHT_BOLD, COLOR_ACCENT, ALIGN_LEFT});
        ui_box(ui, row, (BoxStyle){.color = {10, 14, 24, 200}, .radius = 4});
        if (last)
            show_wave(ui, rect_inset(row, 3, 5), probe, readout->tick, ticks);
    }
}

void wire_hud_show(Play *play)
{
    const Wiring *wiring = &play->wiring;
    for (size_t i = 0; i < wiring->texts.count; i++)
        show_text(&play->ui, &wiring->texts.items[i].text);
    if (wiring->readout.probes.count)
        show_probes(play);
    if (wiring->connecting.offered.count)
        show_ports(play);
    if (*wiring->interacting.prompt)
        show_prompt(play);
}
