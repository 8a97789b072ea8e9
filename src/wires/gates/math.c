// Arithmetic. Ints wrap, and compounds work part by part.
#include "wires/easing.h"
#include "wires/gates/families.h"
#include "wires/rotation.h"

#include <math.h>

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, MODULO_FLOORED, MINIMUM, MAXIMUM } Operation;

SignalType type_for_math(const Signal *a, const Signal *b)
{
    if (signal_is_compound(a) || signal_is_compound(b))
        return signal_is_compound(a) ? a->type : b->type;
    return a->type == SIGNAL_FLOAT || b->type == SIGNAL_FLOAT ? SIGNAL_FLOAT : SIGNAL_INT;
}

static int64_t on_ints(Operation operation, int64_t a, int64_t b)
{
    const int64_t rest = b == 0 || b == -1 ? 0 : a % b;
    switch (operation) {
    case ADD:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case SUBTRACT:
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case MULTIPLY:
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case DIVIDE:
        return b == 0 || b == -1 ? on_ints(MULTIPLY, a, b) : a / b;
    case MODULO:
        return rest;
    case MODULO_FLOORED:
        return rest && (rest < 0) != (b < 0) ? rest + b : rest;
    default:
        return (a < b) == (operation == MINIMUM) ? a : b;
    }
}

static double on_floats(Operation operation, double a, double b)
{
    switch (operation) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return a / b;
    case MODULO:
    case MODULO_FLOORED: {
        const double rest = b == 0 ? 0 : fmod(a, b);
        return operation == MODULO_FLOORED && rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
    }
    default:
        return (a < b) == (operation == MINIMUM) ? a : b;
    }
}

static bool is_rotation(const Signal *signal)
{
    return signal->type == SIGNAL_QUAT || signal->type == SIGNAL_ROTATOR;
}

static Signal calculate(Operation operation, const Signal *first, const Signal *second)
{
    const SignalType type = type_for_math(first, second);
    if (first->type == SIGNAL_STRING || second->type == SIGNAL_STRING)
        return (Signal){.type = type};
    const Signal a = signal_convert(first, type), b = signal_convert(second, type);
    if (type == SIGNAL_INT)
        return signal_int(on_ints(operation, a.integer, b.integer));
    if (operation == DIVIDE && !signal_convert(&b, SIGNAL_BOOL).integer)
        return signal_parts(type, 0, 0, 0, type == SIGNAL_QUAT);
    if (type == SIGNAL_QUAT && is_rotation(first) && is_rotation(second) &&
        (operation == MULTIPLY || operation == DIVIDE)) {
        const Signal turn = operation == DIVIDE ? quat_inverted(&b) : b;
        return quat_composed(&a, &turn);
    }
    Signal result = {.type = type};
    for (int i = 0; i < signal_part_count(type); i++)
        result.parts[i] = on_floats(operation, a.parts[i], b.parts[i]);
    return result;
}

Signal signals_added(const Signal *a, const Signal *b)
{
    return calculate(ADD, a, b);
}

EVALUATOR(operate)
{
    out[0] = calculate((Operation)gate->variant, &in[0], &in[1]);
    return true;
}

EVALUATOR(clamp)
{
    const Signal raised = calculate(MAXIMUM, &in[0], &in[1]);
    out[0] = calculate(MINIMUM, &raised, &in[2]);
    return true;
}

EVALUATOR(negate)
{
    const Signal zero = signal_int(0);
    out[0] = calculate(SUBTRACT, &zero, &in[0]);
    return true;
}

EVALUATOR(absolute)
{
    Signal opposite;
    negate(gate, in, &opposite);
    out[0] = calculate(MAXIMUM, &in[0], &opposite);
    return true;
}

EVALUATOR(sign)
{
    const Signal zero = signal_int(0);
    out[0] = calculate(ADD, &in[0], &zero);
    out[0].integer = COMPARE(out[0].integer, 0);
    for (int i = 0; i < signal_part_count(out[0].type); i++)
        out[0].parts[i] = COMPARE(out[0].parts[i], 0);
    return true;
}

static Signal blended(const Signal *first, const Signal *second, double fraction)
{
    const SignalType common = type_for_math(first, second),
                     type = common == SIGNAL_INT ? SIGNAL_FLOAT : common;
    const Signal a = signal_convert(first, type), b = signal_convert(second, type);
    if (type == SIGNAL_QUAT)
        return quat_blended(&a, &b, fraction, true);
    Signal way = parts_sum(&b, &a, -1);
    for (int i = 0; type == SIGNAL_ROTATOR && i < 3; i++)
        way.parts[i] = remainder(way.parts[i], 360);
    return parts_sum(&a, &way, fraction);
}

static double within_unit(double fraction)
{
    return fmin(fmax(fraction, 0), 1);
}

EVALUATOR(blend)
{
    out[0] = blended(&in[0], &in[1], in[3].integer ? within_unit(in[2].parts[0]) : in[2].parts[0]);
    return true;
}

EVALUATOR(blend_along_curve)
{
    out[0] = blended(&in[0], &in[1], ease(in[3].integer, in[4].integer, within_unit(in[2].parts[0])));
    return true;
}

EVALUATOR(remap)
{
    const double span = in[2].parts[0] - in[1].parts[0],
                 fraction = span == 0 ? 0 : (in[0].parts[0] - in[1].parts[0]) / span;
    out[0] = blended(&in[3], &in[4], ease(in[5].integer, in[6].integer, fraction));
    return true;
}

EVALUATOR(call)
{
    out[0] = signal_float(gate->of_float(in[0].parts[0]));
    return true;
}

