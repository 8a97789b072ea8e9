#include "wires/engine/engine.h"
#include "wires/gates/families.h"

#include <string.h>

void net_loosen(Circuit *circuit, uint32_t net)
{
    if (net == NET_OF_NOTHING || circuit->nets.items[net].is_loose)
        return;
    circuit->nets.items[net].is_loose = true;
    array_push(&circuit->loose_nets, net);
}

uint32_t net_acquire(Circuit *circuit, uint64_t key)
{
    uint32_t net = map_get(&circuit->net_places, key);
    if (net != MAP_NONE)
        return net;
    if (circuit->free_nets.count) {
        net = circuit->free_nets.items[--circuit->free_nets.count];
    } else {
        net = (uint32_t)circuit->nets.count;
        array_push(&circuit->nets, (Net){0});
    }
    circuit->nets.items[net] = (Net){.maker = NO_INDEX, .key = key, .is_new = true};
    map_put(&circuit->net_places, key, net);
    net_loosen(circuit, net);
    return net;
}

static void count_listener(Net *net, Listener listener)
{
    net->fires |= listener.hears == HEARS_FIRINGS;
    if (listener.hears != HEARS_VALUES && listener.hears != HEARS_BOTH)
        return;
    net->is_widely_heard |= net->is_heard && net->hearer != listener.node;
    net->is_heard = true;
    net->hearer = listener.node;
}

void net_listen(Circuit *circuit, uint32_t index, Listener listener)
{
    if (index == NET_OF_NOTHING)
        return;
    Net *net = &circuit->nets.items[index];
    // Its room is its count, rounded up to a power of two.
    if (!(net->listener_count & (net->listener_count - 1)))
        net->listeners = mem_resize(net->listeners, net->listener_count ? 2 * (size_t)net->listener_count : 1,
                                    sizeof listener);
    net->listeners[net->listener_count++] = listener;
    count_listener(net, listener);
}

void nets_forget_doomed(Circuit *circuit)
{
    for (size_t i = 0; i < circuit->loose_nets.count; i++) {
        Net *net = &circuit->nets.items[circuit->loose_nets.items[i]];
        uint32_t kept = 0;
        net->fires = net->is_heard = net->is_widely_heard = false;
        for (uint32_t j = 0; j < net->listener_count; j++) {
            const Listener listener = net->listeners[j];
            if (circuit->nodes.items[listener.node].kind == NODE_FREE)
                continue;
            net->listeners[kept++] = listener;
            count_listener(net, listener);
        }
        net->listener_count = kept;
    }
}

static void forget_freed_nets(Circuit *circuit)
{
    size_t kept = 0;
    for (size_t i = 0; i < circuit->changes.count; i++) {
        if (circuit->nets.items[circuit->changes.items[i].net].key)
            circuit->changes.items[kept++] = circuit->changes.items[i];
        else
            signal_release(&circuit->changes.items[i].value);
    }
    circuit->changes.count = kept;
    kept = 0;
    for (size_t i = 0; i < circuit->fired.count; i++)
        if (circuit->nets.items[circuit->fired.items[i]].key)
            circuit->fired.items[kept++] = circuit->fired.items[i];
    circuit->fired.count = kept;
}

void nets_sweep(Circuit *circuit)
{
    for (size_t i = 0; i < circuit->loose_nets.count; i++) {
        const uint32_t index = circuit->loose_nets.items[i];
        Net *net = &circuit->nets.items[index];
        net->is_loose = net->is_new = false;
        if (net->is_made || net->listener_count)
            continue;
        map_remove(&circuit->net_places, net->key);
        signal_release(&net->value);
        free(net->listeners);
        *net = (Net){0};
        array_push(&circuit->free_nets, index);
    }
    array_free(&circuit->loose_nets);
    forget_freed_nets(circuit);
}

void net_changed(Circuit *circuit, const Net *net)
{
    for (uint32_t i = 0; i < net->listener_count; i++) {
        const Listener listener = net->listeners[i];
        if ((listener.hears == HEARS_VALUES || listener.hears == HEARS_BOTH) &&
            !(circuit->nodes.items[listener.node].flags & NODE_IS_DIRTY))
            engine_mark(circuit, listener.node);
    }
}

