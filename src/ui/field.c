#include "ui/field.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define DOT "•"
#define FIELD_TEXT ((TextStyle){15, WEIGHT_REGULAR, COLOR_TEXT, ALIGN_LEFT})

enum { PADDING = 11, DOT_BYTES = sizeof DOT - 1 };

// Accents, variation selectors and skin tones go with the character before them.
static bool clings(const char *at)
{
    const uint32_t character = *at ? text_next(&at) : 0;
    return (character >= 0x300 && character <= 0x36f) || (character >= 0xfe00 && character <= 0xfe0f) ||
           (character >= 0x1f3fb && character <= 0x1f3ff);
}

static bool is_inside_letter(const char *at)
{
    return ((uint8_t)*at & 0xc0) == 0x80 || clings(at);
}

static bool can_step(const char *text, size_t at, int way)
{
    return way < 0 ? at > 0 : text[at] != '\0';
}

static size_t step_letter(const char *text, size_t at, int way)
{
    if (!can_step(text, at, way))
        return at;
    do
        at += (size_t)way;
    while (at > 0 && is_inside_letter(text + at));
    return at;
}

static bool faces_word(const Field *field, size_t at, int way)
{
    const uint8_t byte = (uint8_t)field->text[way < 0 ? at - 1 : at];
    return field->is_hidden || byte >= 0x80 || byte == '_' || isalnum(byte);
}

static size_t step_while(const Field *field, size_t at, int way, bool is_word)
{
    while (can_step(field->text, at, way) && faces_word(field, at, way) == is_word)
        at = step_letter(field->text, at, way);
    return at;
}

static size_t step(const Field *field, int way, bool by_word)
{
    return by_word ? step_while(field, step_while(field, field->caret, way, false), way, true)
                   : step_letter(field->text, field->caret, way);
}

static size_t selection_start(const Field *field)
{
    return field->caret < field->anchor ? field->caret : field->anchor;
}

static size_t selection_end(const Field *field)
{
    return field->caret < field->anchor ? field->anchor : field->caret;
}

static void erase_selection(Field *field)
{
    const char *rest = field->text + selection_end(field);
    field->caret = field->anchor = selection_start(field);
    memmove(field->text + field->caret, rest, strlen(rest) + 1);
}

void field_type(Field *field, const char *text)
{
    const size_t most = field->most_bytes ? field->most_bytes : FIELD_MAX_BYTES;
    const char *end = text + strlen(text);
    while (end > text && (end[-1] == '\n' || end[-1] == '\r'))
        end--;
    erase_selection(field);
    for (size_t length = strlen(field->text); text < end;) {
        uint32_t character = text_next(&text);
        character = character == '\n' || character == '\t' ? ' ' : character;
        char bytes[5] = "", printable[5];
        const size_t size = text_encode(character, bytes);
        text_make_printable(memcpy(printable, bytes, sizeof bytes));
        if (!*bytes || character == TEXT_REPLACEMENT || character == 0xfeff || strcmp(bytes, printable) != 0)
            continue;
        if (length + size > most)
            break;
        char *at = field->text + field->caret;
        memmove(at + size, at, length - field->caret + 1);
        memcpy(at, bytes, size);
        length += size;
        field->anchor = field->caret += size;
    }
}

void field_set(Field *field, const char *text)
{
    *field = (Field){.most_bytes = field->most_bytes, .is_hidden = field->is_hidden};
    field_type(field, text);
}

static char *copy_selection(Field *field, bool cuts)
{
    const size_t start = selection_start(field), size = selection_end(field) - start;
    char *copy = size && !field->is_hidden ? text_from_bytes(field->text + start, size) : NULL;
    if (copy && cuts)
        erase_selection(field);
    return copy;
}

char *field_press(Field *field, FieldKey key, bool selects, bool by_word)
{
    const bool has_selection = field->caret != field->anchor;
    const int way = key == FIELD_KEY_LEFT || key == FIELD_KEY_BACKSPACE ? -1 : 1;
    switch (key) {
    case FIELD_KEY_LEFT:
    case FIELD_KEY_RIGHT:
        if (has_selection && !selects && !by_word)
            field->caret = way < 0 ? selection_start(field) : selection_end(field);
        else
            field->caret = step(field, way, by_word);
        break;
    case FIELD_KEY_HOME:
    case FIELD_KEY_END:
        field->caret = key == FIELD_KEY_HOME ? 0 : strlen(field->text);
        break;
    case FIELD_KEY_BACKSPACE:
    case FIELD_KEY_DELETE:
        if (!has_selection)
            field->caret = step(field, way, by_word);
        erase_selection(field);
        break;
    case FIELD_KEY_SELECT_ALL:
        field->anchor = 0;
        field->caret = strlen(field->text);
        return NULL;
    case FIELD_KEY_COPY:
    case FIELD_KEY_CUT:
        return copy_selection(field, key == FIELD_KEY_CUT);
    case FIELD_KEY_NONE:
        return NULL;
    }
    if (!selects)
        field->anchor = field->caret;
    return NULL;
}

