// bench/ship.h: a ship as people build one: a hollow, pointed hull with a deck, cabins, a mast and cargo.
#pragma once

#include "physics/box_merge.h"

enum { SHIP_BRICKS = 2500, SHIP_LENGTH = 640, SHIP_MOST_WIDTH = 200 };

// Its bricks' boxes, around the middle of its keel. No two seeds give the same.
BoxList ship_design(uint64_t seed);
