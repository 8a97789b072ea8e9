// bench/gate_field.h: rows of a thousand gates, between a row of input pins and one of output pins.
//
// Each gate has two wires: from the gate behind it, and from a random one of the four rows before it, up to
// eight places to either side.
#pragma once

#include "world/builder.h"

typedef struct {
    int32_t rows;
    bool adds; // all are Add gates. Else half are XOR, which keeps all busy, and the rest AND, NAND, OR and
               // NOR
} GateField;

MUST_USE Err gate_field_build(GateField field, Jobs *jobs, World **out, Error *error);
