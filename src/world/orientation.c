#include "world/orientation.h"

enum { XP = SIDE_X_POS, XN = SIDE_X_NEG, YP = SIDE_Y_POS, YN = SIDE_Y_NEG, ZP = SIDE_Z_POS, ZN = SIDE_Z_NEG };

const uint8_t orientation_axes[ORIENTATION_COUNT][3] = {
    {ZP, YN, XP}, {YN, ZN, XP}, {ZN, YP, XP}, {YP, ZP, XP}, //
    {ZP, YP, XN}, {YP, ZN, XN}, {ZN, YN, XN}, {YN, ZP, XN}, //
    {ZP, XP, YP}, {XP, ZN, YP}, {ZN, XN, YP}, {XN, ZP, YP}, //
    {ZP, XN, YN}, {XN, ZN, YN}, {ZN, XP, YN}, {XP, ZP, YN}, //
    {XP, YP, ZP}, {YP, XN, ZP}, {XN, YN, ZP}, {YN, XP, ZP}, //
    {XN, YP, ZN}, {YP, XP, ZN}, {XP, YN, ZN}, {YN, XN, ZN},
};

Int3 side_direction(Side side)
{
    Int3 direction = {0};
    direction.axis[side / 2] = side & 1 ? -1 : 1;
    return direction;
}

Side side_nearest(Vec3 direction)
{
    int longest = 2;
    for (int axis = 0; axis < 2; axis++)
        if (fabsf(direction.axis[axis]) > fabsf(direction.axis[longest]))
            longest = axis;
    return (Side)(longest * 2 + (direction.axis[longest] < 0));
}

Int3 orient_int3(Orientation orientation, Int3 point)
{
    Int3 turned = {0};
    for (int axis = 0; axis < 3; axis++) {
        const uint8_t side = orientation_axes[orientation][axis];
        turned.axis[side / 2] = side & 1 ? -point.axis[axis] : point.axis[axis];
    }
    return turned;
}

Vec3 orient_vec3(Orientation orientation, Vec3 point)
{
    Vec3 turned = {0};
    for (int axis = 0; axis < 3; axis++) {
        const uint8_t side = orientation_axes[orientation][axis];
        turned.axis[side / 2] = side & 1 ? -point.axis[axis] : point.axis[axis];
    }
    return turned;
}

Orientation orientation_compose(Orientation second, Orientation first)
{
    const Side x = orient_side(second, orient_side(first, SIDE_X_POS));
    Orientation both = (Orientation)(orient_side(second, orient_side(first, SIDE_Z_POS)) * 4);
    while (orient_side(both, SIDE_X_POS) != x)
        both++;
    return both;
}

Orientation orientation_inverse(Orientation orientation)
{
    Orientation inverse = 0;
    while (orientation_compose(inverse, orientation) != ORIENTATION_UPRIGHT)
        inverse++;
    return inverse;
}

Quat orientation_quat(Orientation orientation)
{
    // Each side's unturned orientation; the quarter turns come first, about the brick's own top.
    static const Quat tilts[SIDE_COUNT] = {
        {1, 0, 1, 0}, {0, -1, 0, 1}, {-1, -1, -1, 1}, {1, -1, 1, 1}, {0, 0, 0, 1}, {0, 1, 0, 0},
    };
    static const Quat turns[4] = {{0, 0, 0, 1}, {0, 0, 1, 1}, {0, 0, 1, 0}, {0, 0, -1, 1}};
    return quat_normalize(quat_mul(tilts[orientation / 4], turns[orientation % 4]));
}

Orientation orientation_pointing(Side top, Side x)
{
    Orientation orientation = (Orientation)(top * 4);
    while (orientation % 4 < 3 && orient_side(orientation, SIDE_X_POS) != x)
        orientation++;
    return orientation;
}
