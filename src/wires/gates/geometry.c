// Vectors and rotations.
#include "wires/gates/families.h"
#include "wires/rotation.h"

#include <math.h>

bool join_parts(const Gate *gate, const Signal *in, Signal *out)
{
    out[0].type = gate->outputs[0].type;
    for (int i = 0; i < signal_part_count(out[0].type); i++)
        out[0].parts[i] = in[i].parts[0];
    return true;
}

bool split_parts(const Gate *gate, const Signal *in, Signal *out)
{
    for (int i = 0; gate->outputs[i].name; i++)
        out[i] = signal_float(in[0].parts[i]);
    return true;
}

EVALUATOR(scale)
{
    out[0] = parts_scaled(&in[0], in[1].parts[0]);
    return true;
}

EVALUATOR(dot)
{
    out[0] = signal_float(parts_dot(&in[0], &in[1]));
    return true;
}

EVALUATOR(cross)
{
    out[0] = vector_cross(&in[0], &in[1]);
    return true;
}

enum { PLAIN, SQUARED };

// From the second, or for a magnitude from the origin.
EVALUATOR(distance)
{
    const Signal way = gate->inputs[1].name ? parts_sum(&in[0], &in[1], -1) : in[0];
    out[0] = signal_float(gate->variant == SQUARED ? parts_dot(&way, &way) : parts_length(&way));
    return true;
}

EVALUATOR(normalize)
{
    out[0] = parts_normalized(&in[0]);
    return true;
}

EVALUATOR(rotate)
{
    out[0] = vector_rotated(&in[0], &in[1]);
    return true;
}

EVALUATOR(direction_of_turn)
{
    const Signal ahead = signal_vector(1, 0, 0);
    const Signal angles = signal_parts(SIGNAL_ROTATOR, in[0].parts[1], in[0].parts[2], in[0].parts[0], 0);
    const Signal turn = in[0].type == SIGNAL_QUAT ? in[0] : quat_of_rotator(&angles);
    out[0] = vector_rotated(&ahead, &turn);
    return true;
}

EVALUATOR(turn_of_direction)
{
    const double x = in[0].parts[0] + 0.0, y = in[0].parts[1] + 0.0, z = in[0].parts[2];
    const Signal angles = signal_parts(SIGNAL_ROTATOR, atan2(z, hypot(x, y)) / RADIANS_PER_DEGREE,
                                       atan2(y, x) / RADIANS_PER_DEGREE, 0, 0);
    out[0] = quat_of_rotator(&angles);
    return true;
}

EVALUATOR(invert)
{
    out[0] = quat_inverted(&in[0]);
    return true;
}

EVALUATOR(turn_between)
{
    const Signal from = parts_normalized(&in[0]), to = parts_normalized(&in[1]);
    Signal axis = vector_cross(&from, &to);
    const double degrees = atan2(parts_length(&axis), parts_dot(&from, &to)) / RADIANS_PER_DEGREE;
    if (parts_length(&axis) < 1e-9) { // any at right angles will do
        const Signal other = fabs(from.parts[1]) < 0.9 ? signal_vector(0, 1, 0) : signal_vector(1, 0, 0);
        axis = vector_cross(&from, &other);
    }
    out[0] = turn_about(&axis, degrees);
    return true;
}

EVALUATOR(slerp)
{
    const double fraction = in[4].integer ? fmin(fmax(in[2].parts[0], 0), 1) : in[2].parts[0];
    out[0] = quat_blended(&in[0], &in[1], fraction, in[3].integer);
    return true;
}

EVALUATOR(angle_between)
{
    const Signal a = quat_unit(&in[0]), b = quat_unit(&in[1]);
    out[0] = signal_float(2 * acos(fmin(fabs(parts_dot(&a, &b)), 1)) / RADIANS_PER_DEGREE);
    return true;
}

EVALUATOR(from_axis)
{
    out[0] = turn_about(&in[0], in[1].parts[0]);
    return true;
}

EVALUATOR(to_axis)
{
    const Signal turn = quat_unit(&in[0]), along = signal_convert(&turn, SIGNAL_VECTOR);
    out[0] = parts_length(&along) > 0 ? parts_normalized(&along) : signal_vector(1, 0, 0);
    out[1] = signal_float(2 * atan2(parts_length(&along), turn.parts[3]) / RADIANS_PER_DEGREE);
    return true;
}

// clang-format off
#define XYZ PORT("X", FLOAT), PORT("Y", FLOAT), PORT("Z", FLOAT)
#define ANGLES PORT("Pitch", FLOAT), PORT("Yaw", FLOAT), PORT("Roll", FLOAT)
#define TURN(name) PRESET(name, QUAT, 0, 0, 0, 1)

