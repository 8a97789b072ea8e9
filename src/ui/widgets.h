// ui/widgets.h: the game's look, and the parts that screens are made of.
#pragma once

#include "ui/ui.h"

#define COLOR_TEXT ((Rgba){246, 248, 252, 255})
#define COLOR_MUTED ((Rgba){168, 181, 205, 255})
#define COLOR_FAINT ((Rgba){118, 132, 160, 255})
#define COLOR_INK ((Rgba){24, 31, 50, 255}) // text on light things
#define COLOR_PANEL ((Rgba){24, 31, 50, 255})
#define COLOR_RAISED ((Rgba){48, 60, 90, 255})
#define COLOR_ACCENT ((Rgba){255, 200, 46, 255})
#define COLOR_GOOD ((Rgba){92, 214, 132, 255})
#define COLOR_BAD ((Rgba){255, 104, 96, 255})
#define COLOR_WHITE ((Rgba){255, 255, 255, 255})

#define TEXT_SMALL(alignment) ((TextStyle){12, WEIGHT_REGULAR, COLOR_MUTED, alignment})
#define TEXT_BODY(alignment) ((TextStyle){14, WEIGHT_REGULAR, COLOR_TEXT, alignment})
#define TEXT_NOTE(alignment) ((TextStyle){14, WEIGHT_REGULAR, COLOR_MUTED, alignment})
#define TEXT_STRONG(alignment) ((TextStyle){15, WEIGHT_BOLD, COLOR_TEXT, alignment})
#define TEXT_TITLE(alignment) ((TextStyle){24, WEIGHT_BOLD, COLOR_TEXT, alignment})

enum { KEY_CAP_HEIGHT = 20, DIALOG_PADDING = 24, DIALOG_HEADING = 44 };

// A see-through backing for what floats over the world.
void ui_plate(Ui *ui, Rect rect);
// A solid panel with studs on top, in the middle of the screen. Returns the room under its title, which
// has the size asked for.
Rect ui_dialog(Ui *ui, const char *title, float width, float height);
// A toy brick from the side. The studs stand above `rect`.
void ui_brick(Ui *ui, Rect rect, int studs, Rgba color);

// Buttons take the keyboard's focus in the order of these calls. True when pressed.
bool ui_button(Ui *ui, Rect rect, const char *label);
// The same, for what cannot be taken back.
bool ui_danger_button(Ui *ui, Rect rect, const char *label);
// A row with a label, a note under it, and the switch at its right. True when flipped.
bool ui_switch(Ui *ui, Rect rect, const char *label, const char *note, bool *is_on);
// A bare switch, at the right of `rect`. True when flipped.
bool ui_toggle(Ui *ui, Rect rect, bool *is_on);
// The pointer drags it, and the left and right arrows move it by `step`. True when it has changed.
bool ui_slider(Ui *ui, Rect rect, float *value, float least, float most, float step);
// One of a row of choices. True when chosen.
bool ui_tab(Ui *ui, Rect rect, const char *label, bool is_chosen);
// The sunken backing of a field or a list.
void ui_well(Ui *ui, Rect rect, bool has_focus);
// A small heading, off the top of `room`.
void ui_caption(Ui *ui, Rect *room, const char *text);
void ui_dot(Ui *ui, Rect within, float size, Rgba color);
// The backing of one choice among many. True when clicked.
bool ui_tile(Ui *ui, Rect rect, bool is_chosen);
void ui_progress_bar(Ui *ui, Rect rect, float fraction);

// `keys` are names with a tab between them, and each gets a cap. They start at the left of `rect`.
float ui_key_caps_width(Ui *ui, const char *keys);
void ui_key_caps(Ui *ui, Rect rect, const char *keys);
