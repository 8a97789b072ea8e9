// wires/gate_names.h: what gates and their ports are called: in saves of every age, and for people.
#pragma once

#include "wires/gate.h"

enum { GATE_NAME_BYTES = 96 };

typedef struct {
    char text[GATE_NAME_BYTES];
} GateName;

const Gate *gate_find(const char *component_type); // by any of its names; NULL if it is no gate
const Gate *gate_with_key(const char *key);        // NULL when absent

GateName gate_component_type(const Gate *gate);
GateName gate_data_type(const Gate *gate); // the struct of its component's data
GateName gate_asset(const Gate *gate);     // its brick. Empty for a device, which goes on any brick
GateName gate_title(const Gate *gate);     // "Array Push"
GateName port_title(const char *name);     // "Input A"

// A port, or one float of it, as in `Color.R`.
typedef struct {
    int index; // -1: there is none of that name
    int part;  // -1: all of it
} PortPlace;

int port_find(const Port *ports, const char *name); // by an older name too; -1 when absent
PortPlace port_locate(const Port *ports, const char *name);
// Of `Color.R`: the length of `Color`, and 0. A name with no such ending gives its own length, and -1.
size_t port_split(const char *name, int *part);
const char *signal_part_name(SignalType type, int part);
