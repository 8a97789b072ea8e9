// tools/microchip.h: the edits that make a microchip of a selection, and open or close one.
#pragma once

#include "tools/selection.h"
#include "world/edit.h"

// Moves the selection's gates, rerouters and microchips into a new one, and leaves its other bricks. Each
// wire that then crosses its wall gets a pin. The edit must be empty.
MUST_USE Err microchip_collapse(const World *world, const Selection *selection, Edit *edit, Error *error);

const Entity *microchip_inside(const World *world, BrickId chip); // NULL if that brick is none
// It opens over the chip, and away from whoever looks along `view`. Those inside it close with it.
MUST_USE Err microchip_open_or_close(const World *world, BrickId chip, Vec3 view, Edit *edit, Error *error);