// What stands for the first `size` bytes. The caller frees it.
static char *shown_text(const Field *field, size_t size)
{
    if (!field->is_hidden)
        return text_from_bytes(field->text, size);
    char *dots = NEW_ARRAY(char, size *DOT_BYTES + 1);
    for (size_t at = 0, count = 0; at < size; at = step_letter(field->text, at, 1))
        memcpy(dots + count++ * DOT_BYTES, DOT, DOT_BYTES);
    return dots;
}

static float width_to(Ui *ui, const Field *field, size_t offset)
{
    char *shown = shown_text(field, offset);
    const float width = ui_text_width(ui, shown, FIELD_TEXT);
    free(shown);
    return width;
}

static size_t offset_nearest(Ui *ui, const Field *field, float x)
{
    size_t low = 0, high = strlen(field->text);
    while (step_letter(field->text, low, 1) < high) {
        const size_t middle = step_letter(field->text, (low + high) / 2, -1);
        const size_t probe = middle > low ? middle : step_letter(field->text, low, 1);
        *(width_to(ui, field, probe) <= x ? &low : &high) = probe;
    }
    return x < (width_to(ui, field, low) + width_to(ui, field, high)) / 2 ? low : high;
}

static void follow_pointer(Ui *ui, Rect rect, Field *field)
{
    const UiInput *input = &ui->input;
    const bool is_clicked = ui_is_clicked(ui, rect);
    if (input->clicked || !input->is_held)
        field->is_dragged = is_clicked && input->click_count < 2;
    if (!is_clicked && !(field->is_dragged && input->has_pointer))
        return;
    field->caret = offset_nearest(ui, field, input->pointer_x / ui->scale - rect.x - PADDING + field->scroll);
    if (is_clicked && input->click_count > 2) {
        field_press(field, FIELD_KEY_SELECT_ALL, false, false);
    } else if (is_clicked && input->click_count == 2) {
        field->anchor = step_while(field, field->caret, -1, true);
        field->caret = step_while(field, field->caret, 1, true);
    } else if (is_clicked && !input->selects) {
        field->anchor = field->caret;
    }
}

static FieldEvent follow_keys(Ui *ui, Field *field)
{
    const UiInput *input = &ui->input;
    const size_t length = strlen(field->text);
    if (input->focus_step) // so that typing replaces what is there
        field_press(field, FIELD_KEY_SELECT_ALL, false, false);
    if (input->typed)
        field_type(field, input->typed);
    char *copied = field_press(field, input->key, input->selects, input->by_word);
    if (copied) {
        free(ui->copied);
        ui->copied = copied;
    }
    if (ui_take_activation(ui))
        return FIELD_ENTERED;
    return input->typed || strlen(field->text) != length ? FIELD_CHANGED : FIELD_IDLE;
}

static void draw_content(Ui *ui, Rect room, Field *field, bool has_focus)
{
    const size_t length = strlen(field->text);
    const float caret = width_to(ui, field, field->caret), width = width_to(ui, field, length);
    field->scroll = has_focus ? float_clamp(field->scroll, caret - room.width, caret) : 0;
    field->scroll = float_max(float_min(field->scroll, width - room.width), 0);
    Rect line = rect_centred(room, room.width, 20);
    line.x -= field->scroll;
    ui->clip = rect_inset(room, -2, 0);
    if (has_focus && field->caret != field->anchor) {
        const float anchor = width_to(ui, field, field->anchor);
        ui_box(ui, (Rect){line.x + float_min(caret, anchor), line.y, fabsf(caret - anchor), line.height},
               (BoxStyle){.color = {60, 110, 220, 255}, .radius = 2});
    }
    char *shown = shown_text(field, length);
    ui_text(ui, (Rect){line.x, line.y, width + 1, line.height}, shown, FIELD_TEXT);
    free(shown);
    if (has_focus) { // It does not blink, which would keep the window drawing.
        ui->caret = (Rect){line.x + caret - 0.5F, line.y, 2, line.height};
        ui_box(ui, ui->caret, (BoxStyle){.color = COLOR_ACCENT});
    }
    ui->clip = (Rect){0};
}

FieldEvent ui_field(Ui *ui, Rect rect, Field *field, const char *placeholder)
{
    const bool has_focus = ui_take_focus(ui, rect, false);
    follow_pointer(ui, rect, field);
    const FieldEvent event = has_focus ? follow_keys(ui, field) : FIELD_IDLE;
    ui->is_typing |= has_focus;
    ui_well(ui, rect, has_focus);
    const Rect room = rect_inset(rect, PADDING, 0);
    if (!*field->text)
        ui_text(ui, rect_inset(room, 3, 0), placeholder,
                (TextStyle){15, WEIGHT_REGULAR, COLOR_FAINT, ALIGN_LEFT});
    draw_content(ui, room, field, has_focus);
    return event;
}

FieldEvent ui_captioned_field(Ui *ui, Rect *room, const char *caption, Field *field, const char *placeholder)
{
    Rect rect = rect_cut_top(room, CAPTIONED_FIELD_HEIGHT);
    ui_caption(ui, &rect, caption);
    return ui_field(ui, rect_cut_top(&rect, FIELD_HEIGHT), field, placeholder);
}
