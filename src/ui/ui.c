#include "ui/ui.h"

#include "base/text.h"

#include <string.h>

// Inter's capitals are this many ems high. Centring them looks right for any text.
#define CAPITAL_HEIGHT 0.727F
#define LINE_HEIGHT 1.3F // ems

Err ui_init(Ui *ui, Error *error)
{
    *ui = (Ui){.zoom = 1, .text_zoom = 1};
    return fonts_create(&ui->fonts, error);
}

void ui_free(Ui *ui)
{
    fonts_destroy(ui->fonts);
    atlas_free(&ui->atlas);
    array_free(&ui->quads);
    array_free(&ui->glyphs);
    free(ui->copied);
}

static void move_focus(Ui *ui)
{
    const int step = ui->input.focus_step, count = ui->focusable_count;
    ui->list_step = !ui->input.skips_rows && (step < 0 ? ui->list_has_before : ui->list_has_after) ? step : 0;
    ui->input.focus_step -= ui->list_step;
    if (count > 0)
        ui->focus = (int_min(ui->focus, count - 1) + ui->input.focus_step + count) % count;
    ui->focusable_count = 0;
    ui->was_typing = ui->is_typing;
    ui->is_typing = ui->list_has_before = ui->list_has_after = false;
}

void ui_begin_scaled(Ui *ui, int width, int height, float scale, UiInput input)
{
    // What is still in use comes back as it is asked for.
    if (ui->atlas.is_full || scale != ui->scale)
        atlas_free(&ui->atlas);
    ui->scale = scale;
    ui->width = (float)width / scale;
    ui->height = (float)height / scale;
    ui->opacity = 1;
    ui->input = input;
    ui->quads.count = 0;
    ui->clip = (Rect){0};
    if (!input.is_held || input.clicked)
        ui->grabbed = (Rect){0};
    move_focus(ui);
}

void ui_begin(Ui *ui, int width, int height, UiInput input)
{
    const float scale = float_min((float)width / UI_LEAST_WIDTH, (float)height / UI_LEAST_HEIGHT);
    ui_begin_scaled(ui, width, height, float_max(scale * ui->zoom, 0.1F), input);
}

// On whole pixels, so that edges are sharp. Nothing thin vanishes.
static Rect to_pixels(const Ui *ui, Rect rect)
{
    const float x = roundf(rect.x * ui->scale), y = roundf(rect.y * ui->scale);
    return (Rect){x, y, float_max(roundf((rect.x + rect.width) * ui->scale) - x, 1),
                  float_max(roundf((rect.y + rect.height) * ui->scale) - y, 1)};
}

// False if nothing is left.
static bool clip_quad(UiQuad *quad, Rect clip)
{
    const Rect whole = quad->rect;
    const float x = float_max(whole.x, clip.x), y = float_max(whole.y, clip.y);
    quad->rect = (Rect){x, y, float_min(whole.x + whole.width, clip.x + clip.width) - x,
                        float_min(whole.y + whole.height, clip.y + clip.height) - y};
    const float across = quad->source.width / whole.width, down = quad->source.height / whole.height;
    quad->source = (Rect){quad->source.x + (x - whole.x) * across, quad->source.y + (y - whole.y) * down,
                          quad->rect.width * across, quad->rect.height * down};
    return quad->rect.width > 0 && quad->rect.height > 0;
}

static void add_quad(Ui *ui, UiQuad quad)
{
    if (ui->clip.width > 0 && !clip_quad(&quad, to_pixels(ui, ui->clip)))
        return;
    BoxStyle *style = &quad.style;
    const Rgba lower = style->lower_color;
    if ((lower.r | lower.g | lower.b | lower.a) == 0)
        style->lower_color = style->color;
    style->color.a = (uint8_t)((float)style->color.a * ui->opacity);
    style->lower_color.a = (uint8_t)((float)style->lower_color.a * ui->opacity);
    array_push(&ui->quads, quad);
}

static Rect sprite_rect(Sprite sprite)
{
    return (Rect){(float)sprite.x, (float)sprite.y, (float)sprite.width, (float)sprite.height};
}

void ui_box(Ui *ui, Rect rect, BoxStyle style)
{
    style.radius *= ui->scale;
    style.blur *= ui->scale;
    if (style.border > 0)
        style.border = float_max(roundf(style.border * ui->scale), 1);
    add_quad(ui, (UiQuad){.rect = to_pixels(ui, rect), .style = style});
}

void ui_image(Ui *ui, Rect rect, Sprite sprite, Rgba tint)
{
    Rect pixels = to_pixels(ui, rect);
    const Rect source = sprite_rect(sprite);
    // Stretching by a pixel's rounding would blur it.
    if (fabsf(pixels.width - source.width) <= 1 && fabsf(pixels.height - source.height) <= 1)
        pixels = (Rect){pixels.x, pixels.y, source.width, source.height};
    add_quad(ui, (UiQuad){pixels, source, {.color = tint}});
}

