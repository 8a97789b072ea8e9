// The gates that have state: time, flow, variables, lists, queues and events.
#include "base/hash.h"
#include "board.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"

#include <math.h>
#include <string.h>

// Counts how often that output fires.
static BrickId counter_of(Board *board, BrickId source, const char *output)
{
    const BrickId counter = board_add(board, "Exec_Cycle\tCount=int:1000000");
    board_wire(board, source, output, counter, "Exec");
    return counter;
}

// What an output is in each of the next ticks, as digits.
static void expect_course(Board *board, BrickId brick, const char *output, const char *digits)
{
    char course[64] = "";
    for (size_t i = 0; digits[i]; i++) {
        board_run(board, 1);
        course[i] = (char)('0' + board_int(board, brick, output));
    }
    assert_string_equal(course, digits);
}

TEST(a_buffer_waits_and_a_zero_has_a_wait_of_its_own)
{
    Board board = board_create();
    const BrickId pin = board_add_pin(&board),
                  buffer = board_add(
                      &board, "BufferTicks\tTicksToWait=int:3\tZeroTicksToWait=int:1\tOutput=bool:false");
    board_wire(&board, pin, NULL, buffer, "Input");
    board_drive(&board, pin, "bool:true");
    expect_course(&board, buffer, NULL, "00011");
    board_drive(&board, pin, "bool:false");
    expect_course(&board, buffer, NULL, "100");
    board_destroy(&board);
}

TEST(a_buffer_closes_a_cycle_of_values_or_of_execs)
{
    Board board = board_create();
    const BrickId buffer = board_add(&board, "BufferTicks"),
                  add = board_add(&board, "Expr_MathAdd\tInputB=int:1");
    board_wire(&board, buffer, NULL, add, "InputA");
    board_wire(&board, add, NULL, buffer, "Input");
    expect_course(&board, buffer, NULL, "01234");

    const BrickId go = board_add_pin(&board), join = board_add(&board, "Exec_Union"),
                  wait = board_add(&board, "BufferTicks\tTicksToWait=int:2"),
                  counter = counter_of(&board, join, NULL);
    board_wire(&board, go, NULL, join, "ExecA");
    board_wire(&board, join, NULL, wait, "Input");
    board_wire(&board, wait, NULL, join, "ExecB");
    board_run(&board, 3);
    board_pulse(&board, go);
    expect_course(&board, counter, "Output", "122334");
    board_destroy(&board);
}

TEST(clocks_and_timers_count_seconds_in_ticks)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board),
                  beats = counter_of(&board, board_add(&board, "Clock\tIntervalSeconds=float:0.5"), NULL),
                  timer = board_add(&board, "Timer\tLimit=float:1"),
                  ends = counter_of(&board, timer, "Expired"), uptime = board_add(&board, "ServerUptime"),
                  date = board_add(&board, "FormatDate");
    board_wire(&board, go, NULL, timer, "Restart");
    board_wire(&board, board_add(&board, "GetUnixEpoch"), NULL, date, "UnixEpoch");
    board_pulse(&board, go);
    board_run(&board, 59);
    assert_int_equal(board_int(&board, ends, "Output"), 0);
    expect_course(&board, ends, "Output", "11");
    board_run(&board, 57);
    board_expect(&board, beats, "Output", "int:4");
    board_expect(&board, timer, "Time", "float:1");
    board_expect(&board, uptime, NULL, "float:2");
    board_expect(&board, date, NULL, "str:2027-01-15 08:00:00");
    board_destroy(&board);
}

