#include "base/text.h"
#include "wires/gates/families.h"

#include <string.h>

static const Gate *const families[] = {logic_gates, math_gates,   geometry_gates,
                                       color_gates, string_gates, choice_gates};

const Gate *gate_at(size_t index)
{
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Gate *gate = families[family]; gate->key; gate++)
            if (index-- == 0)
                return gate;
    return NULL;
}

size_t gate_count(void)
{
    size_t count = 0;
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Gate *gate = families[family]; gate->key; gate++)
            count++;
    return count;
}

static const char *key_of(const char *type)
{
    static const char *const prefixes[] = {"BrickComponentType_WireGraph_", "BrickComponent_WireGraph_",
                                           "BrickComponentType_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(type, prefixes[i]))
            return type + strlen(prefixes[i]);
    return "";
}

const Gate *gate_find(const char *component_type)
{
    const char *key = key_of(component_type);
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Gate *gate = families[family]; gate->key; gate++)
            if (strcmp(gate->key, key) == 0)
                return gate;
    return NULL;
}

int port_count(const Port *ports)
{
    int count = 0;
    while (ports[count].name)
        count++;
    return count;
}

int port_find(const Port *ports, const char *name)
{
    for (int i = 0; ports[i].name; i++)
        if (strcmp(ports[i].name, name) == 0)
            return i;
    return -1;
}

Signal port_preset(const Port *port)
{
    Signal preset = {.type = port->type >= SIGNAL_MATH ? SIGNAL_NONE : port->type};
    if (signal_part_count(port->type))
        memcpy(preset.parts, port->preset, sizeof preset.parts);
    else
        preset.integer = (int64_t)port->preset[0];
    return preset;
}

Err gate_evaluate(const Gate *gate, const Signal *in, Signal out[GATE_MAX_OUTPUTS], Error *error)
{
    Signal converted[GATE_MAX_INPUTS] = {0};
    for (int i = 0; gate->inputs[i].name; i++)
        converted[i] = signal_convert(&in[i], gate->inputs[i].type);
    memset(out, 0, GATE_MAX_OUTPUTS * sizeof *out);
    const bool fits = gate->evaluate(gate, converted, out);
    for (int i = 0; gate->inputs[i].name; i++)
        signal_release(&converted[i]);
    return fits ? ERR_NONE
                : error_set(error, ERR_LIMIT, "a string on a wire holds at most %d MiB",
                            SIGNAL_MAX_TEXT_BYTES >> 20);
}
