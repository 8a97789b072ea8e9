// client/dialogs.h: the small parts that several screens share.
#pragma once

#include "client/phrases.h"
#include "ui/widgets.h"

enum { HUD_MARGIN = 14, BUTTON_HEIGHT = 44, BUTTON_GAP = 8, PROBLEM_HEIGHT = 40, QUICKBAR_HEIGHT = 66 };

// These take a row for buttons off `room`, with its gap.
Rect next_row(Rect *room);
Rect footer_row(Rect *room);
float rows_height(int count);

Rect row_part(Rect row, int parts, int index);
Rect striped_row(Ui *ui, Rect *room, float height, int index);
// At the top right, which leaves the world in view. Returns its room, which is that high.
Rect side_panel(Ui *ui, const char *title, float width, float height);

// A text between two arrows, or a count between minus and plus. Returns -1 or 1 if one is pressed, else 0.
int stepper_show(Ui *ui, Rect rect, const char *text, bool is_count);

Phrase fitting_title(const char *type); // of a component or a gate

// Draws keys from keymap_keys() at the right of `row`, and takes their room off it.
void keys_show(Ui *ui, Rect *row, const char *keys);

// An error's message, as a sentence. ERR_NONE shows nothing.
void problem_show(Ui *ui, Rect rect, const Error *problem);

// A title and its value, on one line off the top of `room`.
enum { FIGURE_HEIGHT = 19 };
void figure_show(Ui *ui, Rect *room, const char *title, const char *format, ...) PRINTF_LIKE(4, 5);

typedef struct {
    char text[32];
} CountText;
CountText count_text(uint64_t count); // with a comma between thousands

// In plates if it is a height, and otherwise in studs, where that comes out whole.
CountText length_text(int32_t units, bool is_height);
CountText time_text(int64_t unix_seconds); // local

// Four bars and the round trip, at the right of `row`, whose room they take. Negative: not known yet.
void ping_show(Ui *ui, Rect *row, int milliseconds);