TEST(tweens_and_dampers_arrive_and_then_rest)
{
    Board board = board_create();
    const BrickId pin = board_add_pin(&board), tween = board_add(&board, "Tween"),
                  damper = board_add(&board, "Dampen"), arrivals = counter_of(&board, tween, "Arrived");
    board_wire(&board, pin, NULL, tween, "Target");
    board_wire(&board, pin, NULL, damper, "Target");
    board_drive(&board, pin, "float:10");
    board_run(&board, 31);
    assert_true(fabs(board_read(&board, tween, NULL).parts[0] - 5) < 1e-6);
    assert_in_range(board_int(&board, damper, NULL), 7, 9);
    board_run(&board, 600);
    board_expect(&board, tween, NULL, "float:10");
    board_expect(&board, damper, NULL, "float:10");
    board_expect(&board, arrivals, "Output", "int:1");
    const uint64_t evaluations = circuit_counts(board.circuit).evaluations;
    board_run(&board, 10);
    assert_int_equal(circuit_counts(board.circuit).evaluations, evaluations);
    board_destroy(&board);
}

TEST(detectors_pulse_for_one_tick)
{
    Board board = board_create();
    const BrickId pin = board_add_pin(&board), edge = board_add(&board, "Expr_EdgeDetector"),
                  change = board_add(&board, "Expr_ChangeDetectorExec"),
                  changes = counter_of(&board, change, NULL);
    board_wire(&board, pin, NULL, edge, NULL);
    board_wire(&board, pin, NULL, change, NULL);
    board_drive(&board, pin, "int:3");
    expect_course(&board, edge, "bPulseOnRisingEdge", "100");
    board_drive(&board, pin, "int:0");
    expect_course(&board, edge, "bPulseOnFallingEdge", "100");
    board_expect(&board, changes, "Output", "int:2");
    board_destroy(&board);
}

TEST(a_chain_sees_a_variable_at_once_and_its_output_a_tick_later)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board), variable = board_add(&board, "Var\tValue=int:4"),
                  add = board_add(&board, "Exec_Var_Increment\tValue=int:3"),
                  get = board_add(&board, "Exec_Var_Get");
    board_wire(&board, go, NULL, add, "Exec");
    board_wire(&board, add, NULL, get, "Exec");
    board_wire(&board, variable, NULL, add, "VarRef");
    board_wire(&board, variable, NULL, get, "VarRef");
    board_pulse(&board, go);
    board_expect(&board, get, "Value", "int:7");
    board_expect(&board, variable, "Value", "int:4");
    expect_course(&board, variable, "Value", "77");
    board_destroy(&board);
}

typedef struct {
    Board board;
    BrickId list, other;
} Lists;

// Runs a new gate once on the list, and checks one output.
static void use(Lists *lists, const char *gate, const char *output, const char *wanted)
{
    Board *board = &lists->board;
    const BrickId go = board_add_pin(board), brick = board_add(board, gate);
    const Port *inputs =
        gate_find(catalog_text(world_catalog(board->world), board_component(board, brick)->type))->inputs;
    board_wire(board, go, NULL, brick, "Exec");
    board_wire(board, lists->list, NULL, brick, inputs[1].name);
    if (inputs[2].type == SIGNAL_ARRAY || inputs[2].type == SIGNAL_MAP)
        board_wire(board, lists->other, NULL, brick, inputs[2].name);
    board_pulse(board, go);
    assert_true(board_int(board, brick, "ExecOut"));
    if (output)
        board_expect(board, brick, output, wanted);
}

// By a loop over it, so one digit for each item.
static Signal read_items(Board *board, BrickId array)
{
    const BrickId go = board_add_pin(board), loop = board_add(board, "Exec_ForEach"),
                  text = board_add(board, "Var\tValue=str:"), get = board_add(board, "Exec_Var_Get"),
                  join = board_add(board, "Expr_String_Concatenate"), set = board_add(board, "Exec_Var_Set");
    board_wire(board, go, NULL, loop, "Exec");
    board_wire(board, array, NULL, loop, "ArrayVarRef");
    board_wire(board, loop, "Body", get, "Exec");
    board_wire(board, get, NULL, set, "Exec");
    board_wire(board, text, NULL, get, "VarRef");
    board_wire(board, text, NULL, set, "VarRef");
    board_wire(board, get, "Value", join, "InputA");
    board_wire(board, loop, "Value", join, "InputB");
    board_wire(board, join, NULL, set, "Value");
    board_pulse(board, go);
    board_run(board, 1);
    return board_read(board, text, "Value");
}

