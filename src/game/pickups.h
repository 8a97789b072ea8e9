// game/pickups.h: what an item spawn offers, and where.
#pragma once

#include "world/arms.h"
#include "world/world.h"

#define ITEM_SPAWN "Component_ItemSpawn"

typedef struct {
    Pose pose; // of its underside, at rest
    float scale;
    bool is_there;
} Pickup;

// False if that brick is gone, or hidden in a microchip.
bool pickup_place(const World *world, BrickId brick, Value fields, Pickup *out);
// Tuned as an item spawn, or an inventory entry, has it.
Armament armament_of_fields(WeaponId weapon, Value fields);
