// Random circuits under random edits, against an evaluator that compiles nothing and skips nothing.
#include "board.h"
#include "support/bricks.h"
#include "wires/fitted.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "wires/logic/program.h"

#include <string.h>

enum { MOST = 96 };

typedef struct {
    BrickId brick;
    const Gate *gate;
    Signal value; // only bools and numbers, which need no release
    bool is_known, is_on_cycle;
    Signal pending; // of a buffer
    int64_t ticks_left;
} Part;

typedef struct {
    Board board;
    Random random;
    Part parts[MOST];
    int count;
    bool is_all_logic;
} Model;

static Part *part_of(Model *model, BrickId brick)
{
    for (int i = 0; i < model->count; i++)
        if (model->parts[i].brick == brick)
            return &model->parts[i];
    fail_msg("a wire leads to no brick");
    return NULL;
}

static const Fittings *wiring_of(const Model *model, const Part *part)
{
    return fittings_of(model->board.world, part->brick);
}

static bool leads_to(Model *model, const Part *from, const Part *to, bool *seen)
{
    for (size_t i = 0; to->gate->role != ROLE_BUFFER && i < wiring_of(model, to)->wires.count; i++) {
        const Part *source = part_of(model, wiring_of(model, to)->wires.items[i].source);
        const bool is_new = !seen[source - model->parts];
        seen[source - model->parts] = true;
        if (source == from || (is_new && leads_to(model, from, source, seen)))
            return true;
    }
    return false;
}

static Signal value_of_part(Model *model, Part *part);

static void gather(Model *model, const Part *part, Signal *in)
{
    const Fittings *fittings = wiring_of(model, part);
    gate_read_inputs(part->gate, fittings->components.items[0].data, in);
    bool is_wired[GATE_MAX_INPUTS] = {0};
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        const int port =
            port_find(part->gate->inputs, catalog_text(world_catalog(model->board.world), wire->target_port));
        const Signal arrived = value_of_part(model, part_of(model, wire->source)),
                     value = signal_convert(&arrived, part->gate->inputs[port].type);
        if (!is_wired[port])
            in[port] = value;
        else
            in[port].integer = value.type == SIGNAL_BOOL
                                   ? in[port].integer || value.integer
                                   : (int64_t)((uint64_t)in[port].integer + (uint64_t)value.integer);
        is_wired[port] = true;
    }
}

static bool is_input_pin(const Part *part)
{
    return strstr(part->gate->key, "MicrochipInput");
}

static Signal value_of_part(Model *model, Part *part)
{
    if (part->is_known || part->gate->role == ROLE_BUFFER || is_input_pin(part))
        return part->value;
    Signal in[GATE_MAX_INPUTS], out[GATE_MAX_OUTPUTS] = {0};
    if (!part->is_on_cycle)
        gather(model, part, in);
    if (!part->is_on_cycle && part->gate->role == ROLE_ROUTE)
        out[0] = in[0];
    else if (!part->is_on_cycle)
        assert_ok(gate_evaluate(part->gate, in, out, &error));
    part->is_known = true;
    return part->value = out[0];
}

static void tick_plainly(Model *model)
{
    for (Part *part = model->parts; part < model->parts + model->count; part++) {
        part->is_known = false;
        part->is_on_cycle = leads_to(model, part, part, (bool[MOST]){0});
        if (part->ticks_left && !--part->ticks_left)
            part->value = part->pending;
    }
    for (Part *part = model->parts; part < model->parts + model->count; part++) {
        value_of_part(model, part);
        if (part->gate->role != ROLE_BUFFER || part->ticks_left)
            continue;
        Signal in[GATE_MAX_INPUTS];
        gather(model, part, in);
        part->pending = in[0];
        if (!signals_are_identical(&in[0], &part->value))
            part->ticks_left = in[1].integer > 1 ? in[1].integer : 1;
    }
}

static int pick(Model *model, int count)
{
    return random_between(&model->random, 0, count - 1);
}

static void add_part(Model *model)
{
    static const char *const kinds[] = {"Internal_MicrochipInput",
                                        "Expr_LogicalAND",
                                        "Expr_LogicalOR",
                                        "Expr_LogicalXOR",
                                        "Expr_LogicalXOR\tbInputB=bool:true",
                                        "Expr_LogicalNAND\tbInputA=bool:true",
                                        "Expr_LogicalNOR",
                                        "Expr_LogicalNOT",
                                        "Internal_Rerouter",
                                        "Internal_MicrochipOutput",
                                        "BufferTicks\tOutput=bool:false",
                                        "BufferTicks\tOutput=bool:true",
                                        "BufferTicks\tTicksToWait=int:3",
                                        "Expr_BitwiseXOR\tInputB=int:5",
                                        "Expr_BitwiseAND\tInputA=int:7",
                                        "Expr_CompareLess\tInputB=int:3",
                                        "Expr_MathAdd\tInputA=int:1\tInputB=int:1"};
    model->board.owner = (OwnerId)(!model->is_all_logic && pick(model, 4) == 0);
    const char *kind = kinds[pick(model, model->is_all_logic ? 12 : (int)COUNT_OF(kinds))];
    Part *part = &model->parts[model->count++];
    *part = (Part){.brick = board_add(&model->board, kind)};
    const Component *component = board_component(&model->board, part->brick);
    part->gate = gate_find(catalog_text(world_catalog(model->board.world), component->type));
    GateState *state = gate_read_state(part->gate, component->data);
    part->value = gate_state_outputs(state)[0];
    gate_state_destroy(state);
}

