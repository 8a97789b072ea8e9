#include "wires/engine/engine.h"

uint32_t node_create(Circuit *circuit, NodeKind kind, OwnerId owner)
{
    uint32_t node = (uint32_t)circuit->nodes.count;
    if (circuit->free_nodes.count)
        node = circuit->free_nodes.items[--circuit->free_nodes.count];
    else
        array_push(&circuit->nodes, (Node){0});
    circuit->nodes.items[node] = (Node){.kind = (uint8_t)kind, .owner = owner, .next_of_brick = NO_INDEX};
    return node;
}

static void disown(Circuit *circuit, uint32_t net)
{
    circuit->nets.items[net].maker = NO_INDEX;
    circuit->nets.items[net].is_made = false;
    net_loosen(circuit, net);
}

static void forget_brick(Circuit *circuit, BrickId brick)
{
    index_brick(&circuit->first_nodes, brick, NO_INDEX);
}

void node_destroy(Circuit *circuit, uint32_t index)
{
    Node *node = &circuit->nodes.items[index];
    for (uint32_t i = 0; i < node->feed_count; i++)
        net_loosen(circuit, node->feeds[i].net);
    if (node->kind == NODE_BLOCK) {
        Block *block = node->block;
        for (uint32_t i = 0; i < block->export_count; i++)
            disown(circuit, block->export_nets[i]);
        for (size_t i = 0; i < block->heard_latches.count; i++)
            disown(circuit, block->latches[block->heard_latches.items[i]].net);
        for (uint32_t i = 0; i < block->gate_count + block->latch_count; i++)
            forget_brick(circuit, i < block->gate_count ? block->bricks[i]
                                                        : block->latches[i - block->gate_count].brick);
        circuit->counts.gates -= block->gate_count + block->latch_count;
        block_destroy(circuit, block);
    } else {
        forget_brick(circuit, node->brick);
    }
    if (node->kind == NODE_GATE) {
        for (int i = 0; i < node->setup->output_count; i++)
            disown(circuit, node_outputs(node)[i]);
        if (node->state)
            engine_account(circuit, node->owner)->bytes -= node->state->weight;
        circuit->counts.gates -= node->setup->gate->role != ROLE_ROUTE;
        gate_state_destroy(node->state);
        setup_release(circuit, node->setup);
    }
    free(node->feeds);
    *node = (Node){0};
    array_push(&circuit->free_nodes, index);
}

uint32_t node_find(const Circuit *circuit, BrickId brick, Name component)
{
    for (uint32_t index = index_of_brick(&circuit->first_nodes, brick); index != NO_INDEX;) {
        const Node *node = &circuit->nodes.items[index];
        if (node->kind == NODE_GATE && node->setup->type == component)
            return index;
        index = node->next_of_brick;
    }
    return NO_INDEX;
}

void node_list_outputs(const Node *node, IndexList *nets)
{
    for (int i = 0; node->kind == NODE_GATE && i < node->setup->output_count; i++)
        array_push(nets, node_outputs(node)[i]);
    for (uint32_t i = 0; node->kind == NODE_BLOCK && i < node->block->export_count; i++)
        array_push(nets, node->block->export_nets[i]);
}

GateState *node_copy_state(const Circuit *circuit, const Node *node)
{
    if (node->kind != NODE_GATE || !node->state)
        return NULL;
    const GateState *state = node->state;
    GateState *copy = gate_state_create(node->setup->gate);
    for (int i = 0; i < state->memory_count + state->output_count; i++) {
        const bool is_live = i >= state->memory_count && !(node->flags & NODE_IS_OFF);
        signal_replace(&copy->cells[i],
                       is_live ? net_read(circuit, node_outputs(node)[i - state->memory_count], -1)
                               : signal_copy(&state->cells[i]));
    }
    for (size_t i = 0; i < state->list.count; i++)
        array_push(&copy->list, signal_copy(&state->list.items[i]));
    copy->key_type = state->key_type;
    copy->item_type = state->item_type;
    copy->weight = state->weight;
    copy->places = map_copy(&state->places);
    return copy;
}
