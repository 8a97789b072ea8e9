// Random edits of every kind, and a check that two worlds are the same.
#pragma once

#include "guest.h"

// Bricks within `reach` of the origin, in several chunks: some have components and wires, and some are on
// the grid of an entity.
World *scattered_world(uint64_t seed, int bricks, int32_t reach);

// An edit that mostly fits `world`, and often names its newest bricks. edit_free() it.
Edit random_edit(const World *world, Random *random, int32_t reach);

// Lets everyone change everything, so that they get in each other's way.
void allow_all(Server *server);

// By content, and brick by brick under each id.
void assert_same_world(const World *replica, const World *original);
