// formats/netlist/flattener.h: what flatten.c and cells.c share.
#pragma once

#include "formats/netlist/netlist.h"

typedef struct {
    const Script *script;
    Netlist *netlist;
    Map models;        // by the hash of a name: the statement after its .model
    Map signal_places; // by the hash of an instance and a name
    uint32_t instances;
    uint64_t size, memory_bytes; // the first counts toward NETLIST_MAX_SIZE
    uint32_t line;
    ARRAY(uint32_t) clocks; // signals
    Error *error;
} Flattener;

#define REFUSE(flattener, format, ...) \
    error_set((flattener)->error, ERR_CORRUPT, "line %u: " format, (flattener)->line, ##__VA_ARGS__)

#define NO_SIGNAL UINT32_MAX

// Takes a signal that nothing drives yet.
void drive_by_cover(Flattener *flattener, uint32_t signal, const uint32_t *operands, size_t count,
                    const char *rows[2]);
uint32_t new_signal(Flattener *flattener, const char *name);

// A flip-flop or a transparent latch. One tick is one edge of any clock.
typedef struct {
    uint32_t d, q, enable, reset; // signals; the last two may be NO_SIGNAL
    bool enable_level, reset_level, reset_value;
    bool reset_is_instant, reset_needs_enable, is_transparent;
    bool is_set;
} Register;
void drive_by_register(Flattener *flattener, const Register *cell);

// A cell of Yosys's own library, by the letters of its ports.
typedef struct {
    uint32_t of[26];
} CellPorts;
const char *cell_ports(const char *name); // the letters: its inputs, and last its output. NULL if unknown
void drive_by_cell(Flattener *flattener, const char *name, const CellPorts *ports);
