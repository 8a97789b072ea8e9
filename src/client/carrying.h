// client/carrying.h: owns what the player's slots point to, and keeps them and the server's inventory alike.
#pragma once

#include "tools/toolbox.h"

typedef struct Play Play;

// All zero is empty.
typedef struct {
    ARRAY(Prefab *) prefabs;
    ARRAY(char *) assets; // of picked pieces, which outlive the world that they came from
    Inventory told;       // as the server has it
    int64_t told_at;
    bool is_told;
} Carrying;

void carrying_free(Carrying *carrying);
void carrying_keep_asset(Carrying *carrying, Piece *piece);
// Takes the prefab, which lasts while a slot has it.
Piece carrying_take_prefab(Play *play, Prefab *prefab);
// Takes what the server has sent, and tells it what has changed: a few times a second, or `at_once`.
void carrying_advance(Play *play, bool at_once);
