
#include "wires/gates/families.h"

#include <string.h>

static const GateFamily families[] = {{"Logic", logic_gates},
                                      {"Maths", math_gates},
                                      {"Vectors and rotations", geometry_gates},
                                      {"Colours", color_gates},
                                      {"Strings", string_gates},
                                      {"Choices and constants", choice_gates},
                                      {"Time", time_gates},
                                      {"Detectors", detector_gates},
                                      {"Flow and variables", flow_gates},
                                      {"Queues and events", queue_gates},
                                      {"Arrays", array_gates},
                                      {"Maps", map_gates},
                                      {"Devices and routing", device_gates},
                                      {"Machines", machine_gates},
                                      {"Entities", entity_gates},
                                      {"Characters", character_gates},
                                      {"Players", player_gates},
                                      {"Game events", event_gates},
                                      {"Weapons and bots", fray_gates},
                                      {"Game modes", match_gates},
                                      {"Game pads", pad_gates},
                                      {"Sound", sound_gates}};

size_t gate_family_count(void)
{
    return COUNT_OF(families);
}

const GateFamily *gate_family_at(size_t index)
{
    return &families[index];
}

const Gate *gate_at(size_t index)
{
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Gate *gate = families[family].gates; gate->key; gate++)
            if (index-- == 0)
                return gate;
    return NULL;
}

size_t gate_count(void)
{
    size_t count = 0;
    for (size_t family = 0; family < COUNT_OF(families); family++)
        for (const Gate *gate = families[family].gates; gate->key; gate++)
            count++;
    return count;
}

int port_count(const Port *ports)
{
    int count = 0;
    while (ports[count].name)
        count++;
    return count;
}

Signal port_preset(const Port *port)
{
    Signal preset = port->text ? signal_string(port->text) : (Signal){0};
    preset.type = port->type >= SIGNAL_MATH ? SIGNAL_NONE : port->type;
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
