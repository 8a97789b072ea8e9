// wires/gate.h: the kinds of gate. One row, in a file of wires/gates/, defines each.
#pragma once

#include "base/error.h"
#include "wires/signal.h"

enum { GATE_MAX_INPUTS = 17, GATE_MAX_OUTPUTS = 13, GATE_MAX_MEMORY = 5 };

typedef struct {
    const char *name; // in saves. NULL ends a list
    SignalType type;
    double preset[4]; // its value with no wire and none stored
    bool is_setting;  // Brickadia has a field for it, and no port
    bool is_late;     // no output follows it at once, so a cycle may pass through it
    bool is_kept;     // an output that Brickadia keeps in a field
    bool is_narrow;   // its field has 32 bits, or if a vector two parts
    const char *text; // a string's preset, or an enum's type
} Port;

typedef enum {
    ROLE_PURE,     // `evaluate` gives its outputs
    ROLE_LOGIC,    // the same, on bools. Bit 2a + b of `variant` is the answer
    ROLE_STATEFUL, // it has a Behaviour
    ROLE_BUFFER,   // the same, and it may be compiled as a latch
    ROLE_DEVICE,   // the same, and the circuit's host sets its outputs
    ROLE_ROUTE,    // a rerouter or a pin: compiled away if one wire enters it
} GateRole;

typedef struct GateRun GateRun; // see gates/run.h

// What a gate with state does. Any of these may be NULL, and each may be called when nothing is due.
typedef struct {
    void (*wake)(GateRun *run);           // at the start of a tick, if it asked
    void (*settle)(GateRun *run);         // when an input has changed, perhaps several times in a tick
    void (*exec)(GateRun *run, int step); // the input of that index fired, or a step that it asked for is due
    void (*sample)(GateRun *run);         // at the end of a tick in which it woke or an input changed
} Behaviour;

typedef struct Gate Gate;
struct Gate {
    const char *key; // its component's type, without the prefix. NULL ends a list
    const char *help;
    Port inputs[GATE_MAX_INPUTS + 1], outputs[GATE_MAX_OUTPUTS + 1];
    // Inputs are finite and of their ports' types, and `in` ends with its last port. False if a string would
    // be too long; it then yields nothing.
    bool (*evaluate)(const Gate *gate, const Signal *in, Signal *out);
    // For rows that share a function.
    int variant;
    double (*of_float)(double);

    GateRole role;
    Behaviour does;
    bool is_told; // of events, by the host, which finds it among the devices
    // What it remembers besides its outputs. Those that are settings are fields of Brickadia's too.
    Port memory[GATE_MAX_MEMORY + 1];
    const char *type;      // its component's whole name, unless that is the usual prefix and the key
    const char *data_type; // its data's struct, without the prefix, unless that is named as the component
};

typedef struct {
    const char *title;
    const Gate *gates;
} GateFamily;

size_t gate_family_count(void);
const GateFamily *gate_family_at(size_t index);
size_t gate_count(void);
const Gate *gate_at(size_t index);

static inline bool gate_has_state(const Gate *gate)
{
    return gate->role > ROLE_LOGIC;
}

int port_count(const Port *ports);
Signal port_preset(const Port *port); // for the caller to release

// Of a gate with no state. `in` has a signal of any type for each input. The caller releases `out`, which on
// failure is all none.
MUST_USE Err gate_evaluate(const Gate *gate, const Signal *in, Signal out[GATE_MAX_OUTPUTS], Error *error);
