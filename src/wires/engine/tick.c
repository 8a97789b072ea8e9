// One tick: gates wake, values settle, exec chains run, and gates with state take in their inputs.
#include "wires/engine/engine.h"
#include "wires/gates/run.h"

#include <string.h>

enum { PROPERTY_COST = 8 }; // operations: the host edits the world and tells the players

void heap_push(Circuit *circuit, uint64_t key)
{
    size_t at = circuit->dirty.count;
    array_push(&circuit->dirty, key);
    uint64_t *heap = circuit->dirty.items;
    for (; at && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

uint64_t heap_pop(Circuit *circuit)
{
    uint64_t *heap = circuit->dirty.items;
    const size_t count = --circuit->dirty.count;
    const uint64_t least = heap[0], last = heap[count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return least;
}

// Whether it lacked the flag, which it now has.
static bool flag_anew(Circuit *circuit, uint32_t index, uint8_t flag)
{
    Node *node = &circuit->nodes.items[index];
    if (node->flags & (flag | NODE_IS_OFF))
        return false;
    node->flags |= flag;
    return true;
}

void engine_mark(Circuit *circuit, uint32_t node)
{
    if (flag_anew(circuit, node, NODE_IS_DIRTY))
        heap_push(circuit, (uint64_t)circuit->nodes.items[node].level << 32 | node);
}

void engine_wake(Circuit *circuit, uint32_t node)
{
    if (flag_anew(circuit, node, NODE_WAKES))
        array_push(&circuit->waking, node);
}

void engine_sample(Circuit *circuit, uint32_t node)
{
    if (flag_anew(circuit, node, NODE_SAMPLES))
        array_push(&circuit->sampling, node);
}

// Strings cost by their length.
static size_t cost_of(const Signal *signals, int count)
{
    size_t bytes = 0;
    for (int i = 0; i < count; i++)
        bytes += signals[i].text ? signals[i].text->size : 0;
    return bytes / 128;
}

static void release_all(Signal *signals, int count)
{
    for (int i = 0; i < count; i++)
        if (signals[i].text)
            blob_release(signals[i].text);
}

// False, with nothing to close, if the owner is paused.
static bool run_open(GateRun *run, Circuit *circuit, uint32_t index)
{
    const Node *node = &circuit->nodes.items[index];
    run->circuit = circuit;
    run->node = index;
    run->gate = node->setup->gate;
    run->state = node->state;
    run->memory = node->state ? node->state->cells : NULL;
    node_gather(circuit, node, run->in);
    circuit->counts.evaluations++;
    if (engine_spend(circuit, node, 1 + node->feed_count / 4 + cost_of(run->in, node->setup->input_count)))
        return true;
    release_all(run->in, node->setup->input_count);
    return false;
}

static void run_close(GateRun *run)
{
    release_all(run->in, run->circuit->nodes.items[run->node].setup->input_count);
}

static void call(Circuit *circuit, uint32_t node, void (*behaviour)(GateRun *))
{
    GateRun run;
    if (behaviour && run_open(&run, circuit, node)) {
        behaviour(&run);
        run_close(&run);
    }
}

static void evaluate(GateRun *run)
{
    const int count = run->circuit->nodes.items[run->node].setup->output_count;
    Signal out[GATE_MAX_OUTPUTS];
    memset(out, 0, (size_t)count * sizeof *out);
    if (!run->gate->evaluate(run->gate, run->in, out)) {
        run_stop(run, "a string grew past 1 MiB");
        return;
    }
    run_spend(run, cost_of(out, count));
    for (int i = 0; i < count; i++)
        run_give(run, i, out[i]);
}

static void settle_node(Circuit *circuit, uint32_t index)
{
    Node *node = &circuit->nodes.items[index];
    node->flags &= (uint8_t)~NODE_IS_DIRTY;
    if (node->kind == NODE_BLOCK) {
        if (engine_spend(circuit, node, node->block->cost))
            block_settle(circuit, index);
        return;
    }
    const Gate *gate = node->kind == NODE_GATE ? node->setup->gate : NULL;
    if (gate)
        call(circuit, index, gate->evaluate ? evaluate : gate->does.settle);
    if (!gate || gate->does.sample)
        engine_sample(circuit, index);
}

static void settle_below(Circuit *circuit, uint64_t key)
{
    while (circuit->dirty.count && circuit->dirty.items[0] < key)
        settle_node(circuit, (uint32_t)heap_pop(circuit));
}

void engine_settle(Circuit *circuit)
{
    settle_below(circuit, UINT64_MAX);
}

typedef struct {
    int64_t key[6];
    Task task;
} Turn;

static int compare_turns(const void *first, const void *second)
{
    const Turn *a = first, *b = second;
    for (size_t i = 0; i < COUNT_OF(a->key); i++)
        if (a->key[i] != b->key[i])
            return COMPARE(b->key[i], a->key[i]);
    return 0;
}

void engine_sort_tasks(const Circuit *circuit, Task *tasks, size_t count)
{
    if (count < 2)
        return;
    Turn *turns = mem_resize(NULL, count, sizeof *turns);
    for (size_t i = 0; i < count; i++) {
        const Node *node = &circuit->nodes.items[tasks[i].node];
        const uint64_t type = catalog_text_hash(circuit->catalog, node->setup->type);
        turns[i] = (Turn){
            {node->grid, node->position.z, node->position.y, node->position.x, (int64_t)type, tasks[i].step},
            tasks[i]};
    }
    qsort(turns, count, sizeof *turns, compare_turns);
    for (size_t i = 0; i < count; i++)
        tasks[i] = turns[i].task;
    free(turns);
}

void engine_note_fired(Circuit *circuit, uint32_t net)
{
    if (!circuit->nets.items[net].is_fired)
        array_push(&circuit->fired, net);
    circuit->nets.items[net].is_fired = true;
}

static void engine_fire(Circuit *circuit, uint32_t index)
{
    net_set(circuit, index, (Signal){.type = SIGNAL_EXEC, .integer = 1});
    engine_note_fired(circuit, index);
    const Net *net = &circuit->nets.items[index];
    const size_t first = circuit->stack.count;
    for (uint32_t i = 0; i < net->listener_count; i++)
        if (net->listeners[i].hears >= HEARS_BOTH)
            array_push(&circuit->stack, (Task){net->listeners[i].node, net->listeners[i].port});
    if (circuit->stack.count > first)
        engine_sort_tasks(circuit, circuit->stack.items + first, circuit->stack.count - first);
}

static bool has_late_feed(const Node *node)
{
    for (uint32_t i = 0; i < node->feed_count; i++)
        if (node->feeds[i].is_late)
            return true;
    return false;
}

static void do_task(Circuit *circuit, Task task)
{
    if (task.step == STEP_FIRE) {
        engine_fire(circuit, task.node);
        return;
    }
    const Node *node = &circuit->nodes.items[task.node];
    // What lies beyond it can wait until the chain gets there.
    settle_below(circuit, has_late_feed(node) ? UINT64_MAX : (uint64_t)node->level << 32);
    GateRun run;
    if (node->setup->gate->does.exec && run_open(&run, circuit, task.node)) {
        run.gate->does.exec(&run, task.step);
        run_close(&run);
    }
}

// A value fires an exec port when it has settled on something new that is not zero.
static void take_changes(Circuit *circuit, TaskList *round)
{
    for (size_t i = 0; i < circuit->changes.count; i++) {
        NetValue *change = &circuit->changes.items[i];
        Net *net = &circuit->nets.items[change->net];
        net->is_changed = false;
        if (net->value.type != SIGNAL_EXEC && !signals_are_identical(&net->value, &change->value) &&
            net_truth(circuit, change->net, -1))
            for (uint32_t j = 0; j < net->listener_count; j++)
                if (net->listeners[j].hears == HEARS_FIRINGS)
                    array_push(round, (Task){net->listeners[j].node, net->listeners[j].port});
        signal_release(&change->value);
    }
    circuit->changes.count = 0;
}

static void run_chains(Circuit *circuit)
{
    for (engine_settle(circuit); circuit->changes.count || circuit->soon.count; engine_settle(circuit)) {
        for (size_t i = 0; i < circuit->soon.count; i++) {
            circuit->nodes.items[circuit->soon.items[i].node].flags &= (uint8_t)~NODE_IS_SOON;
            array_push(&circuit->stack, circuit->soon.items[i]);
        }
        circuit->soon.count = 0;
        take_changes(circuit, &circuit->stack);
        engine_sort_tasks(circuit, circuit->stack.items, circuit->stack.count);
        while (circuit->stack.count)
            do_task(circuit, circuit->stack.items[--circuit->stack.count]);
    }
}

static void end_firings(Circuit *circuit)
{
    for (size_t i = 0; i < circuit->fired.count; i++) {
        const uint32_t net = circuit->fired.items[i];
        circuit->nets.items[net].is_fired = false;
        if (circuit->nets.items[net].value.type == SIGNAL_EXEC)
            net_set(circuit, net, (Signal){.type = SIGNAL_EXEC});
    }
    circuit->fired.count = 0;
}

// The list is empty after this, and its nodes are in `scratch`.
static void take_list(Circuit *circuit, IndexList *list, uint8_t flag)
{
    const IndexList taken = *list;
    *list = circuit->scratch;
    list->count = 0;
    circuit->scratch = taken;
    for (size_t i = 0; i < taken.count; i++)
        circuit->nodes.items[taken.items[i]].flags &= (uint8_t)~flag;
}

// Gates that wake read their inputs as the last tick left them, whichever wakes first.
static void wake_all(Circuit *circuit)
{
    take_list(circuit, &circuit->waking, NODE_WAKES);
    circuit->is_waking = true;
    for (size_t i = 0; i < circuit->scratch.count; i++) {
        const uint32_t index = circuit->scratch.items[i];
        const Node *node = &circuit->nodes.items[index];
        if (node->kind == NODE_GATE)
            call(circuit, index, node->setup->gate->does.wake);
        if (node->kind == NODE_GATE && node->setup->gate->does.sample)
            engine_sample(circuit, index);
    }
    circuit->is_waking = false;
    for (size_t i = 0; i < circuit->given.count; i++)
        net_set(circuit, circuit->given.items[i].net, circuit->given.items[i].value);
    circuit->given.count = 0;
    for (size_t i = 0; i < circuit->scratch.count; i++) {
        const Node *node = &circuit->nodes.items[circuit->scratch.items[i]];
        if (node->kind == NODE_BLOCK && !circuit_is_paused(circuit, node->owner))
            block_wake(circuit, circuit->scratch.items[i]);
    }
}

static void sample_all(Circuit *circuit)
{
    take_list(circuit, &circuit->sampling, NODE_SAMPLES);
    for (size_t i = 0; i < circuit->scratch.count; i++) {
        const uint32_t index = circuit->scratch.items[i];
        const Node *node = &circuit->nodes.items[index];
        if (node->kind == NODE_BLOCK) {
            block_sample(circuit, index);
        } else if (node->kind == NODE_GATE) {
            call(circuit, index, node->setup->gate->does.sample);
        } else if (engine_spend(circuit, node, PROPERTY_COST)) {
            Signal in[GATE_MAX_INPUTS];
            node_gather(circuit, node, in);
            array_push(&circuit->effects.properties,
                       (PropertyEffect){node->brick, node->component, node->port, in[0]});
        }
    }
}

void circuit_tick(Circuit *circuit, int64_t unix_time)
{
    circuit->counts.ticks++;
    circuit->unix_time = unix_time;
    wake_all(circuit);
    end_firings(circuit);
    run_chains(circuit);
    sample_all(circuit);
}
