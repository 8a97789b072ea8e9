// The host's ways in and out: taps, and the devices that players work.
#include "wires/engine/source.h"
#include "wires/gate_names.h"
#include "wires/gates/device.h"

static Tap tap_of(Tracer *tracer, Outlet outlet)
{
    const Circuit *circuit = tracer->circuit;
    const Source source = trace(tracer, outlet);
    const uint32_t net =
                       map_get(&circuit->net_places, net_key(source.brick, source.component, source.output)),
                   node = index_of_brick(&circuit->first_nodes, source.brick);
    if (net == MAP_NONE && node != NO_INDEX && circuit->nodes.items[node].kind == NODE_BLOCK)
        return (Tap){NO_INDEX, node, block_member(circuit, circuit->nodes.items[node].block, source.brick),
                     -1};
    return (Tap){.net = net == MAP_NONE ? NET_OF_NOTHING : net, .part = source.part};
}

void circuit_tap_all(Circuit *circuit, const World *world, const Outlet *outlets, size_t count, Tap *out)
{
    Tracer tracer = {.circuit = circuit, .world = world};
    for (size_t i = 0; i < count; i++)
        out[i] = tap_of(&tracer, outlets[i]);
    tracer_free(&tracer);
}

Tap circuit_tap(Circuit *circuit, const World *world, Outlet outlet)
{
    Tap tap;
    circuit_tap_all(circuit, world, &outlet, 1, &tap);
    return tap;
}

Signal circuit_read(Circuit *circuit, Tap tap)
{
    return tap.net == NO_INDEX ? signal_bool(block_value(circuit->nodes.items[tap.block].block, tap.member))
                               : net_read(circuit, tap.net, tap.part);
}

void circuit_drive(Circuit *circuit, Tap tap, Signal taken)
{
    net_set(circuit, tap.net == NO_INDEX ? NET_OF_NOTHING : tap.net, taken);
}

void circuit_drive_bits(Circuit *circuit, const Tap *taps, size_t count, const uint8_t *bits)
{
    for (size_t i = 0; i < count; i++)
        if (taps[i].net != NO_INDEX)
            net_set_bit(circuit, taps[i].net, bits[i]);
}

void circuit_read_bits(Circuit *circuit, const Tap *taps, size_t count, uint8_t *bits)
{
    for (size_t i = 0; i < count; i++)
        bits[i] = taps[i].net == NO_INDEX ? circuit_read(circuit, taps[i]).integer != 0
                                          : net_truth(circuit, taps[i].net, taps[i].part);
}

size_t circuit_device_count(const Circuit *circuit)
{
    return circuit->devices.count;
}

Device circuit_device_at(const Circuit *circuit, size_t index)
{
    const Node *node = &circuit->nodes.items[circuit->devices.items[index]];
    return (Device){node->brick, node->setup->type, node->setup->gate};
}

static const Node *device_node(const Circuit *circuit, Device device)
{
    const uint32_t index = node_find(circuit, device.brick, device.component);
    const Node *node = index == NO_INDEX ? NULL : &circuit->nodes.items[index];
    return node && (node->setup->gate->role == ROLE_DEVICE || node->setup->gate->is_told) &&
                   !(node->flags & NODE_IS_OFF)
               ? node
               : NULL;
}

Signal circuit_device_input(Circuit *circuit, Device device, const char *port)
{
    const Node *node = device_node(circuit, device);
    Signal in[GATE_MAX_INPUTS] = {0}, found = {0};
    if (node)
        node_gather(circuit, node, in);
    for (int i = 0; node && i < node->setup->input_count; i++) {
        if (i == port_find(node->setup->gate->inputs, port))
            found = in[i];
        else
            signal_release(&in[i]);
    }
    return found;
}

static Signal player_signal(int64_t player)
{
    return (Signal){.type = SIGNAL_OBJECT, .integer = player};
}

static bool has_player(const SignalList *list, const Signal *player)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].integer == player->integer)
            return true;
    return false;
}

static void reweigh(Circuit *circuit, GateState *state)
{
    engine_account(circuit, state->payer)->bytes -= state->weight;
    gate_state_reckon(state);
    engine_account(circuit, state->payer)->bytes += state->weight;
}

