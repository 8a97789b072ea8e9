// support/forms.h: parts for tests.
#pragma once

#include "base/hash.h"
#include "world/parts/part.h"

Form wall_to(int32_t x, int32_t y);
Form form_over(FormKind kind, int32_t length, int32_t width); // a rectangle from the origin
void cut_opening(Form *form, Hole hole, Filling filling, Int2 from, Int2 to);
// A sound one. Without `is_filled`, its openings are bare holes.
Form random_form(Random *random, FormKind kind, bool is_filled);
Brick part_brick(Catalog *catalog, const Form *form);
BrickId add_part(World *world, GridId grid, const Form *form); // with its doors' component
