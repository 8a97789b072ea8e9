// ui/field.h: one line of text that a person edits. It is always printable UTF-8.
#pragma once

#include "ui/widgets.h"

enum { FIELD_MAX_BYTES = 1023, FIELD_HEIGHT = 36 };

// All zero is empty.
typedef struct {
    char text[FIELD_MAX_BYTES + 1];
    size_t most_bytes;    // zero: FIELD_MAX_BYTES
    size_t caret, anchor; // offsets in `text`; what lies between is selected
    bool is_hidden;       // shows dots, cannot be copied, and counts as one word
    bool is_dragged;
    float scroll; // points hidden at the left
} Field;

void field_set(Field *field, const char *text); // with the caret at its end
// In place of the selection, as much as fits. Line ends and tabs inside become spaces; other controls go.
void field_type(Field *field, const char *text);
// Returns what should go on the clipboard, for the caller to free, or NULL.
char *field_press(Field *field, FieldKey key, bool selects, bool by_word);

typedef enum { FIELD_IDLE, FIELD_CHANGED, FIELD_ENTERED } FieldEvent;

// Takes the focus in turn with buttons, or by a click. `placeholder` shows while it is empty.
FieldEvent ui_field(Ui *ui, Rect rect, Field *field, const char *placeholder);
// Under a caption, off the top of `room`.
enum { CAPTIONED_FIELD_HEIGHT = 22 + FIELD_HEIGHT + 12 };
FieldEvent ui_captioned_field(Ui *ui, Rect *room, const char *caption, Field *field, const char *placeholder);
