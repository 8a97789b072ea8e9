// Runs a block of boolean gates and latches.
#include "wires/engine/engine.h"

#include <string.h>

static uint64_t eight_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void publish(Circuit *circuit, Block *block)
{
    const uint8_t *values = block->outputs + block->latch_count;
    for (uint32_t first = 0, count = block->export_count; first < count; first += 8)
        if (eight_at(values + first) != eight_at(block->exported + first))
            for (uint32_t i = first; i < first + 8 && i < count; i++)
                net_set_bit(circuit, block->export_nets[i], values[i]);
    memcpy(block->exported, values, block->export_count);
}

void block_settle(Circuit *circuit, uint32_t index)
{
    const Node *node = &circuit->nodes.items[index];
    Block *block = node->block;
    uint8_t *imports = block->inputs + 1;
    for (uint32_t i = 0, count = block->import_count; i < count; i++)
        imports[i] = net_truth(circuit, node->feeds[i].net, node->feeds[i].from_part);
    logic_run(block->program, block->inputs, block->outputs);
    if (block->plain) {
        free(block->plain);
        block->plain = NULL;
    }
    publish(circuit, block);
    circuit->counts.evaluations += block->gate_count;
    if (block->latch_count)
        engine_sample(circuit, index);
}

void block_sample(Circuit *circuit, uint32_t node)
{
    Block *block = circuit->nodes.items[node].block;
    memcpy(block->pending, block->outputs, block->latch_count);
    if (memcmp(block->pending, block->inputs + block_first_latch(block), block->latch_count) != 0)
        engine_wake(circuit, node);
}

void block_wake(Circuit *circuit, uint32_t node)
{
    Block *block = circuit->nodes.items[node].block;
    memcpy(block->inputs + block_first_latch(block), block->pending, block->latch_count);
    for (size_t i = 0; i < block->heard_latches.count; i++) {
        const uint32_t latch = block->heard_latches.items[i];
        net_set_bit(circuit, block->latches[latch].net, block->pending[latch]);
    }
    engine_mark(circuit, node);
}

uint32_t block_member(const Circuit *circuit, const Block *block, BrickId brick)
{
    const uint32_t latch = map_get(&circuit->latch_places, brick);
    if (latch != MAP_NONE)
        return block_first_latch(block) + latch;
    uint32_t gate = 0;
    while (block->bricks[gate] != brick)
        gate++;
    return block_first_gate(block) + gate;
}

bool block_value(Block *block, uint32_t member)
{
    const uint32_t inputs = block_first_gate(block);
    if (member < inputs)
        return block->inputs[member];
    if (!block->plain) {
        block->plain = mem_alloc(inputs + block->gate_count, 1);
        memcpy(block->plain, block->inputs, inputs);
        logic_run_plainly(&(LogicNetlist){inputs, block->gate_count, .gates = block->gates}, block->plain);
    }
    return block->plain[member];
}

GateState *block_latch_state(const Block *block, uint32_t latch)
{
    GateState *state = gate_state_create(block->latches[latch].setup->gate);
    const bool value = block->inputs[block_first_latch(block) + latch];
    gate_state_outputs(state)[0] = signal_bool(value);
    if (block->pending[latch] != value) {
        state->cells[BUFFER_PENDING] = signal_bool(!value);
        state->cells[BUFFER_IS_PENDING].integer = state->cells[BUFFER_LEFT].integer = 1;
    }
    return state;
}

void block_destroy(Circuit *circuit, Block *block)
{
    for (uint32_t i = 0; i < block->latch_count; i++) {
        setup_release(circuit, block->latches[i].setup);
        map_remove(&circuit->latch_places, block->latches[i].brick);
    }
    logic_destroy(block->program);
    array_free(&block->heard_latches);
    free(block->bricks);
    free(block->gates);
    free(block->latches);
    free(block->export_nets);
    free(block->inputs); // and the bytes after them
    free(block->plain);
    free(block);
}
