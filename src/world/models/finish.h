// world/models/finish.h: runs a model, and derives all that it leaves unsaid from the faces that it drew.
#pragma once

#include "world/models/modeller.h"

// The model draws for half extents `drawn`, and is stretched to `half`. Neither holds a zero.
Geometry *geometry_from_model(void (*model)(Modeller *, Int3), Int3 drawn, Int3 half);

// The one quad that fills a side of a box.
Face face_of_side(Vec3 half, Side side);

// Fills geometry->stud_grids: a stud or socket for each cell whose centre is on a face that shows them.
void geometry_find_stud_grids(Geometry *geometry);
