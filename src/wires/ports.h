// wires/ports.h: the ports of any component, and which of them a wire may join.
#pragma once

#include "wires/gate_names.h"
#include "world/fittings.h"

typedef struct {
    Name component;
    GateName name; // as in saves: `Color`, or `Color.R`
    SignalType type;
    bool is_output;
    bool is_part; // one float of a compound
} ComponentPort;
typedef ARRAY(ComponentPort) PortList;

// Appends a gate's ports, or another component's fields as inputs. A device has both.
void ports_of_component(const Catalog *catalog, const Component *component, PortList *out);
// None if it has no such port.
SignalType port_type(const Catalog *catalog, const Component *component, const char *port, bool is_output);

bool types_convert(SignalType from, SignalType to);
// Whether several wires may enter an input of that type.
bool type_merges(SignalType type);
