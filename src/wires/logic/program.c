#include "wires/logic/batches.h"
#include "wires/logic/tables.h"

#include <string.h>

struct LogicProgram {
    uint32_t input_count, output_count, table_count;
    Batches *batches;
    // Where there are none.
    TableList list;
    uint8_t *values;
};

LogicProgram *logic_compile(const LogicNetlist *netlist)
{
    LogicProgram *program = NEW(LogicProgram);
    *program = (LogicProgram){netlist->input_count, netlist->output_count, .list = tables_of(netlist)};
    program->table_count = (uint32_t)program->list.tables.count;
    program->batches = batches_of(&program->list, netlist->input_count, netlist->output_count);
    if (program->batches) {
        table_list_free(&program->list);
        program->list = (TableList){0};
    } else {
        program->values = mem_alloc(netlist->input_count + program->table_count, 1);
    }
    return program;
}

void logic_destroy(LogicProgram *program)
{
    if (!program)
        return;
    table_list_free(&program->list);
    batches_destroy(program->batches);
    free(program->values);
    free(program);
}

void logic_run(LogicProgram *program, const uint8_t *inputs, uint8_t *outputs)
{
    if (program->batches) {
        batches_run(program->batches, inputs, outputs);
        return;
    }
    uint8_t *values = program->values, *next = values + program->input_count;
    memcpy(values, inputs, program->input_count);
    const Table *tables = program->list.tables.items;
    for (size_t i = 0, count = program->list.tables.count; i < count; i++) {
        const Table *table = &tables[i];
        const uint16_t *in = table->inputs;
        *next++ =
            table->truth >> (values[in[0]] + 2 * values[in[1]] + 4 * (values[in[2]] + 2 * values[in[3]])) & 1;
    }
    for (uint32_t i = 0; i < program->output_count; i++)
        outputs[i] = values[program->list.outputs[i]];
}

uint32_t logic_table_count(const LogicProgram *program)
{
    return program->table_count;
}

void logic_run_plainly(const LogicNetlist *netlist, uint8_t *values)
{
    for (uint32_t i = 0; i < netlist->gate_count; i++) {
        const LogicGate gate = netlist->gates[i];
        values[netlist->input_count + i] = gate.table >> (2 * values[gate.a] + values[gate.b]) & 1;
    }
}