const Gate geometry_gates[] = {
    {"Expr_MakeVector", "A vector from its parts.", {XYZ}, GIVES(VECTOR), .evaluate = join_parts},
    {"Expr_SplitVector", "A vector's parts.", ONE(VECTOR), {XYZ}, .evaluate = split_parts},
    {"Expr_VecScale", "That many times as long.", {PORT("Input", VECTOR), PORT("Scalar", FLOAT)}, GIVES(VECTOR), .evaluate = scale},
    {"Expr_VecDotProduct", "Their dot product.", TWO(VECTOR), GIVES(FLOAT), .evaluate = dot},
    {"Expr_VecCrossProduct", "Their cross product.", TWO(VECTOR), GIVES(VECTOR), .evaluate = cross},
    {"Expr_VecMagnitude", "Its length.", ONE(VECTOR), GIVES(FLOAT), distance, .variant = PLAIN},
    {"Expr_VecMagnitudeSquared", "The square of its length.", ONE(VECTOR), GIVES(FLOAT), distance, .variant = SQUARED},
    {"Expr_VecDistance", "How far apart they are.", TWO(VECTOR), GIVES(FLOAT), distance, .variant = PLAIN},
    {"Expr_VecDistanceSquared", "The square of how far apart they are.", TWO(VECTOR), GIVES(FLOAT), distance, .variant = SQUARED},
    {"Expr_VecNormalize", "With a length of 1, unless it has none.", ONE(VECTOR), GIVES(VECTOR), .evaluate = normalize},
    {"Expr_VecRotationToDirection", "Where +X points after a roll of X, a pitch of Y and a yaw of Z degrees.",
     ONE(VECTOR), GIVES(VECTOR), .evaluate = direction_of_turn},

    {"Expr_MakeRotation", "A rotator from degrees.", {ANGLES}, GIVES(ROTATOR), .evaluate = join_parts},
    {"Expr_SplitRotation", "A rotator's degrees.", ONE(ROTATOR), {ANGLES}, .evaluate = split_parts},
    {"Expr_MakeQuaternion", "A quaternion from its parts, as they are.", {XYZ, PRESET("W", FLOAT, 1)}, GIVES(QUAT), .evaluate = join_parts},
    {"Expr_SplitQuaternion", "A quaternion's parts.", {TURN("Input")}, {XYZ, PORT("W", FLOAT)}, .evaluate = split_parts},
    {"Expr_RotateVector", "Turns a vector.", {PORT("Vector", VECTOR), TURN("Rotation")}, GIVES(VECTOR), .evaluate = rotate},
    {"Expr_RotationToDirection", "Where +X points after it.", {TURN("Rotation")}, GIVES(VECTOR), .evaluate = direction_of_turn},
    {"Expr_DirectionToRotation", "The turn that points +X there, with no roll.",
     {PRESET("Direction", VECTOR, 1)}, GIVES(QUAT), .evaluate = turn_of_direction},
    {"Expr_InvertRotation", "The turn back.", {TURN("Input")}, GIVES(QUAT), .evaluate = invert},
    {"Expr_QuatBetween", "The shortest turn from one direction to another.",
     {PRESET("From", VECTOR, 1), PRESET("To", VECTOR, 1)}, GIVES(QUAT), .evaluate = turn_between},
    {"Expr_QuatSlerp", "That far from A to B, at an even rate.",
     {TURN("InputA"), TURN("InputB"), PORT("Alpha", FLOAT), SETTING("bShortestPath", BOOL, 1), SETTING("bClampAlpha", BOOL, 1)},
     GIVES(QUAT), .evaluate = slerp},
    {"Expr_QuatDotProduct", "Their dot product.", {TURN("InputA"), TURN("InputB")}, GIVES(FLOAT), .evaluate = dot},
    {"Expr_QuatAngleBetween", "The degrees from one to the other.", {TURN("InputA"), TURN("InputB")}, GIVES(FLOAT), .evaluate = angle_between},
    {"Expr_QuatFromAxisAngle", "A turn by degrees about an axis.",
     {PRESET("Axis", VECTOR, 0, 0, 1), PORT("Angle", FLOAT)}, GIVES(QUAT), .evaluate = from_axis},
    {"Expr_QuatToAxisAngle", "A turn's axis and degrees. No turn has the axis +X.",
     {TURN("Input")}, {PORT("Axis", VECTOR), PORT("Angle", FLOAT)}, .evaluate = to_axis},
    {0},
};
// clang-format on
