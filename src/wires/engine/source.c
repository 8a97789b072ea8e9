#include "wires/engine/source.h"

#include "wires/gate_names.h"

const Fittings *tracer_fittings(Tracer *tracer, BrickId brick)
{
    if (!world_find_near(tracer->world, brick, &tracer->near)) {
        tracer->near = (BrickPlace){0};
        return NULL;
    }
    const Map *tangled = &tracer->circuit->tangled_grids;
    return tangled->count && map_get(tangled, tracer->near.grid) != MAP_NONE
               ? NULL
               : cell_fittings(tracer->near.cell, tracer->near.row);
}

const Wire *route_wire(Circuit *circuit, const Fittings *fittings, Name component)
{
    const Gate *gate = engine_gate_of(circuit, component);
    if (!gate || gate->role != ROLE_ROUTE)
        return NULL;
    const Wire *only = NULL;
    for (size_t i = 0; i < fittings->wires.count; i++) {
        const Wire *wire = &fittings->wires.items[i];
        if (wire->target_component != component)
            continue;
        const PortPlace place = engine_port_of(circuit, component, wire->target_port, false);
        if (place.index == 0 && (only || place.part >= 0))
            return NULL;
        only = place.index == 0 ? wire : only;
    }
    return only;
}

static Outlet outlet_of(const Tracer *tracer, const Wire *wire)
{
    return (Outlet){wire->source, wire->source_component,
                    catalog_text(tracer->circuit->catalog, wire->source_port)};
}

// One step back. `next` is the wire to go on by, if the outlet is a route's.
static Source source_at(Tracer *tracer, Outlet outlet, const Wire **next)
{
    *next = NULL;
    const Gate *gate = engine_gate_of(tracer->circuit, outlet.component);
    const Fittings *fittings = gate ? tracer_fittings(tracer, outlet.brick) : NULL;
    if (!fittings || !fittings_find(fittings, outlet.component))
        return (Source){0};
    const PortPlace place = port_locate(gate->outputs, outlet.port);
    if (place.index < 0)
        return (Source){0};
    *next = route_wire(tracer->circuit, fittings, outlet.component);
    return (Source){outlet.brick, outlet.component, (int8_t)place.index, (int8_t)place.part};
}

Source trace(Tracer *tracer, Outlet outlet)
{
    // Each route on the way is noted with the part that was asked of it, and then learns the answer.
    const size_t first = tracer->routes.count;
    const Wire *next;
    Source source = source_at(tracer, outlet, &next);
    while (next) {
        const uint64_t key = net_key(source.brick, source.component, 0);
        const uint32_t place = map_get(&tracer->route_places, key);
        if (place != MAP_NONE) {
            for (size_t i = place; place >= first && i < tracer->routes.count; i++)
                array_push(&tracer->ring, tracer->routes.items[i].brick);
            const int8_t part = source.part;
            source = place >= first ? (Source){0} : tracer->routes.items[place];
            source.part = source.part < 0 ? part : source.part;
            break;
        }
        map_put(&tracer->route_places, key, (uint32_t)tracer->routes.count);
        array_push(&tracer->routes, source);
        source = source_at(tracer, outlet_of(tracer, next), &next);
    }
    for (size_t i = tracer->routes.count; i-- > first;) {
        const int8_t part = tracer->routes.items[i].part;
        tracer->routes.items[i] = source;
        source.part = source.part < 0 ? part : source.part;
    }
    return source;
}

Source trace_wire(Tracer *tracer, const Wire *wire)
{
    const Gate *gate = engine_gate_of(tracer->circuit, wire->source_component);
    if (gate && gate->role == ROLE_ROUTE)
        return trace(tracer, outlet_of(tracer, wire));
    const PortPlace place = engine_port_of(tracer->circuit, wire->source_component, wire->source_port, true);
    return place.index < 0
               ? (Source){0}
               : (Source){wire->source, wire->source_component, (int8_t)place.index, (int8_t)place.part};
}

void tracer_free(Tracer *tracer)
{
    map_free(&tracer->route_places);
    array_free(&tracer->routes);
    array_free(&tracer->ring);
}
