// What the engine promises of any circuit: its cost, its faults and its budgets.
#include "board.h"
#include "formats/save.h"
#include "support/bricks.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "wires/judge.h"
#include "wires/signal_value.h"
#include "world/builder.h"
#include "world/component_types.h"

#include <string.h>

// A pin, which is brick 1, and then that many gates of the keys in turn.
static Board chain_of(uint32_t length, const char *const *keys, size_t key_count)
{
    Builder *builder = builder_create(NULL);
    Catalog *catalog = builder_catalog(builder);
    Brick brick = {.traits = traits_of(rgb_hex(0)), .orientation = ORIENTATION_UPRIGHT};
    assert_ok(catalog_add_kind(catalog, "B_1x1_Gate_Expr_LogicalNOT", NULL, &brick.kind, &error));
    struct {
        Component component;
        Name input, output;
    } kinds[4];
    for (size_t i = 0; i <= key_count; i++) {
        const Gate *gate = gate_keyed(i ? keys[i - 1] : "Internal_MicrochipInput");
        kinds[i].component.data = gate_make_data(gate, NULL);
        assert_ok(
            catalog_add_name(catalog, gate_component_type(gate).text, &kinds[i].component.type, &error));
        assert_ok(catalog_add_name(catalog, gate->inputs[0].name, &kinds[i].input, &error));
        assert_ok(catalog_add_name(catalog, gate->outputs[0].name, &kinds[i].output, &error));
    }
    for (size_t i = 0, before = 0; i <= length; i++) {
        const size_t kind = i ? 1 + i % key_count : 0;
        BrickId id;
        brick.position = int3((int32_t)(i % 1000 * 10), (int32_t)(i / 1000 * 10), 100);
        assert_ok(builder_add_brick(builder, GRID_MAIN, &brick, &id, &error));
        assert_ok(builder_add_component(builder, id, kinds[kind].component, &error));
        if (i)
            assert_ok(builder_add_wire(builder, id,
                                       (Wire){id - 1, kinds[before].component.type, kinds[before].output,
                                              kinds[kind].component.type, kinds[kind].input},
                                       &error));
        before = kind;
    }
    for (size_t i = 0; i <= key_count; i++)
        blob_release(kinds[i].component.data);
    World *world = builder_finish(builder);
    return (Board){.world = world, .circuit = circuit_create(world, 4000000), .grid = GRID_MAIN};
}

static void expect_chain_to_pass(Board board, BrickId last)
{
    for (int value = 0; value < 2; value++) {
        board_drive(&board, 1, value ? "bool:true" : "bool:false");
        board_run(&board, 1);
        assert_int_equal(board_int(&board, last, NULL), value);
    }
    board_destroy(&board);
}

TEST(a_chain_of_a_million_gates_settles_in_one_tick)
{
    expect_chain_to_pass(chain_of(1000000, (const char *[]){"Expr_LogicalNOT"}, 1), 1000001);
}

TEST(nothing_recurses_along_numbers_rerouters_or_execs)
{
    expect_chain_to_pass(chain_of(200000, (const char *[]){"Expr_BitwiseNOT"}, 1), 200001);
    expect_chain_to_pass(chain_of(200000, (const char *[]){"Internal_Rerouter"}, 1), 200001);
    expect_chain_to_pass(chain_of(200000, (const char *[]){"Exec_Union"}, 1), 200001);
}

TEST(rerouters_cost_nothing_and_neither_does_what_did_not_change)
{
    Board board = chain_of(1000, (const char *[]){"Expr_BitwiseNOT", "Internal_Rerouter"}, 2);
    board_run(&board, 1);
    const CircuitCounts before = circuit_counts(board.circuit);
    assert_int_equal(before.gates, 500);
    board_run(&board, 100);
    assert_int_equal(circuit_counts(board.circuit).evaluations, before.evaluations);
    board_drive(&board, 1, "int:5");
    board_run(&board, 1);
    assert_int_equal(circuit_counts(board.circuit).evaluations, before.evaluations + 500);

    board_wire(&board, 501, NULL, board_add(&board, "Expr_MathAbs"), NULL);
    board_unwire(&board, 701, 0);
    assert_in_range(circuit_counts(board.circuit).compiled - before.compiled, 2, 6);
    board_destroy(&board);
}

TEST(a_gate_never_sees_a_false_state)
{
    Board board = board_create();
    const BrickId pin = board_add_pin(&board), differs = board_add(&board, "Expr_CompareNotEqual"),
                  counter = board_add(&board, "Exec_Cycle");
    BrickId last = pin;
    for (int i = 0; i < 6; i++) {
        const BrickId next = board_add(&board, "Expr_BitwiseNOT");
        board_wire(&board, last, NULL, next, NULL);
        last = next;
    }
    board_drive(&board, pin, "int:0");
    board_wire(&board, pin, NULL, differs, "InputA");
    board_wire(&board, last, NULL, differs, "InputB");
    board_wire(&board, differs, NULL, counter, "Exec");
    board_drive(&board, pin, "int:9");
    board_run(&board, 2);
    board_expect(&board, counter, "Output", "int:0");
    board_destroy(&board);
}