static void add_wire(Model *model)
{
    const Part *source = &model->parts[pick(model, model->count)],
               *target = &model->parts[pick(model, model->count)];
    const Port *port =
        &target->gate->inputs[target->gate->evaluate ? pick(model, port_count(target->gate->inputs)) : 0];
    const Name name = board_name(&model->board, port->name);
    const bool closes_cycle = target->gate->role != ROLE_BUFFER &&
                              (source == target || leads_to(model, target, source, (bool[MOST]){0}));
    bool is_taken = false;
    for (size_t i = 0; i < wiring_of(model, target)->wires.count; i++)
        is_taken |= wiring_of(model, target)->wires.items[i].target_port == name;
    if (!is_input_pin(target) && !(closes_cycle && pick(model, 12)) &&
        !(is_taken && (port->type > SIGNAL_INT || pick(model, 8))))
        board_wire(&model->board, source->brick, NULL, target->brick, port->name);
}

static void edit_at_random(Model *model)
{
    const int choice = pick(model, 20);
    Part *part = &model->parts[pick(model, model->count)];
    const size_t wires = wiring_of(model, part)->wires.count;
    if (choice < 2 && model->count < MOST) {
        add_part(model);
    } else if (choice == 2 && model->count > 8) {
        board_remove(&model->board, part->brick);
        *part = model->parts[--model->count];
    } else if (choice < 6 && wires) {
        board_unwire(&model->board, part->brick, (size_t)pick(model, (int)wires));
    } else {
        add_wire(model);
    }
}

static void tick_and_compare(Model *model)
{
    for (Part *part = model->parts; part < model->parts + model->count; part++) {
        if (!is_input_pin(part) || pick(model, 3))
            continue;
        const char *value = pick(model, 2) ? "bool:true" : "bool:false";
        part->value = signal_spelt(value);
        board_drive(&model->board, part->brick, value);
    }
    board_run(&model->board, 1);
    tick_plainly(model);
    for (const Part *part = model->parts; part < model->parts + model->count; part++) {
        const Signal ours = board_read(&model->board, part->brick, NULL);
        if (!signals_are_identical(&ours, &part->value))
            fail_msg("at tick %d, %s (brick %u) gives %s %g, and not %s %g",
                     (int)circuit_counts(model->board.circuit).ticks, part->gate->key, part->brick,
                     signal_type_name(ours.type), signal_number(&ours), signal_type_name(part->value.type),
                     signal_number(&part->value));
    }
}

TEST(random_circuits_under_random_edits_equal_the_reference_at_every_tick)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        Model model = {board_create(), {seed}, .is_all_logic = seed % 2};
        OwnerId owner;
        assert_ok(catalog_add_owner(world_catalog(model.board.world), (Uuid){{1, 2, 3, 4}}, "Ada", "Ada",
                                    &owner, &error));
        while (model.count < 10 + (int)seed)
            add_part(&model);
        for (int i = 0; i < 3 * model.count; i++)
            add_wire(&model);
        for (int tick = 0; tick < 200; tick++) {
            for (int edits = pick(&model, 2) * pick(&model, 4); edits; edits--)
                edit_at_random(&model);
            if (tick % 50 == 49) { // compiled anew, from what a save would hold
                circuit_store(model.board.circuit, model.board.world);
                circuit_destroy(model.board.circuit);
                model.board.circuit = circuit_create(model.board.world, CIRCUIT_SERVER_BUDGET);
            }
            tick_and_compare(&model);
        }
        board_destroy(&model.board);
    }
}

TEST(the_tuned_path_equals_the_plain_one_on_random_logic)
{
    enum { MOST_VALUES = 6000, PADDING = 32 };
    static const int spans[] = {3, 40, MOST_VALUES};
    Random random = {7};
    LogicGate *gates = NEW_ARRAY(LogicGate, MOST_VALUES);
    for (int round = 0; round < 90; round++) {
        const int inputs = random_between(&random, 1, 700),
                  count = random_between(&random, 1, round % 2 ? 30 : 5000),
                  outputs = random_between(&random, 0, 600);
        uint16_t wanted[600];
        for (int i = 0; i < count; i++) {
            const int last = inputs + i - 1, first = last > spans[round % 3] ? last - spans[round % 3] : 0;
            gates[i] = (LogicGate){(uint16_t)random_between(&random, first, last),
                                   (uint16_t)random_between(&random, round % 5 ? first : 0, last),
                                   (uint8_t)(random_next(&random) % 3 ? 6 : random_next(&random) % 16)};
        }
        for (int i = 0; i < outputs; i++)
            wanted[i] = (uint16_t)random_between(&random, 0, inputs + count - 1);
        const LogicNetlist netlist = {(uint32_t)inputs, (uint32_t)count, (uint32_t)outputs, gates, wanted};
        LogicProgram *program = logic_compile(&netlist);
        for (int run = 0; run < 8; run++) {
            uint8_t values[MOST_VALUES + PADDING] = {0}, results[600 + PADDING];
            for (int i = 0; i < inputs; i++)
                values[i] = random_next(&random) >> 20 & 1;
            logic_run(program, values, results);
            logic_run_plainly(&netlist, values);
            for (int i = 0; i < outputs; i++)
                assert_int_equal(results[i], values[wanted[i]]);
        }
        logic_destroy(program);
    }
    free(gates);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_circuits_under_random_edits_equal_the_reference_at_every_tick),
        cmocka_unit_test(the_tuned_path_equals_the_plain_one_on_random_logic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
