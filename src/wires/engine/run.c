// What gates with state ask of the engine.
#include "wires/gates/run.h"

#include "wires/engine/engine.h"

#include <string.h>

static Node *node_of(const GateRun *run)
{
    return &run->circuit->nodes.items[run->node];
}

const Signal *run_output(const GateRun *run, int port)
{
    return &run->circuit->nets.items[node_outputs(node_of(run))[port]].value;
}

void run_give(GateRun *run, int port, Signal taken)
{
    const uint32_t net = node_outputs(node_of(run))[port];
    if (run->circuit->is_waking)
        array_push(&run->circuit->given, (NetValue){net, taken});
    else
        net_set(run->circuit, net, taken);
}

void run_fire(GateRun *run, int port)
{
    array_push(&run->circuit->stack, (Task){node_outputs(node_of(run))[port], STEP_FIRE});
}

void run_then(GateRun *run, int step)
{
    array_push(&run->circuit->stack, (Task){run->node, step});
}

void run_soon(GateRun *run, int step)
{
    if (!(node_of(run)->flags & NODE_IS_SOON))
        array_push(&run->circuit->soon, (Task){run->node, step});
    node_of(run)->flags |= NODE_IS_SOON;
}

void run_wake_next_tick(GateRun *run)
{
    engine_wake(run->circuit, run->node);
}

void run_settle_again(GateRun *run)
{
    engine_mark(run->circuit, run->node);
}

bool run_spend(GateRun *run, size_t operations)
{
    return engine_spend(run->circuit, node_of(run), operations);
}

void run_stop(GateRun *run, const char *reason)
{
    engine_pause(run->circuit, node_of(run), reason);
}

bool run_reweigh(GateRun *run, GateState *state, size_t weight)
{
    Account *account = engine_account(run->circuit, state->payer);
    const bool grows = weight > state->weight;
    if (grows && (weight > LIST_MAX_BYTES || account->bytes + weight - state->weight > CIRCUIT_OWNER_BYTES)) {
        run_stop(run, weight > LIST_MAX_BYTES ? "an array, map or queue grew past 1 MiB"
                                              : "their arrays, maps and queues grew past 16 MiB");
        return false;
    }
    account->bytes += weight - state->weight;
    state->weight = weight;
    return true;
}

static uint32_t linked_node(const GateRun *run, int port)
{
    const Signal *link = &run->in[port];
    const Circuit *circuit = run->circuit;
    for (uint32_t index = index_of_brick(&circuit->first_nodes, (BrickId)link->integer); index != NO_INDEX;) {
        const Node *node = &circuit->nodes.items[index];
        for (int i = 0; node->kind == NODE_GATE && i < node->setup->output_count; i++)
            if (node->setup->gate->outputs[i].type == link->type)
                return index;
        index = node->next_of_brick;
    }
    return NO_INDEX;
}

GateState *run_linked(GateRun *run, int port)
{
    const uint32_t node = linked_node(run, port);
    return node == NO_INDEX ? NULL : run->circuit->nodes.items[node].state;
}

void run_wake_linked(GateRun *run, int port)
{
    const uint32_t node = linked_node(run, port);
    if (node != NO_INDEX)
        engine_wake(run->circuit, node);
}

bool run_is_wired(const GateRun *run)
{
    return node_of(run)->feed_count;
}

uint64_t run_seed(const GateRun *run)
{
    const Node *node = node_of(run);
    return hash_join(hash_bytes(&node->position, sizeof node->position), node->grid);
}

uint64_t run_tick(const GateRun *run)
{
    return run->circuit->counts.ticks;
}

int64_t run_unix_time(const GateRun *run)
{
    return run->circuit->unix_time;
}

void run_broadcast(GateRun *run, const Gate *receiver, const Signal *name, const Signal *target,
                   const Signal *data, bool crosses_owners)
{
    Circuit *circuit = run->circuit;
    const size_t first = circuit->stack.count;
    for (size_t i = 0; i < circuit->receivers.count; i++) {
        const Node *node = &circuit->nodes.items[circuit->receivers.items[i]];
        if (node->setup->gate == receiver && (crosses_owners || node->owner == node_of(run)->owner) &&
            (node->setup->inputs[1].integer ? node->grid == signal_entity(target) : !target->integer) &&
            signals_are_identical(&node->setup->inputs[0], name))
            array_push(&circuit->stack, (Task){circuit->receivers.items[i], 0});
    }
    const size_t count = circuit->stack.count - first;
    run_spend(run, circuit->receivers.count / 16 + count);
    if (count)
        engine_sort_tasks(circuit, circuit->stack.items + first, count);
    for (size_t i = first; i < first + count; i++) {
        const uint32_t *outputs = node_outputs(&circuit->nodes.items[circuit->stack.items[i].node]);
        for (int port = 0; port < ENTRY_DATA_COUNT; port++)
            net_set(circuit, outputs[port], signal_copy(&data[port]));
        circuit->stack.items[i] = (Task){outputs[ENTRY_DATA_COUNT], STEP_FIRE};
    }
}

void run_show_text(GateRun *run, const HudText *text)
{
    enum { TEXT_COST = 200 }; // operations: it goes to players at once
    if (!run_spend(run, TEXT_COST))
        return;
    HudText copy = *text;
    copy.text = signal_copy(&text->text);
    array_push(&run->circuit->effects.texts, copy);
}

bool run_errand(GateRun *run, Errand *errand)
{
    enum { ERRAND_COST = 20 };
    const ErrandHost host = run->circuit->host;
    const Node *node = node_of(run);
    if (!host.run || !run_spend(run, ERRAND_COST))
        return false;
    *errand = (Errand){errand->kind,  run->gate,     node->brick,  node->setup->type, node->owner,
                       run_seed(run), .in = run->in, errand->list, errand->list_count};
    host.run(host.context, errand);
    run_spend(run, errand->operations);
    return true;
}

bool run_has_tag(const GateRun *run, uint32_t entity_index, const char *tag)
{
    const ErrandHost host = run->circuit->host;
    return host.has_tag && host.has_tag(host.context, entity_index, tag);
}
