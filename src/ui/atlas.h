// ui/atlas.h: one square picture that holds every glyph and icon in use, each found by a key.
#pragma once

#include "base/map.h"
#include "base/memory.h"

#include <stdbool.h>

enum { ATLAS_SIZE = 2048 }; // pixels each way

typedef struct {
    int x, y, width, height; // pixels of the atlas
    int left, top;           // where a glyph starts, from the pen
} Sprite;

// All zero is empty.
typedef struct {
    uint8_t *pixels; // red, green, blue and alpha, premultiplied, top row first
    ARRAY(Sprite) sprites;
    Map sprite_of_key;
    int shelf_x, shelf_y, shelf_height;
    int changed_from, changed_to; // the rows that a copy on the GPU lacks; whoever copies them zeroes both
    bool is_full;                 // something did not fit
} Atlas;

bool atlas_find(const Atlas *atlas, uint64_t key, Sprite *out);
// Copies width * height pixels with straight alpha, and fills in the sprite's place. False if there is no
// room.
bool atlas_add(Atlas *atlas, uint64_t key, const uint8_t *pixels, Sprite *sprite);
void atlas_free(Atlas *atlas); // leaves it empty
