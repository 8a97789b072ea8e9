// wires/engine/engine.h: the inside of a Circuit.
//
// Nodes read nets and set nets. A node is one gate, one property that a wire sets, or a block: thousands of
// boolean gates and latches that run as one. A node's level is above those of the nodes that it reads, so
// taking changed nodes by level settles all in one pass.
#pragma once

#include "wires/circuit.h"
#include "wires/gate_names.h"
#include "wires/gate_state.h"
#include "wires/graph.h"
#include "wires/logic/program.h"
#include "world/id_table.h"

// A kind of component with one set of fields. Equal gates share it.
typedef struct {
    const Gate *gate;
    Name type;
    Blob *data; // one reference
    uint32_t references;
    int input_count, output_count;
    Signal inputs[]; // with no wire
} Setup;

// A wire, from the side of the node that it enters.
typedef struct {
    uint32_t net;
    uint8_t port;
    int8_t from_part, to_part; // -1: all
    bool is_late;
} Feed;

// And from the side of its net.
typedef struct {
    uint32_t node;
    uint8_t port;
    bool is_late;
    enum __attribute__((packed)) {
        HEARS_VALUES,
        HEARS_NOTHING, // an output pin, which only keeps the net up to date
        HEARS_BOTH,    // a route: values, and firings
        HEARS_FIRINGS, // an exec port: firings, and changes to what is not zero
    } hears;
} Listener;

enum { NET_OF_NOTHING }; // always none

typedef struct {
    Signal value;
    Listener *listeners;
    uint32_t listener_count;
    uint32_t maker;    // the node whose level it has; NO_INDEX if it is a latch's, or nobody's
    uint64_t key;      // net_key(); zero when it is free
    uint32_t hearer;   // the one node that hears its values, if there is one
    bool is_heard : 1; // by some node
    bool is_widely_heard : 1;
    bool is_made : 1;    // by some node
    bool fires : 1;      // an exec port listens
    bool is_changed : 1; // it is among the circuit's `changes`
    bool is_fired : 1;   // in this tick
    bool is_loose : 1;   // during an update: it is among `loose_nets`
    bool is_new : 1;     // during an update: its first value is no change
} Net;

typedef struct {
    BrickId brick;
    uint32_t net; // NO_INDEX if only its own block reads it
    Setup *setup; // one reference
} Latch;

// Its values are numbered: a zero, what it reads of nets, its latches, and its gates.
typedef struct {
    uint32_t import_count, latch_count, gate_count, export_count;
    BrickId *bricks; // of its gates
    LogicGate *gates;
    Latch *latches;
    IndexList heard_latches; // those with a net
    uint32_t *export_nets;
    LogicProgram *program;
    uint8_t *inputs;
    uint8_t *outputs;  // what each latch reads, and then the exports
    uint8_t *exported; // as the nets have them
    uint8_t *pending;  // what each latch takes at the next tick
    uint8_t *plain;    // all values, if somebody has looked since it last ran
    uint32_t cost;     // in operations
} Block;

typedef enum { NODE_FREE, NODE_GATE, NODE_PROPERTY, NODE_BLOCK } NodeKind;

enum {
    NODE_IS_DIRTY = 1 << 0,
    NODE_WAKES = 1 << 1,
    NODE_SAMPLES = 1 << 2,
    NODE_IS_SOON = 1 << 3,
    NODE_IS_OFF = 1 << 4,
    // During an update.
    NODE_IS_DOOMED = 1 << 5,
    NODE_IS_DOWNSTREAM = 1 << 6,
};

typedef struct {
    uint8_t kind, flags;
    OwnerId owner;
    uint32_t level;
    uint32_t feed_count;
    BrickId brick;
    Feed *feeds; // a gate's are followed by the nets of its outputs
    union {
        struct {
            Setup *setup;     // one reference
            GateState *state; // NULL if it has none
        };
        struct {
            Name component, port;
        };
        Block *block;
    };
    uint32_t next_of_brick;
    GridId grid;
    Int3 position; // decides the order of what happens at once, alike after a save
} Node;

// Something for a gate to do; or, with STEP_FIRE, a net to fire.
typedef struct {
    uint32_t node;
    int step;
} Task;

enum { STEP_FIRE = -1 };

typedef ARRAY(Task) TaskList;

typedef struct {
    uint32_t net;
    Signal value;
} NetValue;

typedef struct {
    uint64_t tick, spent; // operations, in that tick
    size_t bytes;         // in lists
    bool is_paused;
} Account;

typedef struct {
    CircuitNotice notice;
    IndexList bricks; // compiled again at every update, in case that has mended it
} Fault;

typedef struct {
    bool is_known;
    const Gate *gate;
} KnownType;

enum { KNOWN_PORTS = 256 };
typedef struct {
    uint64_t key; // zero: none
    PortPlace place;
} KnownPort;

struct Circuit {
    ErrandHost host;
    Catalog *catalog;
    ARRAY(KnownType) types;       // by name
    KnownPort ports[KNOWN_PORTS]; // the latest that were asked for, by a hash
    ARRAY(Setup *) setups;
    Map setup_places;

    ARRAY(Node) nodes;
    ARRAY(Net) nets;
    IndexList free_nodes, free_nets, loose_nets;
    Map net_places;
    IdTable first_nodes; // by brick
    Map latch_places;    // by brick: its place among its block's latches
    IndexList devices, receivers;
    ARRAY(Fault) faults;
    Map tangled_grids; // of chips inside each other

