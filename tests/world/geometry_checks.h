// world/geometry_checks.h: measurements of a Geometry that share no code with the modeller.
#pragma once

#include "base/hash.h"
#include "base/precise.h"
#include "world/shape.h"

// Fails the test if there is no such shape. geometry_destroy() the result.
Geometry *geometry_of_asset(const char *asset, Int3 half);

Precise face_area_vector(const Face *face);
// What the faces enclose, if they are closed.
double volume_of_faces(const Geometry *geometry);
// How many times the faces wrap the point: 1 inside a closed solid, and 0 outside.
double faces_wind_around(const Geometry *geometry, Precise point);
// How far the point is inside the piece that holds it best; negative outside them all.
double depth_in_pieces(const Geometry *geometry, Precise point);

Precise random_point_in(Random *random, Int3 half);
