// BLIF netlists, as microchips that run.
#include "base/hash.h"
#include "base/text.h"
#include "board.h"
#include "formats/pin_inputs.h"
#include "formats/save.h"
#include "wires/pin_board.h"

#include <stdio.h>
#include <string.h>

static Err load(const char *text, World **out, LoadReport *report, Error *error)
{
    return world_load_bytes((Bytes){(const uint8_t *)text, strlen(text)}, NULL, out, report, error);
}

// The ticks have blanks between them.
static void expect_ticks(const char *blif, const char *inputs, const char *outputs)
{
    World *world;
    assert_ok(load(blif, &world, NULL, &error));
    Board made = board_of(world), board = board_saved_and_loaded(&made);
    PinBoard pins = pin_board_of(board.circuit, board.world);
    Buffer printed = {0};
    for (const char *at = inputs; *at; at += *at == ' ') {
        uint8_t bits[64];
        assert_int_equal(strcspn(at, " "), pins.input_count);
        for (size_t i = 0; i < pins.input_count; i++)
            bits[i] = *at++ == '1';
        pin_board_drive(&pins, bits);
        board_run(&board, 1);
        pin_board_read(&pins, bits);
        for (size_t i = 0; i < pin_board_output_count(&pins); i++)
            write_u8(&printed, '0' + bits[i]);
        write_u8(&printed, *at ? ' ' : 0);
    }
    assert_string_equal(printed.items, outputs);
    array_free(&printed);
    pin_board_free(&pins);
    board_destroy(&made);
    board_destroy(&board);
}

TEST(constants_aliases_and_both_kinds_of_cover_work)
{
    expect_ticks("\xef\xbb\xbf# a comment\r\n\r\n.MODEL m\r\n.inputs a \\\r\n b # two\r\n.outputs zero one a "
                 "a nand\r\n.outputs same\r\n"
                 ".names zero\r\n.names one\r\n1\r\n.names a b nand\r\n\r\n11 0\r\n.conn b same\r\n.end",
                 "00 01 10 11", "010010 010011 011110 011101");
}

TEST(latches_start_as_told_and_step_together)
{
    expect_ticks(
        ".inputs d clock\n.outputs p q r\n.latch d p 1\n.latch p q re clock\n.latch q r re clock 3\n",
        "00 10 00 00 00", "100 010 101 010 001");
    expect_ticks(".inputs d open\n.outputs q\n.latch d q ah open 0\n", "10 11 00 01", "0 1 1 0");
}

TEST(models_may_use_each_other)
{
    expect_ticks(
        ".model top\n.inputs a b c\n.outputs s\n.subckt xor x=a y=b z=t\n.subckt xor x=t y=c z=s\n.end\n"
        ".model xor\n.inputs x y\n.outputs z\n.names x y t\n10 1\n01 1\n.names t z\n1 1\n.end\n",
        "000 100 110 111", "0 1 0 1");
}

TEST(the_registers_that_yosys_leaves_work)
{
    static const char *const cells[][2] = {{"$_SDFFE_PP0P_", "0 1 1 0 0 0"},
                                           {"$_SDFFCE_PP0P_", "0 1 1 1 1 0"},
                                           {"$_DFFE_PP0P_", "0 1 0 0 0 0"},
                                           {"$_SDFFE_PN1N_", "0 1 1 0 1 1"}};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        char *blif = text_format(".inputs d e r\n.outputs q\n.subckt %s C=c D=d E=e Q=q R=r\n", cells[i][0]);
        expect_ticks(blif, "110 000 001 000 111 000", cells[i][1]);
        free(blif);
    }
}

enum { INPUTS = 5, LATCHES = 3, COVERS = 30, SIGNALS = INPUTS + LATCHES + COVERS, TICKS = 20 };

typedef struct {
    int operands[4], operand_count, row_count, value;
    char rows[4][5];
} Cover;

static Cover write_cover(Random *random, int signal, FILE *out)
{
    Cover cover = {.operand_count = random_between(random, 1, 4),
                   .row_count = random_between(random, 1, 4),
                   .value = random_between(random, 0, 1)};
    fputs(".names", out);
    for (int i = 0; i < cover.operand_count; i++)
        fprintf(out, " s%d", cover.operands[i] = random_between(random, 0, signal - 1));
    fprintf(out, " s%d\n", signal);
    for (int row = 0; row < cover.row_count; row++) {
        for (int i = 0; i < cover.operand_count; i++)
            cover.rows[row][i] = "0101-"[random_between(random, 0, 4)];
        fprintf(out, "%s %d\n", cover.rows[row], cover.value);
    }
    return cover;
}

static bool value_of_cover(const Cover *cover, const bool *values)
{
    bool any = false;
    for (int row = 0; row < cover->row_count; row++) {
        bool all = true;
        for (int i = 0; i < cover->operand_count; i++)
            all &= cover->rows[row][i] != (values[cover->operands[i]] ? '0' : '1');
        any |= all;
    }
    return any == cover->value;
}

