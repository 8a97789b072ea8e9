// Making, updating and ending a circuit.
#include "wires/engine/plan.h"
#include "wires/fitted.h"

static void compile(Plan *plan)
{
    Circuit *circuit = plan->tracer.circuit;
    plan_order(plan);
    plan_group(plan);
    plan_build(plan);
    plan_free(plan);
    for (size_t i = 0; i < circuit->loose_nets.count; i++)
        if (!circuit->nets.items[circuit->loose_nets.items[i]].is_made)
            net_set(circuit, circuit->loose_nets.items[i], (Signal){0});
    for (size_t i = 0; i < circuit->accounts.count; i++)
        circuit->accounts.items[i].spent = 0;
    circuit->is_updating = true;
    engine_settle(circuit);
    circuit->is_updating = false;
    nets_sweep(circuit);
}

Circuit *circuit_create(const World *world, uint64_t budget)
{
    Circuit *circuit = NEW(Circuit);
    circuit->catalog = catalog_retain(world_catalog(world));
    circuit->budget = budget;
    array_push(&circuit->nets, (Net){.maker = NO_INDEX});
    find_tangled_chips(circuit, world);
    StoredStates stored = stored_states_open(circuit, world);
    Plan plan = {.tracer = {.circuit = circuit, .world = world}, .stored = &stored};
    for (FittedWalk walk = {.world = world}; fitted_next(&walk);) {
        plan.tracer.near = walk.place;
        plan_add_brick(&plan, walk.place, walk.fittings);
    }
    compile(&plan);
    map_free(&stored.places);
    return circuit;
}

// Appends their bricks.
static void clear_faults(Circuit *circuit, IndexList *bricks)
{
    for (size_t i = 0; i < circuit->faults.count; i++) {
        IndexList *own = &circuit->faults.items[i].bricks;
        for (size_t j = 0; bricks && j < own->count; j++)
            array_push(bricks, own->items[j]);
        array_free(own);
    }
    circuit->faults.count = 0;
}

static void circuit_update(Circuit *circuit, const World *world, const BrickId *bricks, size_t count)
{
    if (!count)
        return;
    IndexList touched = {0};
    bool may_tangle = circuit->tangled_grids.count;
    circuit->counts.updates++;
    for (size_t i = 0; i < count; i++) {
        BrickPlace place;
        const Fittings *fittings =
            world_find(world, bricks[i], &place) ? cell_fittings(place.cell, place.row) : NULL;
        const uint32_t node = index_of_brick(&circuit->first_nodes, bricks[i]);
        if (fittings || node != NO_INDEX)
            circuit_resume(circuit,
                           fittings ? place.cell->traits[place.row].owner : circuit->nodes.items[node].owner);
        // A chip in the main grid is as shallow as can be.
        may_tangle |= fittings && fittings->chip_grid && place.grid != GRID_MAIN;
        array_push(&touched, bricks[i]);
    }
    // What waits to be settled does so after the edit, which may have mended it.
    IndexList waiting = {0};
    while (circuit->dirty.count) {
        const uint32_t node = (uint32_t)circuit->dirty.items[--circuit->dirty.count];
        circuit->nodes.items[node].flags &= (uint8_t)~NODE_IS_DIRTY;
        array_push(&waiting, node);
    }
    clear_faults(circuit, &touched);
    if (may_tangle)
        find_tangled_chips(circuit, world);
    for (size_t i = 0; circuit->faults.count && i < circuit->faults.items[0].bricks.count; i++)
        array_push(&touched, circuit->faults.items[0].bricks.items[i]);
    Plan plan = {.tracer = {.circuit = circuit, .world = world}};
    plan_region(&plan, touched.items, touched.count);
    for (size_t i = 0; i < waiting.count; i++)
        if (circuit->nodes.items[waiting.items[i]].kind != NODE_FREE)
            engine_mark(circuit, waiting.items[i]);
    compile(&plan);
    array_free(&waiting);
    array_free(&touched);
}

void circuit_follow(Circuit *circuit, const World *world, const Delta *delta)
{
    IndexList touched = {0};
    for (size_t i = 0; i < delta->bricks.count; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        if ((brick->before.fittings || brick->after.fittings) &&
            (brick_differences(&brick->before, &brick->after) & ~(unsigned)ASPECT_PAINT ||
             brick->before.brick.traits.owner != brick->after.brick.traits.owner))
            array_push(&touched, brick->id);
    }
    circuit_update(circuit, world, touched.items, touched.count);
    array_free(&touched);
}

void circuit_destroy(Circuit *circuit)
{
    if (!circuit)
        return;
    for (uint32_t i = 0; i < circuit->nodes.count; i++)
        if (circuit->nodes.items[i].kind != NODE_FREE)
            node_destroy(circuit, i);
    for (size_t i = 0; i < circuit->nets.count; i++) {
        signal_release(&circuit->nets.items[i].value);
        free(circuit->nets.items[i].listeners);
    }
    for (size_t i = 0; i < circuit->changes.count; i++)
        signal_release(&circuit->changes.items[i].value);
    clear_faults(circuit, NULL);
    circuit_clear_effects(circuit);
    void *const arrays[] = {
        circuit->types.items,         circuit->setups.items,        circuit->nodes.items,
        circuit->nets.items,          circuit->free_nodes.items,    circuit->free_nets.items,
        circuit->loose_nets.items,    circuit->devices.items,       circuit->receivers.items,
        circuit->faults.items,        circuit->dirty.items,         circuit->waking.items,
        circuit->sampling.items,      circuit->fired.items,         circuit->scratch.items,
        circuit->changes.items,       circuit->given.items,         circuit->soon.items,
        circuit->stack.items,         circuit->accounts.items,      circuit->effects.properties.items,
        circuit->effects.texts.items, circuit->effects.pauses.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    map_free(&circuit->setup_places);
    map_free(&circuit->net_places);
    map_free(&circuit->tangled_grids);
    id_table_free(&circuit->first_nodes);
    map_free(&circuit->latch_places);

    catalog_release(circuit->catalog);
    free(circuit);
}

CircuitCounts circuit_counts(const Circuit *circuit)
{
    return circuit->counts;
}

const CircuitEffects *circuit_effects(const Circuit *circuit)
{
    return &circuit->effects;
}

void circuit_clear_effects(Circuit *circuit)
{
    CircuitEffects *effects = &circuit->effects;
    for (size_t i = 0; i < effects->properties.count; i++)
        signal_release(&effects->properties.items[i].value);
    for (size_t i = 0; i < effects->texts.count; i++)
        signal_release(&effects->texts.items[i].text);
    effects->properties.count = effects->texts.count = effects->pauses.count = 0;
}

size_t circuit_fault_count(const Circuit *circuit)
{
    return circuit->faults.count;
}

const CircuitNotice *circuit_fault_at(const Circuit *circuit, size_t index)
{
    return &circuit->faults.items[index].notice;
}