// Tells the gates of that variant, which listen to a zone, of each of `players` who is not among `others`.
static void announce(Circuit *circuit, const Node *zone, int variant, const SignalList *players,
                     const SignalList *others)
{
    enum { MOST_WAITING = 256 }; // while its owner is paused
    const Net *link = &circuit->nets.items[node_outputs(zone)[DEVICE_PLAYER]];
    for (uint32_t i = 0; i < link->listener_count; i++) {
        const Node *node = &circuit->nodes.items[link->listeners[i].node];
        if (node->kind != NODE_GATE || node->setup->gate->inputs[0].type != SIGNAL_ZONE ||
            node->setup->gate->variant != variant)
            continue;
        for (size_t j = 0; j < players->count; j++)
            if (!has_player(others, &players->items[j]) && node->state->list.count < MOST_WAITING)
                array_push(&node->state->list, signal_convert(&players->items[j], SIGNAL_OBJECT));
        reweigh(circuit, node->state);
        engine_wake(circuit, link->listeners[i].node);
    }
}

bool circuit_set_players(Circuit *circuit, Device device, const int64_t *players, size_t count)
{
    const Node *node = device_node(circuit, device);
    if (!node || node->setup->gate->variant == DEVICE_SWITCH ||
        (!count && !node->state->list.count && !net_truth(circuit, node_outputs(node)[DEVICE_IS_ON], -1)))
        return false;
    const uint32_t *outputs = node_outputs(node);
    SignalList now = {0}, *before = &node->state->list;
    for (size_t i = 0; i < count; i++) {
        const Signal player = player_signal(players[i]);
        array_push(&now, player);
        if (node->setup->gate->variant != DEVICE_ZONE && !has_player(before, &player))
            net_set(circuit, outputs[DEVICE_PLAYER], player);
    }
    if (node->setup->gate->variant == DEVICE_ZONE) {
        announce(circuit, node, ZONE_ENTERED, &now, before);
        announce(circuit, node, ZONE_LEFT, before, &now);
        announce(circuit, node, ZONE_ENTITY_ENTERED, &now, before);
        announce(circuit, node, ZONE_ENTITY_LEFT, before, &now);
    }
    signal_list_free(before);
    *before = now;
    reweigh(circuit, node->state);
    const bool was_on = net_truth(circuit, outputs[DEVICE_IS_ON], -1);
    net_set(circuit, outputs[DEVICE_IS_ON], signal_bool(count));
    if (node->setup->output_count > DEVICE_COUNT)
        net_set(circuit, outputs[DEVICE_COUNT], signal_int((int64_t)count));
    else if (!count && node->setup->gate->variant == DEVICE_SEAT)
        net_set(circuit, outputs[DEVICE_PLAYER], player_signal(0));
    return was_on != (count > 0);
}

void circuit_flip(Circuit *circuit, Device device, uint32_t player)
{
    const Node *node = device_node(circuit, device);
    if (!node || node->setup->gate->variant != DEVICE_SWITCH)
        return;
    const uint32_t *outputs = node_outputs(node);
    net_set(circuit, outputs[DEVICE_IS_ON], signal_bool(!net_truth(circuit, outputs[DEVICE_IS_ON], -1)));
    net_set(circuit, outputs[DEVICE_PLAYER], player_signal(player));
}

void circuit_set_outputs(Circuit *circuit, Device device, const Signal *values, int count)
{
    const Node *node = device_node(circuit, device);
    for (int i = 0; node && i < count && i < node->setup->output_count; i++)
        if (!signal_type_is_link(node->setup->gate->outputs[i].type))
            net_set(circuit, node_outputs(node)[i],
                    signal_convert(&values[i], node->setup->gate->outputs[i].type));
}

void circuit_tell(Circuit *circuit, Device device, Signal values[GATE_MAX_OUTPUTS])
{
    enum { MOST_WAITING = 256 };
    const Node *node = device_node(circuit, device);
    const int count = node ? node->setup->output_count : 0;
    const bool has_room = node && node->state->list.count < MOST_WAITING * (size_t)count;
    for (int i = 0; i < GATE_MAX_OUTPUTS; i++) {
        if (!has_room || i >= count) {
            signal_release(&values[i]);
            continue;
        }
        array_push(&node->state->list, values[i]);
        node->state->weight += signal_weight(&values[i]);
        engine_account(circuit, node->state->payer)->bytes += signal_weight(&values[i]);
    }
    if (has_room)
        engine_wake(circuit, (uint32_t)(node - circuit->nodes.items));
}

void circuit_tell_of_spawn(Circuit *circuit, BrickId spawner, Name component, uint32_t entity_index)
{
    const uint32_t index = node_find(circuit, spawner, component);
    GateState *state = index == NO_INDEX ? NULL : circuit->nodes.items[index].state;
    if (!state)
        return;
    array_push(&state->list, signal_of_entity(entity_index));
    reweigh(circuit, state);
    engine_wake(circuit, index);
}

void circuit_set_host(Circuit *circuit, ErrandHost host)
{
    circuit->host = host;
}
