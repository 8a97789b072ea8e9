// What nobody has measured, and what must hold for any input.
#include "base/hash.h"
#include "base/text.h"
#include "spelling.h"
#include "wires/easing.h"
#include "wires/gate_names.h"
#include "wires/rotation.h"

#include <math.h>
#include <string.h>

#define LEAST "int:-9223372036854775808"

TEST(edges_give_what_the_help_says)
{
    static const char *const cases[][3] = {
        {"Expr_MathAdd", "int:9223372036854775807\tint:1", "-9223372036854775808"},
        {"Expr_MathDivide", LEAST "\tint:-1", "-9223372036854775808"},
        {"Expr_MathDivide", "int:-7\tint:2", "-3"},
        {"Expr_MathDivide", "quat:(0,0,1,0)\tquat:(0,0,0,0)", "X=0.000 Y=0.000 Z=0.000 W=1.000"},
        {"Expr_MathModulo", LEAST "\tint:-1", "0"},
        {"Expr_MathModuloFloored", "int:7\tint:-3", "-2"},
        {"Expr_MathMultiply", "quat:(0,0,1,0)\tquat:(1,0,0,0)", "X=0.000 Y=1.000 Z=0.000 W=0.000"},
        {"Expr_MathAbs", "vector:(-1,2,-3)", "X=1.000 Y=2.000 Z=3.000"},
        {"Expr_MathClamp", "int:5\tint:9\tint:1", "1"},
        {"Expr_MathBlend", "int:0\tint:5\tfloat:0.5", "2.5"},
        {"Expr_MathBlend", "int:0\tint:5\tfloat:2\tbool:false", "10"},
        {"Expr_MathBlend", "rotator:(0,170,0)\trotator:(0,-170,0)\tfloat:0.5", "P=0.000 Y=180.000 R=0.000"},
        {"Expr_MathEasing", "int:0\tint:8\tfloat:0.5\tint:3\tint:1", "7"},
        {"Expr_Remap", "float:15\tfloat:0\tfloat:10\tfloat:100\tfloat:200", "250"},
        {"Expr_Round", "float:-2.5", "-2"},
        {"Expr_Round", "float:0.49999999999999994", "0"},
        {"Expr_LogicalNAND", "bool:true\tbool:true", "false"},
        {"Expr_LogicalNOR", "bool:false\tbool:false", "true"},
        {"Expr_BitwiseShiftLeft", "int:1\tint:64", "0"},
        {"Expr_BitwiseShiftRight", "int:-8\tint:1", "-4"},
        {"Expr_BitwiseShiftRight", "int:-8\tint:-1", "-1"},
        {"Expr_BitwiseShiftRightLogical", "int:-1\tint:60", "15"},
        {"Expr_BitwiseOR", "float:1e300\tint:0", "9223372036854775807"},
        {"Expr_CompareLess", "int:9007199254740992\tint:9007199254740993", "true"},
        {"Expr_NearlyEqual", "vector:(1,1,1.2)\tint:1\tfloat:0.1", "false"},
        {"Expr_NearlyEqual", "int:1\tfloat:1\tfloat:-5", "true"},
        {"Expr_QuatToAxisAngle", "rotator:(0,90,0)", "X=0.000 Y=0.000 Z=1.000|90"},
        {"Expr_RotationToDirection", "rotator:(30,0,0)", "X=0.866 Y=0.000 Z=0.500"},
        {"Expr_MakeColorHex", "str:#F00", "R=1.000 G=0.000 B=0.000 A=1.000"},
        {"Expr_MakeColorHex", "str:fffffz", "R=0.000 G=0.000 B=0.000 A=1.000"},
        {"Expr_ColorToHex", "color:(0,0,1,0.5)", "0000FF80"},
        {"Expr_ColorConvert", "color:(1,0,0)\tint:0\tint:2", "R=0.628 G=0.225 B=0.126 A=1.000"},
        {"Expr_ColorBlend", "color:(1,0,0)\tcolor:(0,0,1)\tfloat:0.5\tint:3",
         "R=1.000 G=0.000 B=1.000 A=1.000"},
        {"Expr_String_Substring", "str:aπ≈b\tint:1\tint:2", "π≈"},
        {"Expr_String_Substring", "str:abc\t" LEAST "\tint:2", "ab"},
        {"Expr_String_Find", "str:πaπA\tstr:a\tint:2\tbool:false", "3"},
        {"Expr_String_EndsWith", "str:b\tstr:ab", "false"},
        {"Expr_String_Replace", "str:aAaa\tstr:a\tstr:ж\tint:1\tint:2\tbool:false", "aжжa"},
        {"Expr_String_Split", "str:a, b, c\tstr:, \tint:2", "a, b|c|true"},
        {"Expr_String_Split", "str:abc\tstr:x", "abc||false"},
        {"Expr_String_ParseInt", "str:9223372036854775808", "0|false"},
        {"Expr_String_ParseNumber", "str:nan", "0|false"},
        {"Expr_String_CharacterToCodepoint", "str:≈x", "8776|true"},
        {"Expr_String_CodepointToCharacter", "int:55296", "|false"},
        {"Expr_String_FormatText",
         "str:{0} {B} {2} {3}{4} {6} {7} %s "
         "{\tint:-1234567\tfloat:1000.0625\tbool:true\tfloat:-0.0001\tcolor:(1,1,1)",
         "-1,234,567 1,000.062 1 0 0 {7} %s {"},
        {"Expr_Swap", "int:1\tstr:b\tbool:true", "b|1"},
        {"Expr_Convert", "str: 2.9\tint:0", "2"},
        {"Expr_IntegerToEnum", "int:-1\tbool:true\tenum:EBrickAxis", "2"},
        {"Expr_IntegerToEnum", "int:9\tbool:false\tenum:EBrickAxis", "2"},
        {"FontReference", "asset:Roboto", "Roboto"},
    };
    int wrong = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *printed = gate_prints(cases[i][0], cases[i][1]);
        if (strcmp(printed, cases[i][2]) != 0 && ++wrong)
            print_error("%s of %s gives '%s', and not '%s'\n", cases[i][0], cases[i][1], printed,
                        cases[i][2]);
        free(printed);
    }
    assert_int_equal(wrong, 0);
}

