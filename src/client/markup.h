// client/markup.h: text with Brickadia's tags: <b>, <color="ff0000">, <size="20">, </> and <br>.
#pragma once

#include "base/color.h"
#include "base/memory.h"

enum { SPAN_BYTES = 256, MARKUP_MOST_SPANS = 64 };

typedef struct {
    char text[SPAN_BYTES]; // printable
    Rgb color;
    float size; // as the tag has it; zero: the usual
    bool is_bold;
    int line;
} Span;
typedef ARRAY(Span) SpanList;

// Other tags of Brickadia's are dropped, and what is no tag stays text. array_free() the list.
SpanList markup_read(const char *text, Rgb color);
