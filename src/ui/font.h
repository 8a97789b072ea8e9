// ui/font.h: turns UTF-8 into placed glyphs, and glyphs into pictures.
//
// Text is set in Inter. Characters that it lacks, or all if it is not installed, come from the system's
// other fonts. One thread at a time uses a Fonts.
#pragma once

#include "base/error.h"
#include "ui/atlas.h"

typedef struct Fonts Fonts;

typedef enum { WEIGHT_REGULAR, WEIGHT_BOLD, WEIGHT_COUNT } Weight;

typedef struct {
    uint32_t face;
    uint32_t index; // in its face; zero when no font has the character
    float x, y;     // ems from the start of the baseline; y grows downward
} Glyph;
typedef ARRAY(Glyph) GlyphList;

// Fails only on a system with no font at all.
MUST_USE Err fonts_create(Fonts **out, Error *error);
void fonts_destroy(Fonts *fonts);

// Replaces what `out` holds with one line of glyphs, and returns its width in ems.
float fonts_shape(Fonts *fonts, Weight weight, const char *text, GlyphList *out);

// Finds the glyph in the atlas, or draws it there, at `size` pixels to the em and moved right by `shift`, a
// fraction of a pixel. False when there is nothing to show.
bool fonts_sprite(Fonts *fonts, Atlas *atlas, Glyph glyph, float size, float shift, Sprite *out);
