#include "wires/judge.h"

#include "base/map.h"
#include "wires/fitted.h"
#include "wires/ports.h"

#include <stdio.h>

typedef struct {
    BrickId brick;
    Name component;
} Part;

// The gates upstream of the new wires, in the world as it would be.
typedef struct {
    const World *world;
    const Delta *delta;
    const Catalog *catalog;
    ARRAY(const Gate *) gates;
    Map gate_places; // by the name of a type
    ARRAY(Part) parts;
    Map part_places;
    struct {
        IndexList sources, targets; // parts
    } added;
} Case;

static const Fittings *fittings_after(const Case *trial, BrickId brick)
{
    const BrickDelta *change = trial->delta ? delta_find(trial->delta, brick) : NULL;
    return change ? change->after.fittings : fittings_of(trial->world, brick);
}

static const Gate *gate_of(Case *trial, Name type)
{
    const uint32_t place = map_get(&trial->gate_places, type + 1);
    if (place < trial->gates.count)
        return trial->gates.items[place];
    const Gate *gate = gate_find(catalog_text(trial->catalog, type));
    map_put(&trial->gate_places, type + 1, (uint32_t)trial->gates.count);
    array_push(&trial->gates, gate);
    return gate;
}

static uint32_t part_of(Case *trial, BrickId brick, Name component)
{
    const uint64_t key = (uint64_t)brick << 32 | component;
    if (map_get(&trial->part_places, key) == MAP_NONE) {
        map_put(&trial->part_places, key, (uint32_t)trial->parts.count);
        array_push(&trial->parts, (Part){brick, component});
    }
    return map_get(&trial->part_places, key);
}

static bool is_route(Case *trial, Name component)
{
    const Gate *gate = gate_of(trial, component);
    return gate && gate->role == ROLE_ROUTE;
}

static bool passes_at_once(Case *trial, const Wire *wire)
{
    const Gate *gate = gate_of(trial, wire->target_component);
    const int port =
        gate ? port_locate(gate->inputs, catalog_text(trial->catalog, wire->target_port)).index : -1;
    return port >= 0 && !gate->inputs[port].is_late && !gate->inputs[port].is_setting;
}

static SignalType type_carried(Case *trial, const Wire *wire)
{
    for (int steps = 0; wire && steps < 1024; steps++) {
        const Fittings *fittings = fittings_after(trial, wire->source);
        const Name type = wire->source_component;
        const Component *source = fittings_find(fittings, type);
        if (!source || !is_route(trial, type))
            return source ? port_type(trial->catalog, source, catalog_text(trial->catalog, wire->source_port),
                                      true)
                          : SIGNAL_NONE;
        int part;
        port_split(catalog_text(trial->catalog, wire->source_port), &part);
        if (part >= 0)
            return SIGNAL_FLOAT;
        wire = NULL;
        for (size_t i = 0; i < fittings->wires.count; i++)
            wire = fittings->wires.items[i].target_component == type ? &fittings->wires.items[i] : wire;
    }
    return SIGNAL_NONE;
}

static Err judge_types(Case *trial, const Fittings *fittings, const Wire *wire, Error *error)
{
    const Component *target = fittings_find(fittings, wire->target_component);
    const char *port = catalog_text(trial->catalog, wire->target_port);
    const SignalType from = type_carried(trial, wire),
                     to = target ? port_type(trial->catalog, target, port, false) : SIGNAL_NONE;
    if (from && to && !types_convert(from, to) && !is_route(trial, wire->target_component))
        return error_set(error, ERR_INVALID, "a wire of type %s cannot enter %s, which is of type %s",
                         signal_type_name(from), port_title(port).text, signal_type_name(to));
    for (size_t i = 0; from && to && !type_merges(to == SIGNAL_ANY ? from : to) && i < fittings->wires.count;
         i++) {
        const Wire *other = &fittings->wires.items[i];
        if (other->target_component == wire->target_component && other->target_port == wire->target_port &&
            (other->source != wire->source || other->source_port != wire->source_port ||
             other->source_component != wire->source_component))
            return error_set(error, ERR_INVALID, "%s takes one wire only of type %s", port_title(port).text,
                             signal_type_name(to == SIGNAL_ANY ? from : to));
    }
    return ERR_NONE;
}

