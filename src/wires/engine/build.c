// Makes the nodes and nets of a plan, and gives them their levels.
#include "wires/engine/plan.h"
#include "wires/gates/device.h"

#include "platform/jobs.h"
#include <string.h>

enum { PADDING = 32, TABLES_PER_OPERATION = 64, GATES_WORTH_THREADS = 40000 };

typedef struct {
    uint64_t rank; // nodes read only those of lower ranks
    uint32_t node, group;
} Built;

static uint32_t net_for(Circuit *circuit, Source source)
{
    return source.brick ? net_acquire(circuit, net_key(source.brick, source.component, source.output))
                        : NET_OF_NOTHING;
}

static void place_node(Plan *plan, Node *node, BrickId brick)
{
    tracer_fittings(&plan->tracer, brick);
    node->brick = brick;
    node->grid = plan->tracer.near.grid;
    node->position = cell_position(plan->tracer.near.cell, plan->tracer.near.row);
}

static void claim(Circuit *circuit, uint32_t net, uint32_t maker)
{
    circuit->nets.items[net].maker = maker;
    circuit->nets.items[net].is_made = true;
}

static Listener listener_for(const Node *node, uint32_t index, Feed feed)
{
    Listener listener = {index, feed.port, feed.is_late, HEARS_VALUES};
    const Gate *gate = node->kind == NODE_GATE ? node->setup->gate : NULL;
    if (gate && gate->inputs[feed.port].type == SIGNAL_EXEC)
        listener.hears = HEARS_FIRINGS;
    else if (gate && gate->role == ROLE_ROUTE)
        listener.hears = node->feed_count == 1 && feed.to_part < 0 ? HEARS_NOTHING : HEARS_BOTH;
    return listener;
}

static void give_outputs(Circuit *circuit, uint32_t index)
{
    const Node *node = &circuit->nodes.items[index];
    for (int i = 0; i < node->setup->output_count; i++) {
        const uint32_t net = node_outputs(node)[i] =
            net_acquire(circuit, net_key(node->brick, node->setup->type, i));
        claim(circuit, net, index);
        const SignalType type = node->setup->gate->outputs[i].type;
        const bool is_unwired_rerouter = node->setup->gate->role == ROLE_ROUTE && !node->feed_count &&
                                         node->setup->gate->variant != ROUTE_INPUT_PIN;
        if (node->flags & NODE_IS_OFF || is_unwired_rerouter)
            net_set(circuit, net, (Signal){0});
        else if (signal_type_is_link(type))
            net_set(circuit, net, (Signal){.type = type, .integer = node->brick});
        else if (node->state)
            net_set(circuit, net, signal_copy(&gate_state_outputs(node->state)[i]));
        if (circuit->nets.items[net].value.type == SIGNAL_EXEC && circuit->nets.items[net].value.integer)
            engine_note_fired(circuit, net);
    }
}

static uint32_t build_node(Plan *plan, uint32_t item_index)
{
    Circuit *circuit = plan->tracer.circuit;
    Item *item = &plan->items.items[item_index];
    const uint32_t index =
        node_create(circuit, item->kind == ITEM_PROPERTY ? NODE_PROPERTY : NODE_GATE, item->owner);
    Node *node = &circuit->nodes.items[index];
    place_node(plan, node, item->brick);
    node->next_of_brick = index_of_brick(&circuit->first_nodes, item->brick);
    index_brick(&circuit->first_nodes, item->brick, index);
    if (item->kind == ITEM_PROPERTY) {
        node->component = item->wire->target_component;
        node->port = item->wire->target_port;
    } else {
        node->setup = item->setup;
        node->setup->references++;
        node->state = item->state;
        item->state = NULL;
    }
    node->flags = item->kind == ITEM_OFF ? NODE_IS_OFF : 0;
    node->feed_count = item->kind == ITEM_OFF ? 0 : links_end(plan, item_index) - item->first_link;
    node->feeds = mem_alloc(1, node->feed_count * sizeof(Feed) +
                                   (node->kind == NODE_GATE ? (size_t)node->setup->output_count : 0) *
                                       sizeof(uint32_t));
    for (uint32_t i = 0; i < node->feed_count; i++) {
        const Link *link = &plan->links.items[item->first_link + i];
        node->feeds[i] = (Feed){net_for(circuit, link->source), link->port, link->source.part, link->to_part,
                                link->is_late};
        net_listen(circuit, node->feeds[i].net, listener_for(node, index, node->feeds[i]));
    }
    return index;
}

