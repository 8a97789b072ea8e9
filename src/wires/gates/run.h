// wires/gates/run.h: what a gate with state sees of the circuit, and may ask of it.
#pragma once

#include "wires/circuit.h"
#include "wires/errand.h"
#include "wires/gate_state.h"
#include "wires/gates/families.h"

// Steps of Behaviour.exec that are no input's.
enum { STEP_OWN = GATE_MAX_INPUTS };

struct GateRun {
    Circuit *circuit;
    uint32_t node;
    const Gate *gate;
    GateState *state;
    Signal *memory;
    Signal in[GATE_MAX_INPUTS]; // finite, and of their ports' types
};

#define ON_EXEC(name) static void name(GateRun *run, __attribute__((unused)) int step)

const Signal *run_output(const GateRun *run, int port);
void run_give(GateRun *run, int port, Signal taken);

// These two stack up: once the gate returns, the last of them happens first, with all that it leads to.
void run_fire(GateRun *run, int port);
void run_then(GateRun *run, int step);

void run_soon(GateRun *run, int step); // in this tick, once values have settled
void run_wake_next_tick(GateRun *run);
void run_settle_again(GateRun *run);

// Counts work that grows with its data. False if the owner's circuits are paused, by this or before.
bool run_spend(GateRun *run, size_t operations);
void run_stop(GateRun *run, const char *reason); // pauses them
// Before a list changes: whether it may weigh that much. If so, it is taken to; if not, they are paused.
bool run_reweigh(GateRun *run, GateState *state, size_t weight);

// The variable, array, map or zone that an input is wired to; NULL if there is none.
GateState *run_linked(GateRun *run, int port);
void run_wake_linked(GateRun *run, int port);

bool run_is_wired(const GateRun *run); // any of its inputs

uint64_t run_seed(const GateRun *run); // differs by the gate's place
uint64_t run_tick(const GateRun *run); // how many there have been, with this one
int64_t run_unix_time(const GateRun *run);

// Gives `data` to each gate of the row `receiver` that listens for that event, and fires it.
void run_broadcast(GateRun *run, const Gate *receiver, const Signal *name, const Signal *target,
                   const Signal *data, bool crosses_owners);
void run_show_text(GateRun *run, const HudText *text); // copies it

// Fills in all of the errand but its kind. False if there is no host, or the owner is paused.
bool run_errand(GateRun *run, Errand *errand);
bool run_has_tag(const GateRun *run, uint32_t entity_index, const char *tag);

// A number that the gate's memory at `index` seeds, and remembers.
static inline uint64_t run_random(GateRun *run, int index)
{
    Signal *seed = &run->memory[index];
    Random random = {seed->integer ? (uint64_t)seed->integer : run_seed(run)};
    const uint64_t number = random_next(&random);
    seed->integer = (int64_t)random.state;
    return number;
}

// What of a value a variable or a list keeps.
static inline Signal storable(const Signal *value)
{
    return value->type == SIGNAL_EXEC ? signal_bool(value->integer) : signal_copy(value);
}