    ARRAY(uint64_t) dirty; // a heap of level << 32 | node
    IndexList waking, sampling, fired, scratch;
    ARRAY(NetValue) changes; // of nets that exec ports listen to: what they had before
    ARRAY(NetValue) given;   // by waking gates, and held back until all are awake
    TaskList soon, stack;

    ARRAY(Account) accounts; // by owner
    uint64_t budget;
    bool is_updating, is_waking;
    int64_t unix_time;
    CircuitCounts counts;
    CircuitEffects effects;
};

// NO_INDEX when absent.
static inline uint32_t index_of_brick(const IdTable *table, BrickId brick)
{
    return id_table_get(table, brick) - 1;
}

static inline void index_brick(IdTable *table, BrickId brick, uint32_t index)
{
    id_table_set(table, brick, index + 1);
}

// setup.c

const Gate *engine_gate_of(Circuit *circuit, Name type); // NULL if it is none
PortPlace engine_port_of(Circuit *circuit, Name type, Name port, bool is_output);
Setup *setup_acquire(Circuit *circuit, const Gate *gate, const Component *component);
void setup_release(Circuit *circuit, Setup *setup);

// net.c

static inline uint64_t net_key(BrickId brick, Name component, int output)
{
    return (uint64_t)brick << 32 | (uint64_t)component << 8 | (uint64_t)output;
}

static inline uint32_t *node_outputs(const Node *node)
{
    return (uint32_t *)(node->feeds + node->feed_count);
}

uint32_t net_acquire(Circuit *circuit, uint64_t key);
void net_listen(Circuit *circuit, uint32_t index, Listener listener);
void net_loosen(Circuit *circuit, uint32_t net); // it may have lost its maker or listeners
void nets_forget_doomed(Circuit *circuit);
void nets_sweep(Circuit *circuit);
void net_set(Circuit *circuit, uint32_t index, Signal taken);
void net_changed(Circuit *circuit, const Net *net);

// The quick way for what is mostly a bool already. Whether a bit changes cannot be predicted, so as far as
// may be nothing branches on that.
static inline void net_set_bit(Circuit *circuit, uint32_t index, bool bit)
{
    Net *net = &circuit->nets.items[index];
    if (net->value.type != SIGNAL_BOOL || net->fires) {
        net_set(circuit, index, signal_bool(bit));
        return;
    }
    const bool is_same = net->value.integer == bit;
    net->value.integer = bit;
    if (net->is_heard &&
        (net->is_widely_heard || !(circuit->nodes.items[net->hearer].flags & NODE_IS_DIRTY)) && !is_same)
        net_changed(circuit, net);
}

Signal net_read(const Circuit *circuit, uint32_t net, int part); // for the caller to release
bool net_truth_slowly(const Circuit *circuit, uint32_t net, int part);

static inline bool net_truth(const Circuit *circuit, uint32_t net, int part)
{
    const Signal *value = &circuit->nets.items[net].value;
    return value->type == SIGNAL_BOOL ? value->integer : net_truth_slowly(circuit, net, part);
}

// The inputs of a gate or a property, with several wires into one merged. The caller releases them.
void node_gather(const Circuit *circuit, const Node *node, Signal in[GATE_MAX_INPUTS]);

// node.c

uint32_t node_create(Circuit *circuit, NodeKind kind, OwnerId owner);
void node_destroy(Circuit *circuit, uint32_t index);
uint32_t node_find(const Circuit *circuit, BrickId brick, Name component); // a gate's; NO_INDEX when absent
// Appends the nets whose level is the node's.
void node_list_outputs(const Node *node, IndexList *nets);
// A copy of a gate's state, outputs and all. NULL if it has none.
GateState *node_copy_state(const Circuit *circuit, const Node *node);

// block.c

static inline uint32_t block_first_latch(const Block *block)
{
    return 1 + block->import_count;
}

static inline uint32_t block_first_gate(const Block *block)
{
    return block_first_latch(block) + block->latch_count;
}

void block_settle(Circuit *circuit, uint32_t index);
void block_sample(Circuit *circuit, uint32_t node);
void block_wake(Circuit *circuit, uint32_t node);
uint32_t block_member(const Circuit *circuit, const Block *block, BrickId brick); // the number of its value
bool block_value(Block *block, uint32_t member);
GateState *block_latch_state(const Block *block, uint32_t latch);
void block_destroy(Circuit *circuit, Block *block);

// tick.c

void engine_mark(Circuit *circuit, uint32_t node);   // to be settled
void engine_wake(Circuit *circuit, uint32_t node);   // at the next tick
void engine_sample(Circuit *circuit, uint32_t node); // at this tick's end
void engine_settle(Circuit *circuit);
void engine_note_fired(Circuit *circuit, uint32_t net);
void engine_sort_tasks(const Circuit *circuit, Task *tasks, size_t count); // the first to happen last
void heap_push(Circuit *circuit, uint64_t key);
uint64_t heap_pop(Circuit *circuit);

// budget.c

Account *engine_account(Circuit *circuit, OwnerId owner);
bool engine_spend(Circuit *circuit, const Node *node, size_t operations); // false: the owner is paused
void engine_pause(Circuit *circuit, const Node *node, const char *reason);

// state.c

// What circuit_store() wrote.
typedef struct {
    Bytes bytes;
    Map places; // by the key of a gate
    Int3 shift; // of the main grid, since then
} StoredStates;

StoredStates stored_states_open(Circuit *circuit, const World *world); // it sets the count of ticks
GateState *stored_state(const StoredStates *stored, const World *world, BrickId brick,
                        const Setup *setup); // or NULL
