// wires/terminals.h: the ends that a player can give a wire at one brick, and the edits that join and cut
// them.
#pragma once

#include "wires/graph.h"
#include "wires/pins.h"
#include "wires/ports.h"
#include "world/edit.h"

typedef struct {
    BrickId brick; // for a microchip's terminal, the pin's
    GateName component, port, title;
    SignalType type;
    bool is_output, is_part;
    bool has_pad; // a place of its own on the brick
    Vec3 place;   // in the frame of the brick that was asked about
} Terminal;
typedef ARRAY(Terminal) TerminalList;

// Replaces what `out` holds. A brick that is no gate has those of a property changer, even before it has one.
void terminals_of(const World *world, BrickId brick, TerminalList *out);
bool wire_enters(const Catalog *catalog, const Wire *wire, const Terminal *input);
Terminal terminal_of_source(const World *world, const Wire *wire);

// Where the pads of a gate or a microchip lie on its top: inputs along one edge, and outputs along the other.
Vec3 pad_place(Int3 half, bool is_output, size_t index, size_t count);
Vec3 port_pad_place(Int3 half, const Gate *gate, bool is_output, int port);

// Appends the edit, which joins the input's other wires if it can merge them, and else replaces them. It is
// tried on the world, which does not change. `loop` is as for judge_wires().
MUST_USE Err terminals_join(World *world, const Terminal *output, const Terminal *input, Edit *edit,
                            IndexList *loop, Error *error);
// Returns how many wires that cuts.
size_t terminal_cut(const World *world, const Terminal *terminal, Edit *edit);
