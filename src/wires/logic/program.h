// wires/logic/program.h: boolean gates, compiled to run all at once. Every value is a byte of 0 or 1.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LOGIC_MAX_VALUES = 65000 };

// Values are numbered: the inputs, and then the gates, each of which reads earlier values.
typedef struct {
    uint16_t a, b;
    uint8_t table; // bit 2a + b is its value
} LogicGate;

typedef struct {
    uint32_t input_count, gate_count, output_count; // there is an input at least
    const LogicGate *gates;
    const uint16_t *outputs; // values
} LogicNetlist;

typedef struct LogicProgram LogicProgram;

LogicProgram *logic_compile(const LogicNetlist *netlist);
void logic_destroy(LogicProgram *program); // NULL is fine
// Both arrays have room for 32 bytes more.
void logic_run(LogicProgram *program, const uint8_t *inputs, uint8_t *outputs);
uint32_t logic_table_count(const LogicProgram *program); // what the gates were merged into

// Gate by gate. `values` begins with the inputs, and gets the rest.
void logic_run_plainly(const LogicNetlist *netlist, uint8_t *values);