static void expect_items(Board *board, BrickId array, const char *digits)
{
    Signal value = read_items(board, array);
    assert_string_equal(signal_text(&value), digits);
    signal_release(&value);
}

TEST(each_gate_of_arrays_does_its_work)
{
    static const char *const steps[][4] = {
        {"Exec_ArrayVar_Pop", "", "bIsEmpty", "bool:true"},
        {"Exec_ArrayVar_Push\tValue=int:3", "3"},
        {"Exec_ArrayVar_Resize\tSize=int:3\tValue=int:1", "311"},
        {"Exec_ArrayVar_Insert\tIndex=int:1\tValue=int:7", "3711"},
        {"Exec_ArrayVar_SetAtIndex\tIndex=int:3\tValue=int:5", "3715"},
        {"Exec_ArrayVar_Get\tIndex=int:1", "3715", "Value", "int:7"},
        {"Exec_ArrayVar_Get\tIndex=int:-1", "3715", "bOutOfBounds", "bool:true"},
        {"Exec_ArrayVar_Find\tValue=int:5", "3715", "Index", "int:3"},
        {"Exec_ArrayVar_Sum", "3715", "Value", "int:16"},
        {"Exec_ArrayVar_Average", "3715", "Value", "float:4"},
        {"Exec_ArrayVar_Min", "3715", "Value", "int:1"},
        {"Exec_ArrayVar_Max", "3715", "Value", "int:7"},
        {"Exec_ArrayVar_Swap\tIndexB=int:2", "1735"},
        {"Exec_ArrayVar_Reverse", "5371"},
        {"Exec_ArrayVar_Sort", "1357"},
        {"Exec_ArrayVar_SortMultiple\tbDescending=bool:true", "7531"},
        {"Exec_ArrayVar_RemoveAtIndex\tIndex=int:1", "731"},
        {"Exec_ArrayVar_Pop", "73", "Value", "int:1"},
        {"Exec_ArrayVar_Append", "7389"},
        {"Exec_ArrayVar_GetLength", "7389", "Length", "int:4"},
        {"Exec_ArrayVar_Fill\tValue=int:2", "2222"},

        {"Exec_ArrayVar_Slice\tStart=int:1\tCount=int:1", "9"},
        {"Exec_ArrayVar_CopyFrom", "89"},
        {"Exec_ArrayVar_Clear", ""},
    };
    Lists lists = {.board = board_create()};
    lists.list = lists.other = board_add(&lists.board, "ArrayVar");
    use(&lists, "Exec_ArrayVar_Push\tValue=int:8", NULL, NULL);
    use(&lists, "Exec_ArrayVar_Push\tValue=int:9", NULL, NULL);
    lists.list = board_add(&lists.board, "ArrayVar");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        use(&lists, steps[i][0], steps[i][2], steps[i][3]);
        expect_items(&lists.board, lists.list, steps[i][1]);
    }
    board_destroy(&lists.board);
}

TEST(each_gate_of_maps_does_its_work)
{
    Lists lists = {.board = board_create()};
    const BrickId map = lists.list = board_add(&lists.board, "MapVar");
    lists.other = board_add(&lists.board, "ArrayVar");
    use(&lists, "Exec_MapVar_Set\tKey=str:a\tValue=int:1", NULL, NULL);
    use(&lists, "Exec_MapVar_Set\tKey=str:b\tValue=int:2", NULL, NULL);
    use(&lists, "Exec_MapVar_Set\tKey=str:a\tValue=int:3", NULL, NULL);
    use(&lists, "Exec_MapVar_Get\tKey=str:a", "Value", "int:3");
    use(&lists, "Exec_MapVar_Has\tKey=str:c", "bFound", "bool:false");
    use(&lists, "Exec_MapVar_GetKeys", NULL, NULL);
    expect_items(&lists.board, lists.other, "ab");
    lists.other = board_add(&lists.board, "ArrayVar");
    use(&lists, "Exec_MapVar_GetValues", NULL, NULL);
    expect_items(&lists.board, lists.other, "32");
    use(&lists, "Exec_MapVar_Remove\tKey=str:a", "bFound", "bool:true");
    lists.other = map;
    lists.list = board_add(&lists.board, "MapVar");
    use(&lists, "Exec_MapVar_CopyFrom", NULL, NULL);
    use(&lists, "Exec_MapVar_Get\tKey=str:b", "Value", "int:2");
    use(&lists, "Exec_MapVar_GetLength", "Length", "int:1");
    use(&lists, "Exec_MapVar_Clear", NULL, NULL);
    use(&lists, "Exec_MapVar_GetLength", "Length", "int:0");
    board_destroy(&lists.board);
}

