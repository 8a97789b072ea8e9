// wires/gate.h: the gates that have no state. One row, in a file of wires/gates/, defines each.
#pragma once

#include "base/error.h"
#include "wires/signal.h"

enum { GATE_MAX_INPUTS = 8, GATE_MAX_OUTPUTS = 4 };

typedef struct {
    const char *name; // in saves. NULL ends a list
    SignalType type;
    double preset[4]; // its value with no wire and none stored
    bool is_setting;  // Brickadia has a field for it, and no port
} Port;

typedef struct Gate Gate;
struct Gate {
    const char *key; // its component's type, without the prefix. NULL ends a list
    const char *help;
    Port inputs[GATE_MAX_INPUTS + 1], outputs[GATE_MAX_OUTPUTS + 1];
    // Inputs are finite and of their ports' types. False if a string would be too long; it then yields
    // nothing.
    bool (*evaluate)(const Gate *gate, const Signal *in, Signal *out);
    // For rows that share that function.
    int variant;
    double (*of_float)(double);
};

size_t gate_count(void);
const Gate *gate_at(size_t index);
const Gate *gate_find(const char *component_type); // by any of its names; NULL if it is none of these

int port_count(const Port *ports);
int port_find(const Port *ports, const char *name); // -1 when absent
Signal port_preset(const Port *port);

// `in` has a signal of any type for each input. The caller releases `out`, which on failure is all none.
MUST_USE Err gate_evaluate(const Gate *gate, const Signal *in, Signal out[GATE_MAX_OUTPUTS], Error *error);
