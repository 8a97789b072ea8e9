// formats/random_world.h: seeded edits that reach all that a save must hold.
#pragma once

#include "base/hash.h"
#include "world/edit.h"

// A struct of any values at all, under a few names, so that their layouts clash. It may name bricks up to
// `last_brick`.
Blob *random_data(Random *random, BrickId last_brick);

// Tries that many edits, over a few chunks of a few grids. Some are refused, which does no harm.
void edit_at_random(World *world, Random *random, int count);
World *random_world(uint64_t seed, int edits);

// Puts down a plain 1x1 brick.
BrickId place_plain(World *world, GridId grid, Int3 position);
// Gives the target a wire from the source, and both a component to carry it.
void connect_bricks(World *world, BrickId source, BrickId target);
void remove_brick(World *world, BrickId id);
