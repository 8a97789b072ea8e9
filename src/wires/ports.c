#include "wires/ports.h"

#include "wires/signal_value.h"

#include <stdio.h>
#include <string.h>

static void add_port(PortList *out, Name component, const char *name, SignalType type, SignalType part_type,
                     bool is_output)
{
    ComponentPort port = {.component = component, .type = type, .is_output = is_output};
    if (strlen(name) + sizeof ".Pitch" > sizeof port.name.text)
        return;
    snprintf(port.name.text, sizeof port.name.text, "%s", name);
    array_push(out, port);
    port.type = part_type;
    port.is_part = true;
    for (int i = 0; signal_part_count(type) > 1 && i < signal_part_count(type); i++) {
        snprintf(port.name.text, sizeof port.name.text, "%s.%s", name, signal_part_name(type, i));
        array_push(out, port);
    }
}

static SignalType type_of_field(Value field)
{
    Signal signal = signal_of_value(field);
    const SignalType type = field.kind == VALUE_VARIANT       ? SIGNAL_ANY
                            : value_kind_is_asset(field.kind) ? SIGNAL_ASSET
                                                              : signal.type;
    signal_release(&signal);
    return type;
}

void ports_of_component(const Catalog *catalog, const Component *component, PortList *out)
{
    const Gate *gate = gate_find(catalog_text(catalog, component->type));
    for (int i = 0; gate && gate->inputs[i].name; i++)
        if (!gate->inputs[i].is_setting)
            add_port(out, component->type, gate->inputs[i].name, gate->inputs[i].type, SIGNAL_FLOAT, false);
    for (int i = 0; gate && gate->outputs[i].name; i++)
        add_port(out, component->type, gate->outputs[i].name, gate->outputs[i].type, SIGNAL_FLOAT, true);
    if (gate && gate->role != ROLE_DEVICE)
        return;
    Value field;
    for (ValueWalk walk = value_walk(value_of(component->data)); value_next(&walk, &field);)
        if (type_of_field(field) && (!gate || (port_find(gate->inputs, field.field) < 0 &&
                                               port_find(gate->outputs, field.field) < 0)))
            add_port(out, component->type, field.field, type_of_field(field),
                     value_field(field, "R").kind == VALUE_U8 ? SIGNAL_INT : SIGNAL_FLOAT, false);
}

SignalType port_type(const Catalog *catalog, const Component *component, const char *port, bool is_output)
{
    const Gate *gate = gate_find(catalog_text(catalog, component->type));
    const Port *ports = !gate ? NULL : is_output ? gate->outputs : gate->inputs;
    const PortPlace place = ports ? port_locate(ports, port) : (PortPlace){-1, -1};
    if (place.index >= 0)
        return ports[place.index].is_setting ? SIGNAL_NONE
               : place.part >= 0             ? SIGNAL_FLOAT
                                             : ports[place.index].type;
    if (is_output || (gate && gate->role != ROLE_DEVICE))
        return SIGNAL_NONE;
    int part;
    GateName field;
    snprintf(field.text, sizeof field.text, "%.*s", (int)port_split(port, &part), port);
    const SignalType type = type_of_field(value_field(value_of(component->data), field.text));
    return type && part >= 0 ? SIGNAL_FLOAT : type;
}

#define ONLY(type) (1U << SIGNAL_##type)

bool types_convert(SignalType from, SignalType to)
{
    enum {
        NUMBERS = ONLY(INT) | ONLY(FLOAT) | ONLY(MATH),
        TURNS = ONLY(ROTATOR) | ONLY(QUAT) | ONLY(MATH),
        OF_ALL = ONLY(STRING) | ONLY(EXEC) | ONLY(ANY),
    };
    static const unsigned reach[SIGNAL_ANY + 1] = {
        [SIGNAL_BOOL] = ONLY(BOOL) | NUMBERS | ONLY(ENUM),
        [SIGNAL_EXEC] = ONLY(BOOL) | NUMBERS,
        [SIGNAL_INT] = ONLY(BOOL) | NUMBERS | ONLY(ENUM) | ONLY(VECTOR),
        [SIGNAL_FLOAT] = ONLY(BOOL) | NUMBERS | ONLY(ENUM) | ONLY(VECTOR),
        [SIGNAL_ENUM] = ONLY(BOOL) | NUMBERS,
        [SIGNAL_STRING] = ONLY(BOOL) | NUMBERS,
        [SIGNAL_VECTOR] = ONLY(MATH),
        [SIGNAL_COLOR] = ONLY(MATH),
        [SIGNAL_ROTATOR] = TURNS,
        [SIGNAL_QUAT] = TURNS,
        [SIGNAL_ASSET] = ONLY(BOOL) | ONLY(OBJECT),
        [SIGNAL_OBJECT] = ONLY(BOOL) | ONLY(ASSET),
        [SIGNAL_MATH] = ONLY(BOOL) | NUMBERS | ONLY(ENUM) | ONLY(VECTOR) | TURNS | ONLY(COLOR),
        [SIGNAL_ANY] = ~0U,
    };
    if (signal_type_is_link(from) || signal_type_is_link(to))
        return from == to;
    return from == to || (reach[from] | OF_ALL) >> to & 1;
}

bool type_merges(SignalType type)
{
    return type == SIGNAL_BOOL || type == SIGNAL_EXEC || type == SIGNAL_INT || type == SIGNAL_FLOAT ||
           type == SIGNAL_VECTOR || type == SIGNAL_MATH;
}
