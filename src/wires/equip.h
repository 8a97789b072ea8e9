// wires/equip.h: gives a newly placed gate, device or microchip what makes it one.
#pragma once

#include "wires/gate.h"
#include "world/edit.h"

const Gate *gate_of_asset(const char *asset); // NULL if that brick comes with none

// Appends those steps to a player's edit that only adds bricks.
MUST_USE Err equip_new_bricks(const World *world, Edit *edit, Error *error);