static void finish_gate(Circuit *circuit, uint32_t index)
{
    const Node *node = &circuit->nodes.items[index];
    const Gate *gate = node->setup->gate;
    give_outputs(circuit, index);
    circuit->counts.gates += gate->role != ROLE_ROUTE;
    if (!node->state)
        return;
    node->state->payer = node->owner;
    engine_account(circuit, node->owner)->bytes += node->state->weight;
    if (gate->does.wake)
        engine_wake(circuit, index);
    if (gate->role == ROLE_DEVICE || gate->is_told)
        array_push(&circuit->devices, index);
    if (node->setup->output_count > ENTRY_DATA_COUNT && !gate->does.exec)
        array_push(&circuit->receivers, index);
}

static bool is_inside(const Plan *plan, const Link *link, uint32_t group)
{
    const Item *source = link->item == NO_INDEX ? NULL : &plan->items.items[link->item];
    return source && (source->kind == ITEM_LOGIC || source->kind == ITEM_LATCH) && source->group == group;
}

static uint64_t import_key(const Link *link)
{
    return net_key(link->source.brick, link->source.component,
                   link->source.output + 16 * (link->source.part + 1));
}

static void import_nets(Plan *plan, uint32_t group_index, uint32_t index, Map *imports)
{
    Circuit *circuit = plan->tracer.circuit;
    const Group *group = &plan->groups.items[group_index];
    ARRAY(Feed) feeds = {0};
    for (size_t i = 0; i < group->gates.count; i++) {
        plan_prefetch(plan, group->gates.items, i, group->gates.count);
        for (uint32_t at = plan->items.items[group->gates.items[i]].first_link;
             at < links_end(plan, group->gates.items[i]); at++) {
            const Link *link = &plan->links.items[at];
            if (is_inside(plan, link, group_index) || !link->source.brick ||
                map_get(imports, import_key(link)) != MAP_NONE)
                continue;
            const Feed feed = {net_for(circuit, link->source), 0, link->source.part, -1, false};
            array_push(&feeds, feed);
            map_put(imports, import_key(link), (uint32_t)feeds.count);
            net_listen(circuit, feed.net, (Listener){.node = index});
        }
    }
    Node *node = &circuit->nodes.items[index];
    node->feeds = feeds.items;
    node->feed_count = node->block->import_count = (uint32_t)feeds.count;
}

// An input with no wire is a constant, which goes into the table.
static LogicGate logic_gate_of(const Plan *plan, uint32_t index, const Block *block, const Map *imports)
{
    const Item *item = &plan->items.items[index];
    uint32_t values[2] = {0, 0};
    int constants[2] = {(int)item->setup->inputs[0].integer,
                        item->setup->input_count > 1 && item->setup->inputs[1].integer};
    for (uint32_t at = item->first_link; at < links_end(plan, index); at++) {
        const Link *link = &plan->links.items[at];
        constants[link->port] = link->source.brick ? -1 : 0;
        if (is_inside(plan, link, item->group)) {
            const Item *source = &plan->items.items[link->item];
            values[link->port] = source->member + (source->kind == ITEM_LATCH ? block_first_latch(block)
                                                                              : block_first_gate(block));
        } else if (link->source.brick) {
            values[link->port] = map_get(imports, import_key(link));
        }
    }
    LogicGate gate = {(uint16_t)values[constants[0] >= 0], (uint16_t)values[constants[1] < 0], 0};
    for (int row = 0; row < 4; row++) {
        const int a = constants[0] < 0 ? row >> 1 : constants[0],
                  b = constants[1] < 0 ? row & 1 : constants[1];
        gate.table |= (uint8_t)((item->setup->gate->variant >> (2 * a + b) & 1) << row);
    }
    return gate;
}

static void enrol(Circuit *circuit, BrickId brick, uint32_t node)
{
    index_brick(&circuit->first_nodes, brick, node);

    circuit->counts.gates++;
}

static uint32_t build_block(Plan *plan, uint32_t group_index)
{
    Circuit *circuit = plan->tracer.circuit;
    const Group *group = &plan->groups.items[group_index];
    const Item *items = plan->items.items, *first = &items[group->gates.items[0]];
    const uint32_t index = node_create(circuit, NODE_BLOCK, first->owner);
    place_node(plan, &circuit->nodes.items[index], first->brick);
    Block *block = circuit->nodes.items[index].block = NEW(Block);
    block->gate_count = (uint32_t)group->gates.count;
    block->latch_count = (uint32_t)group->latches.count;
    Map imports = {0};
    import_nets(plan, group_index, index, &imports);
    block->bricks = NEW_ARRAY(BrickId, block->gate_count);
    block->gates = NEW_ARRAY(LogicGate, block->gate_count);
    for (uint32_t i = 0; i < block->gate_count; i++) {
        plan_prefetch(plan, group->gates.items, i, block->gate_count);
        block->bricks[i] = items[group->gates.items[i]].brick;
        block->gates[i] = logic_gate_of(plan, group->gates.items[i], block, &imports);
        enrol(circuit, block->bricks[i], index);
    }
    map_free(&imports);
    return index;
}