static float size_of(const Ui *ui, TextStyle style)
{
    return style.size * ui->text_zoom;
}

float ui_text_width(Ui *ui, const char *text, TextStyle style)
{
    return fonts_shape(ui->fonts, style.weight, text, &ui->glyphs) * size_of(ui, style);
}

// Drops glyphs from the middle of a line that is `width` ems wide, to fit `room`. Returns the new width.
static float shorten(Ui *ui, Weight weight, float width, float room)
{
    GlyphList *line = &ui->glyphs, dots = {0};
    const float dots_width = fonts_shape(ui->fonts, weight, "…", &dots);
    const float each_end = float_max(room - dots_width, 0) / 2;
    size_t kept = 0, tail = line->count;
    while (kept + 1 < line->count && line->items[kept + 1].x <= each_end)
        kept++;
    while (tail > kept + 1 && width - line->items[tail - 1].x <= each_end)
        tail--;
    const float dots_x = line->items[kept].x, tail_x = tail < line->count ? line->items[tail].x : width;
    const float dropped = tail_x - dots_x - dots_width;
    line->items[kept++] = (Glyph){dots.items[0].face, dots.items[0].index, dots_x, 0};
    for (; tail < line->count; tail++, kept++) {
        line->items[kept] = line->items[tail];
        line->items[kept].x -= dropped;
    }
    line->count = kept;
    array_free(&dots);
    return width - dropped;
}

// Text that the player has enlarged gives some of that up before it loses letters. False if none is left.
static bool shrink(const Ui *ui, TextStyle *style, float usual_size)
{
    if (size_of(ui, *style) <= usual_size)
        return false;
    style->size = float_max(size_of(ui, *style) - 1, usual_size - 0.001F) / ui->text_zoom;
    return true;
}

void ui_text(Ui *ui, Rect rect, const char *text, TextStyle style)
{
    float width = ui_text_width(ui, text, style);
    for (const float usual = style.size; width > rect.width + 0.5F && shrink(ui, &style, usual);)
        width = ui_text_width(ui, text, style);
    const bool is_too_wide = ui->glyphs.count > 0 && width > rect.width + 0.5F;
    if (ui->reader.read)
        ui->reader.read(ui->reader.context, rect, text, is_too_wide);
    if (is_too_wide)
        width = shorten(ui, style.weight, width / size_of(ui, style), rect.width / size_of(ui, style)) *
                size_of(ui, style);
    const float size = size_of(ui, style) * ui->scale;
    const float start = (rect.x + (rect.width - width) * (float)style.align / 2) * ui->scale;
    const float baseline = roundf((rect.y + rect.height / 2) * ui->scale + size * CAPITAL_HEIGHT / 2);
    for (size_t i = 0; i < ui->glyphs.count; i++) {
        const Glyph glyph = ui->glyphs.items[i];
        const float x = start + glyph.x * size, y = baseline + roundf(glyph.y * size);
        Sprite sprite;
        if (!fonts_sprite(ui->fonts, &ui->atlas, glyph, size, x - floorf(x), &sprite))
            continue;
        const Rect source = sprite_rect(sprite);
        const Rect place = {floorf(x) + (float)sprite.left, y + (float)sprite.top, source.width,
                            source.height};
        add_quad(ui, (UiQuad){place, source, {.color = style.color}});
    }
}

// Ends the line at the last space that leaves it narrow enough. Returns the rest; NULL if there is none.
static char *break_line(Ui *ui, char *line, float width, TextStyle style)
{
    if (ui_text_width(ui, line, style) <= width)
        return NULL;
    char *end = strchr(line, ' ');
    for (char *next; end && (next = strchr(end + 1, ' ')); end = next) {
        *next = '\0';
        const bool fits = ui_text_width(ui, line, style) <= width;
        *next = ' ';
        if (!fits)
            break;
    }
    if (end)
        *end++ = '\0';
    return end;
}

// Puts a zero after each line, making as many as fit `room`, and returns their number.
static int break_lines(Ui *ui, char *text, Rect room, TextStyle style)
{
    int count = 1;
    while ((float)(count + 1) * size_of(ui, style) * LINE_HEIGHT <= room.height &&
           (text = break_line(ui, text, room.width, style)))
        count++;
    return count;
}

float ui_paragraph_height(Ui *ui, Rect rect, const char *text, TextStyle style)
{
    char *lines = text_copy(text);
    const int count = break_lines(ui, lines, rect, style);
    free(lines);
    return (float)count * size_of(ui, style) * LINE_HEIGHT;
}

static bool paragraph_fits(Ui *ui, Rect rect, const char *text, TextStyle style)
{
    const Rect endless = {0, 0, rect.width, INFINITY};
    return ui_paragraph_height(ui, endless, text, style) <= rect.height;
}