static Err judge(void *world, const Delta *delta, Error *error)
{
    IndexList loop = {0};
    const Err result = judge_wires(world, delta, &loop, error);
    if (loop.count)
        error_prefix(error, "%zu from %u to %u", loop.count, loop.items[0], loop.items[loop.count - 1]);
    array_free(&loop);
    return result;
}

static Err try_wire(Board *board, BrickId source, const char *output, BrickId target, const char *input,
                    Error *error)
{
    Fittings *fittings = board_wired(board, source, output, target, input);
    Edit edit = {0};
    edit_fit(&edit, target, fittings);
    const Err result =
        world_apply(board->world, &edit,
                    &(EditOptions){.judge = judge, .context = board->world, .is_trial = true}, error);
    fittings_release(fittings);
    edit_free(&edit);
    return result;
}

TEST(a_wire_that_closes_a_cycle_or_joins_unlike_types_is_refused)
{
    Board board = board_create();
    const BrickId add = board_add(&board, "Expr_MathAdd"), route = board_add(&board, "Internal_Rerouter"),
                  not = board_add(&board, "Expr_LogicalNOT"), buffer = board_add(&board, "BufferTicks"),
                  color = board_add(&board, "Expr_MakeColor"), array = board_add(&board, "ArrayVar"),
                  link = board_add(&board, "Internal_Rerouter"), get = board_add(&board, "Exec_Var_Get"),
                  text = board_add(&board, "Expr_String_Length");
    board_wire(&board, add, NULL, route, NULL);
    board_wire(&board, route, NULL, not, NULL);
    board_wire(&board, not, NULL, buffer, NULL);
    board_wire(&board, array, NULL, link, NULL);
    board_wire(&board, add, NULL, text, NULL);
    assert_refused(try_wire(&board, not, NULL, add, NULL, &error), ERR_INVALID,
                   "3 from 1 to 3: the wire would close a cycle through Add, Rerouter, NOT");
    assert_refused(try_wire(&board, add, NULL, add, NULL, &error), ERR_INVALID, "cycle through Add;");
    assert_ok(try_wire(&board, buffer, NULL, add, NULL, &error));
    assert_refused(try_wire(&board, color, NULL, not, NULL, &error), ERR_INVALID,
                   "of type colour cannot enter Input, which is of type bool");
    assert_ok(try_wire(&board, color, "Output.R", not, NULL, &error));
    assert_refused(try_wire(&board, link, NULL, get, "VarRef", &error), ERR_INVALID, "of type array");
    assert_refused(try_wire(&board, not, NULL, text, NULL, &error), ERR_INVALID,
                   "Input takes one wire only of type string");
    board_destroy(&board);
}

TEST(a_cycle_from_a_file_is_switched_off_and_named_until_it_is_mended)
{
    Board board = board_create();
    const BrickId not = board_add(&board, "Expr_LogicalNOT"), or = board_add(&board, "Expr_LogicalOR"),
                  after = board_add(&board, "Expr_LogicalNOT");
    board_wire(&board, not, NULL, or, NULL);
    board_wire(&board, or, NULL, after, NULL);
    board_wire(&board, or, NULL, not, NULL);
    Board loaded = board_saved_and_loaded(&board);
    assert_int_equal(circuit_fault_count(loaded.circuit), 1);
    assert_non_null(strstr(circuit_fault_at(loaded.circuit, 0)->message, "a cycle with no buffer, through"));
    board_expect(&board, after, NULL, "bool:true");
    board_unwire(&board, not, 0);
    assert_int_equal(circuit_fault_count(board.circuit), 0);
    board_expect(&board, after, NULL, "bool:false");
    board_destroy(&loaded);
    board_destroy(&board);
}

TEST(chips_inside_each_other_are_switched_off_and_named)
{
    Board board = board_create();
    const BrickId outside = board_add(&board, "Expr_LogicalNOT");
    BrickId chips[2];
    for (GridId i = 0; i < 2; i++) {
        place_entity(board.world, entity_of(board.world, board.grid = 2 + i,
                                            "Entity_MicrochipDynamicBrickGrid", vec3(0, 0, 0)));
        chips[i] = board_add_component(&board, "Component_Internal_Microchip", NULL);
    }
    const BrickId inside = board_add(&board, "Expr_LogicalNOT");
    for (GridId i = 0; i < 2; i++) {
        Fittings *fittings = fittings_copy(fittings_of(board.world, chips[i]));
        fittings->chip_grid = 3 - i;
        board_fit(&board, chips[i], fittings);
    }
    assert_int_equal(circuit_fault_count(board.circuit), 1);
    assert_non_null(strstr(circuit_fault_at(board.circuit, 0)->message, "inside itself"));
    assert_int_equal(board_int(&board, inside, NULL), 0);
    assert_int_equal(board_int(&board, outside, NULL), 1);
    board_destroy(&board);
}