// NO_INDEX if no other node reads it.
static uint32_t heard_net(const Circuit *circuit, const Item *item)
{
    const uint32_t net =
        item->has_net ? map_get(&circuit->net_places, net_key(item->brick, item->setup->type, 0)) : MAP_NONE;
    return net != MAP_NONE && circuit->nets.items[net].listener_count ? net : NO_INDEX;
}

static void fill_latches(Plan *plan, const Group *group, uint32_t index)
{
    Circuit *circuit = plan->tracer.circuit;
    Block *block = circuit->nodes.items[index].block;
    block->latches = block->latch_count ? NEW_ARRAY(Latch, block->latch_count) : NULL;
    for (uint32_t i = 0; i < block->latch_count; i++) {
        const Item *item = &plan->items.items[group->latches.items[i]];
        const Signal *memory = item->state->cells;
        const bool value = gate_state_outputs(item->state)->integer;
        const Latch latch = block->latches[i] = (Latch){item->brick, heard_net(circuit, item), item->setup};
        item->setup->references++;
        block->inputs[block_first_latch(block) + i] = value;
        block->pending[i] = memory[BUFFER_IS_PENDING].integer ? memory[BUFFER_PENDING].integer != 0 : value;
        enrol(circuit, item->brick, index);
        map_put(&circuit->latch_places, item->brick, i);
        if (latch.net != NO_INDEX) {
            claim(circuit, latch.net, NO_INDEX);
            net_set_bit(circuit, latch.net, value);
            array_push(&block->heard_latches, i);
        }
    }
    if (block->latch_count)
        engine_wake(circuit, index);
}

// A block that has all but its program.
typedef struct {
    Block *block;
    uint16_t *outputs; // owned
} Draft;

typedef ARRAY(Draft) DraftList;

static void compile_draft(void *drafts, size_t index)
{
    const Draft draft = ((Draft *)drafts)[index];
    Block *block = draft.block;
    block->program =
        logic_compile(&(LogicNetlist){block_first_gate(block), block->gate_count,
                                      block->latch_count + block->export_count, block->gates, draft.outputs});
    block->cost =
        1 + (logic_table_count(block->program) + 2 * block->import_count + 4 * block->export_count) /
                TABLES_PER_OPERATION;
    free(draft.outputs);
}

// Frees the list.
static void compile_drafts(DraftList *drafts, size_t gates)
{
    Jobs *jobs = gates >= GATES_WORTH_THREADS && drafts->count > 1 ? jobs_create(0) : NULL;
    jobs_for_each(jobs, drafts->count, compile_draft, drafts->items);
    if (jobs)
        jobs_destroy(jobs);
    array_free(drafts);
}

// Once all nodes listen, it is known what a block must give out.
static void finish_block(Plan *plan, uint32_t group_index, uint32_t index, DraftList *drafts)
{
    Circuit *circuit = plan->tracer.circuit;
    const Group *group = &plan->groups.items[group_index];
    const Item *items = plan->items.items;
    Block *block = circuit->nodes.items[index].block;
    ARRAY(uint16_t) outputs = {0};
    IndexList nets = {0};
    for (uint32_t i = 0; i < block->latch_count; i++) {
        const Link *link = &plan->links.items[items[group->latches.items[i]].first_link];
        array_push(&outputs, (uint16_t)(block_first_gate(block) + items[link->item].member));
    }
    for (uint32_t i = 0; i < block->gate_count; i++) {
        const uint32_t net = heard_net(circuit, &items[group->gates.items[i]]);
        if (net == NO_INDEX)
            continue;
        claim(circuit, net, index);
        array_push(&nets, net);
        array_push(&outputs, (uint16_t)(block_first_gate(block) + i));
    }
    block->export_nets = nets.items;
    block->export_count = (uint32_t)nets.count;
    array_push(drafts, (Draft){block, outputs.items});
    block->inputs = mem_alloc(block_first_gate(block) + 2 * outputs.count + 3 * (size_t)PADDING, 1);
    block->outputs = block->inputs + block_first_gate(block) + PADDING;
    block->pending = block->outputs + outputs.count + PADDING;
    block->exported = block->pending + block->latch_count;
    memset(block->exported, 2, block->export_count); // unlike either value, so all go out at first
    fill_latches(plan, group, index);
}

