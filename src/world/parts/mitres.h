// world/parts/mitres.h: cuts the ends of walls so that they meet in clean corners. Pure.
#pragma once

#include "world/parts/form.h"

static inline Int3 wall_end(const Form *wall, int end)
{
    return end ? int3_add(wall->origin, int3(wall->to_x, wall->to_y, 0)) : wall->origin;
}

// Of the walls that end at that point, the two which make its outer corner are cut to each other. The rest
// end square, inside those. A cut that an opening leaves no room for is not made.
void walls_mitre(Form *const *walls, size_t count, Int3 corner);
