// world/widget.h: what a script puts on a player's screen, as plain data.
#pragma once

#include "base/color.h"
#include "base/memory.h"
#include "base/vector.h"

typedef enum {
    WIDGET_TEXT,
    WIDGET_BAR,
    WIDGET_BUTTON,
    WIDGET_DIALOG,
    WIDGET_MARKER, // text at a place in the world
    WIDGET_RING,   // a wall of light around a place
    WIDGET_KIND_COUNT
} WidgetKind;

enum { MOST_WIDGETS = 48, MOST_CHOICES = 6, WIDGET_WORD_BYTES = 48, WIDGET_TEXT_BYTES = 400 };

// Its texts are printable.
typedef struct {
    char id[WIDGET_WORD_BYTES];
    WidgetKind kind;
    char text[WIDGET_TEXT_BYTES], title[WIDGET_WORD_BYTES], icon[WIDGET_WORD_BYTES];
    char keys[WIDGET_WORD_BYTES];                  // the name of a control
    char choices[MOST_CHOICES][WIDGET_WORD_BYTES]; // of a dialog; an empty one ends them
    Rgb color;
    uint8_t size;   // points; of a text
    bool is_placed; // else it is stacked with the others
    Vec3 at;        // in the world, or as shares of the screen
    float amount;   // a bar's share, or a ring's radius
} Widget;
typedef ARRAY(Widget) WidgetList;

static inline bool widgets_equal(const Widget *a, const Widget *b)
{
    return a->kind == b->kind && strcmp(a->text, b->text) == 0 && strcmp(a->title, b->title) == 0 &&
           strcmp(a->icon, b->icon) == 0 && strcmp(a->keys, b->keys) == 0 &&
           memcmp(a->choices, b->choices, sizeof a->choices) == 0 &&
           memcmp(&a->color, &b->color, sizeof a->color) == 0 && a->size == b->size &&
           a->is_placed == b->is_placed && vec3_equal(a->at, b->at) && a->amount == b->amount;
}
