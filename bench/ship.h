// bench/ship.h: a ship as people build one: a hollow, pointed hull with a deck, cabins, a mast and cargo.
#pragma once

#include "physics/box_merge.h"
#include "world/builder.h"

enum { SHIP_BRICKS = 2500, SHIP_LENGTH = 640, SHIP_MOST_WIDTH = 200 };

// Its bricks' boxes, around the middle of its keel. No two seeds give the same.
BoxList ship_design(uint64_t seed);
// The livery picks a colour for each height.
MUST_USE Err add_plain_brick(Builder *builder, GridId grid, Box box, uint64_t livery, Error *error);
MUST_USE Err ship_add(Builder *builder, GridId grid, Pose pose, const BoxList *design, uint64_t livery,
                      Error *error);