TEST(a_counted_loop_runs_within_the_tick_and_can_be_broken_off)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board), loop = board_add(&board, "Exec_Repeat\tCount=int:100"),
                  rounds = counter_of(&board, loop, "Body"), ends = counter_of(&board, loop, "ExecOut");
    board_wire(&board, go, NULL, loop, "Exec");
    board_pulse(&board, go);
    board_expect(&board, rounds, "Output", "int:100");
    const BrickId is_last = board_add(&board, "Expr_CompareEqual\tInputB=int:6"),
                  branch = board_add(&board, "Exec_Branch");
    board_wire(&board, loop, "Index", is_last, "InputA");
    board_wire(&board, is_last, NULL, branch, "bCond");
    board_wire(&board, rounds, NULL, branch, "Exec");
    board_wire(&board, branch, "ExecOutA", loop, "Break");
    board_pulse(&board, go);
    board_expect(&board, rounds, "Output", "int:107");
    board_expect(&board, ends, "Output", "int:2");
    board_destroy(&board);
}

TEST(a_queue_keeps_a_burst_apart_and_an_event_takes_a_tick)
{
    Board board = board_create();
    const BrickId go = board_add_pin(&board), loop = board_add(&board, "Exec_Repeat\tCount=int:3"),
                  queue = board_add(&board, "QueueTicks\tTicksToWait=int:2"),
                  sender = board_add(&board, "SendCustomEvent\tEventName=str:ring"),
                  event = board_add(&board, "CustomEvent\tEventName=str:ring"),
                  heard = counter_of(&board, event, "ExecOut"),
                  unheard =
                      counter_of(&board, board_add(&board, "CustomEvent\tEventName=str:knock"), "ExecOut");
    board_wire(&board, go, NULL, loop, "Exec");
    board_wire(&board, loop, "Body", queue, "ExecIn");
    board_wire(&board, loop, "Index", queue, "DataIn1");
    board_wire(&board, queue, "ExecOut", sender, "ExecIn");
    board_wire(&board, queue, "DataOut1", sender, "DataIn2");
    board_pulse(&board, go);
    expect_course(&board, heard, "Output", "0033");
    board_expect(&board, event, "DataOut2", "int:2");
    board_expect(&board, unheard, "Output", "int:0");
    board_destroy(&board);
}

TEST(several_wires_into_one_input_are_merged)
{
    Board board = board_create();
    const BrickId pins[] = {board_add_pin(&board), board_add_pin(&board)},
                  not = board_add(&board, "Expr_LogicalNOT"),
                  twice = board_add(&board, "Expr_MathMultiply\tInputB=int:2"),
                  counter = counter_of(&board, pins[0], NULL);
    board_wire(&board, pins[1], NULL, counter, "Exec");
    for (int i = 0; i < 2; i++) {
        board_wire(&board, pins[i], NULL, not, NULL);
        board_wire(&board, pins[i], NULL, twice, "InputA");
    }
    board_drive(&board, pins[0], "int:3");
    expect_course(&board, not, NULL, "0");
    board_drive(&board, pins[1], "int:-3");
    expect_course(&board, not, NULL, "0");
    board_expect(&board, twice, NULL, "int:0");
    board_drive(&board, pins[1], "float:0.25");
    expect_course(&board, counter, "Output", "3");
    board_expect(&board, twice, NULL, "float:6.5");
    board_destroy(&board);
}

