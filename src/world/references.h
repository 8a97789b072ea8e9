// world/references.h: finds what a world refers to and lacks. Files may hold such things, and the game bears
// them.
#pragma once

#include "world/world.h"

typedef struct {
    uint64_t joints_to_nothing, chips_without_inside, grids_without_entity;
    uint64_t chips_inside_themselves; // at any depth. Joints and wires may rightly form cycles
} LooseEnds;

LooseEnds world_loose_ends(const World *world);
