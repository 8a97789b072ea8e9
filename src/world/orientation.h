// world/orientation.h: the six sides of a box and the 24 ways in which a brick can be turned.
//
// Z is up and the frame is left-handed: facing +X, +Y is to the right.
#pragma once

#include "base/vector.h"

// side / 2 is the axis, and side ^ 1 the opposite side.
typedef enum { SIDE_X_POS, SIDE_X_NEG, SIDE_Y_POS, SIDE_Y_NEG, SIDE_Z_POS, SIDE_Z_NEG, SIDE_COUNT } Side;

// The side that the brick's top faces, times 4, plus quarter turns about that top. As in files.
typedef uint8_t Orientation;
enum { ORIENTATION_UPRIGHT = 16, ORIENTATION_COUNT = 24 };

// Where the brick's own +X, +Y and +Z point, as Sides.
extern const uint8_t orientation_axes[ORIENTATION_COUNT][3];

Int3 side_direction(Side side);
Side side_nearest(Vec3 direction);

// These take a side, point or half extents from the brick's own frame to its grid's.
static inline Side orient_side(Orientation orientation, Side side)
{
    return (Side)(orientation_axes[orientation][side / 2] ^ (side & 1));
}

static inline Int3 orient_extents(Orientation orientation, Int3 half)
{
    // Reading by index is far quicker than writing by it, or than branches that random bricks would defeat.
    const int x = orientation_axes[orientation][0] / 2, y = orientation_axes[orientation][1] / 2;
    return int3(half.axis[(x != 0) << (y != 0)], half.axis[(x != 1) << (y != 1)],
                half.axis[(x != 2) << (y != 2)]);
}

Int3 orient_int3(Orientation orientation, Int3 point);
Vec3 orient_vec3(Orientation orientation, Vec3 point);

Orientation orientation_compose(Orientation second, Orientation first);
Orientation orientation_inverse(Orientation orientation);
Quat orientation_quat(Orientation orientation);
// The one whose top and whose own +X point those ways, which must lie on different axes.
Orientation orientation_pointing(Side top, Side x);
