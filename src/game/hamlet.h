// game/hamlet.h: a village of free-form parts, and its houses. They are the same on every run.
#pragma once

#include "game/village/plot.h"

enum { HOUSE_REACH = 170 }; // units from the middle of its plot

// The next of an endless variety, furnished, with its door toward the plot's +X. Returns the ground floor's
// back wall, which has no openings.
BrickId house_build(Plot *plot);

World *hamlet_create(void); // with a spawn point that faces it
