// bench/town.h: a scene like what people build: hollow houses of many sizes, shapes and colours, with
// windows, floors, roofs, ornaments, lamps and gardens, by many owners. No two bricks overlap.
#pragma once

#include "base/progress.h"
#include "world/builder.h"

// Has exactly that many bricks, whose ids count from 1. A smaller town is the middle of a larger one.
MUST_USE Err town_build(uint32_t brick_count, Jobs *jobs, Progress progress, World **out, Error *error);
MUST_USE Err town_add(Builder *builder, uint32_t brick_count, Progress progress, Error *error); // the same
