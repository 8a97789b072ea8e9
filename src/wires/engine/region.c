// Finds what an edit touches, and takes it out of the circuit.
//
// That is the edited bricks, those that they feed, the blocks that any of them are in, and every node on a
// path from one of these to another. No path then leaves the region and comes back, so it compiles by itself.
#include "base/dense_map.h"
#include "wires/engine/plan.h"

typedef struct {
    Plan *plan;
    Circuit *circuit;
    IndexList bricks, doomed;
    DenseMap has_brick;
    IndexList makers; // nodes that the region will read
} Region;

static void doom(Region *region, uint32_t index)
{
    Node *node = &region->circuit->nodes.items[index];
    if (!(node->flags & NODE_IS_DOOMED))
        array_push(&region->doomed, index);
    node->flags |= NODE_IS_DOOMED;
}

// False if it is in already.
static bool add_brick(Region *region, BrickId brick)
{
    uint32_t *has = dense_slot(&region->has_brick, brick);
    if (*has != MAP_NONE)
        return false;
    *has = 1;
    array_push(&region->bricks, brick);
    for (uint32_t node = index_of_brick(&region->circuit->first_nodes, brick); node != NO_INDEX;
         node = region->circuit->nodes.items[node].next_of_brick)
        doom(region, node);
    return true;
}

static bool has_role(Circuit *circuit, const Fittings *fittings, GateRole role)
{
    for (size_t i = 0; fittings && i < fittings->components.count; i++) {
        const Gate *gate = engine_gate_of(circuit, fittings->components.items[i].type);
        if (gate && gate->role == role)
            return true;
    }
    return false;
}

static void add_listeners(Region *region)
{
    const size_t edited = region->bricks.count;
    for (size_t i = 0; i < region->bricks.count; i++) {
        const Fittings *fittings = tracer_fittings(&region->plan->tracer, region->bricks.items[i]);
        if (i < edited || has_role(region->circuit, fittings, ROLE_ROUTE))
            for (size_t j = 0; fittings && j < fittings->listeners.count; j++)
                add_brick(region, fittings->listeners.items[j]);
    }
}

// A block has to give out what it did not before, and a buffer may join it as a latch.
static void add_sources(Region *region)
{
    Circuit *circuit = region->circuit;
    for (size_t i = 0; i < region->bricks.count; i++) {
        const Fittings *fittings = tracer_fittings(&region->plan->tracer, region->bricks.items[i]);
        for (size_t j = 0; fittings && j < fittings->wires.count; j++) {
            const Source source = trace_wire(&region->plan->tracer, &fittings->wires.items[j]);
            const uint32_t node = index_of_brick(&circuit->first_nodes, source.brick),
                           net = map_get(&circuit->net_places,
                                         net_key(source.brick, source.component, source.output));
            if (node != NO_INDEX && circuit->nodes.items[node].kind == NODE_BLOCK &&
                (net == MAP_NONE || has_role(circuit, fittings, ROLE_BUFFER)))
                doom(region, node);
            else if (net != MAP_NONE && circuit->nets.items[net].maker != NO_INDEX)
                array_push(&region->makers, circuit->nets.items[net].maker);
        }
    }
}

static void list_makers(const Circuit *circuit, const Node *node, IndexList *makers)
{
    for (uint32_t i = 0; i < node->feed_count; i++)
        if (!node->feeds[i].is_late && circuit->nets.items[node->feeds[i].net].maker != NO_INDEX)
            array_push(makers, circuit->nets.items[node->feeds[i].net].maker);
}

// From the doomed node at `first` on.
static void add_bricks_of_doomed(Region *region, size_t first)
{
    for (size_t i = first; i < region->doomed.count; i++) {
        const Node *node = &region->circuit->nodes.items[region->doomed.items[i]];
        list_makers(region->circuit, node, &region->makers);
        add_brick(region, node->brick);
        for (uint32_t j = 0; node->kind == NODE_BLOCK && j < node->block->gate_count; j++)
            add_brick(region, node->block->bricks[j]);
        for (uint32_t j = 0; node->kind == NODE_BLOCK && j < node->block->latch_count; j++)
            add_brick(region, node->block->latches[j].brick);
    }
}

