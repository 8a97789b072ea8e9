// Booleans, bits and comparisons.
#include "wires/gates/families.h"

#include <math.h>

// Truth tables: bit 2a + b is the result for a and b.
enum { AND = 8, OR = 14, XOR = 6, NAND = 7, NOR = 1, NOT = 3 };

EVALUATOR(combine)
{
    const uint64_t a = (uint64_t)in[0].integer, b = gate->inputs[1].name ? (uint64_t)in[1].integer : 0,
                   cases[] = {~a & ~b, ~a & b, a & ~b, a & b};
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits |= gate->variant >> i & 1 ? cases[i] : 0;
    out[0] = in[0].type == SIGNAL_BOOL ? signal_bool(bits & 1) : signal_int((int64_t)bits);
    return true;
}

EVALUATOR(count_bits)
{
    out[0] = signal_int(__builtin_popcountll((uint64_t)in[0].integer));
    return true;
}

enum { LEFT, RIGHT, RIGHT_WITH_SIGN };

EVALUATOR(shift)
{
    const uint64_t bits = (uint64_t)in[0].integer, count = (uint64_t)in[1].integer;
    const uint64_t sign = gate->variant == RIGHT_WITH_SIGN && in[0].integer < 0 ? UINT64_MAX : 0;
    const uint64_t moved = count > 63 ? 0 : (gate->variant == LEFT ? bits << count : (bits ^ sign) >> count);
    out[0] = signal_int((int64_t)(moved ^ sign));
    return true;
}

enum { BELOW = 1, SAME = 2, ABOVE = 4 };

EVALUATOR(equate)
{
    out[0] = signal_bool(signals_equal(&in[0], &in[1]) == (gate->variant == SAME));
    return true;
}

EVALUATOR(order)
{
    const bool is_exact = type_for_math(&in[0], &in[1]) == SIGNAL_INT && in[0].type != SIGNAL_STRING &&
                          in[1].type != SIGNAL_STRING;
    const int sign = is_exact ? COMPARE(in[0].integer, in[1].integer)
                              : COMPARE(signal_number(&in[0]), signal_number(&in[1]));
    out[0] = signal_bool(gate->variant >> (sign + 1) & 1);
    return true;
}

EVALUATOR(nearly_equate)
{
    const SignalType common = type_for_math(&in[0], &in[1]),
                     type = common == SIGNAL_INT ? SIGNAL_FLOAT : common;
    const Signal a = signal_convert(&in[0], type), b = signal_convert(&in[1], type);
    out[0] = signal_bool(true);
    for (int i = 0; i < signal_part_count(type); i++)
        out[0].integer &= fabs(a.parts[i] - b.parts[i]) <= fmax(in[2].parts[0], 0);
    return true;
}

// clang-format off
#define BOOLS {PORT("bInputA", BOOL), PORT("bInputB", BOOL)}
#define ANSWER {PORT("bOutput", BOOL)}

const Gate logic_gates[] = {
    {"Expr_LogicalAND", "True if both are.", BOOLS, ANSWER, combine, .variant = AND, .role = ROLE_LOGIC},
    {"Expr_LogicalOR", "True if either is.", BOOLS, ANSWER, combine, .variant = OR, .role = ROLE_LOGIC},
    {"Expr_LogicalXOR", "True if just one is.", BOOLS, ANSWER, combine, .variant = XOR, .role = ROLE_LOGIC},
    {"Expr_LogicalNAND", "False if both are true.", BOOLS, ANSWER, combine, .variant = NAND, .role = ROLE_LOGIC},
    {"Expr_LogicalNOR", "True if neither is.", BOOLS, ANSWER, combine, .variant = NOR, .role = ROLE_LOGIC},
    {"Expr_LogicalNOT", "The opposite.", {PORT("bInput", BOOL)}, ANSWER, combine, .variant = NOT, .role = ROLE_LOGIC},

    {"Expr_BitwiseAND", "The bits that both have.", TWO(INT), GIVES(INT), combine, .variant = AND},
    {"Expr_BitwiseOR", "The bits that either has.", TWO(INT), GIVES(INT), combine, .variant = OR},
    {"Expr_BitwiseXOR", "The bits that just one has.", TWO(INT), GIVES(INT), combine, .variant = XOR},
    {"Expr_BitwiseNAND", "The bits that either lacks.", TWO(INT), GIVES(INT), combine, .variant = NAND},
    {"Expr_BitwiseNOR", "The bits that neither has.", TWO(INT), GIVES(INT), combine, .variant = NOR},
    {"Expr_BitwiseNOT", "Flips all 64 bits.", ONE(INT), GIVES(INT), combine, .variant = NOT},
    {"Expr_BitwiseBitCount", "How many bits are set.", ONE(INT), GIVES(INT), .evaluate = count_bits},
    {"Expr_BitwiseShiftLeft", "Moves A's bits up by B. Outside 0 to 63, all are moved out.",
     TWO(INT), GIVES(INT), shift, .variant = LEFT},
    {"Expr_BitwiseShiftRight", "Moves A's bits down by B, and keeps its sign. Outside 0 to 63, all are moved out.",
     TWO(INT), GIVES(INT), shift, .variant = RIGHT_WITH_SIGN},
    {"Expr_BitwiseShiftRightLogical", "Moves A's bits down by B, and zeros in. Outside 0 to 63, all are moved out.",
     TWO(INT), GIVES(INT), shift, .variant = RIGHT},

    {"Expr_CompareEqual", "True if they are equal. A string is compared with the other's text.",
     TWO(ANY), ANSWER, equate, .variant = SAME},
    {"Expr_CompareNotEqual", "True if they differ.", TWO(ANY), ANSWER, equate, .variant = BELOW | ABOVE},
    {"Expr_CompareLess", "True if A is the smaller number.", TWO(MATH), ANSWER, order, .variant = BELOW},
    {"Expr_CompareLessOrEqual", "True unless A is the larger number.", TWO(MATH), ANSWER, order, .variant = BELOW | SAME},
    {"Expr_CompareGreater", "True if A is the larger number.", TWO(MATH), ANSWER, order, .variant = ABOVE},
    {"Expr_CompareGreaterOrEqual", "True unless A is the smaller number.", TWO(MATH), ANSWER, order, .variant = ABOVE | SAME},
    {"Expr_NearlyEqual", "True if no part differs by more than the tolerance.",
     {PORT("InputA", MATH), PORT("InputB", MATH), PRESET("Tolerance", FLOAT, 0.0001)}, ANSWER, .evaluate = nearly_equate},
    {0},
};
// clang-format on