// One of each gate that has state, wired at random from those before it.
static Board board_of_all(uint64_t seed)
{
    Board board = board_create();
    Random random = {seed};
    struct {
        BrickId brick;
        const Port *port;
    } outputs[512] = {{board_add(&board, "Clock\tIntervalSeconds=float:0.05"), gate_keyed("Clock")->outputs},
                      {board_add(&board, "ServerUptime"), gate_keyed("ServerUptime")->outputs}};
    int count = 2;
    for (size_t i = 0; i < gate_count(); i++) {
        const Gate *gate = gate_at(i);
        // The date, taken for a size, would pause them all.
        if (!gate_has_state(gate) || gate == gate_keyed("GetUnixEpoch"))
            continue;
        const BrickId brick = board_add(&board, gate->key);
        for (const Port *input = gate->inputs; input->name; input++)
            for (int tries = 0; !input->is_setting &&
                                tries < (input->type > SIGNAL_EXEC && input->type < SIGNAL_MATH ? 400 : 8);
                 tries++) {
                const int at = random_between(&random, 0, count - 1);
                const SignalType type = outputs[at].port->type;
                if (type == input->type || (input->type >= SIGNAL_MATH && type < SIGNAL_OBJECT)) {
                    board_wire(&board, outputs[at].brick, outputs[at].port->name, brick, input->name);
                    break;
                }
            }
        for (const Port *output = gate->outputs; output->name; output++, count++) {
            outputs[count].brick = brick;
            outputs[count].port = output;
        }
    }
    return board;
}

TEST(saving_at_any_tick_and_running_on_is_as_running_through)
{
    for (uint64_t seed = 1; seed <= 24; seed++) {
        Board through = board_of_all(seed);
        board_run(&through, (int)seed * 5);
        Board resumed = board_saved_and_loaded(&through);
        for (int tick = 0; tick < 70; tick++) {
            const uint64_t hash = circuit_state_hash(through.circuit, through.world);
            if (circuit_state_hash(resumed.circuit, resumed.world) != hash)
                fail_msg("seed %d differs %d ticks after the save", (int)seed, tick);
            board_run(&through, 1);
            board_run(&resumed, 1);
        }
        assert_false(circuit_is_paused(through.circuit, 0));
        board_destroy(&through);
        board_destroy(&resumed);
    }
}

TEST(a_world_with_no_gates_keeps_its_state_hash_and_its_pins_through_a_save)
{
    Board board = board_create();
    for (int round = 0; round < 2; round++) {
        if (round)
            board_drive(&board, board_add_pin(&board), "int:7");
        board_run(&board, 5);
        Board loaded = board_saved_and_loaded(&board);
        assert_int_equal(circuit_state_hash(loaded.circuit, loaded.world),
                         circuit_state_hash(board.circuit, board.world));
        if (round)
            board_expect(&loaded, 1, NULL, "int:7");
        board_destroy(&loaded);
    }
    board_destroy(&board);
}

TEST(an_array_that_a_file_left_too_large_may_change_but_not_grow)
{
    const Gate *gate = gate_keyed("ArrayVar");
    GateState *array = gate_state_create(gate);
    char *text = memset(mem_alloc(LIST_MAX_BYTES + 1, 1), 'x', LIST_MAX_BYTES);
    array->item_type = SIGNAL_STRING;
    array_push(&array->list, signal_string(text));
    array_push(&array->list, signal_string("a"));
    Lists lists = {.board = board_create()};
    Board *board = &lists.board;
    lists.list =
        board_add_component(board, gate_component_type(gate).text, gate_write_state(gate, NULL, array));
    use(&lists, "Exec_ArrayVar_SetAtIndex\tIndex=int:1\tValue=str:b", NULL, NULL);
    use(&lists, "Exec_ArrayVar_Get\tIndex=int:1", "Value", "str:b");
    use(&lists, "Exec_ArrayVar_Push\tValue=str:c", NULL, NULL);
    assert_true(circuit_is_paused(board->circuit, 0));
    use(&lists, "Exec_ArrayVar_GetLength", "Length", "int:2");
    free(text);
    gate_state_destroy(array);
    board_destroy(board);
}