void ui_paragraph(Ui *ui, Rect rect, const char *text, TextStyle style)
{
    const float usual = style.size;
    while (ui->text_zoom > 1 && !paragraph_fits(ui, rect, text, style) && shrink(ui, &style, usual))
        continue;

    const float line_height = size_of(ui, style) * LINE_HEIGHT;
    char *lines = text_copy(text);
    int count = break_lines(ui, lines, rect, style);
    rect = rect_centred(rect, rect.width, (float)count * line_height);
    for (const char *line = lines; count > 0; count--, line += strlen(line) + 1)
        ui_text(ui, rect_cut_top(&rect, line_height), line, style);
    free(lines);
}

static bool start_fits(Ui *ui, const char *text, size_t size, float width, TextStyle style)
{
    char *start = text_from_bytes(text, size);
    const bool fits = ui_text_width(ui, start, style) <= width;
    free(start);
    return fits;
}

static size_t character_end(const char *text, size_t at)
{
    while (((uint8_t)text[at] & 0xc0) == 0x80)
        at++;
    return at;
}

size_t ui_line_length(Ui *ui, const char *text, float width, TextStyle style)
{
    if (!*text || ui_text_width(ui, text, style) <= width)
        return strlen(text);
    size_t fitting = 1;
    for (size_t too_many = strlen(text); fitting + 1 < too_many;) {
        const size_t middle = (fitting + too_many) / 2;
        *(start_fits(ui, text, character_end(text, middle), width, style) ? &fitting : &too_many) = middle;
    }
    fitting = character_end(text, fitting);
    for (size_t at = fitting; at > 0; at--)
        if (text[at] == ' ')
            return at + 1;
    return fitting;
}

bool ui_take_focus(Ui *ui, Rect rect, bool follows_pointer)
{
    const int index = ui->focusable_count++;
    // A pointer that strays must not take the keys from someone who is typing.
    if (ui_is_clicked(ui, rect) || (follows_pointer && !ui->was_typing && ui_is_hovered(ui, rect)))
        ui->focus = index;
    return ui->focus == index;
}

bool ui_take_activation(Ui *ui)
{
    const bool is_activated = ui->input.activated;
    ui->input.activated = false;
    return is_activated;
}

bool ui_is_hovered(const Ui *ui, Rect rect)
{
    const float x = ui->input.pointer_x / ui->scale - rect.x, y = ui->input.pointer_y / ui->scale - rect.y;
    return ui->input.has_pointer && x >= 0 && y >= 0 && x < rect.width && y < rect.height;
}

bool ui_is_clicked(const Ui *ui, Rect rect)
{
    return ui->input.clicked && ui_is_hovered(ui, rect);
}

bool ui_is_dragged(Ui *ui, Rect rect, float *across, float *down)
{
    if (ui_is_clicked(ui, rect))
        ui->grabbed = rect;
    *across = float_clamp((ui->input.pointer_x / ui->scale - rect.x) / rect.width, 0, 1);
    *down = float_clamp((ui->input.pointer_y / ui->scale - rect.y) / rect.height, 0, 1);
    return ui->input.has_pointer && ui->grabbed.width > 0 && ui->grabbed.x == rect.x &&
           ui->grabbed.y == rect.y;
}

static uint8_t mix_byte(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)lroundf((float)from + (float)(to - from) * fraction);
}

Rgba rgba_mix(Rgba from, Rgba to, float fraction)
{
    return (Rgba){mix_byte(from.r, to.r, fraction), mix_byte(from.g, to.g, fraction),
                  mix_byte(from.b, to.b, fraction), mix_byte(from.a, to.a, fraction)};
}

Rect ui_screen(const Ui *ui)
{
    return (Rect){0, 0, ui->width, ui->height};
}

Rect rect_inset(Rect rect, float x, float y)
{
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

Rect rect_moved(Rect rect, float x, float y)
{
    return (Rect){rect.x + x, rect.y + y, rect.width, rect.height};
}

Rect rect_centred(Rect within, float width, float height)
{
    return rect_inset(within, (within.width - width) / 2, (within.height - height) / 2);
}

Rect rect_cut_top(Rect *rect, float height)
{
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

Rect rect_cut_bottom(Rect *rect, float height)
{
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect rect_cut_left(Rect *rect, float width)
{
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

Rect rect_cut_right(Rect *rect, float width)
{
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

Rect rect_cell(Rect rect, int columns, int rows, float gap, int index)
{
    const int column = index % columns, row = index / columns;
    const float across = (rect.width + gap) / (float)columns, down = (rect.height + gap) / (float)rows;
    return (Rect){rect.x + across * (float)column, rect.y + down * (float)row, across - gap, down - gap};
}
