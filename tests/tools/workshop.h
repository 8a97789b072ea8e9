// Short ways to make pieces, to aim, and to apply what a tool asks for.
#pragma once

#include "base/hash.h"
#include "support/bricks.h"
#include "support/test.h"
#include "tools/selector.h"
#include "tools/toolbox.h"

enum { CART = 2 }; // a moving grid

Piece piece_of(const char *asset, int32_t x, int32_t y, int32_t z);
Piece plain(int32_t x, int32_t y, int32_t z);
BrickId put(World *world, GridId grid, Piece piece, Int3 position);
Sight look(const World *world, Vec3 from, Vec3 at);
Sight look_down(const World *world, float x, float y);
Piece random_piece(Random *random, size_t shape, Orientation orientation);
Vec3 random_point(Random *random, Vec3 centre, Vec3 half);

void apply(World *world, Edit *edit); // and frees it
void select_all(Selector *selector, const World *world);
void shift_selection(Selector *selector, World *world, Shift shift);
