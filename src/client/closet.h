// client/closet.h: the player's outfits, as the settings' file has them.
#pragma once

#include "base/error.h"
#include "world/outfit.h"

#include <jansson.h>

enum { CLOSET_OUTFITS = 6 };

// All zero has none of their own.
typedef struct {
    Outfit outfits[CLOSET_OUTFITS];
    int worn;
    Error problem; // the first that reading met. That outfit is none of their own
} Closet;

Closet closet_read(json_t *settings);
void closet_write(const Closet *closet, json_t *settings); // what is not their own is left as the file has it
