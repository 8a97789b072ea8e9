// tools/parts/pattern.h: what the drafter holds: a kind of part or of opening, with its settings and its
// paint.
#pragma once

#include "tools/paint.h"
#include "world/parts/pack.h"

enum { PATTERN_KEY_BYTES = FORM_NAME_BYTES + 16, PATTERN_MOST_VALUES = 10 };

typedef enum { FAMILY_BUILDING, FAMILY_OPENINGS, FAMILY_SPINNERS, FAMILY_PROPS, FAMILY_COUNT } Family;

typedef struct {
    char key[PATTERN_KEY_BYTES]; // in inventories: never renamed
    char title[PACK_TITLE_BYTES];
    Family family;
    FormKind kind;
    int32_t values[PATTERN_MOST_VALUES]; // of that kind's fields
    char prop[FORM_NAME_BYTES], composition[FORM_NAME_BYTES];
    Hole hole; // these three are an opening's
    Filling filling;
    Int2 size;
    int32_t turn; // degrees
    bool is_flipped;
    Paint paint;
} Pattern;
typedef ARRAY(Pattern) PatternList;

const char *family_title(Family family);
PatternList patterns_list(const Packs *packs); // the game's and those packs'. array_free() it
bool pattern_named(const Packs *packs, const char *key, Pattern *out);
Pattern pattern_default(void);
Pattern pattern_of_part(const Packs *packs, const Catalog *catalog,
                        const Brick *brick); // for making more like it
Form pattern_form(const Pattern *pattern);   // with no place or outline yet
Form pattern_sample(const Pattern *pattern); // a sound one that shows what it makes

// What the keys for a brick's width, length and height change instead.
enum { PATTERN_DIALS = 3 };
typedef struct {
    const char *title; // NULL: nothing
    int32_t value;
    const char *unit; // follows the value
} PatternDial;
PatternDial pattern_dial(const Pattern *pattern, int dial);
void pattern_adjust(Pattern *pattern, int dial, int steps);
const char *pattern_flip_title(const Pattern *pattern); // NULL if flipping does nothing
bool pattern_turns(const Pattern *pattern);
bool pattern_takes_points(const Pattern *pattern); // it can be drawn point by point instead