TEST(any_gate_takes_any_values_and_gives_its_ports_types)
{
    static const char *const values[] = {"unwired",
                                         "bool:true",
                                         "int:0",
                                         "int:-1",
                                         "int:3",
                                         "int:9223372036854775807",
                                         LEAST,
                                         "float:0.5",
                                         "float:nan",
                                         "float:-inf",
                                         "float:1.7e308",
                                         "float:-1e-320",
                                         "vector:(0,0,0)",
                                         "vector:(1e308,-1e308,nan)",
                                         "rotator:(90,1e300,5)",
                                         "quat:(0,0,0,0)",
                                         "quat:(1,2,3,4)",
                                         "color:(-1,5,1e308)",
                                         "str:",
                                         "str:π≈{0}",
                                         "str:\x80\xff{",
                                         "str:12",
                                         "enum:EBrickAxis",
                                         "enum:Unknown",
                                         "asset:Thing"};
    Random random = {1};
    for (size_t index = 0; index < 400 * gate_count(); index++) {
        const Gate *gate = gate_at(index / 400);
        if (gate_has_state(gate))
            continue;
        Signal in[GATE_MAX_INPUTS], out[GATE_MAX_OUTPUTS];
        for (int i = 0; i < GATE_MAX_INPUTS; i++)
            in[i] = signal_spelt(values[random_next(&random) % COUNT_OF(values)]);
        assert_ok(gate_evaluate(gate, in, out, &error));
        for (int i = 0; gate->outputs[i].name; i++) {
            if (gate->outputs[i].type < SIGNAL_MATH ? out[i].type != gate->outputs[i].type
                                                    : out[i].type >= SIGNAL_MATH)
                fail_msg("%s gives type %d", gate->key, out[i].type);
            assert_int_equal(strlen(signal_text(&out[i])), signal_text_size(&out[i]));
            Signal next = signal_convert(&out[i], (SignalType)random_between(&random, 0, SIGNAL_ANY));
            for (int part = 0; part < 4; part++)
                assert_true(isfinite(next.parts[part]));
            signal_release(&next);
            signal_release(&out[i]);
        }
        for (int i = 0; i < GATE_MAX_INPUTS; i++)
            signal_release(&in[i]);
    }
}

TEST(a_string_that_keeps_doubling_is_stopped_at_the_limit)
{
    Signal text = signal_string("{0}{0}{0"), out[GATE_MAX_OUTPUTS];
    const Gate *concatenate = gate_keyed("Expr_String_Concatenate");
    while (signal_text_size(&text) < SIGNAL_MAX_TEXT_BYTES) {
        assert_ok(gate_evaluate(concatenate, (Signal[]){text, text, {0}}, out, &error));
        signal_release(&text);
        text = out[0];
    }
    const Signal in[GATE_MAX_INPUTS] = {text, text};
    assert_refused(gate_evaluate(concatenate, in, out, &error), ERR_LIMIT, "1 MiB");
    assert_refused(gate_evaluate(gate_keyed("Expr_String_FormatText"), in, out, &error), ERR_LIMIT, "1 MiB");
    const Signal each[GATE_MAX_INPUTS] = {text, signal_int(0), text, signal_int(0), signal_int(-1)};
    assert_refused(gate_evaluate(gate_keyed("Expr_String_Replace"), each, out, &error), ERR_LIMIT, "1 MiB");
    signal_release(&text);
}

static Signal result_of(const char *key, Signal a, Signal b, Signal c)
{
    Signal out[GATE_MAX_OUTPUTS];
    assert_ok(gate_evaluate(gate_keyed(key), (Signal[GATE_MAX_INPUTS]){a, b, c}, out, &error));
    return out[0];
}

static Signal random_parts(Random *random, SignalType type, double least, double most)
{
    Signal signal = {.type = type};
    for (int i = 0; i < signal_part_count(type); i++)
        signal.parts[i] = least + (most - least) * (double)random_unit(random);
    return signal;
}

