#include "wires/gate_state.h"

#include "world/avatar.h"

#include <math.h>

GateState *gate_state_create(const Gate *gate)
{
    const int memory = port_count(gate->memory), outputs = port_count(gate->outputs);
    GateState *state = mem_alloc(1, sizeof *state + (size_t)(memory + outputs) * sizeof(Signal));
    state->memory_count = memory;
    state->output_count = outputs;
    for (int i = 0; i < memory + outputs; i++)
        state->cells[i] = port_preset(i < memory ? &gate->memory[i] : &gate->outputs[i - memory]);
    if (gate->role == ROLE_BUFFER)
        gate_state_outputs(state)[0] = signal_bool(false);
    return state;
}

void gate_state_destroy(GateState *state)
{
    if (!state)
        return;
    for (int i = 0; i < state->memory_count + state->output_count; i++)
        signal_release(&state->cells[i]);
    signal_list_free(&state->list);
    map_free(&state->places);
    free(state);
}

void gate_state_reckon(GateState *state)
{
    state->weight = 0;
    for (size_t i = 0; i < state->list.count; i++)
        state->weight += signal_weight(&state->list.items[i]);
    map_free(&state->places);
    for (size_t i = 0; state->key_type && i + 1 < state->list.count; i += 2)
        map_put(&state->places, signal_key(&state->list.items[i]), (uint32_t)i);
}

void gate_state_drop_repeated_keys(GateState *state)
{
    size_t kept = 0;
    for (size_t i = 0; i + 1 < state->list.count; i += 2) {
        Signal *pair = &state->list.items[i];
        const bool is_last = map_get(&state->places, signal_key(pair)) == i;
        for (size_t half = 0; half < 2; half++) {
            if (is_last)
                state->list.items[kept++] = pair[half];
            else
                signal_release(&pair[half]);
        }
    }
    state->list.count = kept;
    gate_state_reckon(state);
}

int64_t ticks_of_wait(const Signal *wait)
{
    // Saves hold seconds in single precision, in which a tenth is a little over six ticks.
    const double ticks = wait->type == SIGNAL_FLOAT ? ceil(wait->parts[0] * TICKS_PER_SECOND * (1 - 1e-6))
                                                    : (double)wait->integer;
    return (int64_t)fmin(fmax(ticks, 1), 0x1p52);
}
