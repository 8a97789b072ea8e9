// tools/pointing.h: which of the six ways from a point the player means, as it looks on the screen.
//
// The crosshair is the screen's middle, so its distance from a line there grows with the angle between the
// view and the plane through that line and the eye. Working with that angle needs no projection, and so
// holds also for a point that is off the screen or behind the player.
#pragma once

#include "world/orientation.h"

enum { ALL_SIDES = (1 << SIDE_COUNT) - 1 };

typedef struct {
    Side side;
    float length; // zero or more. INFINITY when they look past the line's end
} Pointing;

// `sides` has a bit for each that may be chosen. False if there is none, or they are still looking at `from`.
bool point_from(Vec3 from, Ray view, unsigned sides, Pointing *out);
