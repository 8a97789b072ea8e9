// physics/box_merge.h: turns many boxes into few.
#pragma once

#include "base/integer.h"
#include "base/memory.h"

typedef ARRAY(Box) BoxList;

// Joins boxes that together make a box. The space that they fill stays exactly the same, and the result
// does not depend on their order.
void boxes_merge(BoxList *boxes);
// The same with fewer boxes still, which may overlap. It takes longer, and leaves a very uneven heap as
// boxes_merge() does.
void boxes_cover(BoxList *boxes);
