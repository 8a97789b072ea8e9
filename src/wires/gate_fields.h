// wires/gate_fields.h: a gate's inputs and state in the fields of its component, where Brickadia keeps them.
#pragma once

#include "wires/gate_state.h"
#include "world/value.h"

// The data of a new gate. `inputs` has a signal for each, or is NULL for the presets.
Blob *gate_make_data(const Gate *gate, const Signal *inputs);

// What each input is with no wire, in its port's type. The caller releases them.
void gate_read_inputs(const Gate *gate, const Blob *data, Signal inputs[GATE_MAX_INPUTS]);
GateState *gate_read_state(const Gate *gate, const Blob *data);
bool gate_state_fields_differ(const Gate *gate, const Blob *a, const Blob *b);

// `data` with the state in its fields, as far as it has fields for that.
Blob *gate_write_state(const Gate *gate, const Blob *data, GateState *state);
