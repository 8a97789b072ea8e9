// wires/logic/tables.h: merges boolean gates into truth tables of several inputs, as for an FPGA.
#pragma once

#include "base/memory.h"
#include "wires/logic/program.h"

enum { TABLE_INPUTS = 4 };

typedef struct {
    uint16_t inputs[TABLE_INPUTS]; // values: the netlist's inputs, and then tables
    uint16_t truth;                // bit n is its value when input i is bit i of n
    uint16_t input_count;          // the rest are zero, and make no difference
} Table;

typedef struct {
    ARRAY(Table) tables; // each after those that it reads. Only what the outputs need
    uint16_t *outputs;   // values
} TableList;

TableList tables_of(const LogicNetlist *netlist);
void table_list_free(TableList *list);
uint16_t truth_with_inputs_exchanged(unsigned truth, int input); // that one and the next
