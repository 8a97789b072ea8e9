// client/hints.h: what the player can do at this moment, and with which keys.
#pragma once

#include "client/screens.h"

enum { HINTS_MAX = 20 };

typedef struct {
    char title[64];
    char keys[KEYS_TEXT_BYTES]; // as from keymap_keys()
} Hint;

typedef struct {
    Hint items[HINTS_MAX]; // top to bottom
    int count;
} Hints;

Hints hints_for(const Play *play, const Prospect *prospect, Group group);