static Err judge_brick(Case *trial, const BrickDelta *brick, Error *error)
{
    WireList added = {0};
    wires_missing_from(brick->after.fittings, brick->before.fittings, &added);
    Err result = ERR_NONE;
    for (size_t i = 0; i < added.count && !result; i++) {
        const Wire *wire = &added.items[i];
        result = judge_types(trial, brick->after.fittings, wire, error);
        if (passes_at_once(trial, wire)) {
            array_push(&trial->added.sources, part_of(trial, wire->source, wire->source_component));
            array_push(&trial->added.targets, part_of(trial, brick->id, wire->target_component));
        }
    }
    array_free(&added);
    return result;
}

static Graph graph_upstream(Case *trial)
{
    Graph graph = {0};
    for (size_t at = 0; at < trial->parts.count; at++) {
        const Part part = trial->parts.items[at];
        const Fittings *fittings = fittings_after(trial, part.brick);
        array_push(&graph.starts, (uint32_t)graph.needs.count);
        for (size_t i = 0; fittings && i < fittings->wires.count; i++) {
            const Wire *wire = &fittings->wires.items[i];
            if (wire->target_component == part.component && passes_at_once(trial, wire))
                array_push(&graph.needs, part_of(trial, wire->source, wire->source_component));
        }
    }
    array_push(&graph.starts, (uint32_t)graph.needs.count);
    return graph;
}

// The shortest way from the wire's target round to its source.
static IndexList way_round(const Graph *graph, uint32_t source, uint32_t target)
{
    uint32_t *next = NEW_ARRAY(uint32_t, graph->starts.count); // one more than the part
    IndexList queue = {0};
    array_push(&queue, source);
    next[source] = source + 1;
    for (size_t at = 0; !next[target]; at++)
        for (uint32_t part = queue.items[at], i = graph->starts.items[part];
             i < graph->starts.items[part + 1]; i++)
            if (!next[graph->needs.items[i]]) {
                next[graph->needs.items[i]] = part + 1;
                array_push(&queue, graph->needs.items[i]);
            }
    queue.count = 0;
    for (uint32_t part = target; part != source; part = next[part] - 1)
        array_push(&queue, part);
    array_push(&queue, source);
    free(next);
    return queue;
}

static Err refuse_cycle(Case *trial, const IndexList *way, IndexList *loop, Error *error)
{
    enum { NAMED = 5 };
    char names[NAMED * 32 + 32];
    int size = 0;
    for (size_t i = 0; i < way->count; i++) {
        const Part part = trial->parts.items[way->items[i]];
        if (loop)
            array_push(loop, part.brick);
        if (i < NAMED)
            size += snprintf(names + size, sizeof names - (size_t)size, "%s%.28s", i ? ", " : "",
                             gate_title(gate_of(trial, part.component)).text);
    }
    if (way->count > NAMED)
        snprintf(names + size, sizeof names - (size_t)size, " and %zu more", way->count - NAMED);
    return error_set(error, ERR_INVALID, "the wire would close a cycle through %s; put a buffer in it",
                     names);
}

static Err judge_cycles(Case *trial, IndexList *loop, Error *error)
{
    Graph graph = graph_upstream(trial);
    GraphOrder order = graph_order(&graph);
    Err result = ERR_NONE;
    for (size_t i = 0; i < trial->added.sources.count && !result; i++) {
        const uint32_t source = trial->added.sources.items[i], target = trial->added.targets.items[i];
        if (order.knot[source] == NO_INDEX || order.knot[source] != order.knot[target])
            continue;
        IndexList way = way_round(&graph, source, target);
        result = refuse_cycle(trial, &way, loop, error);
        array_free(&way);
    }
    graph_order_free(&order);
    graph_free(&graph);
    return result;
}

Err judge_wires(const World *world, const Delta *delta, IndexList *loop, Error *error)
{
    Case trial = {.world = world, .delta = delta, .catalog = world_catalog(world)};
    Err result = ERR_NONE;
    for (size_t i = 0; i < delta->bricks.count && !result; i++) {
        const BrickDelta *brick = &delta->bricks.items[i];
        if (brick->before.exists && brick->after.fittings && brick->after.fittings != brick->before.fittings)
            result = judge_brick(&trial, brick, error);
    }
    if (!result && trial.parts.count)
        result = judge_cycles(&trial, loop, error);
    array_free(&trial.gates);
    map_free(&trial.gate_places);
    array_free(&trial.parts);
    map_free(&trial.part_places);
    array_free(&trial.added.sources);
    array_free(&trial.added.targets);
    return result;
}

SignalType wire_type(const World *world, const Wire *wire)
{
    Case trial = {.world = world, .catalog = world_catalog(world)};
    const SignalType type = type_carried(&trial, wire);
    array_free(&trial.gates);
    map_free(&trial.gate_places);
    return type;
}
