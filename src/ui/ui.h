// ui/ui.h: an immediate-mode interface. Each pass describes the whole screen, and yields a list of quads.
//
// Layout is in points. The screen is at least UI_LEAST_WIDTH by UI_LEAST_HEIGHT of them, whatever its pixels.
// A pass takes one click or key at most, so run a pass for each: none is then lost, however slow drawing is.
#pragma once

#include "base/color.h"
#include "ui/font.h"

enum { UI_LEAST_WIDTH = 1200, UI_LEAST_HEIGHT = 720 };

typedef struct {
    float x, y, width, height;
} Rect;

// sRGB, with straight alpha.
typedef struct {
    uint8_t r, g, b, a;
} Rgba;

typedef struct {
    Rgba color;
    Rgba lower_color; // at the bottom edge; all zero: the same
    float radius;     // of the corners
    float border;     // zero: filled. Otherwise only a line this wide, inside the edge
    float blur;       // how far the edge fades, for shadows
    float angle;      // radians clockwise, about the centre
} BoxStyle;

// In pixels. It has no padding, so its bytes can be hashed and sent to a GPU.
typedef struct {
    Rect rect;
    Rect source; // in the atlas, to be multiplied by the colour; zero width: a plain box
    BoxStyle style;
} UiQuad;
typedef ARRAY(UiQuad) DrawList; // back to front

typedef enum {
    FIELD_KEY_NONE,
    FIELD_KEY_LEFT,
    FIELD_KEY_RIGHT,
    FIELD_KEY_HOME,
    FIELD_KEY_END,
    FIELD_KEY_BACKSPACE,
    FIELD_KEY_DELETE,
    FIELD_KEY_SELECT_ALL,
    FIELD_KEY_COPY,
    FIELD_KEY_CUT,
} FieldKey;

typedef struct {
    float pointer_x, pointer_y; // pixels
    bool has_pointer;
    bool clicked, is_held; // the left button
    int click_count;       // 2 for a double click
    int scroll;            // rows down
    int focus_step;        // moves the keyboard's focus this many buttons on
    bool activated;        // presses the button that has the focus
    bool skips_rows;       // the focus leaves a list at once, as for Tab
    int side_step;         // the left and right arrows, outside a field

    const char *typed; // or pasted; may be NULL
    FieldKey key;
    bool selects, by_word; // Shift and Ctrl
} UiInput;

// Hears of each line of text as it is drawn, and whether it had to be shortened. All zero: nobody does.
typedef struct {
    void (*read)(void *context, Rect rect, const char *text, bool is_shortened);
    void *context;
} UiReader;

typedef struct {
    UiReader reader;
    Fonts *fonts;
    Atlas atlas;
    DrawList quads;
    GlyphList glyphs;      // scratch
    float scale;           // pixels to a point
    float width, height;   // points
    float zoom, text_zoom; // the player's: of everything, at most 1, and of text alone
    float opacity;         // multiplies all that is drawn; each pass starts at 1
    UiInput input;
    Rect clip; // nothing is drawn outside it; zero width: no limit. Each pass starts so
    int focus, focusable_count;
    uint32_t presses; // of buttons, switches and tiles, so far
    Rect grabbed;     // what the button was pressed on, for as long as it is held
    // Of the list that has the focus.
    bool list_has_before, list_has_after;
    int list_step;
    // A field has the focus, in this pass and in the last.
    bool is_typing, was_typing;
    Rect caret;   // where an input method should show its choices
    char *copied; // for the clipboard: take it, and leave NULL here
} Ui;

MUST_USE Err ui_init(Ui *ui, Error *error);
void ui_free(Ui *ui);

// Starts a pass over a screen of that many pixels, at the scale that suits it.
void ui_begin(Ui *ui, int width, int height, UiInput input);
void ui_begin_scaled(Ui *ui, int width, int height, float scale, UiInput input);

void ui_box(Ui *ui, Rect rect, BoxStyle style);
void ui_image(Ui *ui, Rect rect, Sprite sprite, Rgba tint);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

typedef struct {
    float size; // points to the em
    Weight weight;
    Rgba color;
    Align align;
} TextStyle;

float ui_text_width(Ui *ui, const char *text, TextStyle style);
// One line, centred from top to bottom. Text that is too wide loses its middle to an ellipsis.
void ui_text(Ui *ui, Rect rect, const char *text, TextStyle style);
// Breaks the text at spaces into as many lines as fit, and centres them from top to bottom.
void ui_paragraph(Ui *ui, Rect rect, const char *text, TextStyle style);
float ui_paragraph_height(Ui *ui, Rect rect, const char *text, TextStyle style); // that those lines take
// How many bytes make the next line: up to a space if it has one, and at least one character.
size_t ui_line_length(Ui *ui, const char *text, float width, TextStyle style);

// Widgets take the keyboard's focus in the order of these calls, and by a click. True if this one has it.
bool ui_take_focus(Ui *ui, Rect rect, bool follows_pointer);
// True once in a pass, so that a widget which passes the focus on does not pass the key on too.
bool ui_take_activation(Ui *ui);

bool ui_is_hovered(const Ui *ui, Rect rect);
bool ui_is_clicked(const Ui *ui, Rect rect);
// True from a click on it until the button is let go. It gives the pointer's place as fractions of it, from 0
// to 1.
bool ui_is_dragged(Ui *ui, Rect rect, float *across, float *down);

static inline Rgba rgba_of(Rgb color, uint8_t alpha)
{
    return (Rgba){color.r, color.g, color.b, alpha};
}

Rgba rgba_mix(Rgba from, Rgba to, float fraction);

Rect ui_screen(const Ui *ui);
Rect rect_inset(Rect rect, float x, float y);
Rect rect_moved(Rect rect, float x, float y);
Rect rect_centred(Rect within, float width, float height);
// These take a strip off `rect`, and return it.
Rect rect_cut_top(Rect *rect, float height);
Rect rect_cut_bottom(Rect *rect, float height);
Rect rect_cut_left(Rect *rect, float width);
Rect rect_cut_right(Rect *rect, float width);
// Cell `index`, in reading order, of a table that fills `rect`.
Rect rect_cell(Rect rect, int columns, int rows, float gap, int index);
