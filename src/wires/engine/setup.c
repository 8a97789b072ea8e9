#include "base/hash.h"
#include "wires/engine/engine.h"
#include "wires/gate_fields.h"
#include "wires/gate_names.h"

const Gate *engine_gate_of(Circuit *circuit, Name type)
{
    while (circuit->types.count <= type)
        array_push(&circuit->types, (KnownType){0});
    KnownType *known = &circuit->types.items[type];
    if (!known->is_known)
        *known = (KnownType){true, gate_find(catalog_text(circuit->catalog, type))};
    return known->gate;
}

PortPlace engine_port_of(Circuit *circuit, Name type, Name port, bool is_output)
{
    const uint64_t key = (uint64_t)type << 32 | port << 2 | (is_output ? 3U : 1U);
    KnownPort *known = &circuit->ports[(hash_u64(key) >> 32) % KNOWN_PORTS];
    if (known->key != key) {
        const Gate *gate = engine_gate_of(circuit, type);
        *known = (KnownPort){key, gate ? port_locate(is_output ? gate->outputs : gate->inputs,
                                                     catalog_text(circuit->catalog, port))
                                       : (PortPlace){-1, -1}};
    }
    return known->place;
}

// Addresses have 47 bits, of which the last 3 are zero, and names have 20.
static uint64_t key_of(Name type, const Blob *data)
{
    return (uint64_t)(uintptr_t)data >> 3 | (uint64_t)type << 44;
}

Setup *setup_acquire(Circuit *circuit, const Gate *gate, const Component *component)
{
    const uint64_t key = key_of(component->type, component->data);
    const uint32_t place = map_get(&circuit->setup_places, key);
    if (place != MAP_NONE) {
        circuit->setups.items[place]->references++;
        return circuit->setups.items[place];
    }
    const int count = port_count(gate->inputs);
    Setup *setup = mem_alloc(1, sizeof *setup + (size_t)count * sizeof(Signal));
    *setup =
        (Setup){gate, component->type, blob_retain(component->data), 1, count, port_count(gate->outputs)};
    Signal inputs[GATE_MAX_INPUTS];
    gate_read_inputs(gate, component->data, inputs);
    for (int i = 0; i < count; i++)
        setup->inputs[i] = inputs[i];
    map_put(&circuit->setup_places, key, (uint32_t)circuit->setups.count);
    array_push(&circuit->setups, setup);
    return setup;
}

void setup_release(Circuit *circuit, Setup *setup)
{
    if (!setup || --setup->references)
        return;
    const uint64_t key = key_of(setup->type, setup->data);
    const uint32_t place = map_get(&circuit->setup_places, key);
    const Setup *last = circuit->setups.items[circuit->setups.count - 1];
    map_put(&circuit->setup_places, key_of(last->type, last->data), place);
    map_remove(&circuit->setup_places, key);
    array_remove_unordered(&circuit->setups, place);
    for (int i = 0; i < setup->input_count; i++)
        signal_release(&setup->inputs[i]);
    blob_release(setup->data);
    free(setup);
}
