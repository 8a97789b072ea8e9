// formats/same_world.h: compares two worlds field by field, whatever their ids and catalog rows.
#pragma once

#include "formats/save.h"

// Fails the test, naming the first difference. Covers bricks, fittings, entities, grids and content_hash.
void assert_same_world(const World *a, const World *b);

// Writes the world to `path`, loads it, and checks that it is the same. The caller destroys the result.
World *round_trip(const World *world, const char *path, Format format, Jobs *jobs);

World *must_load(const char *path);