void net_set(Circuit *circuit, uint32_t index, Signal taken)
{
    Net *net = &circuit->nets.items[index];
    for (int i = 0; i < 4; i++)
        taken.parts[i] = __builtin_isfinite(taken.parts[i]) ? taken.parts[i] + 0.0 : 0;
    if (index == NET_OF_NOTHING || signals_are_identical(&net->value, &taken)) {
        blob_release(taken.text);
        return;
    }
    if (net->fires && !net->is_changed && !net->is_new) {
        net->is_changed = true;
        array_push(&circuit->changes, (NetValue){index, signal_copy(&net->value)});
    }
    signal_replace(&net->value, taken);
    net_changed(circuit, net);
}

Signal net_read(const Circuit *circuit, uint32_t net, int part)
{
    const Signal *value = &circuit->nets.items[net].value;
    return part >= 0 && signal_is_compound(value) ? signal_float(value->parts[part]) : signal_copy(value);
}

bool net_truth_slowly(const Circuit *circuit, uint32_t net, int part)
{
    Signal value = net_read(circuit, net, part);
    const bool is_true = !signal_type_is_link(value.type) && signal_truth(&value);
    signal_release(&value);
    return is_true;
}

static bool is_boolean(SignalType type)
{
    return type == SIGNAL_BOOL || type == SIGNAL_EXEC;
}

// Both are of the port's type, if it has one.
static Signal merged(const Signal *a, const Signal *b)
{
    if (is_boolean(a->type) && is_boolean(b->type))
        return (Signal){.type = a->type == b->type ? a->type : SIGNAL_BOOL,
                        .integer = a->integer | b->integer};
    if (a->type == SIGNAL_NONE || b->type == SIGNAL_NONE)
        return signal_copy(a->type ? a : b);
    if (a->type > SIGNAL_COLOR && !is_boolean(a->type))
        return signal_copy(signal_truth(a) || a->type != b->type ? a : b);
    const Signal sum = signals_added(a, b);
    return signal_convert(&sum, SIGNAL_ANY);
}

static Signal arriving(const Circuit *circuit, Feed feed, SignalType type, bool keeps_execs, bool keeps_links)
{
    Signal value = net_read(circuit, feed.net, feed.from_part);
    if (signal_type_is_link(value.type) && value.type != type && !keeps_links)
        value = (Signal){0};
    if (value.type == SIGNAL_EXEC && !keeps_execs)
        value.type = SIGNAL_BOOL;
    if (type < SIGNAL_MATH && type != value.type)
        signal_replace(&value, signal_convert(&value, type));
    return value;
}

void node_gather(const Circuit *circuit, const Node *node, Signal in[GATE_MAX_INPUTS])
{
    const Setup *setup = node->kind == NODE_GATE ? node->setup : NULL;
    const GateRole role = setup ? setup->gate->role : ROLE_PURE;
    for (int i = 0; i < (setup ? setup->input_count : 1); i++)
        in[i] = setup ? signal_copy(&setup->inputs[i]) : (Signal){0};
    uint8_t is_wired[GATE_MAX_INPUTS] = {0}; // five bits: all of the port, and each part
    // Whole wires come first among the feeds.
    for (uint32_t i = 0; i < node->feed_count; i++) {
        const Feed feed = node->feeds[i];
        const SignalType type = feed.to_part >= 0 ? SIGNAL_FLOAT
                                : setup           ? setup->gate->inputs[feed.port].type
                                                  : SIGNAL_ANY;
        if (type == SIGNAL_EXEC)
            continue;
        Signal value = arriving(circuit, feed, type, role == ROLE_BUFFER || role == ROLE_ROUTE,
                                role == ROLE_ROUTE),
               *port = &in[feed.port];
        const uint8_t bit = (uint8_t)(1 << (feed.to_part + 1));
        if (feed.to_part >= 0) {
            if (!signal_is_compound(port))
                signal_replace(port, signal_convert(port, feed.to_part == 3 ? SIGNAL_QUAT : SIGNAL_VECTOR));
            const double sum = value.parts[0] + (is_wired[feed.port] & bit ? port->parts[feed.to_part] : 0);
            if (feed.to_part < signal_part_count(port->type))
                port->parts[feed.to_part] = __builtin_isfinite(sum) ? sum : 0;
        } else if (is_wired[feed.port] & bit) {
            signal_replace(port, merged(port, &value));
            signal_release(&value);
        } else {
            signal_replace(port, value);
        }
        is_wired[feed.port] |= bit;
    }
}