static void expect_pause(Board *board, int ticks, const char *reason)
{
    OwnerId other;
    assert_ok(
        catalog_add_owner(world_catalog(board->world), (Uuid){{1, 2, 3, 4}}, "Ada", "Ada", &other, &error));
    board->owner = other;
    const BrickId uptime = board_add(board, "ServerUptime");
    board_run(board, ticks);
    const CircuitEffects *effects = circuit_effects(board->circuit);
    assert_int_equal(effects->pauses.count, 1);
    assert_non_null(strstr(effects->pauses.items[0].message, reason));
    assert_true(circuit_is_paused(board->circuit, 0) && !circuit_is_paused(board->circuit, other));
    const uint64_t evaluations = circuit_counts(board->circuit).evaluations;
    board_run(board, 120 - ticks);
    assert_in_range(circuit_counts(board->circuit).evaluations - evaluations, 1, 4 * 120);
    board_expect(board, uptime, NULL, "float:2");
    board_destroy(board);
}

TEST(an_endless_loop_or_a_doubling_string_pauses_its_owner_alone)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board),
                  loop = board_add(&board, "Exec_Repeat\tCount=int:9223372036854775807");
    board_wire(&board, go, NULL, loop, "Exec");
    board_drive(&board, go, "bool:true");
    expect_pause(&board, 1, "more than 40000 operations in one tick");

    board = board_create();
    const BrickId buffer = board_add(&board, "BufferTicks"),
                  twice = board_add(&board, "Expr_String_Concatenate\tSeparator=str:x");
    board_wire(&board, buffer, NULL, twice, "InputA");
    board_wire(&board, buffer, NULL, twice, "InputB");
    board_wire(&board, twice, NULL, buffer, "Input");
    expect_pause(&board, 30, " (at ");
}

TEST(nan_never_reaches_a_component)
{
    Board board = board_create();
    const BrickId pin = board_add_pin(&board), root = board_add(&board, "Expr_MathSqrt"),
                  lamp = board_add_component(&board, "Component_PointLight",
                                             component_make("Component_PointLight", value_of(NULL)));
    board_wire(&board, pin, NULL, root, NULL);
    board_wire(&board, root, NULL, lamp, "Brightness");
    static const struct {
        const char *input;
        double brightness;
    } cases[] = {{"float:9", 3}, {"float:-1", 0}, {"float:1e300", 0x1.fffffep127}, {"float:NaN", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        circuit_clear_effects(board.circuit);
        board_drive(&board, pin, cases[i].input);
        board_run(&board, 1);
        const CircuitEffects *effects = circuit_effects(board.circuit);
        assert_int_equal(effects->properties.count, 1);
        Blob *data = data_with_signal(board_component(&board, lamp)->data, "Brightness",
                                      &effects->properties.items[0].value);
        assert_true(value_field(value_of(data), "Brightness").real == cases[i].brightness);
        blob_release(data);
    }
    board_destroy(&board);
}

TEST(a_name_too_long_for_an_asset_leaves_its_field_alone)
{
    ValueWriter writer = {0};
    value_begin(&writer, NULL, value_struct("Holder"));
    value_put(&writer, "Item", value_asset(VALUE_OBJECT, "Kind", "Thing"));
    value_end(&writer);
    Blob *data = value_finish(&writer);
    char name[LIMIT_NAME_BYTES + 1];
    memset(name, '_', sizeof name);
    for (size_t size = LIMIT_NAME_BYTES; size <= sizeof name; size++) {
        Signal asset = signal_string_of(name, size), pickup[GATE_MAX_OUTPUTS];
        asset.type = SIGNAL_ASSET;
        Blob *changed = data_with_signal(data, "Item", &asset);
        assert_int_equal(changed != NULL, size == LIMIT_NAME_BYTES);
        assert_ok(gate_evaluate(gate_keyed("Expr_ItemToPickup"), &asset, pickup, &error));
        assert_int_equal(signal_text_size(pickup), 0);
        Blob *made =
            gate_make_data(gate_keyed("Exec_PlayGlobalAudio"), (Signal[GATE_MAX_INPUTS]){[1] = asset});
        assert_int_equal(strlen(value_field(value_of(made), "AudioDescriptor").text), changed ? size : 0);
        blob_release(made);
        blob_release(changed);
        signal_release(&asset);
    }
    blob_release(data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_a_million_gates_settles_in_one_tick),
        cmocka_unit_test(nothing_recurses_along_numbers_rerouters_or_execs),
        cmocka_unit_test(rerouters_cost_nothing_and_neither_does_what_did_not_change),
        cmocka_unit_test(a_gate_never_sees_a_false_state),
        cmocka_unit_test(a_wire_that_closes_a_cycle_or_joins_unlike_types_is_refused),
        cmocka_unit_test(a_cycle_from_a_file_is_switched_off_and_named_until_it_is_mended),
        cmocka_unit_test(chips_inside_each_other_are_switched_off_and_named),
        cmocka_unit_test(an_endless_loop_or_a_doubling_string_pauses_its_owner_alone),
        cmocka_unit_test(nan_never_reaches_a_component),
        cmocka_unit_test(a_name_too_long_for_an_asset_leaves_its_field_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
