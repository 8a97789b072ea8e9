// wires/gate_state.h: all that one gate remembers.
#pragma once

#include "base/hash.h"
#include "base/map.h"
#include "wires/gate.h"

enum { LIST_MAX_BYTES = 1 << 20 }; // as signal_weight() counts

// From a file, the list may hold signals of any type, and weigh more than that.
typedef struct {
    SignalList list; // an array's items, a map's keys and values in turn, a queue's entries, a zone's players
    SignalType key_type, item_type; // of a map or an array. None: the first that is stored decides
    size_t weight;                  // of the list
    uint16_t payer;                 // the owner whose budget that counts against
    Map places;                     // of a map's keys in the list, by signal_key()
    int memory_count, output_count;
    // Its memory, and then its outputs. While it runs, the circuit has the outputs and these are stale.
    Signal cells[];
} GateState;

GateState *gate_state_create(const Gate *gate); // with the presets
void gate_state_destroy(GateState *state);      // NULL is fine
void gate_state_reckon(GateState *state);       // `weight` and `places`, after the list was filled directly
// Of a map that was read and reckoned. The keys that were players are all nobody by then.
void gate_state_drop_repeated_keys(GateState *state);

static inline Signal *gate_state_outputs(GateState *state)
{
    return state->cells + state->memory_count;
}

// Bytes, as a save would hold it.
static inline size_t signal_weight(const Signal *signal)
{
    const int parts = signal_part_count(signal->type);
    return 8 * (size_t)(parts ? parts : 1) + signal_text_size(signal);
}

static inline uint64_t signal_key(const Signal *key)
{
    return key->text ? hash_bytes(key->text->data, key->text->size) : (uint64_t)key->integer;
}

// Where a buffer's row keeps what, for the compiler to make latches of them.
enum { BUFFER_INPUT, BUFFER_WAIT, BUFFER_ZERO_WAIT };
enum { BUFFER_PENDING, BUFFER_IS_PENDING, BUFFER_LEFT };

// Each entry of a queue is a run of the list.
enum {
    ENTRY_DUE,
    ENTRY_TARGET,
    ENTRY_DATA,
    ENTRY_DATA_COUNT = 8,
    ENTRY_SIZE = ENTRY_DATA + ENTRY_DATA_COUNT
};

// The ticks that a wait of a buffer or a queue takes, which is one at least. It is a float if in seconds.
int64_t ticks_of_wait(const Signal *wait);
