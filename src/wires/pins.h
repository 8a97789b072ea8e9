// wires/pins.h: the pins of microchips.
#pragma once

#include "world/world.h"

typedef struct {
    BrickId brick;
    Name component;
    const char *label;        // the world's
    bool is_output, is_wired; // the latter: a wire enters it
    Int3 position;
} Pin;
typedef ARRAY(Pin) PinList;

// Appends those of one grid, in order: by X, then Y, then Z.
void pins_of_grid(const World *world, GridId grid, PinList *out);
// Those that are in no microchip, and then chip by chip those of the microchips that are in no other.
PinList pins_at_top(const World *world);
