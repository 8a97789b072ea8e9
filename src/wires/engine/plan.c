// Reads the gates and wires of bricks, and puts them in order.
#include "wires/engine/plan.h"

#include "wires/gate_fields.h"
#include "wires/gate_names.h"
#include "wires/gates/device.h"

#include <stdio.h>
#include <string.h>

void plan_keep(Plan *plan, BrickId brick, Setup *setup, GateState *state)
{
    setup->references++;
    map_put(&plan->kept_places, net_key(brick, setup->type, 0), (uint32_t)plan->kept.count);
    array_push(&plan->kept, (KeptState){brick, setup, state});
}

// An edit of a field that holds state sets that state.
static GateState *state_for(Plan *plan, BrickId brick, const Setup *setup)
{
    const uint32_t place = map_get(&plan->kept_places, net_key(brick, setup->type, 0));
    GateState *state = plan->stored ? stored_state(plan->stored, plan->tracer.world, brick, setup) : NULL;
    if (place != MAP_NONE &&
        !gate_state_fields_differ(setup->gate, plan->kept.items[place].setup->data, setup->data)) {
        state = plan->kept.items[place].state;
        plan->kept.items[place].state = NULL;
    }
    return state ? state : gate_read_state(setup->gate, setup->data);
}

static PortPlace place_entered(const Plan *plan, const Gate *gate, const Wire *wire)
{
    const PortPlace place =
        gate ? engine_port_of(plan->tracer.circuit, wire->target_component, wire->target_port, false)
             : (PortPlace){-1, -1};
    return place.index >= 0 && gate->inputs[place.index].is_setting ? (PortPlace){-1, -1} : place;
}

// In the builds that spelt the port ENTITY, a gate had no Exec: it ran when it was handed somebody. A device
// goes on naming its latest user, so there it is each new use that counts.
static void add_implied_exec(Plan *plan, const Fittings *fittings, Name type)
{
    Circuit *circuit = plan->tracer.circuit;
    for (const Wire *wire = fittings->wires.items; wire < array_end(&fittings->wires); wire++) {
        if (wire->target_component != type ||
            strcmp(catalog_text(circuit->catalog, wire->target_port), "ENTITY") != 0)
            continue;
        Source source = trace_wire(&plan->tracer, wire);
        const Gate *giver = source.brick ? engine_gate_of(circuit, source.component) : NULL;
        if (giver && giver->role == ROLE_DEVICE && source.output == port_find(giver->outputs, "Character"))
            source.output = DEVICE_IS_ON;
        array_push(&plan->links, (Link){source, NO_INDEX, 0, -1, false});
    }
}

// Returns how many wires enter its ports.
static size_t add_gate(Plan *plan, Item item, const Fittings *fittings, const Component *component,
                       const Gate *gate)
{
    Circuit *circuit = plan->tracer.circuit;
    if (route_wire(circuit, fittings, component->type) &&
        (gate->variant != ROUTE_OUTPUT_PIN || fittings->listeners.count)) {
        // Followed for the sake of finding rings that nothing reads.
        trace(&plan->tracer, (Outlet){item.brick, component->type, gate->outputs[0].name});
        return 1;
    }
    item.setup = setup_acquire(circuit, gate, component);
    item.state = gate_has_state(gate) ? state_for(plan, item.brick, item.setup) : NULL;
    item.first_link = (uint32_t)plan->links.count;
    item.is_alone = fittings->components.count == 1;
    unsigned wired = 0;
    bool has_parts = false;
    for (int pass = 0; pass <= has_parts; pass++)
        for (size_t i = 0; i < fittings->wires.count; i++) {
            const Wire *wire = &fittings->wires.items[i];
            const PortPlace place =
                place_entered(plan, wire->target_component == component->type ? gate : NULL, wire);
            item.is_alone &= place.index >= 0 && place.part < 0 && !(wired >> place.index & 1);
            has_parts |= place.part >= 0;
            if (place.index < 0 || (place.part >= 0) != pass)
                continue;
            wired |= 1U << place.index;
            const Link link = {trace_wire(&plan->tracer, wire), NO_INDEX, (uint8_t)place.index,
                               (int8_t)place.part, gate->inputs[place.index].is_late};
            array_push(&plan->links, link);
        }
    item.kind = gate->role == ROLE_LOGIC && item.is_alone ? ITEM_LOGIC : ITEM_GATE;
    array_push(&plan->items, item);
    const size_t entering = plan->links.count - item.first_link;
    if (gate->inputs[0].type == SIGNAL_EXEC && !(wired & 1))
        add_implied_exec(plan, fittings, component->type);
    return entering;
}

static int compare_targets(const void *first, const void *second)
{
    const Wire *a = *(const Wire *const *)first, *b = *(const Wire *const *)second;
    if (a->target_component != b->target_component)
        return COMPARE(a->target_component, b->target_component);
    return a->target_port != b->target_port ? COMPARE(a->target_port, b->target_port) : COMPARE(a, b);
}

