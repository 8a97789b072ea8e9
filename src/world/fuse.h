// world/fuse.h: makes one brick of equal neighbours that together fill a box.
#pragma once

#include "world/world.h"

enum { FUSED_MOST_SIDE = 1000 }; // units

// Equal bricks have one asset, paint, owner and top, and are plain boxes that can be resized. Those with
// fittings, and those that a component names, stay. `saved` is how many fewer there are then.
MUST_USE Err world_fuse(World *world, uint64_t *saved, Error *error);
