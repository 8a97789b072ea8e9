// world/outfit.h: what a character wears, as plain data. docs/avatars.md describes it.
#pragma once

#include "base/color.h"

#include <stdbool.h>

typedef enum {
    WORN_FACE,
    WORN_HAIR,
    WORN_HAT,
    WORN_EXTRA,
    WORN_TOP,
    WORN_BOTTOM,
    WORN_BACK,
    WORN_COUNT
} Worn;
typedef enum { DYE_SKIN, DYE_HAIR, DYE_HAT, DYE_TOP, DYE_BOTTOM, DYE_SHOES, DYE_TRIM, DYE_COUNT } Dye;

// All zero is none of their own, for which outfit_or_usual() gives one. It has no padding.
typedef struct {
    bool is_own;
    uint8_t garments[WORN_COUNT]; // rows of world/wardrobe.h
    Rgb dyes[DYE_COUNT];
} Outfit;

// What others see of a player, beside how they move.
typedef struct {
    Outfit outfit;
    uint8_t tool; // in hand, as tools/toolbox.h or world/arms.h numbers it. One that is unknown is not drawn
} Looks;
enum { NO_TOOL = UINT8_MAX };

typedef struct {
    const char *key;   // in files: never renamed
    const char *title; // not yet translated
} OutfitName;
OutfitName worn_name(Worn worn);
OutfitName dye_name(Dye dye);

bool outfit_is_sound(const Outfit *outfit);
bool outfits_equal(const Outfit *a, const Outfit *b);
Outfit outfit_or_usual(const Outfit *outfit,
                       Rgb shirt); // the builder in overalls, unless it is their own and sound
Outfit outfit_at_random(uint64_t seed);
Rgb skin_tone(int index); // from fair to dark
enum { SKIN_TONES = 7 };

const char *held_tool_key(uint8_t tool); // in inventories and scripts: never renamed. NULL if it is no tool