// A wire into anything but a gate's port sets the field of that name.
static void add_properties(Plan *plan, Item item, const Fittings *fittings)
{
    ARRAY(const Wire *) wires = {0};
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        const Gate *gate = engine_gate_of(plan->tracer.circuit, wire->target_component);
        if (fittings_find(fittings, wire->target_component) && place_entered(plan, gate, wire).index < 0 &&
            (!gate || gate->role == ROLE_DEVICE))
            array_push(&wires, wire);
    }
    array_sort(&wires, compare_targets);
    item.kind = ITEM_PROPERTY;
    bool is_open = false;
    for (size_t i = 0; i < wires.count; i++) {
        const Wire *wire = wires.items[i];
        Source source = trace_wire(&plan->tracer, wire);
        if (!fittings_find(tracer_fittings(&plan->tracer, source.brick), source.component))
            source.brick = 0;
        is_open = is_open && wire->target_component == item.wire->target_component &&
                  wire->target_port == item.wire->target_port;
        if (!source.brick) // what we cannot run yet leaves the field as it is
            continue;
        if (!is_open) {
            item.wire = wire;
            item.first_link = (uint32_t)plan->links.count;
            array_push(&plan->items, item);
            is_open = true;
        }
        array_push(&plan->links, (Link){source, NO_INDEX, 0, -1, false});
    }
    array_free(&wires);
}

void plan_add_brick(Plan *plan, BrickPlace place, const Fittings *fittings)
{
    const BrickId brick = place.cell->ids[place.row];
    if (map_get(&plan->tracer.circuit->tangled_grids, place.grid) != MAP_NONE)
        return;
    const Item item = {.brick = brick, .owner = place.cell->traits[place.row].owner};
    const uint32_t first = (uint32_t)plan->items.count;
    size_t wires = 0;
    for (size_t i = 0; i < fittings->components.count; i++) {
        const Component *component = &fittings->components.items[i];
        const Gate *gate = engine_gate_of(plan->tracer.circuit, component->type);
        if (gate)
            wires += add_gate(plan, item, fittings, component, gate);
    }
    if (wires < fittings->wires.count)
        add_properties(plan, item, fittings);
    if (plan->items.count > first)
        index_brick(&plan->first_items, brick, first);
}

static uint32_t item_of(const Plan *plan, Source source)
{
    for (size_t i = index_of_brick(&plan->first_items, source.brick);
         i < plan->items.count && plan->items.items[i].brick == source.brick; i++)
        if (plan->items.items[i].kind != ITEM_PROPERTY &&
            plan->items.items[i].setup->type == source.component)
            return (uint32_t)i;
    return NO_INDEX;
}

void add_fault(Circuit *circuit, const World *world, IndexList bricks, const char *what)
{
    Brick first = {0};
    world_get(world, bricks.items[0], &first);
    Fault fault = {{.owner = first.traits.owner, .brick = bricks.items[0]}, bricks};
    snprintf(fault.notice.message, sizeof fault.notice.message, "%s (at %d, %d, %d) is switched off", what,
             first.position.x, first.position.y, first.position.z);
    array_push(&circuit->faults, fault);
}

// Its items are `count` from `first` on.
static void switch_off(Plan *plan, const uint32_t *first, size_t count)
{
    enum { NAMED = 4 };
    char what[CIRCUIT_MESSAGE_BYTES * 3 / 4];
    int size = snprintf(what, sizeof what, "a cycle with no buffer, through");
    IndexList bricks = {0};
    for (size_t i = 0; i < count; i++) {
        Item *item = &plan->items.items[first[i]];
        item->kind = ITEM_OFF;
        array_push(&bricks, item->brick);
        if (i < NAMED)
            size += snprintf(what + size, sizeof what - (size_t)size, "%s %.28s", i ? "," : "",
                             gate_title(item->setup->gate).text);
    }
    if (count > NAMED)
        snprintf(what + size, sizeof what - (size_t)size, " and %zu more", count - NAMED);
    add_fault(plan->tracer.circuit, plan->tracer.world, bricks, what);
}

void plan_order(Plan *plan)
{
    Graph graph = {0};
    array_reserve(&graph.needs, plan->links.count + 1);
    for (size_t i = 0; i < plan->links.count; i++) {
        Link *link = &plan->links.items[i];
        link->item = item_of(plan, link->source);
        array_push(&graph.needs, link->is_late ? NO_INDEX : link->item);
    }
    for (size_t i = 0; i < plan->items.count; i++)
        array_push(&graph.starts, plan->items.items[i].first_link);
    array_push(&graph.starts, (uint32_t)plan->links.count);
    const GraphOrder order = graph_order(&graph);
    graph_free(&graph);
    for (size_t i = 0, end; i < plan->items.count; i = end) {
        const uint32_t knot = order.knot[order.order[i]];
        for (end = i + 1;
             knot != NO_INDEX && end < plan->items.count && order.knot[order.order[end]] == knot;)
            end++;
        if (knot != NO_INDEX)
            switch_off(plan, order.order + i, end - i);
    }
    free(order.knot);
    plan->order = order.order;
    if (plan->tracer.ring.count) {
        add_fault(plan->tracer.circuit, plan->tracer.world, plan->tracer.ring,
                  "a cycle of rerouters and pins");
        plan->tracer.ring = (IndexList){0};
    }
}

void plan_free(Plan *plan)
{
    Circuit *circuit = plan->tracer.circuit;
    for (size_t i = 0; i < plan->kept.count; i++) {
        gate_state_destroy(plan->kept.items[i].state);
        setup_release(circuit, plan->kept.items[i].setup);
    }
    for (size_t i = 0; i < plan->items.count; i++) {
        gate_state_destroy(plan->items.items[i].state);
        if (plan->items.items[i].kind != ITEM_PROPERTY)
            setup_release(circuit, plan->items.items[i].setup);
    }
    for (size_t i = 0; i < plan->groups.count; i++) {
        array_free(&plan->groups.items[i].gates);
        array_free(&plan->groups.items[i].latches);
    }
    tracer_free(&plan->tracer);
    array_free(&plan->kept);
    map_free(&plan->kept_places);
    array_free(&plan->items);
    array_free(&plan->links);
    id_table_free(&plan->first_items);
    free(plan->order);
    array_free(&plan->groups);
}