TEST(random_netlists_equal_their_covers)
{
    for (uint64_t seed = 1; seed <= 100; seed++) {
        Random random = {seed};
        char *blif, inputs[TICKS * (INPUTS + 1)], outputs[TICKS * (SIGNALS + 1)], *in = inputs,
                                                                                  *out = outputs;
        size_t size;
        FILE *text = open_memstream(&blif, &size);
        Cover covers[SIGNALS];
        int nexts[SIGNALS];
        bool values[SIGNALS] = {0};
        for (int i = 0; i < SIGNALS; i++) {
            fprintf(text, i < INPUTS ? ".inputs s%1$d\n.outputs s%1$d\n" : ".outputs s%1$d\n", i);
            if (i >= INPUTS + LATCHES)
                covers[i] = write_cover(&random, i, text);
            else if (i >= INPUTS)
                fprintf(text, ".latch s%d s%d %d\n", nexts[i] = random_between(&random, 0, SIGNALS - 1), i,
                        values[i] = i % 2);
        }
        fclose(text);
        for (int tick = 0; tick < TICKS; tick++) {
            bool before[SIGNALS];
            memcpy(before, values, sizeof values);
            for (int i = 0; i < SIGNALS; i++) {
                values[i] = i < INPUTS              ? random_between(&random, 0, 1)
                            : i >= INPUTS + LATCHES ? value_of_cover(&covers[i], values)
                                                    : before[tick ? nexts[i] : i];
                *out++ = *in = values[i] ? '1' : '0';
                in += i < INPUTS;
            }
            *in++ = *out++ = tick + 1 < TICKS ? ' ' : 0;
        }
        expect_ticks(blif, inputs, outputs);
        free(blif);
    }
}

TEST(a_malformed_netlist_is_refused_by_line)
{
    static const char *const cases[][2] = {
        {".names a b y\n11 1", "line 4: nothing drives 'b'"},
        {".names a y\n1 1\n.names a y\n0 1", "line 6: 'y' is driven already, in line 4"},
        {".names y a\n1 1", "line 4: 'a' is driven already, in line 2"},
        {".names a y\n11 1", "line 5: a row of 'y' must be 1 of"},
        {".names a y\nx 1", "line 5: a row of 'y'"},
        {".names a y\n1", "line 5: a row of 'y'"},
        {".names a y\n1 1\n0 0", "line 6: the rows of 'y' must all give 0, or all 1"},
        {".names a z y\n11 1\n.names y z\n0 1", "line 4: 'y' is on a cycle that has no latch"},
        {".names", "line 4: .names has no output"},
        {".latch a", "line 4: .latch takes"},
        {".latch a y 7", "line 4: a latch's first value"},
        {".latch a y up c", "line 4: a latch's type"},
        {".subckt adder a=a", "line 4: there is no model 'adder'"},
        {".subckt m a=a", "line 4: 'm' is inside itself"},
        {".subckt $_DFF_P_ D=a Q=y", "line 4: port C of $_DFF_P_ is not connected"},
        {".subckt m a", "line 4: 'a' must be a port, =, and a signal"},
        {".kiss", "line 4: '.kiss' is not a command that we know"},
        {"\n\n1 1", "line 6: '1' is neither a command nor a row"},
        {"", "line 3: nothing drives 'y'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *blif = text_format(".model m\n.inputs a\n.outputs y\n%s\n.end\n", cases[i][0]);
        World *world;
        assert_refused(load(blif, &world, NULL, &error), ERR_CORRUPT, cases[i][1]);
        free(blif);
    }
}

TEST(a_gated_clock_is_warned_of)
{
    World *world;
    LoadReport report;
    assert_ok(
        load(".inputs a b\n.outputs q\n.names a b g\n11 1\n.latch a q re g\n", &world, &report, &error));
    assert_int_equal(report.warnings.count, 1);
    assert_non_null(strstr(report.warnings.items[0], "'g' is a gated or a second clock"));
    load_report_free(&report);
    world_destroy(world);
}

static Err read_inputs(const char *text, PinInputs *out, Error *error)
{
    return pin_inputs_read((Bytes){(const uint8_t *)text, strlen(text)}, 2, out, error);
}

TEST(inputs_are_read_as_people_type_them_or_refused_by_line)
{
    PinInputs inputs;
    assert_ok(read_inputs("\xef\xbb\xbf# a b\r\n01\r\n\r\n 1\t1 # both\r10", &inputs, &error));
    assert_int_equal(inputs.ticks, 3);
    assert_memory_equal(inputs.bits.items, ((uint8_t[]){0, 1, 1, 1, 1, 0}), 6);
    array_free(&inputs.bits);
    assert_refused(read_inputs("01\r\n\r\n011\r\n", &inputs, &error), ERR_CORRUPT,
                   "line 3: it has 3 values, and the circuit has 2 input pins");
    assert_refused(read_inputs("0é", &inputs, &error), ERR_CORRUPT, "line 1: 'é' is neither 0 nor 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_aliases_and_both_kinds_of_cover_work),
        cmocka_unit_test(latches_start_as_told_and_step_together),
        cmocka_unit_test(models_may_use_each_other),
        cmocka_unit_test(the_registers_that_yosys_leaves_work),
        cmocka_unit_test(random_netlists_equal_their_covers),
        cmocka_unit_test(a_malformed_netlist_is_refused_by_line),
        cmocka_unit_test(a_gated_clock_is_warned_of),
        cmocka_unit_test(inputs_are_read_as_people_type_them_or_refused_by_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