// Flags and lists the nodes that the doomed lead to, as far as the level of the highest maker.
static void mark_downstream(Region *region, IndexList *marked)
{
    Node *nodes = region->circuit->nodes.items;
    uint32_t highest = 0;
    for (size_t i = 0; i < region->makers.count; i++) {
        const Node *maker = &nodes[region->makers.items[i]];
        if (!(maker->flags & NODE_IS_DOOMED) && maker->level > highest)
            highest = maker->level;
    }
    IndexList nets = {0};
    for (size_t i = 0; i < region->doomed.count; i++)
        node_list_outputs(&nodes[region->doomed.items[i]], &nets);
    while (nets.count) {
        const Net *net = &region->circuit->nets.items[nets.items[--nets.count]];
        for (uint32_t i = 0; i < net->listener_count; i++) {
            Node *node = &nodes[net->listeners[i].node];
            if (net->listeners[i].is_late || node->level > highest ||
                node->flags & (NODE_IS_DOOMED | NODE_IS_DOWNSTREAM))
                continue;
            node->flags |= NODE_IS_DOWNSTREAM;
            array_push(marked, net->listeners[i].node);
            node_list_outputs(node, &nets);
        }
    }
    array_free(&nets);
}

static void doom_those_between(Region *region)
{
    Node *nodes = region->circuit->nodes.items;
    IndexList marked = {0};
    mark_downstream(region, &marked);
    for (size_t i = 0; i < region->makers.count; i++) {
        const uint32_t maker = region->makers.items[i];
        if ((nodes[maker].flags & (NODE_IS_DOOMED | NODE_IS_DOWNSTREAM)) == NODE_IS_DOWNSTREAM) {
            doom(region, maker);
            list_makers(region->circuit, &nodes[maker], &region->makers);
        }
    }
    for (size_t i = 0; i < marked.count; i++)
        nodes[marked.items[i]].flags &= (uint8_t)~NODE_IS_DOWNSTREAM;
    array_free(&marked);
}

static void keep_state(Plan *plan, const Node *node)
{
    if (node->kind == NODE_GATE && node->state)
        plan_keep(plan, node->brick, node->setup, node_copy_state(plan->tracer.circuit, node));
    for (uint32_t i = 0; node->kind == NODE_BLOCK && i < node->block->latch_count; i++)
        plan_keep(plan, node->block->latches[i].brick, node->block->latches[i].setup,
                  block_latch_state(node->block, i));
}

static void drop_freed(const Circuit *circuit, IndexList *nodes)
{
    size_t kept = 0;
    for (size_t i = 0; i < nodes->count; i++)
        if (circuit->nodes.items[nodes->items[i]].kind != NODE_FREE)
            nodes->items[kept++] = nodes->items[i];
    nodes->count = kept;
}

static void remove_doomed(Region *region)
{
    Circuit *circuit = region->circuit;
    for (size_t i = 0; i < region->doomed.count; i++) {
        keep_state(region->plan, &circuit->nodes.items[region->doomed.items[i]]);
        node_destroy(circuit, region->doomed.items[i]);
    }
    nets_forget_doomed(circuit);
    IndexList *lists[] = {&circuit->waking, &circuit->sampling, &circuit->devices, &circuit->receivers};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        drop_freed(circuit, lists[i]);
    for (size_t i = circuit->soon.count; i--;)
        if (circuit->nodes.items[circuit->soon.items[i].node].kind == NODE_FREE)
            array_remove_unordered(&circuit->soon, i);
}

void plan_region(Plan *plan, const BrickId *bricks, size_t count)
{
    Region region = {.plan = plan, .circuit = plan->tracer.circuit};
    for (size_t i = 0; i < count; i++)
        add_brick(&region, bricks[i]);
    add_listeners(&region);
    add_sources(&region);
    for (size_t done = 0; done < region.doomed.count;) {
        add_bricks_of_doomed(&region, done);
        done = region.doomed.count;
        doom_those_between(&region);
    }
    remove_doomed(&region);
    for (size_t i = 0; i < region.bricks.count; i++) {
        const Fittings *fittings = tracer_fittings(&plan->tracer, region.bricks.items[i]);
        if (fittings)
            plan_add_brick(plan, plan->tracer.near, fittings);
    }
    array_free(&region.bricks);
    array_free(&region.doomed);
    array_free(&region.makers);
    dense_free(&region.has_brick);
}