static void assert_near(Signal a, Signal b)
{
    const Signal way = parts_sum(&a, &b, -1);
    assert_true(parts_length(&way) < 1e-5);
}

TEST(rotations_and_colour_spaces_lead_back_to_where_they_began)
{
    Random random = {2};
    const Signal none = {0};
    for (int i = 0; i < 2000; i++) {
        Signal angles = random_parts(&random, SIGNAL_ROTATOR, -360, 360);
        angles.parts[0] = i % 10 ? angles.parts[0] : (i % 20 ? 90 : -90);
        const Signal turn = signal_convert(&angles, SIGNAL_QUAT),
                     again = signal_convert(&turn, SIGNAL_ROTATOR);
        const Signal vector = random_parts(&random, SIGNAL_VECTOR, -1, 1),
                     turned = result_of("Expr_RotateVector", vector, turn, none);
        assert_near(result_of("Expr_RotateVector", vector, again, none), turned);
        assert_near(
            result_of("Expr_RotateVector", turned, result_of("Expr_InvertRotation", turn, none, none), none),
            vector);
        const Signal target = i % 7 ? turned : parts_scaled(&vector, -1);
        assert_near(
            result_of("Expr_RotateVector", vector, result_of("Expr_QuatBetween", vector, target, none), none),
            target);
        assert_near(result_of("Expr_RotationToDirection",
                              result_of("Expr_DirectionToRotation", vector, none, none), none, none),
                    parts_normalized(&vector));

        const Signal color = random_parts(&random, SIGNAL_COLOR, 0, 1), space = signal_int(i % 4),
                     linear = signal_int(0);
        assert_near(result_of("Expr_ColorConvert", result_of("Expr_ColorConvert", color, linear, space),
                              space, linear),
                    color);
    }
}

TEST(every_curve_runs_from_zero_to_one_without_a_jump)
{
    for (int each = 0; each < EASING_COUNT * EASE_DIRECTION_COUNT; each++) {
        double before = 0;
        for (int step = 0; step <= 10000; step++) {
            const double now = ease(each % EASING_COUNT, each / EASING_COUNT, step / 10000.0);
            assert_true(fabs(now - before) < 0.02);
            before = now;
        }
        assert_true(before == 1);
    }
    assert_true(fabs(ease(EASING_BOUNCE, EASE_OUT, 1.5 / 2.75) - 0.75) < 1e-12);
}

TEST(no_gate_reads_past_its_inputs)
{
    for (size_t index = 0, count = gate_count(); index < count; index++) {
        const Gate *gate = gate_at(index);
        if (gate_has_state(gate))
            continue;
        Signal in[GATE_MAX_INPUTS], wanted[GATE_MAX_OUTPUTS], out[GATE_MAX_OUTPUTS] = {0};
        const int inputs = port_count(gate->inputs);
        for (int i = 0; i < GATE_MAX_INPUTS; i++)
            in[i] = i < inputs ? signal_convert(&(Signal){SIGNAL_INT, .integer = 1}, gate->inputs[i].type)
                               : (Signal){SIGNAL_VECTOR, 7, {7, 8, 9}, NULL};
        assert_ok(gate_evaluate(gate, in, wanted, &error));
        assert_true(gate->evaluate(gate, in, out));
        for (int i = 0; gate->outputs[i].name; i++) {
            Signal finite = signal_convert(&out[i], SIGNAL_ANY),
                   same = signal_convert(&wanted[i], SIGNAL_ANY);
            if (!signals_are_identical(&finite, &same))
                fail_msg("%s does", gate->key);
            Signal *const all[] = {&finite, &same, &out[i], &wanted[i]};
            for (size_t j = 0; j < COUNT_OF(all); j++)
                signal_release(all[j]);
        }
        for (int i = 0; i < inputs; i++)
            signal_release(&in[i]);
    }
}

TEST(a_long_text_is_no_number)
{
    char digits[SIGNAL_MAX_NUMBER_BYTES + 1];
    memset(digits, '0', sizeof digits);
    digits[sizeof digits - 1] = '7';
    for (size_t skipped = 0; skipped < 2; skipped++) {
        Signal text = signal_string_of(digits + skipped, sizeof digits - skipped);
        assert_int_equal(signal_convert(&text, SIGNAL_INT).integer, 7 * skipped);
        assert_true(signal_number(&text) == 7.0 * (double)skipped);
        signal_release(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_give_what_the_help_says),
        cmocka_unit_test(any_gate_takes_any_values_and_gives_its_ports_types),
        cmocka_unit_test(a_string_that_keeps_doubling_is_stopped_at_the_limit),
        cmocka_unit_test(rotations_and_colour_spaces_lead_back_to_where_they_began),
        cmocka_unit_test(every_curve_runs_from_zero_to_one_without_a_jump),
        cmocka_unit_test(no_gate_reads_past_its_inputs),
        cmocka_unit_test(a_long_text_is_no_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
