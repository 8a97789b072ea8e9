// world/content_hash.h: the terms whose sum is world_content_hash(). They are the same in any catalog.
#pragma once

#include "world/world.h"

typedef struct {
    const World *world;
    uint64_t *entity_hashes; // in the world's order. Made once, as any number of wires may lead into a grid
    // A grid then counts by its id, and a brick that is referred to by its place, so a change to one shows in
    // no other.
    bool goes_by_place;
} Hasher;

Hasher hasher_create(const World *world, bool goes_by_place); // free() its entity_hashes
uint64_t hasher_of_cell(const Hasher *hasher, GridId grid, const Cell *cell);
uint64_t hasher_of_brick(const Hasher *hasher, BrickPlace place);
uint64_t place_hash(BrickPlace place); // of its grid's id and its centre