static uint32_t level_needed(const Circuit *circuit, const Node *node)
{
    uint32_t level = 0;
    for (uint32_t i = 0; i < node->feed_count; i++) {
        const uint32_t maker = circuit->nets.items[node->feeds[i].net].maker;
        if (!node->feeds[i].is_late && maker != NO_INDEX && circuit->nodes.items[maker].level >= level)
            level = circuit->nodes.items[maker].level + 1;
    }
    return level;
}

// The older nodes among its listeners go on the heap by the levels that they had, which are in order.
static void raise_listeners(Circuit *circuit, uint32_t index, IndexList *nets)
{
    const uint32_t level = circuit->nodes.items[index].level;
    nets->count = 0;
    node_list_outputs(&circuit->nodes.items[index], nets);
    for (size_t i = 0; i < nets->count; i++) {
        const Net *net = &circuit->nets.items[nets->items[i]];
        for (uint32_t j = 0; j < net->listener_count; j++) {
            Node *listener = &circuit->nodes.items[net->listeners[j].node];
            if (net->listeners[j].is_late || listener->level > level)
                continue;
            if (!(listener->flags & NODE_IS_DOWNSTREAM))
                heap_push(circuit, (uint64_t)listener->level << 32 | net->listeners[j].node);
            listener->flags |= NODE_IS_DOWNSTREAM;
            listener->level = level + 1;
        }
    }
}

static void assign_levels(Circuit *circuit, const Built *built, size_t count)
{
    // Nodes that are dirty wait aside, as their keys on the heap would go stale.
    IndexList dirty = {0}, nets = {0};
    for (size_t i = 0; i < circuit->dirty.count; i++)
        array_push(&dirty, (uint32_t)circuit->dirty.items[i]);
    circuit->dirty.count = 0;
    for (size_t i = 0; i < count; i++)
        circuit->nodes.items[built[i].node].level =
            level_needed(circuit, &circuit->nodes.items[built[i].node]);
    for (size_t i = 0; i < count; i++)
        raise_listeners(circuit, built[i].node, &nets);
    while (circuit->dirty.count) {
        const uint32_t node = (uint32_t)heap_pop(circuit);
        circuit->nodes.items[node].flags &= (uint8_t)~NODE_IS_DOWNSTREAM;
        raise_listeners(circuit, node, &nets);
    }
    for (size_t i = 0; i < dirty.count; i++)
        heap_push(circuit, (uint64_t)circuit->nodes.items[dirty.items[i]].level << 32 | dirty.items[i]);
    array_free(&dirty);
    array_free(&nets);
}

static int compare_ranks(const void *a, const void *b)
{
    return COMPARE(((const Built *)a)->rank, ((const Built *)b)->rank);
}

// Every net that a gate of the plan could make is loose by now.
static void note_nets(Plan *plan)
{
    const Circuit *circuit = plan->tracer.circuit;
    for (size_t i = 0; i < circuit->loose_nets.count; i++) {
        const uint32_t item = index_of_brick(
            &plan->first_items, (BrickId)(circuit->nets.items[circuit->loose_nets.items[i]].key >> 32));
        if (item != NO_INDEX)
            plan->items.items[item].has_net = true;
    }
}

void plan_build(Plan *plan)
{
    Circuit *circuit = plan->tracer.circuit;
    ARRAY(Built) built = {0};
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        const uint64_t stage = plan->items.items[plan->groups.items[i].gates.items[0]].stage;
        const Built block = {stage << 33 | i, build_block(plan, i), i};
        array_push(&built, block);
    }
    for (uint32_t i = 0; i < plan->items.count; i++) {
        const Item *item = &plan->items.items[i];
        if (item->kind == ITEM_LOGIC || item->kind == ITEM_LATCH)
            continue;
        const Built node = {(uint64_t)item->stage << 33 | (uint64_t)1 << 32 | i, build_node(plan, i),
                            NO_INDEX};
        array_push(&built, node);
    }
    note_nets(plan);
    DraftList drafts = {0};
    for (size_t i = 0; i < built.count; i++) {
        if (built.items[i].group != NO_INDEX)
            finish_block(plan, built.items[i].group, built.items[i].node, &drafts);
        else if (circuit->nodes.items[built.items[i].node].kind == NODE_GATE)
            finish_gate(circuit, built.items[i].node);
    }
    compile_drafts(&drafts, plan->items.count);
    array_sort(&built, compare_ranks);
    assign_levels(circuit, built.items, built.count);
    for (size_t i = 0; i < built.count; i++)
        engine_mark(circuit, built.items[i].node);
    circuit->counts.compiled += plan->items.count;
    array_free(&built);
}