TEST(a_saved_text_in_place_of_an_entity_is_nobody)
{
    Board board = board_create();
    const BrickId spawner = board_add(&board, "Exec_PrefabSpawner");
    circuit_tell_of_spawn(board.circuit, spawner, board_component(&board, spawner)->type, 128);
    World *copy = world_copy(board.world);
    circuit_store(board.circuit, copy);
    const Bytes stored = blob_bytes(about_find_file(world_about(copy), CIRCUIT_STATE_PATH)->content);
    uint8_t *forged = mem_copy(stored.data, stored.size, 1), *last = forged + stored.size - 3;
    assert_int_equal(*last, SIGNAL_OBJECT);
    memcpy(last, (uint8_t[]){SIGNAL_STRING, 1, 'x'}, 3);
    about_put_file(world_edit_about(copy), CIRCUIT_STATE_PATH, (Bytes){forged, stored.size});
    Board loaded = board_of(copy);
    board_run(&loaded, 1);
    assert_true(board_int(&loaded, spawner, "ExecOut"));
    assert_int_equal(board_read(&loaded, spawner, "Entity").type, SIGNAL_OBJECT);
    free(forged);
    board_destroy(&loaded);
    board_destroy(&board);
}

TEST(shuffles_reach_every_order_and_lose_nothing)
{
    static const char *const orders[] = {"123", "132", "213", "231", "312", "321"};
    Lists lists = {.board = board_create()};
    lists.list = board_add(&lists.board, "ArrayVar");
    use(&lists, "Exec_ArrayVar_Push\tValue=int:1", NULL, NULL);
    use(&lists, "Exec_ArrayVar_Push\tValue=int:2", NULL, NULL);
    use(&lists, "Exec_ArrayVar_Push\tValue=int:3", NULL, NULL);
    unsigned seen = 0;
    for (int turn = 0; turn < 60; turn++) {
        use(&lists, "Exec_ArrayVar_Shuffle", NULL, NULL);
        Signal items = read_items(&lists.board, lists.list);
        for (size_t i = 0; i < COUNT_OF(orders); i++)
            seen |= (unsigned)(strcmp(signal_text(&items), orders[i]) == 0) << i;
        signal_release(&items);
        use(&lists, "Exec_ArrayVar_Sort", NULL, NULL);
        expect_items(&lists.board, lists.list, "123");
    }
    assert_int_equal(seen, (1U << COUNT_OF(orders)) - 1);
    board_destroy(&lists.board);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_waits_and_a_zero_has_a_wait_of_its_own),
        cmocka_unit_test(a_buffer_closes_a_cycle_of_values_or_of_execs),
        cmocka_unit_test(clocks_and_timers_count_seconds_in_ticks),
        cmocka_unit_test(tweens_and_dampers_arrive_and_then_rest),
        cmocka_unit_test(detectors_pulse_for_one_tick),
        cmocka_unit_test(a_chain_sees_a_variable_at_once_and_its_output_a_tick_later),
        cmocka_unit_test(each_gate_of_arrays_does_its_work),
        cmocka_unit_test(each_gate_of_maps_does_its_work),
        cmocka_unit_test(a_counted_loop_runs_within_the_tick_and_can_be_broken_off),
        cmocka_unit_test(a_queue_keeps_a_burst_apart_and_an_event_takes_a_tick),
        cmocka_unit_test(several_wires_into_one_input_are_merged),
        cmocka_unit_test(saving_at_any_tick_and_running_on_is_as_running_through),
        cmocka_unit_test(a_world_with_no_gates_keeps_its_state_hash_and_its_pins_through_a_save),
        cmocka_unit_test(an_array_that_a_file_left_too_large_may_change_but_not_grow),
        cmocka_unit_test(a_saved_text_in_place_of_an_entity_is_nobody),
        cmocka_unit_test(shuffles_reach_every_order_and_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