EVALUATOR(power)
{
    out[0] = signal_float(pow(in[0].parts[0], in[1].parts[0]));
    return true;
}

EVALUATOR(logarithm)
{
    out[0] = signal_float(log2(in[0].parts[0]) / log2(in[1].parts[0]));
    return true;
}

EVALUATOR(angle_of)
{
    out[0] = signal_float(atan2(in[0].parts[0] + 0.0, in[1].parts[0] + 0.0)); // a zero has no sign
    return true;
}

static double round_halves_up(double value)
{
    return floor(value) + (value - floor(value) >= 0.5);
}

static double to_radians(double degrees)
{
    return degrees * RADIANS_PER_DEGREE;
}

static double to_degrees(double radians)
{
    return radians / RADIANS_PER_DEGREE;
}

// clang-format off
#define OPERATOR(name, help, operation) {"Expr_Math" name, help, TWO(MATH), GIVES(MATH), operate, .variant = (operation)}
#define FUNCTION(name, help, function) {"Expr_" name, help, ONE(FLOAT), GIVES(FLOAT), call, .of_float = (function)}
#define BLENDED PORT("InputA", MATH), PORT("InputB", MATH), PORT("Blend", FLOAT)
#define CURVE CHOICE("Function", "EBREasingFunction"), CHOICE("Direction", "EBREasingDirection")

const Gate math_gates[] = {
    OPERATOR("Add", "A plus B.", ADD),
    OPERATOR("Subtract", "A minus B.", SUBTRACT),
    OPERATOR("Multiply", "A times B. Quaternions turn by B and then by A.", MULTIPLY),
    OPERATOR("Divide", "A over B, or 0 if B is. Ints round toward zero.", DIVIDE),
    OPERATOR("Modulo", "What is left of A over B, with the sign of A.", MODULO),
    OPERATOR("ModuloFloored", "What is left of A over B, with the sign of B.", MODULO_FLOORED),
    OPERATOR("Min", "The smaller.", MINIMUM),
    OPERATOR("Max", "The larger.", MAXIMUM),
    {"Expr_MathClamp", "Keeps it between two bounds. If they cross, the upper wins.",
     {PORT("Input", MATH), PORT("Min", MATH), PORT("Max", MATH)}, GIVES(MATH), .evaluate = clamp},
    {"Expr_MathNegate", "With the other sign.", ONE(ANY), GIVES(ANY), .evaluate = negate},
    {"Expr_MathAbs", "Without its sign.", ONE(MATH), GIVES(MATH), .evaluate = absolute},
    {"Expr_MathSign", "-1, 0 or 1.", ONE(MATH), GIVES(MATH), .evaluate = sign},
    {"Expr_MathBlend", "That far from A to B. Rotations take the short way.",
     {BLENDED, SETTING("bClampAlpha", BOOL, 1)}, GIVES(MATH), .evaluate = blend},
    {"Expr_MathEasing", "That far from A to B, along a curve.", {BLENDED, CURVE}, GIVES(MATH), .evaluate = blend_along_curve},
    {"Expr_Remap", "Maps one range onto another, and goes straight on beyond it. An empty range gives the start.",
     {PORT("Value", FLOAT), PORT("InputMin", FLOAT), PRESET("InputMax", FLOAT, 1), PORT("OutputMin", FLOAT),
      PRESET("OutputMax", FLOAT, 1), CURVE}, GIVES(FLOAT), .evaluate = remap},
    {"Expr_MathPow", "Raises it to a power.", {PORT("Input", FLOAT), PRESET("Exponent", FLOAT, 2)}, GIVES(FLOAT), .evaluate = power},
    {"Expr_MathLogBase", "Its logarithm.", {PORT("Input", FLOAT), PRESET("Base", FLOAT, 10)}, GIVES(FLOAT), .evaluate = logarithm},
    {"Expr_MathAtan2", "The angle of a point, in radians.", {PORT("Y", FLOAT), PORT("X", FLOAT)}, GIVES(FLOAT), .evaluate = angle_of},
    FUNCTION("Floor", "Rounds down.", floor),
    FUNCTION("Ceil", "Rounds up.", ceil),
    FUNCTION("Round", "Rounds to the nearest. Halves go up.", round_halves_up),
    FUNCTION("MathSqrt", "Its square root.", sqrt),
    FUNCTION("MathExp", "e to that power.", exp),
    FUNCTION("MathLn", "Its natural logarithm.", log),
    FUNCTION("MathSin", "The sine of radians.", sin),
    FUNCTION("MathCos", "The cosine of radians.", cos),
    FUNCTION("MathTan", "The tangent of radians.", tan),
    FUNCTION("MathAsin", "The radians that have that sine.", asin),
    FUNCTION("MathAcos", "The radians that have that cosine.", acos),
    FUNCTION("MathAtan", "The radians that have that tangent.", atan),
    FUNCTION("MathSinh", "Its hyperbolic sine.", sinh),
    FUNCTION("MathCosh", "Its hyperbolic cosine.", cosh),
    FUNCTION("MathTanh", "Its hyperbolic tangent.", tanh),
    FUNCTION("MathAsinh", "What has that hyperbolic sine.", asinh),
    FUNCTION("MathAcosh", "What has that hyperbolic cosine.", acosh),
    FUNCTION("MathAtanh", "What has that hyperbolic tangent.", atanh),
    FUNCTION("MathDegreesToRadians", "Degrees as radians.", to_radians),
    FUNCTION("MathRadiansToDegrees", "Radians as degrees.", to_degrees),
    {0},
};
// clang-format on
