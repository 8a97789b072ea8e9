// Several wires into one input, in a file; and the gates that files are given.
#include "base/text.h"
#include "board.h"
#include "formats/save.h"
#include "formats/tree/merges.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "world/stock_gates.h"

enum { PINS = 3, TARGETS = 5 };

// Its pins are bricks 1 on, and their gates and the targets follow.
static Board merging_board(void)
{
    static const char *const targets[TARGETS][2] = {{"Expr_LogicalNOT", "bInput"},
                                                    {"Expr_MathMultiply\tInputB=int:2", "InputA"},
                                                    {"Exec_Cycle\tCount=int:99", "Exec"},
                                                    {"Expr_MakeVector", "Y"},
                                                    {"Internal_Rerouter", "RER_Input"}};
    Board board = board_create();
    for (int i = 0; i < PINS; i++)
        board_add_pin(&board);
    for (BrickId pin = 1; pin <= PINS; pin++)
        board_wire(&board, pin, NULL, board_add(&board, "Expr_LogicalOR"), NULL);
    for (int i = 0; i < TARGETS; i++) {
        const BrickId target = board_add(&board, targets[i][0]);
        for (BrickId pin = 1; pin <= PINS; pin++)
            board_wire(&board, i == TARGETS - 1 ? PINS + pin : pin, NULL, target, targets[i][1]);
    }
    return board;
}

TEST(a_file_has_one_wire_for_each_input_and_works_alike)
{
    Board merging = merging_board();
    World *lowered;
    assert_ok(merges_lower(merging.world, &lowered, &error));
    assert_int_equal(world_brick_count(lowered), world_brick_count(merging.world) + TARGETS * (PINS - 1));
    for (FittedWalk walk = {.world = lowered}; fitted_next(&walk);)
        assert_true(walk.fittings->wires.count <= 1 ||
                    (walk.fittings->wires.count == 2 &&
                     walk.fittings->wires.items[0].target_port != walk.fittings->wires.items[1].target_port));
    Board plain = board_of(lowered);
    static const char *const values[] = {"int:3", "int:-3", "int:5", "int:0", "int:0", "int:0", "float:0.5"};
    for (BrickId tick = 0; tick < COUNT_OF(values); tick++) {
        for (int side = 0; side < 2; side++) {
            board_drive(side ? &plain : &merging, 1 + tick % PINS, values[tick]);
            board_run(side ? &plain : &merging, 1);
        }
        for (BrickId target = 2 * PINS + 1; target <= 2 * PINS + TARGETS; target++) {
            const char *output = target == 2 * PINS + 3 ? "Output" : NULL;
            const Signal ours = board_read(&merging, target, output),
                         theirs = board_read(&plain, target, output);
            assert_true(signals_equal(&ours, &theirs));
        }
    }
    board_destroy(&merging);
    board_destroy(&plain);
}

static void expect_saved(const char *path, const World *world)
{
    World *loaded;
    assert_ok(world_load(path, NULL, &loaded, NULL, &error));
    assert_int_equal(world_content_hash(loaded, NULL), world_content_hash(world, NULL));
    world_destroy(loaded);
}

TEST(the_wires_come_back_from_a_file)
{
    char *folder = scratch_create(), *path = text_format("%s/world.brdb", folder);
    Board board = merging_board();
    Board loaded = board_saved_and_loaded(&board);
    assert_int_equal(world_content_hash(loaded.world, NULL), world_content_hash(board.world, NULL));
    assert_ok(world_write(loaded.world, path, FORMAT_BRDB, NULL, &error));
    expect_saved(path, board.world);
    board_destroy(&loaded);
    board_destroy(&board);
    scratch_remove(folder);
    free(path);
}

TEST(the_gates_that_files_and_tools_make_are_those_of_the_table)
{
    Catalog *catalog = catalog_create();
    for (Stock stock = 0; stock < STOCK_MICROCHIP; stock++) {
        StockGate made;
        assert_ok(stock_gate(catalog, stock, &made, &error));
        const Gate *gate = gate_find(catalog_text(catalog, made.type));
        Blob *data = stock_gate_data(stock, "Pin", false);
        assert_string_equal(catalog_text(catalog, made.type), gate_component_type(gate).text);
        assert_string_equal(catalog_text(catalog, catalog_kind(catalog, made.kind)->asset),
                            gate_asset(gate).text);
        assert_string_equal(value_of(data).type, gate_data_type(gate).text);
        assert_string_equal(catalog_text(catalog, made.output), gate->outputs[0].name);
        for (int i = 0; i < 2 && made.inputs[i]; i++)
            assert_string_equal(catalog_text(catalog, made.inputs[i]), gate->inputs[i].name);
        blob_release(data);
    }
    catalog_release(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_has_one_wire_for_each_input_and_works_alike),
        cmocka_unit_test(the_wires_come_back_from_a_file),
        cmocka_unit_test(the_gates_that_files_and_tools_make_are_those_of_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
